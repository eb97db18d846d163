package document

import (
	"math"
	"slices"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/sheet"
	"github.com/pithfit/pith/registry"
)

// Use is what became of a cell of the sheet.
type Use int

// The uses of a cell.
const (
	Fitted     Use = iota // or it would be, if its column were chosen
	Unreadable            // it is no value, so its row is skipped
	Excluded
	Aside // out of the range of x, or in another group
)

// UseOf says what became of a cell of the sheet. One that serves several replicates is excluded only if they all are.
func (d *Document) UseOf(at sheet.Place) Use {
	setup, s := d.State(), d.Sheet()
	first, count := s.RowsOf(at)
	from, _ := slices.BinarySearch(setup.Excluded, int32(first))
	to, _ := slices.BinarySearch(setup.Excluded, int32(first+count))
	values := s.Table.Columns[at.Column].Values
	switch {
	case to-from == count:
		return Excluded
	case d.HasRows() && d.Role(at.Column) != "" && values != nil && math.IsNaN(values[at.Row]):
		return Unreadable
	case outOfRange(setup, first), count == 1 && setup.Group != nil && !holds(setup.Group.Rows, first):
		return Aside
	}
	return Fitted
}

func outOfRange(setup *analysis.Setup, row int) bool {
	if setup.XRange == nil || len(setup.Columns.X) == 0 {
		return false
	}
	x := setup.Table.Columns[setup.Columns.X[0]].Values
	return x != nil && !setup.XRange.Holds(x[row])
}

// MarkCells selects the rows that a block of the sheet stands for.
func (d *Document) MarkCells(block sheet.Block) {
	s := d.Sheet()
	block.First.Row = max(0, block.First.Row)
	block, some := s.Within(block)
	var rows []int32
	for row := block.First.Row; some && row <= block.Last.Row; row++ {
		for column := block.First.Column; column <= block.Last.Column; column++ {
			first, count := s.RowsOf(sheet.Place{Row: row, Column: column})
			for i := range count {
				rows = append(rows, int32(first+i))
			}
			if count == max(1, len(s.Stack)) { // the whole row
				break
			}
		}
	}
	d.Mark(rows)
}

// Restrict fits only the rows in a range of x. nil is all of them.
func (d *Document) Restrict(span *registry.Interval) {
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
	if d.MarkedExcluded() == 0 {
		return
	}
	setup := d.Setup()
	marked := func(row int32) bool { return d.marked.has(int(row)) }
	setup.Excluded = slices.DeleteFunc(slices.Clone(setup.Excluded), marked)
	d.Change(setup)
}
