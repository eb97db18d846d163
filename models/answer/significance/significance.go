// Package significance has the classical tests that readers of a paper expect beside the bits. It compares fits that
// were made elsewhere, under the noise that they were made with.
package significance

import (
	"math"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/pithfit/pith/models/answer/profile"
	"github.com/pithfit/pith/models/population"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/censor"
	"github.com/pithfit/pith/registry/odr"
	"github.com/pithfit/pith/registry/scatter"
)

// Method is how a test's statistic was found.
type Method string

// The methods.
const (
	ExtraSquares    Method = "extra sum of squares" // or of deviance, as R's anova has for a quasi-likelihood
	LikelihoodRatio Method = "likelihood ratio"
	Wald            Method = "Wald"
)

// Test is an F statistic, or a χ² if the Residual degrees of freedom are infinite. Its numbers are NaN if it has failed.
type Test struct {
	Method          Method
	Statistic       float64
	Extra, Residual float64 // degrees of freedom
	P               float64
}

// testOf takes a statistic that would be a χ² if the size of the noise were known.
func testOf(method Method, squares, extra, residual float64) Test {
	t := Test{Method: method, Statistic: max(0, squares), Extra: extra, Residual: residual, P: math.NaN()}
	switch {
	case !(extra >= 1 && residual >= 1) || math.IsNaN(squares):
		t.Statistic = math.NaN()
	case math.IsInf(squares, 1):
		t.P = 0
	case math.IsInf(residual, 1):
		t.P = distuv.ChiSquared{K: extra}.Survival(t.Statistic)
	default: // F's own Survival loses the digits of a small P
		t.Statistic /= extra
		t.P = distuv.Beta{Alpha: residual / 2, Beta: extra / 2}.CDF(residual / (residual + extra*t.Statistic))
	}
	return t
}

// Nested tests a fit against a fuller one that it is a special case of. Both are to the same data, under the same noise.
func Nested(data *registry.Data, simple, full *registry.Fit) Test {
	extra := float64(full.Summary.FreeParameters() - simple.Summary.FreeParameters())
	if s := full.Summary.Sample; s != nil {
		deviance, n := 2*math.Ln2*(simple.Summary.Sample.Bits-s.Bits), float64(s.N)
		return fromDeviance(deviance, extra, n, Freedom(full))
	}
	if p := population.Of(full); p != nil { // what is added varies no more than before, so it is judged within the subjects
		n := float64(data.Len())
		residual := n - float64(len(p.Subjects)+full.Summary.FreeParameters()-1)
		if p.Rows == 0 {
			residual = math.Inf(1)
		}
		return fromDeviance(2*(full.Scatter.LogLikelihood-simple.Scatter.LogLikelihood), extra, n-float64(len(p.Subjects)), residual)
	}
	residual := Freedom(full)
	if full.Scatter == nil {
		own := full.Summary.Curve.ScoredRSS()
		return testOf(ExtraSquares, (simple.Summary.Curve.ScoredRSS()-own)/own*residual, extra, residual)
	}
	info := full.Scatter.Model.Info()
	if onlyScale := len(info.Parameters) == 1 && !info.Discrete; (info.Quasi || onlyScale) && !censor.Any(data) && odr.FeetOf(full.Scatter) == nil {
		return testOf(ExtraSquares, extraLoss(data, simple, full), extra, residual)
	}
	return fromDeviance(2*(full.Scatter.LogLikelihood-simple.Scatter.LogLikelihood), extra, full.Scatter.Rows, residual)
}

// fromDeviance turns a likelihood ratio into the F that Gaussian noise would give with it. A χ² would be too bold
// where a size was estimated from few rows.
func fromDeviance(deviance, extra, rows, residual float64) Test {
	if vector.IsFinite(residual) {
		deviance = residual * math.Expm1(deviance/rows)
	}
	return testOf(LikelihoodRatio, deviance, extra, residual)
}

// extraLoss is the simple curve's extra deviance, over the full one's dispersion.
func extraLoss(data *registry.Data, simple, full *registry.Fit) float64 {
	ordered, _ := data.InOrder()
	noise, err := scatter.On(ordered, full.Scatter.Model)
	if err != nil {
		return math.NaN()
	}
	weights := scatter.NewWeights(ordered.Len())
	noise.Weigh(simple.Values(ordered.X), full.Scatter.Values, weights)
	loss := weights.Loss
	noise.Weigh(full.Values(ordered.X), full.Scatter.Values, weights)
	return 2 * (loss - weights.Loss) * weights.Inflation / scatter.Variance(weights, full.Summary.Curve.P)
}

// Freedom is the residual degrees of freedom of a fit to a curve or a sample, or +Inf if it has no size to estimate.
func Freedom(fit *registry.Fit) float64 {
	s := fit.Summary.Sample
	switch {
	case s == nil:
		return profile.Freedom(fit)
	case len(fit.Sharing) == 1:
		return math.Inf(1)
	}
	return float64(s.N - s.P + 1)
}

// Equal is Wald's test that some of a fit's parameters have one value. If relative, it is of their logarithms.
func Equal(fit *registry.Fit, places []int, relative bool) Test {
	extra := len(places) - 1
	if len(fit.Root) != len(fit.Parameters) || extra < 1 {
		return testOf(Wald, math.NaN(), 0, 0)
	}
	differences, root := mat.NewVecDense(extra, nil), mat.NewDense(extra, len(fit.Root[0]), nil)
	add := func(row, place int, sign float64) {
		value, rate := fit.Parameters[place].Value, 1.0
		if relative {
			value, rate = math.Log(math.Abs(value)), 1/value
		}
		differences.SetVec(row, differences.AtVec(row)+sign*value)
		vector.AddScaled(root.RawRowView(row), fit.Root[place], sign*rate)
	}
	for row, place := range places[1:] {
		add(row, place, 1)
		add(row, places[0], -1)
	}
	var covariance mat.Dense
	var solved mat.VecDense
	covariance.Mul(root, root.T())
	squares := math.NaN()
	if vector.Finite(root.RawMatrix().Data) && solved.SolveVec(&covariance, differences) == nil {
		squares = mat.Dot(differences, &solved)
	}
	return testOf(Wald, squares, float64(extra), Freedom(fit))
}
