package saved

import (
	"math"
	"strconv"

	"github.com/pithfit/pith/app/saved/version3"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/contest"
)

// Kinship is the rule that gives a saved ranking the rows, and so the weights, that it was saved with.
// candidates are those of the analysis, restored.
func Kinship(analysis *version3.Analysis, candidates []registry.Candidate) (contest.Kinship, error) {
	switch analysis.Rows {
	case "":
		return contest.Kinship{}, nil
	case version3.RowsVersion1:
		return version1Kinship(), nil
	case version3.RowsListed:
		kin := map[*registry.Fit]version3.Kin{}
		for i, c := range candidates {
			kin[c.Fit] = analysis.Candidates[i].Kin
		}
		return contest.Kinship{Relate: func(_ *contest.Comparison, a, b *registry.Fit) (related, parted bool) {
			return kin[a].Family == kin[b].Family, kin[a].Curve != kin[b].Curve
		}}, nil
	}
	return contest.Kinship{}, UnknownPart("rows by " + strconv.Quote(analysis.Rows))
}

// version1Kinship is how that version made its rows, so the numbers here are part of its format.
func version1Kinship() contest.Kinship {
	relate := func(c *contest.Comparison, a, b *registry.Fit) (related, parted bool) {
		within := func(squares, noises float64) bool {
			p, q := a.Summary.Curve.ScoredRSS(), b.Summary.Curve.ScoredRSS()
			return math.Abs(p-q) <= squares*p && c.Agree(a, b, noises)
		}
		n, noises := float64(a.Summary.Curve.N), 1e-6
		if n > 16384 {
			noises = 0.3 / math.Sqrt(n)
		}
		return a.Summary.Curve.P == b.Summary.Curve.P && within(1e-5, noises) || b.Collapsed && within(0.2/n, 0.25), false
	}
	soundFirst := func(fit *registry.Fit) []float64 {
		if fit.Collapsed {
			return []float64{1}
		}
		return []float64{0}
	}
	return contest.Kinship{Relate: relate, Complexity: soundFirst}
}
