package table

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

func (t *Table) note(format string, args ...any) {
	t.Notes = append(t.Notes, fmt.Sprintf(format, args...))
}

func lineRange(first, last int) string {
	if first == last {
		return "Line " + strconv.Itoa(first)
	}
	return fmt.Sprintf("Lines %d to %d", first, last)
}

// findNumericHeader takes the first row as the header if its numbers are plainly names: years over
// labelled rows, or rising numbers beside an empty corner.
func (s *scanner) findNumericHeader(g *grid, b *block, t *Table) {
	row, found := slices.BinarySearch(g.lines, int32(b.first))
	if b.header.names != nil || !found || b.rows < 3 || s.usual < 3 {
		return
	}
	line, _ := lineAt(s.text, offsetOf(s.text, b.first))
	cells := s.split(nil, line)
	rising := func(row int, low, high float64) bool {
		for _, column := range g.values[1:s.usual] {
			if v := column[row]; v >= low && v <= high && v == math.Trunc(v) {
				low = v + 1
			} else {
				return false
			}
		}
		return true
	}
	years := s.core[0] == 1 && rising(row, 1800, 2200) && !rising(row+1, 1800, 2200)
	corner := cells[0] == "" && rising(row, 0, math.Inf(1)) && (!math.IsNaN(g.values[0][row+1]) || g.texts[0].At(row+1) != "")
	if years || corner {
		b.header, b.first = header{names: cells, first: b.first}, b.first+1
		t.note("The numbers on line %d were taken as the names of the columns.", b.header.first)
	}
}

// report accounts for every line that is not a row, the header, blank or a comment.
func (s *scanner) report(t *Table, g *grid, b block, blocks []block) {
	top, below := cmp.Or(b.header.first, b.first), b.last+1
	for _, skip := range t.Skipped {
		top, below = min(top, skip.Line), max(below, skip.Line+1)
	}
	for _, odd := range g.odd {
		if odd.isRow() || int(odd.line) < b.first || int(odd.line) > b.last {
			continue
		}
		line, _ := lineAt(s.text, odd.start)
		reason := "it is behind a comment mark"
		if odd.kind != disabled {
			reason = quote(trim(line)) + " is not a row of the table"
		}
		if odd.kind == misfit {
			reason = fmt.Sprintf("%s does not have the table's %d cells", quote(trim(line)), s.usual)
		}
		t.Skipped = append(t.Skipped, Skip{int(odd.line), reason})
	}
	slices.SortFunc(t.Skipped, func(a, b Skip) int { return a.Line - b.Line })

	others := slices.DeleteFunc(blocks, func(other block) bool { return other.last >= b.first && other.first <= b.last })
	if len(others) > 0 || s.hasText(s.text[:offsetOf(s.text, top)]) || s.hasText(s.text[offsetOf(s.text, below):]) {
		t.note("The table is on %s; the text around it was not read.", strings.ToLower(lineRange(top, b.last)))
	}
	for i, other := range others {
		if i == 3 {
			t.note("So do %d more runs of lines.", len(others)-i)
			break
		}
		t.note("%s also held numbers, apart from the table.", lineRange(other.first, other.last))
	}
	s.reportRestarts(t, g)
}

func (s *scanner) hasText(text string) bool {
	for line := range strings.Lines(text) {
		if _, comment := s.comment(line); !comment && !isBlank(line) {
			return true
		}
	}
	return false
}

// reportRestarts tells of gaps in the table after which x starts again, as it does for a second curve.
func (s *scanner) reportRestarts(t *Table, g *grid) {
	if len(g.lines) == 0 || int(g.lines[len(g.lines)-1]-g.lines[0]) < len(g.lines) || s.usual == 1 {
		return
	}
	x := g.values[s.core[0]]
	var starts []string
	for row := 3; row < len(g.lines); row++ {
		if g.lines[row] > g.lines[row-1]+1 && g.lines[row-1]-g.lines[row-3] == 2 && isMonotonic(x[row-3:row]) && !isMonotonic(x[row-2:row+1]) && !math.IsNaN(x[row]) {
			starts = append(starts, strconv.Itoa(int(g.lines[row])))
		}
	}
	if len(starts) > 0 {
		t.note("The rows come in %d blocks, which were read as one table; the second starts on line %s.", len(starts)+1, starts[0])
	}
}
