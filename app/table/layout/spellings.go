package layout

import (
	"math"
	"slices"
)

// KeepSpellings fills in the Spellings of some columns from the grid. The table must be as it was found.
func (t *Table) KeepSpellings(columns []int) {
	columns = slices.Compact(slices.Sorted(slices.Values(columns)))
	columns = slices.DeleteFunc(columns, func(place int) bool {
		c := &t.Columns[place]
		return c.Values == nil || c.Spellings.Len() > 0
	})
	if t.cells == nil || len(columns) == 0 {
		return
	}
	for row, cells := range t.cells {
		for _, place := range columns {
			c := &t.Columns[place]
			if place >= len(cells) || math.IsNaN(c.Values[row]) {
				continue
			}
			if cell := cells[place]; cell.IsWritten() && cell.Text != c.Cell(row) {
				c.Spellings.Add(row, cell.Text)
			}
		}
	}
}
