package screen_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/discover/form"
	"github.com/pithfit/pith/models/discover/screen"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/registry"
)

// sampleOf takes its values from the formula language, and not from the fitter's own kernels.
func sampleOf(s form.Sum) *screen.Sample {
	data := &registry.Data{X: [][]float64{nil, nil}}
	written := s.Write([]*tree.Node{tree.Var(0, "x1"), tree.Var(1, "x2")}, nil)
	for i := range 50 {
		data.X[0], data.X[1] = append(data.X[0], 0.2+float64(i)/50), append(data.X[1], 1+float64(i*7%11)/5)
		data.Y = append(data.Y, written.Root.At(written.Values, data.X, i))
	}
	return screen.NewSample(data, data.Len())
}

func TestFitsAScaleInsideEveryFunctionInAFewSteps(t *testing.T) {
	for f := form.Group; f <= form.Logistic; f++ {
		law := func(scale float64) form.Sum {
			inside := form.Of(f, form.Exactly(0.1), form.Fitted(scale, form.X(0, 1)))
			return form.Sum{form.Fitted(3, form.X(1, -1), inside.To(2))}
		}
		sample, start := sampleOf(law(0.6)), law(0.55)
		left := new(screen.Fitter).Fit(sample, start, screen.Effort{Steps: 6})
		if got := start[0].Factors[1].Arg[1].Scale; left > 1e-18 || math.Abs(got-0.6) > 1e-7 {
			t.Errorf("%s: the scale is %g, and leaves %g", start, got, left)
		}
	}
}

func TestRoundsThePowersThatAreRound(t *testing.T) {
	sample := sampleOf(form.Sum{form.Fitted(5, form.X(0, -1.5), form.X(1, 0.77))})
	start := form.Sum{form.Fitted(1, form.X(0, 0).Loosened(), form.X(1, 0).Loosened())}
	var fitter screen.Fitter
	fitter.Fit(sample, start, screen.Effort{Steps: 30})
	fitter.RoundPowers(screen.Effort{Steps: 5})
	first, second := start[0].Factors[0], start[0].Factors[1]
	if first.Loose || first.Power != -1.5 || !second.Loose || math.Abs(second.Power-0.77) > 1e-6 {
		t.Errorf("got %+v and %+v", first, second)
	}
}

func TestAPoleAmongTheRowsIsAFitOnlyIfYShowsIt(t *testing.T) {
	bracket := form.Of(form.Group, form.Exactly(-0.71), form.Exactly(1, form.X(0, 1)))
	pole := form.Sum{form.Fitted(1, bracket.To(-1))}
	if left := new(screen.Fitter).Fit(sampleOf(pole), pole, screen.Effort{}); left > 1e-18 {
		t.Errorf("on its own values it leaves %g", left)
	}
	for name, y := range map[string]form.Sum{
		"a line": {form.Fitted(1, form.X(0, 1))},
		// It rises to the pole from the left alone.
		"a cliff": {form.Fitted(1, form.Of(form.Ramp, bracket.Arg.Times(-1)...), bracket.To(-4))},
	} {
		if left := new(screen.Fitter).Fit(sampleOf(y), pole, screen.Effort{}); !math.IsInf(left, 1) {
			t.Errorf("on %s it leaves %g", name, left)
		}
	}
}

func lone(x []float64, law func(float64) float64) *screen.Sample {
	data := &registry.Data{X: [][]float64{x}}
	for _, v := range x {
		data.Y = append(data.Y, law(v))
	}
	return screen.NewSample(data, len(x))
}

func span(rows int, low, high float64) []float64 {
	return floats.Span(make([]float64, rows), low, high)
}

func TestAColumnOfBothSignsDividesIfItKeepsClearOfZeroOrYRunsOffThere(t *testing.T) {
	inverse := func(x float64) float64 { return 1 / (x + 1e-9) }
	for name, c := range map[string]struct {
		sample  *screen.Sample
		divides bool
	}{
		"a gap":         {lone(append(span(20, -3, -1), span(20, 1, 3)...), math.Sin), true},
		"y runs off":    {lone(span(40, -3, 3), inverse), true},
		"on few rows":   {lone([]float64{-5, -4, -3, -2, -1, 1, 2, 3, 4, 5}, inverse), true},
		"y is smooth":   {lone(span(40, -3, 3), math.Sin), false},
		"a row is at 0": {lone(span(41, -20, 20), inverse), false},
	} {
		if got := c.sample.Columns[0].Divides; got != c.divides {
			t.Errorf("%s: Divides is %v", name, got)
		}
	}
}

func TestABracketThatChangesSignByWayOfInfinityHasNoPoleOfItsOwn(t *testing.T) {
	sample := lone(append(span(20, -3, -1), span(20, 1, 3)...), math.Sin)
	for offset, want := range map[float64]screen.Flaw{0.1: screen.PoleAtZero, 0.51: screen.HiddenPole} {
		s := form.Sum{form.Fitted(1, form.Of(form.Group, form.Fitted(-offset), form.Exactly(1, form.X(0, -1))).To(-1))}
		if got := new(screen.Fitter).Flaw(sample, s); got != want {
			t.Errorf("1/(1/x − %g) has the flaw %d, want %d", offset, got, want)
		}
	}
	if slices.ContainsFunc(sample.Between(500).Columns[0].Values, func(x float64) bool { return math.Abs(x) < 1 }) {
		t.Error("a point between the rows lies in the gap about zero")
	}
}

func TestAPowerThatIsPlainlyNotRoundStaysLoose(t *testing.T) {
	start := form.Sum{form.Fitted(1, form.X(0, 1).Loosened())}
	var fitter screen.Fitter
	fitter.Fit(lone(span(40, 1, 9), func(x float64) float64 { return math.Pow(x, 1.2) }), start, screen.Effort{Steps: 30})
	fitter.RoundPowers(screen.Effort{Steps: 5})
	if f := start[0].Factors[0]; !f.Loose {
		t.Errorf("1.2 became %g", f.Power)
	}
}

func TestAShapeThatCouldBeZeroIsNotCheap(t *testing.T) {
	const rows = 40
	sample := lone(span(rows, 1, 9), func(x float64) float64 { return x + 0.01*math.Sin(1000*x) })
	s := form.Sum{form.Fitted(1, form.X(0, 1), form.Of(form.Exp, form.Fitted(1e-4, form.X(0, 1))))}
	var fitter screen.Fitter
	left := fitter.Fit(sample, s, screen.Effort{Steps: 30})
	// It is charged as if it moved the whole curve, whose mean square is 1.
	if got, least := fitter.Constants()[1].Bits, math.Log2(rows/left)/2; got < least {
		t.Errorf("a rate of nearly 0 costs %g bits, and should cost over %g", got, least)
	}
}

func TestADateIsMeasuredFromARoundOrigin(t *testing.T) {
	for low, want := range map[float64]float64{1953: 1950, 53: 0} {
		if got := lone(span(20, low, low+40), math.Sin).Columns[0].Origin; got != want {
			t.Errorf("from %g, the origin is %g", low, got)
		}
	}
}
