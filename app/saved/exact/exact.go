// Package exact writes float64 values in JSON so that they read back as they were, those that JSON has no
// number for included. Every version of the saved format uses it, so what it reads can never change.
package exact

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
	"strings"
)

func finite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }

// Number is a single value. NaN and the infinities are strings.
type Number float64

// MarshalJSON writes the value at full precision.
func (n Number) MarshalJSON() ([]byte, error) {
	text := strconv.FormatFloat(float64(n), 'g', -1, 64)
	if !finite(float64(n)) {
		text = `"` + text + `"`
	}
	return []byte(text), nil
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (n *Number) UnmarshalJSON(text []byte) error {
	v, err := strconv.ParseFloat(strings.Trim(string(text), `"`), 64)
	*n = Number(v)
	return err
}

// Numbers is a column of values. One that is not finite is null, and reads back as NaN.
type Numbers []float64

// MarshalJSON writes the values at full precision.
func (n Numbers) MarshalJSON() ([]byte, error) {
	const usualWidth = 12
	out := append(make([]byte, 0, usualWidth*len(n)+len("[]")), '[')
	for i, v := range n {
		if i > 0 {
			out = append(out, ',')
		}
		if finite(v) {
			out = strconv.AppendFloat(out, v, 'g', -1, 64)
		} else {
			out = append(out, "null"...)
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
				return fmt.Errorf("a column holds %.40q, which is not a number", item)
			}
		}
		*n = append(*n, v)
	}
	return nil
}
