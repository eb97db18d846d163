package layout

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/pithfit/pith/app/table/symbols"
	"github.com/pithfit/pith/app/table/value"
)

// Words lists the different words in a column, in any letter case. It stops at one more than most.
func (c *Column) Words(most int) []string {
	var seen []string
	for _, word := range c.Texts.All() {
		if indexFold(seen, word) >= 0 || value.IsMissing(word) {
			continue
		}
		if seen = append(seen, word); len(seen) > most {
			break
		}
	}
	return seen
}

// wholeNumbers lists the different values in order, or returns nil if there are more than most or any is not whole.
func (c *Column) wholeNumbers(most int) []float64 {
	var seen []float64
	for _, v := range c.Values {
		if math.IsNaN(v) || slices.Contains(seen, v) {
			continue
		}
		if c.Kind != KindNumber || len(seen) == most || v != math.Trunc(v) || math.Abs(v) > math.MaxInt32 {
			return nil
		}
		seen = append(seen, v)
	}
	slices.Sort(seen)
	return seen
}

// Alphabet returns the column's different words or whole numbers in order, if they could be the symbols of a
// sequence. Otherwise it returns nil.
func (c *Column) Alphabet() []string {
	if c.Values == nil {
		return symbols.Order(c.Words(symbols.Most))
	}
	var spelt []string
	for _, v := range c.wholeNumbers(symbols.Most) {
		spelt = append(spelt, strconv.Itoa(int(v)))
	}
	if len(spelt) < 2 {
		return symbols.Order(spelt)
	}
	return spelt
}

// Symbols is the Alphabet if that is plainly a pair of symbols: two words, or two of -1 and the digits.
// Otherwise it is nil.
func (c *Column) Symbols() []string {
	isSymbol := func(v float64) bool { return v >= -1 && v <= 9 }
	if c.Values == nil {
		if len(c.Words(2)) > 2 {
			return nil
		}
	} else if values := c.wholeNumbers(2); values == nil || !isSymbol(values[0]) || !isSymbol(values[len(values)-1]) {
		return nil
	}
	return c.Alphabet()
}

// Repeats reports whether the column has an Alphabet whose symbols come often enough to be no list of names.
func (c *Column) Repeats() bool {
	size := len(c.Alphabet())
	return size > 0 && symbols.Recur(max(len(c.Values), c.Texts.Len()), size)
}

// Codes gives, for so many rows, the place of each cell in the column's alphabet, or NaN.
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
