package engine_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/models/noise"
	"github.com/pithfit/pith/registry"
)

// curve is a model of one x, from a function that gives a value and its slopes.
type curve struct {
	parameters []registry.ModelParameter
	at         func(theta []float64, x float64) (float64, []float64)
}

func (c curve) Info() registry.Info                   { return registry.Info{Formula: "a test"} }
func (c curve) Parameters() []registry.ModelParameter { return c.parameters }

func (c curve) Bind(x [][]float64) registry.Evaluator {
	return func(theta []float64, from int, y []float64, slopes [][]float64) {
		for i := range y {
			var gradient []float64
			y[i], gradient = c.at(theta, x[0][from+i])
			for j := range slopes {
				slopes[j][i] = gradient[j]
			}
		}
	}
}

func line() curve {
	return curve{
		[]registry.ModelParameter{{Name: "a", Linear: true}, {Name: "b", Linear: true}},
		func(theta []float64, x float64) (float64, []float64) { return theta[0] + theta[1]*x, []float64{1, x} },
	}
}

func decay() curve {
	return curve{
		[]registry.ModelParameter{{Name: "a", Linear: true}, {Name: "k"}},
		func(theta []float64, x float64) (float64, []float64) {
			e := math.Exp(-theta[1] * x)
			return theta[0] * e, []float64{e, -x * theta[0] * e}
		},
	}
}

func sampled(n int, y func(x float64, random *rand.Rand) float64) *registry.Data {
	random, data := rand.New(rand.NewPCG(1, 2)), &registry.Data{X: [][]float64{floats.Span(make([]float64, n), 0, 10)}}
	for _, x := range data.X[0] {
		data.Y = append(data.Y, y(x, random))
	}
	return data
}

func near(t *testing.T, what string, got, want []float64, within float64) {
	t.Helper()
	if !floats.EqualApprox(got, want, within) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func maximise(t *testing.T, model curve, data *registry.Data, scatter registry.NoiseModel, start ...float64) *registry.Fit {
	t.Helper()
	best, err := engine.Maximise(t.Context(), engine.Problem{Model: model, Data: data, Noise: scatter}, start)
	if err != nil {
		t.Fatal(err)
	}
	return best.Report("")
}

func TestALineHasTheTextbookValuesAndErrors(t *testing.T) {
	for _, n := range []int{12, 3000} { // one block of rows, and several
		data := sampled(n, func(x float64, r *rand.Rand) float64 { return 3 - 2*x + r.NormFloat64() })
		fit, err := engine.Fit(t.Context(), line(), data, []float64{0, 0})
		if err != nil {
			t.Fatal(err)
		}
		a, b := stat.LinearRegression(data.X[0], data.Y, nil, false)
		spread := stat.PopVariance(data.X[0], nil) * float64(n)
		rss := stat.PopVariance(data.Y, nil)*float64(n) - b*b*spread
		got := []float64{fit.Parameters[0].Value, fit.Parameters[1].Value, fit.Parameters[1].StdErr, fit.Summary.Curve.RSS}
		near(t, "a, b, its error and the RSS", got, []float64{a, b, math.Sqrt(rss / float64(n-2) / spread), rss}, 1e-9)
	}
}

func TestADistantStartReachesTheOptimum(t *testing.T) {
	data := sampled(20, func(x float64, _ *rand.Rand) float64 { return 7e6 * math.Exp(-0.4*x) })
	fit, err := engine.Fit(t.Context(), decay(), data, []float64{1, 8})
	if err != nil {
		t.Fatal(err)
	}
	near(t, "a and k", fit.Theta(), []float64{7e6, 0.4}, 1e-9)
}

func TestAParameterStopsAtItsBound(t *testing.T) {
	data := sampled(20, func(x float64, r *rand.Rand) float64 { return 3 - x + r.NormFloat64() })
	model := line()
	model.parameters[1].Bounds = registry.Interval{Low: 0, High: 5}
	fit := maximise(t, model, data, nil, 0, 1)
	near(t, "a and b", fit.Theta(), []float64{stat.Mean(data.Y, nil), 0}, 1e-9)
	if len(fit.Warnings) != 1 || !strings.Contains(fit.Warnings[0], "b is held at its bound") {
		t.Errorf("warnings: %q", fit.Warnings)
	}
}

func TestLogNormalNoiseIsLeastSquaresOnLogarithms(t *testing.T) {
	for _, n := range []int{40, 40_000} { // the second goes by way of a sample
		data := sampled(n, func(x float64, r *rand.Rand) float64 { return 50 * math.Exp(-0.6*x+0.3*r.NormFloat64()) })
		logs := slices.Clone(data.Y)
		for i, y := range logs {
			logs[i] = math.Log(y)
		}
		a, b := stat.LinearRegression(data.X[0], logs, nil, false)
		near(t, "a and k", maximise(t, decay(), data, noise.LogNormal{}, 10, 0.1).Theta(), []float64{math.Exp(a), -b}, 2e-4)
	}
}

func TestCountsReachPoissonsMaximum(t *testing.T) {
	data := sampled(30, func(x float64, r *rand.Rand) float64 {
		return distuv.Poisson{Lambda: 20 * math.Exp(-0.4*x), Src: r}.Rand()
	})
	loss := func(theta []float64) (sum float64) {
		for i, y := range data.Y {
			sum -= distuv.Poisson{Lambda: theta[0] * math.Exp(-theta[1]*data.X[0][i])}.LogProb(y)
		}
		return sum
	}
	want, err := optimize.Minimize(optimize.Problem{Func: loss}, []float64{20, 0.4}, nil, &optimize.NelderMead{})
	if err != nil {
		t.Fatal(err)
	}
	fit := maximise(t, decay(), data, noise.Counts{}, 5, 0.1)
	near(t, "a, k and the log-likelihood", append(fit.Theta(), fit.Scatter.LogLikelihood), append(want.X, -want.F), 1e-4)
}

func TestACurveIsBroughtWithinTheNoisesRange(t *testing.T) {
	data := sampled(30, func(x float64, r *rand.Rand) float64 { return math.Exp(0.5*x + 0.1*r.NormFloat64()) })
	a, b := stat.LinearRegression(data.X[0], data.Y, nil, false)
	if fit := maximise(t, line(), data, noise.LogNormal{}, a, b); a >= 0 || fit.Theta()[0] <= 0 {
		t.Errorf("the intercept went from %v to %v", a, fit.Theta()[0])
	}
	negative := line()
	negative.parameters[0].Bounds = registry.Interval{Low: -9, High: -1}
	_, err := engine.Maximise(t.Context(), engine.Problem{Model: negative, Data: data, Noise: noise.LogNormal{}}, []float64{-2, 1})
	if err == nil || !strings.Contains(err.Error(), "must stay above 0") {
		t.Errorf("got %v", err)
	}
}

func TestGroupsAgreeWithOneDenseRegression(t *testing.T) {
	const groups, each = 5, 7
	random, data := rand.New(rand.NewPCG(3, 4)), &registry.Data{X: make([][]float64, 2), Groups: make([]string, groups)}
	design := mat.NewDense(groups*each, groups+1, nil)
	for row := range groups * each {
		g, x := row/each, float64(row%each+row/each)
		data.X[0], data.X[1] = append(data.X[0], x), append(data.X[1], float64(g))
		data.Y = append(data.Y, float64(g*g)+2*x+random.NormFloat64())
		design.Set(row, g, 1)
		design.Set(row, groups, x)
	}
	var want mat.VecDense
	var covariance mat.Dense
	covariance.Mul(design.T(), design)
	if want.SolveVec(design, mat.NewVecDense(len(data.Y), data.Y)) != nil || covariance.Inverse(&covariance) != nil {
		t.Fatal("the design is singular")
	}
	p := engine.Problem{Model: line(), Data: data}.Prepare(t.Context())
	d := p.Start(func(parameter int) bool { return parameter == 1 }, slices.Repeat([][]float64{{0, 0}}, groups)...)
	d.Minimise(engine.Fine())
	best, err := d.Optimum()
	if err != nil {
		t.Fatal(err)
	}
	for g, errors := range best.Errors(1) {
		a, b := errors.Root[0], errors.Root[1]
		near(t, "a and b", d.Groups[g].Theta, []float64{want.AtVec(g), want.AtVec(groups)}, 1e-7)
		near(t, "their covariance", []float64{floats.Dot(a, a), floats.Dot(a, b), floats.Dot(b, b)},
			[]float64{covariance.At(g, g), covariance.At(g, groups), covariance.At(groups, groups)}, 1e-9)
	}
}
