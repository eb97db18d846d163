package saved

import (
	"math"
	"slices"

	"github.com/pithfit/pith/app/saved/version3"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/contest"
)

// Kinship is the rule by which a saved ranking's rows were made. Only in one of version 1 does a curve lack its
// resolution. That keeps the rows and weights that it was saved with, so the numbers here are part of that format.
func Kinship(analysis *version3.Analysis) contest.Kinship {
	isVersion1 := func(c version3.Candidate) bool {
		return c.Fit != nil && c.Fit.Curve != nil && c.Fit.Curve.Resolution == 0
	}
	if !slices.ContainsFunc(analysis.Candidates, isVersion1) {
		return contest.Kinship{}
	}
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
