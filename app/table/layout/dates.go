package layout

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/pithfit/pith/app/table/value"
)

// packing is a way to write a date as one number.
type packing struct {
	scale  float64 // makes it a whole number
	unpack func(n int) (yearMonthDay [3]int)
}

var (
	packedDay   = packing{1, func(n int) [3]int { return [3]int{n / 1e4, n / 100 % 100, n % 100} }} // 20240304
	packedMonth = packing{1, func(n int) [3]int { return [3]int{n / 100, n % 100, 1} }}             // 202403
	dottedMonth = packing{1e4, func(n int) [3]int { return [3]int{n % 1e4, n / 1e4, 1} }}           // 03.2024
)

// completeDates reads the dates that only a whole column shows to be dates, and settles their century.
func (s *scanner) completeDates(t *Table, r *rows, column int) {
	c := &t.Columns[column]
	name := value.Quote(c.Name)
	hasShortYears := false
	switch {
	case c.Kind == KindNumber:
		if seconds, how := s.unpackDates(r, c, column); seconds != nil {
			c.Kind, c.Values = KindTime, seconds
			t.note("In %s, %s.", name, how)
		}
	case c.Kind == KindTime:
		hasShortYears = s.conventions[column].holds == dates && r.tallies[column].fullYears == 0
	case c.Values == nil && c.readMonths(len(t.Lines)):
		hasShortYears = true
		t.note("In %s, cells such as Mar-24 were read as a month and a year.", name)
	}
	if !hasShortYears {
		return
	}
	if first, last, moved := settleCentury(c.Values); moved {
		t.note("In %s, the two-digit years were read as %d to %d.", name, first, last)
	}
}

// unpackDates returns a column of numbers as seconds, if its name or a leading zero shows them to be dates.
func (s *scanner) unpackDates(r *rows, c *Column, column int) (seconds []float64, how string) {
	named := func(words ...string) bool {
		return slices.ContainsFunc(NameWords(c.Name), func(word string) bool { return slices.Contains(words, word) })
	}
	if named("date", "datum", "yyyymmdd") {
		if seconds = packedDay.seconds(c.Values); seconds != nil {
			return seconds, "numbers such as 20240304 were read as dates"
		}
	}
	monthly := named("date", "datum", "month", "yearmonth", "yyyymm")
	if monthly {
		if seconds = packedMonth.seconds(c.Values); seconds != nil {
			return seconds, "numbers such as 202403 were read as months"
		}
	}
	isPadded := func(cell string) bool { return strings.HasPrefix(cell, "0") }
	if seconds = dottedMonth.seconds(c.Values); seconds != nil && (monthly || s.hasCell(r, column, isPadded)) {
		return seconds, "numbers such as 03.2024 were read as months"
	}
	return nil, ""
}

// seconds returns nil unless every value is a date of recent centuries.
func (p packing) seconds(values []float64) []float64 {
	const firstYear, lastYear = 1500, 2500
	var seconds []float64
	for _, v := range values {
		if !math.IsNaN(v) {
			n := math.Round(v * p.scale)
			parts := p.unpack(int(min(max(n, 0), 1e9)))
			date, ok := value.Date(parts, value.YearFirst)
			if !ok || parts[0] < firstYear || parts[0] > lastYear || math.Abs(v*p.scale-n) > 1e-6 {
				return nil
			}
			v = float64(date.Unix())
		}
		seconds = append(seconds, v)
	}
	return seconds
}

// readMonths turns a column of the likes of Jan-21 into seconds, if the number must be a year: it is no
// day of a month, or it changes less often than the month does.
func (c *Column) readMonths(rows int) bool {
	var seconds []float64
	var missing Texts
	var lastYear, lastMonth int
	lead := 0 // of the month's changes over the year's
	isNoDay := false
	for row, cell := range c.Texts.All() {
		if value.IsMissing(cell) {
			missing.Add(row, cell)
			continue
		}
		month := value.Month(strings.Trim(cell, "0123456789-/.' "))
		year, digits := value.LeadingInteger(cell[max(0, strings.IndexAny(cell, "0123456789")):])
		switch {
		case month == 0 || digits != 2 || value.CountDigits(cell) != 2:
			return false
		case seconds == nil:
			seconds = slices.Repeat([]float64{math.NaN()}, rows)
		case year != lastYear:
			lead--
		case month != lastMonth:
			lead++
		}
		lastYear, lastMonth = year, month
		isNoDay = isNoDay || year == 0 || year > 31
		date, _ := value.Date([3]int{year, month, 1}, value.YearFirst)
		seconds[row] = float64(date.Unix())
	}
	if !isNoDay && lead <= 0 {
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
	// The series ends before the widest gap in the circle of a hundred years.
	widest := -1
	for year := latest; year > latest-100; year-- {
		if !seen[year%100] {
			continue
		}
		gap := 0
		for !seen[(year+gap+1)%100] {
			gap++
		}
		if gap > widest {
			widest = gap
			first, last = year+gap-99, year
		}
	}
	for i, v := range seconds {
		if math.IsNaN(v) {
			continue
		}
		date := time.Unix(int64(v), 0).UTC()
		sinceFirst := (date.Year()%100 - first%100 + 100) % 100
		if shift := first + sinceFirst - date.Year(); shift != 0 {
			seconds[i] += float64(date.AddDate(shift, 0, 0).Unix() - date.Unix())
			moved = true
		}
	}
	return first, last, moved
}
