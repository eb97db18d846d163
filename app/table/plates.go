package table

import (
	"context"
	"slices"

	"github.com/pithfit/pith/app/table/grid"
	"github.com/pithfit/pith/app/table/layout"
	"github.com/pithfit/pith/app/table/plate"
)

// Plate says whether a source is the wells of a plate.
type Plate string

// The answers. With none, a grid that looks like a plate is one, unless columns are named or it has times.
const (
	SurelyPlate Plate = "yes"
	NoPlate     Plate = "no"
)

// pickWells reads the grids of a plate as a row for each well, or returns nil if the source is to be read as a table.
func pickWells(ctx context.Context, cells grid.Grid, options Options) (*layout.Table, error) {
	sure := options.Plate == SurelyPlate
	if !sure && (options.Plate == NoPlate || len(options.Wanted.names()) > 0) {
		return nil, nil
	}
	wells := plate.FindWells(ctx, cells, sure)
	if wells == nil {
		return nil, nil
	}
	if series, err := plate.Find(ctx, cells); !sure && (series != nil || err != nil) {
		return nil, err
	}
	found, err := layout.Whole(ctx, wells.Sheet, options.forLayout())
	if err != nil {
		return nil, err
	}
	found.Wells, found.Notes = true, slices.Insert(found.Notes, 0, wells.Note)
	return found, nil
}

// CouldBePlate reports whether the table is a bare block of numbers that has the shape of a plate, or
// so few whole plates that they may be days of an assay and not times.
func (t *Table) CouldBePlate() bool {
	isShaped := t.Len() == 8 && len(t.Columns) == 12 || t.Len() == 16 && len(t.Columns) == 24
	const mostDays = 6
	if t.Len() <= mostDays && len(t.Columns) > 96 && t.Columns[1].Name == "A1" {
		return true
	}
	return isShaped && t.Columns[1].Name == layout.Unnamed(1) && t.Columns[0].Numeric()
}
