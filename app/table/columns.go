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
		h.describe(c, i)
		c.Index = h.names != nil && c.isIndex(i)
		if c.Name = cmp.Or(c.Name, unnamed(i)); note != "" && c.Numeric() {
			t.note("In %s, %s.", quote(c.Name), note)
		}
	}
	s.setTimes(t)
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
	if c.Kind != KindNumber || c.Unit != "" || slices.ContainsFunc(c.Values, func(v float64) bool { return v != math.Trunc(v) && !math.IsNaN(v) }) {
		return false
	}
	switch strings.Join(nameWords(c.Name), " ") {
	case "":
		return place == 0
	case "index", "idx", "unnamed 0", "row", "row number", "row no", "#", "no", "nr", "s no", "obs":
		return true
	case "point", "point no", "pt", "meas pts", "record", "sample", "sample no", "observation", "number", "num":
		return c.counts()
	}
	return identifies(c.Name)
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

// setTimes puts each column of dates or times on an axis.
func (s *scanner) setTimes(t *Table) {
	isClock := func(i int) bool {
		return i < len(s.conventions) && t.Columns[i].Kind == KindTime && s.conventions[i].holds == clocks
	}
	for i := range t.Columns {
		c := &t.Columns[i]
		if c.Kind == KindNumber && slices.Contains(nameWords(c.Name), "date") && c.readCompactDates() {
			t.note("In %s, numbers such as 20240304 were read as dates.", quote(c.Name))
		}
		switch {
		case c.Kind != KindTime:
			continue
		case isClock(i):
			if passMidnights(c.Values) && (i == 0 || t.Columns[i-1].Kind != KindTime) {
				t.note("In %s, the times pass midnight, and were counted on into the next day.", quote(c.Name))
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

// readCompactDates turns a column of numbers such as 20240304 into seconds, if all are dates.
func (c *Column) readCompactDates() bool {
	seconds := make([]float64, len(c.Values))
	for i, v := range c.Values {
		if seconds[i] = v; math.IsNaN(v) {
			continue
		}
		date, ok := civil([3]int{int(v) / 1e4, int(v) / 100 % 100, int(v) % 100}, YearFirst)
		if !ok || v < 1500e4 || v > 2500e4 || v != math.Trunc(v) {
			return false
		}
		seconds[i] = float64(date.Unix())
	}
	c.Kind, c.Values = KindTime, seconds
	return true
}

// passMidnights adds a day each time that a log of times of day goes from evening back to morning.
// It reports whether it did, and leaves alone times that are in no order.
func passMidnights(seconds []float64) bool {
	wraps, previous := 0, 0.0
	for _, v := range seconds {
		switch {
		case math.IsNaN(v):
			continue
		case v >= day, v < previous && previous-v <= day/2:
			return false
		case v < previous:
			wraps++
		}
		previous = v
	}
	days, previous := 0.0, 0.0
	for i, v := range seconds {
		if v < previous {
			days++
		}
		if !math.IsNaN(v) {
			seconds[i], previous = v+days*day, v
		}
	}
	return wraps > 0
}
