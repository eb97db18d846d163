package layout

import (
	"math"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/table/grid"
	"github.com/pithfit/pith/app/table/value"
	"github.com/pithfit/pith/registry/lazy"
)

// header is what the lines above a table say about its columns.
type header struct {
	names, units []string
	others       [][]string // its other lines
	synonyms     []string   // what a list above calls the columns
	stated       []string   // the settings above it that give units
	listed       bool       // the names are from such a list
	first        int        // the number of its first line
	damaged      int        // lines between it and the first good row that were meant as rows
	short        int        // the number of a line with too few names for the columns, if that is all there is
	shortCells   int
}

type headerLine struct {
	cells  []string
	number int
}

// headerAbove reads the header from the lines above a position, whose line has the given number, down to
// but not including line floor. The lowest line is the names, unless it is units or a damaged row.
func (s *scanner) headerAbove(at, number, floor int) header {
	var h header
	h.stated = s.statedUnits(at, number-floor-1)
	lines := s.headerLines(&h, at, number, floor)
	sound := slices.IndexFunc(lines, func(l headerLine) bool { return !s.isDamagedRow(l.cells) })
	if sound > 0 && lines[sound].number == number-1-sound {
		h.damaged = sound
		lines = lines[sound:]
	}
	if len(lines) == 0 {
		return h
	}
	// A logger may put a line of methods, such as Avg, Avg, Max, under the units.
	units := slices.IndexFunc(lines[:len(lines)-1], func(l headerLine) bool { return isUnits(l.cells) })
	if units == 0 || units == 1 && s.hasRepeats(lines[0].cells) {
		for _, cell := range lines[units].cells {
			h.units = append(h.units, unitOf(cell))
		}
		lines = lines[units+1:]
	}
	h.names = lines[0].cells
	h.first = lines[0].number
	h.short = 0
	for _, line := range lines[1:] {
		h.others = append(h.others, line.cells)
	}
	return h
}

// headerLines gathers, from the bottom up, the lines that have a cell over nearly every column of values.
// It tells h of a line that has too few.
func (s *scanner) headerLines(h *header, at, number, floor int) []headerLine {
	const mostLines, mostPassed = 8, 2
	var lines []headerLine
	for passed := 0; at > 0 && number-1 > floor && len(lines) < mostLines && passed < mostPassed; {
		line := s.source.Above(at)
		at = line.Start
		number--
		if line.Blank || line.IsComment() && grid.IsBlank(s.source.Text(line.Remark())) {
			if len(lines) > 0 && !isUnits(lines[len(lines)-1].cells) {
				break
			}
			continue
		}
		if (line.IsComment() || len(lines) > 0) && s.isSetting(line) {
			break
		}
		if cells := s.headerCells(line); cells != nil {
			apart := passed > 0 || len(lines) > 0 && lines[len(lines)-1].number > number+1
			if apart && s.isDamagedRow(cells) { // a title or a setting
				break
			}
			lines = append(lines, headerLine{cells, number})
			continue
		}
		if len(lines) > 0 {
			break
		}
		if count := grid.Filled(s.cellsOf(line)); passed == 0 && !line.IsComment() && count > 1 && count < s.Usual {
			h.short = number
			h.shortCells = count
		}
		passed++
	}
	return lines
}

var (
	setting      = lazy.Regexp(`^[^:=,;\t]+(: | = )\s*[-+.]?\d`)
	terseSetting = lazy.Regexp(`^[^:=,;\t]+[:=,;\t]\s*[-+.]?\d`) // which over two columns may be such as "T=4 T=20"
)

// isSetting reports whether a line is such as "Step: 0.1 nm", which over one or two columns could pass for their names.
func (s *scanner) isSetting(line grid.Line) bool {
	const narrow = 2
	isOneCell := s.Usual == 1 || s.isSpaced() || len(s.cellsOf(line)) == 1
	text := s.source.Text(line.Remark())
	return s.Usual <= narrow && isOneCell && setting().MatchString(text) || s.Usual == 1 && terseSetting().MatchString(text)
}

// headerCells returns a line's cells, one a column, if it could be part of a header.
func (s *scanner) headerCells(line grid.Line) []string {
	if line.IsComment() {
		if whole := grid.Texts(s.cellsOf(line)); s.startsWithMarkedName(whole) {
			return whole
		}
		line = line.Remark()
	}
	cells := s.cellsOf(line)
	isName := func(cell grid.Cell) bool { return cell.Class() == value.Words || cell.Class() == value.Quantity }
	if !slices.ContainsFunc(cells, isName) {
		return nil
	}
	names := grid.Texts(cells)
	if !s.isSpaced() {
		if s.isRowNamed(cells) {
			return append([]string{""}, names...)
		}
		if s.coversColumns(names) || s.spansColumns(names) {
			return names
		}
	}
	if s.delimited == nil {
		return nil
	}
	if redivided := s.delimited.Names(line, &s.Shape); redivided != nil || !s.isSpaced() {
		return redivided
	}
	return s.shortHeader(line, cells)
}

// startsWithMarkedName reports whether a comment is really a header, whose first column is called
// "#", "# of cells" or "% yield".
func (s *scanner) startsWithMarkedName(cells []string) bool {
	if filled(cells) != s.Usual || s.Usual == 1 || s.isSpaced() {
		return false
	}
	return len(cells[0]) == 1 || strings.HasPrefix(cells[0], "# of ") || strings.HasPrefix(cells[0], "%")
}

// coversColumns reports whether there is a name over nearly every column of values.
func (s *scanner) coversColumns(names []string) bool {
	covered := 0
	for _, c := range s.Core {
		if c < len(names) && names[c] != "" {
			covered++
		}
	}
	if covered == len(s.Core) {
		return true
	}
	return covered > 0 && len(names) >= s.Usual && (names[s.Usual-1] != "" || 2*covered > len(s.Core))
}

// spansColumns reports whether two or more names each start an equal run of the last columns, as headings that were
// merged over replicates do once they are copied or saved as text.
func (s *scanner) spansColumns(names []string) bool {
	if len(names) != s.Usual {
		return false
	}
	width := len(names) - filled(names) + 1
	runs := 0
	for start := len(names) - width; start > 0 && filled(names[start:start+width]) == 1; start -= width {
		runs++
	}
	return width > 1 && runs > 1 && runs*width >= len(s.Core)-1
}

// shortHeader matches too few words to the columns: row names have no heading, a date and its time may
// share one, and aligned columns may have gaps.
func (s *scanner) shortHeader(line grid.Line, cells []grid.Cell) []string {
	names := grid.Texts(cells)
	if s.isRowNamed(cells) {
		return append([]string{""}, names...)
	}
	if widened := s.aroundSigns(names); len(widened) == s.Usual {
		return widened
	}
	for c := 1; c < s.Usual && len(names) == s.Usual-1; c++ {
		if s.conventions[c-1].holds == dates && s.conventions[c].holds == clocks {
			return slices.Insert(names, c, "")
		}
	}
	if aligned := s.delimited.Align(line, &s.Shape); aligned != nil && 2*len(names) > s.Usual {
		return grid.Texts(aligned)
	}
	return nil
}

// aroundSigns gives names to the sign and the error of each cell such as 2.5 ± 0.1 that spaces have cut in three.
func (s *scanner) aroundSigns(names []string) []string {
	for c, cell := range s.cellsOf(s.Rows[0]) {
		if c > 0 && c <= len(names) && value.IsPlusMinus(cell.Text) {
			names = slices.Insert(slices.Clone(names), c, "±", "± in "+names[c-1])
		}
	}
	return names
}

// isRowNamed reports whether a header leaves out the first column, as R and pandas do for row names.
func (s *scanner) isRowNamed(cells []grid.Cell) bool {
	if len(cells) != s.Usual-1 || grid.HasEmpty(cells) {
		return false
	}
	firstRow := s.source.Text(s.Rows[0])
	startsQuoted := strings.HasPrefix(firstRow, `"`)
	if len(cells) < 2 && s.FirstCore() == 0 && !startsQuoted {
		return false
	}
	first, last := s.cellsOf(s.Rows[0]), s.cellsOf(s.Rows[len(s.Rows)-1])
	quotesOnlyLabels := startsQuoted && !strings.HasSuffix(value.Trim(firstRow), `"`)
	if s.FirstCore() > 0 || quotesOnlyLabels {
		return last[len(cells)].IsBare()
	}
	startsCounting := first[0].Text == "0" || first[0].Text == "1"
	endsWhole := value.CountDigits(last[0].Text) == len(last[0].Text)
	return s.isSpaced() && startsCounting && endsWhole && !slices.ContainsFunc(cells, grid.Cell.IsBare)
}

// isDamagedRow reports whether a line that could be a header has values, or one word over and over.
func (s *scanner) isDamagedRow(cells []string) bool {
	areUnits := isUnits(cells)
	same := len(s.Core) > 1 && !areUnits
	for _, c := range s.Core {
		if c >= len(cells) {
			return false
		}
		isDimensionless := areUnits && cells[c] == "1"
		if value.Classify(cells[c]) == value.Bare && !isDimensionless {
			return true
		}
		same = same && cells[c] == cells[s.FirstCore()]
	}
	return same
}

// hasRepeats reports whether some cells are alike, or the first column of values has none.
func (s *scanner) hasRepeats(cells []string) bool {
	distinct := slices.Compact(slices.Sorted(slices.Values(cells)))
	return len(distinct) < len(cells) || cells[min(s.FirstCore(), len(cells)-1)] == ""
}

// findNumericHeader takes the first row as the header if its numbers are plainly names: years over
// labelled rows, or rising numbers beside an empty corner.
func (s *scanner) findNumericHeader(r *rows, b *block, t *Table) {
	row, found := slices.BinarySearch(r.lines, int32(b.first))
	if b.header.names != nil || !found || b.rows < 3 || s.Usual < 3 {
		return
	}
	const firstYear, lastYear = 1800, 2200
	cells := grid.Texts(s.cellsOf(s.lineNumbered(b.first)))
	areYears := func(row int) bool { return s.risesWithin(r, row, firstYear, lastYear) }
	years := s.FirstCore() == 1 && areYears(row) && !areYears(row+1)
	corner := cells[0] == "" && s.risesWithin(r, row, 0, math.Inf(1)) && !r.isEmpty(0, row+1)
	if years || corner {
		b.header = header{names: cells, first: b.first}
		b.first++
		t.note("The numbers on line %d were taken as the names of the columns.", b.header.first)
	}
}

// risesWithin reports whether a row, past its first cell, is of whole numbers that rise from low to high.
func (s *scanner) risesWithin(r *rows, row int, low, high float64) bool {
	for _, column := range r.values[1:s.Usual] {
		v := column[row]
		if v != math.Trunc(v) || v < low || v > high {
			return false
		}
		low = v + 1
	}
	return true
}

// filled is the number of cells up to the last that is not empty.
func filled(cells []string) int {
	n := len(cells)
	for n > 0 && cells[n-1] == "" {
		n--
	}
	return n
}
