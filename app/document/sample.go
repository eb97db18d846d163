package document

import "github.com/pithfit/pith/app/table"

// TakeAsSample ranks the distribution of y, in place of a curve. An x of labels makes the groups.
func (d *Document) TakeAsSample() {
	setup := d.State()
	columns, err := setup.Table.SampleOf(setup.Columns)
	if err != nil {
		d.Fail(err)
		return
	}
	d.SetColumns(columns)
	if x := setup.Columns.X; len(x) == 1 && !setup.Table.Columns[x[0]].Numeric() && d.groupColumn() == table.None {
		d.GroupBy(x[0])
	}
}

// Takes reports whether a column can have a role in data of this kind.
func (d *Document) Takes(role table.Role) bool {
	if d.IsSample() {
		return table.Selection{}.With(role.Key, 0).AsSample().Has(role.Key)
	}
	return d.IsCurve() && role.Key != table.Count
}
