package layout

import (
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/table/grid"
	"github.com/pithfit/pith/app/table/value"
)

// lastLine stands for the end of any grid.
const lastLine = math.MaxInt32 - 1

// scanner reads the lines of a grid as rows of one shape, under one convention a column.
type scanner struct {
	grid.Shape
	source    grid.Grid
	delimited grid.Delimited // the same grid, or nil if its cells were not cut from text
	separator byte

	options     Options
	sentinels   []float64 // the numbers among options.Missing
	conventions []convention
	keepsBlanks bool // a blank line is a row with an empty cell
	picked      bool // the table was asked for by a heading, so the grid is known to have others
	labels      labelling
}

// newScanner starts from the conventions that the sampled rows suggest.
func newScanner(source grid.Grid, shape grid.Shape, options Options) *scanner {
	s := &scanner{Shape: shape, source: source, separator: source.Separator(), options: options}
	s.delimited, _ = source.(grid.Delimited)
	s.sentinels = options.Sentinels()

	tallies := make([]tally, s.Usual)
	var cells []grid.Cell
	for _, line := range s.Rows {
		cells = source.Cells(cells, line)
		s.labels = max(s.labels, labellingOf(cells[0]))
		for c, cell := range cells[:s.Usual] {
			if cell.Text != "" {
				s.readCell(cell, &convention{mark: '.'}, &tallies[c])
			}
		}
	}
	s.conventions = s.decide(tallies)

	// Labels such as 1a and 2b look like quantities, and the 1:10 of 1:10, 1:100, … like a time, until their column
	// is seen whole.
	holdsLabels := func(c int) bool {
		t := &tallies[c]
		_, others := t.commonUnit()
		lacksValues := s.conventions[c].holds == numbers && t.numbers() == 0
		return 2*others > t.numbers() || lacksValues
	}
	if core := slices.DeleteFunc(slices.Clone(s.Core), holdsLabels); len(core) > 0 {
		s.Core = core
	}
	return s
}

// width is the number of columns that are read.
func (s *scanner) width() int { return len(s.conventions) }

func (s *scanner) isSpaced() bool { return s.separator == grid.Spaces }

// isStored reports whether the cells were never joined by a separator, as in a workbook.
func (s *scanner) isStored() bool { return s.separator == grid.NoSeparator }

func (s *scanner) lineNumbered(number int) grid.Line { return s.source.Line(s.source.Seek(number)) }

func (s *scanner) cellsOf(line grid.Line) []grid.Cell { return s.source.Cells(nil, line) }

// quote shows a line in a message. Messages are saved and shared, so they leave out what a spreadsheet hides.
func (s *scanner) quote(line grid.Line) string {
	if sheet, ok := s.source.(*grid.Sheet); ok {
		return value.Quote(value.Trim(sheet.Shown(line)))
	}
	return value.Quote(value.Trim(s.source.Text(line)))
}

// linesBetween gives the lines from one position up to another.
func (s *scanner) linesBetween(start, end int) iter.Seq[grid.Line] {
	return func(yield func(grid.Line) bool) {
		for at := start; at < end; {
			line := s.source.Line(at)
			if !yield(line) {
				return
			}
			at = line.Next
		}
	}
}

// match returns one cell a column, or nil if it cannot be told which belongs where.
func (s *scanner) match(line grid.Line, cells []grid.Cell) []grid.Cell {
	if s.delimited == nil {
		return cells
	}
	return s.delimited.Match(line, cells, &s.Shape)
}

// findCell returns the first cell of a column that matches, and its line, or else 0.
func (s *scanner) findCell(r *rows, column int, matches func(cell string) bool) (line int, cell string) {
	for row, cells := range s.cellsByRow(r) {
		if column < len(cells) && matches(cells[column].Text) {
			return int(r.lines[row]), strings.Clone(cells[column].Text)
		}
	}
	return 0, ""
}

func (s *scanner) hasCell(r *rows, column int, matches func(cell string) bool) bool {
	line, _ := s.findCell(r, column, matches)
	return line > 0
}

// cellsByRow goes back to the grid for the cells of each row, since the rows keep only their values.
func (s *scanner) cellsByRow(r *rows) iter.Seq2[int, []grid.Cell] {
	const wide = 16 // from here on, dividing each line again for each column would cost too much
	return func(yield func(int, []grid.Cell) bool) {
		for row, cells := range r.divided {
			if !yield(row, cells) {
				return
			}
		}
		at, number := 0, 1
		if len(r.divided) > 0 {
			at, number = r.resume, int(r.lines[len(r.divided)-1])
		}
		var buffer []grid.Cell
		for row := len(r.divided); row < len(r.lines); row++ {
			for ; number < int(r.lines[row]); number++ {
				at = s.source.Line(at).Next
			}
			line := s.source.Line(at)
			buffer = s.source.Cells(buffer, line)
			cells := s.match(line, buffer)
			if s.width() >= wide {
				r.divided = append(r.divided, slices.Clone(cells))
				r.resume = at
			}
			if !yield(row, cells) {
				return
			}
		}
	}
}
