package layout

import (
	"github.com/pithfit/pith/app/table/grid"
	"github.com/pithfit/pith/app/table/value"
	"github.com/pithfit/pith/models/formula/tree"
	"strings"
	"unicode"
)

// PlainLimit writes a limit such as <1,500 so that it can be read with no knowledge of its column's decimal mark.
// Any other cell is returned as it is.
func PlainLimit(cell string, mark byte) string {
	if mark == '.' {
		return cell
	}
	limit, ok := value.ReadLimit(cell, mark)
	if !ok || limit.Form != value.LoosePoint && limit.Form != value.LooseComma {
		return cell
	}
	return value.Trim(limit.Side.String() + tree.Decimal(limit.Value) + " " + limit.Unit)
}

// plainLimits leaves the texts of a column of numbers so that its limits can be read from them alone. One that the
// user has said is missing is then no limit.
func (s *scanner) plainLimits(texts Texts, mark byte) (plain Texts) {
	if mark == '.' && len(s.options.Missing) == 0 {
		return texts
	}
	for row, cell := range texts.All() {
		if s.isSentinel(cell) && value.IsLimit(cell) {
			cell += " (missing)"
		}
		plain.Add(row, PlainLimit(cell, mark))
	}
	return plain
}

// isLoneLimit reports whether a line has a limit in the one column of values, which makes it as good a row as any.
// On the top line, one with a word in it is a heading.
func (s *scanner) isLoneLimit(line grid.Line, cells []grid.Cell) bool {
	if len(s.Core) != 1 || s.Core[0] >= len(cells) || !value.IsLimit(cells[s.Core[0]].Text) {
		return false
	}
	return line.Start > 0 || !strings.ContainsFunc(cells[s.Core[0]].Text, unicode.IsLetter)
}
