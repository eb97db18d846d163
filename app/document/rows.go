package document

import (
	"slices"

	"github.com/pithfit/pith/app/analysis"
)

// ToggleRow excludes a row of the table, or restores it.
func (d *Document) ToggleRow(row int) {
	setup := d.Setup()
	_, excluded := slices.BinarySearch(setup.Excluded, int32(row))
	if !excluded && outOfRange(setup, row) {
		d.Say("That point is outside the range of x, which the Data tab sets.")
		return
	}
	d.Change(setup.Toggled(row))
}

func outOfRange(setup analysis.Setup, row int) bool {
	if setup.XRange == nil || len(setup.Columns.X) == 0 {
		return false
	}
	return !setup.XRange.Holds(setup.Table.Columns[setup.Columns.X[0]].Values[row])
}

// Restrict fits only the rows in a range of x. nil is all of them.
func (d *Document) Restrict(span *analysis.Range) {
	setup := d.Setup()
	setup.XRange = span
	d.Change(setup)
}

// RestoreAll brings back the excluded rows and the whole range of x.
func (d *Document) RestoreAll() {
	if setup := d.Setup(); len(setup.Excluded) > 0 || setup.XRange != nil {
		setup.Excluded, setup.XRange = nil, nil
		d.Change(setup)
	}
}
