package layout

import (
	"context"
	"iter"
	"strings"

	"github.com/pithfit/pith/app/table/grid"
	"github.com/pithfit/pith/app/table/symbols"
	"github.com/pithfit/pith/app/table/value"
)

// FindWords reads a single column with no numbers, given as the line and text of each cell. That is data
// only if it is a sequence of a few words, perhaps under a heading. Otherwise the error is [grid.ErrNoTable].
func FindWords(ctx context.Context, words iter.Seq2[int, string]) (*Table, error) {
	t := &Table{Columns: []Column{{Name: Unnamed(0), Kind: KindText}}}
	c := &t.Columns[0]
	var seen []string // below the first line
	for line, word := range words {
		if len(t.Lines) > 0 && !value.IsMissing(word) && indexFold(seen, word) < 0 {
			seen = append(seen, word)
		}
		switch {
		case len(seen) > symbols.Most, len(seen) > 2 && !value.IsMissing(word) && isProse(word):
			return nil, grid.ErrNoTable
		case len(t.Lines) > grid.MaxRows:
			return nil, grid.ErrTooLong
		case line%4096 == 0 && ctx.Err() != nil:
			return nil, ctx.Err()
		}
		c.Texts.Add(len(t.Lines), word)
		t.Lines = append(t.Lines, int32(line))
	}
	if len(t.Lines) < 3 {
		return nil, grid.ErrNoTable
	}
	first, standsAlone := c.Texts.At(0), t.Lines[0] < t.Lines[1]
	if standsAlone && c.Symbols() == nil && indexFold(seen, first) < 0 && !isLetterAmong(first, seen) {
		if len(seen) > 2 {
			t.note("Line %d was taken as a heading.", t.Lines[0])
		}
		t.takeHeading()
	}
	if len(t.Lines) < 3 || c.Symbols() == nil && !c.Repeats() {
		return nil, grid.ErrNoTable
	}
	return t, nil
}

func isProse(cell string) bool {
	const longestSymbol = 24
	return len(cell) > longestSymbol || strings.ContainsAny(cell, ",;\t.")
}

// isLetterAmong reports whether a word and several others are all single capitals, as the symbols of a protein are.
func isLetterAmong(word string, others []string) bool {
	isCapital := func(word string) bool { return len(word) == 1 && word[0] >= 'A' && word[0] <= 'Z' }
	return len(others) > 2 && isCapital(word) && isCapital(others[0]) && word != "X" && word != "Y"
}

// takeHeading makes the first word of a list its name.
func (t *Table) takeHeading() {
	c := &t.Columns[0]
	h := header{names: []string{c.Texts.At(0)}}
	h.describe(c, 0)
	var rest Texts
	for row, word := range c.Texts.All() {
		if row > 0 {
			rest.Add(row-1, word)
		}
	}
	c.Texts = rest
	t.Lines = t.Lines[1:]
}
