package grid

import (
	"iter"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/table/value"
)

// Sheet is a grid that is held in memory, in which a position is a row, from 0. Fill it with Append, and
// then call Measure. The zero value is an empty sheet.
type Sheet struct {
	// What a spreadsheet does not show, in ascending order from 1.
	HiddenRows, HiddenColumns []int32

	// The cells lie end to end, so that a million cost a few allocations.
	text   strings.Builder
	ends   []uint32 // of each cell in text
	types  []Type
	values []float64
	rows   []sheetRow

	shape   Shape
	literal bool // no row is a comment
}

type sheetRow struct {
	end   uint32 // of its cells
	mark  int32
	blank bool
}

// Append adds a row.
func (s *Sheet) Append(cells []Cell) {
	for _, cell := range cells {
		s.text.WriteString(oneLine(cell.Text))
		s.ends = append(s.ends, uint32(s.text.Len()))
		s.types = append(s.types, cell.Type)
		s.values = append(s.values, cell.Value)
	}
	s.rows = append(s.rows, sheetRow{end: uint32(len(s.ends))})

	at := len(s.rows) - 1
	row := &s.rows[at]
	if len(cells) > 0 && cells[0].Type != Written {
		return
	}
	text := s.Text(Line{Start: at})
	row.blank = IsBlank(text)
	row.mark = int32(CommentMark(text))
}

func oneLine(text string) string {
	if strings.ContainsAny(text, "\t\r\n") {
		text = strings.Join(strings.Fields(text), " ")
	}
	return value.Trim(text)
}

// Size is the length of all the text in the sheet.
func (s *Sheet) Size() int { return s.text.Len() }

// Measure finds the shape of the rows, or returns [ErrNoTable].
func (s *Sheet) Measure() error {
	for _, s.literal = range []bool{false, true} { // if every row is a comment, none is
		found := false
		for _, size := range SampleSizes {
			var sampled int
			if s.shape, sampled, found = s.survey(size); found && s.shape.Prevails(sampled) {
				break
			}
		}
		if found {
			return nil
		}
	}
	return ErrNoTable
}

// survey finds the shape of about size rows from all over the sheet.
func (s *Sheet) survey(size int) (shape Shape, sampled int, found bool) {
	var survey Survey
	var cells []Cell
	var classes []value.Class
	stride := max(1, len(s.rows)/size)
	for at := 0; at < len(s.rows); {
		line := s.Line(at)
		if line.Blank || line.IsComment() {
			at++
			continue
		}
		cells = s.Cells(cells, line)
		classes = Classes(classes, cells)
		survey.Add(line, classes, len(cells))
		sampled++
		at += stride
	}
	shape, found = survey.Shape()
	return shape, sampled, found
}

// Shape is what Measure found.
func (s *Sheet) Shape() Shape { return s.shape }

// Separator is [NoSeparator].
func (s *Sheet) Separator() byte { return NoSeparator }

// Room is the number of cells that were appended.
func (s *Sheet) Room() int { return len(s.ends) }

// End is the number of rows.
func (s *Sheet) End() int { return len(s.rows) }

// Seek is the position of the row with a number, or End.
func (s *Sheet) Seek(number int) int { return min(max(number, 1)-1, len(s.rows)) }

// Divide returns the rows from first to last as one stretch, since cells with a type are quick to read.
func (s *Sheet) Divide(first, last, _ int) []Stretch {
	start, end := s.Seek(first), s.Seek(last+1)
	return []Stretch{{Start: start, End: end, First: first, Count: max(0, end-start)}}
}

// Line is the row at a position. Past the last, it is blank.
func (s *Sheet) Line(at int) Line {
	if at >= len(s.rows) {
		return Line{Start: at, Next: at, Blank: true}
	}
	line := Line{Start: at, Next: at + 1, Blank: s.rows[at].blank}
	if !s.literal {
		line.Mark = int(s.rows[at].mark)
	}
	return line
}

// Above is the row before a position.
func (s *Sheet) Above(at int) Line { return s.Line(at - 1) }

// Cells appends the cells of a row to buffer[:0]. A row has at least one.
func (s *Sheet) Cells(buffer []Cell, line Line) []Cell {
	buffer = buffer[:0]
	first, end := s.cellsOf(line.Start)
	if first == end {
		return append(buffer, Cell{})
	}
	for i := first; i < end; i++ {
		buffer = append(buffer, Cell{Text: s.textOf(i), Value: s.values[i], Type: s.types[i]})
	}
	buffer[0].Text = value.Trim(buffer[0].Text[line.Skip:])
	return buffer
}

// Text is the cells of a row with tabs between.
func (s *Sheet) Text(line Line) string {
	return strings.Join(Texts(s.Cells(nil, line)), "\t")
}

// Shown is Text without the hidden columns.
func (s *Sheet) Shown(line Line) string {
	var shown []string
	for i, cell := range s.Cells(nil, line) {
		if _, isHidden := slices.BinarySearch(s.HiddenColumns, int32(i+1)); !isHidden {
			shown = append(shown, cell.Text)
		}
	}
	return strings.Join(shown, "\t")
}

// Lines gives the Text of every row.
func (s *Sheet) Lines() iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := range s.rows {
			if !yield(s.Text(Line{Start: at})) {
				return
			}
		}
	}
}

// IsNarrow reports whether no row has a cell past the first column.
func (s *Sheet) IsNarrow() bool {
	for at := range s.rows {
		if first, end := s.cellsOf(at); end-first > 1 {
			return false
		}
	}
	return true
}

func (s *Sheet) cellsOf(row int) (first, end uint32) {
	if row >= len(s.rows) {
		return 0, 0
	}
	if row > 0 {
		first = s.rows[row-1].end
	}
	return first, s.rows[row].end
}

func (s *Sheet) textOf(cell uint32) string {
	start := uint32(0)
	if cell > 0 {
		start = s.ends[cell-1]
	}
	return s.text.String()[start:s.ends[cell]]
}

// Transpose makes a sheet whose columns are the given rows.
func Transpose(rows [][]Cell) *Sheet {
	longest := 0
	for _, row := range rows {
		longest = max(longest, len(row))
	}
	sheet := &Sheet{}
	cells := make([]Cell, len(rows))
	for column := range longest {
		clear(cells)
		for i, row := range rows {
			if column < len(row) {
				cells[i] = row[column]
			}
		}
		sheet.Append(cells)
	}
	return sheet
}
