package assay_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/models"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/scoring"
)

func TestCopiedCellsKeepDilutionsApartFromReadings(t *testing.T) {
	const both = "A=mean(0.61, 0.63) diluted 10; B=mean(1.2, 1.3) diluted 1"
	for cells, want := range map[string]string{
		"Sample|Dilution|OD 1|OD 2/A|10|0.61|0.63/B|1|1.2|1.3":               both,
		"Name|OD|OD|Mean OD|%CV|DF/A|0,61|0,63|0,62|2|10/B|1,2|1,3|1,25|5|1": both,
		"A|0.61|0.63|1:10/B|1.2|1.3|neat":                                    both,
		"A|5|4.9/B|11|11.2":                                                  "A=mean(5, 4.9); B=mean(11, 11.2)",
		"A|5201|5187/B|1325|1360":                                            "A=mean(5201, 5187); B=mean(1325, 1360)",
		"Sample|A450/7|0.4/8|<0.1":                                           "7=0.4; 8=<0.1",
		"A|100|52011/B|400|13250":                                            "may be dilutions",
		"1|0.4/2|0.5/3|0.6":                                                  "may be dilutions",
		"Sample|Volume|OD/A|50|0.4":                                          "do not look like replicates",
		"Sample|Dilution|OD/A|0.1|0.4":                                       "not a dilution",
	} {
		checkPasted(t, cells, want)
	}
}

// answers reads unknowns off the line y = 2x, which has no parameter left to fit but the size of the noise.
func answers(t *testing.T, text string, unknowns ...string) *analysis.Answers {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	var reg registry.Registry
	must(models.Register(&reg))
	must(scoring.Register(&reg))
	source, err := table.ReadText(t.Context(), text, "assay", table.Options{})
	must(err)
	setup, err := analysis.NewSetup(source, table.Choice{X: []string{"2"}, Y: "od"})
	must(err)
	setup.Candidates, setup.Noise = analysis.Candidates{Models: []string{"a*x; a=2"}, OnlyModels: true}, "constant"
	setup.Questions.XAt = unknowns
	result, err := analysis.Rank(t.Context(), &reg, setup, nil, nil)
	must(err)
	return result.WithWinnerAnswered().Answers(result.Standings.Rows[0].Candidate)
}

const standards = `name,conc,od,dilution
s,0,0.1,
s,1,2.9,
s,1,3.1,
s,2,3.8,
s,2,4.2,
s,4,8.1,
s,4,8.3,
s,8,16,
s,16,24,
s,16,40,
serum,,6,1:50
`

func TestRecoveryRangeDilutionAndCV(t *testing.T) {
	a := answers(t, standards, "rows", "low=mean(1.8, 2.2) diluted 1:10", "high=20")
	var got []string
	for _, s := range a.Calibration.Standards {
		got = append(got, fmt.Sprintf("%g %.1f %.1f %t", s.X, s.Recovery(), s.CV, s.Passes()))
	}
	for _, r := range a.Results {
		got = append(got, fmt.Sprintf("%.1f %.1f %s", r.Undiluted.Value, r.CV, r.Range))
	}
	want := "1 150.0 4.7 false|2 100.0 7.1 true|4 102.5 1.7 true|8 100.0 NaN true|16 100.0 35.4 false|150.0 NaN |10.0 14.1 below|10.0 NaN above"
	if strings.Join(got, "|") != want {
		t.Fatalf("got %q %s", got, a.Fault)
	}
	if r := a.Calibration.Ranges[0]; r.Low != 2 || r.High != 8 {
		t.Errorf("the range is %v", r)
	}
	if math.Abs(a.Results[0].Undiluted.High-50*a.Unknowns[0].High) > 1e-9 || a.Unknowns[0].Name != "serum" {
		t.Errorf("%+v does not go with %+v", a.Results[0], a.Unknowns[0])
	}
}

func TestALogarithmIsNotMultipliedByADilution(t *testing.T) {
	a := answers(t, strings.Replace(standards, "conc", "log conc", 1), "rows")
	if !strings.Contains(a.Fault, "logarithm") || a.Unknowns != nil {
		t.Errorf("got %+v", a)
	}
}
