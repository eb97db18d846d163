package answer_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/pithfit/pith/models/answer"
	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/models/noise"
	"github.com/pithfit/pith/registry"
)

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func span(from, to float64, rows int) []float64 { return floats.Span(make([]float64, rows), from, to) }

func evaluate(t testing.TB, text string, values map[string]float64, x []float64) []float64 {
	return must(must(formula.Parse(text, nil))(t).Evaluate(values, [][]float64{x}))(t)
}

// noisy is a formula with no parameters, plus Gaussian noise.
func noisy(t testing.TB, text string, x []float64, sigma float64, seed uint64) *registry.Data {
	y, random := evaluate(t, text, nil, x), rand.New(rand.NewPCG(seed, 1))
	for i := range y {
		y[i] += sigma * random.NormFloat64()
	}
	return &registry.Data{X: [][]float64{x}, Y: y}
}

func candidateOf(t testing.TB, data *registry.Data, text string) *registry.Candidate {
	class := must(formula.Parse(text, make([]string, len(data.X))))(t)
	return &registry.Candidate{Info: class.Info(), Fit: must(class.Fit(t.Context(), data))(t)}
}

func fitOf(t testing.TB, data *registry.Data, text string) *answer.Fit {
	return must(answer.New(data, candidateOf(t, data, text)))(t)
}

func fitUnder(t testing.TB, data *registry.Data, text string, model registry.NoiseModel) *answer.Fit {
	class := must(formula.Parse(text, nil))(t)
	solution := must(class.Solve(t.Context(), data, formula.Effort{Attempts: 4, AsFound: true}))(t)
	c := &registry.Candidate{Info: class.Info(), Fit: must(solution.Report(t.Context(), solution.Estimate))(t)}
	if model != (noise.Constant{}) {
		c.Fit = must(c.Fit.Curve.(registry.Refitter).Refit(t.Context(), data, model))(t)
	}
	return must(answer.New(data, c))(t)
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %.9g, not %.9g", what, got, want)
	}
}

// checkEnd fits again with a clause that holds something at an end, where Student's t must be its critical value.
func checkEnd(t *testing.T, data *registry.Data, best *registry.Fit, held string, tolerance float64) {
	t.Helper()
	s := best.Summary.Curve
	rise := candidateOf(t, data, held).Fit.Summary.Curve.RSS - s.RSS
	critical := distuv.StudentsT{Sigma: 1, Nu: float64(s.N - s.P)}.Quantile(0.975)
	near(t, "t for "+held, math.Sqrt(rise)/s.Sigma(), critical, tolerance)
}

func TestEndsAreWhereAFreshFitPutsThem(t *testing.T) {
	for _, c := range []struct {
		formula, truth string
		x              []float64
		sigma          float64
	}{
		{"lo+(hi-lo)/(1+(x/m)^n); n>0; m>0", "1+7/(1+(x/3)^2)", span(0, 12, 20), 0.4},
		{"a*exp(k*x)", "5*exp(0.04*(x-2000))", span(1990, 2020, 16), 0.8}, // a is known only to some powers of ten
		{"a*exp(-k*x)+c; c>0", "9*exp(-0.3*x)", span(0, 10, 15), 0.3},
		{"a*x^n", "3e-9*x^1.5", span(1e5, 9e5, 12), 0.2},
		{"a*exp(-k*x)+c", "4*exp(-0.1*x)+1", span(0, 5, 6000), 0.6}, // by a stand-in, and lopsided even so
	} {
		data := noisy(t, c.truth, c.x, c.sigma, 1)
		candidate, tolerance := candidateOf(t, data, c.formula), 0.003
		if data.Len() > 1000 {
			tolerance = 0.03
		}
		for _, p := range must(must(answer.New(data, candidate))(t).Parameters(t.Context()))(t) {
			for _, end := range []float64{p.Low, p.High} {
				if end != 0 || !strings.Contains(p.Note, "the formula's") {
					checkEnd(t, data, candidate.Fit, fmt.Sprintf("%s; %s=%.17g", c.formula, p.Name, end), tolerance)
				}
			}
		}
	}
}

// On the way out the peak's height and width cease to matter, and must not stop the walk.
func TestAPeakThatIsNotThereCouldBeAnywhere(t *testing.T) {
	data := noisy(t, "1+0.2*x", span(0.2, 5, 12), 0.15, 1)
	candidate := candidateOf(t, data, "a*exp(-(x-m)^2/w^2)+b*x+c")
	if m := must(must(answer.New(data, candidate))(t).Parameters(t.Context()))(t)[1]; !math.IsInf(m.Low, -1) || !math.IsInf(m.High, 1) {
		t.Errorf("%s runs from %v to %v", m.Name, m.Low, m.High)
	}
}

func TestDataWithNoPlateauSetNoUpperLimit(t *testing.T) {
	const text = "v*x/(km+x); km>0"
	// The second bends upwards, so its best km is infinite.
	for _, truth := range []string{"100*x/(200+x)", "0.5*x+0.004*x^2"} {
		data := noisy(t, truth, span(1, 10, 10), 0.3, 4)
		candidate := candidateOf(t, data, text)
		fit := must(answer.New(data, candidate))(t)
		km := must(fit.Parameters(t.Context()))(t)[1]
		if !math.IsInf(km.High, 1) || km.Note != "these data set no upper limit" {
			t.Errorf("km is %+v", km)
		}
		checkEnd(t, data, candidate.Fit, fmt.Sprintf("%s; km=%.17g", text, km.Low), 0.003)
		slope := must(fit.Derive(t.Context(), "v/km"))(t)[0]
		for _, end := range []float64{slope.Low, slope.High} {
			checkEnd(t, data, candidate.Fit, fmt.Sprintf("%.17g*x/(1+r*x); r>0", end), 0.02)
		}
	}
}

func TestALevelThatThePlateauCouldHaveMayNeverBeReached(t *testing.T) {
	data := noisy(t, "30*exp(-0.5*x)+4", span(0, 10, 12), 1, 1)
	fit := fitOf(t, data, "a*exp(-k*x)+c; k>0")
	c := must(fit.Parameters(t.Context()))(t)[2]
	level := (c.Value + c.High) / 2
	for _, e := range must(fit.Derive(t.Context(), fmt.Sprintf("x_at(%g)", level), fmt.Sprintf("log(a/(%g-c))/k", level)))(t) {
		if !math.IsInf(e.High, 1) || !(e.Low > 0) {
			t.Errorf("%+v", e)
		}
	}
}

func TestFeaturesAgreeWithTheirAlgebra(t *testing.T) {
	data := noisy(t, "10*(exp(-0.2*x)-exp(-1.5*x))", span(0, 12, 25), 0.3, 2)
	fit := fitOf(t, data, "a*(exp(-p*x)-exp(-q*x)); 0<p<0.7; q>0.7")
	for feature, algebra := range map[string]string{
		"area(0, inf)":                    "a/p-a/q",
		"area(3, 1)":                      "a*(exp(-3p)-exp(-p))/p-a*(exp(-3q)-exp(-q))/q",
		"x_max":                           "log(q/p)/(q-p)",
		"y_max":                           "a*((p/q)^(p/(q-p))-(p/q)^(q/(q-p)))",
		"y_min(1, 9)":                     "a*(exp(-9p)-exp(-9q))",
		"slope(2)":                        "a*(q*exp(-2q)-p*exp(-2p))",
		"y_at(1/p)":                       "a*(exp(-1)-exp(-q/p))",
		"x_at(y_at(1/p), x_max+0.1, inf)": "1/p",
	} {
		both := must(fit.Derive(t.Context(), feature, algebra))(t)
		got, want := both[0], both[1]
		tolerance := 0.002 * want.StdErr
		near(t, feature, got.Value, want.Value, tolerance/10)
		near(t, "the error of "+feature, got.StdErr, want.StdErr, tolerance)
		near(t, "the low end of "+feature, got.Low, want.Low, tolerance)
		near(t, "the high end of "+feature, got.High, want.High, tolerance)
	}
}

func TestAreasThatFallOffSlowly(t *testing.T) {
	fit := fitOf(t, noisy(t, "3*x^-1.2", span(1, 9, 20), 0.01, 3), "a*x^n")
	e := must(fit.Derive(t.Context(), "area(1, inf)", "area(0, 1)", "-a/(n+1)"))(t)
	near(t, "the area", e[0].Value, e[2].Value, 1e-7)
	near(t, "its high end", e[0].High, e[2].High, 1e-3)
	if !strings.Contains(e[1].Fault, "diverges") {
		t.Errorf("the area from 0 is %+v", e[1])
	}
}

func TestWhatCannotBeDerivedSaysWhy(t *testing.T) {
	fit := fitOf(t, noisy(t, "5*exp(-0.4*x)+1", span(0, 10, 20), 0.1, 1), "a*exp(-k*x)+c")
	for text, want := range map[string]string{
		"log(2)/k1":     "the fit has no k1; it has a, k, c",
		"area(0, inf)":  "the area diverges",
		"area(-inf, 0)": "the area diverges",
		"x_max":         "the curve has no peak",
		"x_at(0.5)":     "the curve never reaches 0.5",
		"x_at(2, 5, 1)": "a range must go upwards",
		"k = 2*a":       "k is the name of a parameter",
		"a[treated]":    "this is not a joint fit",
		"sqrt(-a)":      "no finite value",
		"t2 = 1/k; k<0": "t2 is for a fit with k<0",
		"a*x":           "x has no one value",
	} {
		if e := must(fit.Derive(t.Context(), text))(t)[0]; !strings.Contains(e.Fault, want) || !math.IsNaN(e.Value) {
			t.Errorf("%s gives %+v", text, e)
		}
	}
	for text, want := range map[string]string{
		"":          "a value is missing",
		"a +":       "a value is missing after +",
		"area(1)":   "area is written area(from, to)",
		"x_at(1":    "never closed",
		"auc(0, 1)": "those of the curve are y_at",
		"a > 1":     "it is a comparison",
		"a; k":      "only a condition",
	} {
		if _, err := fit.Derive(t.Context(), text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v", text, err)
		}
	}
}

func TestAProductOfRedundantParametersIsDetermined(t *testing.T) {
	data := noisy(t, "6*x+1", span(0, 5, 12), 0.2, 1)
	slope := must(fitOf(t, data, "m*x+c").Parameters(t.Context()))(t)[0]
	e := must(fitOf(t, data, "a*b*x+c").Derive(t.Context(), "a*b", "a+2*b"))(t)
	near(t, "the high end of a*b", e[0].High, slope.High, 0.2*slope.StdErr) // it has one degree of freedom fewer
	if !math.IsNaN(e[1].StdErr) {
		t.Errorf("a+2*b is %+v", e[1])
	}
}

// The interval of an unknown on a line is Fieller's, which solves a quadratic.
func TestValuesAloneAgreeWithThoseThatHaveIntervals(t *testing.T) {
	data := noisy(t, "2*x+1", span(0, 5, 12), 0.1, 1)
	fit, sample := must(answer.New(data, candidateOf(t, data, "a*x+b")))(t), answer.Sample{Y: []float64{6}}
	if alone, whole := must(fit.Evaluate("a/b"))(t)[0], must(fit.Derive(t.Context(), "a/b"))(t)[0]; alone.Value != whole.Value {
		t.Errorf("a/b is %v and %v", alone.Value, whole.Value)
	}
	if alone, whole := must(fit.Solve(t.Context(), sample))(t)[0], must(fit.XAt(t.Context(), sample))(t)[0]; alone.Value != whole.Value {
		t.Errorf("x is %v and %v", alone.Value, whole.Value)
	}
}

func TestUnknownsOnALine(t *testing.T) {
	x := span(0, 9, 10)
	data := noisy(t, "2+0.5*x", x, 0.3, 5)
	c := candidateOf(t, data, "a+b*x")
	samples := []answer.Sample{{Y: []float64{4}}, {Y: []float64{3.9, 4, 4.1}}, {Y: []float64{9}}}
	unknowns := must(must(answer.New(data, c))(t).XAt(t.Context(), samples...))(t)
	a, b, reach := c.Fit.Parameters[0].Value, c.Fit.Parameters[1].Value, 2.306004135*c.Fit.Noise
	for _, u := range unknowns {
		near(t, "x", u.Value, (u.Y-a)/b, 1e-9)
		for _, end := range []float64{u.Low, u.High} {
			want := reach * math.Sqrt(1/float64(u.Count)+0.1+(end-4.5)*(end-4.5)/82.5)
			near(t, "the miss at an end", math.Abs(a+b*end-u.Y), want, 1e-6)
		}
		if u.Outside != (u.Y == 9) || u.Outside != (u.Note == "above the highest standard") {
			t.Errorf("%+v", u)
		}
	}
}

func TestUnknownsWithSeveralSolutionsOrNone(t *testing.T) {
	xAt := func(fit *answer.Fit, y float64) []answer.Unknown {
		return must(fit.XAt(t.Context(), answer.Sample{Y: []float64{y}}))(t)
	}
	peak := fitOf(t, noisy(t, "4*exp(-(x-5)^2/4)", span(0, 10, 30), 0.1, 1), "a*exp(-(x-m)^2/w)")
	if both := xAt(peak, 2); len(both) != 2 || both[1].Note != "solution 2 of 2" || both[0].High > both[1].Low {
		t.Errorf("half way up a peak: %+v", both)
	}
	// The formula does reach 12, but only beyond its pole.
	saturating := fitOf(t, noisy(t, "10*x/(2+x)", span(0.5, 20, 15), 0.1, 1), "v*x/(km+x)")
	if u := xAt(saturating, 12)[0]; u.Solutions != 0 || !strings.Contains(u.Fault, "never rises") || !math.IsNaN(u.Low) {
		t.Errorf("above the plateau: %+v", u)
	}
	if u := xAt(saturating, 9.9)[0]; !u.Outside || !math.IsInf(u.High, 1) || !(u.Low > 20) {
		t.Errorf("near the plateau: %+v", u)
	}
}

// opaque is a plug-in's curve, which has no formula.
type opaque struct{ registry.Curve }

func TestACurveWithNoFormulaGetsSymmetricIntervals(t *testing.T) {
	data := noisy(t, "5*exp(-0.4*x)", span(0, 10, 12), 0.1, 1)
	c := candidateOf(t, data, "a*exp(-k*x)")
	c.Fit.Formula, c.Fit.Curve, c.Fit.Model = "a decay, by look-up", opaque{c.Fit.Curve}, nil
	k := c.Fit.Parameters[1]
	e := must(must(answer.New(data, c))(t).Derive(t.Context(), "1/k"))(t)[0]
	near(t, "the high end", e.High, (1+2.228138852*k.StdErr/k.Value)/k.Value, 1e-8)
	if !strings.Contains(e.Note, "standard error alone") {
		t.Errorf("the note is %q", e.Note)
	}
}

func TestCancelling(t *testing.T) {
	fit := fitOf(t, noisy(t, "5*exp(-0.4*x)", span(0, 10, 12), 0.1, 1), "a*exp(-k*x)")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := fit.Parameters(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("the error is %v", err)
	}
	if a := must(fit.Parameters(t.Context()))(t)[0]; !(a.Low < a.Value) {
		t.Errorf("asked again, a is %+v", a)
	}
}

func FuzzDerive(f *testing.F) {
	seeds := []string{"t = log(2)/k; k>0", "area(0, inf)[a]", "x_at(y_max/2, x_min(1, 2), 1e3)", "2πa slope(-1)", "xπ"}
	for _, text := range seeds {
		f.Add(text)
	}
	fit := fitOf(f, noisy(f, "5*exp(-0.4*x)", span(0, 10, 12), 0.1, 1), "a*exp(-k*x)")
	f.Fuzz(func(t *testing.T, text string) {
		estimates, err := fit.Derive(t.Context(), text)
		if err == nil && (len(estimates) != 1 || math.IsNaN(estimates[0].Value) == (estimates[0].Fault == "")) {
			t.Errorf("%q gives %+v", text, estimates)
		}
	})
}

func BenchmarkParameters(b *testing.B) {
	for _, rows := range []int{30, 2000, 1_000_000} {
		data := noisy(b, "1+7/(1+(x/3)^2)", span(0, 12, rows), 0.2, 1)
		candidate := candidateOf(b, data, "lo+(hi-lo)/(1+(x/m)^n); n>0; m>0")
		b.Run(fmt.Sprint(rows), func(b *testing.B) {
			for b.Loop() {
				must(must(answer.New(data, candidate))(b).Parameters(b.Context()))(b)
			}
		})
	}
}

func Example() {
	ctx := context.Background()
	data := &registry.Data{X: [][]float64{{0, 1, 2, 4, 6, 8}}, Y: []float64{10.1, 7.3, 5.6, 2.9, 1.8, 0.8}}
	class, _ := formula.Parse("a*exp(-k*x)", nil)
	ranking, _ := registry.Rank(ctx, data, []registry.Class{class}, nil, nil)

	fit, _ := answer.New(data, &ranking.Candidates[0])
	derived, _ := fit.Derive(ctx, "half_life = log(2)/k")
	unknowns, _ := fit.XAt(ctx, answer.Sample{Name: "sample A", Y: []float64{4.2}})
	for _, e := range []answer.Estimate{derived[0], unknowns[0].Estimate} {
		fmt.Printf("%s: %.2f (%.2f to %.2f)\n", e.Name, e.Value, e.Low, e.High)
	}
	// Output:
	// half_life: 2.29 (2.13 to 2.46)
	// sample A: 2.89 (2.56 to 3.25)
}
