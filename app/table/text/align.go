package text

import (
	"slices"
	"strings"

	"github.com/pithfit/pith/app/table/grid"
)

// span is a stretch of a line, by its offsets.
type span struct{ start, end int }

func (s span) overlaps(other span) bool { return s.start < other.end && other.start < s.end }

func wordSpans(line string) []span {
	var spans []span
	at := 0
	for word := range strings.FieldsSeq(line) {
		at += strings.Index(line[at:], word)
		spans = append(spans, span{at, at + len(word)})
		at += len(word)
	}
	return spans
}

// alignedSpans returns the stretch of the line that each column covers, if padding keeps them apart in
// every sampled row.
func (g *Grid) alignedSpans() []span {
	var spans []span
	for _, line := range g.shape.Rows {
		row := g.Text(line)
		words := wordSpans(row)
		if len(words) != g.shape.Usual || !strings.Contains(row, "  ") || strings.Contains(row, "\t") {
			return nil
		}
		if spans == nil {
			spans = words
		}
		for i, word := range words {
			spans[i] = span{min(spans[i].start, word.start), max(spans[i].end, word.end)}
		}
	}
	for i := 1; i < len(spans); i++ {
		if spans[i].start <= spans[i-1].end {
			return nil
		}
	}
	return spans
}

// Align puts the words of a line with gaps under their columns, or returns nil if it cannot.
func (g *Grid) Align(line grid.Line, shape *grid.Shape) []grid.Cell {
	if g.spans == nil || shape.Rows[0] != g.shape.Rows[0] { // the spans are those of one table
		return nil
	}
	text := g.Text(line)
	cells := make([]grid.Cell, len(g.spans))
	for _, word := range wordSpans(text) {
		at := slices.IndexFunc(g.spans, word.overlaps)
		if at < 0 || cells[at].Text != "" {
			return nil
		}
		if at+1 < len(cells) && word.overlaps(g.spans[at+1]) {
			return nil
		}
		cells[at].Text = text[word.start:word.end]
	}
	return cells
}
