package layout

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/table/grid"
	"github.com/pithfit/pith/app/table/value"
)

// makeColumns names the columns and gives each its kind.
func (s *scanner) makeColumns(t *Table, r *rows, h *header) {
	t.Lines, t.Errors = r.lines, map[int][]float64{}
	t.cells = s.cellsByRow(r)
	t.Columns = make([]Column, max(len(r.values), min(filled(h.names), grid.MaxColumns)))
	all := pooled(r.tallies)
	for i := range t.Columns {
		c := &t.Columns[i]
		c.Kind = KindText
		note := ""
		if i < len(r.values) {
			c.Texts = r.texts[i]
			c.Unit = strings.Clone(s.conventions[i].unit)
			if hasValue(r.values[i]) {
				c.Values, c.Texts = r.values[i], s.plainLimits(c.Texts, s.conventions[i].mark)
				c.Kind = kindOf(&r.tallies[i], s.conventions[i])
				c.Ambiguity, note = s.doubt(r, i, all)
			}
		}
		if len(s.options.Missing) > 0 && c.Kind == KindText && i < len(r.tallies) && r.tallies[i].text > 0 {
			c.Texts = s.withoutSentinels(&c.Texts)
		}
		if s.isStored() && c.Values == nil {
			c.readLogicals(len(t.Lines))
		}
		h.describe(c, i)
		c.Index = h.names != nil && c.isIndex(i)
		c.Name = cmp.Or(c.Name, Unnamed(i))
		if note != "" && c.Numeric() {
			t.note("In %s, %s.", value.Quote(c.Name), note)
		}
	}
	s.readErrors(t, r)
	s.setTimes(t, r)
	t.keepLoneIndex()
}

// withoutSentinels empties the cells that the user calls missing, which would otherwise be labels.
func (s *scanner) withoutSentinels(texts *Texts) (kept Texts) {
	for row, text := range texts.All() {
		if !s.isSentinel(text) {
			kept.Add(row, text)
		}
	}
	return kept
}

// readErrors goes back for the errors in cells such as 2.5 ± 0.1.
func (s *scanner) readErrors(t *Table, r *rows) {
	for place := range r.values {
		c := &t.Columns[place]
		if r.tallies[place].remarks == 0 || c.Kind != KindNumber {
			continue
		}
		bars := make([]float64, len(t.Lines))
		for row, cells := range t.cells {
			bars[row] = math.NaN()
			if place < len(cells) && !math.IsNaN(c.Values[row]) {
				bars[row] = value.ReadError(cells[place].Text, s.conventions[place].mark)
			}
		}
		if hasValue(bars) || s.hasCell(r, place, func(cell string) bool { return strings.Contains(cell, "±") }) {
			t.Errors[place] = bars
		}
	}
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

// readLogicals makes numbers of a column of only TRUE and FALSE, as a spreadsheet does.
func (c *Column) readLogicals(rows int) {
	if alphabet := c.Symbols(); slices.Equal(alphabet, []string{"FALSE", "TRUE"}) {
		c.Values = c.Codes(alphabet, rows)
		c.Kind = KindNumber
		c.Texts, c.Spellings = Texts{}, c.Texts
	}
}

// identifies reports whether a name is that of a column of identifiers, whatever they look like.
func identifies(name string) bool {
	words := NameWords(name)
	endsInID := len(words) > 0 && words[len(words)-1] == "id"
	return endsInID || slices.Contains([]string{"rownames", "rowname", "rowid"}, strings.Join(words, ""))
}

// isIndex goes by the name first: with no header, or under another name, 1, 2, 3… is an x like any other.
func (c *Column) isIndex(place int) bool {
	if c.Kind == KindText {
		return identifies(c.Name)
	}
	hasFraction := func(v float64) bool { return v != math.Trunc(v) && !math.IsNaN(v) }
	if c.Kind != KindNumber || slices.ContainsFunc(c.Values, hasFraction) {
		return false
	}
	name := strings.Join(NameWords(c.Name), " ")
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
		return c.Counts()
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
	var values []*Column
	var counter *Column
	for i := range t.Columns {
		switch c := &t.Columns[i]; {
		case !c.Index && c.Numeric():
			values = append(values, c)
		case c.Index && counter == nil && !identifies(c.Name):
			counter = c
		}
	}
	if counter != nil && (len(values) == 0 || len(values) == 1 && values[0].Symbols() == nil) {
		counter.Index = false
	}
}
