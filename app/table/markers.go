package table

import (
	"cmp"
	"math"
	"slices"

	"github.com/pithfit/pith/app/table/design"
	"github.com/pithfit/pith/app/table/layout"
	"github.com/pithfit/pith/app/table/value"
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
	c := &t.Columns[x]
	zeros := t.lostReadings(x, readings)
	if c.Kind == KindTime || !design.RunsOn(c.Values) {
		for _, row := range t.impossibleTimes(x, readings) {
			reasons[row] = value.Shorten(c.Name) + " is " + c.Cell(row) + ", which is a marker and no time"
		}
		zeros = append(zeros, t.closingZeros(x, readings)...)
	}
	for _, row := range zeros {
		reasons[row] = "its readings are all zeros, which mark the end of a run"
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
		if c.Axis != nil && c.HasValue() {
			countAfresh(c)
		}
	}
}

// impossibleTimes lists the rows that a clock marks. A column with no name counts as one where a reading is 0 too.
func (t *Table) impossibleTimes(x int, readings []int) []int {
	c := &t.Columns[x]
	if c.Kind == KindTime {
		return unsetDates(c)
	}
	if !namesClock(c) && c.Name != layout.Unnamed(x) {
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
	dropsOut := func(i int) bool {
		values := t.Columns[i].Values
		return values[0] == 0 && design.StandsOff(0, values[1:1+compared], leap)
	}
	return design.StandsOff(times[0], times[1:1+compared], float64(leap)/compared) && slices.ContainsFunc(readings, dropsOut)
}

// unsetDates lists the rows that have the date from which a computer counts, when all the others are far later.
func unsetDates(c *Column) (rows []int) {
	const leap = 20
	origins := []string{"1970-01-01", "1899-12-30", "1899-12-31", "1900-01-01", "1904-01-01", "1980-01-01", "2000-01-01"}
	if c.Axis == nil || !slices.Contains(origins, c.Axis.Format(0)) {
		return nil
	}
	var others []float64
	for row, v := range c.Values {
		if v == 0 {
			rows = append(rows, row)
		} else if v > 0 {
			others = append(others, v)
		}
	}
	if len(others) < 2*len(rows)+2 || others[0]*c.Axis.Seconds() < 365*value.Day || !design.StandsOff(0, others, leap) {
		return nil
	}
	return rows
}

// countAfresh puts dates on the axis that suits those that remain.
func countAfresh(c *Column) {
	for row, v := range c.Values {
		c.Values[row] = float64(c.Axis.Origin.UnixMicro())/1e6 + math.Round(v*c.Axis.Seconds()*1e5)/1e5
	}
	zones := c.Axis.Zones
	c.Axis = value.PutOnAxis(c.Values, c.Axis.Clock)
	c.Axis.Zones = zones
}

// lostReadings lists the last rows of blocks in which the clock goes on, but several readings that were steady all drop to 0.
func (t *Table) lostReadings(x int, readings []int) (rows []int) {
	const compared, leap = 5, 4
	others := slices.DeleteFunc(slices.Clone(readings), func(i int) bool { return i == x })
	if len(others) < 2 || !namesClock(&t.Columns[x]) {
		return nil
	}
	first := compared
	if isUnbroken := t.Len() > compared && int(t.Lines[t.Len()-1]-t.Lines[0]) < t.Len(); isUnbroken {
		first = t.Len() - 1
	}
	for row := first; row < t.Len(); row++ {
		goesOn := func(i int) bool {
			values := t.Columns[i].Values
			return values[row] != 0 || !design.StandsOff(0, values[row-compared:row], leap)
		}
		if t.startsBlock(row+1) && !slices.ContainsFunc(others, goesOn) {
			rows = append(rows, row)
		}
	}
	return rows
}

// startsBlock reports whether a row comes after a gap in the lines, or is past the last.
func (t *Table) startsBlock(row int) bool { return row == t.Len() || t.Lines[row] > t.Lines[row-1]+1 }

// closingZeros lists the rows of nothing but zeros that break off a run of x, and that start no other.
func (t *Table) closingZeros(x int, readings []int) (rows []int) {
	values := t.Columns[x].Values
	isZeros := func(row int) bool {
		return values[row] == 0 && !slices.ContainsFunc(readings, func(i int) bool { return math.Abs(t.Columns[i].Values[row]) > 0 })
	}
	start := 0 // of the block
	for row := 1; row < t.Len(); row++ {
		if t.startsBlock(row) {
			start = row
		}
		if row == start || !isZeros(row) {
			continue
		}
		end := row + 1
		for !t.startsBlock(end) && isZeros(end) {
			end++
		}
		goesOn := end < t.Len() && values[end] >= values[row-1] && values[row-1] > 0
		isAsLast := isZeros(t.Len()-1) && !isZeros(0) // so zeros end each run here, and start none
		if (t.startsBlock(end) || goesOn || isAsLast) && design.EndsRun(values[start:], row-start) && !t.couldBeBlank(x, readings, start, row) {
			for i := row; i < end; i++ {
				rows = append(rows, i)
			}
		}
		row = end - 1
	}
	return rows
}

// couldBeBlank reports whether zeros after the rows from start to end could be the blank of a few standards: there is
// none yet, they span a range, and every reading grows with x.
func (t *Table) couldBeBlank(x int, readings []int, start, end int) bool {
	const mostStandards, leastSpread = 24, 0.8
	values := t.Columns[x].Values
	if namesClock(&t.Columns[x]) || end-start > mostStandards || slices.Contains(values[start:end], 0) {
		return false
	}
	low, high := start, end-1
	if math.Abs(values[low]) > math.Abs(values[high]) {
		low, high = high, low
	}
	if math.Abs(values[low]) > leastSpread*math.Abs(values[high]) {
		return false
	}
	// A line through the origin would put the lowest reading at this share of the highest; saturation lifts it.
	share := math.Sqrt(math.Sqrt(math.Abs(values[low] / values[high])))
	isLarge := func(i int) bool {
		return math.Abs(t.Columns[i].Values[low]) > share*math.Abs(t.Columns[i].Values[high])
	}
	return !slices.ContainsFunc(readings, isLarge)
}
