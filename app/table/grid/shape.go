package grid

import (
	"slices"

	"github.com/pithfit/pith/app/table/value"
)

// Shape is the shape of a table's rows.
type Shape struct {
	Usual  int    // cells in a usual row, up to the last that is not empty
	Padded int    // the same, with the empty cells at its end
	Core   []int  // the columns in which most rows have a value
	Rows   []Line // the sampled lines that have this shape
}

// SampleSizes are the numbers of lines to survey: the first, and then the second if no shape [Shape.Prevails].
var SampleSizes = [...]int{48, 8192}

// Prevails reports whether so many of the sampled lines have the shape that more would show no other.
func (s *Shape) Prevails(sampled int) bool {
	return len(s.Rows) >= 32 && 5*len(s.Rows) >= 4*sampled
}

// FirstCore is the first of the core columns.
func (s *Shape) FirstCore() int { return s.Core[0] }

// LastCore is the last of the core columns.
func (s *Shape) LastCore() int { return s.Core[len(s.Core)-1] }

// Survey finds the commonest shape among some lines. The zero value is ready to use.
type Survey struct {
	byWidth map[int]*rowsOfWidth
	top     *rowsOfWidth
}

type rowsOfWidth struct {
	weight  float64
	rows    []Line
	columns []float64   // the weight of the rows that have a value in each
	padded  map[int]int // how many rows have each number of cells, empty ones included
}

// Add counts a line of padded cells. The classes are those of its cells up to the last that is not empty.
func (s *Survey) Add(line Line, classes []value.Class, padded int) {
	values, words := 0, 0
	for _, class := range classes {
		if class.IsValue() {
			values++
		} else if class == value.Words {
			words++
		}
	}
	if values == 0 {
		return
	}
	// A setting has a name and one value; a row of data has more values than words.
	share := float64(min(values, 2)*values) / float64(values+words)
	weight := share * share

	alike := s.ofWidth(len(classes))
	alike.weight += weight
	alike.rows = append(alike.rows, line)
	alike.padded[padded]++
	for i, class := range classes {
		if class.IsValue() {
			alike.columns[i] += weight
		}
	}
	if s.top == nil || alike.weight >= s.top.weight {
		s.top = alike
	}
}

func (s *Survey) ofWidth(width int) *rowsOfWidth {
	if s.byWidth == nil {
		s.byWidth = map[int]*rowsOfWidth{}
	}
	if s.byWidth[width] == nil {
		s.byWidth[width] = &rowsOfWidth{columns: make([]float64, width), padded: map[int]int{}}
	}
	return s.byWidth[width]
}

// Shape is the commonest shape, or false if no line had a value.
func (s *Survey) Shape() (Shape, bool) {
	top := s.top
	if top == nil {
		return Shape{}, false
	}
	shape := Shape{Usual: len(top.columns), Rows: top.rows}
	for padded, count := range top.padded {
		if most := top.padded[shape.Padded]; count > most || count == most && padded > shape.Padded {
			shape.Padded = padded
		}
	}
	heaviest := slices.Max(top.columns)
	for i, weight := range top.columns {
		if 2*weight > heaviest {
			shape.Core = append(shape.Core, i)
		}
	}
	return shape, true
}

// Classes appends to buffer[:0] the class of each cell, up to the last that is not empty.
func Classes(buffer []value.Class, cells []Cell) []value.Class {
	buffer = buffer[:0]
	for _, cell := range cells[:Filled(cells)] {
		buffer = append(buffer, cell.Class())
	}
	return buffer
}
