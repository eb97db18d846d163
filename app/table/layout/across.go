package layout

import (
	"context"
	"slices"

	"github.com/pithfit/pith/app/table/grid"
)

// series is a line that is to be read as a column.
type series struct {
	cells []grid.Cell
	line  int
}

// seriesAcross returns a block's lines, if it is a line or two of many numbers.
func (s *scanner) seriesAcross(b block) []series {
	const mostLines, fewestValues, fewestForThree = 3, 4, 6
	isHeaded := b.header.names != nil || b.header.short > 0
	if isHeaded || b.last-b.first >= mostLines || len(s.Core) < fewestValues {
		return nil
	}
	var all []series
	number := b.first
	for line := range s.linesBetween(s.source.Seek(b.first), s.source.Seek(b.last+1)) {
		if !line.IsComment() && !line.Blank {
			all = append(all, series{s.cellsOf(line), number})
		}
		number++
	}
	labelled := s.FirstCore() == 1
	if len(all) == mostLines && (!labelled || len(s.Core) < fewestForThree) {
		return nil
	}
	if s.isSpaced() && slices.ContainsFunc(all, func(one series) bool { return len(one.cells) != s.Usual }) {
		return nil
	}
	return all
}

// findAcross reads each series as a column.
func findAcross(ctx context.Context, all []series, options Options) (*Table, error) {
	var rows [][]grid.Cell
	var lines []int32
	for _, one := range all {
		rows = append(rows, one.cells)
		lines = append(lines, int32(one.line))
	}
	sheet := grid.Transpose(rows)
	if err := sheet.Measure(); err != nil {
		return nil, err
	}
	t, err := Find(ctx, sheet, options)
	if err != nil {
		return nil, err
	}
	t.Across = lines
	t.note("The data run across the page from line %d, so each line was read as a column. "+
		"Line numbers count cells from the left.", lines[0])
	return t, nil
}
