package analysis_test

import (
	"bytes"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/export"
	"github.com/pithfit/pith/app/project"
	"github.com/pithfit/pith/app/report"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/models/pack"
	"github.com/pithfit/pith/registry"
)

func saved(r *analysis.Result) []byte {
	var file bytes.Buffer
	return must(&file, project.Of(r).Save(&file)).Bytes()
}

func reopen(t *testing.T, reg *registry.Registry, file []byte) (*analysis.Result, error) {
	p, err := project.Read(t.Context(), reg, bytes.NewReader(file), "saved.pith")
	if err != nil {
		return nil, err
	}
	return p.First()
}

func withLaw(formula string) *registry.Registry {
	reg := builtIn()
	return must(reg, reg.Add(must(pack.New(pack.Entry{ID: "my-law", Name: "My law", Aliases: []string{"mine"}, Formula: formula}))))
}

// everything is a result that uses every part of a setup.
func everything() *analysis.Result {
	columns := sample(40, 1, 0.1, func(x float64) float64 { return 5*math.Exp(-0.4*x) + 1 })
	columns[1][7] = math.NaN()
	setup := curve(append(columns, slices.Repeat([]float64{0.1}, 40)), "mine", "a*log(x-5)", "a*b*x+c; c=1", "poly:20").Toggled(3)
	setup.Table.Name, setup.Score, setup.XRange = filepath.Join("private", "data.csv"), "fms", &registry.Interval{Low: math.Inf(-1), High: 9}
	setup.Candidates.OnlyModels = false
	setup = must(setup.WithReference(table.FromColumns(filepath.Join("private", "truth.csv"), nil, sample(9, 1, 0, line)...)))
	return rank(withLaw("a*exp(-k*x)+c; k>0"), setup)
}

func TestASavedAnalysisReopensWhole(t *testing.T) {
	before := everything()
	file := saved(before)
	if bytes.Contains(file, []byte("private")) {
		t.Error("the file names the folder of its source")
	}
	after := must(reopen(t, builtIn(), file))
	if got, want := report.VerdictOf(after).Text+report.Account(after), report.VerdictOf(before).Text+report.Account(before); got != want || !slices.Equal(report.Remarks(after), report.Remarks(before)) {
		t.Errorf("got %q, want %q", got, want)
	}
	if after.Standings.Score != "fms" || len(after.Standings.Rows) != len(before.Standings.Rows) || !slices.Equal(ids(after), ids(before)) {
		t.Fatalf("%d rows by %s, want %d", len(after.Standings.Rows), after.Standings.Score, len(before.Standings.Rows))
	}
	for _, old := range before.Ranking.Candidates {
		reopened := after.Candidate(old.Info.ID)
		if got, want := export.Text(report.Details(after, reopened)), export.Text(report.Details(before, &old)); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
		if old.Fit != nil {
			got, want := reopened.Fit.Bands(after.Data.X), old.Fit.Bands(before.Data.X)
			for i := range want.Y {
				near(t, old.Info.ID+": y", got.Y[i], want.Y[i], 1e-4*old.Fit.Noise)
				if !math.IsNaN(want.Prediction[i]) {
					near(t, old.Info.ID+": band", got.Prediction[i], want.Prediction[i], 1e-3*want.Prediction[i])
				}
			}
		}
	}
}

func TestASavedClassIsFittedAgainAsItWasDefined(t *testing.T) {
	file := saved(everything())
	for name, reg := range map[string]*registry.Registry{"no pack": builtIn(), "another pack": withLaw("a*x")} {
		opened := must(reopen(t, reg, file))
		setup := opened.Setup.Toggled(3)
		setup.Candidates.OnlyModels = true
		refitted := must(analysis.Rank(t.Context(), reg, setup, opened, nil))
		law := refitted.Candidate("my-law")
		if law == nil || law.Fit == nil || len(law.Fit.Parameters) != 3 || refitted.Data.Len() != opened.Data.Len()+1 {
			t.Errorf("%s: %+v", name, law)
		}
	}
}

func TestSequencesAndTheHighestDegreeAreSaved(t *testing.T) {
	bits := must(analysis.NewSetup(must(table.ReadText(t.Context(), "HHTHHHHTHHHHHHT", "tosses", table.Options{})), table.Choice{}))
	for _, setup := range []analysis.Setup{bits, curve(sample(200, 1, 1, line), "poly:40")} {
		before := rank(builtIn(), setup)
		if file := saved(before); !bytes.Equal(saved(must(reopen(t, builtIn(), file))), file) {
			t.Errorf("%s changes when it is saved again", report.Account(before))
		}
	}
}

func TestVersion1AlwaysOpens(t *testing.T) {
	reg := builtIn()
	result := must(project.Open(t.Context(), reg, filepath.Join("..", "saved", "testdata", "version1", "everything.pith"))).Analyses[0]
	winner := result.Standings.Rows[0]
	if winner.Info.ID != "my-law" || result.Data.Len() != 34 || len(result.Skipped) != 1 || result.Excluded != 1 || result.Data.Sigma == nil || len(result.Standings.Unranked) != 1 {
		t.Fatalf("%s wins on %s; %q", winner.Info.ID, report.Account(result), report.Remarks(result))
	}
	near(t, "bits", winner.Bits, 115.812628125, 1e-9)
	near(t, "y at 2", must(result.Predict(winner.Fit, 2)).Y, 3.23036949345, 1e-9)
	near(t, "its interval", must(result.Predict(winner.Fit, 2)).Curve.High-3.23036949345, 0.071256306248, 1e-9)
	near(t, "distance", result.Statistics(winner.Fit).Reference, 10.1608084559, 1e-9)
	near(t, "RSS when fitted again", rank(reg, result.Setup).Candidate("my-law").Fit.Summary.Curve.RSS, winner.Fit.Summary.Curve.RSS, 1e-6)
}

func TestDamageIsAlwaysNoticed(t *testing.T) {
	reg := builtIn()
	file := bytes.TrimSpace(saved(rank(reg, curve(fivePoints, "poly:0-1"))))
	if _, err := reopen(t, reg, append(slices.Clone(file), "\r\n"...)); err != nil {
		t.Errorf("a changed line ending: %v", err)
	}
	rapid.Check(t, func(rt *rapid.T) {
		damaged, at := slices.Clone(file), rapid.IntRange(0, len(file)-1).Draw(rt, "at")
		if flip := rapid.Byte().Draw(rt, "flip"); flip%4 == 0 {
			damaged = damaged[:at]
		} else {
			damaged[at] ^= flip
		}
		if _, err := reopen(t, reg, damaged); err == nil || !strings.HasPrefix(err.Error(), "saved.pith: ") || len(err.Error()) > 200 {
			rt.Fatalf("got %v", err)
		}
	})
}
