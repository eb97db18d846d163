package layout

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/table/design"
	"github.com/pithfit/pith/app/table/grid"
	"github.com/pithfit/pith/app/table/preamble"
	"github.com/pithfit/pith/app/table/value"
	"github.com/pithfit/pith/models/formula/tree"
)

// linesAbove gives the text of up to so many lines before a position, in their order.
func (s *scanner) linesAbove(at, most int) (lines []string) {
	for at > 0 && len(lines) < most {
		line := s.source.Above(at)
		at = line.Start
		lines = append(lines, s.settingText(line))
	}
	slices.Reverse(lines)
	return lines
}

// settingText is the start of a line, without its comment mark and with tabs between its cells.
func (s *scanner) settingText(line grid.Line) string {
	const longest = 400
	text := s.source.Text(line.Remark())
	if s.delimited != nil && !s.isSpaced() && len(text) <= longest {
		text = strings.Join(grid.Texts(s.cellsOf(line.Remark())), "\t")
	}
	return value.Trim(text[:min(len(text), longest)])
}

const longestPreamble = 300 // lines

// findListedNames takes the names from a list above the table, unless it has a header of its own.
func (s *scanner) findListedNames(r *rows, b *block) {
	start := b.first
	if first, end := r.within(b); first < end && s.lineNumbered(start).IsComment() { // "# 2 mass" looks like a row
		start = int(r.lines[first])
	}
	lines := s.linesAbove(s.source.Seek(start), longestPreamble)
	list, found := preamble.Names(lines, s.Usual)
	if !found {
		return
	}
	top := start - len(lines)
	b.first = max(b.first, top+list.Last+1)
	isSetting := func(name string) bool { return strings.ContainsAny(name, ":=") || value.Classify(name) == value.Bare }
	h := &b.header
	if h.names == nil || h.first-len(h.others) <= top+list.Last || h.first < b.first-1 && h.units == nil || slices.ContainsFunc(h.names, isSetting) {
		*h = header{names: list.Names, first: top + list.First, listed: true, synonyms: h.names}
		return
	}
	h.synonyms = list.Names
}

// addImpliedX works out an x that the file gives only as a start and a step. It fills a first column that was left
// empty for it, and otherwise adds one, so that the others keep their positions.
func (s *scanner) addImpliedX(t *Table, b block) {
	var steps preamble.Steps
	mark := s.conventions[s.FirstCore()].mark
	lines := s.linesAbove(s.source.Seek(b.first), longestPreamble)
	for _, line := range slices.Concat(lines, turned(lines[max(0, len(lines)-2):])) {
		steps.Read(line, mark)
	}
	first := &t.Columns[0]
	isLeftEmpty := first.Values == nil && first.Name != Unnamed(0) && 2*first.Texts.Len() < len(t.Lines)
	if !steps.IsKnown() || !isLeftEmpty && !t.lacksX(&steps, b.header.names != nil) {
		return
	}
	x := Column{Name: cmp.Or(steps.Name, "x"), Unit: steps.Unit, Kind: KindNumber, Aliases: []string{"x"}}
	x.Values = s.stepThrough(t, steps, mark, isLeftEmpty)
	if isLeftEmpty {
		x.Name, x.Texts = first.Name, first.Texts
		*first = x
	} else {
		if len(t.Columns) == 1 && (strings.Contains(first.Name, "=") || new(preamble.Steps).Read(first.Name, mark)) {
			first.Name, first.Unit = Unnamed(0), "" // the last setting is no header
		}
		first.Index = first.Index || first.Counts() && len(t.Columns) > 1
		t.Columns = append(t.Columns, x)
	}
	t.note("%s was worked out from the settings above the table: from %s in steps of %s.",
		value.Quote(x.Name), tree.Decimal(steps.At(0)), tree.Decimal(steps.Step()))
}

// turned makes settings of a line of keys over a line of values, as oscilloscopes write them beside the header.
func turned(lines []string) (settings []string) {
	if len(lines) < 2 || !strings.Contains(lines[0], "\t") {
		return nil
	}
	keys, values := strings.Split(lines[0], "\t"), strings.Split(lines[1], "\t")
	for i := range min(len(keys), len(values)) {
		settings = append(settings, keys[i]+"\t"+values[i])
	}
	return settings
}

// lacksX reports whether the table is only readings, perhaps numbered.
func (t *Table) lacksX(steps *preamble.Steps, isHeaded bool) bool {
	numeric := slices.DeleteFunc(slices.Clone(t.Columns), func(c Column) bool { return !c.Numeric() })
	if len(numeric) == 1 {
		return true
	}
	if len(numeric) == 0 || !isHeaded || !steps.HasStart() { // with no header, one series may be wrapped over the lines
		return false
	}
	if first := &numeric[0]; first.Counts() {
		isIndex := first.Index || strings.EqualFold(first.Unit, "sequence") || first.Values[0] != steps.At(0) && steps.Name == ""
		return isIndex && (first.Values[0] != steps.At(0) || first.Values[0]+1 != steps.At(1))
	}
	couldBeX := func(c Column) bool {
		return c.Kind == KindTime || design.WasSet(c.Values) || design.IsOrdered(c.Values)
	}
	return !slices.ContainsFunc(numeric, couldBeX)
}

// stepThrough gives each row its x. A line that could not be read still takes a step, and settings among the rows
// start the count again.
func (s *scanner) stepThrough(t *Table, steps preamble.Steps, mark byte, inFirst bool) []float64 {
	values := make([]float64, len(t.Lines))
	at, count, isWaiting := s.source.Seek(int(t.Lines[0])), 0, false
	for number, row := t.Lines[0], 0; row < len(values); number++ {
		line := s.source.Line(at)
		at = line.Next
		isRow := number == t.Lines[row]
		switch {
		case isRow && (!inFirst || t.Columns[0].Texts.At(row) == ""):
			values[row], isWaiting = steps.At(count), false
			count++
		case steps.Read(s.settingText(line), mark):
			count, isWaiting = 0, true
			fallthrough
		case isRow:
			values[row] = math.NaN()
		case !line.Blank && !line.IsComment() && !isWaiting:
			count++
		}
		if isRow {
			row++
		}
	}
	return values
}
