package table

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"
)

// setTimes puts each column of dates or times on an axis.
func (s *scanner) setTimes(t *Table, g *grid) {
	isClock := func(i int) bool {
		return i < len(s.conventions) && t.Columns[i].Kind == KindTime && s.conventions[i].holds == clocks
	}
	for i := range t.Columns {
		c := &t.Columns[i]
		s.completeDates(t, g, i)
		switch {
		case c.Kind != KindTime:
			continue
		case isClock(i):
			if how := s.countOn(g, i, c.Values); how != "" && (i == 0 || t.Columns[i-1].Kind != KindTime) {
				t.note("In %s, %s.", quote(c.Name), how)
			}
		case isClock(i+1) && !slices.ContainsFunc(c.Values, func(v float64) bool { return math.Abs(math.Mod(v, day)) > 0 }):
			clock := &t.Columns[i+1]
			var texts Texts
			for row, v := range clock.Values {
				if c.Values[row] += v; math.IsNaN(c.Values[row]) {
					texts.Add(row, cmp.Or(c.Texts.At(row), clock.Texts.At(row)))
				}
			}
			c.Texts, clock.Index = texts, true
			t.note("The times in %s were added to the dates in %s.", quote(clock.Name), quote(c.Name))
		}
		if !slices.ContainsFunc(c.Values, func(v float64) bool { return !math.IsNaN(v) }) {
			c.Kind, c.Values = KindText, nil
			continue
		}
		c.setAxis(isClock(i))
	}
}

// completeDates reads the dates that only a whole column shows to be dates, and settles their century.
func (s *scanner) completeDates(t *Table, g *grid, column int) {
	c := &t.Columns[column]
	named := func(words ...string) bool {
		return slices.ContainsFunc(nameWords(c.Name), func(word string) bool { return slices.Contains(words, word) })
	}
	monthly := named("date", "datum", "month", "yearmonth", "yyyymm")
	padded := func() bool {
		line, _ := s.findCell(g, column, func(cell string) bool { return strings.HasPrefix(cell, "0") })
		return line > 0
	}
	switch {
	case named("date", "datum", "yyyymmdd") && c.readNumbersAsDates(1, nil, func(n int) [3]int { return [3]int{n / 1e4, n / 100 % 100, n % 100} }):
		t.note("In %s, numbers such as 20240304 were read as dates.", quote(c.Name))
	case monthly && c.readNumbersAsDates(1, nil, func(n int) [3]int { return [3]int{n / 100, n % 100, 1} }):
		t.note("In %s, numbers such as 202403 were read as months.", quote(c.Name))
	case c.readNumbersAsDates(1e4, func() bool { return monthly || padded() }, func(n int) [3]int { return [3]int{n % 1e4, n / 1e4, 1} }):
		t.note("In %s, numbers such as 03.2024 were read as months.", quote(c.Name))
	case c.Values == nil && c.readMonths(t.Len()):
		t.note("In %s, cells such as Mar-24 were read as a month and a year.", quote(c.Name))
		fallthrough
	case c.Kind == KindTime && g.tallies[column].fullYears == 0 && s.conventions[column].holds == dates:
		if first, last, moved := settleCentury(c.Values); moved {
			t.note("In %s, the two-digit years were read as %d to %d.", quote(c.Name), first, last)
		}
	}
}

// readNumbersAsDates turns a column of numbers into seconds, if each, times scale, is a whole number whose
// parts are a year, month and day, and confirm is nil or agrees.
func (c *Column) readNumbersAsDates(scale float64, confirm func() bool, parts func(int) [3]int) bool {
	if c.Kind != KindNumber {
		return false
	}
	var seconds []float64
	for _, v := range c.Values {
		if !math.IsNaN(v) {
			n := math.Round(v * scale)
			ymd := parts(int(min(max(n, 0), 1e9)))
			date, ok := civil(ymd, YearFirst)
			if !ok || ymd[0] < 1500 || ymd[0] > 2500 || math.Abs(v*scale-n) > 1e-6 {
				return false
			}
			v = float64(date.Unix())
		}
		seconds = append(seconds, v)
	}
	if confirm != nil && !confirm() {
		return false
	}
	c.Kind, c.Values = KindTime, seconds
	return true
}

// readMonths turns a column of the likes of Jan-21 into seconds, if the number must be a year: it is no
// day of a month, or it changes less often than the month does.
func (c *Column) readMonths(rows int) bool {
	var seconds []float64
	var previous [3]int
	var missing Texts
	lead, sure := 0, false
	for i, row := range c.Texts.rows {
		cell := string(c.Texts.item(i))
		if isMissing(cell) {
			missing.Add(int(row), cell)
			continue
		}
		month := nameIndex(strings.Trim(cell, "0123456789-/.' "), monthNames)
		year, digits := cutInteger(cell[max(0, strings.IndexAny(cell, "0123456789")):])
		if month == 0 || digits != 2 || countDigits(cell) != 2 {
			return false
		}
		if seconds == nil {
			seconds = slices.Repeat([]float64{math.NaN()}, rows)
		} else if year != previous[0] {
			lead--
		} else if month != previous[1] {
			lead++
		}
		previous, sure = [3]int{year, month, 1}, sure || year == 0 || year > 31
		date, _ := civil(previous, YearFirst)
		seconds[row] = float64(date.Unix())
	}
	if !sure && lead <= 0 {
		return false
	}
	c.Kind, c.Values, c.Texts = KindTime, seconds, missing
	return true
}

// settleCentury moves dates by whole centuries so that they span the fewest years, and end where
// two-digit years are usually taken to lie, from 1969 to 2068.
func settleCentury(seconds []float64) (first, last int, moved bool) {
	const latest = 2068
	var seen [100]bool
	for _, v := range seconds {
		if !math.IsNaN(v) {
			seen[time.Unix(int64(v), 0).UTC().Year()%100] = true
		}
	}
	widest := -1
	for year := latest; year > latest-100; year-- {
		gap := 0
		for seen[year%100] && !seen[(year+gap+1)%100] {
			gap++
		}
		if seen[year%100] && gap > widest {
			widest, first, last = gap, year+gap-99, year
		}
	}
	for i, v := range seconds {
		if math.IsNaN(v) {
			continue
		}
		date := time.Unix(int64(v), 0).UTC()
		if shift := first + (date.Year()%100-first%100+100)%100 - date.Year(); shift != 0 {
			seconds[i], moved = v+float64(date.AddDate(shift, 0, 0).Unix()-date.Unix()), true
		}
	}
	return first, last, moved
}

// countOn makes a log of times run on past the point at which its clock starts again, and says what that is.
func (s *scanner) countOn(g *grid, column int, seconds []float64) string {
	_, cell := s.findCell(g, column, func(cell string) bool { return strings.Contains(cell, ":") })
	switch {
	case unwind(seconds, 0, day):
		return "the times pass midnight, and were counted on into the next day"
	case strings.Count(cell, ":") == 1 && unwind(seconds, 0, hour):
		return "the minutes pass the hour, and were counted on into the next"
	case !strings.ContainsAny(cell, "mM") && unwind(seconds, hour, 12*hour):
		return "the times are on a 12-hour clock, and were counted on past 12:59"
	}
	return ""
}

// unwind adds a period each time that a clock, which shows from low to low+period, goes from late back to
// early. It reports whether it did, and leaves alone times that are in no order.
func unwind(seconds []float64, low, period float64) bool {
	first, previous, step, leap, repeats := math.NaN(), math.NaN(), 0.0, 0.0, false
	for _, v := range seconds {
		switch {
		case math.IsNaN(v):
			continue
		case v < low, v >= low+period, v < previous && previous-v <= period/2:
			return false
		case math.IsNaN(first):
			first = v
		case v < previous:
			leap, repeats = max(leap, v+period-previous), repeats || v == first
		default:
			step = max(step, v-previous)
		}
		previous = v
	}
	// A shorter clock is believed only if the log keeps its pace, and does not start again as a second run would.
	if leap == 0 || period < day && (leap > 4*step || repeats) {
		return false
	}
	turns, previous := 0.0, 0.0
	for i, v := range seconds {
		if v < previous {
			turns++
		}
		if !math.IsNaN(v) {
			seconds[i], previous = v+turns*period, v
		}
	}
	return true
}
