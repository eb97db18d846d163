package workbook

import (
	"cmp"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/pithfit/pith/app/table/grid"
)

// merge is a range of cells that is shown as one. Only its first cell stores the value.
type merge struct{ first, last place }

// readMerge reads a range such as A2:A4.
func readMerge(reference string) (merge, bool) {
	from, to, _ := strings.Cut(reference, ":")
	left, top, err1 := excelize.CellNameToCoordinates(from)
	right, bottom, err2 := excelize.CellNameToCoordinates(to)
	return merge{place{int32(top), int32(left)}, place{int32(bottom), int32(right)}}, err1 == nil && err2 == nil
}

// spreader gives the value of a merged cell to the rows that it spans, and a heading to its columns.
type spreader struct {
	waiting []merge // by their first row
	open    []carried
	widest  int32 // the last column that has a cell anywhere
}

type carried struct {
	merge
	cell grid.Cell
}

func newSpreader(merges []merge, widest int32) *spreader {
	slices.SortStableFunc(merges, func(a, b merge) int { return cmp.Compare(a.first.row, b.first.row) })
	return &spreader{waiting: merges, widest: widest}
}

// spread fills in the cells of a row, and says how many it went over. Rows must come in order.
func (s *spreader) spread(cells []grid.Cell, row int32) (_ []grid.Cell, work int) {
	work = len(s.open)
	s.open = slices.DeleteFunc(s.open, func(c carried) bool { return c.last.row < row })
	for ; len(s.waiting) > 0 && s.waiting[0].first.row <= row; s.waiting = s.waiting[1:] {
		if m := s.waiting[0]; int(m.first.column) <= len(cells) && cells[m.first.column-1].Text != "" {
			s.open = append(s.open, carried{m, cells[m.first.column-1]})
		}
	}
	own := 0
	for _, cell := range cells {
		if cell.Text != "" {
			own++
		}
	}
	if own == 0 { // merging has only made the row above taller
		return cells, work
	}
	for _, c := range s.open {
		last := c.first.column
		isTitle := own == 1 && c.first.row == row && c.first.column == 1
		if c.cell.IsWritten() && !isTitle { // a number across two columns is still one measurement
			last = min(c.last.column, s.widest)
		}
		for column := int(c.first.column); column <= int(last) && work <= grid.MaxSparseCells; column++ {
			cells = append(cells, make([]grid.Cell, max(0, column-len(cells)))...)
			cells[column-1] = c.cell
			work++
		}
	}
	return cells, work
}
