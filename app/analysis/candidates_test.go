package analysis_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/report"
	"github.com/pithfit/pith/app/table"
)

func TestAFitIsShownInHeadingsThatLookLikePositions(t *testing.T) {
	first, second, y := []float64{1, 2, 3, 4, 5, 6}, []float64{3, 1, 4, 1, 5, 9}, []float64{6.1, 1, 2.6, 0.5, 2, 3}
	setup := analysis.Setup{
		Table:   table.FromColumns("data", []string{"x0", "x1", "y"}, first, second, y),
		Columns: table.Selection{X: []int{0, 1}, Y: 2}, Candidates: only("a*x1/x0", "a*log(x1-2)"),
	}
	r := rank(builtIn(), setup)
	fit := r.Standings.Rows[0].Fit
	near(t, "a", fit.Parameters[0].Value, 2, 0.05)
	if got := report.Details(r, r.Standings.Rows[0].Candidate).Text[0].Text; got != "y = a*x1/x0" || strings.Contains(report.Account(r), "x2") {
		t.Errorf("it is shown as %s, on %s", got, report.Account(r))
	}
	if reason := r.Standings.Unranked[0].Reason; !strings.Contains(reason, "needs x1 - 2 > 0") {
		t.Errorf("the reason is: %s", reason)
	}
}

func TestASummaryFollowsTheRowsThatAreFitted(t *testing.T) {
	columns, reg := sample(12, 1, 0.01, func(x float64) float64 { return 5 * x / (1 + x) }), builtIn()
	reopened := must(reopen(t, reg, saved(rank(reg, curve(columns, "max(y)*x/(k+x)")))))
	fit := rank(reg, reopened.Setup.Toggled(11).Toggled(10)).Standings.Rows[0].Fit
	near(t, "the plateau", fit.Values([][]float64{{math.MaxInt64}})[0], slices.Max(columns[1][:10]), 1e-9)
}

func TestAColumnThatWasNotChosenIsNotMistakenInSilence(t *testing.T) {
	first, second, y := []float64{1, 2, 3, 4, 5, 6}, []float64{3, 1, 4, 1, 5, 9}, []float64{2.1, 4, 6.2, 7.9, 10, 12.1}
	setup := analysis.Setup{
		Table:   table.FromColumns("data", []string{"time", "x1", "flow", "y"}, first, second, second, y),
		Columns: table.Selection{X: []int{0}, Y: 3}, Candidates: only("a*x1"),
	}
	if _, err := analysis.Rank(t.Context(), builtIn(), setup, nil, nil); err == nil || !strings.Contains(err.Error(), "headed x1") {
		t.Errorf("x1 was taken for time: %v", err)
	}
	for model, want := range map[string]int{"a*time+flow": 1, "a*time+flow; flow>0": 0, "f(x1) = a*x1": 0} {
		setup.Candidates = only(model)
		if got := report.Remarks(rank(builtIn(), setup)); len(got) != want {
			t.Errorf("the remarks on %s are %q", model, got)
		}
	}
}
