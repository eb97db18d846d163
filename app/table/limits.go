package table

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/pithfit/pith/app/table/value"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/censor"
)

// Event is the key of the role that has 1 where y was observed, and 0 where it is only known to be greater.
const Event = "event"

// Readings is some columns in which a cell such as <3 or BLQ has its limit as a value.
type Readings struct {
	Values [][]float64     // for each column, one a row; NaN where the cell has neither a value nor a limit
	Sides  [][]censor.Side // for each column, one a row; nil if it has no limits
	Notes  []string        // a sentence on where the limits with no number were put, for each side
}

// Side is that of a row of one of the columns.
func (r Readings) Side(column, row int) censor.Side {
	if r.Sides[column] == nil {
		return censor.Measured
	}
	return r.Sides[column][row]
}

func (r Readings) hasLimits() bool {
	return slices.ContainsFunc(r.Sides, func(sides []censor.Side) bool { return sides != nil })
}

// HasLimits reports whether any cell is written as a limit.
func (t *Table) HasLimits() bool {
	for i := range t.Columns {
		for _, text := range t.Columns[i].Texts.All() {
			if value.IsLimit(text) {
				return true
			}
		}
	}
	return false
}

// limitIn reads a cell of a column that has no value.
func (t *Table) limitIn(c *Column, text string) (value.Limit, bool) {
	limit, ok := value.ReadLimit(text, '.')
	return limit, ok && !t.SkipsLimits && c.Axis == nil && (limit.Unit == "" || limit.Unit == c.Unit)
}

// Readings reads the limits in some rows of some columns. Nil stands for all rows. A limit with no number is put at
// the nearest value that was measured in them.
func (t *Table) Readings(places []int, rows []int32) Readings {
	r := Readings{Values: make([][]float64, len(places)), Sides: make([][]censor.Side, len(places))}
	var measured *registry.Interval
	var words [2][]string // below and above
	for i, place := range places {
		c := &t.Columns[place]
		r.Values[i] = c.Values
		for row, text := range c.Texts.All() {
			limit, ok := t.limitIn(c, text)
			if _, wanted := slices.BinarySearch(rows, int32(row)); !ok || rows != nil && !wanted {
				continue
			}
			if r.Sides[i] == nil {
				r.Sides[i], r.Values[i] = make([]censor.Side, t.Len()), slices.Repeat([]float64{math.NaN()}, t.Len())
				copy(r.Values[i], c.Values)
			}
			if limit.Form == value.NotNumber {
				if measured == nil {
					measured = t.measuredRange(places, rows)
				}
				end := int(max(0, limit.Side.Direction()))
				limit.Value = [...]float64{measured.Low, measured.High}[end]
				if !slices.Contains(words[end], text) {
					words[end] = append(words[end], text)
				}
			}
			r.Sides[i][row], r.Values[i][row] = limit.Side, limit.Value
		}
	}
	if words[0] != nil {
		r.Notes = append(r.Notes, wordNote(words[0], "at most", measured.Low, "least"))
	}
	if words[1] != nil {
		r.Notes = append(r.Notes, wordNote(words[1], "at least", measured.High, "greatest"))
	}
	return r
}

func wordNote(words []string, side string, limit float64, end string) string {
	return fmt.Sprintf("With no number given, %s is taken as %s %s, the %s value that was measured.",
		list(quoteAll(words)), side, tree.Decimal(limit), end)
}

// measuredRange is empty, from +Inf to −Inf, if nothing was measured.
func (t *Table) measuredRange(places []int, rows []int32) *registry.Interval {
	measured := registry.Interval{Low: math.Inf(1), High: math.Inf(-1)}
	for _, place := range places {
		if values := t.Columns[place].Values; values != nil {
			for _, v := range pick(values, rows) {
				if !math.IsNaN(v) {
					measured.Low, measured.High = min(measured.Low, v), max(measured.High, v)
				}
			}
		}
	}
	return &measured
}

// YReadings is [Table.Readings] for a selection's y columns. Successes out of a total have no limits, and nor have two
// outcomes such as <=50 and >50.
func (t *Table) YReadings(s Selection, rows []int32) Readings {
	plain := *t
	plain.SkipsLimits = t.SkipsLimits || s.IsCounted() || t.Outcomes(s) != nil
	if s.HasSeries() {
		return plain.seriesReadings(s, rows)
	}
	return plain.Readings(s.AllY(), rows)
}

// areLimits reports whether some words are limits, and not the two sides of a threshold.
func (t *Table) areLimits(words []string) bool {
	sum := 0.0
	for _, word := range words {
		limit, ok := value.ReadLimit(word, '.')
		if !ok {
			return false
		}
		sum += limit.Side.Direction()
	}
	return !t.SkipsLimits && (sum != 0 || len(words) > 2)
}

// isAllLimits reports whether a column has limits and no values.
func (t *Table) isAllLimits(c *Column) bool {
	const mostWords = 8
	return c.Values == nil && t.areLimits(c.Words(mostWords))
}

// withReadings returns a table whose y columns have values for their limits. A limit that has no error bar takes that
// of the nearest y that was measured.
func (t *Table) withReadings(s Selection, r Readings) *Table {
	filled := *t
	filled.Columns = slices.Clone(t.Columns)
	for i, place := range s.AllY() {
		filled.Columns[place].Values = r.Values[i]
	}
	if !s.Has(Sigma) || t.Columns[s.Place(Sigma)].Values == nil {
		return &filled
	}
	given := t.Columns[s.Place(Sigma)].Values
	bars, barAt := slices.Clone(given), map[float64]float64{}
	for i, place := range s.AllY() {
		for row, side := range r.Sides[i] {
			if limit := r.Values[i][row]; side != censor.Measured && !(bars[row] > 0) && !(bars[row] < 0) {
				if _, known := barAt[limit]; !known {
					barAt[limit] = nearestBar(limit, t.Columns[place].Values, given)
				}
				bars[row] = barAt[limit]
			}
		}
	}
	filled.Columns[s.Place(Sigma)].Values = bars
	return &filled
}

func nearestBar(limit float64, y, bars []float64) float64 {
	bar, least := math.NaN(), math.Inf(1)
	for row, v := range y {
		if distance := math.Abs(v - limit); distance < least && bars[row] > 0 {
			bar, least = bars[row], distance
		}
	}
	return bar
}

// storeLimits gives an extract the side of each of its points. They come a row at a time, as gather takes them.
func (e *Extract) storeLimits(r Readings) {
	sides := make([]censor.Side, 0, e.Data.Len())
	for len(sides) < e.Data.Len() {
		row := e.Row(len(sides))
		for i, values := range r.Values {
			if !math.IsNaN(values[row]) {
				sides = append(sides, r.Side(i, row))
			}
		}
	}
	e.Data.Roles, e.LimitNotes = withEntry(e.Data.Roles, censor.Role, censor.Column(sides)), r.Notes
}

// Events has 0 or 1 for each row of a selection's column of events, or is nil if it has none.
func (t *Table) Events(s Selection) []float64 {
	if !s.Has(Event) {
		return nil
	}
	events, _, err := t.roleColumn(Role{binary: true}, s.Place(Event), nil)
	if err != nil {
		return nil
	}
	return events.Values
}

// storeEvents makes a limit of each y whose event was not observed, unless it is written as one already.
func storeEvents(d *registry.Data, events []float64) error {
	sides, written := make([]censor.Side, len(events)), d.Roles[censor.Role].Values
	for i, event := range events {
		switch {
		case event != 0 && event != 1:
			const problem = "line %d has an event of %s; it must be 1 where y was observed, and 0 where y is only known to be greater"
			return fmt.Errorf(problem, d.Lines[i], tree.Decimal(event))
		case written != nil && written[i] != 0:
			sides[i] = censor.Side(written[i])
		case event == 0:
			sides[i] = censor.Above
		}
	}
	d.Roles = withEntry(d.Roles, censor.Role, censor.Column(sides))
	return nil
}

// limitOf is the text of a calculated cell, of which one input is a limit. That is a limit too, provided that the
// calculation only rises or only falls beyond it.
func limitOf(c *calculation, inputs []float64, which int, side censor.Side) string {
	limit := inputs[which]
	point := make([][]float64, len(inputs))
	for i := range point {
		point[i] = inputs[i : i+1]
	}
	at := c.root.At(nil, point, 0)
	// A quantity that is measured on one side of zero is taken to stay there.
	shares := []float64{1e-6, 0.01, 0.1, 0.5, 0.9, 0.999}
	if limit*side.Direction() >= 0 {
		shares = append(shares, 3, 10, 100)
	}
	rises, falls, last := false, false, at
	for _, share := range shares {
		inputs[which] = limit + side.Direction()*share*cmp.Or(math.Abs(limit), 1)
		next := c.root.At(nil, point, 0)
		rises, falls, last = rises || next > last, falls || next < last, next
	}
	if rises == falls || math.IsNaN(at) || math.IsInf(at, 0) {
		return undefined
	}
	if rises != (side.Direction() > 0) {
		side = side.Opposite()
	}
	return side.String() + tree.Decimal(value.Tidy(at))
}

// gapText is the text of a calculated cell, some of whose sources have no value in its row.
func (t *Table) gapText(c *calculation, inputs [][]float64, sources Readings, row int) string {
	point, limits := make([]float64, len(inputs)), []int(nil)
	for i, input := range inputs {
		if point[i] = input[row]; math.IsNaN(point[i]) {
			return t.Columns[c.sources[i]].Texts.At(row)
		} else if sources.Side(i, row) != censor.Measured {
			limits = append(limits, i)
		}
	}
	if len(limits) > 1 {
		return undefined
	}
	return limitOf(c, point, limits[0], sources.Side(limits[0], row))
}

// sourceReadings has the limits in each source of a calculation, which go by that column alone.
func (t *Table) sourceReadings(c *calculation) (all Readings) {
	for _, place := range c.sources {
		own := t.Readings([]int{place}, nil)
		all.Values, all.Sides = append(all.Values, own.Values[0]), append(all.Sides, own.Sides[0])
		all.Notes = append(all.Notes, own.Notes...)
	}
	return all
}
