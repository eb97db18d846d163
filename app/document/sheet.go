package document

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/sheet"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/app/table/value"
)

// OpenBlank opens an empty sheet, to be typed into.
func (desk *Desk) OpenBlank() {
	blank := sheet.New("New sheet", "x", "y")
	columns := table.Selection{X: []int{0}, Y: 1}
	desk.OpenSetup(analysis.Setup{Table: blank.Table, Sheet: &blank, Columns: columns})
}

// Sheet is the table as the user sees and edits it.
func (d *Document) Sheet() sheet.Sheet {
	if edited := d.State().Sheet; edited != nil {
		return *edited
	}
	return sheet.Of(d.State().Table)
}

// Filling reports whether the sheet has too few rows to fit because they are still to be typed.
func (d *Document) Filling() bool {
	const leastRows = 2
	if d.State().Sheet == nil || d.State().Plate() != nil {
		return false
	}
	t, columns, complete := d.State().Table, d.State().Columns, 0
	for row := 0; row < t.Len() && complete < leastRows; row++ {
		empty := func(column int) bool { return t.Columns[column].Cell(row) == "" }
		if !empty(columns.Y) && !slices.ContainsFunc(columns.X, empty) {
			complete++
		}
	}
	return complete < leastRows
}

// SetCell writes one cell, or a heading.
func (d *Document) SetCell(at sheet.Place, text string) {
	if text != d.Sheet().Text(at) {
		d.edited(d.Sheet().Set(at, [][]string{{text}}, d.State().Options.Decimal))
	}
}

// PasteCells writes copied cells from a place on. A whole table for an empty sheet is read as a file would be.
func (d *Document) PasteCells(at sheet.Place, text string) {
	if d.State().Table.Len() == 0 && at.Column == 0 && strings.ContainsAny(strings.TrimSpace(text), "\t,; ") {
		d.desk.OpenPasted(text)
		return
	}
	cells := sheet.Split(text)
	if len(cells) == 0 {
		d.Fail(errors.New("the clipboard holds no text; copy some cells first"))
		return
	}
	if at.Row == 0 && value.HasHeadings(cells) {
		at.Row = sheet.Heading
	}
	d.edited(d.Sheet().Set(at, cells, d.State().Options.Decimal))
}

// ClearCells empties a block.
func (d *Document) ClearCells(block sheet.Block) {
	if _, some := d.Sheet().Within(block); some && block.Last.Row != sheet.Heading {
		d.edited(d.Sheet().Clear(block))
	}
}

func (d *Document) edited(next sheet.Sheet, err error) {
	before, standing := d.Sheet(), d.notice != nil && d.notice == d.offer
	d.spliced(next, err, sheet.Splice{}, sheet.Splice{})
	if d.notice == nil {
		d.offerTyped(before, standing)
	}
}

func (d *Document) spliced(next sheet.Sheet, err error, rows, columns sheet.Splice) {
	if err == nil {
		err = d.changeSheet(next, rows, columns)
	}
	if err != nil {
		d.Fail(err)
	}
}

// SpliceRows inserts or deletes rows of the sheet.
func (d *Document) SpliceRows(rows sheet.Splice) {
	next, err := d.Sheet().SpliceRows(rows)
	d.spliced(next, err, rows, sheet.Splice{})
}

// RemoveColumns deletes columns of the sheet, unless the fit needs them.
func (d *Document) RemoveColumns(columns sheet.Splice) {
	next, err := d.Sheet().RemoveColumns(columns)
	d.spliced(next, err, sheet.Splice{}, columns)
}

// Calculate makes a column, which may be the one after the last, the value of an expression. name may be "".
func (d *Document) Calculate(column int, name, expression string) error {
	if expression = strings.TrimSpace(expression); expression == "" {
		return errors.New("type an expression in the columns")
	}
	next, err := d.Sheet().Calculate(column, cmp.Or(strings.TrimSpace(name), expression), expression)
	if err != nil {
		return err
	}
	return d.changeSheet(next, sheet.Splice{}, sheet.Splice{})
}

// changeSheet makes an edited sheet the current one.
func (d *Document) changeSheet(next sheet.Sheet, rows, columns sheet.Splice) error {
	setup, groupBy, err := d.carried(next, rows, columns)
	if err != nil {
		return err
	}
	return d.changeOver(setup, next, groupBy, true)
}

// carried is the setup with its choices of columns and rows, and the column of the groups, as they are after some splices.
func (d *Document) carried(next sheet.Sheet, rows, columns sheet.Splice) (analysis.Setup, int, error) {
	old, setup := d.Sheet(), d.Setup()
	var lost error
	follow := func(column int) int {
		if column >= len(old.Table.Columns) { // one of the stacked table's own
			if len(next.Stack) == 0 {
				lost = errors.New("those columns are y; choose another y first")
			}
			return column - old.Y() + next.Y()
		}
		moved, kept := columns.Follow(column)
		if !kept {
			lost = fmt.Errorf("the column %q is in use; choose another in its place first", old.Table.Columns[column].Name)
		}
		return moved
	}
	setup.Columns = followed(setup.Columns, follow)
	groupBy := follow(d.groupColumn())
	if lost != nil {
		return setup, groupBy, lost
	}
	setup.Excluded = nil
	for _, row := range d.State().Excluded {
		at := old.PlaceOf(int(row))
		row, rowKept := rows.Follow(at.Row)
		column, columnKept := columns.Follow(at.Column)
		if rowKept && columnKept && row < next.Table.Len() {
			first, _ := next.RowsOf(sheet.Place{Row: row, Column: column})
			setup.Excluded = append(setup.Excluded, int32(first))
		}
	}
	return setup, groupBy, nil
}

func followed(columns table.Selection, follow func(int) int) table.Selection {
	all := func(old []int) (moved []int) {
		for _, column := range old {
			moved = append(moved, follow(column))
		}
		return moved
	}
	for role, column := range columns.Roles {
		columns = columns.With(role, follow(column))
	}
	columns.X, columns.Replicates = all(columns.X), all(columns.Replicates)
	columns.Y = follow(columns.Y)
	return columns
}

// changeOver makes setup the current state, on the table of a sheet.
func (d *Document) changeOver(setup analysis.Setup, next sheet.Sheet, groupBy int, sameGroups bool) error {
	setup, err := d.onSheet(setup, next, groupBy, sameGroups)
	if err == nil {
		d.Change(setup)
	}
	return err
}

// onSheet puts a setup on the table of a sheet, with its groups found afresh.
func (d *Document) onSheet(setup analysis.Setup, next sheet.Sheet, groupBy int, sameGroups bool) (_ analysis.Setup, err error) {
	if setup.Table, err = next.Stacked(); err != nil {
		return setup, err
	}
	setup.Sheet = &next
	return d.regrouped(setup, groupBy, sameGroups)
}
