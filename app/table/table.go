// Package table turns files and pasted text into columns, and a choice of columns into [registry.Data].
//
// It reads text, JCAMP-DX, Prism's .pzfx and .xlsx, .xls and .ods workbooks, and finds the table among
// whatever titles, settings and footers surround it. It drops or reinterprets no row in silence: see
// [Extract.Skipped], [Table.Notes] and [AmbiguityError].
//
// The steps are [ReadFile], [Read] or [ReadText]; then [Table.Select] or [Table.Choose];
// then [Table.Extract].
//
// This package is the front door. Behind it the stages run one way: text and workbook turn bytes into a
// grid of cells, layout finds the table in a grid, and value reads one cell.
package table

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/pithfit/pith/app/table/layout"
	"github.com/pithfit/pith/app/table/symbols"
	"github.com/pithfit/pith/app/table/value"
)

// Table is the table found in a file. It is plain data. Call [Table.Validate] on one that was not made by
// this package.
type Table struct {
	Name   string   // what messages call the source
	Sheet  string   // the sheet that was read, if the source is a workbook
	Sheets []string // all the workbook's sheets

	// What the workbook does not show, beside the columns that are Hidden. The sheet that was read is not listed.
	HiddenSheets []string
	HiddenLines  []int32 // ascending

	Columns []Column
	Lines   []int32 // for each row, its line of the file or row of the sheet, from 1

	// Sequence is set, and there are no columns, if the source is only a string of symbols.
	Sequence *Sequence

	// IsPlate says that the rows are the wells of a plate, which need a layout before anything can be fitted.
	IsPlate bool

	// SkipsLimits says that a cell such as <3 has no value, as in the saved files that were fitted without such rows.
	SkipsLimits bool

	Skipped []Skip   // lines among the rows that are not rows
	Notes   []string // sentences for the user on how the source was read
}

type (
	// Column is one column of a table. Like the other parts, it is defined by the stage that makes it.
	Column = layout.Column
	// Kind is what most of a column's cells hold.
	Kind = layout.Kind
	// Texts holds some of the cells of a column.
	Texts = layout.Texts
	// Skip is a line that was left out, and why.
	Skip = layout.Skip
	// Axis says what the values of a column of dates or times count.
	Axis = value.Axis
	// Sequence is a string of symbols.
	Sequence = symbols.Sequence
)

// The kinds of column.
const (
	KindNumber = layout.KindNumber
	KindTime   = layout.KindTime
	KindText   = layout.KindText
)

// Len is the number of rows, or of symbols if the table is a Sequence.
func (t *Table) Len() int {
	if t.Sequence != nil {
		return len(t.Sequence.Bits)
	}
	return len(t.Lines)
}

func (t *Table) note(format string, args ...any) {
	t.Notes = append(t.Notes, fmt.Sprintf(format, args...))
}

// Validate says why t is not a table that this package could have made, or returns nil.
func (t *Table) Validate() error {
	if s := t.Sequence; s != nil {
		if len(t.Columns) > 0 || len(s.Bits) == 0 || int(slices.Max(s.Bits)) >= len(s.Symbols) {
			return errors.New("the sequence is damaged")
		}
		return nil
	}
	if len(t.Columns) == 0 {
		return errors.New("the table has no columns")
	}
	for i := range t.Columns {
		c := &t.Columns[i]
		switch {
		case c.Kind != KindNumber && c.Kind != KindTime && c.Kind != KindText:
			return fmt.Errorf("column %d is of the unknown kind %q", i+1, c.Kind)
		case (c.Numeric() || c.Values != nil) && len(c.Values) != t.Len():
			return fmt.Errorf("column %d has %d values for %d rows", i+1, len(c.Values), t.Len())
		case (c.Kind == KindTime) != (c.Axis != nil), c.Axis != nil && c.Axis.Seconds() == 0:
			return fmt.Errorf("column %d has a damaged time axis", i+1)
		}
	}
	return nil
}

// FromColumns makes a table of columns of numbers, all of one length, such as simulated data.
func FromColumns(name string, names []string, columns ...[]float64) *Table {
	t := &Table{Name: name}
	for i, values := range columns {
		c := Column{Kind: KindNumber, Values: values}
		if i < len(names) {
			c.Name = names[i]
		}
		c.Name = cmp.Or(c.Name, layout.Unnamed(i))
		t.Columns = append(t.Columns, c)
	}
	if len(columns) > 0 {
		t.Lines = make([]int32, len(columns[0]))
	}
	for i := range t.Lines {
		t.Lines[i] = int32(i + 1)
	}
	return t
}
