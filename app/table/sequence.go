package table

import (
	"bytes"
	"context"
	"fmt"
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

// parseString reads a text that is only a string of two symbols, after any comments and a title.
// For any other text it returns nil.
func parseString(text string) (*Table, error) {
	var lines []string // the first few
	start, number := 0, 0
	for at := 0; at < len(text) && len(lines) < 3; {
		line, next := lineAt(text, at)
		if _, comment := (dialect{}).comment(line); !comment && trim(line) != "" {
			lines = append(lines, trim(line))
		}
		if len(lines) == 0 {
			start, number = next, number+1
		}
		at = next
	}
	if len(lines) == 0 {
		return nil, nil
	}
	sequence, err := readSymbols(text[start:], number+1)
	if sequence == nil && err == nil && len(lines) > 1 && len(lines[1]) >= longString {
		_, start = lineAt(text, start)
		if !strings.ContainsAny(lines[0], ",;\t") || !strings.ContainsAny(lines[1], ",;\t") {
			if sequence, _ = readSymbols(text[start:], number+2); sequence != nil && (len(lines) == 2 || !strings.Contains(lines[1], " ") || len(strings.Fields(lines[0])) != len(strings.Fields(lines[1]))) {
				return &Table{Sequence: sequence, Notes: []string{fmt.Sprintf("Line %d was taken as a title.", number+1)}}, nil
			}
		}
		return nil, nil
	}
	if sequence == nil {
		return nil, err
	}
	return &Table{Sequence: sequence}, nil
}

// longString is the length from which a line of 0s and 1s is taken for symbols, not for numbers.
const longString = 8

// readSymbols reads a text of two symbols that starts on the given line, or returns nil.
func readSymbols(text string, firstLine int) (*Sequence, error) {
	var seen []string
	var codes [256]byte // 1 and 2 for the symbols in order of appearance
	var bits []byte
	lines, shortest, previous, longest := 0, math.MaxInt, math.MaxInt, 0
	for at, number := 0, firstLine; at < len(text); number++ {
		var line string
		line, at = lineAt(text, at)
		if _, comment := (dialect{}).comment(line); comment {
			continue
		}
		before := len(bits)
		if len(line) > 1<<16 {
			bits = slices.Grow(bits, len(line))
		}
		for i := range len(line) {
			b := line[i]
			switch {
			case codes[b] != 0:
			case b <= ' ' || strings.IndexByte(`,;"'[]`, b) >= 0:
				continue
			case len(seen) < 2 && (isDigit(b) || leadingLetters(line[i:i+1]) != "" || b == '+' || b == '-'):
				seen = append(seen, line[i:i+1])
				codes[strings.ToLower(line[i : i+1])[0]], codes[strings.ToUpper(line[i : i+1])[0]] = byte(len(seen)), byte(len(seen))
			case i >= 3*longString && len(bits)-before == i && strings.Trim(strings.Join(seen, ""), "01HTht") == "" && !strings.ContainsAny(line, ",;\t."):
				return nil, fmt.Errorf("line %d: character %d is %s, in a string of %s", number, i+1, quote(string([]rune(line[i:min(len(line), i+4)])[:1])), strings.Join(seen, " and "))
			default:
				return nil, nil
			}
			bits = append(bits, codes[b]-1)
		}
		if count := len(bits) - before; count > 0 {
			lines, shortest, previous, longest = lines+1, min(shortest, previous), count, max(longest, count)
			if lines > MaxRows {
				return nil, tooLong()
			}
			if len(bits) > maxSymbols {
				return nil, &LimitError{"100,000,000 symbols"}
			}
		}
	}
	symbols, ok := orderSymbols(seen)
	digits := countDigits(strings.Join(seen, ""))
	switch {
	case !ok || len(bits) < 2 || digits == 1 && len(seen) == 2: // 1, -1 is for the reader of numbers
		return nil, nil
	case digits > 0 && lines > 1 && longest > 1 && shortest < longString: // 10, 11, 100, or a table
		return nil, nil
	case digits > 0 && symbols != [2]string{"0", "1"} && longest > 1 && len(bits) < longString:
		return nil, nil
	}
	if seen[0] == symbols[1] {
		for i := range bits {
			bits[i] ^= 1
		}
	}
	return &Sequence{Bits: bits, Symbols: []string{strings.Clone(symbols[0]), strings.Clone(symbols[1])}}, nil
}

// parseWords reads a text with no numbers, which is data only if it is a list of two words, perhaps
// under a heading.
func parseWords(ctx context.Context, text string) (*Table, error) {
	t := &Table{Columns: []Column{{Name: unnamed(0), Kind: KindText}}}
	c := &t.Columns[0]
	var seen, cells []string
	first, number := "", int32(0)
	for line := range strings.Lines(text) {
		if number++; number%4096 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if _, comment := (dialect{}).comment(line); comment || isBlank(line) {
			continue
		}
		cells = dialect{separator: '\n'}.split(cells, strings.Trim(line, ",;\t\r\n"))
		word := cells[0]
		if len(t.Lines) == 0 {
			first = word
		} else if !isMissing(word) && !slices.ContainsFunc(seen, func(s string) bool { return strings.EqualFold(s, word) }) {
			seen = append(seen, word)
		}
		if len(seen) > 2 {
			return nil, errNoTable
		}
		if len(t.Lines) > MaxRows {
			return nil, tooLong()
		}
		c.Texts.Add(len(t.Lines), word)
		t.Lines = append(t.Lines, number)
	}
	if _, ok := c.symbols(); !ok && len(t.Lines) > 0 {
		var rest Texts
		for row := range len(t.Lines) - 1 {
			rest.Add(row, string(c.Texts.item(row+1)))
		}
		(&header{names: []string{first}}).describe(c, 0)
		c.Texts, t.Lines = rest, t.Lines[1:]
	}
	if _, ok := c.symbols(); !ok || len(t.Lines) < 3 {
		return nil, errNoTable
	}
	return t, nil
}
