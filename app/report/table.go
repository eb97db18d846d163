package report

import (
	"iter"
	"math"
	"slices"

	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/vector"
)

// Kind is what a column holds.
type Kind int

// The kinds of column.
const (
	Words    Kind = iota
	Estimate      // a number with its error or its interval, which only a person reads
	Number
	Share // a number from 0 to 1, which a page may draw as a bar
)

// Column is the head of some cells.
type Column struct {
	Heading string
	Kind    Kind
	format  func(float64) string // nil if the cells bring their own text
}

// Numeric reports whether a program gets the column's values, and not its text.
func (c Column) Numeric() bool { return c.Kind == Number || c.Kind == Share }

// Cell is one entry of a table, and the column that it belongs in.
type Cell struct {
	Column
	Text  string
	Value float64 // at full precision, or NaN if there is none
}

// String is the cell as a person reads it.
func (c Cell) String() string {
	if c.format != nil {
		return c.format(c.Value)
	}
	return c.Text
}

func textCell(heading, text string) Cell { return Cell{Column{Heading: heading}, text, math.NaN()} }

func estimateCell(heading string, value float64, text string) Cell {
	return Cell{Column{Heading: heading, Kind: Estimate}, text, value}
}

func numberCell(heading string, value float64, format func(float64) string) Cell {
	return Cell{Column: Column{heading, Number, format}, Value: value}
}

func exactCell[N int | float64](heading string, value N) Cell {
	return numberCell(heading, float64(value), Exact)
}

func flagCell(heading string, holds bool) Cell {
	if holds {
		return exactCell(heading, 1)
	}
	return exactCell(heading, 0)
}

// Exact writes a number in the fewest digits that give it back, or nothing if it does not exist.
func Exact(v float64) string {
	if !vector.IsFinite(v) {
		return ""
	}
	return tree.Decimal(v)
}

func decimals(n int) func(float64) string {
	return func(v float64) string { return prose.Fixed(v, n) }
}

func figures(n int) func(float64) string {
	return func(v float64) string { return prose.Number(v, n) }
}

// Alignment is the side to which plain text sets a table's cells.
type Alignment int

// The alignments. An [Estimate] goes to the left in all of them.
const (
	ByKind Alignment = iota // numbers to the right, and words to the left
	Left
	Right
)

// Table is rows of cells. They are made as they are drawn, so a long table takes no memory.
type Table struct {
	Name    string // a word or two, fit for a workbook's tab
	Caption string
	Columns []Column
	Len     int
	Rows    iter.Seq[[]Cell] // each has a cell for every column, and is valid only until the next

	Align    Alignment
	Headless bool // plain text needs no headings
	ASCII    bool // the rows are known to hold only ASCII, and may be too many to go through twice
}

// tabulate makes a table with a row for each item. A row gives only the cells that it has, and the table has every
// column that any row names, so that one parameter can be compared across fits that differ in the others.
func tabulate[T any](name string, items []T, cellsOf func(T) []Cell) *Table {
	t, known := &Table{Name: name, Len: len(items)}, map[string]bool{}
	for _, item := range items {
		if cells := cellsOf(item); !t.isWhole(cells) {
			t.addColumns(distinct(cells), known)
		}
	}
	t.Rows = func(yield func([]Cell) bool) {
		places := map[string]int{}
		for i, column := range t.Columns {
			places[column.Heading] = i
		}
		for _, item := range items {
			if !yield(t.arranged(cellsOf(item), places)) {
				return
			}
		}
	}
	return t
}

// isWhole reports whether a row has just the table's columns, in order, as nearly every row does.
func (t *Table) isWhole(cells []Cell) bool {
	return slices.EqualFunc(cells, t.Columns, func(cell Cell, c Column) bool { return cell.Heading == c.Heading })
}

func (t *Table) arranged(cells []Cell, places map[string]int) []Cell {
	if t.isWhole(cells) {
		return cells
	}
	row := convert.Each(t.Columns, func(c Column) Cell { return Cell{Column: c, Value: math.NaN()} })
	for _, cell := range distinct(cells) {
		if at, kept := places[cell.Heading]; kept {
			row[at] = cell
		}
	}
	return row
}

// tableOf is tabulate for rows that are few enough to hold.
func tableOf(name string, rows [][]Cell) *Table { return tabulate(name, rows, slices.Clone) }

// addColumns puts each new column before the one that follows it in its row.
func (t *Table) addColumns(cells []Cell, known map[string]bool) {
	for i, cell := range slices.Backward(cells) {
		if known[cell.Heading] {
			continue
		}
		at := len(t.Columns)
		if i+1 < len(cells) {
			at = slices.IndexFunc(t.Columns, func(c Column) bool { return c.Heading == cells[i+1].Heading })
		}
		t.Columns, known[cell.Heading] = slices.Insert(t.Columns, at, cell.Column), true
	}
}

// distinct respells the earlier of two headings that are alike, as a user's column and one of Pith's may be.
func distinct(cells []Cell) []Cell {
	taken := make(map[string]bool, len(cells))
	for i := range slices.Backward(cells) {
		for taken[cells[i].Heading] {
			cells[i].Heading += "_"
		}
		taken[cells[i].Heading] = true
	}
	return cells
}

// trimmed leaves out the columns that are empty in every row, but for any that are to be kept.
func (t *Table) trimmed(kept ...string) *Table {
	used := map[string]bool{}
	for row := range t.Rows {
		for _, cell := range row {
			used[cell.Heading] = used[cell.Heading] || cell.Text != "" || cell.Numeric() && vector.IsFinite(cell.Value)
		}
	}
	t.Columns = slices.DeleteFunc(t.Columns, func(c Column) bool { return !used[c.Heading] && !slices.Contains(kept, c.Heading) })
	return t
}

// Headings lists those of the columns.
func (t *Table) Headings() []string {
	return convert.Each(t.Columns, func(c Column) string { return c.Heading })
}

// Texts is the table as a person reads it, the headings first.
func (t *Table) Texts() [][]string {
	texts := [][]string{t.Headings()}
	for row := range t.Rows {
		texts = append(texts, convert.Each(row, Cell.String))
	}
	return texts
}
