package profile_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/pithfit/pith/models/answer/profile"
	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/models/noise"
	"github.com/pithfit/pith/registry"
)

// model is a curve in one x, given by its value and its slopes.
type model struct {
	parameters []registry.ModelParameter
	at         func(theta []float64, x float64) (y float64, slopes []float64)
}

func (model) Info() registry.Info                     { return registry.Info{ID: "own", Kind: registry.KindCurve} }
func (m model) Parameters() []registry.ModelParameter { return m.parameters }

func (m model) Bind(x [][]float64) registry.Evaluator {
	return func(theta []float64, from int, y []float64, slopes [][]float64) {
		for i := range y {
			var own []float64
			y[i], own = m.at(theta, x[0][from+i])
			for j := range slopes {
				slopes[j][i] = own[j]
			}
		}
	}
}

func level(bounds registry.Interval) model {
	return model{
		[]registry.ModelParameter{{Name: "c", Linear: true, Bounds: bounds}},
		func(theta []float64, _ float64) (float64, []float64) { return theta[0], []float64{1} },
	}
}

func line() model {
	return model{
		[]registry.ModelParameter{{Name: "a", Linear: true}, {Name: "b", Linear: true}},
		func(theta []float64, x float64) (float64, []float64) { return theta[0] + theta[1]*x, []float64{1, x} },
	}
}

func decay() model {
	return model{
		[]registry.ModelParameter{{Name: "a", Linear: true}, {Name: "k"}},
		func(theta []float64, x float64) (float64, []float64) {
			left := math.Exp(-theta[1] * x)
			return theta[0] * left, []float64{left, -x * theta[0] * left}
		},
	}
}

// rows has one for each y, at x from 0 to 10.
func rows(y ...float64) *registry.Data {
	return &registry.Data{X: [][]float64{floats.Span(make([]float64, len(y)), 0, 10)}, Y: y}
}

// drawn is n rows of a model under Gaussian noise, with a correlation of rho between neighbours.
func drawn(m model, n int, sigma, rho float64, theta ...float64) *registry.Data {
	random, data := rand.New(rand.NewPCG(3, 1)), rows(make([]float64, n)...)
	miss := random.NormFloat64()
	for i, x := range data.X[0] {
		miss = rho*miss + math.Sqrt(1-rho*rho)*random.NormFloat64()
		y, _ := m.at(theta, x)
		data.Y[i] = y + sigma*miss
	}
	return data
}

// fitted is by least squares if under is nil.
func fitted(t *testing.T, m model, data *registry.Data, under registry.NoiseModel) (*registry.Fit, *profile.Likelihood) {
	t.Helper()
	count := len(m.parameters)
	fit, err := engine.Fit(t.Context(), m, data, slices.Repeat([]float64{0.5}, count))
	if err == nil && under != nil {
		fit, err = engine.Refit(t.Context(), nil, fit, data, under)
	}
	if err != nil {
		t.Fatal(err)
	}
	return fit, profile.New(data, fit, []profile.Part{{Model: m, Places: []int{0, 1}[:count]}})
}

func parameter(place int) profile.Quantity { return profile.Quantity{Places: []int{place}} }

// ratio is the first parameter over the second.
func ratio() profile.Quantity {
	return profile.Quantity{Places: []int{0, 1}, At: func(theta, gradient []float64) float64 {
		if gradient != nil {
			floats.Add(gradient, []float64{1 / theta[1], -theta[0] / (theta[1] * theta[1])})
		}
		return theta[0] / theta[1]
	}}
}

func studentsT(freedom int) float64 {
	return distuv.StudentsT{Sigma: 1, Nu: float64(freedom)}.Quantile(0.975)
}

func wantEnds(t *testing.T, got profile.Result, low, high, share float64) {
	t.Helper()
	if within := share * (high - low); !(math.Abs(got.Low.Value-low) <= within && math.Abs(got.High.Value-high) <= within) {
		t.Errorf("the interval is from %g to %g, want %g to %g", got.Low.Value, got.High.Value, low, high)
	}
}

// fieller is the roots of (a − r·b)² = t²·Var(a − r·b), for a fit of two parameters.
func fieller(fit *registry.Fit) (float64, float64) {
	a, b, squared := fit.Parameters[0], fit.Parameters[1], math.Pow(studentsT(fit.Summary.Curve.N-2), 2)
	first := b.Value*b.Value - squared*b.StdErr*b.StdErr
	middle := a.Value*b.Value - squared*floats.Dot(fit.Root[0], fit.Root[1])
	root := math.Sqrt(middle*middle - first*(a.Value*a.Value-squared*a.StdErr*a.StdErr))
	return (middle - root) / first, (middle + root) / first
}

func TestALinearParameterHasStudentsInterval(t *testing.T) {
	fit, likelihood := fitted(t, line(), drawn(line(), 5, 1, 0, 3, 2), nil)
	for place, p := range fit.Parameters {
		wantEnds(t, likelihood.Estimate(t.Context(), parameter(place)), p.Value-studentsT(3)*p.StdErr, p.Value+studentsT(3)*p.StdErr, 1e-6)
	}
}

// The residuals alternate, so the most likely correlation is 0 all across the interval, and only the scale moves.
func TestANoiseThatIsEstimatedAgainAtEachStopKeepsStudentsInterval(t *testing.T) {
	data := rows(slices.Repeat([]float64{5 - 1.0/7, 5 + 1.0/7}, 10)...)
	fit, likelihood := fitted(t, level(registry.Interval{}), data, noise.Correlated{})
	half := studentsT(19) * fit.Parameters[0].StdErr
	wantEnds(t, likelihood.Estimate(t.Context(), parameter(0)), 5-half, 5+half, 0.002)
}

func TestARatioHasFiellersInterval(t *testing.T) {
	fit, likelihood := fitted(t, line(), drawn(line(), 8, 4, 0, 50, 2), nil)
	low, high := fieller(fit)
	wantEnds(t, likelihood.Estimate(t.Context(), ratio()), low, high, 1e-3)
}

func TestOnManyCorrelatedRowsARatioHasFiellersInterval(t *testing.T) {
	fit, likelihood := fitted(t, line(), drawn(line(), 6000, 15, 0.95, 3, 2), noise.Correlated{})
	low, high := fieller(fit)
	wantEnds(t, likelihood.Estimate(t.Context(), ratio()), low, high, 0.005)
}

func TestARatioWhoseDivisorMayBeZeroIsOpenOnOneSide(t *testing.T) {
	fit, likelihood := fitted(t, line(), rows(50, 54, 49, 55, 51, 55), nil)
	got := likelihood.Estimate(t.Context(), ratio())
	if low := max(fieller(fit)); !math.IsInf(got.High.Value, 1) || math.Abs(got.Low.Value/low-1) > 1e-3 {
		t.Errorf("the interval is from %g to %g, want from %g upwards", got.Low.Value, got.High.Value, low)
	}
}

func TestARatesEndsAreWhereTheFTestRejectsIt(t *testing.T) {
	const n = 10
	data := drawn(decay(), n, 0.8, 0, 5, 0.4)
	fit, likelihood := fitted(t, decay(), data, nil)
	got := likelihood.Estimate(t.Context(), parameter(1))
	for _, k := range []float64{got.Low.Value, got.High.Value} {
		shape := drawn(decay(), n, 0, 0, 1, k).Y
		squares := floats.Dot(data.Y, data.Y) - math.Pow(floats.Dot(shape, data.Y), 2)/floats.Dot(shape, shape)
		f := (n - 2) * (squares/fit.Summary.Curve.RSS - 1)
		if chance := (distuv.F{D1: 1, D2: n - 2}).Survival(f); math.Abs(chance-0.05) > 1e-4 {
			t.Errorf("a rate of %g has a chance of %g", k, chance)
		}
	}
	lifetime := profile.Quantity{Places: []int{1}, At: func(theta, gradient []float64) float64 {
		if gradient != nil {
			gradient[1] -= 1 / (theta[1] * theta[1])
		}
		return 1 / theta[1]
	}}
	wantEnds(t, likelihood.Estimate(t.Context(), lifetime), 1/got.High.Value, 1/got.Low.Value, 1e-3)
}

func TestCountsAndSharesHaveTheirLikelihoodRatioIntervals(t *testing.T) {
	data := rows(0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0)
	for under, logLikelihood := range map[registry.NoiseModel]func(float64) float64{
		noise.Counts{}:   func(mean float64) float64 { return distuv.Poisson{Lambda: 12 * mean}.LogProb(3) },
		noise.Binomial{}: func(chance float64) float64 { return distuv.Binomial{N: 12, P: chance}.LogProb(3) },
	} {
		_, likelihood := fitted(t, level(registry.Interval{}), data, under)
		got := likelihood.Estimate(t.Context(), parameter(0))
		for _, end := range []float64{got.Low.Value, got.High.Value} {
			deviance := 2 * (logLikelihood(0.25) - logLikelihood(end))
			if chance := (distuv.ChiSquared{K: 1}).Survival(deviance); math.Abs(chance-0.05) > 1e-4 {
				t.Errorf("under %s noise, %g has a chance of %g", under.Info().ID, end, chance)
			}
		}
	}
}

func TestABoundEndsAnIntervalAndSaysSo(t *testing.T) {
	fit, likelihood := fitted(t, level(registry.Interval{Low: 0, High: 100}), rows(1, -1, 2, 0.5, -0.5), nil)
	got := likelihood.Estimate(t.Context(), parameter(0))
	if wantEnds(t, got, 0, 0.4+studentsT(4)*fit.Parameters[0].StdErr, 1e-6); !got.Low.Edge || got.High.Edge {
		t.Errorf("the ends are %+v and %+v", got.Low, got.High)
	}
}

func TestWithNoModelAnIntervalIsFromTheStandardError(t *testing.T) {
	data := drawn(decay(), 10, 0.8, 0, 5, 0.4)
	fit, _ := fitted(t, decay(), data, nil)
	got, k := profile.New(data, fit, nil).Estimate(t.Context(), parameter(1)), fit.Parameters[1]
	if wantEnds(t, got, k.Value-studentsT(8)*k.StdErr, k.Value+studentsT(8)*k.StdErr, 1e-12); !got.Linear {
		t.Error("it passes for a profile")
	}
}
