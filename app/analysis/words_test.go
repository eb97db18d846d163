package analysis_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/report"
)

func TestAMeaningIsFromAFieldOnlyIfItsLawWasAskedFor(t *testing.T) {
	setup := under("constant", curve(sample(12, 1, 0.1, func(x float64) float64 { return 9 * math.Exp(-4/x) }), "arrhenius"))
	for _, asked := range []bool{true, false} {
		if !asked {
			setup.Candidates = analysis.Candidates{}
		}
		r := rank(builtIn(), setup)
		said := fmt.Sprint(report.Details(r, r.Candidate("arrhenius")).Part(report.TitleParameters).Table.Texts())
		if strings.Contains(said, "activation energy") != asked || !strings.Contains(said, "the scale of x") {
			t.Errorf("asked for: %v; the parameters are %s", asked, said)
		}
	}
}

func TestALeadThatIsNotTheTablesIsExplained(t *testing.T) {
	reg, differing := builtIn(), 0
	for seed := range uint64(12) {
		r := rank(reg, curve(sample(9, seed, 2, line), "poly:0-6"))
		v := report.VerdictOf(r)
		differs := math.Abs(v.Margin-r.Standings.Rows[1].Behind) >= analysis.LeastBits
		if differs {
			differing++
		}
		if strings.Contains(v.Text, "which the table has") != differs {
			t.Errorf("seed %d: the second row is %.1f behind, and the verdict is %q", seed, r.Standings.Rows[1].Behind, v.Text)
		}
	}
	if differing == 0 {
		t.Error("no lead differs")
	}
}
