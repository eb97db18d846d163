package table

import (
	"maps"
	"math"
	"slices"

	"github.com/pithfit/pith/app/table/value"
)

// barsHeading leads the heading of the errors that were written in another column's cells. The heading is all that a
// saved table keeps of the link.
const barsHeading = "± in "

// addBars gives the errors in cells such as 2.5 ± 0.1 columns of their own, after the others.
func (t *Table) addBars(errors map[int][]float64) {
	for _, place := range slices.Sorted(maps.Keys(errors)) {
		c := t.Columns[place]
		bars := Column{Name: barsHeading + c.Name, Unit: c.Unit, Kind: KindNumber, Values: errors[place]}
		bars.Hidden, bars.Ambiguity, bars.Index = c.Hidden, c.Ambiguity, true
		if bars.HasValue() {
			t.Columns = append(t.Columns, bars)
		}
		if row := firstWithoutBar(&c, &bars); row != None && !c.Hidden {
			const note = "The errors in %s are not taken as error bars, since line %d has none that is clear and above 0."
			t.note(note, value.Quote(c.Name), t.Lines[row])
		}
	}
}

func firstWithoutBar(y, bars *Column) int {
	for row, v := range y.Values {
		if isUsable := bars.Values[row] > 0; !isUsable && !math.IsNaN(v) {
			return row
		}
	}
	return None
}

// ownBars is the column of the errors that are written with a column's values, in its cells or after a column of ±
// signs. It is None unless every value has one. A calculated column has those of its only source with any.
func (t *Table) ownBars(place int) int {
	expressions := t.Columns[place].Expressions
	if len(expressions) == 0 {
		return t.writtenBars(place)
	}
	var found []int
	for _, source := range t.Sources(expressions[0]) {
		if bars := t.writtenBars(source); bars != None {
			found = append(found, bars)
		}
	}
	if len(expressions) > 1 || len(found) != 1 {
		return None
	}
	return found[0]
}

func (t *Table) writtenBars(place int) int {
	y := &t.Columns[place]
	at := slices.IndexFunc(t.Columns, func(c Column) bool { return c.Name == barsHeading+y.Name })
	if place+2 < len(t.Columns) && isSigns(&t.Columns[place+1]) {
		at = place + 2
	}
	isShared := len(t.columnsThat(func(c *Column) bool { return c.Name == y.Name })) > 1 && at != place+2
	if at < 0 || isShared || y.Kind != KindNumber || t.Columns[at].Kind != KindNumber || firstWithoutBar(y, &t.Columns[at]) != None {
		return None
	}
	return at
}

func isSigns(c *Column) bool {
	if c.Values != nil {
		return false
	}
	words := c.Words(2)
	return len(words) == 1 && value.IsPlusMinus(words[0])
}

// WithoutOwnBars takes away the error bars if they are those written with the values of a column, which is y no longer.
func (t *Table) WithoutOwnBars(s Selection, oldY int) Selection {
	if s.Has(Sigma) && oldY < len(t.Columns) && s.Place(Sigma) == t.ownBars(oldY) {
		return s.With(Sigma, None)
	}
	return s
}

// WithOwnBars gives y the errors that are written with its values as error bars, unless it has others or totals.
func (t *Table) WithOwnBars(s Selection) Selection {
	if s.Sequence || s.Has(Sigma) || s.IsCounted() || len(s.Replicates) > 0 {
		return s
	}
	if bars := t.ownBars(s.Y); bars != None && !slices.Contains(s.Used(), bars) {
		return s.With(Sigma, bars)
	}
	return s
}
