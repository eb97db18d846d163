package joint

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/pithfit/pith/models/internal/marquardt"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
)

// A row with leverage h keeps only 1 − h of its noise's variance in its residual. When every group has parameters of
// its own, that does not average away: a noise whose size may vary would be found smallest where the curves are
// freest, give those rows more weight, and so be found smaller still, down to nothing. So its size is estimated
// from residuals that are evened out for their leverage, as restricted maximum likelihood would have it.

// hasUnevenSize reports whether a noise is independent and Gaussian, with values that say how its size varies.
func hasUnevenSize(s *registry.Scatter) bool {
	info := s.Model.Info()
	_, heavyTailed := s.Noise.(registry.Flagger)
	return len(info.Parameters) > 1 && !info.Discrete && !info.Remembers && !info.Logarithmic && !heavyTailed
}

// estimateUnevenSize sets the noise's values and the likelihood, and reports whether it could.
func (r *reweighing) estimateUnevenSize() bool {
	const leastKept = 0.01
	s, kept := r.scatter, r.keptShares()
	usual, evened := stat.Mean(kept, nil), make([]float64, len(kept))
	for i, y := range r.data.Y {
		evened[i] = y - (y-r.fitted[i])*math.Sqrt(usual/max(leastKept, kept[i]))
	}
	sizes, logLikelihood := s.Noise.Estimate(evened, s.Values)
	if !(logLikelihood > math.Inf(-1)) {
		return false
	}
	s.Noise.Weigh(r.fitted, sizes, r.weights)
	for i, y := range r.data.Y { // the likelihood is that of the residuals as they are
		own, even := (y-r.fitted[i])*r.weights.Weight[i], (y-evened[i])*r.weights.Weight[i]
		logLikelihood += (even*even - own*own) / 2
	}
	s.Values, s.LogLikelihood = sizes, logLikelihood
	return true
}

// keptShares is 1 − h for each row, where h is the leverage that its group's own parameters give it.
func (r *reweighing) keptShares() []float64 {
	kept := slices.Repeat([]float64{1}, r.data.Len())
	for _, g := range r.groups {
		r.measure(g, g.point)
		inverse := r.eliminate(g, marquardt.LeastDamping).Inverse(len(r.own))
		r.inBlocks(g, func(from, to int, x [][]float64) {
			slopes, along := r.slopes(g.theta, x), r.block.Cleared(len(r.own), to-from)
			for axis, column := range along {
				for j, row := range inverse {
					vector.AddScaled(column, slopes[r.columns[j]], row[axis])
				}
				for i, v := range column {
					v *= r.weights.Weight[from+i]
					kept[from+i] -= v * v
				}
			}
		})
	}
	return kept
}
