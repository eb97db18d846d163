package layout

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pithfit/pith/app/table/value"
)

func lineRange(first, last int) string {
	if first == last {
		return "Line " + strconv.Itoa(first)
	}
	return fmt.Sprintf("Lines %d to %d", first, last)
}

// report accounts for every line that is not a row, the header, blank or a comment.
func (s *scanner) report(t *Table, r *rows, b block, blocks []block) {
	top, below := cmp.Or(b.header.first, b.first), b.last+1
	for _, skip := range t.Skipped {
		top = min(top, skip.Line)
		below = max(below, skip.Line+1)
	}
	for _, odd := range r.odd {
		if line := int(odd.line); !odd.kind.isRow() && line >= b.first && line <= b.last {
			t.skip(line, s.whyNoRow(odd))
		}
	}
	slices.SortFunc(t.Skipped, func(a, b Skip) int { return a.Line - b.Line })

	others := slices.DeleteFunc(blocks, func(other block) bool { return other.last >= b.first && other.first <= b.last })
	if len(others) > 0 || s.hasText(0, s.source.Seek(top)) || s.hasText(s.source.Seek(below), s.source.End()) {
		t.note("The table is on %s; the text around it was not read.", strings.ToLower(lineRange(top, b.last)))
	}
	const mostNamed = 3
	for _, other := range others[:min(len(others), mostNamed)] {
		if name := b.header.inOtherUnit(&other.header); name != "" {
			t.note("%s are in other units, and were not read; choose %s for those.", lineRange(other.first, other.last), value.Quote(name))
			continue
		}
		t.note("%s also held numbers, apart from the table.", lineRange(other.first, other.last))
	}
	if len(others) > mostNamed {
		t.note("So do %d more runs of lines.", len(others)-mostNamed)
	}
	s.reportRestarts(t, r)
}

func (s *scanner) whyNoRow(odd oddLine) string {
	switch odd.kind {
	case disabled:
		return behindMark
	case misfit:
		return fmt.Sprintf("%s does not have the table's %d cells", s.quote(s.source.Line(odd.start)), s.Usual)
	}
	return s.quote(s.source.Line(odd.start)) + " is not a row of the table"
}

func (s *scanner) hasText(start, end int) bool {
	for line := range s.linesBetween(start, end) {
		if !line.IsComment() && !line.Blank {
			return true
		}
	}
	return false
}

// reportRestarts tells of gaps in the table after which x starts again, as it does for a second curve.
func (s *scanner) reportRestarts(t *Table, r *rows) {
	lines := r.lines
	if len(lines) == 0 || s.Usual == 1 {
		return
	}
	if unbroken := int(lines[len(lines)-1]-lines[0]) < len(lines); unbroken {
		return
	}
	x := r.values[s.FirstCore()]
	var starts []int32
	for row := 3; row < len(lines); row++ {
		followsRun := lines[row] > lines[row-1]+1 && lines[row-1]-lines[row-3] == 2
		if !followsRun || !r.hasValue(s.FirstCore(), row) {
			continue
		}
		if value.IsMonotonic(x[row-3:row]) && !value.IsMonotonic(x[row-2:row+1]) {
			starts = append(starts, lines[row])
		}
	}
	if len(starts) > 0 {
		t.note("The rows come in %d blocks, which were read as one table; the second starts on line %d.",
			len(starts)+1, starts[0])
	}
}
