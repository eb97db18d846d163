package layout

import (
	"context"
	"slices"

	"github.com/pithfit/pith/app/table/grid"
)

// Whole reads a sheet whose first row is its headings, and all others rows, whatever they hold.
func Whole(ctx context.Context, sheet *grid.Sheet, options Options) (*Table, error) {
	if sheet.End() == 0 {
		return nil, grid.ErrNoTable
	}
	h := header{names: grid.Texts(sheet.Cells(nil, sheet.Line(0))), first: 1}
	s := newScanner(sheet, grid.Shape{Usual: len(h.names), Padded: len(h.names), Core: []int{0}}, options)
	r := newRows(sheet.End()-1, len(h.names), nil)
	const readings = 2 // the first shows each column's convention, and the second follows it
	for reading := range readings {
		if reading > 0 {
			s.conventions = s.decide(r.tallies)
		}
		r = r.part(0, sheet.End()-1)
		for at := 1; at < sheet.End() && ctx.Err() == nil; at++ {
			s.readCells(s.cellsOf(sheet.Line(at)), r)
			r.lines = append(r.lines, int32(at+1))
		}
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	t := &Table{}
	s.makeColumns(t, r, &h)
	t.Lines = slices.Clip(t.Lines)
	return t, nil
}
