package contest

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/scatter"
)

// GridCharge is the name of the charge, never above 0, for reading x as even steps that were rounded.
const GridCharge = "rounding of x"

// gridBits is what a curve saves, as a negative length, if it is taken at the even steps that x is close to. Months
// written as 0.08, 0.17, 0.25 leave a steep curve a ripple, which would otherwise be a wave's to explain.
func gridBits(fit *registry.Fit, data *registry.Data) float64 {
	const toSaySo = 3
	if fit.Summary.Curve == nil || len(data.X) != 1 || data.Len() > manyRows {
		return 0
	}
	type key struct{}
	ordered, _ := data.InOrder()
	grid := registry.Shared(data, key{}, func() []float64 { return evenSteps(ordered.X[0]) })
	if grid == nil {
		return 0
	}
	curve := fit.Values([][]float64{grid})
	var nats float64
	if s := fit.Scatter; s != nil {
		_, there := s.Noise.Estimate(curve, s.Values)
		_, here := s.Noise.Estimate(fit.Values(ordered.X), s.Values)
		nats = there - here
	} else {
		there := *fit.Summary.Curve
		there.RSS = scatter.Squares(ordered, curve)
		nats = float64(there.N) / 2 * math.Log(fit.Summary.Curve.ScoredRSS()/there.ScoredRSS())
	}
	if bits := toSaySo - nats/math.Ln2; bits < 0 {
		return bits
	}
	return 0
}

// evenSteps returns the even steps that some ascending values are near to but not on, or nil.
func evenSteps(x []float64) []float64 {
	const leastRows, on, near = 12, 1e-6, 0.5 // the last two are shares of a step
	if len(x) < leastRows {
		return nil
	}
	grid := floats.Span(make([]float64, len(x)), 0, float64(len(x)-1))
	start, step := stat.LinearRegression(grid, x, nil, false)
	floats.Span(grid, start, start+step*float64(len(x)-1))
	if off := floats.Distance(grid, x, math.Inf(1)); off > on*step && off < near*step {
		return grid
	}
	return nil
}
