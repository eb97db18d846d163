package table

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
)

// Numbers is a column of values. In JSON, NaN is null.
type Numbers []float64

// MarshalJSON writes the values at full precision.
func (n Numbers) MarshalJSON() ([]byte, error) {
	out := append(make([]byte, 0, 12*len(n)+2), '[')
	for i, v := range n {
		if i > 0 {
			out = append(out, ',')
		}
		if math.IsNaN(v) || math.IsInf(v, 0) {
			out = append(out, "null"...)
		} else {
			out = strconv.AppendFloat(out, v, 'g', -1, 64)
		}
	}
	return append(out, ']'), nil
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (n *Numbers) UnmarshalJSON(data []byte) error {
	*n = nil
	list := bytes.Trim(data, "[] \t\r\n")
	if len(list) == 0 || string(data) == "null" {
		return nil
	}
	*n = make(Numbers, 0, bytes.Count(list, []byte(","))+1)
	for item := range bytes.SplitSeq(list, []byte(",")) {
		v := math.NaN()
		if item = bytes.TrimSpace(item); string(item) != "null" {
			var err error
			if v, err = strconv.ParseFloat(string(item), 64); err != nil {
				return fmt.Errorf("a column holds %s, which is not a number", quote(string(item)))
			}
		}
		*n = append(*n, v)
	}
	return nil
}

// Texts holds the text cells of a column end to end, so that a million cost three allocations.
// The zero value holds none.
type Texts struct {
	rows   []int32 // ascending
	ends   []uint32
	joined []byte
}

// Add appends the text of a row, which must come after all rows added so far.
func (t *Texts) Add(row int, text string) {
	t.joined = append(t.joined, text...)
	t.rows, t.ends = append(t.rows, int32(row)), append(t.ends, uint32(len(t.joined)))
}

// At is the text in a row, or "".
func (t *Texts) At(row int) string {
	i, found := slices.BinarySearch(t.rows, int32(row))
	if !found {
		return ""
	}
	return string(t.item(i))
}

func (t *Texts) item(i int) []byte {
	if i == 0 {
		return t.joined[:t.ends[0]]
	}
	return t.joined[t.ends[i-1]:t.ends[i]]
}

// extend appends the cells of other, moved down by shift rows.
func (t *Texts) extend(other *Texts, shift int) {
	base := uint32(len(t.joined))
	t.joined = append(t.joined, other.joined...)
	t.rows, t.ends = slices.Grow(t.rows, len(other.rows)), slices.Grow(t.ends, len(other.rows))
	for i, row := range other.rows {
		t.rows, t.ends = append(t.rows, row+int32(shift)), append(t.ends, base+other.ends[i])
	}
}

type savedTexts struct {
	Rows  []int32  `json:"rows"`
	Cells []string `json:"cells"`
}

// MarshalJSON writes the rows and their texts as two lists.
func (t Texts) MarshalJSON() ([]byte, error) {
	saved := savedTexts{Rows: t.rows, Cells: make([]string, len(t.rows))}
	for i := range saved.Cells {
		saved.Cells[i] = string(t.item(i))
	}
	return json.Marshal(saved)
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (t *Texts) UnmarshalJSON(data []byte) error {
	var saved savedTexts
	if err := json.Unmarshal(data, &saved); err != nil {
		return err
	}
	if len(saved.Rows) != len(saved.Cells) || !slices.IsSorted(saved.Rows) {
		return errors.New("a column's text cells are damaged")
	}
	*t = Texts{}
	for i, row := range saved.Rows {
		t.Add(int(row), saved.Cells[i])
	}
	return nil
}
