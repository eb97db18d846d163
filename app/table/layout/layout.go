// Package layout finds the table in a grid of cells, among whatever titles, settings and footers surround
// it, and reads each of its columns under one convention.
//
// [Find] scans the lines into rows (scan.go), divides those into blocks (blocks.go), each with its header
// (header.go), trims the longest (edges.go), and makes its columns (columns.go, times.go).
package layout

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/pithfit/pith/app/table/grid"
	"github.com/pithfit/pith/app/table/plate"
	"github.com/pithfit/pith/app/table/value"
)

// Options say what the cells cannot say for themselves.
type Options struct {
	Missing   []string // values that mean "no value"
	Decimal   value.Decimal
	DateOrder value.DateOrder

	// Groups, unless it is nil, says that the first column names groups, and has the names that are known.
	Groups map[string]bool
}

// Sentinels lists the numbers among the values that mean "no value".
func (o Options) Sentinels() (sentinels []float64) {
	mark := byte('.')
	if o.Decimal == value.DecimalComma {
		mark = ','
	}
	for _, missing := range o.Missing {
		if n := value.ReadNumber(value.Trim(missing), mark); n.IsBare() {
			sentinels = append(sentinels, n.Value)
		}
	}
	return sentinels
}

// Table is the columns found in a grid, and an account of the lines that are not in them.
type Table struct {
	Columns []Column
	Lines   []int32  // for each row, its line of the grid, from 1
	Skipped []Skip   // lines among the rows that are not rows
	Notes   []string // sentences for the user on how the grid was read
	Across  []int32  // if lines of the grid were read as columns, the line of each
	Wells   bool     // each row is one well of a plate
	Plates  bool     // each row was read from a whole plate

	// Errors has, by the place of a column with cells such as 2.5 ± 0.1, the error in each row, or NaN.
	Errors map[int][]float64

	cells iter.Seq2[int, []grid.Cell] // of each row, from the grid
}

// Skip is a line that was left out, and why.
type Skip struct {
	Line   int
	Reason string
}

func (t *Table) note(format string, args ...any) {
	t.Notes = append(t.Notes, fmt.Sprintf(format, args...))
}

func (t *Table) skip(line int, reason string) { t.Skipped = append(t.Skipped, Skip{line, reason}) }

// Find reads the longest table in a grid, or returns [grid.ErrNoTable]. Its columns keep no part of the grid.
func Find(ctx context.Context, source grid.Grid, options Options) (*Table, error) {
	plates, err := plate.Find(ctx, source)
	if err != nil {
		return nil, err
	} else if plates != nil {
		return fromPlates(ctx, plates, options)
	}
	s := newScanner(source, source.Shape(), options)
	r, err := s.scan(ctx, 1, lastLine, nil)
	if err != nil {
		return nil, err
	}
	blocks := s.blocks(r)
	if len(blocks) == 0 {
		return nil, grid.ErrNoTable
	}
	longest := slices.MaxFunc(blocks, func(a, b block) int { return a.rows - b.rows })
	return s.read(ctx, r, longest, blocks)
}

func fromPlates(ctx context.Context, plates *plate.Series, options Options) (*Table, error) {
	t, err := Whole(ctx, plates.Sheet, options)
	if err != nil {
		return nil, err
	}
	t.Lines, t.Plates = slices.Clone(plates.Lines), true
	t.Notes = append(plates.Notes, t.Notes...)
	return t, nil
}

// read makes a table of a block, and tells of the others.
func (s *scanner) read(ctx context.Context, r *rows, b block, blocks []block) (_ *Table, err error) {
	b.first -= b.header.damaged
	if series := s.seriesAcross(b); series != nil {
		return findAcross(ctx, series, s.options)
	}

	t := &Table{}
	s.findListedNames(r, &b)
	s.findNumericHeader(r, &b, t)
	s.cutHead(r, &b, t)
	s.cutUnfinished(r, &b, t)
	s.cutTotals(r, &b, t)
	s.cutSums(r, &b, t)
	if r, err = s.settle(ctx, r, b); err != nil {
		return nil, err
	}
	if len(r.lines) > grid.MaxRows {
		return nil, grid.ErrTooLong
	}
	if err := s.checkWidth(r, b.header); err != nil {
		return nil, err
	}
	s.report(t, r, b, blocks)
	s.makeColumns(t, r, &b.header)
	if !slices.ContainsFunc(t.Columns, func(c Column) bool { return c.Values != nil }) {
		return nil, grid.ErrNoTable
	}
	s.joinHeadings(t, b)
	s.addImpliedX(t, b)
	return t, nil
}

// settle reads the block's lines again until the rows are just those, in the conventions that all of
// their cells show. For a plain file the first reading stands.
func (s *scanner) settle(ctx context.Context, r *rows, b block) (*rows, error) {
	stale := int(r.lines[0]) < b.first || int(r.lines[len(r.lines)-1]) > b.last
	if named := filled(b.header.names); named > s.Usual && !s.isSpaced() {
		s.Usual = named
		s.Padded = max(s.Padded, named)
		stale = stale || slices.ContainsFunc(r.odd, func(odd oddLine) bool { return odd.kind == misfit })
	}
	// In a single column a blank line is an empty cell, unless the whole file is double-spaced.
	if gaps := b.last - b.first + 1 - len(r.lines); s.Usual == 1 && gaps > 0 && 2*gaps < len(r.lines) {
		s.keepsBlanks = true
		stale = true
	}
	const mostReadings = 4
	for range mostReadings {
		if !stale {
			unread := make([]tally, max(0, r.widest-s.width())) // columns that the sample did not reach
			conventions := s.decide(append(r.tallies, unread...))
			if slices.Equal(conventions, s.conventions) {
				break
			}
			s.conventions = conventions
		}
		var err error
		if r, err = s.scan(ctx, b.first, b.last, r); err != nil {
			return nil, err
		}
		stale = false
	}
	return r, nil
}

// checkWidth refuses rows that are wider than their header because commas within numbers were not quoted.
func (s *scanner) checkWidth(r *rows, h header) error {
	if s.separator != ',' || h.short == 0 {
		return nil
	}
	if line := s.source.Text(s.lineNumbered(h.short)); value.CountDigits(line) > len(line)/3 {
		return nil // a setting, not a header
	}
	if !s.cutAtDecimals(r, h) && !s.cutAtThousands(r) {
		return nil
	}
	first, _ := s.findCell(r, s.Usual-1, func(cell string) bool { return cell != "" })
	const advice = "if numbers have commas in them, quote them or separate the columns with semicolons"
	return fmt.Errorf("line %d has %d cells, and the header on line %d has %d; %s",
		first, s.Usual, h.short, h.shortCells, advice)
}

// cutAtDecimals reports whether there are only whole numbers, and at most two for each name.
func (s *scanner) cutAtDecimals(r *rows, h header) bool {
	hasFractions := func(t tally) bool { return t.numbers() > 0 && !t.isWhole() }
	return s.Usual <= 2*h.shortCells && !slices.ContainsFunc(r.tallies[:s.Usual], hasFractions)
}

// cutAtThousands reports whether a column of whole numbers is followed by one that always has three digits.
func (s *scanner) cutAtThousands(r *rows) bool {
	isNoTriple := func(cell string) bool {
		_, digits := value.LeadingInteger(cell)
		return cell != "" && digits != 3
	}
	for c := 1; c < s.Usual; c++ {
		if r.tallies[c-1].isWhole() && r.tallies[c].numbers() > 0 && !s.hasCell(r, c, isNoTriple) {
			return true
		}
	}
	return false
}
