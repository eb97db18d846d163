package document

import (
	"errors"
	"fmt"
	"slices"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/table"
)

// SetColumns changes the columns that are fitted, and drops what was said about the old x or the old curve.
func (d *Document) SetColumns(columns table.Selection) {
	setup := d.Setup()
	old := setup.Columns
	sameX := slices.Equal(old.X, columns.X)
	if columns.Lone && len(columns.Roles) > len(columns.AsSample().Roles) {
		columns.Lone, columns.Sample = false, false
	} else if columns.Lone {
		columns.Sample = old.Sample
	}
	if old.Equal(columns) {
		return
	}
	columns.Guess = ""
	if columns.Y != old.Y && !columns.Sample {
		columns = setup.Table.WithOwnBars(setup.Table.WithoutOwnBars(columns, old.Y))
	}
	if !sameX {
		setup.XRange = nil
	}
	if !sameX || old.Y != columns.Y {
		setup.Reference = nil
	}
	if columns.Sequence {
		columns = table.Selection{Y: columns.Y, Sequence: true}
		setup.Excluded, setup.XRange, setup.Reference, setup.Noise, setup.Joint = nil, nil, nil, "", nil
	}
	if columns.Sample != old.Sample { // the same text is a curve for the one and a density for the other
		setup.Candidates = analysis.Candidates{Packs: setup.Candidates.Packs, Off: setup.Candidates.Off}
		setup.Reference, setup.Noise, setup.Questions = nil, "", analysis.Questions{}
	}
	setup.Columns = columns
	d.Change(d.inSeries(setup))
}

// SetX takes x from some columns, or with none from the row number. Choosing y as x swaps the two.
func (d *Document) SetX(x ...int) {
	columns := d.State().Columns
	if len(x) == 1 && x[0] == columns.Y {
		if len(columns.X) == 0 {
			d.Fail(errors.New("that column is y; choose another y first"))
			return
		}
		columns.Y = columns.X[0]
	}
	columns.X, columns.Sequence, columns.Sample, columns.Lone = x, false, false, false
	d.SetColumns(columns.With(table.Count, table.None))
}

// SetY takes y from a column. One of the x changes places with the old y, and a column of words is a sequence
// unless it has two, and there is an x.
func (d *Document) SetY(y int) {
	setup := d.State()
	columns := setup.Columns
	if y == columns.Y && len(columns.Replicates) == 0 {
		return
	}
	if next := d.Sheet(); len(next.Stack) > 0 {
		if slices.Contains(columns.X, y) {
			d.Fail(errors.New("that column is x; choose another x first"))
			return
		}
		next.Stack, columns.Y = nil, y
		d.restack(next, next.Table.WithOwnBars(columns), d.ownGroupColumn())
		return
	}
	if at := slices.Index(columns.X, y); at >= 0 {
		columns.X = slices.Clone(columns.X)
		columns.X[at] = columns.Y
	}
	columns.Y, columns.Replicates = y, nil
	hasX := len(columns.X) > 0 && setup.Table.Columns[y].Symbols() != nil
	columns.Sequence = !setup.Table.Columns[y].Numeric() && !hasX && (columns.Lone || !columns.Sample)
	d.SetColumns(columns)
}

// ColumnNames gives each column a name that differs from the others, and from the other choices of a picker.
func (d *Document) ColumnNames(otherChoices ...string) (names []string) {
	taken := map[string]bool{}
	for _, name := range otherChoices {
		taken[name] = true
	}
	t := d.Sheet().Table
	for i := range t.Columns {
		name := prose.Shorten(t.Columns[i].Label(), 60)
		if taken[name] {
			name = fmt.Sprintf("%s (column %d)", name, i+1)
		}
		taken[name] = true
		names = append(names, name)
	}
	return names
}

// NumericColumns lists the columns of the sheet that hold numbers, and are not in its stack.
func (d *Document) NumericColumns() (columns []int) {
	t := d.State().Table
	for i := range d.Sheet().Table.Columns {
		if t.Columns[i].Numeric() {
			columns = append(columns, i)
		}
	}
	return columns
}

// XColumns lists the columns of the sheet that could be an x: those of numbers, and those of labels.
func (d *Document) XColumns() (columns []int) {
	t := d.State().Table
	for i := range d.Sheet().Table.Columns {
		if t.Columns[i].Numeric() || table.IsFactor(&t.Columns[i]) {
			columns = append(columns, i)
		}
	}
	return columns
}

// Role is a short word for the part that a column of the sheet has in the fit, or "" if it has none.
func (d *Document) Role(column int) string {
	columns := d.State().Columns
	_, stacked := slices.BinarySearch(d.Sheet().Stack, column)
	switch x := slices.Index(columns.X, column); {
	case x >= 0 && len(columns.X) > 1:
		return fmt.Sprint("x", x+1)
	case x >= 0:
		return "x"
	case column == columns.Y || stacked || slices.Contains(columns.Replicates, column):
		return "y"
	}
	for _, role := range table.Roles() {
		if columns.Place(role.Key) == column {
			return role.Mark
		}
	}
	return ""
}
