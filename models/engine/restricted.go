package engine

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/censor"
)

// A row with leverage h keeps only 1 − h of its noise's variance in its residual. When every group has parameters of
// its own, that does not average away: a noise whose size may vary would be found smallest where the curves are
// freest, give those rows more weight, and so be found smaller still, down to nothing. So its size is estimated
// from residuals that are evened out for their leverage, as restricted maximum likelihood would have it.

// isHeteroscedastic reports whether a noise is independent and Gaussian, with values that say how its size varies.
func isHeteroscedastic(s *registry.Scatter) bool {
	info := s.Model.Info()
	_, heavyTailed := s.Noise.(registry.Flagger)
	return len(info.Parameters) > 1 && !info.Discrete && !info.Remembers && !info.Logarithmic && !heavyTailed
}

// estimateRestricted sets the noise's values and the likelihood, and reports whether it applied.
func (d *Descent) estimateRestricted() bool {
	const leastKept = 0.01
	s := d.Scatter
	if len(d.Groups) == 1 || s.Values == nil || !isHeteroscedastic(s) {
		return false
	}
	kept := d.keptShares()
	curve, usual, evened := d.Curve(), stat.Mean(kept, nil), make([]float64, len(kept))
	for i, y := range d.Data.Y {
		evened[i] = y - (y-curve[i])*math.Sqrt(usual/max(leastKept, kept[i]))
	}
	sizes, logLikelihood := s.Noise.Estimate(evened, s.Values)
	if !(logLikelihood > math.Inf(-1)) {
		return false
	}
	// The likelihood is that of the residuals as they are.
	s.Noise.Weigh(evened, sizes, d.Weights)
	logLikelihood += d.Weights.Loss
	s.Noise.Weigh(curve, sizes, d.Weights)
	logLikelihood -= d.Weights.Loss
	if censor.Any(d.Data) {
		logLikelihood = -d.Weights.Loss
	}
	s.Values, s.LogLikelihood = sizes, logLikelihood
	return true
}

// keptShares is 1 − h for each row, where h is the leverage that its group's own parameters give it.
func (d *Descent) keptShares() []float64 {
	kept := slices.Repeat([]float64{1}, d.Data.Len())
	var arrow Arrow
	d.eliminate(&arrow)
	for i, g := range d.Groups {
		inverse := arrow.Groups[i].Inverse(len(d.Own))
		g.Slopes(g.Theta, d.Scratch, 1, func(from int, _ []float64, slopes, room [][]float64) {
			along := room[0]
			for axis := range d.Own {
				clear(along)
				for j, row := range inverse {
					vector.AddScaled(along, slopes[d.Own[j]], row[axis])
				}
				for row, v := range along {
					v *= d.Weights.Weight[from+row]
					kept[from+row] -= v * v
				}
			}
		})
	}
	return kept
}
