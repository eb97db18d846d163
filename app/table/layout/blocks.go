package layout

import (
	"slices"
	"strings"

	"github.com/pithfit/pith/app/table/grid"
	"github.com/pithfit/pith/app/table/value"
)

// block is a run of rows that belong together, by the numbers of its first and last lines.
type block struct {
	first, last int
	rows        int // full rows
	header      header
}

// blocks divides the rows into tables. Rows on both sides of some text are one table, unless the text
// starts a new one with a header of its own, or there are only a stray row or two beyond it.
func (s *scanner) blocks(r *rows) []block {
	var found []block
	odd := r.odd
	for row := 0; ; {
		var gap []oddLine
		gap, odd, row = cutGap(odd, row)
		if len(found) > 0 {
			s.extendDown(&found[len(found)-1], gap)
		}
		end := len(r.lines)
		if len(odd) > 0 {
			end = int(odd[0].row)
		}
		if row == end {
			return s.splitAtComments(r, found)
		}
		next := block{first: int(r.lines[row]), last: int(r.lines[end-1]), rows: end - row}
		above := s.extendUp(r, &next, gap)
		if len(found) == 0 {
			next.header = s.headerAbove(s.source.Seek(next.first), next.first, 0)
			found = append(found, next)
		} else if last := &found[len(found)-1]; s.continues(r, last, &next, above, row) {
			last.last = next.last
			last.rows += next.rows
		} else {
			found = append(found, next)
		}
		row = end
	}
}

// cutGap takes the odd lines that come before the next full row, from a row on, and returns that full row.
func cutGap(odd []oddLine, row int) (gap, rest []oddLine, full int) {
	count := 0
	for ; count < len(odd) && int(odd[count].row) == row; count++ {
		if odd[count].kind.isRow() {
			row++
		}
	}
	return odd[:count], odd[count:], row
}

// startsWithNumber reports whether a line that is no good row was meant as one.
func (s *scanner) startsWithNumber(odd oddLine) bool {
	cells := s.cellsOf(s.source.Line(odd.start))
	if len(cells) == 0 || len(cells) > s.Padded+1 {
		return false
	}
	cell := cells[min(s.FirstCore(), len(cells)-1)]
	isMistyped := value.CountDigits(cell.Text) > 0 && strings.Trim(cell.Text, "0123456789.,+-eE<>~*?/: ") == ""
	return isMistyped || cell.IsBare()
}

// extendUp takes the damaged rows at the top into a block, and returns the rest of the gap above it.
func (s *scanner) extendUp(r *rows, b *block, gap []oddLine) []oddLine {
	for len(gap) > 0 {
		odd := gap[len(gap)-1]
		belongs := odd.kind == partialRow || odd.kind == disabled || odd.kind != prose && s.startsWithNumber(odd)
		if !belongs && !s.isOfGroup(r, odd) {
			break
		}
		b.first = int(odd.line)
		gap = gap[:len(gap)-1]
	}
	return gap
}

// isOfGroup reports whether a row that starts with a word shares it with the row beside it, as the controls do
// above groups whose labels are numbers.
func (s *scanner) isOfGroup(r *rows, odd oddLine) bool {
	labels, row := &r.texts[s.FirstCore()], int(odd.row)
	return odd.kind == labelRow && (labels.At(row) == labels.At(row-1) || labels.At(row) == labels.At(row+1))
}

// extendDown takes the damaged rows at the bottom into a block.
func (s *scanner) extendDown(b *block, gap []oddLine) {
	for _, odd := range gap {
		adjacent := int(odd.line) == b.last+1
		follows := adjacent && (odd.kind == labelRow || s.startsWithNumber(odd))
		if !follows && odd.kind != partialRow && odd.kind != disabled {
			return
		}
		b.last = int(odd.line)
	}
}

// continues reports whether next, whose first full row is given, is more of last. It finds next's header.
func (s *scanner) continues(r *rows, last, next *block, gap []oddLine, row int) bool {
	if len(gap) == 0 {
		return true
	}
	const few = 2
	isStray := last.rows <= few && last.header.names == nil
	between := next.first - last.last - 1
	bottom := gap[len(gap)-1]
	if bottom.kind == labelRow && between <= 0 && (!isStray || s.lacksOnlyFirst(r, int(bottom.row))) {
		return true
	}

	below := s.source.Line(bottom.start).Next
	next.header = s.headerAbove(below, int(bottom.line)+1, int(gap[0].line)-1)
	if changesUnits(&last.header, &next.header) {
		return false
	}
	isHeaded := next.header.names != nil
	if !isHeaded && last.header.names != nil && s.headsOtherShape(bottom) {
		return false
	}
	if isHeaded && slices.Equal(next.header.names, last.header.names) {
		return true
	}
	if isHeaded && s.headsAnother(r, last, next) {
		return false
	}
	x := r.values[s.FirstCore()]
	before := int(gap[0].row)
	xGoesOn := last.rows > few && value.IsMonotonic([]float64{x[before-2], x[before-1], x[row]})
	if xGoesOn && (next.rows > few || len(gap) <= few) {
		return true
	}
	if isHeaded {
		return between <= 1 && !isStray
	}
	isClose := between <= len(gap) || last.rows <= few && !isStray
	return isClose && len(gap) <= few+1 || !isStray && next.rows > few
}

// headsOtherShape reports whether a line has a name for each cell of the row under it, whose width is not the table's.
func (s *scanner) headsOtherShape(odd oddLine) bool {
	line := s.source.Line(odd.start)
	names, row := grid.Filled(s.cellsOf(line)), s.cellsOf(s.source.Line(line.Next))
	return odd.kind == prose && names > 1 && names != s.Usual && len(row) >= names && grid.Filled(row) <= names && grid.Filled(row) != s.Usual
}

// headsAnother reports whether the words above next are plainly the header of another table than last, and no
// message among its rows.
func (s *scanner) headsAnother(r *rows, last, next *block) bool {
	names := next.header.names
	if last.header.names == nil || s.isDamagedRow(names) || slices.EqualFunc(names, last.header.names, strings.EqualFold) {
		return false
	}
	if s.picked {
		return true
	}
	if next.rows <= 2 {
		return false
	}
	if slices.ContainsFunc(names, func(name string) bool { return name != "" && slices.Contains(last.header.names, name) }) {
		return true
	}
	const compared = 8 // rows in order, which shuffled ones would seldom be
	first, end := r.within(last)
	start, _ := r.within(next)
	x := r.values[s.FirstCore()]
	above := x[max(first, end-compared):end]
	restarts := value.IsMonotonic(above) && !value.IsMonotonic(append(slices.Clone(above), x[start]))
	standsApart := next.first-last.last > 2
	return !s.isSpaced() && (standsApart || restarts)
}

// lacksOnlyFirst reports whether a row has several values, and all but its first.
func (s *scanner) lacksOnlyFirst(r *rows, row int) bool {
	return len(s.Core) > 2 && !slices.ContainsFunc(s.Core[1:], func(c int) bool { return !r.hasValue(c, row) })
}
