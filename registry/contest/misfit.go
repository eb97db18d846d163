package contest

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/contest/internal/texture"
	"github.com/pithfit/pith/registry/scatter"
)

// A wrong curve leaves correlated residuals, just as correlated noise does. They differ in texture: such noise
// is rough at every scale, while a misfit is smooth, or a wave, or a few straight pieces, under independent
// noise. So the residuals are coded both ways, and the bits decide.

const (
	// misfitBits is the evidence of a misfit at which a noise is barred, and doubtBits that at which the curve is
	// doubted though the noise stands.
	misfitBits = 7
	doubtBits  = 3
	// walkBits is the evidence in a curve that needs a random walk about it. A curve that is right leaves noise
	// that returns to it, and one that is fitted to a true walk takes up enough to leave noise that seems to.
	walkBits = 5
	// misfitRows bounds the residuals examined. Every few rows of either kind of series are of that kind too.
	misfitRows = 2048
	// mostOutliers is the share of the rows past which they are no longer outliers, but a second population.
	mostOutliers = 0.35
)

// misfit is the evidence, in bits, that what the best fit under a noise takes for correlation, or for outliers,
// is really a curve.
func (s *selection) misfit(noise string) float64 {
	best := s.best(noise)
	if !best.fitted() || best.Fit.Scatter == nil {
		return math.Inf(-1)
	}
	if float64(len(scatter.Outliers(best.Fit, s.data))) > mostOutliers*float64(s.data.Len()) {
		return math.Inf(1)
	}
	if !best.Fit.Scatter.Model.Info().Wanders() {
		return math.Inf(-1)
	}
	type key struct{ fit *registry.Fit }
	return registry.Shared(s.data, key{best.Fit}, func() float64 { return s.smoothness(best) })
}

// smoothness is the evidence of a misfit in the residuals of a fit whose noise has memory.
func (s *selection) smoothness(best result) float64 {
	whole, _ := cmp.Or(s.whole, s).data.InOrder()
	weights, err := scatter.WeighFit(best.Fit, whole)
	if err != nil {
		return math.Inf(1)
	}
	var rows []int32
	for i := 0; i < whole.Len(); i += (whole.Len()-1)/misfitRows + 1 {
		rows = append(rows, int32(i))
	}
	x := whole.Subset(rows).X
	own := best.Fit.Values(x)
	leadAbout := func(curve []float64) float64 {
		residuals := make([]float64, len(rows))
		for i, row := range rows {
			residuals[i] = (weights.Residual[row] + own[i] - curve[i]) * weights.Weight[row]
		}
		return texture.CurveLead(residuals)
	}
	evidence := leadAbout(own)
	// Memory lets a wrong curve drift away from the data. It shows its misfit best where least squares put it.
	if plain := s.find(best.Info.ID, registry.ConstantNoise); plain.fitted() && !best.Fit.Scatter.Model.Info().Logarithmic {
		evidence = max(evidence, leadAbout(plain.Fit.Values(x)))
	}
	if forgetting := 1 - floats.Max(weights.Memory); forgetting*float64(whole.Len()) < 0.5 {
		evidence += walkBits
	}
	return evidence
}
