package analysis

import (
	"slices"
	"weak"

	"github.com/pithfit/pith/models/answer"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/contest"
)

// The most rivals that an interval takes in. There are fewer where each is dear to ask.
const (
	mostRivals, mostDearRivals = 30, 5
	manyRows, manyAnswers      = 10_000, 500
)

// contenders returns a fit's weight in an average over the curves that the data allow, and the others, the best
// first. There are none if the data do not allow the fit itself. answers counts what each will be asked for.
func (r *Result) contenders(fit *registry.Fit, answers int) (weight float64, rivals []contest.Contender) {
	all := contest.Contenders(r.Standings)
	own := slices.IndexFunc(all, func(c contest.Contender) bool { return c.Fit == fit })
	if own < 0 { // it may give the same curve as the first of its row
		isOwn := func(c *registry.Candidate) bool { return c.Fit == fit }
		own = slices.IndexFunc(all, func(c contest.Contender) bool { return slices.ContainsFunc(r.Standings.Rows[c.Rank-1].Same, isOwn) })
	}
	if own < 0 {
		return 0, nil
	}
	most := mostRivals
	if r.Data.Len() > manyRows || answers > manyAnswers {
		most = mostDearRivals
	}
	for i, rival := range all {
		if i != own && len(rivals) < most && (rival.Rank == 1 || r.IsSample() || !r.isWild(rival.Fit)) {
			rivals = append(rivals, rival)
		}
	}
	return all[own].Weight, rivals
}

// isWild reports whether a curve swings between the rows by over half the range of y, and far more than the winner
// does. The bits see it only at the rows, so they give it a weight that it has not earned between them.
func (r *Result) isWild(fit *registry.Fit) bool {
	const tame, farMore = 0.5, 2
	swingOf := func(fit *registry.Fit) float64 {
		type key struct{ fit weak.Pointer[registry.Fit] }
		return registry.Shared(r.Data, key{weak.Make(fit)}, func() float64 { return answer.Swing(r.Data, fit) })
	}
	return swingOf(fit) > max(tame, farMore*swingOf(r.Standings.Rows[0].Fit))
}

// RivalsInBands counts the other curves that a fit's bands take in.
func (r *Result) RivalsInBands(fit *registry.Fit) int {
	_, rivals := r.contenders(fit, 0)
	return len(rivals)
}

// inDoubt reports whether a candidate was ranked and did not win decisively.
func (r *Result) inDoubt(candidate *registry.Candidate) bool {
	row, ranked := r.Row(candidate.Info.ID)
	if !ranked || row.Rank > 1 {
		return ranked
	}
	rivals := r.rivals(row)
	return len(rivals) > 0 && StrengthOf(rivals[0].Behind) != Decisive
}
