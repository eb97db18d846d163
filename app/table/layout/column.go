package layout

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/pithfit/pith/app/table/symbols"
	"github.com/pithfit/pith/app/table/value"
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

	Values []float64   // one a row, NaN where the cell has none; nil if no cell has one
	Texts  Texts       // the cells that are neither values nor empty
	Axis   *value.Axis // set if Kind is KindTime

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

// Cell is the cell in a row (from 0) as text, for a preview or as the name of a group.
func (c *Column) Cell(row int) string {
	switch {
	case c.Values == nil || math.IsNaN(c.Values[row]):
		return c.Texts.At(row)
	case c.Axis != nil:
		return c.Axis.Format(c.Values[row])
	}
	return value.Format(c.Values[row])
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

// Symbols returns the column's two symbols, as 0 and 1, if it has no others: two words, or two of -1 and
// the digits. Otherwise it returns nil.
func (c *Column) Symbols() []string {
	var seen []string
	if c.Values == nil {
		for _, word := range c.Texts.All() {
			if indexFold(seen, word) >= 0 || value.IsMissing(word) {
				continue
			}
			if seen = append(seen, word); len(seen) > 2 {
				return nil
			}
		}
	}
	var values []float64
	for _, v := range c.Values {
		if math.IsNaN(v) || slices.Contains(values, v) {
			continue
		}
		if c.Kind != KindNumber || len(values) == 2 || v != math.Trunc(v) || v < -1 || v > 9 {
			return nil
		}
		values = append(values, v)
		seen = append(seen, strconv.Itoa(int(v)))
	}
	return symbols.Order(seen)
}

// Codes gives, for so many rows, the place of each cell among the column's Symbols, or NaN.
func (c *Column) Codes(alphabet []string, rows int) []float64 {
	codes := slices.Repeat([]float64{math.NaN()}, rows)
	if c.Values == nil {
		for row, word := range c.Texts.All() {
			if code := indexFold(alphabet, word); code >= 0 && row >= 0 && row < rows {
				codes[row] = float64(code)
			}
		}
		return codes
	}
	var values []float64
	for _, symbol := range alphabet {
		values = append(values, value.ReadNumber(symbol, '.').Value)
	}
	for row, v := range c.Values {
		if code := slices.Index(values, v); code >= 0 {
			codes[row] = float64(code)
		}
	}
	return codes
}

// indexFold is the place of a word among some words, in any letter case, or -1.
func indexFold(words []string, word string) int {
	return slices.IndexFunc(words, func(other string) bool { return strings.EqualFold(other, word) })
}
