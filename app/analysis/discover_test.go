package analysis_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/report"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/models/discover"
)

func rippled(x float64) float64 { return 7*math.Sqrt(x) + 1.3*math.Sin(2.7*x+1) }

var quick = analysis.Search{Effort: 0.05}

func TestAFoundFormulaWinsAndIsSavedRefittedAndEdited(t *testing.T) {
	reg, setup := builtIn(), curve(nil, "poly:0-2")
	setup.Table = table.FromColumns("data", []string{"Depth (m)", "y"}, sample(80, 1, 0.1, rippled)...)
	before := rank(reg, setup)
	found := must(analysis.Discover(t.Context(), reg, before, quick))
	winner := found.Standings.Rows[0].Candidate
	const want = "a1*sqrt(Depth) + a2*sin(k*Depth + p)"
	if winner.Info.Name != want || winner.Info.Family != analysis.FoundFamily {
		t.Fatalf("%+v wins, want %s", winner.Info, want)
	}
	if !before.Verdict().OffersSearch || found.Verdict().OffersSearch {
		t.Error("a search is to be offered before it is made, and not after")
	}

	reopened := must(reopen(t, reg, saved(found)))
	refitted := must(analysis.Rank(t.Context(), reg, reopened.Setup.Toggled(3), reopened, nil)).Standings.Rows[0]
	if refitted.Info.Name != winner.Info.Name || !slices.Equal(refitted.Fit.Charges, winner.Fit.Charges) {
		t.Errorf("once reopened, %s wins and pays %v", refitted.Info.Name, refitted.Fit.Charges)
	}

	setup.Candidates = only(reopened.FormulaToEdit(winner))
	typed := rank(reg, setup).Standings.Rows[0]
	near(t, "the squares as typed", typed.Fit.Summary.Curve.RSS, winner.Fit.Summary.Curve.RSS, 1e-6)
	if price := found.Standings.Rows[0].Bits - typed.Bits; price < 20 || price > 40 {
		t.Errorf("its name costs %g bits", price)
	}

	family := found.Setup
	family.Candidates.Models = []string{analysis.FoundFamily}
	if got, want := len(rank(reg, family).Ranking.Candidates), len(family.Candidates.Found.Formulas); got != want {
		t.Errorf("its family has %d candidates, want %d", got, want)
	}
	family.Candidates.Found = nil
	if _, err := analysis.Rank(t.Context(), reg, family, nil, nil); err == nil || !strings.Contains(err.Error(), "no search") {
		t.Errorf("with nothing found, its family gives %v", err)
	}

	swapped := found.Setup
	swapped.Columns.X, swapped.Columns.Y = []int{1}, 0
	if rank(reg, swapped).Candidate(winner.Info.ID) != nil {
		t.Error("it competes on other columns")
	}
}

func TestASearchInventsNothingOnALine(t *testing.T) {
	reg, setup := builtIn(), curve(sample(60, 2, 0.5, func(x float64) float64 { return 2.37*x + 5.6 }), "poly:0-2")
	winner := must(analysis.Discover(t.Context(), reg, rank(reg, setup), quick)).Standings.Rows[0]
	if winner.Info.ID != "poly:1" {
		t.Errorf("%s wins", winner.Info.ID)
	}
}

func TestASearchFollowsTheNoiseThatTheBitsChoose(t *testing.T) {
	columns := sample(100, 3, 0, func(x float64) float64 { return 37*math.Exp(-1.3*x) + 0.011*x })
	random := rand.New(rand.NewPCG(1, 1))
	for i := range columns[1] {
		columns[1][i] *= 1 + 0.05*random.NormFloat64()
	}
	reg := builtIn()
	found := must(analysis.Discover(t.Context(), reg, rank(reg, curve(columns, "poly:0")), analysis.Search{Effort: 0.1}))
	got, want := found.Standings.Rows[0].Info.ID, "a1*x + a2*exp(-k*x)"
	if got != want || found.Noise.Noise == "constant" {
		t.Errorf("%s wins under %s noise, want %s", got, found.Noise.Noise, want)
	}
}

func TestAStoppedSearchKeepsItsBestAndAnAbandonedOneFails(t *testing.T) {
	reg, stop := builtIn(), make(chan struct{})
	before := rank(reg, curve(sample(80, 1, 0.1, rippled), "poly:0"))
	var shown *analysis.Result
	search := analysis.Search{Stop: stop, Progress: func(p analysis.SearchProgress) {
		if p.Better != nil && shown == nil {
			shown = must(p.Better(t.Context()))
			close(stop)
		}
	}}
	stopped := must(analysis.Discover(t.Context(), reg, before, search))
	if stopped.Standings.Rows[0].Bits > shown.Standings.Rows[0].Bits+1e-6 || shown.Standings.Rows[0].Info.ID == "poly:0" {
		t.Errorf("it showed %s, and kept %s", shown.Standings.Rows[0].Info.ID, stopped.Standings.Rows[0].Info.ID)
	}
	if remarks := strings.Join(report.Remarks(stopped), " "); !strings.Contains(remarks, "before it was stopped") {
		t.Errorf("the remarks are %q", remarks)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := analysis.Discover(ctx, reg, before, analysis.Search{Progress: func(analysis.SearchProgress) { cancel() }})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAFamilyIsAModel(t *testing.T) {
	result := rank(builtIn(), curve(sample(30, 1, 0.1, rippled), "Rational"))
	for _, candidate := range result.Ranking.Candidates {
		if candidate.Info.Family != "rational" {
			t.Errorf("%s is of the family %s", candidate.Info.ID, candidate.Info.Family)
		}
	}
	if len(result.Ranking.Candidates) < 5 {
		t.Errorf("it has %d classes", len(result.Ranking.Candidates))
	}
}

func TestAConstantThatIsRoundOnlyOnTheSampleIsMeasured(t *testing.T) {
	law := func(x float64) float64 { return 1.0009 * x * math.Sqrt(x) }
	reg, setup := builtIn(), curve(sample(30000, 4, 0.3, law), "poly:0")
	winner := must(analysis.Discover(t.Context(), reg, rank(reg, under("constant", setup)), quick)).Standings.Rows[0]
	if winner.Info.ID != "a*x^(3/2)" {
		t.Errorf("%s wins", winner.Info.ID)
	}
}

func TestAnExactLawWithOneSlipIsFoundAndTheSlipIsNamed(t *testing.T) {
	columns := sample(60, 5, 0, func(x float64) float64 { return 3.7123 * x * x / (1 + x) })
	columns[1][30] *= 10
	reg := builtIn()
	verdict := report.VerdictOf(must(analysis.Discover(t.Context(), reg, rank(reg, curve(columns, "poly:0")), quick)))
	if verdict.Winner != "a*x^2/(1 + x)" || !strings.Contains(verdict.Text, "is an outlier") {
		t.Errorf("the verdict is %q", verdict.Text)
	}
}

func TestAFoundWinnerThatLeadsByItsNameAloneIsNotDecisive(t *testing.T) {
	for _, c := range []struct {
		noise float64
		want  analysis.Strength
	}{{0.5, analysis.Likely}, {0.001, analysis.Decisive}} {
		setup := under("constant", curve(sample(60, 1, c.noise, func(x float64) float64 { return 7 * math.Sqrt(x+0.01) }), "poly:0"))
		data := rank(builtIn(), setup).Data
		setup.Candidates.Found = &analysis.Findings{XNames: data.XNames, YName: data.YName, Formulas: []discover.Found{
			{Formula: "a*sqrt(x + 0.01)", Start: []float64{7}, Bits: 20},
			{Formula: "a*(x + 0.01)^0.51", Start: []float64{7}, Bits: 31},
		}}
		verdict := rank(builtIn(), setup).Verdict()
		if verdict.Margin < analysis.DecisiveBits || verdict.Strength != c.want || (verdict.Equal != "") != (c.want == analysis.Likely) {
			t.Errorf("with noise of %g it is %s by %g bits, and its equal is %q", c.noise, verdict.Strength, verdict.Margin, verdict.Equal)
		}
	}
}

func TestAWinnerThatIsNotAGoodModelIsNotDecisive(t *testing.T) {
	result := rank(builtIn(), under("constant", curve(sample(80, 1, 0.1, rippled), "poly:0-1")))
	verdict := report.VerdictOf(result)
	if verdict.Margin < analysis.DecisiveBits || verdict.Strength != analysis.Likely || !strings.Contains(verdict.Text, "the best on the list") {
		t.Errorf("it is %s: %s", verdict.Strength, verdict.Text)
	}
}
