package table

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strings"
	"unicode"
)

// content is the sort of value in a column.
type content uint8

const (
	numbers content = iota
	dates
	clocks
)

// convention is how the cells of one column are written.
type convention struct {
	holds   content
	mark    byte   // the decimal mark, where a cell could have either
	unit    string // what its numbers have beside them, such as % or $
	order   DateOrder
	minutes bool // 12:34 is minutes and seconds
}

// tally counts what a column's cells show about its convention. It does not depend on the convention
// under which they were read.
type tally struct {
	forms               [forms]int
	units               map[string]int
	dates, clocks, text int

	fullYears int                  // dates with more than two digits for the year
	unordered int                  // dates whose order does not show
	orders    [len(dateOrders)]int // how many of those each order can read
	ends      [2]uint64            // a bit for each value, modulo 64, of their first and last parts
	hours     [2]int               // one more than the largest first number of 12:34 and of 12:34:56
}

func (t *tally) add(other *tally) {
	for f, count := range other.forms {
		t.forms[f] += count
	}
	for unit, count := range other.units {
		t.countUnit(unit, count)
	}
	for i, count := range other.orders {
		t.orders[i] += count
	}
	for i := range 2 {
		t.ends[i], t.hours[i] = t.ends[i]|other.ends[i], max(t.hours[i], other.hours[i])
	}
	t.fullYears += other.fullYears
	t.dates, t.clocks, t.text, t.unordered = t.dates+other.dates, t.clocks+other.clocks, t.text+other.text, t.unordered+other.unordered
}

func (t *tally) countUnit(unit string, count int) {
	if t.units == nil {
		t.units = map[string]int{}
	}
	t.units[unit] += count
}

func (t *tally) numbers() int {
	count := 0
	for _, n := range t.forms {
		count += n
	}
	return count
}

// commonUnit is the unit that most of the numbers have, or a currency that any has.
func (t *tally) commonUnit() (unit string, others int) {
	for u, count := range t.units {
		if others += count; count > t.units[unit] || count == t.units[unit] && u < unit {
			unit = u
		}
	}
	if count := t.units[unit]; 2*count > t.numbers() || isCurrency(unit) {
		return unit, others - count
	}
	return "", others
}

func isCurrency(unit string) bool {
	return strings.ContainsFunc(unit, func(r rune) bool { return unicode.Is(unicode.Sc, r) })
}

func (s *scanner) isSentinel(cell string) bool {
	return slices.ContainsFunc(s.options.Missing, func(m string) bool { return strings.EqualFold(trim(m), cell) })
}

// readCell returns the value of a cell that is not empty, or NaN.
func (s *scanner) readCell(cell string, c *convention, t *tally) float64 {
	if len(s.options.Missing) > 0 && s.isSentinel(cell) {
		return math.NaN()
	}
	// In a column of dates, try those first; no number is one.
	var m moment
	var isMoment bool
	if c.holds != numbers {
		m, isMoment = readMoment(cell)
	}
	if !isMoment {
		if n := readNumber(withoutRemark(cell), c.mark); n.form != notNumber {
			return s.acceptNumber(n, c, t)
		}
		if c.holds == numbers {
			m, isMoment = readMoment(cell)
		}
	}
	if isMoment {
		return acceptMoment(&m, c, t)
	}
	// A reading beyond an instrument's range, such as <0.1, is no sign of a column of text.
	if !isMissing(cell) && strings.IndexAny(cell[:min(len(cell), 3)], "<>≤≥") != 0 {
		t.text++
	}
	return math.NaN()
}

func (s *scanner) acceptNumber(n number, c *convention, t *tally) float64 {
	if slices.Contains(s.sentinels, n.value) {
		return math.NaN()
	}
	if t.forms[n.form]++; n.unit != "" {
		t.countUnit(n.unit, 1)
	}
	contrary := n.form == sureComma && s.options.Decimal == DecimalPoint || n.form == surePoint && s.options.Decimal == DecimalComma && !s.exact
	if c.holds != numbers || contrary || n.unit != c.unit && (n.unit != "" || n.value != 0 && !isCurrency(c.unit)) {
		return math.NaN()
	}
	return n.value
}

func acceptMoment(m *moment, c *convention, t *tally) float64 {
	holds := dates
	if m.dated {
		if t.dates++; max(m.parts[0], m.parts[2]) >= 100 {
			t.fullYears++
		}
	} else {
		holds, t.clocks, t.hours[m.fields-2] = clocks, t.clocks+1, max(t.hours[m.fields-2], m.hours+1)
	}
	if m.orders != 0 {
		t.unordered++
		for bit := range t.orders {
			t.orders[bit] += int(m.orders >> bit & 1)
		}
		t.ends[0], t.ends[1] = t.ends[0]|1<<(m.parts[0]%64), t.ends[1]|1<<(m.parts[2]%64)
	}
	seconds, ok := m.unix(c.order)
	if !ok || holds != c.holds {
		return math.NaN()
	}
	if c.minutes && m.fields == 2 {
		return seconds / 60
	}
	return seconds
}

// pooled adds up the tallies of the columns that are not mostly text.
func pooled(tallies []tally) *tally {
	all := &tally{}
	for i := range tallies {
		if t := &tallies[i]; t.text <= t.numbers()+t.dates {
			all.add(t)
		}
	}
	return all
}

// decide chooses each column's convention from the evidence in the column, or else in the whole table.
func (s *scanner) decide(tallies []tally) []convention {
	all := pooled(tallies)
	conventions := make([]convention, len(tallies))
	for i := range tallies {
		t, c := &tallies[i], &conventions[i]
		c.mark, _ = s.markOf(t, all)
		c.order = s.ordersOf(t, all)[0]
		switch {
		case t.dates > t.numbers() && t.dates >= max(t.clocks, t.text):
			c.holds = dates
		case t.clocks > t.numbers() && t.clocks >= t.text:
			c.holds = clocks
			c.minutes = t.hours[0] > 25 || t.hours[1] > 0 && t.hours[0] > t.hours[1]+1
		default:
			c.unit, _ = t.commonUnit()
		}
	}
	return conventions
}

// markOf returns a column's decimal mark, and whether anything shows it.
func (s *scanner) markOf(t, all *tally) (mark byte, shown bool) {
	// An unquoted comma cannot be in a number of a comma-separated file, and a workbook's own numbers have points.
	pointed := s.separator == ',' && t.forms[sureComma] == 0 || s.exact
	switch {
	case pointed && t.forms[looseComma] == 0 && (s.exact || s.options.Decimal == ""):
		return '.', true
	case s.options.Decimal == DecimalComma:
		return ',', true
	case s.options.Decimal == DecimalPoint:
		return '.', true
	}
	for _, evidence := range []*tally{t, all} {
		points, commas := evidence.forms[surePoint], evidence.forms[sureComma]
		if pointed && evidence == all {
			points += all.forms[loosePoint]
		}
		switch {
		case commas > 0 && points == 0:
			return ',', true
		case points > 0 && commas == 0:
			return '.', true
		case points > 0:
			return '.', t.forms[looseComma] == 0 // mixed marks leave 1,234 in doubt
		}
	}
	return '.', false
}

// ordersOf returns the orders that read the most of a column's dates. There is at least one.
func (s *scanner) ordersOf(t, all *tally) []DateOrder {
	if s.options.DateOrder != "" || t.unordered == 0 {
		return []DateOrder{cmp.Or(s.options.DateOrder, DayFirst)}
	}
	var best []DateOrder
	for _, evidence := range []*tally{t, all} {
		counts := evidence.orders
		// 24/03/04 starts with its year only if that changes less than its other end does.
		if max(counts[0], counts[1]) >= counts[2] && bits.OnesCount64(t.ends[0]) >= bits.OnesCount64(t.ends[1]) {
			counts[2] = 0
		}
		var orders []DateOrder
		for bit, order := range dateOrders {
			if counts[bit] == slices.Max(counts[:]) && (best == nil || slices.Contains(best, order)) {
				orders = append(orders, order)
			}
		}
		if len(orders) > 0 {
			best = orders
		}
	}
	return best
}

// findCell returns the first cell of a column that matches, and its line.
func (s *scanner) findCell(g *grid, column int, match func(cell string) bool) (line int, cell string) {
	const wide = 16 // from here on, splitting each row again for each column would cost too much
	var cells []string
	at, number := 0, 1
	for row, want := range g.lines {
		if row < len(g.cells) {
			cells, at, number = g.cells[row], g.resume, int(g.lines[len(g.cells)-1])
		} else {
			for ; number < int(want); number++ {
				_, at = lineAt(s.text, at)
			}
			text, _ := lineAt(s.text, at)
			if s.width < wide {
				cells = s.matchColumns(text, s.split(cells, text))
			} else {
				cells = s.matchColumns(text, s.split(make([]string, 0, s.width), text))
				g.cells, g.resume = append(g.cells, cells), at
			}
		}
		if column < len(cells) && match(cells[column]) {
			return int(want), strings.Clone(cells[column])
		}
	}
	return 0, ""
}

func hasForm(f form) func(string) bool {
	return func(cell string) bool { return readNumber(withoutRemark(cell), '.').form == f }
}

// doubt returns the ambiguity in a column, if it has one, or else a note on a reading that may surprise.
func (s *scanner) doubt(g *grid, column int, all *tally) (ambiguity *AmbiguityError, note string) {
	t, c := &g.tallies[column], s.conventions[column]
	switch c.holds {
	case dates:
		return s.dateDoubt(g, column, s.ordersOf(t, all)), ""
	case clocks:
		if t.hours[0] == 0 {
			return nil, ""
		}
		if c.minutes {
			return nil, "times such as 12:34 were read as minutes and seconds"
		}
		return nil, "times such as 12:34 were read as hours and minutes"
	}
	_, shown := s.markOf(t, all)
	loose := looseComma
	if c.mark == ',' || t.forms[looseComma] == 0 {
		loose = loosePoint
	}
	if t.forms[loose] == 0 || shown && c.mark == '.' && loose == loosePoint {
		if t.forms[surePoint] > 0 && t.forms[sureComma] > 0 && s.options.Decimal == "" {
			return nil, "some numbers have a decimal point and some a decimal comma"
		}
		return nil, ""
	}
	line, cell := s.findCell(g, column, hasForm(loose))
	as := func(mark byte) string { return formatNumber(readNumber(withoutRemark(cell), mark).value) }
	switch {
	case shown && s.options.Decimal != "":
		return nil, ""
	case shown:
		return nil, fmt.Sprintf("%s was read as %s, as the file's other numbers imply", quote(cell), as(c.mark))
	case loose == loosePoint && s.separator != ';' && !s.groupsWithPoints(g, column):
		return nil, ""
	}
	return &AmbiguityError{line, cell, SettingDecimal, []Reading{{string(DecimalPoint), as('.')}, {string(DecimalComma), as(',')}}}, ""
}

// groupsWithPoints reports whether a column has the likes of both 950 and 1.100. A program that printed
// three decimals would print them for both.
func (s *scanner) groupsWithPoints(g *grid, column int) bool {
	if g.tallies[column].forms[unmarked] == 0 {
		return false
	}
	hundreds, _ := s.findCell(g, column, func(cell string) bool { return countDigits(cell) == 3 && hasForm(unmarked)(cell) })
	padded, _ := s.findCell(g, column, func(cell string) bool { return strings.HasSuffix(cell, "0") && hasForm(loosePoint)(cell) })
	return hundreds > 0 && padded > 0
}

func (s *scanner) dateDoubt(g *grid, column int, orders []DateOrder) *AmbiguityError {
	if len(orders) < 2 {
		return nil
	}
	var readings []Reading
	line, cell := s.findCell(g, column, func(cell string) bool {
		m, ok := readMoment(cell)
		readings = nil
		for _, order := range orders {
			if date, valid := civil(m.parts, order); ok && valid && m.orders != 0 {
				readings = append(readings, Reading{string(order), date.Format("2 January 2006")})
			}
		}
		return slices.ContainsFunc(readings, func(r Reading) bool { return r.Meaning != readings[0].Meaning })
	})
	if line == 0 {
		return nil
	}
	return &AmbiguityError{line, cell, SettingDateOrder, readings}
}
