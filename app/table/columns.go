package table

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// makeColumns names the grid's columns and gives each its kind.
func (s *scanner) makeColumns(t *Table, g *grid, h *header) {
	t.Lines = g.lines
	t.Columns = make([]Column, max(len(g.values), min(filled(h.names), MaxColumns)))
	all := pooled(g.tallies)
	for i := range t.Columns {
		c := &t.Columns[i]
		c.Kind = KindText
		note := ""
		if i < len(g.values) {
			c.Texts, c.Unit = g.texts[i], strings.Clone(s.conventions[i].unit)
			if slices.ContainsFunc(g.values[i], func(v float64) bool { return !math.IsNaN(v) }) {
				c.Values, c.Kind = g.values[i], kindOf(&g.tallies[i], s.conventions[i])
				c.Ambiguity, note = s.doubt(g, i, all)
			}
		}
		if s.exact && c.Values == nil {
			if symbols, _ := c.symbols(); symbols == [2]string{"FALSE", "TRUE"} {
				c.Kind, c.Values, c.Texts = KindNumber, c.bits(symbols, t.Len()), Texts{}
			}
		}
		h.describe(c, i)
		c.Index = h.names != nil && c.isIndex(i)
		if c.Name = cmp.Or(c.Name, unnamed(i)); note != "" && c.Numeric() {
			t.note("In %s, %s.", quote(c.Name), note)
		}
	}
	s.setTimes(t, g)
	t.keepLoneIndex()
}

func kindOf(t *tally, c convention) Kind {
	_, otherUnits := t.commonUnit()
	switch {
	case c.holds != numbers:
		return KindTime
	case t.numbers()-otherUnits >= t.text+otherUnits:
		return KindNumber
	}
	return KindText
}

func nameWords(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return strings.ContainsRune(" _.:-", r) })
}

// identifies reports whether a name is that of a column of identifiers, whatever they look like.
func identifies(name string) bool {
	words := nameWords(name)
	joined := strings.Join(words, "")
	return joined == "rownames" || joined == "rowname" || joined == "rowid" || len(words) > 0 && words[len(words)-1] == "id"
}

// isIndex goes by the name first: with no header, or under another name, 1, 2, 3… is an x like any other.
func (c *Column) isIndex(place int) bool {
	if c.Kind == KindText {
		return identifies(c.Name)
	}
	if c.Kind != KindNumber || slices.ContainsFunc(c.Values, func(v float64) bool { return v != math.Trunc(v) && !math.IsNaN(v) }) {
		return false
	}
	name := strings.Join(nameWords(c.Name), " ")
	if slices.Contains([]string{"record", "record no", "record number", "rec", "recno"}, name) {
		return c.countsOn() // a logger's count starts anywhere, and may have a mark in the row of units
	}
	if c.Unit != "" {
		return false
	}
	switch name {
	case "":
		return place == 0
	case "index", "idx", "unnamed 0", "row", "row number", "row no", "#", "no", "nr", "s no", "obs":
		return true
	case "point", "point no", "pt", "meas pts", "sample", "sample no", "observation", "number", "num":
		return c.counts()
	}
	return identifies(c.Name)
}

// countsOn reports whether the column goes up in ones, but for a few gaps.
func (c *Column) countsOn() bool {
	gaps := 0
	for i := 1; i < len(c.Values); i++ {
		if c.Values[i] != c.Values[i-1]+1 {
			gaps++
		}
	}
	return 5*gaps < len(c.Values)
}

// keepLoneIndex makes an index the x when there is just one other column of numbers, and it is not a
// sequence.
func (t *Table) keepLoneIndex() {
	values := t.columnsThat(func(c *Column) bool { return c.Numeric() && !c.Index })
	indexes := t.columnsThat(func(c *Column) bool { return c.Index && !identifies(c.Name) })
	if len(values) > 1 || len(indexes) == 0 {
		return
	}
	if len(values) == 1 {
		if _, ok := t.Columns[values[0]].symbols(); ok {
			return
		}
	}
	t.Columns[indexes[0]].Index = false
}
