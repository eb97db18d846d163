package layout

import (
	"slices"
	"strings"

	"github.com/pithfit/pith/app/table/grid"
	"github.com/pithfit/pith/app/table/value"
)

// labelling is how much the first cells of a table's rows are like numbers, from least to most.
type labelling uint8

const (
	inWords    labelling = iota // control
	fromDigits                  // 5 mM
	unlabelled
)

func labellingOf(first grid.Cell) labelling {
	switch {
	case first.Text == "" || first.IsBare():
		return unlabelled
	case value.StartsWithDigit(first.Text):
		return fromDigits
	}
	return inWords
}

// hasMarkedLabel reports whether a comment is really a row with a label such as #1 or %RH. It is no row that was
// commented out, since without its mark the label would be unlike the others.
func (s *scanner) hasMarkedLabel(line grid.Line) bool {
	if s.options.Groups != nil && s.namesNewGroup(line) {
		return true
	}
	if s.labels == unlabelled {
		return false
	}
	cells := s.cellsOf(line)
	if !s.followsLabel(cells) {
		return false
	}
	if number, isNumbered := strings.CutPrefix(cells[0].Text, "#"); isNumbered {
		rest := grid.Cell{Text: value.Trim(number)}
		return rest.Text != "" && labellingOf(rest) > s.labels
	}
	return strings.HasPrefix(cells[0].Text, "%") && !s.isSpaced() && s.labels == inWords
}

// namesNewGroup reports whether a comment is a row whose label starts with its mark, and which without that mark
// would belong to no group.
func (s *scanner) namesNewGroup(line grid.Line) bool {
	cells := s.cellsOf(line)
	if !s.followsLabel(cells) {
		return false
	}
	label := cells[0].Text
	isMarked := len(label) > 1 && strings.ContainsAny(label[:1], "#%") && label[1] != ' '
	return isMarked && !s.options.Groups[label[1:]]
}

// followsLabel reports whether what follows the first cell of a comment would make a row, perhaps with gaps.
func (s *scanner) followsLabel(cells []grid.Cell) bool {
	if s.Usual < 2 || len(cells) < s.Usual || grid.Filled(cells) > max(s.Usual, s.Padded) {
		return false
	}
	values := 0
	for _, c := range s.Core {
		switch {
		case c == 0:
		case cells[c].IsBare():
			values++
		case !s.isMissing(cells[c].Text) && values == 0:
			return false
		}
	}
	return values > 0
}

// HasMarkedRows reports whether any line was skipped as a row that was commented out.
func (t *Table) HasMarkedRows() bool {
	return slices.ContainsFunc(t.Skipped, func(skip Skip) bool { return skip.Reason == behindMark })
}

const behindMark = "it is behind a comment mark"

// isLikeRow reports whether the cells of a comment would make a row: they start with a value, or have several
// after a label.
func (s *scanner) isLikeRow(cells []grid.Cell) bool {
	if grid.Filled(cells) != s.Usual {
		return false
	}
	lacksValue := func(c int) bool { return !cells[c].IsBare() }
	return !lacksValue(s.FirstCore()) || len(s.Core) > 2 && !s.isSpaced() && !slices.ContainsFunc(s.Core[1:], lacksValue)
}
