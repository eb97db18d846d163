package discover

import (
	"context"
	"math"
	"slices"

	"github.com/pithfit/pith/models/discover/screen"
	"github.com/pithfit/pith/registry/contest"
)

// A formula with a stray, as [contest.Stray] has it, is never handed over. The search goes on without the row, and the
// ranking, which has all the rows, says what it is.

// The search sets rows aside at most mostRestarts times, and only while it has more than fewestKept.
const mostRestarts, fewestKept = 8, 16

// strays lists the rows at which alone some term of a candidate shows. A product of powers has no place that could
// be moved onto a row, so it is not suspected.
func strays(c *candidate, tangent *screen.Tangent) []int {
	var rows []int
	for i, term := range c.form.Terms() {
		if term.IsMonomial() {
			continue
		}
		if row, found := contest.Stray(tangent.Shares[i], math.Sqrt(c.meanSquare)); found && !slices.Contains(rows, row) {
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
