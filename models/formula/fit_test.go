package formula_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/registry"
)

func Example() {
	data := &registry.Data{X: [][]float64{{0, 10, 20, 30, 40, 60}}, Y: []float64{90.1, 62.4, 45.9, 35.5, 29.6, 23.4}}
	cooling, err := formula.Parse("a*exp(-x/tau) + room", nil)
	if err != nil {
		log.Fatal(err)
	}
	fit, err := cooling.Fit(context.Background(), data)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(formula.WithValues(fit, 1, 2))
	// Output: 70*exp(-x/20) + 20
}

// sampled is f(u) at 60 even steps of u from 0 to 10, with seeded noise, against x = origin + unit·u.
func sampled(origin, unit, noise float64, f func(u float64) float64) *registry.Data {
	rng, data := rand.New(rand.NewPCG(5, 6)), &registry.Data{X: make([][]float64, 1)}
	for i := range 60 {
		u := float64(i) / 5.9
		data.X[0], data.Y = append(data.X[0], origin+unit*u), append(data.Y, f(u)+noise*rng.NormFloat64())
	}
	return data
}

func checkValues(t *testing.T, text string, data *registry.Data, want ...float64) *registry.Fit {
	t.Helper()
	got := fit(t, text, data)
	for i, p := range got.Parameters {
		if !(math.Abs(p.Value-want[i]) <= 0.01*math.Abs(want[i])) {
			t.Errorf("%s: got %v, want %v", text, got.Parameters, want)
			break
		}
	}
	return got
}

func TestNaturalAnswers(t *testing.T) {
	wave := sampled(0, 1, 1e-3, func(u float64) float64 { return -2*math.Sin(3*u+1) + 5 })
	checkValues(t, "a*sin(b*x+c)+d", wave, 2, 3, 1-math.Pi, 5)
	checkValues(t, "a*cos(2*pi*(x-z)/T)+d", wave, 2, (1.5*math.Pi-1)/3-2*math.Pi/3, 2*math.Pi/3, 5)
	checkValues(t, "a*sin(b*x+c)^2+d", wave, 4, 1.5, 0.5-math.Pi/4, 3)
	checkValues(t, "a*sin(b*x+c)+d; b~40", wave, 2, 3+2*math.Pi*5.9, 1-math.Pi, 5)
	checkValues(t, "a*sin(b*x+c)+d; a<0", wave, -2, 3, 1, 5)

	bump := func(u, at, width float64) float64 { return math.Exp(-(u - at) * (u - at) / (width * width)) }
	peaks := sampled(0, 1, 1e-3, func(u float64) float64 { return bump(u, 3, 0.8) + 2*bump(u, 7, 0.5) })
	checkValues(t, "a*exp(-((x-b)/c)^2)+d*exp(-((x-f)/g)^2)", peaks, 1, 3, 0.8, 2, 7, 0.5)
	checkValues(t, "a*tanh((x-b)/c)", sampled(0, 1, 1e-3, func(u float64) float64 { return math.Tanh(4 - u) }), -1, 4, 1)
	checkValues(t, "a*(exp(-b*x)-exp(-c*x))", sampled(0, 1, 1e-4, func(u float64) float64 { return math.Exp(-0.3*u) - math.Exp(-2*u) }), 1, 0.3, 2)
}

func TestClausesHold(t *testing.T) {
	decay := sampled(0, 1, 1e-3, func(u float64) float64 { return 3*math.Exp(-0.5*u) + 1 })
	fixed := checkValues(t, "a*exp(-b*x)+c; c=1", decay, 3, 0.5, 1)
	if c := fixed.Parameters[2]; !c.Fixed || !math.IsNaN(c.StdErr) || fixed.Summary.Curve.P != 2 {
		t.Errorf("a fixed value is reported as %+v", c)
	}
	for bounded, held := range map[string]string{"b<0.3": "b=0.3", "c>1.2": "c=1.2", "0<a<2; 0<c<1.1; b>0": "a=2; c=1.1"} {
		got, want := fit(t, "a*exp(-b*x)+c; "+bounded, decay), fit(t, "a*exp(-b*x)+c; "+held, decay)
		if math.Abs(got.Summary.Curve.RSS/want.Summary.Curve.RSS-1) > 1e-9 || !strings.Contains(fmt.Sprint(got.Warnings), "at its bound") {
			t.Errorf("%s gives %v %v, want %v", bounded, got.Parameters, got.Warnings, want.Parameters)
		}
	}
}

func TestTroubleIsNamed(t *testing.T) {
	line := sampled(0, 1, 0.01, func(u float64) float64 { return 1 + 2*u + 0.01*u*u })
	for _, c := range []struct {
		text, want string
		data       *registry.Data
	}{
		{"a*b*x+c", "a and b are redundant", line},
		{"a*sin(w*(x-z)+p)+c", "z and p are redundant", sampled(0, 1, 0.01, math.Sin)},
		{"a*x/(b+x); b>0", "a and b run off to infinity", sampled(0, 1, 0.01, func(u float64) float64 { return u + 0.01*u*u })},
		{"a/(1+exp(-k*(x-m)))", "k runs off to infinity", sampled(0, 1, 0, func(u float64) float64 { return math.Floor(u / 5.1) })},
		{"a*exp(-b*x)+c", "a and c run off to infinity", sampled(0, 1, 0, func(u float64) float64 { return 2 * u })},
		{"a*x+b+c*step(x-99)", "c is not determined", line},
		{"a/(x-b)", "pole at x = 5", sampled(0, 1, 0, func(u float64) float64 { return 1 / (u - 5) })},
		{"a*sin(b*(x-c))/(x-c)", "[]", sampled(0, 1, 0.001, func(u float64) float64 { return math.Sin(2*u-10) / (u - 5) })},
		{"a*exp(-b*x)+c", "[]", sampled(2000, 1, 0.01, func(u float64) float64 { return math.Exp(-u/5) + 1 })},
	} {
		got := fit(t, c.text, c.data)
		if !strings.Contains(fmt.Sprint(got.Warnings), c.want) {
			t.Errorf("%s warns %q, want %q", c.text, got.Warnings, c.want)
		}
	}
}

func TestUndefinedRowsAreNamed(t *testing.T) {
	data := sampled(-1, 5.9, 0.01, math.Sqrt)
	for text, want := range map[string]string{
		"a*log(x)+b": "needs x > 0; row 1 has x = -1", "a*x^b": "needs x ≥ 0; row 1 has x = -1", "a/(x+1)+b": "needs x + 1 ≠ 0; row 1 has x = -1",
	} {
		parsed, _ := formula.Parse(text, nil)
		if _, err := parsed.Fit(t.Context(), data); err == nil || err.Error() != want {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func TestZeroUnderAFittedPower(t *testing.T) {
	checkValues(t, "a*x^b+c", sampled(0, 1, 1e-3, func(u float64) float64 { return 2*math.Sqrt(u) + 1 }), 2, 0.5, 1)
	dose := sampled(0, 1, 1e-3, func(u float64) float64 { return 1 + 4/(1+math.Pow(u/3, 0.8)) })
	for _, p := range checkValues(t, "d+(a-d)/(1+(x/c)^b)", dose, 1, 5, 3, 0.8).Parameters {
		if !(p.StdErr > 0 && p.StdErr < 0.02) {
			t.Errorf("%+v", p)
		}
	}
}

func TestFarFromZero(t *testing.T) {
	growth := func(u float64) float64 { return math.Exp(0.4*u) + 2 }
	for _, c := range []struct {
		text, near   string // near is the same family about the origin, where that is not text itself
		origin, unit float64
		rewritten    bool
	}{
		{"a*exp(b*x)+c", "", 1.7e9, 3600, true},
		{"a*exp(b*x)+c", "", 1000, 1, false},
		{"y0+(p-y0)*(1-exp(-k*x))", "", 1.7e9, 3600, true},
		{"y0+(p-y0)*(1-exp(k*x))", "", -62, 1, true},
		{"a/(1+b*exp(-c*x))", "", 1.7e9, 60, true},
		{"a/(1+b*exp(-c*x)); b>0", "", 1000, 1, false},
		{"a+b*x+c*x^2+d*x^3", "", 1.7e12, 1000, true},
		{"a+b*x+c*x^2+d*x^3", "", 100, 1, false},
		{"(a+b*x)/(1+c*x+d*x^2)", "", 1990, 1, false},
		{"a*x^b+c", "a*(x/2000+1)^b+c", 2000, 1, true},
	} {
		data := sampled(c.origin, c.unit, 0.05, growth)
		got := fit(t, c.text, data)
		rss, want := got.Summary.Curve.RSS, fit(t, cmp.Or(c.near, c.text), sampled(0, 1, 0.05, growth)).Summary.Curve.RSS
		if math.Abs(rss/want-1) > 1e-5 || math.Abs(printedRSS(t, got, data)/rss-1) > 1e-6 || (len(got.Notes) > 0) != c.rewritten {
			t.Errorf("%s from %g: RSS %v, want %v; printed as %s", c.text, c.origin, rss, want, formula.WithValues(got, 1, 0))
		}
	}
}

func TestErrorBarsWeighRows(t *testing.T) {
	data := &registry.Data{X: [][]float64{{1, 2, 3}}, Y: []float64{1, 2, 6}, Sigma: []float64{1, 1, 2}}
	got := fit(t, "c", data) // weights 1, 1 and ¼
	if c := got.Parameters[0]; math.Abs(c.Value-2) > 1e-12 || math.Abs(got.Summary.Curve.RSS-5) > 1e-12 || math.Abs(c.StdErr-math.Sqrt(2.5/2.25)) > 1e-12 {
		t.Errorf("%+v with χ² %v", c, got.Summary.Curve.RSS)
	}
	if got := fit(t, "2*x", data).Summary.Curve; got.P != 0 || math.Abs(got.RSS-5) > 1e-12 {
		t.Errorf("with no parameters: %+v", got)
	}
}

func TestSeveralX(t *testing.T) {
	rng, data := rand.New(rand.NewPCG(1, 1)), &registry.Data{X: make([][]float64, 2)}
	for range 800 {
		a, b := 10*rng.Float64(), 1e3*rng.Float64()
		data.X[0], data.X[1] = append(data.X[0], a), append(data.X[1], b)
		data.Y = append(data.Y, 3*a/(2*(1+b/400)+a)+0.5*math.Sin(0.05*b)+0.003*rng.NormFloat64())
	}
	got := checkValues(t, "v*x1/(km*(1+x2/ki)+x1)+a*sin(w*x2)", data, 3, 2, 400, 0.5, 0.05)
	if rss := got.Summary.Curve.RSS; math.Abs(printedRSS(t, got, data)/rss-1) > 1e-9 || math.Abs(got.Values(data.X)[0]-data.Y[0]) > 0.02 {
		t.Errorf("%s does not give its own fit", got.Formula)
	}
}

func TestRestoreGivesTheSameBands(t *testing.T) {
	for _, origin := range []float64{0, 500, 1.7e9} {
		data := sampled(origin, 1, 0.05, func(u float64) float64 { return math.Exp(-u/3) + 0.2*math.Sin(2*u) })
		got := fit(t, "a*exp(-b*x)+c*sin(w*x+p)+d; d=0", data)
		want := got.Bands(data.X)
		got.Curve = &engine.Curve{Model: must(formula.Read(got, "", 1))(t), Theta: got.Theta(), Root: got.Root}
		for i, width := range got.Bands(data.X).Confidence {
			if !(math.Abs(width/want.Confidence[i]-1) < 1e-4) {
				t.Fatalf("from %g: the band at row %d is %v, want %v", origin, i, width, want.Confidence[i])
			}
		}
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	parsed, _ := formula.Parse("a*sin(b*x)", nil)
	if _, err := parsed.Fit(ctx, sampled(0, 1, 0, math.Sin)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestWithValuesFoldsSigns(t *testing.T) {
	fit := &registry.Fit{Formula: "a*exp(-b*(x - c)) + d*x + c^2", Parameters: []registry.Parameter{
		{Name: "a", Value: -1.23456}, {Name: "b", Value: -2}, {Name: "c", Value: -3}, {Name: "d", Value: -4e-9},
	}}
	if got, want := formula.WithValues(fit, 1, 3), "-1.23*exp(2*(x + 3)) - 4e-09*x + (-3)^2"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestRoundingErrorIsNotAFit(t *testing.T) {
	data := sampled(1, 1, 0.5, func(u float64) float64 { return (1 + u) * (1 + 0.01*u) })
	got, line := fit(t, "a*(coth(x/b)-b/x)", data), fit(t, "a*x", data)
	if ratio := got.Summary.Curve.RSS / line.Summary.Curve.RSS; ratio < 1-1e-6 || ratio > 1.001 {
		t.Errorf("the best Langevin curve is its limit, the line, yet it has %v times its RSS at %v", ratio, got.Parameters)
	}
}

func TestOverflowThatNoShiftCures(t *testing.T) {
	growth := sampled(1980, 4, 1e5, func(u float64) float64 { return math.Exp(2 * u) })
	for text, want := range map[string]float64{
		"a*(exp(b*x)-1)": 0.5, "a*sinh(b*x)": 0.5, "a*cosh(b*x)": 0.5, "a*exp(b*x)+c*log(x)": 0.5, "a*x*exp(-b*x)": -0.4995, "a*exp(-b/x)": 0.5 * 2018 * 2018,
	} {
		got := fit(t, text, growth)
		if math.Abs(got.Parameters[1].Value/want-1) > 0.003 || len(got.Notes) != 1 || math.Abs(printedRSS(t, got, growth)/got.Summary.Curve.RSS-1) > 1e-6 {
			t.Errorf("%s: %s, %v", text, formula.WithValues(got, 1, 6), got.Notes)
		}
	}
}

func TestAFastWaveInSparseRows(t *testing.T) {
	for _, period := range []float64{12, 5.37, 2.3} {
		rng, data := rand.New(rand.NewPCG(2, 2)), &registry.Data{X: make([][]float64, 1)}
		for _, night := range rng.Perm(1000)[:80] {
			x := float64(night)
			data.X[0], data.Y = append(data.X[0], x), append(data.Y, 2*math.Sin(2*math.Pi*x/period+1)+5+0.01*rng.NormFloat64())
		}
		checkValues(t, "a*sin(2*pi*x/T+p)+c", data, 2, period, 1, 5)
	}
}

func TestAWaveWithNoPhaseOnUnixTime(t *testing.T) {
	data := sampled(1.7e9, 1, 0, func(float64) float64 { return 0 })
	for i, x := range data.X[0] {
		data.Y[i] = 2*math.Sin(7*x) + 5 + 0.001*math.Sin(float64(i*i))
	}
	checkValues(t, "a*sin(b*x)+c", data, 2, 7, 5)
}
