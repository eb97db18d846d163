package layout

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/pithfit/pith/app/table/value"
)

var (
	// totalLabels mark a row that sums up the others.
	totalLabels = []string{
		"total", "totals", "grand total", "sum", "mean", "average", "avg", "median",
		"summe", "gesamt", "mittelwert", "somme", "moyenne", "suma", "promedio", "totale", "totaal",
	}
	// statisticLabels do so only below one of those.
	statisticLabels = []string{"min", "max", "sd", "std", "stdev", "std dev", "sem", "count", "n"}
)

// cutTotals leaves out the last rows if they are labelled as a total or a mean of the others.
func (s *scanner) cutTotals(r *rows, b *block, t *Table) {
	const mostRows = 9
	column := slices.IndexFunc(r.texts[:s.FirstCore()], func(texts Texts) bool { return texts.Len() > 0 })
	if column < 0 {
		column = s.FirstCore()
	}
	labels := &r.texts[column]
	first, end := r.within(b)
	start := end
	for row := end - 1; row > 1 && row >= end-mostRows && int(r.lines[row]) > b.first; row-- {
		label := strings.ToLower(strings.Trim(labels.At(row), ": "))
		isTotal := slices.Contains(totalLabels, label)
		if !isTotal && !slices.Contains(statisticLabels, label) || recurs(labels, row, first) {
			break
		}
		if isTotal {
			start = row
		}
	}
	if start == end {
		return
	}
	for row := start; row < end; row++ {
		t.skip(int(r.lines[row]), value.Quote(labels.At(row))+" sums up the other rows")
	}
	b.last = int(r.lines[start]) - 1
}

// recurs reports whether a row's label is on an earlier row too, from first on, and so names a group.
func recurs(labels *Texts, row, first int) bool {
	own := labels.At(row)
	for other, label := range labels.All() {
		if other >= first && other < row && label == own {
			return true
		}
	}
	return false
}

// cutSums leaves out the last rows if, whatever their labels, they hold the sums or means of the others.
func (s *scanner) cutSums(r *rows, b *block, t *Table) {
	const most, fewest = 3, 3 // rows cut, and rows above them
	first, end := r.within(b)
	f := footer{scanner: s, r: r, first: first, above: make([]summary, len(r.values))}
	for f.start = max(first+fewest, end-most); f.start < end; f.start++ {
		row := f.start
		for row < end && f.sumsUp(row) {
			row++
		}
		if row < end {
			continue
		}
		for _, line := range r.lines[f.start:end] {
			t.skip(int(line), "it holds the sums or means of the other rows")
		}
		b.last = int(r.lines[f.start-1])
		return
	}
}

// footer is the supposition that the rows from start on sum up those from first up to start.
type footer struct {
	*scanner
	r            *rows
	first, start int
	above        []summary // one a column
}

// signs counts what sets the footer apart: the table's only blank line, and its only missing label.
func (f *footer) signs() int {
	lines, count := f.r.lines, f.start-f.first
	signs := 0
	unbroken := int(lines[f.start-1]-lines[f.first]) == count-1
	if unbroken && lines[f.start] > lines[f.start-1]+1 {
		signs++
	}
	if f.r.texts[0].Len() >= count && f.r.isEmpty(0, f.start) {
		signs++
	}
	return signs
}

// sumsUp reports whether every number in a row is the sum or the mean of its column, in a way that data
// would not be by chance.
func (f *footer) sumsUp(row int) bool {
	signs := f.signs()
	matches, telling := 0, false
	for _, c := range f.Core {
		if !f.r.hasValue(c, row) {
			continue
		}
		v, values, m := f.r.values[c][row], f.r.values[c][f.first:f.start], &f.above[c]
		m.extend(values)
		places := decimals(v)
		standsAbove := math.Abs(v) > 2*m.largest // a series that doubles is its own sum
		slack := 1e-9 * math.Abs(v)
		if signs > 0 && places > 0 {
			slack += 0.5 * math.Pow10(-places)
		}
		if signs > 1 && standsAbove { // the sum may be of values that were rounded afterwards
			slack += 0.01 * math.Abs(v)
		}
		switch {
		case !slices.ContainsFunc(values, func(other float64) bool { return other != v }):
			continue
		case math.Abs(v-m.sum) <= slack:
			telling = telling || standsAbove
		case math.Abs(v-m.sum/float64(m.count)) <= slack:
			isAsFine := func(other float64) bool { return decimals(other) >= places }
			telling = telling || places > 0 && !slices.ContainsFunc(values, isAsFine)
		default:
			return false
		}
		matches++
	}
	if signs > 0 {
		return telling || matches > 1
	}
	count := f.start - f.first
	isLongEnough := count >= 8 || count >= 5 && matches > 1
	return telling && isLongEnough || row > f.start && matches > 1
}

// summary is the running sum of the first rows of a column.
type summary struct {
	rows, count  int
	sum, largest float64
}

func (m *summary) extend(values []float64) {
	sum, largest, count := m.sum, m.largest, m.count // locals keep the loop in registers
	for _, v := range values[m.rows:] {
		if math.IsNaN(v) {
			continue
		}
		sum += v
		count++
		if math.Abs(v) > largest {
			largest = math.Abs(v)
		}
	}
	*m = summary{len(values), count, sum, largest}
}

// decimals is the number of digits after the point in the shortest spelling of v.
func decimals(v float64) int {
	_, fraction, _ := strings.Cut(strconv.FormatFloat(v, 'f', -1, 64), ".")
	return len(fraction)
}
