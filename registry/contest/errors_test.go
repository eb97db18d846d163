package contest_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/integrate/quad"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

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

// The steps of a walk are independent, so the error of its drift is that of their mean. A curve that is far from
// the rows makes the correlation all but 1, where a correction of first order would have no limit.
func TestTheErrorOfADriftIsNearThatOfTheMeanStep(t *testing.T) {
	const n = 100
	level := 100.0
	data := seeded(n, 0, func(_ float64, random *rand.Rand) float64 {
		level += random.NormFloat64()
		return level
	})
	drift, want := asked(data, "correlated", "b*x").Candidates[0].Fit.Parameters[0], math.Sqrt(n-1)/10
	if drift.StdErr < want || drift.StdErr > 1.6*want {
		t.Errorf("the drift is %v, and the mean step has an error of %g", drift, want)
	}
}

// Least squares on the logarithms is the same fit, and divides by n − p.
func TestErrorsUnderANoiseAllowForTheParametersThatWereFitted(t *testing.T) {
	logs := scattered(6, 0, 0.3, func(x float64) float64 { return 1 - 0.4*x })
	data := &registry.Data{X: logs.X}
	for _, y := range logs.Y {
		data.Y = append(data.Y, math.Exp(y))
	}
	want := asked(logs, "constant", "poly:1").Candidates[0].Fit.Parameters[1]
	got := asked(data, "lognormal", "exponential").Candidates[0].Fit.Parameters[1]
	if math.Abs(got.StdErr/want.StdErr-1) > 1e-4 {
		t.Errorf("the rate is %v, want %v", got, want)
	}
}

// Rows that may or may not be outliers say less than their weights claim.
func TestErrorsAmongOutliersAreThoseOfFishersInformation(t *testing.T) {
	const n, share, wide = 4000, 0.3, 5
	data := seeded(n, 0, func(x float64, random *rand.Rand) float64 {
		if random.Float64() < share {
			return x + wide*random.NormFloat64()
		}
		return x + random.NormFloat64()
	})
	information := quad.Fixed(func(r float64) float64 {
		ordinary, far := (1-share)*distuv.UnitNormal.Prob(r), share*distuv.Normal{Sigma: wide}.Prob(r)
		slope := r * (ordinary + far/(wide*wide))
		return slope * slope / (ordinary + far)
	}, -30, 30, 200, nil, 0)
	want := 1 / math.Sqrt(n*information*stat.PopVariance(data.X[0], nil))
	if got := lineUnder(t, builtIn(), data, "outliers").Parameters[1].StdErr; math.Abs(got/want-1) > 0.05 {
		t.Errorf("the slope's error is %g, want %g", got, want)
	}
}

// The first counts are 0, so the line starts from a mean of 0, at which a count has no variance.
func TestAMeanCountAtZeroIsNotTakenForCertain(t *testing.T) {
	data := seeded(30, 0, func(x float64, random *rand.Rand) float64 { return math.Floor(2 * max(0, x-1.5) * random.Float64()) })
	if intercept := lineUnder(t, builtIn(), data, "counts").Parameters[0]; intercept.Value > 0.01 || intercept.StdErr < 0.1 {
		t.Errorf("the intercept is %v", intercept)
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
