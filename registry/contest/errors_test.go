package contest_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/contest"
)

// autoregression is a line under stationary noise of size 1, with a correlation of rho between neighbours.
func autoregression(n int, seed uint64, rho float64) *registry.Data {
	noise := 0.0
	return seeded(n, seed, func(x float64, random *rand.Rand) float64 {
		if x == 0 {
			noise = random.NormFloat64()
		} else {
			noise = rho*noise + math.Sqrt(1-rho*rho)*random.NormFloat64()
		}
		return x + noise
	})
}

func TestAClassThatKnowsOnlyLeastSquaresHasErrorsThatAllowForCorrelation(t *testing.T) {
	reg := builtIn()
	data, line, o := autoregression(400, 0, 0.8), classes(reg, "poly:1"), contest.Options{Noise: "correlated"}
	want := run(reg, data, line, o).Candidates[0].Fit.Parameters[1]
	got := run(reg, data, []registry.Class{plain{line[0]}}, o).Candidates[0].Fit.Parameters[1]
	if math.Abs(got.StdErr/want.StdErr-1) > 0.1 {
		t.Errorf("the slope is %v, want %v", got, want)
	}
}

func lineUnder(t *testing.T, reg *registry.Registry, data *registry.Data, noise string) *registry.Fit {
	fit := must(classes(reg, "poly:1")[0].Fit(t.Context(), data))
	return must(fit.Curve.(registry.Refitter).Refit(t.Context(), data, must(reg.NoiseModel(noise))))
}

// A line takes up the slowest part of the noise, so what is left seems less correlated than it is.
func TestErrorsAllowForTheCorrelationThatTheCurveHides(t *testing.T) {
	const trials = 400
	reg := builtIn()
	var claimed, actual float64
	for seed := range uint64(trials) {
		slope := lineUnder(t, reg, autoregression(60, seed, 0.8), "correlated").Parameters[1]
		claimed += slope.StdErr * slope.StdErr
		actual += (slope.Value - 1) * (slope.Value - 1)
	}
	if ratio := claimed / actual; ratio < 0.85 || ratio > 1.4 {
		t.Errorf("the slope's variance is said to be %.2f times what it is", ratio)
	}
}

// The steps of a walk are independent, and its slope is their mean.
func TestTheErrorOfADriftIsNearThatOfTheMeanStep(t *testing.T) {
	const n = 100
	reg := builtIn()
	for seed := range uint64(30) {
		level := 0.0
		data := seeded(n, seed, func(_ float64, random *rand.Rand) float64 {
			level += random.NormFloat64()
			return level
		})
		if got, want := lineUnder(t, reg, data, "correlated").Parameters[1].StdErr, math.Sqrt(n-1)/10; got > 1.6*want {
			t.Errorf("seed %d: the drift's error is %g, and that of the mean step %g", seed, got, want)
		}
	}
}

func TestAChanceAndAMeanCountKeepTheirLimitsBeyondTheData(t *testing.T) {
	reg := builtIn()
	far := [][]float64{{-100, 100}}
	chances := drawn(reg, "binomial", 200, 0, func(x float64) float64 { return 0.2 + 0.06*x })
	if got := lineUnder(t, reg, chances, "binomial").Values(far); !floats.Equal(got, []float64{0, 1}) {
		t.Errorf("the chances are %v", got)
	}
	counts := drawn(reg, "counts", 50, 0, func(x float64) float64 { return 5 + 2*x })
	if got := lineUnder(t, reg, counts, "counts").Bands(far); got.Y[0] != 0 || got.New[0].Low != 0 {
		t.Errorf("the count is %g, within %v", got.Y[0], got.New[0])
	}
}
