package analysis_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/models/answer"
)

// inhibition has an IC50 of 79 nM, against the dose in several spellings.
func inhibition(x string, candidates analysis.Candidates) analysis.Setup {
	columns := make([][]float64, 5)
	for i := range 27 {
		logDose := float64(i/3) / 2
		response := 5 + 90/(1+math.Pow(math.Pow(10, logDose)/79, 1.4)) + 0.3*float64(i%3-1)
		for j, v := range []float64{math.Pow(10, logDose), logDose, logDose - 9, logDose, response} {
			columns[j] = append(columns[j], v)
		}
	}
	plate := table.FromColumns("plate", []string{"dose", "log(dose)", "molar", "step", "response"}, columns...)
	setup := must(analysis.NewSetup(plate, table.Choice{X: []string{x}, Y: "response"}))
	setup.Candidates = candidates
	return under("constant", setup)
}

func ic50(t *testing.T, setup analysis.Setup) answer.Estimate {
	r := rank(builtIn(), setup).WithWinnerAnswered()
	derived := r.Answers(r.Standings.Rows[0].Candidate).Derived
	at := slices.IndexFunc(derived, func(e answer.Estimate) bool { return e.Name == "ic50" })
	if at < 0 {
		t.Fatalf("%s gives no ic50", r.Standings.Rows[0].Info.ID)
	}
	return derived[at]
}

func TestAnIC50IsADoseOnEveryScale(t *testing.T) {
	for x, want := range map[string]float64{
		"dose": 79, "log(dose)": 79, "molar": 79e-9, "log(1*dose)": 79, "log2(dose)": 79, "-log10(dose)": 79,
	} {
		e := ic50(t, inhibition(x, only("ic50")))
		if near(t, "the IC50 against "+x, e.Value, want, 1e-3*want); e.Note != "" {
			t.Errorf("against %s: %s", x, e.Note)
		}
	}
	near(t, "the IC50 of the default curves", ic50(t, inhibition("log(dose)", analysis.Candidates{})).Value, 79, 0.1)
}

func TestAnIC50OnTheWrongScaleSaysSo(t *testing.T) {
	for _, c := range [][3]string{
		{"log(dose)", "4pl", "a logarithm too"}, {"step", "ic50", "if x is log10"}, {"log2(dose)", "logec50", "seems to be log2"},
	} {
		if e := ic50(t, inhibition(c[0], only(c[1]))); !strings.Contains(e.Note, c[2]) {
			t.Errorf("%s against %s gives %v, with the note %q", c[1], c[0], e.Value, e.Note)
		}
	}
}
