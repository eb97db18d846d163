package layout

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/table/grid"
)

// joinHeadings lets each column answer to the lines of its heading read together. That becomes its name only where
// one line alone names it badly, since the line above may as well be a title or a setting.
func (s *scanner) joinHeadings(t *Table, b block) {
	h := &b.header
	if h.names == nil || h.listed {
		return
	}
	above := slices.Clone(h.others[:min(len(h.others), 2)]) // from the nearest
	if top := h.first - len(above); len(above) < 2 && top > 1 {
		if cells := s.fragment(top - 1); filled(cells) > 1 {
			above = append(above, cells)
		}
	}
	var below []string
	if h.units == nil && h.first+1 < b.first {
		below = s.fragment(h.first + 1)
	}
	uses := map[string]int{}
	for place := range t.Columns {
		uses[printableAt(h.names, place)]++
	}
	spanning := "" // a heading stands over the columns up to the next
	for place := range t.Columns {
		own := printableAt(h.names, place)
		direct := []string{joinWords(own, printableAt(below, place))}
		for i, line := range above {
			direct = append(direct, joinWords(printableAt(line, place), direct[i]))
		}
		if len(above) > 0 {
			spanning = cmp.Or(printableAt(above[0], place), spanning)
		}
		spanned := joinWords(spanning, direct[0])
		c := &t.Columns[place]
		switch {
		case own == "" && len(above) > 0 && direct[1] != "" && c.Numeric() && !c.Counts():
			c.Name, c.Index = direct[1], false
		case own != "" && (uses[own] > 1 || isBracketed(own)) && spanned != own:
			c.Name, direct = spanned, append(direct, own)
		}
		if unit := printableAt(h.units, place); strings.Contains(unit, " ") && !isUnits([]string{unit}) { // more of the name
			direct = append(direct, joinWords(own, unit))
		}
		for _, alias := range append(direct, spanned) {
			if own != "" && alias != c.Name && !slices.Contains(c.Aliases, alias) {
				c.Aliases = append(c.Aliases, alias)
			}
		}
	}
}

func joinWords(upper, lower string) string {
	if upper == lower { // a cell that is merged over both lines
		return upper
	}
	return strings.TrimSpace(upper + " " + lower)
}

// fragment is the cells of a line that has words over only some of the columns, or nil.
func (s *scanner) fragment(number int) []string {
	line := s.lineNumbered(number)
	cells := s.cellsOf(line)
	if s.isSpaced() {
		cells = s.delimited.Align(line, &s.Shape)
	}
	isSetting := func(cell grid.Cell) bool { return cell.IsBare() || strings.ContainsAny(cell.Text, ":=") }
	if line.Blank || line.IsComment() || grid.Filled(cells) > s.Usual || slices.ContainsFunc(cells, isSetting) {
		return nil
	}
	return grid.Texts(cells)
}
