package workbook

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/pithfit/pith/app/table/grid"
	"github.com/pithfit/pith/models/formula/tree"
)

// place is where a cell is, from 1.
type place struct{ row, column int32 }

// outline is what a sheet says of its rows and columns, whatever its format.
type outline struct {
	merges []merge
	widest int32 // the last column that has a cell

	hiddenRows    []int32
	hiddenColumns [][2]int32 // each run's first and last
}

// hidden lists the hidden columns that have cells.
func (o *outline) hidden() []int32 {
	slices.SortFunc(o.hiddenColumns, func(a, b [2]int32) int { return cmp.Compare(a[0], b[0]) })
	var columns []int32
	column := int32(1)
	for _, run := range o.hiddenColumns {
		for column = max(column, run[0]); column <= min(run[1], o.widest); column++ {
			columns = append(columns, column)
		}
	}
	return columns
}

// budget counts what costs memory here and next to nothing in the file.
type budget struct {
	cells  int   // empty or merged
	folded int64 // cells that an .ods file gives by a count, which are known before any is made
	text   int   // bytes; shared strings can multiply
}

// filler makes a sheet of its rows, within the limits.
type filler struct {
	sheet  *grid.Sheet
	merged *spreader
	spent  *budget
}

func newFiller(o *outline, spent *budget) *filler {
	slices.Sort(o.hiddenRows)
	sheet := &grid.Sheet{HiddenRows: o.hiddenRows, HiddenColumns: o.hidden()}
	return &filler{sheet: sheet, merged: newSpreader(o.merges, o.widest), spent: spent}
}

// add appends the next row, whose cells it may change.
func (f *filler) add(ctx context.Context, cells []grid.Cell) error {
	cells, spread := f.merged.spread(cells, int32(f.sheet.End()+1))
	f.spent.cells += spread
	for _, cell := range cells {
		f.spent.text += len(cell.Text)
		if cell.Text == "" {
			f.spent.cells++
		}
	}
	switch {
	case f.spent.text > MaxUnpacked/2:
		return &grid.LimitError{Limit: "256 MiB of text in a sheet"}
	case f.spent.cells > grid.MaxSparseCells:
		return grid.ErrTooSparse
	}
	f.sheet.Append(cells)
	return ctx.Err()
}

func storedNumber(v float64) grid.Cell {
	if math.IsNaN(v) || math.IsInf(v, 0) {
		return grid.Cell{Text: "#NUM!"}
	}
	return grid.Cell{Text: tree.Decimal(v), Value: v, Type: grid.Number}
}

func logicalCell(isTrue bool) grid.Cell {
	if isTrue {
		return grid.Cell{Text: "TRUE"}
	}
	return grid.Cell{Text: "FALSE"}
}
