package formula_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/contest"
	"github.com/pithfit/pith/scoring"
)

// None of these allows a shift, though each looks as if it did over x from 0 to 25 at ordinary values.
func TestAShiftNeverChangesTheModel(t *testing.T) {
	for _, c := range []struct {
		text   string
		origin float64
		f      func(x float64) float64
		want   []float64
	}{
		{"a/(1+b*exp(-w/(k*x)))+c; k=8.617e-5", 300, func(x float64) float64 {
			return 2/(1+1e8*math.Exp(-0.55/(8.617e-5*x))) + 1
		}, []float64{2, 1e8, 0.55, 8.617e-5, 1}},
		{"a*step(x-2050)+b*x+c", 2000, func(x float64) float64 {
			return 3*math.Floor(x/2050) + 0.1*x - 50
		}, []float64{3, 0.1, -50}},
		{"a*max(x-2030,0)+b*x+c", 2000, func(x float64) float64 {
			return max(x-2030, 0) + 0.1*x - 50
		}, []float64{1, 0.1, -50}},
		{"ifelse(x<2040, a, b*x+c)", 2000, func(x float64) float64 {
			return 1 + max(x-2040, 0)
		}, []float64{1, 1, -2039}},
		{"a*exp(-(x-2040)^2/50)+b*x+c", 2000, func(x float64) float64 {
			return 2*math.Exp(-(x-2040)*(x-2040)/50) + 0.1*x - 50
		}, []float64{2, 0.1, -50}},
		{"a*abs(x)+b", -1100, func(x float64) float64 { return -2*x + 100 }, []float64{2, 100}},
		{"a*x+exp(b)", 2000, func(x float64) float64 { return 20 - 0.1*x }, []float64{-0.1, math.Log(20)}},
		// This one does, and the place of its jump moves with the rest.
		{"a*step(x-m)+b*x+c", 2000, func(x float64) float64 {
			return 3*math.Floor(x/2050) + 0.1*x - 50
		}, []float64{3, 2050, 0.1, -50}},
	} {
		data := sampled(c.origin, 10, 1e-5, func(u float64) float64 { return c.f(c.origin + 10*u) })
		got := checkValues(t, c.text, data, c.want...)
		if strings.Contains(fmt.Sprint(got.Notes), "in place of x") {
			t.Errorf("%s is printed as %s", c.text, got.Formula)
		}
	}
}

func TestBoundsAreOnTheFormAsTyped(t *testing.T) {
	decay := sampled(1.7e9, 3600, 0.01, func(u float64) float64 { return 3*math.Exp(-0.4*u) + 1 })
	growth := sampled(1.7e9, 3600, 0.01, func(u float64) float64 { return 30*math.Exp(0.2*u) + 1 })
	const free = "a*exp(-b*x)+c"
	for _, c := range []struct {
		bounds string
		data   *registry.Data
		binds  bool
	}{
		{"0<a<10", decay, true}, {"a>0", decay, false}, {"a>10", decay, false},
		{"0<a<10", growth, false}, {"a>1", growth, true},
	} {
		got, want := fit(t, free+"; "+c.bounds, c.data), fit(t, free, c.data)
		ratio := got.Summary.Curve.RSS / want.Summary.Curve.RSS
		told := strings.Contains(fmt.Sprint(got.Notes), "a is bounded as typed")
		if c.binds && (ratio < 100 || !told || got.Formula != "a*exp(-b*x) + c") || !c.binds && math.Abs(ratio-1) > 1e-6 {
			t.Errorf("%s: %s has %g times the free RSS; %v", c.bounds, formula.WithValues(got, 1, 4), ratio, got.Notes)
		}
	}

	// An intercept's bound holds in whatever is refitted from the solution, too.
	line := sampled(2000, 1, 0.01, func(u float64) float64 { return 210 + 0.1*u })
	kept := fit(t, "a*x+c; 0<c<100", line)
	if _, high := formula.SolutionOf(t.Context(), kept, line).Bounds(); high[1] != 100 || len(kept.Warnings) > 0 {
		t.Errorf("c may go up to %v; %v", high[1], kept.Warnings)
	}
	if held := fit(t, "a*x+c; c>100", line); held.Parameters[1].Value != 100 {
		t.Errorf("got %v", held.Parameters)
	}
}

func bitsOf(t *testing.T, got *registry.Fit) float64 {
	t.Helper()
	var r registry.Registry
	if err := scoring.Register(&r); err != nil {
		t.Fatal(err)
	}
	return must(r.Scorers()[0].Score(got.Summary))(t).Bits
}

func TestBitsDoNotDependOnWhereXStarts(t *testing.T) {
	sigmoid := func(u float64) float64 { return 3/(1+math.Exp(5-u)) + 1 }
	for _, text := range []string{
		"(a+b*x+c*x^2)/(1+d*x+e*x^2)", "exp(a+b*x+c*x^2)", "a/(1+b*exp(-k*x))", "a*tanh(b*x+c)+d",
		"a*sin(w*x+p)+b*sin(2*w*x+q)+c; w<1", "a*exp(-(x-m)^2/w^2)+b*x+c",
	} {
		want := bitsOf(t, fit(t, text, sampled(0, 1, 0.05, sigmoid)))
		for _, origin := range []float64{-4, 3, 15, 2013, 1.7e9} {
			if got := bitsOf(t, fit(t, text, sampled(origin, 1, 0.05, sigmoid))); math.Abs(got-want) > 0.02 {
				t.Errorf("%s from %g: %.2f bits, and %.2f from 0", text, origin, got, want)
			}
		}
	}
}

func TestAnchoringKeepsThePriceOfARate(t *testing.T) {
	decay := sampled(1.7e9, 360, 0.02, func(u float64) float64 { return 3 * math.Exp(-0.6*u) })
	got, want := fit(t, "a*x^3/(exp(x/tau)-1)", decay), fit(t, "a*exp(-x/tau)", decay)
	if gap := bitsOf(t, got) - bitsOf(t, want); math.Abs(gap) > 0.01 {
		t.Errorf("%s costs %.2f bits more than the exponential that it imitates", got.Formula, gap)
	}
}

func TestTypedAndListedShareBitsAndARow(t *testing.T) {
	var r registry.Registry
	if err := scoring.Register(&r); err != nil {
		t.Fatal(err)
	}
	data := sampled(0.25, 1, 0.1, func(u float64) float64 { return 2*math.Exp(-2*u) + 0.5*math.Exp(-0.1*u) })
	for _, text := range []string{"a*exp(-k*x)+b*exp(-m*x)+c; k>0; m>0", "a*exp(-(x/w)^2)", "c+a/(1+exp((x-m)/w))"} {
		typed := must(formula.Parse(text, nil))(t)
		classes := []registry.Class{typed.Listed(), typed}
		ranking := must(registry.Rank(t.Context(), data, classes, r.Scorers(), nil))(t)
		gap := bitsOf(t, ranking.Candidates[0].Fit) - bitsOf(t, ranking.Candidates[1].Fit)
		if rows := len(contest.NewRanking(data, ranking.Candidates).By("nml").Rows); math.Abs(gap) > 0.05 || rows != 1 {
			t.Errorf("%s: %d rows, %.2f bits apart", text, rows, gap)
		}
	}
}
