// Package sheet edits a table as a spreadsheet does: by cells, rows and columns, with columns that are
// calculated from others, and with several columns that together are y.
//
// A [Sheet] never changes. An edit returns another, which shares the columns that it has not touched, so undo
// is a list of earlier values and no edit can reach the file that the table was read from.
package sheet

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/app/wells"
)

// Sheet is a table, with what cannot be told from its cells.
type Sheet struct {
	Table *table.Table
	// Formulas has the expression of each calculated column. It may use the columns to the left.
	Formulas map[int]string
	// Stack is the columns that together are y, in ascending order, or nil. See [Sheet.Stacked].
	Stack []int
	// Plate is what the table was made from, or nil. Only calculated columns can then be changed.
	Plate *wells.Plate
}

var errPlate = errors.New("these cells come from the plate; change its layout, exclude a well, or add a calculated column")

// Heading is the row of the columns' names.
const Heading = -1

// Place is a cell, counted from 0.
type Place struct {
	Row, Column int
}

// Block is a rectangle of cells, with both corners included.
type Block struct {
	First, Last Place
}

// Between is the block that has two cells at its corners.
func Between(a, b Place) Block {
	return Block{
		First: Place{min(a.Row, b.Row), min(a.Column, b.Column)},
		Last:  Place{max(a.Row, b.Row), max(a.Column, b.Column)},
	}
}

// Holds reports whether a cell is in the block.
func (b Block) Holds(p Place) bool {
	return b.First.Row <= p.Row && p.Row <= b.Last.Row && b.First.Column <= p.Column && p.Column <= b.Last.Column
}

// New makes a sheet with these columns and no rows.
func New(name string, columns ...string) Sheet {
	return Sheet{Table: table.FromColumns(name, columns, make([][]float64, len(columns))...)}
}

// Of is the sheet of a table that has not been edited. Its calculated columns stay so.
func Of(t *table.Table) Sheet {
	s := Sheet{Table: t, Formulas: map[int]string{}}
	for i := range t.Columns {
		if expressions := t.Columns[i].Expressions; len(expressions) == 1 {
			s.Formulas[i] = expressions[0]
		}
	}
	return s
}

// Text is what a cell or a heading shows. Beyond the table it is "".
func (s Sheet) Text(at Place) string {
	switch t := s.Table; {
	case at.Column >= len(t.Columns) || at.Row >= t.Len():
		return ""
	case at.Row == Heading:
		return t.Columns[at.Column].Label()
	default:
		return t.Columns[at.Column].Written(at.Row)
	}
}

// Within is the part of a block that lies in the table. It reports false if there is none.
func (s Sheet) Within(b Block) (Block, bool) {
	b.Last = Place{min(b.Last.Row, s.Table.Len()-1), min(b.Last.Column, len(s.Table.Columns)-1)}
	return b, b.First.Row <= b.Last.Row && b.First.Column <= b.Last.Column
}

// Validate says why s is not a sheet that this package could have made, or returns nil.
func (s Sheet) Validate() error {
	absent := func(column int) bool { return column < 0 || column >= len(s.Table.Columns) }
	named := slices.AppendSeq(slices.Clone(s.Stack), maps.Keys(s.Formulas))
	if slices.ContainsFunc(named, absent) || !slices.IsSorted(s.Stack) {
		return errors.New("the sheet names columns that its table does not have")
	}
	return s.Table.Validate()
}

// draft is a copy of s whose table and list of columns may be changed. The columns' own slices may not.
func (s Sheet) draft() Sheet {
	t := *s.Table
	t.Columns = slices.Clone(t.Columns)
	s.Table = &t
	return s
}

// Calculate makes a column, which may be the one after the last, the value of an expression in those to its left.
func (s Sheet) Calculate(column int, name, expression string) (Sheet, error) {
	s = s.draft()
	if err := s.grow(0, column+1); err != nil {
		return s, err
	}
	formulas := map[int]string{}
	maps.Copy(formulas, s.Formulas)
	formulas[column] = expression
	s.Formulas = formulas
	s.Table.Columns[column] = table.Column{Name: name}
	return s, s.recalculate()
}

// recalculate brings the calculated columns of a draft up to date.
func (s Sheet) recalculate() error {
	for _, column := range slices.Sorted(maps.Keys(s.Formulas)) {
		left, name := *s.Table, s.Table.Columns[column].Name
		left.Name, left.Columns = "the sheet", left.Columns[:column]
		calculated, err := left.Calculate(s.Formulas[column])
		if err != nil && name == s.Formulas[column] {
			return err // which names it already
		} else if err != nil {
			return fmt.Errorf("the column %q cannot be calculated: %w", name, err)
		}
		calculated.Name, calculated.Unit = name, ""
		s.Table.Columns[column] = calculated
	}
	return nil
}
