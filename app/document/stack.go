package document

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/pithfit/pith/app/assay"
	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/sheet"
	"github.com/pithfit/pith/app/table"
)

// Pooling is what several y columns are to each other.
type Pooling int

// The ways to take several y columns.
const (
	OneCurve  Pooling = iota // they are all replicates
	ByHeading                // those under one heading are replicates, and the headings are groups
	ByColumn                 // each is a group
	AsSeries                 // each heading is a series of the mechanisms
)

// Pooling is what the y columns are to each other at present.
func (d *Document) Pooling() Pooling {
	if d.State().Columns.HasSeries() {
		return AsSeries
	}
	switch s := d.Sheet(); d.groupColumn() {
	case s.ByHeading():
		return ByHeading
	case s.ByColumn():
		return ByColumn
	}
	return OneCurve
}

// SetYs takes y from some columns of the sheet, in ascending order.
func (d *Document) SetYs(columns []int, pooling Pooling) {
	switch len(columns) {
	case 0:
		d.Fail(errors.New("tick at least one column as y"))
	case 1:
		d.SetY(columns[0])
	default:
		next, groupBy := d.Sheet(), d.ownGroupColumn()
		next.Stack = columns
		switch pooling {
		case ByHeading:
			groupBy = next.ByHeading()
		case ByColumn:
			groupBy = next.ByColumn()
		case AsSeries:
			setup := d.Setup()
			next.Stack, setup.Table = nil, next.Table
			setup.Columns.Y, setup.Columns.Replicates, setup.Columns.Sequence = columns[0], columns[1:], false
			d.restack(next, d.inSeries(setup).Columns, groupBy)
			return
		case OneCurve:
		}
		chosen := d.State().Columns
		chosen.Y, chosen.Replicates, chosen.Sequence = next.Y(), nil, false
		chosen.Series = chosen.Series && len(chosen.X) > 1
		d.restack(next, d.State().Table.WithoutOwnBars(chosen, d.State().Columns.Y), groupBy)
	}
}

// ownGroupColumn is the column that makes the groups if the sheet has it, and otherwise [table.None].
func (d *Document) ownGroupColumn() int {
	if column := d.groupColumn(); column < len(d.Sheet().Table.Columns) {
		return column
	}
	return table.None
}

// restack changes which columns are y. A value that was excluded stays so, if it is still of y.
func (d *Document) restack(next sheet.Sheet, chosen table.Selection, groupBy int) {
	old, setup := d.Sheet(), d.Setup()
	chosen.Guess = ""
	setup.Columns, setup.Excluded, setup.Reference = chosen, nil, nil
	for _, row := range d.State().Excluded {
		at := old.PlaceOf(int(row))
		if at.Column == table.None {
			at.Column = d.State().Columns.Y
		}
		if at.Column == chosen.Y || slices.Contains(next.Stack, at.Column) {
			first, _ := next.RowsOf(at)
			setup.Excluded = append(setup.Excluded, int32(first))
		}
	}
	if err := d.changeOver(setup, next, groupBy, groupBy == d.groupColumn()); err != nil {
		d.Fail(err)
	}
}

// offerReplicates asks about columns that look like replicates. Only the user can know that they are.
func (d *Document) offerReplicates() {
	s := d.Sheet()
	columns := s.Replicates(d.State().Columns)
	if columns == nil || d.State().Columns.Series {
		return
	}
	take := func(label string, pooling Pooling) Action {
		return Action{label, func() { d.SetYs(columns, pooling) }}
	}
	headings := slices.Compact(slices.Sorted(slices.Values(s.Headings(columns))))
	first, count := s.Table.Columns[columns[0]].Name, prose.Count(len(columns), "column")
	if len(headings) == 1 {
		question := fmt.Errorf("only the column %q is fitted, but %s have headings like it", first, count)
		d.Ask(question, take("They are replicates", OneCurve), take("Each is a group", ByColumn))
		return
	}
	groups := prose.Count(len(headings), "group")
	question := fmt.Errorf("only the column %q is fitted, but %s look like %s with replicates", first, count, groups)
	d.Ask(question, take("Fit the "+groups, ByHeading), take("Each column is a group", ByColumn))
}

// offerTyped asks about the columns that edits have filled with numbers, and that are not fitted. The question
// stands through further edits, until it is answered or dismissed.
func (d *Document) offerTyped(before sheet.Sheet, standing bool) {
	s, chosen := d.Sheet(), d.State().Columns
	if !standing {
		d.typed = nil
	}
	for _, column := range d.NumericColumns() {
		c := &s.Table.Columns[column]
		isNew := column >= len(before.Table.Columns) || !before.Table.Columns[column].HasValue()
		if isNew && c.HasValue() && c.Expressions == nil {
			d.typed = append(d.typed, column)
		}
	}
	d.typed = slices.DeleteFunc(d.typed, func(column int) bool {
		c := &s.Table.Columns[column]
		return !c.HasValue() || d.Role(column) != "" || column == d.groupColumn() || assay.NamesDilution(c.Name)
	})
	if len(d.typed) == 0 || len(chosen.X) == 0 || chosen.Series {
		return
	}
	typed, ys := slices.Clone(d.typed), s.Stack
	if ys == nil {
		ys = chosen.AllY()
	}
	ys = slices.Compact(slices.Sorted(slices.Values(slices.Concat(ys, typed))))
	names := convert.Each(typed, func(column int) string { return strconv.Quote(s.Table.Columns[column].Name) })
	actions := []Action{
		{"More replicates of y", func() { d.SetYs(ys, d.Pooling()) }},
		{"Each is a group", func() { d.SetYs(ys, ByColumn) }},
	}
	if len(typed) == 1 && s.Stack == nil {
		actions = append(actions, Action{"Error bars", func() { d.SetColumns(d.State().Columns.With(table.Sigma, typed[0])) }})
	}
	d.Ask(fmt.Errorf("the numbers in %s are not fitted yet. What are they?", prose.List(names, 3)), actions...)
	d.offer = d.notice
}
