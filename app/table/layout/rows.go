package layout

import (
	"math"
	"slices"

	"github.com/pithfit/pith/app/table/grid"
)

// oddity is the way in which a line falls short of a full row.
type oddity uint8

const (
	fullRow    oddity = iota
	partialRow        // a row with no value in half its columns or more
	labelRow          // a row with text where its first value should be
	prose             // no row: it has no values
	misfit            // no row: its cells cannot be matched to the columns
	disabled          // no row: it is behind a comment mark
)

func (o oddity) isRow() bool { return o == fullRow || o == partialRow || o == labelRow }

type oddLine struct {
	start int   // its position in the grid
	line  int32 // its number
	row   int32 // how many rows come before it
	kind  oddity
}

// rows is what was read from some stretch of a grid, a column at a time.
type rows struct {
	lines   []int32
	values  [][]float64
	texts   []Texts
	tallies []tally
	odd     []oddLine
	widest  int // the most cells in a row, up to the last that is not empty

	divided [][]grid.Cell // the first rows of a wide table, once cellsByRow has been through them
	resume  int           // the position of the last of those
}

// newRows makes room for count rows. It reuses the memory of old, which may be nil.
func newRows(count, width int, old *rows) *rows {
	r := &rows{values: make([][]float64, width)}
	if old != nil && cap(old.lines) >= count {
		r.lines = old.lines[:count]
		copy(r.values, old.values)
	} else {
		r.lines = make([]int32, count)
	}
	for c := range r.values {
		r.values[c] = slices.Grow(r.values[c][:0], count)[:count]
	}
	return r
}

// part lends out the room for some of the rows, so that parts can be read at once with no copy.
func (r *rows) part(start, count int) *rows {
	width, end := len(r.values), start+count
	part := &rows{lines: r.lines[start:start:end], texts: make([]Texts, width), tallies: make([]tally, width)}
	for _, column := range r.values {
		part.values = append(part.values, column[start:end])
	}
	return part
}

// join closes the gaps between the parts.
func (r *rows) join(parts []*rows) {
	r.texts = make([]Texts, len(r.values))
	r.tallies = make([]tally, len(r.values))
	count := 0
	for _, part := range parts {
		copy(r.lines[count:], part.lines)
		for c := range r.values {
			copy(r.values[c][count:], part.values[c][:len(part.lines)])
			r.texts[c].extend(&part.texts[c], count)
			r.tallies[c].add(&part.tallies[c])
		}
		for _, odd := range part.odd {
			odd.row += int32(count)
			r.odd = append(r.odd, odd)
		}
		count += len(part.lines)
		r.widest = max(r.widest, part.widest)
	}
	r.lines = r.lines[:count]
	for c := range r.values {
		r.values[c] = r.values[c][:count]
	}
}

// within returns a block's first row, and the row after its last.
func (r *rows) within(b *block) (first, end int) {
	first, _ = slices.BinarySearch(r.lines, int32(b.first))
	end, _ = slices.BinarySearch(r.lines, int32(b.last+1))
	return first, end
}

func (r *rows) hasValue(column, row int) bool { return !math.IsNaN(r.values[column][row]) }

func (r *rows) isEmpty(column, row int) bool {
	return !r.hasValue(column, row) && r.texts[column].At(row) == ""
}
