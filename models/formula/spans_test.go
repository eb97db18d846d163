package formula_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/registry"
)

func shapeOf(t *testing.T, got *registry.Fit, name string) registry.Shape {
	t.Helper()
	shapes := got.Summary.Curve.Shapes
	at := slices.IndexFunc(shapes, func(s registry.Shape) bool { return s.Name == name })
	if at < 0 {
		t.Fatalf("%s has no shape parameter %s", got.Formula, name)
	}
	return shapes[at]
}

// spanOf is the span of the shape parameter that is priced last. What it adds to the others moves the curve by
// the noise over its standard error, for each unit.
func spanOf(t *testing.T, got *registry.Fit, name string) float64 {
	t.Helper()
	at := slices.IndexFunc(got.Parameters, func(p registry.Parameter) bool { return p.Name == name })
	return shapeOf(t, got, name).Length * got.Parameters[at].StdErr / got.Noise
}

func TestEachRoleHasTheSpanOfItsKind(t *testing.T) {
	const width, gap = 10, 10.0 / 59
	decay := func(u float64) float64 { return 5 * math.Exp(-0.3*u) }
	wave := func(u float64) float64 { return 3 * math.Sin(2*u+1) }
	for name, c := range map[string]struct {
		text string
		f    func(u float64) float64
		want float64
	}{
		"scale":         {"a*exp(-k*x)", decay, 20 * 0.3},
		"bounded":       {"a*exp(-k*x); 0.1<k<0.9", decay, 0.8},
		"frequency":     {"a*sin(k*x+p)", wave, math.Pi / gap},
		"phase":         {"a*sin(2*x+k)", wave, 2 * math.Pi},
		"location":      {"a/(1+(x-k)^2)", func(u float64) float64 { return 1 / (1 + (u-4)*(u-4)) }, width},
		"near location": {"a/(x+k)", func(u float64) float64 { return 1 / (u + 0.4) }, width + 0.4},
		"far location":  {"a/(x+k)", func(u float64) float64 { return 9 / (u + 3) }, 20 * 3},
		"within an exp": {"a/(1+exp((x-k)/2))", func(u float64) float64 { return 1 / (1 + math.Exp((u-5)/2)) }, 20 * 2},
	} {
		if got := spanOf(t, fit(t, c.text, sampled(0, 1, 1e-5, c.f)), "k"); math.Abs(got/c.want-1) > 1e-3 {
			t.Errorf("%s: the k of %s spans %g, want %g", name, c.text, got, c.want)
		}
	}
}

func TestAWaveFasterThanTheUsualGapPaysForTheWiderSearch(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	data := &registry.Data{X: make([][]float64, 1)}
	for range 100 {
		x := 100 * random.Float64()
		data.X[0], data.Y = append(data.X[0], x), append(data.Y, math.Sin(12*x)+0.01*random.NormFloat64())
	}
	got := fit(t, "a*sin(k*x+p)", data)
	if k, span := got.Parameters[1].Value, spanOf(t, got, "k"); math.Abs(k-12) > 0.01 || span < k {
		t.Errorf("the frequency is %g, from a span of %g", k, span)
	}
}

// In its limit each formula is the simpler one, and its spare parameter has next to no effect.
func TestAParameterInALimitCostsAsMuchAsAnyOther(t *testing.T) {
	for _, c := range []struct {
		text, spare string
		f           func(u float64) float64
	}{
		{"a*x/(k+x); k>0", "k", func(u float64) float64 { return u + 0.002*u*u }},
		{"a*exp(k*x)", "k", func(float64) float64 { return 0.1 }},
		{"a*exp(-k*x); 0.3<k<0.301", "k", func(u float64) float64 { return 5 * math.Exp(-0.31*u) }},
	} {
		got := fit(t, c.text, sampled(0, 1, 0.05, c.f))
		signal := math.Sqrt(got.Summary.Curve.Total)
		if length := shapeOf(t, got, c.spare).Length; length < 19.99*signal {
			t.Errorf("%s: %s moves the curve by %.3g times the signal", c.text, c.spare, length/signal)
		}
	}
}

func TestThePlaceOfAJumpCostsTheNameOfOneGap(t *testing.T) {
	data := sampled(0, 1, 0.1, func(u float64) float64 { return math.Floor(u / 6) })
	cost := bitsOf(t, fit(t, "c+a*step(x-k)", data)) - bitsOf(t, fit(t, "c+a*step(x-6)", data))
	if want := math.Log2(60); math.Abs(cost-want) > 0.1 {
		t.Errorf("the place costs %g bits, want %g", cost, want)
	}
}

// The two rates can make up for each other, and that must be paid for once and in one way.
func TestBitsDoNotDependOnTheOrderOfTheTerms(t *testing.T) {
	data := sampled(0, 1, 0.05, func(u float64) float64 { return 9 * math.Exp(-0.3*u) / (1 + 0.02*u*u) })
	for _, pair := range [][2]string{
		{"a*exp(-k*x)/(1+q*x^2)", "a/(1+q*x^2)*exp(-k*x)"},
		{"a*exp(-k*x)*(1+x)^n", "a*(1+x)^n*exp(-k*x)"},
	} {
		if one, other := bitsOf(t, fit(t, pair[0], data)), bitsOf(t, fit(t, pair[1], data)); math.Abs(one-other) > 1e-3 {
			t.Errorf("%s takes %g bits, and %s takes %g", pair[0], one, pair[1], other)
		}
	}
}

// The product of what each adds to those before it is the volume of their joint error, whatever the order.
func TestShapeParametersPayForTheirJointPrecision(t *testing.T) {
	for _, c := range []struct {
		text  string
		f     func(u float64) float64
		spans float64 // multiplied together
	}{
		{"a*exp(-k*x)*(1+x)^n", func(u float64) float64 { return math.Exp(-0.5*u) * (1 + u) * (1 + u) }, 20 * 0.5 * 20 * 2},
		{"a*sin(k*x+n)", func(u float64) float64 { return math.Sin(2*u + 1) }, 5.9 * math.Pi * 2 * math.Pi},
	} {
		got := fit(t, c.text, sampled(0, 1, 1e-4, c.f))
		correlation := floats.Dot(got.Root[1], got.Root[2]) / (got.Parameters[1].StdErr * got.Parameters[2].StdErr)
		want := c.spans / (got.Parameters[1].StdErr * got.Parameters[2].StdErr * math.Sqrt(1-correlation*correlation))
		settings := shapeOf(t, got, "k").Length * shapeOf(t, got, "n").Length / (got.Noise * got.Noise)
		if math.Abs(settings/want-1) > 1e-3 {
			t.Errorf("%s: the data tell %g settings apart, want %g", c.text, settings, want)
		}
	}
}

// The phase is too loose to count as known, but the frequency is still not charged for what the phase can do.
func TestTheFrequencyOfAWeakWaveIsPricedWithItsPhaseFree(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	data := &registry.Data{X: make([][]float64, 1)}
	for i := range 1000 {
		data.X[0], data.Y = append(data.X[0], float64(i)), append(data.Y, 0.4*math.Sin(0.3*float64(i))+random.NormFloat64())
	}
	if span := spanOf(t, fit(t, "a*sin(k*x+p)", data), "k"); math.Abs(span/math.Pi-1) > 1e-3 {
		t.Errorf("the frequency spans %g, want π", span)
	}
}

func TestAListedFormulaWantsTwoRowsForEachParameter(t *testing.T) {
	typed := must(formula.Parse("a*exp(-k*x)+c", nil))(t)
	for rows, want := range map[int]bool{5: false, 6: true} {
		data := &registry.Data{X: [][]float64{make([]float64, rows)}, Y: make([]float64, rows)}
		if !typed.Suits(data) || typed.Listed().Suits(data) != want {
			t.Errorf("on %d rows it suits: %t as typed, and %t as listed", rows, typed.Suits(data), typed.Listed().Suits(data))
		}
	}
}

// Measured from within the data, the formula has exp(−k·x₀) added to its denominator. That is tiny, and no offset.
func TestARateFarFromZeroIsStillPricedAsARate(t *testing.T) {
	data := sampled(1170, 1, 0.02, func(u float64) float64 { return 3 * math.Exp(-0.6*u) })
	if gap := bitsOf(t, fit(t, "a*x/(1+exp(k*x))", data)) - bitsOf(t, fit(t, "a*exp(-k*x)", data)); math.Abs(gap) > 0.1 {
		t.Errorf("it costs %.2f bits more than the exponential that it imitates", gap)
	}
}

// Rounding decides how far the search follows a limit, as it does between processors. Another unit of y changes only that.
func TestALimitCostsTheSameWhereverTheSearchStops(t *testing.T) {
	var prices []float64
	for _, unit := range []float64{1, 1.1, 1.3, 1.7, 1.9, 2.3} {
		data := sampled(0, 1, 0.02, func(u float64) float64 { return math.Cosh((u - 5) / 5) })
		floats.Scale(unit, data.Y)
		prices = append(prices, bitsOf(t, fit(t, "a*sin(2*pi*x/period+phase)+c", data))-float64(data.Len())*math.Log2(unit))
	}
	if floats.Max(prices)-floats.Min(prices) > 0.01 {
		t.Errorf("a parabola as a sine costs %.2f bits", prices)
	}
}

// Whether w could be zero would be judged by a standard error that depends on where x0 has stopped.
func TestInALimitEveryScaleIsChargedInFull(t *testing.T) {
	got := fit(t, "c+a/(1+exp((x0-x)/w))", sampled(0, 1, 0.01, func(u float64) float64 { return math.Exp(u/8 + u*u/400) }))
	if length, full := shapeOf(t, got, "w").Length, 20*math.Sqrt(got.Summary.Curve.Total); length < full {
		t.Errorf("w has a length of %.3g, and should have %.3g. The warnings are %q", length, full, got.Warnings)
	}
}
