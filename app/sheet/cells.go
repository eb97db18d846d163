package sheet

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/app/table/layout"
	"github.com/pithfit/pith/app/table/value"
	"github.com/pithfit/pith/models/formula/tree"
)

// Set writes rows of cells from a place on, growing the sheet as need be. A cell that is no value of its
// column's kind is kept as text. decimal may be "", and is then taken from the cells.
func (s Sheet) Set(at Place, cells [][]string, decimal table.Decimal) (Sheet, error) {
	if s.Plate != nil {
		return s, errPlate
	}
	width := 0
	for _, row := range cells {
		width = max(width, len(row))
	}
	s = s.draft()
	if err := s.grow(at.Row+len(cells), at.Column+width); err != nil {
		return s, err
	}
	if at.Row == Heading && len(cells) > 0 {
		for i, name := range cells[0] {
			s.rename(at.Column+i, value.Trim(name))
		}
		at.Row, cells = 0, cells[1:]
	}
	mark, err := markOf(cells, decimal)
	if err != nil {
		return s, err
	}
	for i := 0; i < width && len(cells) > 0; i++ {
		texts := make([]string, len(cells))
		for j, row := range cells {
			if i < len(row) {
				texts[j] = value.Trim(row[i])
			}
		}
		if err := s.write(Place{at.Row, at.Column + i}, texts, mark); err != nil {
			return s, err
		}
	}
	s.trim()
	return s, s.recalculate()
}

// Clear empties the cells of a block that are neither headings nor calculated.
func (s Sheet) Clear(b Block) (Sheet, error) {
	if s.Plate != nil {
		return s, errPlate
	}
	b.First.Row = max(b.First.Row, 0)
	b, some := s.Within(b)
	if !some {
		return s, nil
	}
	s = s.draft()
	empty := make([]string, b.Last.Row-b.First.Row+1)
	for column := b.First.Column; column <= b.Last.Column; column++ {
		if _, calculated := s.Formulas[column]; calculated {
			continue
		}
		if err := s.write(Place{b.First.Row, column}, empty, '.'); err != nil {
			return s, err
		}
	}
	s.trim()
	return s, s.recalculate()
}

func (s Sheet) rename(column int, name string) {
	if c := &s.Table.Columns[column]; name != c.Label() {
		c.Name, c.Unit, c.Aliases = cmp.Or(name, layout.Unnamed(column)), "", nil
	}
}

// markOf finds the decimal mark of some cells. With nothing to decide it, 1.234 has a point and 1,234 is refused.
func markOf(cells [][]string, decimal table.Decimal) (byte, error) {
	seen := map[value.Form]string{}
	for _, row := range cells {
		for _, cell := range row {
			seen[value.ReadNumber(value.Trim(cell), '.').Form] = cell
			if limit, ok := value.ReadLimit(value.Trim(cell), '.'); ok {
				seen[limit.Form] = cell
			}
		}
	}
	point, comma := seen[value.SurePoint] != "", seen[value.SureComma] != ""
	switch loose := seen[value.LooseComma]; {
	case comma && !point, decimal == table.DecimalComma && !point:
		return ',', nil
	case loose != "" && point == comma && decimal == "":
		return 0, fmt.Errorf("the comma in %s may mark thousands or decimals; leave it out, or write a point", loose)
	}
	return '.', nil
}

// write puts texts down a column of a draft.
func (s Sheet) write(from Place, texts []string, mark byte) error {
	c := &s.Table.Columns[from.Column]
	if formula, calculated := s.Formulas[from.Column]; calculated {
		return fmt.Errorf("the column %q is calculated as %s, so its cells cannot be changed", c.Name, formula)
	}
	c.Values, c.Index, c.Hidden = slices.Clone(c.Values), false, false // what the user types is to be saved
	if c.Values == nil {
		c.Values = blanks(s.Table.Len())
	}
	first, last := s.Table.Lines[from.Row], s.Table.Lines[from.Row+len(texts)-1]
	isWritten := func(line int32) bool { return first <= line && line <= last }
	s.Table.HiddenLines = slices.DeleteFunc(slices.Clone(s.Table.HiddenLines), isWritten)
	words, spellings := make([]string, len(texts)), make([]string, len(texts))
	for i, text := range texts {
		v := valueOf(c, text, mark)
		c.Values[from.Row+i] = v
		if math.IsNaN(v) {
			words[i] = layout.PlainLimit(text, mark)
		} else if c.Axis == nil && text != tree.Decimal(v) && !strings.Contains(text, ",") { // show how a comma was read
			spellings[i] = text
		}
	}
	rows := Splice{At: from.Row, Removed: len(texts), Added: len(texts)}
	c.Texts, c.Spellings = rows.texts(&c.Texts, words), rows.texts(&c.Spellings, spellings)
	settleKind(c)
	return nil
}

// valueOf reads a cell of a column, or returns NaN.
func valueOf(c *table.Column, text string, mark byte) float64 {
	if c.Axis != nil {
		if v, err := c.Axis.ValueOf(text); err == nil {
			return v
		}
		return math.NaN()
	}
	if number := value.ReadNumber(text, mark); number.Unit == "" || number.Unit == c.Unit {
		return number.Value
	}
	return math.NaN()
}

// settleKind makes a column one of words if most of its cells are.
func settleKind(c *table.Column) {
	var values, words int
	for _, v := range c.Values {
		if !math.IsNaN(v) {
			values++
		}
	}
	for row, text := range c.Texts.All() {
		if math.IsNaN(c.Values[row]) && !value.IsMissing(text) && (values == 0 || !value.IsLimit(text)) {
			words++
		}
	}
	switch {
	case c.Axis != nil:
	case values >= words:
		c.Kind = table.KindNumber
	case values == 0:
		c.Kind, c.Values = table.KindText, nil
	default:
		c.Kind = table.KindText
	}
}
