package document

import (
	"slices"

	"github.com/pithfit/pith/app/analysis"
)

// ToggleRow excludes a row of the table, or restores it.
func (d *Document) ToggleRow(row int) {
	setup := d.Setup()
	if !holds(setup.Excluded, row) && outOfRange(setup, row) {
		d.Say("That row is outside the range of x.")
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

// marks is rows of the table in ascending order. It never changes, so its pointer tells whether it is the same.
type marks struct {
	rows []int32
}

func (m *marks) has(row int) bool { return m != nil && holds(m.rows, row) }

func holds(sorted []int32, row int) bool {
	_, found := slices.BinarySearch(sorted, int32(row))
	return found
}

// Mark selects rows of the table, to be excluded or restored, until the next change. It takes over the slice.
func (d *Document) Mark(rows []int32) {
	d.marked = nil
	if len(rows) > 0 {
		slices.Sort(rows)
		d.marked = &marks{slices.Compact(rows)}
	}
	d.changed()
}

// Marked lists the selected rows, in ascending order.
func (d *Document) Marked() []int32 {
	if d.marked == nil {
		return nil
	}
	return d.marked.rows
}

// MarkedExcluded counts the selected rows that are excluded.
func (d *Document) MarkedExcluded() (count int) {
	for _, row := range d.State().Excluded {
		if d.marked.has(int(row)) {
			count++
		}
	}
	return count
}

// ExcludeMarked leaves the selected rows out, as one change.
func (d *Document) ExcludeMarked() {
	if d.MarkedExcluded() == len(d.Marked()) {
		return
	}
	setup := d.Setup()
	rows := slices.Concat(setup.Excluded, d.Marked())
	slices.Sort(rows)
	setup.Excluded = slices.Compact(rows)
	d.Change(setup)
}

// RestoreMarked brings the selected rows back, as one change.
func (d *Document) RestoreMarked() {
	setup := d.Setup()
	marked := func(row int32) bool { return d.marked.has(int(row)) }
	setup.Excluded = slices.DeleteFunc(slices.Clone(setup.Excluded), marked)
	d.Change(setup)
}
