// Package plate reads the files of plate readers that print the whole plate as a grid: once, or once for each time.
package plate

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pithfit/pith/app/table/grid"
)

// Series is the plates as one table: a row for each, with its time and then its wells.
type Series struct {
	Sheet *grid.Sheet // with the headings in its first row
	Lines []int32     // on which each plate starts
	Notes []string
}

// reading is one print of the plate.
type reading struct {
	line   int
	above  []string      // the last lines of text before it
	beside []grid.Cell   // what stands to the left of its first row
	rows   [][]grid.Cell // from row A; nil for one that is not printed
}

// frame is the line that numbers a plate's columns.
type frame struct {
	corner       []string // the cells to the left of the numbers
	first, count int
	hasTwin      bool // the numbers start again on the right
}

const (
	mostRows  = 26
	mostAbove = 6
)

// Find returns the series in a grid, or nil if it has none.
func Find(ctx context.Context, source grid.Grid) (*Series, error) {
	const nearTop, mostTried = 400, 3
	var cells []grid.Cell
	var above []string
	for at, number, tried := 0, 1, 0; at < source.End() && number <= nearTop && tried < mostTried; number++ {
		line := source.Line(at)
		at = line.Next
		cells = source.Cells(cells, line)
		r := &reader{source: source, above: above}
		if f, ok := frameOf(cells); ok {
			r.frame, r.above = f, remember(above, f.corner)
		} else if isRowA(cells) {
			r.frame = frame{corner: []string{""}, first: 1, count: grid.Filled(cells) - 1}
			r.takeRow(slices.Clone(cells), number)
		}
		if r.count > 0 {
			tried++
			if series, err := r.series(r.readFrom(ctx, at, number+1)); series != nil || err != nil {
				return series, err
			}
		}
		above = remember(above, grid.Texts(cells))
	}
	return nil, ctx.Err()
}

// isRowA reports whether a line could start a plate whose columns are not numbered.
func isRowA(cells []grid.Cell) bool {
	return len(cells) > 1 && cells[0].Text == "A" && cells[1].IsBare() && slices.Contains([]int{6, 8, 12, 24}, grid.Filled(cells)-1)
}

// remember adds a line to the last few, unless it is blank.
func remember(lines, cells []string) []string {
	const mostCells = 12
	text := strings.TrimSpace(strings.Join(cells[:min(len(cells), mostCells)], "\t"))
	if text == "" {
		return lines
	}
	return append(slices.Clone(lines[max(0, len(lines)-mostAbove+1):]), text)
}

func frameOf(cells []grid.Cell) (_ frame, ok bool) {
	const fewest, most, widestCorner = 3, 48, 4
	for start := range min(len(cells), widestCorner+1) {
		if !cells[start].IsBare() || strings.Contains(cells[start].Text, ":") {
			continue
		}
		first, _ := strconv.Atoi(cells[start].Text)
		end := start
		for end < len(cells) {
			if n, err := strconv.Atoi(cells[end].Text); err != nil || n != first+end-start {
				break
			}
			end++
		}
		rest := slices.DeleteFunc(grid.Texts(cells[end:min(len(cells), end+3)]), func(cell string) bool { return cell == "" })
		f := frame{grid.Texts(cells[:start]), first, end - start, len(rest) > 0 && rest[0] == cells[start].Text}
		return f, first >= 1 && f.count >= fewest && first+f.count-1 <= most
	}
	return frame{}, false
}

type reader struct {
	source grid.Grid
	frame
	above    []string
	readings []reading
	lettered bool
	open     bool // the last reading may have more rows
}

// readFrom gathers the readings from a position on. It gives up if none starts there.
func (r *reader) readFrom(ctx context.Context, at, number int) []reading {
	const mostPassed, mostBetween = 3, 40
	for idle := 0; at < r.source.End() && ctx.Err() == nil; number++ {
		line := r.source.Line(at)
		at = line.Next
		idle++
		if cells := r.source.Cells(nil, line); r.takeRow(cells, number) {
			idle = 0
		} else if !r.passOver(cells) {
			break
		}
		isTable := len(r.readings) == 2 && !arePlates(r.readings)
		if isTable || idle > mostBetween || r.readings == nil && idle > mostPassed {
			break
		}
	}
	return r.readings
}

// arePlates reports whether the first of two or more readings has several rows, or leaves room for them.
func arePlates(readings []reading) bool {
	const usualRows = 8
	return len(readings[0].rows) > 1 || readings[1].line-readings[0].line >= usualRows
}

// passOver takes a line that is no row of a plate, and reports whether the series may go on after it.
func (r *reader) passOver(cells []grid.Cell) bool {
	texts := grid.Texts(cells)
	if f, ok := frameOf(cells); ok {
		if f.first != r.first || f.count != r.count {
			return false
		}
		texts = f.corner
	}
	r.open = r.open && grid.Filled(cells) == 0
	r.above = remember(r.above, texts)
	return true
}

// takeRow reports whether a line is a row of a plate, and keeps it if so.
func (r *reader) takeRow(cells []grid.Cell, number int) bool {
	start := len(r.corner)
	if r.source.Separator() == grid.Spaces || start == 0 { // an empty corner leaves no trace
		start = len(cells) - r.count
	}
	if start < 1 || start > len(cells) || grid.Filled(cells) == 0 {
		return false
	}
	beside, wells := cells[:start], cells[start:min(len(cells), start+r.count)]
	label := beside[start-1].Text
	var row int
	var isFirst bool
	switch hasLetter := len(label) == 1 && label[0] >= 'A' && label[0] <= 'Z'; {
	case hasLetter && (r.lettered || r.readings == nil):
		r.lettered, beside = true, beside[:start-1]
		row = int(label[0] - 'A')
		isFirst = r.readings == nil || row < len(r.readings[len(r.readings)-1].rows)
	case r.lettered:
		return false
	case r.startsUnlettered(cells, start):
		isFirst = true
	case r.open && grid.Filled(beside) == 0 && number-r.readings[len(r.readings)-1].line < mostRows:
		row = number - r.readings[len(r.readings)-1].line
	default:
		return false
	}
	if isFirst {
		r.readings = append(r.readings, reading{line: number, above: r.above, beside: beside})
	}
	last := &r.readings[len(r.readings)-1]
	last.rows = append(last.rows, make([][]grid.Cell, row+1-len(last.rows))...)
	last.rows[row] = wells
	r.above, r.open = nil, true
	return true
}

// startsUnlettered reports whether a line is the first of a plate whose rows have no letters. A narrow one must have a
// clock, or it could be replicates beside a dose that is written once.
func (r *reader) startsUnlettered(cells []grid.Cell, start int) bool {
	const usual = 12
	_, isFrame := frameOf(cells)
	return !isFrame && cells[0].IsBare() && (r.count >= usual && start > 1 || strings.Contains(cells[0].Text, ":"))
}

// series makes a table of the readings that have times, or returns nil if fewer than two do.
func (r *reader) series(all []reading) (*Series, error) {
	if len(all) < 2 || !arePlates(all) {
		return nil, nil
	}
	name, times := r.timesOf(all)
	if len(times) < 2 {
		return nil, nil
	}
	readings := all[:len(times)]
	wells := r.wellsOf(readings)
	if len(wells) == 0 {
		return nil, nil
	}
	if len(readings)*len(wells) > max(grid.MaxSparseCells, r.source.Room()) {
		return nil, grid.ErrTooSparse
	}
	headings := []string{name}
	for _, w := range wells {
		headings = append(headings, fmt.Sprintf("%c%d", 'A'+w.row, r.first+w.column))
	}
	others := r.corner[min(1, len(r.corner)):min(max(1, len(all[0].beside)), len(r.corner))]
	s := &Series{Sheet: &grid.Sheet{}}
	s.Sheet.Append(grid.Cells(append(headings, others...)))
	for i, one := range readings {
		cells := []grid.Cell{times[i]}
		for _, w := range wells {
			cells = append(cells, one.at(w))
		}
		s.Sheet.Append(append(cells, one.beside[min(1, len(one.beside)):min(1+len(others), len(one.beside))]...))
		s.Lines = append(s.Lines, int32(one.line))
	}
	const note = "The %d plates from line %d were read as one row each, with a column for each well, from %s to %s."
	s.Notes = []string{fmt.Sprintf(note, len(readings), all[0].line, headings[1], headings[len(wells)])}
	if len(all) > len(readings) {
		s.Notes = append(s.Notes, fmt.Sprintf("The plates from line %d on have no new time, and were not read.", all[len(readings)].line))
	}
	if r.hasTwin {
		s.Notes = append(s.Notes, "Of the plates that stand side by side, only the first was read.")
	}
	return s, nil
}

type well struct{ row, column int }

func (one *reading) at(w well) grid.Cell {
	if w.row >= len(one.rows) || w.column >= len(one.rows[w.row]) {
		return grid.Cell{}
	}
	return one.rows[w.row][w.column]
}

// wellsOf lists the wells that were read at some time.
func (r *reader) wellsOf(readings []reading) (wells []well) {
	for i := range mostRows * r.count {
		w := well{i / r.count, i % r.count}
		if slices.ContainsFunc(readings, func(one reading) bool { return one.at(w).IsBare() }) {
			wells = append(wells, w)
		}
	}
	return wells
}
