package discover

import (
	"context"
	"slices"

	"github.com/pithfit/pith/models/discover/screen"
)

// A stray is a row on which a formula spends a whole term, such as a peak too narrow for any other row to show.
// That describes an outlier and not a law, so the formula is never handed over. The search goes on without the row,
// and the ranking, which has all the rows, says what it is.

const (
	// A term shows above the noise where its squares add up to visibleSquares times the residuals' mean square.
	visibleSquares = 16
	// A stray has at least strayShare of the squares of its term.
	strayShare = 0.8
	// The search sets rows aside at most mostRestarts times, and only while it has more than fewestKept.
	mostRestarts, fewestKept = 8, 16
)

// strays lists the rows at which alone some term of a candidate shows. A product of powers has no place that could
// be moved onto a row, so it is not suspected.
func strays(c *candidate, tangent *screen.Tangent) []int {
	var rows []int
	visible := visibleSquares * c.meanSquare
	for i, term := range c.form.Terms() {
		if term.IsMonomial() {
			continue
		}
		row, most, rest := 0, 0.0, 0.0
		for at, share := range tangent.Shares[i] {
			square := share * share
			if rest += min(square, most); square > most {
				row, most = at, square
			}
		}
		if most > visible && rest < visible && most > strayShare*(most+rest) && !slices.Contains(rows, row) {
			rows = append(rows, row)
		}
	}
	return rows
}

// setAside starts again without the strays of the best formula, if it has any, and reports whether it did.
func (s *search) setAside(ctx context.Context) bool {
	ranked := s.pool.ranked()
	if len(ranked) == 0 || len(ranked[0].strays) == 0 || s.restarts == mostRestarts || s.sample.Len() <= fewestKept {
		return false
	}
	s.restarts++
	s.moveTo(ctx, s.sample.Without(ranked[0].strays))
	s.begin(ctx)
	return true
}
