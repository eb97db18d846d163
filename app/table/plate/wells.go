package plate

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/table/grid"
	"github.com/pithfit/pith/app/table/value"
)

// Wells is whole plates as one table: a row for each well, with its name and then its reading in each grid.
type Wells struct {
	Sheet *grid.Sheet // with the headings in its first row
	Note  string
}

// line is one that is not blank.
type line struct {
	number int
	cells  []grid.Cell
}

// FindWells returns the grids of 96 or 384 wells in a source, or nil if it has none. Unless sure, it takes only those
// that could hardly be a table: with every row lettered, or with nothing at all beside the rows.
func FindWells(ctx context.Context, source grid.Grid, sure bool) *Wells {
	const widest = 64
	if isNarrow(source) {
		return nil
	}
	var lines []line
	for at, number := 0, 1; at < source.End() && number <= mostLines && ctx.Err() == nil; number++ {
		next := source.Line(at)
		at = next.Next
		if cells := source.Cells(nil, next); grid.Filled(cells) > widest {
			return nil
		} else if grid.Filled(cells) > 0 {
			lines = append(lines, line{number, cells})
		}
	}
	finder := finder{lines: lines, sure: sure, spaced: source.Separator() == grid.Spaces}
	var found []reading
	for at, free := 0, 0; at < len(lines); at++ {
		readings, taken := finder.plateAt(at)
		if taken == 0 {
			continue
		}
		for _, one := range readings {
			if one.above == nil {
				one.above = titleOf(lines[free:at])
			}
			if one.isRead() && (found == nil || len(one.rows) == len(found[0].rows)) {
				found = append(found, one)
			}
		}
		at, free = at+taken-1, at+taken
	}
	if found == nil {
		return nil
	}
	return wellsOf(found)
}

// mostLines is how far down a source its grids are looked for.
const mostLines = 2000

// isNarrow spares the usual table of a few columns the search.
func isNarrow(source grid.Grid) bool {
	const few = 4
	var cells []grid.Cell
	for at, number := 0, 1; at < source.End() && number <= mostLines && len(cells) <= few; number++ {
		next := source.Line(at)
		at, cells = next.Next, source.Cells(cells, next)
	}
	return len(cells) <= few
}

// titleOf is the last words above a grid, in the corner of its frame or before that.
func titleOf(lines []line) []string {
	for _, l := range slices.Backward(lines[max(0, len(lines)-2):]) {
		texts := grid.Texts(l.cells)
		if f, ok := frameOf(l.cells); ok {
			texts = f.corner
		}
		if title := remember(nil, texts); title != nil && strings.ContainsFunc(title[0], isAlphanumeric) {
			return title
		}
	}
	return nil
}

func isAlphanumeric(r rune) bool { return r > '/' && !strings.ContainsRune(`:;<=>?\`, r) }

type finder struct {
	lines        []line
	sure, spaced bool
}

// rowsFor is the rows of a plate that has so many columns, or 0 if none has.
func rowsFor(columns int) int {
	if columns != 12 && columns != 24 {
		return 0
	}
	return columns * 2 / 3
}

// wholeFrameOf finds the numbers of a whole plate's columns, however they are written. One may be illegible.
func wholeFrameOf(cells []grid.Cell) (frame, bool) {
	const widestCorner = 4
	number := func(i int) float64 {
		cell := cellAt(cells, i)
		if cell.Type == grid.Number {
			return cell.Value
		}
		return value.ReadNumber(cell.Text, '.').Value
	}
	for _, count := range []int{24, 12} {
		for start := 0; start <= widestCorner && start+count <= len(cells); start++ {
			right, legible := 0, 0
			for i := 0; i < count && right == legible; i++ {
				if v := number(start + i); !math.IsNaN(v) {
					legible++
					if v == float64(i+1) {
						right++
					}
				}
			}
			if right == legible && right >= count-1 && number(start+count) != float64(count+1) {
				return frame{corner: grid.Texts(cells[:start]), first: 1, count: count}, true
			}
		}
	}
	return frame{}, false
}

// plateAt reads the plate whose row A is a line, and counts the lines that it takes, which is 0 if there is none.
func (f finder) plateAt(at int) (readings []reading, taken int) {
	cells, frame, framed := f.lines[at].cells, frame{}, false
	if at > 0 {
		frame, framed = wholeFrameOf(f.lines[at-1].cells)
	}
	letter := slices.IndexFunc(cells[:min(len(cells), 4)], func(c grid.Cell) bool { return c.Text == "A" })
	if !framed {
		frame.count = grid.Filled(cells) - letter - 1
		isHeaded := at > 0 && grid.Filled(f.lines[at-1].cells) >= frame.count
		if rowsFor(frame.count) == 0 || isHeaded || letter < 0 && !f.sure {
			return nil, 0
		}
	}
	if letter >= 0 {
		return f.lettered(at, letter, frame.count, framed)
	}
	return f.unlettered(at, len(frame.corner), frame.count)
}

// lettered allows several lines for each letter, as when two wavelengths are printed together.
func (f finder) lettered(at, letter, count int, framed bool) (readings []reading, taken int) {
	rows, row, turn := rowsFor(count), -1, 0
	for _, l := range f.lines[at:] {
		label := cellAt(l.cells, letter).Text
		if label == string(rune('A'+row+1)) {
			row, turn = row+1, 0
		} else if _, isFrame := frameOf(l.cells); label == "" && !isFrame && (row == 0 || turn+1 < len(readings)) {
			turn++
		} else {
			break
		}
		if row == rows || f.spaced && len(l.cells) <= letter+count || !framed && grid.Filled(l.cells) > letter+1+count {
			return nil, 0
		}
		if turn == len(readings) {
			readings = append(readings, reading{line: l.number, rows: make([][]grid.Cell, rows)})
			if name := cellAt(l.cells, letter+1+count).Text; name != "" {
				readings[turn].above = []string{name}
			}
		}
		readings[turn].rows[row] = l.cells[min(len(l.cells), letter+1):min(len(l.cells), letter+1+count)]
		taken++
	}
	if row+1 < rows && (!f.sure || !framed) {
		return nil, 0
	}
	return readings, taken
}

// unlettered takes rows that have nothing to their left, but for a temperature beside the first.
func (f finder) unlettered(at, start, count int) ([]reading, int) {
	one := reading{line: f.lines[at].number}
	for i, l := range f.lines[at:] {
		_, isFrame := frameOf(l.cells)
		hasBeside := grid.Filled(l.cells[:min(start, len(l.cells))]) > 0
		if isFrame || l.number != one.line+i || i > 0 && hasBeside || len(l.cells) < start+count {
			break
		}
		one.rows = append(one.rows, l.cells[start:start+count])
	}
	if len(one.rows) != rowsFor(count) || start == 0 && !f.sure {
		return nil, 0
	}
	return []reading{one}, len(one.rows)
}

func cellAt(cells []grid.Cell, i int) grid.Cell {
	if i >= len(cells) {
		return grid.Cell{}
	}
	return cells[i]
}

// isRead tells a grid of readings from one that names the wells' contents.
func (one *reading) isRead() bool {
	balance := 0
	for _, cell := range slices.Concat(one.rows...) {
		if cell.IsBare() {
			balance += 2
		} else if cell.Text != "" {
			balance--
		}
	}
	return balance > 0
}

func wellsOf(readings []reading) *Wells {
	rows, headings := len(readings[0].rows), []string{"Well", "Reading"}
	columns := rows * 3 / 2
	note := fmt.Sprintf("The plate of %d wells on line %d was read as a row for each well.", rows*columns, readings[0].line)
	if len(readings) > 1 {
		headings = headings[:1]
		for i, one := range readings {
			title := strings.Join(strings.Fields(strings.Join(one.above, " ")), " ")
			headings = append(headings, strings.TrimSuffix(fmt.Sprintf("Grid %d: %.40s", i+1, title), ": "))
		}
		note = fmt.Sprintf("The %d grids of %d wells from line %d were read as a column each.", len(readings), rows*columns, readings[0].line)
	}
	sheet := &grid.Sheet{}
	sheet.Append(grid.Cells(headings))
	for i := range rows * columns {
		w := well{i / columns, i % columns}
		cells := []grid.Cell{{Text: fmt.Sprintf("%c%d", 'A'+w.row, w.column+1)}}
		for _, one := range readings {
			cells = append(cells, one.at(w))
		}
		sheet.Append(cells)
	}
	return &Wells{sheet, note}
}
