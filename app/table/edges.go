package table

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// rowsOf returns the block's first row in the grid, and the row after its last.
func (g *grid) rowsOf(b *block) (first, end int) {
	first, _ = slices.BinarySearch(g.lines, int32(b.first))
	end, _ = slices.BinarySearch(g.lines, int32(b.last+1))
	return first, end
}

// cutHead leaves out a first row that gives the table's size, or numbers its columns from 0 as pandas does.
// Either could be data, so the row must also be unlike the others.
func (s *scanner) cutHead(g *grid, b *block, t *Table) {
	first, end := g.rowsOf(b)
	if b.header.names != nil || end-first < 4 || s.usual < 2 || int(g.lines[first]) != b.first {
		return
	}
	line, _ := lineAt(s.text, offsetOf(s.text, b.first))
	cells := s.split(nil, line)
	head := strings.Join(cells[:filled(cells)], " ")
	places := make([]int, s.usual)
	for i := range places {
		places[i] = i
	}
	// In some column, it is the only number with no decimal mark.
	bare := slices.IndexFunc(g.tallies, func(t tally) bool { return t.forms[unmarked] == 1 && t.numbers() > 3 })
	x, rows := g.values[0][first:end], end-first-1
	outOfOrder := func() bool { return isMonotonic(x[1:]) && !isMonotonic(x[:3]) }
	reason := ""
	switch {
	case head == fmt.Sprint(rows, s.usual) || head == fmt.Sprint(s.usual, rows):
		if s.usual > 2 || outOfOrder() || bare >= 0 && !isEven(x[:4]) && g.tallies[0].forms[unmarked]+g.tallies[1].forms[unmarked] == 2 {
			reason = "gives the size of the table"
		}
	case bare >= 0 && "["+head+"]" == fmt.Sprint(places):
		// A program that writes 1.0, or every digit, would not write a value as 0.
		printed := slices.ContainsFunc(s.rows, func(row string) bool {
			return slices.ContainsFunc(s.split(nil, row), func(cell string) bool { return strings.HasSuffix(cell, ".0") || countDigits(cell) > 12 })
		})
		if printed && (s.usual > 2 || !isMonotonic(x) || isEven(x[1:]) && !isEven(x)) {
			reason = "numbers the columns"
		} else if printed {
			t.note("Line %d, %s, was read as data. If it numbers the columns, leave it out.", b.first, quote(trim(line)))
		}
	}
	if reason != "" {
		t.Skipped = append(t.Skipped, Skip{b.first, quote(trim(line)) + " " + reason})
		b.first++
	}
}

// isEven reports whether the values are evenly spaced.
func isEven(values []float64) bool {
	for i, step := 2, values[1]-values[0]; i < len(values); i++ {
		if !(math.Abs(values[i]-values[i-1]-step) <= 1e-6*math.Abs(step)) {
			return false
		}
	}
	return true
}

// cutUnfinished leaves out a last line that has no ending and fewer cells than those above it, since its
// last number may have lost digits.
func (s *scanner) cutUnfinished(g *grid, b *block, t *Table) {
	first, end := g.rowsOf(b)
	at := strings.LastIndexByte(s.text, '\n') + 1
	last := s.text[at:]
	if end-first < 3 || last == "" || int(g.lines[end-1]) != b.last || len(s.split(nil, last)) >= s.usual || offsetOf(s.text, b.last) != at {
		return
	}
	for range min(20, b.last-b.first) {
		var line string
		if line, at = lineBefore(s.text, at); !isBlank(line) && len(s.split(nil, line)) < s.usual {
			return // short rows are usual here
		}
	}
	t.Skipped = append(t.Skipped, Skip{b.last, quote(trim(last)) + " is cut short"})
	b.last--
}

// cutTotals leaves out the last rows if they are labelled as a total or a mean of the others.
func (s *scanner) cutTotals(g *grid, b *block, t *Table) {
	end, _ := slices.BinarySearch(g.lines, int32(b.last+1))
	texts := &g.texts[slices.IndexFunc(append(slices.Clone(g.texts[:s.core[0]]), Texts{rows: []int32{0}}), func(t Texts) bool { return len(t.rows) > 0 })]
	label := func(row int) string { return " " + strings.ToLower(strings.Trim(texts.At(row), ": ")) + "," }
	const plain, possible = " total, totals, grand total, sum, mean, average, avg, median, summe, gesamt, mittelwert, somme, moyenne, suma, promedio, totale, totaal,", " min, max, sd, std, stdev, std dev, sem, count, n,"
	start := end
	for row := end - 1; row > 1 && row > end-10 && int(g.lines[row]) > b.first; row-- {
		if strings.Contains(plain, label(row)) {
			start = row
		} else if !strings.Contains(possible, label(row)) {
			break
		}
	}
	if start == end {
		return
	}
	for i, row := range texts.rows {
		if int(row) < start && int(g.lines[row]) >= b.first && string(texts.item(i)) == texts.At(start) {
			return // an ordinary value of that column
		}
	}
	for row := start; row < end; row++ {
		t.Skipped = append(t.Skipped, Skip{int(g.lines[row]), quote(texts.At(row)) + " sums up the other rows"})
	}
	b.last = int(g.lines[start]) - 1
}

// cutSums leaves out the last rows if, whatever their labels, they hold the sums or means of the others.
func (s *scanner) cutSums(g *grid, b *block, t *Table) {
	const most, fewest = 3, 3 // rows cut, and rows above them
	first, end := g.rowsOf(b)
	from := max(first+fewest, end-most)
	above := make([]summary, len(g.values))
	for start := from; start < end; start++ {
		signs := 0 // that set the row apart: the only blank line, and the only missing label
		if g.lines[start] > g.lines[start-1]+1 && int(g.lines[start-1]-g.lines[first]) == start-1-first {
			signs++
		}
		if len(g.texts[0].rows) >= start-first && math.IsNaN(g.values[0][start]) && g.texts[0].At(start) == "" {
			signs++
		}
		row := start
		for row < end && s.sumsUp(g, above, first, start, row, signs) {
			row++
		}
		if row < end {
			continue
		}
		for _, line := range g.lines[start:end] {
			t.Skipped = append(t.Skipped, Skip{int(line), "it holds the sums or means of the other rows"})
		}
		b.last = int(g.lines[start-1])
		return
	}
}

// summary is the running sum of the first rows of a column.
type summary struct {
	rows, count  int
	sum, largest float64
}

func (m *summary) extend(values []float64) {
	sum, largest, count := m.sum, m.largest, m.count
	for _, v := range values[m.rows:] {
		if !math.IsNaN(v) {
			sum, count = sum+v, count+1
			if math.Abs(v) > largest {
				largest = math.Abs(v)
			}
		}
	}
	*m = summary{len(values), count, sum, largest}
}

// sumsUp reports whether every number in a row is the sum or the mean of its column from first up to start,
// in a way that data would not be by chance.
func (s *scanner) sumsUp(g *grid, above []summary, first, start, row, signs int) bool {
	matches, telling := 0, false
	for _, c := range s.core {
		v, values, m := g.values[c][row], g.values[c][first:start], &above[c]
		if math.IsNaN(v) {
			continue
		}
		m.extend(values)
		slack, places := 1e-9*math.Abs(v), decimals(v)
		if signs > 0 && places > 0 {
			slack += 0.5 * math.Pow10(-places)
		}
		if signs > 1 && math.Abs(v) > 2*m.largest { // the sum may be of values that were rounded afterwards
			slack += 0.01 * math.Abs(v)
		}
		switch {
		case !slices.ContainsFunc(values, func(other float64) bool { return other != v }):
			continue
		case math.Abs(v-m.sum) <= slack:
			telling = telling || math.Abs(v) > 2*m.largest // a series that doubles is its own sum
		case math.Abs(v-m.sum/float64(m.count)) <= slack:
			telling = telling || places > 0 && !slices.ContainsFunc(values, func(other float64) bool { return decimals(other) >= places })
		default:
			return false
		}
		matches++
	}
	if signs > 0 {
		return telling || matches > 1
	}
	return telling && (matches > 1 && start-first >= 5 || start-first >= 8) || row > start && matches > 1
}

// decimals is the number of digits after the point in the shortest spelling of v.
func decimals(v float64) int {
	_, fraction, _ := strings.Cut(strconv.FormatFloat(v, 'f', -1, 64), ".")
	return len(fraction)
}
