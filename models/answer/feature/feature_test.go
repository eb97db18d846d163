package feature_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/pithfit/pith/models/answer/feature"
	"github.com/pithfit/pith/registry"
)

type function = func(x float64) float64

func curve(f function) feature.Curve {
	return func(x, y []float64) {
		for i, v := range x {
			y[i] = f(v)
		}
	}
}

// even is the grid of 21 rows from 0 to 10.
func even() feature.Grid { return feature.NewGrid(floats.Span(make([]float64, 21), 0, 10)) }

func wantClose(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within*max(1, math.Abs(want))) {
		t.Errorf("%s is %.12g, want %.12g", what, got, want)
	}
}

func TestAGridFollowsTheSpacingOfTheRows(t *testing.T) {
	doses := floats.LogSpan(make([]float64, 10), 1e-6, 1e3)
	grid := feature.NewGrid(doses)
	if !slices.IsSorted(grid) || grid.Range() != (registry.Interval{Low: doses[0], High: doses[9]}) || grid.Holds(0) {
		t.Fatalf("the grid covers %v", grid.Range())
	}
	for _, dose := range doses {
		if spacing := grid.Spacing(dose); spacing > dose/4 {
			t.Errorf("the spacing at %g is %g", dose, spacing)
		}
	}
}

func TestSlopesAndBendsAreTheDerivatives(t *testing.T) {
	grid, wave := even(), curve(math.Sin)
	for _, x := range []float64{0.3, 4, 10, 12} {
		wantClose(t, "the slope", grid.Slope(wave, x).Of(wave), math.Cos(x), 1e-5)
		wantClose(t, "the bend", grid.Bend(wave, x), -math.Sin(x), 1e-5)
	}
	halfLine := curve(func(x float64) float64 { return 3*x + math.Pow(x, 2.5) })
	wantClose(t, "the slope where the curve ends", grid.Slope(halfLine, 0).Of(halfLine), 3, 1e-6)
	sharp := curve(func(x float64) float64 { return math.Tanh(1e5 * (x - 5)) })
	wantClose(t, "the steepness of a sharp step", grid.Steepness(sharp, 5), 1e5, 2e-3)
}

func TestAreasAreTheIntegrals(t *testing.T) {
	inf := math.Inf(1)
	for name, c := range map[string]struct {
		f              function
		from, to, want float64
	}{
		"a wave":             {math.Sin, 0, math.Pi, 2},
		"backwards":          {math.Sin, math.Pi, 0, -2},
		"beyond the data":    {math.Exp, 11, 12, math.Exp(12) - math.Exp(11)},
		"a narrow peak":      {distuv.Normal{Mu: 3.3, Sigma: 0.02}.Prob, -inf, inf, 1},
		"a Lorentzian":       {distuv.StudentsT{Mu: 5, Sigma: 1, Nu: 1}.Prob, -inf, inf, 1},
		"a very slow tail":   {func(x float64) float64 { return math.Pow(x, -1.05) }, 1, inf, 20},
		"an endless density": {func(x float64) float64 { return 1 / math.Sqrt(x) }, 0, 4, 4},
		"a corner":           {func(x float64) float64 { return math.Abs(x - 3.21) }, 0, 10, (3.21*3.21 + 6.79*6.79) / 2},
	} {
		rule, ok := even().Area(curve(c.f), c.from, c.to)
		if !ok {
			t.Errorf("%s has no area", name)
			continue
		}
		wantClose(t, name, rule.Of(curve(c.f)), c.want, 1e-7)
	}
}

func TestAnAreaThatDivergesOrIsUndefinedIsRefused(t *testing.T) {
	for name, c := range map[string]struct {
		f        function
		from, to float64
	}{
		"a harmonic tail": {func(x float64) float64 { return 1 / x }, 1, math.Inf(1)},
		"a baseline":      {func(x float64) float64 { return 0.01 + math.Exp(-x) }, 0, math.Inf(1)},
		"a pole":          {func(x float64) float64 { return math.Pow(x-3.21, -2) }, 0, 10},
		"no value":        {math.Sqrt, -1, 1},
	} {
		if rule, ok := even().Area(curve(c.f), c.from, c.to); ok {
			t.Errorf("%s has an area of %g", name, rule.Of(curve(c.f)))
		}
	}
}

func TestCrossingsAreTheRootsAndNeitherPolesNorPlateaus(t *testing.T) {
	grid := even()
	for name, c := range map[string]struct {
		f     function
		level float64
		want  []float64
	}{
		"a wave":       {math.Cos, 0.5, []float64{math.Pi / 3, 5 * math.Pi / 3, 7 * math.Pi / 3}},
		"a tangent":    {math.Tan, 1, []float64{math.Pi / 4, 5 * math.Pi / 4, 9 * math.Pi / 4}},
		"at a row":     {math.Sqrt, 2, []float64{4}},
		"a plateau":    {func(x float64) float64 { return min(x, 4) }, 4, nil},
		"an asymptote": {func(x float64) float64 { return math.Tanh(5 * x) }, 1, nil},
	} {
		if got := grid.Crossings(curve(c.f), grid, curve(c.f).Over(grid), c.level); !floats.EqualApprox(got, c.want, 1e-13) {
			t.Errorf("%s crosses at %v, want %v", name, got, c.want)
		}
	}
}

func TestBeyondTheDataACurveIsFollowedOnlyAsItWasGoing(t *testing.T) {
	decay := curve(func(x float64) float64 { return math.Exp(-x) })
	if got := even().Beyond(decay, 1e-9); !floats.EqualApprox(got, []float64{9 * math.Ln10}, 1e-12) {
		t.Errorf("the decay reaches 1e-9 at %v", got)
	}
	if got := even().Beyond(decay, 0); len(got) > 0 {
		t.Errorf("the decay reaches 0 at %v", got)
	}
	// It is rising at both ends, and comes down only after a turn that the data do not show.
	hump := curve(func(x float64) float64 { return 5 + x*(30-x)*max(0, x) })
	if got := even().Beyond(hump, 1); len(got) > 0 {
		t.Errorf("the hump reaches 1 at %v", got)
	}
}

func TestACrossingIsFollowedAsTheCurveMoves(t *testing.T) {
	moved := curve(func(x float64) float64 { return math.Sin(x - 0.4) })
	wantClose(t, "the falling crossing", even().CrossingNear(moved, 0, math.Pi, false), math.Pi+0.4, 1e-12)
	wantClose(t, "the rising crossing", even().CrossingNear(moved, 0, 2*math.Pi, true), 2*math.Pi+0.4, 1e-12)
	if x := even().CrossingNear(moved, 2, math.Pi, false); !math.IsNaN(x) {
		t.Errorf("a sine reaches 2 at %g", x)
	}
}

func TestASummitIsClimbedFromEitherSide(t *testing.T) {
	pulse := curve(func(x float64) float64 { return x * x * math.Exp(-x/1.7) })
	for _, from := range []float64{0.5, 6} {
		x, turns := even().Summit(pulse, from, feature.Anywhere())
		if wantClose(t, "the summit", x, 3.4, 1e-6); !turns {
			t.Errorf("from %g the curve does not turn", from)
		}
	}
	if x, turns := even().Summit(pulse, 1, registry.Interval{Low: 0, High: 2}); x != 2 || turns {
		t.Errorf("short of its summit, the curve is greatest at %g", x)
	}
}

func TestCornersJumpsAndPolesAreToldFromSmoothPlaces(t *testing.T) {
	for name, c := range map[string]struct {
		f               function
		smooth, bounded bool
	}{
		"a crest":  {math.Cos, true, true},
		"a corner": {math.Abs, false, true},
		"a jump":   {func(x float64) float64 { return math.Copysign(1, x) }, false, true},
		"a pole":   {func(x float64) float64 { return 1 / math.Abs(x) }, false, false},
	} {
		f := curve(func(x float64) float64 { return c.f(x - 4) })
		if smooth, bounded := even().Smooth(f, 4), even().Bounded(f, 4); smooth != c.smooth || bounded != c.bounded {
			t.Errorf("%s is smooth: %t, and bounded: %t", name, smooth, bounded)
		}
	}
}

func TestPeaksIncludeTheEndsAndCountAPlateauOnce(t *testing.T) {
	if got := feature.Peaks([]float64{3, 1, 2, 2, 0, math.NaN(), 1, 4}); !slices.Equal(got, []int{0, 2, 7}) {
		t.Errorf("the peaks are at %v", got)
	}
}
