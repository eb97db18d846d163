package latent

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

const bar = 0.3

// fitted measures some true x with errors, and fits their law.
func fitted(draw func(*rand.Rand) float64) *Histogram {
	const rows = 20000
	random := rand.New(rand.NewPCG(1, 2))
	var x []float64
	for range rows {
		x = append(x, draw(random)+bar*random.NormFloat64())
	}
	bars := slices.Repeat([]float64{bar}, rows)
	mean, variance := stat.MeanVariance(x, nil)
	return Fit(x, bars, distuv.Normal{Mu: mean, Sigma: math.Sqrt(variance - bar*bar)})
}

func twoLevels(random *rand.Rand) float64 {
	if random.Float64() < 0.5 {
		return 2 * random.Float64()
	}
	return 2 + 8*random.Float64()
}

func TestTheKnotsAreThoseOfTheTrueXWhereverItLies(t *testing.T) {
	for _, origin := range []float64{0, 1e9} {
		h := fitted(func(random *rand.Rand) float64 { return origin + twoLevels(random) })
		floats.AddConst(-origin, h.knots)
		if !floats.EqualApprox(h.knots, []float64{0, 2, 10}, 0.03) || !floats.EqualApprox(h.heights, []float64{0.25, 0.0625}, 0.01) {
			t.Errorf("from %g, the knots are %v and the heights %v", origin, h.knots, h.heights)
		}
	}
}

func TestAGaussianLawNeedsNoHistogram(t *testing.T) {
	if h := fitted((*rand.Rand).NormFloat64); h != nil {
		t.Errorf("there are knots at %v", h.knots)
	}
}

func TestTheBlurredDensityAddsUpToOne(t *testing.T) {
	const step = 0.01
	h := fitted(twoLevels)
	total := 0.0
	for x := -30.0; x < 30; x += step {
		total += step * h.density(x, bar)
	}
	if math.Abs(total-1) > 1e-8 {
		t.Errorf("it adds up to %v", total)
	}
}

func TestTheScoresAreTheSlopesOfTheLogDensity(t *testing.T) {
	const step = 1e-5
	h := fitted(twoLevels)
	h = h.halved()
	for _, x := range []float64{-0.2, 1.1, 2.1, 9.9} {
		one := bins{{x, bar, 1}}
		for j, column := range h.scores(one)[:len(h.theta)] {
			theta, unit := slices.Clone(h.theta), 1.0
			if j == 0 {
				unit = h.rest.Sigma
			}
			theta[j] += step * unit
			if want := (one.logLikelihood(h.with(theta)) - one.logLikelihood(h)) / step; math.Abs(column[0]-want) > 2e-3*max(1, math.Abs(want)) {
				t.Errorf("at %v, score %d is %v, and should be %v", x, j, column[0], want)
			}
		}
	}
}
