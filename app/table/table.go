// Package table turns files and pasted text into columns, and a choice of columns into [registry.Data].
//
// It reads delimited text, whitespace-separated text and .xlsx workbooks, and finds the table among
// whatever titles, settings and footers surround it. It drops or reinterprets no row in silence: see
// [Extract.Skipped], [Table.Notes] and [AmbiguityError].
//
// The steps are [ReadFile], [Read] or [ReadText]; then [Table.Select]; then [Table.Extract].
package table

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Table is the table found in a file. It is plain data, which encoding/json writes and reads back
// whole. Call [Table.Validate] on one that was not made by this package.
type Table struct {
	Name   string   `json:"name"`             // what messages call the source
	Sheet  string   `json:"sheet,omitempty"`  // the sheet that was read, if the source is a workbook
	Sheets []string `json:"sheets,omitempty"` // all the workbook's sheets

	Columns []Column `json:"columns,omitempty"`
	Lines   []int32  `json:"lines,omitempty"` // for each row, its line of the file or row of the sheet, from 1

	// Sequence is set, and there are no columns, if the source is only a string of two symbols.
	Sequence *Sequence `json:"sequence,omitempty"`

	Skipped []Skip   `json:"skipped,omitempty"` // lines among the rows that are not rows
	Notes   []string `json:"notes,omitempty"`   // sentences for the user on how the source was read
}

// Kind is what most of a column's cells hold.
type Kind string

// The kinds of column. An empty column is of KindText.
const (
	KindNumber Kind = "number"
	KindTime   Kind = "time" // dates or times, as numbers on the column's Axis
	KindText   Kind = "text"
)

// Column is one column of a table.
type Column struct {
	Name    string   `json:"name"` // "column 3" if the file gives none
	Unit    string   `json:"unit,omitempty"`
	Aliases []string `json:"aliases,omitempty"` // what other header lines call it
	Kind    Kind     `json:"kind"`
	Index   bool     `json:"index,omitempty"` // it only numbers or identifies the rows

	Values Numbers `json:"values,omitempty"` // one a row, NaN where the cell has none; nil if no cell has one
	Texts  Texts   `json:"texts,omitzero"`   // the cells that are neither values nor empty
	Axis   *Axis   `json:"axis,omitempty"`   // set if Kind is KindTime

	// Ambiguity is set if the column can be read two ways. Extract returns it if the column is used.
	Ambiguity *AmbiguityError `json:"ambiguity,omitempty"`
}

// Sequence is a string of two symbols.
type Sequence struct {
	Bits    []byte   `json:"bits"`    // one 0 or 1 a symbol
	Symbols []string `json:"symbols"` // what stands for 0 and for 1
}

// Skip is a line that was left out, and why.
type Skip struct {
	Line   int    `json:"line"`
	Reason string `json:"reason"`
}

// Len is the number of rows, or of symbols if the table is a Sequence.
func (t *Table) Len() int {
	if t.Sequence != nil {
		return len(t.Sequence.Bits)
	}
	return len(t.Lines)
}

// Label is the column's name with its unit, as for an axis: "Time (s)".
func (c *Column) Label() string {
	if c.Unit == "" || strings.HasSuffix(strings.TrimRight(c.Name, ")]"), c.Unit) && c.Name != bareName(c.Name) {
		return c.Name
	}
	return c.Name + " (" + c.Unit + ")"
}

// Numeric reports whether the column can be fitted or plotted.
func (c *Column) Numeric() bool { return c.Kind != KindText }

// Cell is the cell in a row (from 0) as text, for a preview or as the name of a group.
func (c *Column) Cell(row int) string {
	switch {
	case c.Values == nil || math.IsNaN(c.Values[row]):
		return c.Texts.At(row)
	case c.Axis != nil:
		return c.Axis.Format(c.Values[row])
	}
	return formatNumber(c.Values[row])
}

func formatNumber(v float64) string {
	if size := math.Abs(v); size >= 1e-4 && size < 1e16 {
		return strconv.FormatFloat(v, 'f', -1, 64)
	}
	return strconv.FormatFloat(v, 'g', -1, 64)
}

// Validate says why t is not a table that this package could have made, or returns nil.
func (t *Table) Validate() error {
	if t.Sequence != nil {
		if s := t.Sequence; len(t.Columns) > 0 || len(s.Bits) == 0 || int(slices.Max(s.Bits)) >= len(s.Symbols) {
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
		case (c.Kind == KindTime) != (c.Axis != nil), c.Axis != nil && c.Axis.seconds() == 0:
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
		c.Name = cmp.Or(c.Name, unnamed(i))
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

func unnamed(column int) string { return "column " + strconv.Itoa(column+1) }

// bareName is a name without a unit in brackets at its end.
func bareName(name string) string {
	if at := strings.LastIndexAny(name, "(["); at > 0 && strings.ContainsAny(name[len(name)-1:], ")]") {
		return strings.TrimSpace(name[:at])
	}
	return name
}
