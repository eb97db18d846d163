package layout

import (
	"math"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/table/value"
	"github.com/pithfit/pith/models/formula/tree"
)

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
	Name    string // "column 3" if the file gives none
	Unit    string
	Aliases []string // what other header lines call it
	Kind    Kind
	Index   bool // it only numbers or identifies the rows
	Hidden  bool // a spreadsheet does not show it

	Values []float64   // one a row, NaN where the cell has none; nil if no cell has one
	Texts  Texts       // the cells that are neither values nor empty
	Axis   *value.Axis // set if Kind is KindTime

	// Spellings has the text of the values that the source writes otherwise than Cell does, such as 1.10 or
	// 5 mM. It is kept only for a column that may name groups.
	Spellings Texts

	// Expressions is how a calculated column comes from those to its left. One that is stacked from several has an
	// entry for each, which the rows take in turn, with "" for any that was not calculated.
	Expressions []string

	// Ambiguity is set if the column can be read two ways.
	Ambiguity *value.AmbiguityError
}

// Label is the column's name with its unit, as for an axis: "Time (s)".
func (c *Column) Label() string {
	namesUnit := c.Name != BareName(c.Name) && strings.HasSuffix(strings.TrimRight(c.Name, ")]"), c.Unit)
	if c.Unit == "" || namesUnit {
		return c.Name
	}
	return c.Name + " (" + c.Unit + ")"
}

// Numeric reports whether the column can be fitted or plotted.
func (c *Column) Numeric() bool { return c.Kind != KindText }

// Cell is the cell in a row (from 0) as text, for a preview.
func (c *Column) Cell(row int) string {
	switch {
	case c.Values == nil || math.IsNaN(c.Values[row]):
		return c.Texts.At(row)
	case c.Axis != nil:
		return c.Axis.Format(c.Values[row])
	}
	return tree.Decimal(c.Values[row])
}

// Written is the cell in a row as the source has it, as far as that was kept. It is the name of the row's group.
func (c *Column) Written(row int) string {
	if spelling := c.Spellings.At(row); spelling != "" {
		return spelling
	}
	return c.Cell(row)
}

// HasValue reports whether any cell has a value.
func (c *Column) HasValue() bool { return hasValue(c.Values) }

func hasValue(values []float64) bool {
	return slices.ContainsFunc(values, func(v float64) bool { return !math.IsNaN(v) })
}

// Counts reports whether the column goes up in ones from 0 or 1.
func (c *Column) Counts() bool {
	if c.Kind != KindNumber || len(c.Values) == 0 || c.Values[0] != 0 && c.Values[0] != 1 {
		return false
	}
	for i, v := range c.Values {
		if v != c.Values[0]+float64(i) {
			return false
		}
	}
	return true
}
