package layout

import (
	"context"
	"math"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/pithfit/pith/app/table/grid"
	"github.com/pithfit/pith/app/table/value"
)

// scan reads the lines from first to last on all cores. It reuses the memory of old, which may be nil.
func (s *scanner) scan(ctx context.Context, first, last int, old *rows) (*rows, error) {
	cores := runtime.GOMAXPROCS(0)
	pieces := s.source.Divide(first, last, 4*cores)
	total, err := s.makeRoom(ctx, pieces)
	if err != nil {
		return nil, err
	}
	all := newRows(total, s.width(), old)
	var parts []*rows
	var group errgroup.Group
	group.SetLimit(cores)
	start := 0
	for _, piece := range pieces {
		part := all.part(start, piece.Count)
		parts = append(parts, part)
		start += piece.Count
		group.Go(func() error { return s.scanPiece(ctx, piece, part) })
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	all.join(parts)
	return all, nil
}

// makeRoom checks the limits, and returns the most rows that there can be. Where it matters, it lowers
// each piece's count from all its lines to those that are not blank.
func (s *scanner) makeRoom(ctx context.Context, pieces []grid.Stretch) (total int, err error) {
	for _, piece := range pieces {
		total += piece.Count
	}
	if !s.keepsBlanks && (total > grid.MaxRows || total*s.width() > grid.MaxSparseCells) {
		total = 0
		for i := 0; i < len(pieces) && total <= grid.MaxLines && ctx.Err() == nil; i++ {
			for line := range s.linesBetween(pieces[i].Start, pieces[i].End) {
				if line.Blank {
					pieces[i].Count--
				}
			}
			total += pieces[i].Count
		}
	}
	switch {
	case total > grid.MaxLines:
		return 0, grid.ErrTooLong
	case s.width() > grid.MaxColumns:
		return 0, grid.ErrTooWide
	case total*s.width() > max(grid.MaxSparseCells, s.source.Room()):
		return 0, grid.ErrTooSparse
	}
	return total, ctx.Err()
}

func (s *scanner) scanPiece(ctx context.Context, piece grid.Stretch, r *rows) error {
	plain := s.newPlainReader()
	var cells []grid.Cell
	for at, number := piece.Start, int32(piece.First); at < piece.End; number++ {
		if number%4096 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		if plain != nil {
			if next := plain.read(at, r); next > 0 {
				r.lines = append(r.lines, number)
				at = next
				continue
			}
		}
		line := s.source.Line(at)
		at = line.Next
		odd := oddLine{start: line.Start, line: number, row: int32(len(r.lines))}
		switch {
		case line.IsComment() && !s.hasMarkedLabel(line):
			if cells = s.source.Cells(cells, line.Remark()); !s.isLikeRow(cells) {
				continue
			}
			odd.kind = disabled
		case line.Blank && !s.keepsBlanks:
			continue
		default:
			cells = s.source.Cells(cells, line)
			odd.kind = s.readRow(line, cells, r)
		}
		if odd.kind.isRow() {
			r.lines = append(r.lines, number)
		}
		if odd.kind != fullRow {
			r.odd = append(r.odd, odd)
		}
	}
	return nil
}

// plainReader is the fast path. It takes a line of nothing but plain numbers straight from the text.
type plainReader struct {
	source    grid.Delimited
	sentinels []float64
	marks     []byte
	values    []float64
	forms     []value.Form
}

// newPlainReader returns nil if the columns are not all of plain numbers.
func (s *scanner) newPlainReader() *plainReader {
	width := s.width()
	if s.delimited == nil || width != s.Usual {
		return nil
	}
	p := &plainReader{source: s.delimited, sentinels: s.sentinels}
	for _, c := range s.conventions {
		if c.holds != numbers || c.unit != "" || c.mark == s.separator {
			return nil
		}
		p.marks = append(p.marks, c.mark)
	}
	p.values = make([]float64, width)
	p.forms = make([]value.Form, width)
	return p
}

// read puts the line at a position in the next row, and returns the next position. On a line that is not
// plain it returns 0.
func (p *plainReader) read(at int, r *rows) (next int) {
	if next = p.source.Plain(at, p.marks, p.values, p.forms); next == 0 {
		return 0
	}
	for _, sentinel := range p.sentinels {
		if slices.Contains(p.values, sentinel) {
			return 0
		}
	}
	row := len(r.lines)
	for c, v := range p.values {
		r.values[c][row] = v
		r.tallies[c].forms[p.forms[c]]++
	}
	return next
}

// readRow reads the cells of a line into the next row, unless they are no row.
func (s *scanner) readRow(line grid.Line, cells []grid.Cell, r *rows) oddity {
	isLimit := s.isLoneLimit(line, cells)
	if !line.Blank && !isLimit && !s.hasAnyValue(cells) && !s.saysMissing(line, cells) {
		return prose
	}
	if cells = s.match(line, cells); cells == nil {
		return misfit
	}
	row := len(r.lines)
	s.readCells(cells, r)

	first := s.FirstCore()
	if isLimit {
		return fullRow
	} else if first < len(cells) && !r.hasValue(first, row) && !s.isMissing(cells[first].Text) {
		return labelRow
	}
	values := 0
	for _, c := range s.Core {
		if r.hasValue(c, row) {
			values++
		}
	}
	if 2*values <= len(s.Core) {
		return partialRow
	}
	return fullRow
}

// readCells puts one cell a column in the next row.
func (s *scanner) readCells(cells []grid.Cell, r *rows) {
	row := len(r.lines)
	r.widest = max(r.widest, grid.Filled(cells))
	for c := range r.values {
		v := math.NaN()
		if c < len(cells) && cells[c].Text != "" {
			if v = s.readCell(cells[c], &s.conventions[c], &r.tallies[c]); math.IsNaN(v) {
				r.texts[c].Add(row, cells[c].Text)
			}
		}
		r.values[c][row] = v
	}
}

func (s *scanner) hasAnyValue(cells []grid.Cell) bool {
	if likeliest := s.LastCore(); likeliest < len(cells) && isValue(cells[likeliest]) {
		return true
	}
	return slices.ContainsFunc(cells, isValue)
}

// saysMissing reports whether a line with no value is a row all the same, since it marks its values as missing.
// Below the first row, where they cannot be headings, limits serve as well.
func (s *scanner) saysMissing(line grid.Line, cells []grid.Cell) bool {
	count := grid.Filled(cells)
	if s.isSpaced() && count != s.Usual {
		return false
	}
	marked := false
	for _, c := range s.Core {
		if c >= count {
			break
		}
		isLimit := c != s.FirstCore() && len(s.Rows) > 0 && line.Start > s.Rows[0].Start && value.IsLimit(cells[c].Text)
		if !s.isMissing(cells[c].Text) && !isLimit {
			return false
		}
		marked = marked || cells[c].Text != ""
	}
	return marked
}
