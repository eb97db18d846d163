package layout

import (
	"github.com/pithfit/pith/app/table/value"
	"github.com/pithfit/pith/models/formula/tree"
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
