package layout

import (
	"context"
	"iter"

	"github.com/pithfit/pith/app/table/grid"
	"github.com/pithfit/pith/app/table/value"
)

// FindWords reads a single column with no numbers, given as the line and text of each cell. That is data
// only if it is a list of two words, perhaps under a heading. Otherwise the error is [grid.ErrNoTable].
func FindWords(ctx context.Context, words iter.Seq2[int, string]) (*Table, error) {
	t := &Table{Columns: []Column{{Name: Unnamed(0), Kind: KindText}}}
	c := &t.Columns[0]
	var seen []string // below the first line
	for line, word := range words {
		if len(t.Lines) > 0 && !value.IsMissing(word) && indexFold(seen, word) < 0 {
			seen = append(seen, word)
		}
		switch {
		case len(seen) > 2:
			return nil, grid.ErrNoTable
		case len(t.Lines) > grid.MaxRows:
			return nil, grid.ErrTooLong
		case line%4096 == 0 && ctx.Err() != nil:
			return nil, ctx.Err()
		}
		c.Texts.Add(len(t.Lines), word)
		t.Lines = append(t.Lines, int32(line))
	}
	if len(t.Lines) > 0 && c.Symbols() == nil {
		t.takeHeading()
	}
	if len(t.Lines) < 3 || c.Symbols() == nil {
		return nil, grid.ErrNoTable
	}
	return t, nil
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
