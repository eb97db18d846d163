package layout

import (
	"iter"
	"slices"
)

// Texts holds some of the cells of a column end to end, so that a million cost three allocations.
// The zero value holds none.
type Texts struct {
	rows   []int32 // ascending
	ends   []uint32
	joined []byte
}

// Add appends the text of a row, which must come after all rows added so far.
func (t *Texts) Add(row int, text string) {
	t.joined = append(t.joined, text...)
	t.rows = append(t.rows, int32(row))
	t.ends = append(t.ends, uint32(len(t.joined)))
}

// Len is the number of rows that have a text.
func (t *Texts) Len() int { return len(t.rows) }

// At is the text in a row, or "".
func (t *Texts) At(row int) string {
	i, found := slices.BinarySearch(t.rows, int32(row))
	if !found {
		return ""
	}
	_, text := t.Item(i)
	return text
}

// Item is the text that was added i-th, from 0, and its row.
func (t *Texts) Item(i int) (row int, text string) {
	start := uint32(0)
	if i > 0 {
		start = t.ends[i-1]
	}
	return int(t.rows[i]), string(t.joined[start:t.ends[i]])
}

// All gives each row that has a text, and the text.
func (t *Texts) All() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for i := range t.rows {
			if !yield(t.Item(i)) {
				return
			}
		}
	}
}

// Pick is the texts of some rows, which must ascend, each numbered by its place among them.
func (t *Texts) Pick(rows []int32) (picked Texts) {
	for row, text := range t.All() {
		if at, isKept := slices.BinarySearch(rows, int32(row)); isKept {
			picked.Add(at, text)
		}
	}
	return picked
}

// extend appends the cells of other, moved down by shift rows.
func (t *Texts) extend(other *Texts, shift int) {
	base := uint32(len(t.joined))
	t.joined = append(t.joined, other.joined...)
	t.rows = slices.Grow(t.rows, len(other.rows))
	t.ends = slices.Grow(t.ends, len(other.rows))
	for i, row := range other.rows {
		t.rows = append(t.rows, row+int32(shift))
		t.ends = append(t.ends, base+other.ends[i])
	}
}
