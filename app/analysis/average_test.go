package analysis_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/report"
	"github.com/pithfit/pith/models/answer"
	"github.com/pithfit/pith/registry"
)

func bent(x float64) float64 { return 2*x - 0.035*x*x }

func answersOf(r *analysis.Result, questions analysis.Questions) *analysis.Answers {
	return r.Asking(questions).WithWinnerAnswered().Answers(r.Standings.Rows[0].Candidate)
}

func rankAmong(columns [][]float64, models ...string) *analysis.Result {
	return rank(builtIn(), under(registry.ConstantNoise, curve(columns, models...)))
}

func TestIntervalsHoldTheTruthWhereASimplerCurveOftenWins(t *testing.T) {
	const trials, x = 150, 5
	var feature, band, own int
	count := func(inside *int, interval registry.Interval) {
		if interval.Holds(bent(x)) {
			*inside++
		}
	}
	for seed := range uint64(trials) {
		r := rankAmong(sample(20, seed, 0.6, bent), "poly:1-3")
		fit, e := r.Standings.Rows[0].Fit, answersOf(r, analysis.Questions{Derive: []string{"y_at(5)"}}).Derived[0]
		count(&feature, registry.Interval{Low: e.Low, High: e.High})
		count(&band, must(r.Predict(fit, x)).Curve)
		count(&own, fit.Bands([][]float64{{x}}).Curve[0])
	}
	if min(feature, band) < 0.9*trials || own > 0.8*trials {
		t.Errorf("of %d, the truth is in %d features, %d bands and %d of the winners' own", trials, feature, band, own)
	}
}

func TestOnlyWhatMeansTheSameForAnyCurveTakesInRivals(t *testing.T) {
	questions := analysis.Questions{Derive: []string{"c = y_at(10)", "2*a"}, XAt: []string{"18"}}
	columns := sample(12, 1, 0.3, func(x float64) float64 { return 1.7 * x })
	r := rankAmong(columns, "a*x", "a*x+c*x^2")
	got, alone := answersOf(r, questions), answersOf(rankAmong(columns, "a*x"), questions)
	for _, pair := range [][2]answer.Estimate{{got.Derived[0], alone.Derived[0]}, {got.Unknowns[0].Estimate, alone.Unknowns[0].Estimate}} {
		if e, own := pair[0], pair[1]; e.Value != own.Value || e.Low > own.Low || e.High < own.High || e.StdErr <= own.StdErr ||
			e.Rivals != 1 || e.Conditional {
			t.Errorf("with a rival %+v, and alone %+v", e, own)
		}
	}
	for _, pair := range [][2]answer.Estimate{{got.Derived[1], alone.Derived[1]}, {got.Parameters[0], alone.Parameters[0]}} {
		if e, own := pair[0], pair[1]; e.Low != own.Low || e.High != own.High || !e.Conditional || own.Conditional {
			t.Errorf("with a rival %+v, and alone %+v", e, own)
		}
	}
	if reopened := answersOf(must(reopen(t, builtIn(), saved(r))), questions); fmt.Sprint(reopened) != fmt.Sprint(got) { // some values are NaN
		t.Errorf("reopened, the answers are %+v, want %+v", reopened, got)
	}
	if text := report.Methods(r, r.Standings.Rows[0].Candidate, nil, ""); !strings.Contains(text, "mixture of the model and 1 other curve") {
		t.Errorf("the methods are %q", text)
	}
}

func TestARivalThatNearsZeroDoesNotBlowUpALogNormalBand(t *testing.T) {
	columns := sample(24, 1, 0.2, func(x float64) float64 { return -0.08 * x })
	for i, log := range columns[1] {
		columns[1][i] = 40 * math.Exp(log)
	}
	r := rank(builtIn(), under("lognormal", curve(columns, "exponential", "poly:1")))
	exponential, line := r.Candidate("exponential").Fit, r.Candidate("poly:1").Fit.Theta()
	x := -0.97 * line[0] / line[1]
	own, band := exponential.Bands([][]float64{{x}}), r.Bands(exponential, [][]float64{{x}})
	if band.Curve[0].Low >= own.Curve[0].Low || band.Curve[0].High > 40 || band.New[0].High > 60 {
		t.Errorf("at %g a decay from 40 has the bands %v and %v, and alone %v", x, band.Curve[0], band.New[0], own.Curve[0])
	}
}

func TestADecisiveWinnerIsNotCalledConditional(t *testing.T) {
	r := rankAmong(sample(30, 1, 0.1, line), "poly:0-1")
	if e := answersOf(r, analysis.Questions{}).Parameters[0]; e.Conditional {
		t.Errorf("%+v", e)
	}
}

func TestARivalThatSwingsBetweenTheRowsHasNoSay(t *testing.T) {
	random, x := rand.New(rand.NewPCG(1, 1)), []float64{0, 0.5, 1, 1.5, 2, 3, 4, 5, 20}
	var y []float64
	for _, v := range x {
		y = append(y, 10*math.Exp(-v/3)+0.5*random.NormFloat64())
	}
	r := rankAmong([][]float64{x, y}, "a*exp(-x/3)", "a*exp(-x/3)+b+30*max(0,1-abs(x-12)/6)")
	if behind := r.Standings.Rows[1].Behind; behind > 7 {
		t.Fatalf("the rival is %.1f bits behind", behind)
	}
	if e := answersOf(r, analysis.Questions{Derive: []string{"y_at(12)"}}).Derived[0]; e.High-e.Low > 1 {
		t.Errorf("%+v", e)
	}
}

func TestTheBandForANewCountEndsOnWholeNumbers(t *testing.T) {
	columns := sample(12, 2, 3, func(x float64) float64 { return 20 + 2*x })
	for i, y := range columns[1] {
		columns[1][i] = math.Round(y)
	}
	r := rank(builtIn(), under("counts", curve(columns, "poly:1-2")))
	fit := r.Standings.Rows[0].Fit
	got, own := must(r.Predict(fit, 14)).New, fit.Bands([][]float64{{14}}).New[0]
	if got == own || got.Low != math.Round(got.Low) || got.High != math.Round(got.High) {
		t.Errorf("the band is %v, and the winner's own is %v", got, own)
	}
}
