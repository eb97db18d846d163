package layout

import (
	"context"
	"slices"

	"github.com/pithfit/pith/app/table/grid"
)

// seriesAcross returns the cells of each of a block's lines, if it is a line or two of many numbers.
func (s *scanner) seriesAcross(b block) [][]grid.Cell {
	const mostLines, fewestValues, fewestForThree = 3, 4, 6
	isHeaded := b.header.names != nil || b.header.short > 0
	if isHeaded || b.last-b.first >= mostLines || len(s.Core) < fewestValues {
		return nil
	}
	var series [][]grid.Cell
	for line := range s.linesBetween(s.source.Seek(b.first), s.source.Seek(b.last+1)) {
		if !line.IsComment() && !line.Blank {
			series = append(series, s.cellsOf(line))
		}
	}
	labelled := s.FirstCore() == 1
	if len(series) == mostLines && (!labelled || len(s.Core) < fewestForThree) {
		return nil
	}
	if s.isSpaced() && slices.ContainsFunc(series, func(cells []grid.Cell) bool { return len(cells) != s.Usual }) {
		return nil
	}
	return series
}

// findAcross reads each series as a column. The first is on the given line.
func findAcross(ctx context.Context, series [][]grid.Cell, first int, options Options) (*Table, error) {
	sheet := grid.Transpose(series)
	if err := sheet.Measure(); err != nil {
		return nil, err
	}
	t, err := Find(ctx, sheet, options)
	if err != nil {
		return nil, err
	}
	t.Across = true
	t.note("The data run across the page from line %d, so each line was read as a column. "+
		"Line numbers count cells from the left.", first)
	return t, nil
}
