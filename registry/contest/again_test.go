package contest_test

import (
	"math"
	"math/rand/v2"
	"testing"
)

// The peak's own rows pass for outliers, and least squares sees nothing but the others.
func TestANarrowPeakIsFoundAmongHugeOutliers(t *testing.T) {
	for seed := range uint64(2) {
		data := seeded(40000, seed, func(x float64, random *rand.Rand) float64 {
			if random.Float64() < 0.02 {
				return 1000 * random.NormFloat64()
			}
			return 2 + x/2 + 10*math.Exp(-(x-3.73)*(x-3.73)/2e-6) + 0.5*random.NormFloat64()
		})
		wantWinner(t, unasked(data, "", "poly:0-2 gaussian-slope"), "gaussian-slope", "outliers")
	}
}

// The search for a stray is made on a sample, which has one of the peak's rows. The roughest row is elsewhere.
func TestANarrowPeakIsNoStrayForFallingBetweenSampledRows(t *testing.T) {
	for _, middle := range []float64{3.73, 3.731, 3.732} {
		data := scattered(40000, 1, 0.5, func(x float64) float64 { return 2 + 10*math.Exp(-(x-middle)*(x-middle)/5e-7) })
		data.Y[100] += 5
		wantWinner(t, unasked(data, "constant", "poly:0 gaussian-baseline"), "gaussian-baseline", "constant")
	}
}
