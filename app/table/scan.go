package table

import (
	"context"
	"math"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

// oddity is the way in which a line falls short of a full row.
type oddity uint8

const (
	fullRow    oddity = iota
	partialRow        // a row with no value in half its columns or more
	labelRow          // a row with text where its first value should be
	prose             // no row: it has no values
	misfit            // no row: its cells cannot be matched to the columns
	disabled          // no row: it is behind a comment mark
)

type oddLine struct {
	start int   // its offset in the text
	line  int32 // its number
	row   int32 // how many rows come before it
	kind  oddity
}

func (o oddLine) isRow() bool { return o.kind <= labelRow }

// grid is the rows in some stretch of a text.
type grid struct {
	lines   []int32
	values  [][]float64
	texts   []Texts
	tallies []tally
	odd     []oddLine
	widest  int // the most cells in a row, up to the last that is not empty

	cells  [][]string // the first rows, once findCell has split them
	resume int        // the offset of the last of those
}

// scanner reads rows under a layout and one convention a column.
type scanner struct {
	*layout
	text        string
	conventions []convention
	options     Options
	sentinels   []float64
}

// stretch is a run of whole lines.
type stretch struct {
	start, end int // offsets
	line       int // the number of the first
}

// scan reads a stretch on all cores. It reuses the memory of old, which may be nil.
func (s *scanner) scan(ctx context.Context, whole stretch, old *grid) (*grid, error) {
	const smallest = 256 << 10
	var pieces []stretch
	var rooms []int
	step := max(smallest, (whole.end-whole.start)/(4*runtime.GOMAXPROCS(0)))
	for at, line := whole.start, whole.line; at < whole.end; {
		_, end := lineAt(s.text[:whole.end], min(whole.end, at+step))
		count := strings.Count(s.text[at:end-1], "\n") + 1
		pieces, rooms = append(pieces, stretch{at, end, line}), append(rooms, count)
		at, line = end, line+count
	}
	total, err := s.makeRoom(ctx, pieces, rooms)
	if err != nil {
		return nil, err
	}
	g := &grid{values: make([][]float64, s.width)}
	if old != nil && cap(old.lines) >= total {
		g.lines = old.lines[:total]
		copy(g.values, old.values)
	} else {
		g.lines = make([]int32, total)
	}
	for c := range g.values {
		g.values[c] = slices.Grow(g.values[c][:0], total)[:total]
	}
	parts := make([]grid, len(pieces))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	at := 0
	for i, piece := range pieces {
		part := &parts[i]
		part.lines, part.texts, part.tallies = g.lines[at:at:at+rooms[i]], make([]Texts, s.width), make([]tally, s.width)
		for _, column := range g.values {
			part.values = append(part.values, column[at:at+rooms[i]])
		}
		at += rooms[i]
		if len(pieces) == 1 {
			err = s.scanPiece(ctx, piece, part)
		} else {
			group.Go(func() error { return s.scanPiece(ctx, piece, part) })
		}
	}
	if failed := group.Wait(); failed != nil {
		return nil, failed
	}
	g.join(parts)
	return g, err
}

// makeRoom checks the limits, and returns the most rows that there can be. Where it matters, it lowers
// each piece's room from its number of lines to the number that are not blank.
func (s *scanner) makeRoom(ctx context.Context, pieces []stretch, rooms []int) (total int, err error) {
	for _, room := range rooms {
		total += room
	}
	if !s.blanks && (total > MaxRows || total*s.width > maxSparseCells) {
		total = 0
		for i, piece := range pieces {
			rooms[i] = 0
			for line := range strings.Lines(s.text[piece.start:piece.end]) {
				if !isBlank(line) {
					rooms[i]++
				}
			}
			if total += rooms[i]; total > MaxRows+spareLines || ctx.Err() != nil {
				break
			}
		}
	}
	switch {
	case total > MaxRows+spareLines:
		return 0, tooLong()
	case s.width > MaxColumns:
		return 0, tooWide()
	case total*s.width > max(maxSparseCells, len(s.text)/2):
		return 0, tooSparse()
	}
	return total, ctx.Err()
}

// join closes the gaps between the parts, which were read into g's own memory.
func (g *grid) join(parts []grid) {
	g.texts, g.tallies = make([]Texts, len(g.values)), make([]tally, len(g.values))
	rows := 0
	for _, part := range parts {
		copy(g.lines[rows:], part.lines)
		for c := range g.values {
			copy(g.values[c][rows:], part.values[c][:len(part.lines)])
			g.texts[c].extend(&part.texts[c], rows)
			g.tallies[c].add(&part.tallies[c])
		}
		for _, odd := range part.odd {
			odd.row += int32(rows)
			g.odd = append(g.odd, odd)
		}
		rows, g.widest = rows+len(part.lines), max(g.widest, part.widest)
	}
	g.lines = g.lines[:rows]
	for c := range g.values {
		g.values[c] = g.values[c][:rows]
	}
}

func (s *scanner) scanPiece(ctx context.Context, piece stretch, g *grid) error {
	text := s.text[:piece.end]
	plain := s.width == s.usual && s.separator != '|' && !slices.ContainsFunc(s.conventions, func(c convention) bool {
		return c.holds != numbers || c.unit != "" || c.mark == s.separator
	})
	var cells []string
	seen := make([]form, s.width)
	for at, number := piece.start, int32(piece.line); at < len(text); number++ {
		if number%4096 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		if plain && len(g.lines) < cap(g.lines) {
			if next := s.plainRow(text, at, g, seen); next > 0 {
				g.lines, at = append(g.lines, number), next
				continue
			}
		}
		line, next := lineAt(text, at)
		odd := oddLine{start: at, line: number, row: int32(len(g.lines))}
		at = next
		if remark, ok := s.comment(line); ok {
			if cells = s.split(cells, remark); len(cells) <= s.core[0] || filled(cells) != s.usual || classify(cells[s.core[0]]) != valueCell {
				continue
			}
			odd.kind = disabled
		} else if blank := isBlank(line); blank && !s.blanks {
			continue
		} else {
			cells = s.split(cells, line)
			odd.kind = s.anyRow(line, cells, g, blank)
		}
		if odd.isRow() {
			g.lines = append(g.lines, number)
		}
		if odd.kind != fullRow {
			g.odd = append(g.odd, odd)
		}
	}
	return nil
}

// plainRow reads a line of nothing but plain numbers, and returns the offset of the next line.
// On any other line it returns 0.
func (s *scanner) plainRow(text string, at int, g *grid, seen []form) int {
	row, separator, last := len(g.lines), s.separator, len(seen)-1
	for c := range seen {
		for at < len(text) && (text[at] == ' ' || text[at] == '\t' && separator == ' ') {
			at++
		}
		value, end, f := leadingNumber(text, at, s.conventions[c].mark)
		if f == notNumber || len(s.sentinels) > 0 && slices.Contains(s.sentinels, value) {
			return 0
		}
		g.values[c][row], seen[c], at = value, f, end
		if c < last {
			if at == len(text) || text[at] != separator && (separator != ' ' || text[at] != '\t') {
				return 0
			}
			at++
		}
	}
	for ; at < len(text) && text[at] != '\n'; at++ {
		if text[at] != '\r' && text[at] != ' ' && text[at] != separator {
			return 0
		}
	}
	for c, f := range seen {
		g.tallies[c].forms[f]++
	}
	return at + 1
}

// anyRow reads the cells of a line into the grid's next row, unless they are no row.
func (s *scanner) anyRow(line string, cells []string, g *grid, blank bool) oddity {
	count := filled(cells)
	isValue := func(cell string) bool { return classify(cell) >= quantityCell }
	if len(cells) == 0 && !blank {
		return prose
	}
	if !blank && !isValue(cells[min(len(cells)-1, s.core[len(s.core)-1])]) && !slices.ContainsFunc(cells, isValue) {
		// With no value, it is a row only if it says that its values are missing.
		if count <= s.core[0] || s.separator == ' ' && count != s.usual ||
			slices.ContainsFunc(s.core, func(c int) bool { return c < count && !isMissing(cells[c]) && !s.isSentinel(cells[c]) }) ||
			!slices.ContainsFunc(s.core, func(c int) bool { return c < count && cells[c] != "" }) {
			return prose
		}
	}
	if cells = s.matchColumns(line, cells); cells == nil {
		return misfit
	}
	row := len(g.lines)
	g.widest = max(g.widest, filled(cells))
	for c := range g.values {
		value := math.NaN()
		if c < len(cells) && cells[c] != "" {
			if value = s.readCell(cells[c], &s.conventions[c], &g.tallies[c]); math.IsNaN(value) {
				g.texts[c].Add(row, cells[c])
			}
		}
		g.values[c][row] = value
	}
	values := 0
	for _, c := range s.core {
		if !math.IsNaN(g.values[c][row]) {
			values++
		}
	}
	first := s.core[0]
	switch {
	case first < len(cells) && math.IsNaN(g.values[first][row]) && !isMissing(cells[first]) && !s.isSentinel(cells[first]):
		return labelRow
	case 2*values <= len(s.core):
		return partialRow
	}
	return fullRow
}

// matchColumns returns one cell a column, or nil if it cannot be told which belongs where: a space or a
// comma too many may have cut a number in two, and between spaces an empty cell leaves no trace.
func (s *scanner) matchColumns(line string, cells []string) []string {
	overflows := len(cells) > s.padded && filled(cells) > s.usual
	if s.separator == ' ' && overflows && !s.phrases {
		if joined := (dialect{' ', true, s.literal}).split(nil, line); len(joined) == s.usual {
			return joined
		}
	}
	switch {
	case s.separator == ' ' && len(cells) <= s.core[len(s.core)-1]:
		return s.align(line)
	case s.separator == ' ' && len(cells) != s.usual && slices.ContainsFunc(s.core, func(c int) bool { return classify(cells[c]) == textCell }),
		overflows && (s.separator == ' ' || s.separator == ',') && classify(cells[s.usual]) == valueCell:
		return nil
	}
	return cells
}
