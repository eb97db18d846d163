package contest

import (
	"math"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/cutoff"
	"github.com/pithfit/pith/registry/scatter"
)

// leavesOnlyRounding reports whether the best curve is sound, and has nearly every y to five digits, and the
// spread of y to as many. What is left is then the rounding of the file's numbers,
// and says nothing of any noise.
func (s *selection) leavesOnlyRounding() bool {
	const digits = 1e-5
	best := s.best(registry.ConstantNoise)
	if !best.fitted() || len(best.Fit.Warnings) > 0 {
		return false
	}
	summary := best.Fit.Summary.Curve
	if !best.Fit.Exact() && summary.RSS > digits*digits*summary.Total/10 {
		return false
	}
	missed := 0
	for i, f := range best.Fit.Values(s.data.X) {
		if y := s.data.Y[i]; y != 0 && math.Abs(y-f) > digits*math.Abs(y) {
			missed++
		}
	}
	return 4*missed <= s.data.Len()
}

// overclaim is the bits that the best curve under constant noise saves by passing closer to the rows than y is
// written. No noise model may do that, so a spike through one mistyped row would otherwise beat calling it an
// outlier.
func (s *selection) overclaim() float64 {
	const withinRounding = 1e-3 // bits a row
	best := s.best(registry.ConstantNoise)
	model, err := s.reg.NoiseModel(registry.ConstantNoise)
	if err != nil || !best.fitted() || best.Fit.Summary.Curve == nil || best.Fit.Scatter != nil { // a Scatter has its likelihood from the noise model
		return 0
	}
	type key struct{ fit *registry.Fit }
	return registry.Shared(s.data, key{best.Fit}, func() float64 {
		noise, err := scatter.On(s.data, model)
		if err != nil {
			return 0
		}
		ordered, _ := s.data.InOrder()
		n := float64(ordered.Len())
		_, floored := noise.Estimate(best.Fit.Values(ordered.X), nil)
		claimed := cutoff.LogLikelihood(ordered, best.Fit)
		if bits := (claimed - floored) / math.Ln2; bits > withinRounding*n {
			return bits
		}
		return 0
	})
}
