package layout

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/pithfit/pith/app/table/grid"
	"github.com/pithfit/pith/app/table/value"
)

// cutHead leaves out a first row that gives the table's size, or numbers its columns from 0 as pandas does.
// Either could be data, so the row must also be unlike the others.
func (s *scanner) cutHead(r *rows, b *block, t *Table) {
	first, end := r.within(b)
	if b.header.names != nil || end-first < 4 || s.Usual < 2 || int(r.lines[first]) != b.first {
		return
	}
	line := s.lineNumbered(b.first)
	cells := grid.Texts(s.cellsOf(line))
	cells = cells[:filled(cells)]
	x := r.values[0][first:end]
	// In some column, it is the only number with no decimal mark.
	standsOut := slices.ContainsFunc(r.tallies, func(t tally) bool { return t.forms[value.Unmarked] == 1 && t.numbers() > 3 })

	reason := ""
	switch {
	case givesSize(cells, end-first-1, s.Usual):
		outOfOrder := value.IsMonotonic(x[1:]) && !value.IsMonotonic(x[:3])
		onlyWhole := r.tallies[0].forms[value.Unmarked]+r.tallies[1].forms[value.Unmarked] == 2
		if s.Usual > 2 || outOfOrder || standsOut && onlyWhole && !isEven(x[:4]) {
			reason = "gives the size of the table"
		}
	case standsOut && len(cells) == s.Usual && countsFromZero(cells) && s.isPrintedInFull():
		if s.Usual > 2 || !value.IsMonotonic(x) || isEven(x[1:]) && !isEven(x) {
			reason = "numbers the columns"
		} else {
			t.note("Line %d, %s, was read as data. If it numbers the columns, leave it out.", b.first, s.quote(line))
		}
	}
	if reason != "" {
		t.skip(b.first, s.quote(line)+" "+reason)
		b.first++
	}
}

func givesSize(cells []string, rows, columns int) bool {
	head := strings.Join(cells, " ")
	return head == fmt.Sprint(rows, columns) || head == fmt.Sprint(columns, rows)
}

func countsFromZero(cells []string) bool {
	for i, cell := range cells {
		if cell != strconv.Itoa(i) {
			return false
		}
	}
	return true
}

// isPrintedInFull reports whether the numbers come from a program that writes 1.0, or every digit.
// Such a program would not write a value as 0.
func (s *scanner) isPrintedInFull() bool {
	isFull := func(cell grid.Cell) bool {
		return strings.HasSuffix(cell.Text, ".0") || value.CountDigits(cell.Text) > 12
	}
	return slices.ContainsFunc(s.Rows, func(row grid.Line) bool { return slices.ContainsFunc(s.cellsOf(row), isFull) })
}

// isEven reports whether the values are evenly spaced.
func isEven(values []float64) bool {
	step := values[1] - values[0]
	for i := 2; i < len(values); i++ {
		if even := math.Abs(values[i]-values[i-1]-step) <= 1e-6*math.Abs(step); !even {
			return false
		}
	}
	return true
}

// cutUnfinished leaves out a last line that has no ending and fewer cells than those above it, since its
// last number may have lost digits.
func (s *scanner) cutUnfinished(r *rows, b *block, t *Table) {
	first, end := r.within(b)
	if s.delimited == nil || !s.delimited.EndsOpen() || end-first < 3 || int(r.lines[end-1]) != b.last {
		return
	}
	isShort := func(line grid.Line) bool { return len(s.cellsOf(line)) < s.Usual }
	last := s.source.Above(s.source.End())
	if !isShort(last) || s.source.Seek(b.last) != last.Start {
		return
	}
	const compared = 20
	line := last
	for range min(compared, b.last-b.first) {
		if line = s.source.Above(line.Start); !line.Blank && isShort(line) {
			return // short rows are usual here
		}
	}
	t.skip(b.last, s.quote(last)+" is cut short")
	b.last--
}
