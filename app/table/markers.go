package table

import (
	"cmp"
	"math"
	"slices"

	"github.com/pithfit/pith/app/table/design"
	"github.com/pithfit/pith/app/table/layout"
	"github.com/pithfit/pith/app/table/value"
	"github.com/pithfit/pith/models/formula/tree"
)

// dropMarkers skips the rows with which an instrument marks an event or the end of a run. They are no readings.
func (t *Table) dropMarkers() {
	readings := t.columnsThat(func(c *Column) bool { return c.Numeric() && !c.Index })
	if len(readings) < 2 {
		return
	}
	reasons := map[int]string{}
	x := readings[0]
	if at := slices.IndexFunc(readings, func(i int) bool { return namesClock(&t.Columns[i]) }); at >= 0 {
		x = readings[at]
	}
	for _, row := range t.impossibleTimes(x, readings) {
		reasons[row] = value.Shorten(t.Columns[x].Name) + " is " + tree.Decimal(t.Columns[x].Values[row]) + ", which marks an event and is no time"
	}
	for _, row := range t.closingZeros(x, readings) {
		reasons[row] = "it is all zeros, which mark the end of a run"
	}
	if len(reasons) == 0 {
		return
	}
	var kept []int32
	for row, line := range t.Lines {
		if reason, isMarker := reasons[row]; isMarker {
			t.Skipped = append(t.Skipped, Skip{Line: int(line), Reason: reason})
		} else {
			kept = append(kept, int32(row))
		}
	}
	slices.SortStableFunc(t.Skipped, func(a, b Skip) int { return cmp.Compare(a.Line, b.Line) })
	t.Lines = pick(t.Lines, kept)
	t.HiddenLines = t.rowsAmong(t.HiddenLines)
	for i := range t.Columns {
		c := &t.Columns[i]
		c.Texts, c.Spellings = c.Texts.Pick(kept), c.Spellings.Pick(kept)
		if c.Values != nil {
			c.Values = pick(c.Values, kept)
		}
	}
}

// impossibleTimes lists the rows that a clock marks. A column with no name counts as one where a reading is 0 too.
func (t *Table) impossibleTimes(x int, readings []int) []int {
	c := &t.Columns[x]
	if c.Kind != KindNumber || !namesClock(c) && c.Name != layout.Unnamed(x) {
		return nil
	}
	rows := design.ImpossibleTimes(c.Values)
	if rows == nil && t.opensWithMarker(x, readings) {
		rows = []int{0}
	}
	lacksZero := func(row int) bool {
		return !slices.ContainsFunc(readings, func(i int) bool { return t.Columns[i].Values[row] == 0 })
	}
	if !namesClock(c) && slices.ContainsFunc(rows, lacksZero) {
		return nil
	}
	return rows
}

// opensWithMarker reports whether a log starts with a negative time far out of its pace, at which a reading that is
// otherwise far from 0 is 0. A baseline before a dose looks like that too, but not in a long log of several channels.
func (t *Table) opensWithMarker(x int, readings []int) bool {
	const fewestRows, compared, leap = 20, 10, 4
	times := t.Columns[x].Values
	if len(times) < fewestRows || len(readings) < 3 || times[0] >= 0 || times[1] < 0 {
		return false
	}
	standsOff := func(values []float64, factor float64) bool {
		next := values[1 : 1+compared]
		return math.Abs(values[1]-values[0]) > factor*(slices.Max(next)-slices.Min(next))
	}
	dropsOut := func(i int) bool { return t.Columns[i].Values[0] == 0 && standsOff(t.Columns[i].Values, leap) }
	return standsOff(times, float64(leap)/compared) && slices.ContainsFunc(readings, dropsOut)
}

// closingZeros lists the rows of nothing but zeros that break off a run of x, and that start no other.
func (t *Table) closingZeros(x int, readings []int) (rows []int) {
	values := t.Columns[x].Values
	isZeros := func(row int) bool {
		return values[row] == 0 && !slices.ContainsFunc(readings, func(i int) bool { return math.Abs(t.Columns[i].Values[row]) > 0 })
	}
	isBreak := func(row int) bool { return row == t.Len() || t.Lines[row] > t.Lines[row-1]+1 }
	start := 0 // of the block
	for row := 1; row < t.Len(); row++ {
		if isBreak(row) {
			start = row
		}
		if row == start || !isZeros(row) {
			continue
		}
		end := row + 1
		for !isBreak(end) && isZeros(end) {
			end++
		}
		goesOn := end < t.Len() && values[end] >= values[row-1] && values[row-1] > 0
		if (isBreak(end) || goesOn) && design.EndsRun(values[start:], row-start) && !t.couldBeBlank(x, readings, start, row) {
			for i := row; i < end; i++ {
				rows = append(rows, i)
			}
		}
		row = end - 1
	}
	return rows
}

// couldBeBlank reports whether zeros after the rows from start to end could be the blank of a few standards: there is
// none yet, and every reading grows with x.
func (t *Table) couldBeBlank(x int, readings []int, start, end int) bool {
	const mostStandards = 24
	values := t.Columns[x].Values
	if namesClock(&t.Columns[x]) || end-start > mostStandards || slices.Contains(values[start:end], 0) {
		return false
	}
	low, high := start, end-1
	if math.Abs(values[low]) > math.Abs(values[high]) {
		low, high = high, low
	}
	// A line through the origin would put the lowest reading at this share of the highest; saturation lifts it.
	share := math.Sqrt(math.Sqrt(math.Abs(values[low] / values[high])))
	isLarge := func(i int) bool {
		return math.Abs(t.Columns[i].Values[low]) > share*math.Abs(t.Columns[i].Values[high])
	}
	return !slices.ContainsFunc(readings, isLarge)
}
