package table

import (
	"bytes"
	"math"
	"slices"
	"strings"
)

// usualPairs are the symbols whose order is known, each pair as 0 and then 1.
const usualPairs = "0 1 t h tails heads tail head f t false true n y no yes f s failure success fail pass l w loss win off on - +"

// orderSymbols puts one or two symbols in the order 0, 1. Outside the usual pairs, the later in the
// alphabet is 1. A lone symbol must belong to a usual pair.
func orderSymbols(seen []string) (symbols [2]string, ok bool) {
	for pair := range slices.Chunk(strings.Fields(usualPairs), 2) {
		symbols, ok = [2]string(pair), len(seen) > 0
		for _, symbol := range seen {
			at := slices.Index(pair, strings.ToLower(symbol))
			if ok = ok && at >= 0; ok {
				symbols[at] = symbol
			}
		}
		if ok {
			return symbols, true
		}
	}
	if len(seen) != 2 {
		return symbols, false
	}
	if strings.ToLower(seen[0]) > strings.ToLower(seen[1]) {
		return [2]string{seen[1], seen[0]}, true
	}
	return [2]string(seen), true
}

// symbols returns the column's two symbols if it has no others: two words, or two of -1 and the digits.
func (c *Column) symbols() ([2]string, bool) {
	var seen []string
	var values []float64
	for _, v := range c.Values {
		if math.IsNaN(v) || slices.Contains(values, v) {
			continue
		}
		if c.Kind != KindNumber || len(values) == 2 || v != math.Trunc(v) || v < -1 || v > 9 {
			return [2]string{}, false
		}
		values, seen = append(values, v), append(seen, formatNumber(v+0))
	}
	for i := 0; c.Values == nil && i < len(c.Texts.rows); i++ {
		text := c.Texts.item(i)
		if slices.ContainsFunc(seen, func(s string) bool { return bytes.EqualFold([]byte(s), text) }) || isMissing(string(text)) {
			continue
		}
		if seen = append(seen, string(text)); len(seen) > 2 {
			return [2]string{}, false
		}
	}
	return orderSymbols(seen)
}

// bits is the column as 0, 1, and NaN where it holds neither symbol.
func (c *Column) bits(symbols [2]string, rows int) []float64 {
	bits := slices.Repeat([]float64{math.NaN()}, rows)
	one := readNumber(symbols[1], '.').value
	for row, v := range c.Values {
		if v == one {
			bits[row] = 1
		} else if !math.IsNaN(v) {
			bits[row] = 0
		}
	}
	for i, row := range c.Texts.rows {
		for bit, symbol := range symbols {
			if c.Values == nil && row >= 0 && int(row) < rows && bytes.EqualFold(c.Texts.item(i), []byte(symbol)) {
				bits[row] = float64(bit)
			}
		}
	}
	return bits
}
