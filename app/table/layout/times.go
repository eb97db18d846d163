package layout

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/table/value"
)

// setTimes puts each column of dates or times on an axis.
func (s *scanner) setTimes(t *Table, r *rows) {
	isClock := func(i int) bool {
		return i < s.width() && t.Columns[i].Kind == KindTime && s.conventions[i].holds == clocks
	}
	hasTimeOfDay := func(v float64) bool { return math.Abs(math.Mod(v, value.Day)) > 0 }
	for i := range t.Columns {
		c := &t.Columns[i]
		s.completeDates(t, r, i)
		withTimes := i
		switch {
		case c.Kind != KindTime:
			continue
		case isClock(i):
			followsDates := i > 0 && t.Columns[i-1].Kind == KindTime
			if how := s.countOn(r, i, c.Values); how != "" && !followsDates {
				t.note("In %s, %s.", value.Quote(c.Name), how)
			}
		case isClock(i+1) && !slices.ContainsFunc(c.Values, hasTimeOfDay):
			clock := &t.Columns[i+1]
			c.addTimes(clock)
			withTimes++
			t.note("The times in %s were added to the dates in %s.", value.Quote(clock.Name), value.Quote(c.Name))
		}
		if c.HasValue() {
			zones := s.zones(r, withTimes, c.Values)
			c.Axis = value.PutOnAxis(c.Values, isClock(i))
			c.Axis.Zones = zones
		} else {
			c.Kind, c.Values = KindText, nil
		}
	}
}

// addTimes adds a column of times to one of dates, which then stands for both.
func (c *Column) addTimes(clock *Column) {
	var texts Texts
	for row, v := range clock.Values {
		c.Values[row] += v
		if math.IsNaN(c.Values[row]) {
			texts.Add(row, cmp.Or(c.Texts.At(row), clock.Texts.At(row)))
		}
	}
	c.Texts = texts
	clock.Index = true
}

// countOn makes a log of times run on past the point at which its clock starts again, and says what that is.
func (s *scanner) countOn(r *rows, column int, seconds []float64) string {
	_, cell := s.findCell(r, column, func(cell string) bool { return strings.Contains(cell, ":") })
	hasMeridiem := strings.ContainsAny(cell, "mM")
	switch {
	case unwind(seconds, 0, value.Day):
		return "the times pass midnight, and were counted on into the next day"
	case strings.Count(cell, ":") == 1 && unwind(seconds, 0, value.Hour):
		return "the minutes pass the hour, and were counted on into the next"
	case !hasMeridiem && unwind(seconds, value.Hour, 12*value.Hour):
		return "the times are on a 12-hour clock, and were counted on past 12:59"
	}
	return ""
}

// unwind adds a period each time that a clock, which shows from low to low+period, goes from late back to
// early. It reports whether it did, and leaves alone times that are in no order.
func unwind(seconds []float64, low, period float64) bool {
	if !wraps(seconds, low, period) {
		return false
	}
	turns, previous := 0.0, 0.0
	for i, v := range seconds {
		if math.IsNaN(v) {
			continue
		}
		if v < previous {
			turns++
		}
		seconds[i] = v + turns*period
		previous = v
	}
	return true
}

// wraps reports whether the times go only forward on such a clock, and pass its end.
func wraps(seconds []float64, low, period float64) bool {
	first, previous := math.NaN(), math.NaN()
	step, leap := 0.0, 0.0 // the longest between two times, and the longest across the clock's end
	restarts := false
	for _, v := range seconds {
		switch {
		case math.IsNaN(v):
			continue
		case v < low, v >= low+period, v < previous && previous-v <= period/2:
			return false
		case math.IsNaN(first):
			first = v
		case v < previous:
			leap = max(leap, v+period-previous)
			restarts = restarts || v == first
		default:
			step = max(step, v-previous)
		}
		previous = v
	}
	// A shorter clock is believed only if the log keeps its pace, and does not start again as a second run would.
	keepsPace := leap <= 4*step && !restarts
	return leap > 0 && (period == value.Day || keepsPace)
}
