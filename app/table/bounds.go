package table

import (
	"math"
	"slices"
	"strings"
)

// block is a run of rows that belong together, by the numbers of its first and last lines.
type block struct {
	first, last int
	rows        int // full rows
	header      header
}

// blocks divides the rows into tables. Rows on both sides of some text are one table, unless the text
// starts a new one with a header of its own, or there are only a stray row or two beyond it.
func (s *scanner) blocks(g *grid) []block {
	var found []block
	odd := g.odd
	for row := 0; ; {
		count := 0 // the odd lines before the next full row
		for ; count < len(odd) && int(odd[count].row) == row; count++ {
			if odd[count].isRow() {
				row++
			}
		}
		gap := odd[:count]
		odd = odd[count:]
		end := len(g.lines)
		if len(odd) > 0 {
			end = int(odd[0].row)
		}
		if len(found) > 0 {
			s.extendDown(&found[len(found)-1], gap)
		}
		if row == end {
			return found
		}
		next := block{first: int(g.lines[row]), last: int(g.lines[end-1]), rows: end - row}
		above := s.extendUp(&next, gap)
		if len(found) == 0 {
			next.header = s.headerAbove(offsetOf(s.text, next.first), next.first, 0)
			found = append(found, next)
		} else if last := &found[len(found)-1]; s.continues(g, last, &next, above, row) {
			last.last, last.rows = next.last, last.rows+next.rows
		} else {
			found = append(found, next)
		}
		row = end
	}
}

// startsWithNumber reports whether a line that is no good row was meant as one.
func (s *scanner) startsWithNumber(odd oddLine) bool {
	line, _ := lineAt(s.text, odd.start)
	cells := s.split(nil, line)
	if len(cells) == 0 || len(cells) > s.padded+1 {
		return false
	}
	cell := cells[min(s.core[0], len(cells)-1)]
	return classify(cell) == valueCell || countDigits(cell) > 0 && strings.Trim(cell, "0123456789.,+-eE<>~*?/: ") == ""
}

// extendUp takes the damaged rows at the top into a block, and returns the rest of the gap above it.
func (s *scanner) extendUp(b *block, gap []oddLine) []oddLine {
	for len(gap) > 0 {
		odd := gap[len(gap)-1]
		if odd.kind != partialRow && odd.kind != disabled && (odd.kind == prose || !s.startsWithNumber(odd)) {
			break
		}
		b.first, gap = int(odd.line), gap[:len(gap)-1]
	}
	return gap
}

// extendDown takes the damaged rows at the bottom into a block.
func (s *scanner) extendDown(b *block, gap []oddLine) {
	for _, odd := range gap {
		adjacent := int(odd.line) == b.last+1
		if odd.kind != partialRow && odd.kind != disabled && (!adjacent || odd.kind != labelRow && !s.startsWithNumber(odd)) {
			return
		}
		b.last = int(odd.line)
	}
}

// continues reports whether next, whose first full row is given, is more of last. It finds next's header.
func (s *scanner) continues(g *grid, last, next *block, gap []oddLine, row int) bool {
	if len(gap) == 0 {
		return true
	}
	const few = 2
	stray := last.rows <= few && last.header.names == nil
	between := next.first - last.last - 1
	bottom := gap[len(gap)-1]
	whole := len(s.core) > 2 && bottom.kind == labelRow && !slices.ContainsFunc(s.core[1:], func(c int) bool { return math.IsNaN(g.values[c][bottom.row]) })
	if bottom.kind == labelRow && between <= 0 && (!stray || whole) {
		return true
	}
	_, below := lineAt(s.text, bottom.start)
	next.header = s.headerAbove(below, int(bottom.line)+1, int(gap[0].line)-1)
	x := g.values[s.core[0]]
	before := int(gap[0].row)
	switch {
	case next.header.names != nil && slices.Equal(next.header.names, last.header.names):
		return true
	case last.rows > few && isMonotonic([]float64{x[before-2], x[before-1], x[row]}) && (next.rows > few || len(gap) <= few):
		return true
	case next.header.names == nil:
		return len(gap) <= few+1 && (between <= len(gap) || last.rows <= few && !stray) || !stray && next.rows > few
	}
	return between <= 1 && !stray
}
