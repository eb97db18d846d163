package layout

import (
	"context"
	"iter"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/table/grid"
	"github.com/pithfit/pith/app/table/value"
)

// Headed gives the tables in a grid that may have a column with some heading: those under a line that has it,
// and those whose series run across, one of which it labels.
func Headed(ctx context.Context, source grid.Grid, heading string, options Options) iter.Seq[*Table] {
	const mostTried = 16 // each may cost a pass over the grid
	words := NameWords(BareName(heading))
	return func(yield func(*Table) bool) {
		tried := map[bool]int{} // rows that only mention the heading must not use up the tries of headers
		for at, number := 0, 1; at < source.End() && tried[false] < mostTried && len(words) > 0; number++ {
			line := source.Line(at)
			at = line.Next
			if number%4096 == 0 && ctx.Err() != nil {
				return
			}
			if !strings.Contains(strings.ToLower(source.Text(line)), words[0]) {
				continue
			}
			hasValues := slices.ContainsFunc(source.Cells(nil, line.Remark()), grid.Cell.IsBare)
			if tried[hasValues] >= mostTried || !mentions(source.Text(line), words[0]) {
				continue
			}
			for _, divided := range divisions(source, line, hasValues) {
				cells := divided.Cells(nil, line.Remark())
				if !hasHeading(cells, words, divided.Separator() == grid.Spaces) {
					continue
				}
				tried[hasValues]++
				var t *Table
				var err error
				if isSeries(cells) {
					t, err = findAround(ctx, divided, line, number, options)
				} else {
					t, err = findBelow(ctx, divided, line, number, heading, options)
				}
				// A line that heads no sound table is no fault of the file's.
				if err == nil && !yield(t) {
					return
				}
			}
		}
	}
}

// mentions reports whether a line has a word that is not part of a longer one.
func mentions(line, word string) bool {
	line = strings.ToLower(line)
	for at := 0; ; at++ {
		size := strings.Index(line[at:], word)
		if size < 0 {
			return false
		}
		at += size
		end := at + len(word)
		if (at == 0 || !value.IsLetter(line[at-1])) && (end == len(line) || !value.IsLetter(line[end])) {
			return true
		}
	}
}

// divisions lists the ways to divide the table under a line. One of several in a text may have its own separator.
func divisions(source grid.Grid, header grid.Line, hasValues bool) []grid.Grid {
	text, ok := source.(grid.Delimited)
	if !ok || hasValues {
		return []grid.Grid{source}
	}
	if own := text.Below(header); own != nil && own.Separator() != source.Separator() {
		return []grid.Grid{own, source}
	}
	return []grid.Grid{source}
}

// hasHeading reports whether a cell has the words of a heading. Between spaces, each word is a cell.
func hasHeading(cells []grid.Cell, words []string, spaced bool) bool {
	return slices.ContainsFunc(cells, func(cell grid.Cell) bool {
		own := NameWords(BareName(Printable(cell.Text)))
		return slices.Equal(own, words) || spaced && slices.Contains(own, words[0])
	})
}

func countValues(cells []grid.Cell) (values, words int) {
	for _, cell := range cells {
		if class := cell.Class(); class.IsValue() {
			values++
		} else if class == value.Words {
			words++
		}
	}
	return values, words
}

// isSeries reports whether a line is mostly values.
func isSeries(cells []grid.Cell) bool {
	values, words := countValues(cells)
	return values >= 2 && values > words
}

// findBelow reads the table under a header, in the shape of its own rows. Of blocks in several units, it reads the
// one in the unit that the heading has.
func findBelow(ctx context.Context, source grid.Grid, header grid.Line, number int, heading string, options Options) (*Table, error) {
	shape, found := shapeBelow(source, header)
	if !found {
		return nil, grid.ErrNoTable
	}
	s := newScanner(source, shape, options)
	s.picked = true
	r, err := s.scan(ctx, number+1, lastLine, nil)
	if err != nil {
		return nil, err
	}
	blocks := s.blocks(r)
	if len(blocks) == 0 {
		return nil, grid.ErrNoTable
	}
	isWanted := func(b block) bool { return strings.EqualFold(blocks[0].header.inOtherUnit(&b.header), heading) }
	return s.read(ctx, r, blocks[max(0, slices.IndexFunc(blocks, isWanted))], nil)
}

// shapeBelow surveys the first run of rows under a header.
func shapeBelow(source grid.Grid, header grid.Line) (grid.Shape, bool) {
	const mostPassed = 8 // lines of units and the like
	var survey grid.Survey
	rows, passed := 0, 0
	for at := header.Next; at < source.End() && rows < grid.SampleSizes[0] && passed < mostPassed; {
		line := source.Line(at)
		at = line.Next
		if line.IsComment() {
			continue
		}
		cells := source.Cells(nil, line)
		if values, _ := countValues(cells); values > 0 {
			survey.Add(line, grid.Classes(nil, cells), len(cells))
			rows++
		} else if passed++; rows > 1 {
			break
		}
	}
	return survey.Shape()
}

// findAround reads the series around a line as columns, as far as a blank line or a label that comes again.
func findAround(ctx context.Context, source grid.Grid, start grid.Line, number int, options Options) (*Table, error) {
	var all []series
	labels := map[string]bool{}
	take := func(line grid.Line, number int) (more bool) {
		if line.Blank || len(all) >= grid.MaxColumns {
			return false
		}
		cells := source.Cells(nil, line)
		if line.IsComment() || !isSeries(cells) {
			return true
		}
		label := strings.Join(grid.Texts(cells[:slices.IndexFunc(cells, isValue)]), "")
		if label != "" && labels[label] {
			return false
		}
		labels[label] = true
		all = append(all, series{cells, number})
		return true
	}
	take(start, number)
	for line, above := start, number-1; line.Start > 0; above-- {
		if line = source.Above(line.Start); !take(line, above) {
			break
		}
	}
	slices.Reverse(all)
	for line, below := start, number+1; line.Next < source.End(); below++ {
		if line = source.Line(line.Next); !take(line, below) {
			break
		}
	}
	spaced := source.Separator() == grid.Spaces
	if spaced && slices.ContainsFunc(all, func(one series) bool { return len(one.cells) != len(all[0].cells) }) {
		return nil, grid.ErrNoTable // it cannot be told which values belong together
	}
	return findAcross(ctx, all, options)
}

func isValue(cell grid.Cell) bool { return cell.Class().IsValue() }
