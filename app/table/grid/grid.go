// Package grid is what passes between the stages of the reader: lines of cells, each with its text, its
// place and, if the source stores one, its type.
//
// Packages text and workbook make a [Grid], and package layout finds the tables in one. A grid divides a
// line only when asked, so that a large file costs no memory but its own.
package grid

import (
	"slices"

	"github.com/pithfit/pith/app/table/value"
)

// Type is what a source says that a cell holds.
type Type uint8

// The types of cell.
const (
	Written  Type = iota // only text, which may spell a value; every cell of a text file
	Number               // Value is the number
	Time                 // Value is the seconds since 1970
	Duration             // Value is the seconds since midnight, or elapsed
)

// Cell is one cell of a line. The zero value is an empty cell.
type Cell struct {
	Text  string // as the source has it, without quotes or padding; a stored time is in ISO form
	Value float64
	Type  Type
}

// Class is what the cell could be, whatever its column turns out to hold.
func (c Cell) Class() value.Class {
	if c.Type != Written {
		return value.Bare
	}
	return value.Classify(c.Text)
}

// IsWritten reports whether the source gives the cell only as text.
func (c Cell) IsWritten() bool { return c.Type == Written }

// IsBare reports whether the cell is a number with no unit, a date or a time.
func (c Cell) IsBare() bool { return c.Class() == value.Bare }

// Filled is the number of cells up to the last that is not empty.
func Filled(cells []Cell) int {
	n := len(cells)
	for n > 0 && cells[n-1].Text == "" {
		n--
	}
	return n
}

// Texts lists the text of each cell.
func Texts(cells []Cell) []string {
	texts := make([]string, len(cells))
	for i, cell := range cells {
		texts[i] = cell.Text
	}
	return texts
}

// Cells makes a cell of each text.
func Cells(texts []string) []Cell {
	cells := make([]Cell, len(texts))
	for i, text := range texts {
		cells[i].Text = text
	}
	return cells
}

// HasEmpty reports whether any of the cells is empty.
func HasEmpty(cells []Cell) bool { return slices.Contains(cells, Cell{}) }

// Line is a line of a text or a row of a sheet, not yet divided into cells.
type Line struct {
	Start, Next int  // its position in the grid, and that of the line below
	Blank       bool // it has nothing but separators, or is ruled across
	Mark        int  // the length of the comment mark at its start, or 0
	Skip        int  // how much of its start to pass over
}

// IsComment reports whether the line starts with a comment mark.
func (l Line) IsComment() bool { return l.Mark > 0 }

// Remark is the line without its comment mark.
func (l Line) Remark() Line {
	l.Skip = l.Mark
	return l
}

// Stretch is a run of whole lines.
type Stretch struct {
	Start, End int // positions
	First      int // the number of the first line, from 1
	Count      int // of lines
}

// Separators with a meaning of their own.
const (
	NoSeparator = 0   // the cells were never joined, as in a workbook
	Spaces      = ' ' // any run of spaces and tabs, between which an empty cell leaves no trace
)

// Grid is lines of cells. A position is a number from 0 to End that rises down the grid; only the grid
// knows what it counts. A grid may be read from several goroutines at once.
type Grid interface {
	// Shape is the commonest shape of row.
	Shape() Shape
	// Separator is what stood between the cells.
	Separator() byte
	// Room is the most cells that the source has room for.
	Room() int

	// End is the position after the last line.
	End() int
	// Seek is the position of the line with a number, or End.
	Seek(number int) int
	// Divide cuts the lines from first to last, by number, into at most so many stretches of a size that
	// is worth a goroutine.
	Divide(first, last, most int) []Stretch

	// Line is the line at a position.
	Line(at int) Line
	// Above is the line that ends at a position above 0.
	Above(at int) Line
	// Cells appends the cells of a line to buffer[:0]. It stops past MaxColumns.
	Cells(buffer []Cell, line Line) []Cell
	// Text is a line as a message would show it.
	Text(line Line) string
}

// Delimited is a Grid whose cells were cut from text, where a line may have to be cut again to fit its table.
type Delimited interface {
	Grid

	// Match returns one cell a column, or nil if it cannot be told which belongs where.
	Match(line Line, cells []Cell, shape *Shape) []Cell
	// Names divides a header that is written otherwise than the rows are into one name a column, or
	// returns nil.
	Names(line Line, shape *Shape) []string
	// Align puts the words of a line under the columns that padding keeps apart, or returns nil.
	Align(line Line, shape *Shape) []Cell
	// Plain reads the line at a position, if it is just one plain number a decimal mark, into values and
	// forms, and returns the next position. On any other line it returns 0.
	Plain(at int, marks []byte, values []float64, forms []value.Form) (next int)
	// Below is the same lines, divided as suits the first run of rows under a header, or nil if there is none.
	Below(header Line) Grid
	// EndsOpen reports whether the last line has no ending.
	EndsOpen() bool
}
