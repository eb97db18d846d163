package analysis_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/export"
	"github.com/pithfit/pith/app/report"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/models"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/scoring"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func builtIn() *registry.Registry {
	var reg registry.Registry
	return must(&reg, errors.Join(models.Register(&reg), scoring.Register(&reg)))
}

func only(models ...string) analysis.Candidates {
	return analysis.Candidates{Models: models, OnlyModels: true}
}

// curve is a setup on x, y and perhaps error bars, in which only the given models compete.
func curve(columns [][]float64, models ...string) analysis.Setup {
	selection := table.Selection{X: []int{0}, Y: 1}
	if len(columns) > 2 {
		selection = selection.With(table.Sigma, 2)
	}
	return analysis.Setup{Table: table.FromColumns("data", []string{"x", "y", "sigma"}, columns...), Columns: selection, Candidates: only(models...)}
}

func under(noise string, setup analysis.Setup) analysis.Setup {
	setup.Noise = noise
	return setup
}

// sample is f at n even steps from 0 to 10, with Gaussian noise.
func sample(n int, seed uint64, noise float64, f func(x float64) float64) [][]float64 {
	random := rand.New(rand.NewPCG(seed, 1))
	x, y := make([]float64, n), make([]float64, n)
	for i := range x {
		x[i] = 10 * float64(i) / float64(n-1)
		y[i] = f(x[i]) + noise*random.NormFloat64()
	}
	return [][]float64{x, y}
}

func line(x float64) float64 { return 2*x + 1 }

func rank(reg *registry.Registry, setup analysis.Setup) *analysis.Result {
	return must(analysis.Rank(context.Background(), reg, setup, nil, nil))
}

func near(t *testing.T, name string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s is %v, want %v", name, got, want)
	}
}

func ids(r *analysis.Result) (ids []string) {
	for _, candidate := range r.Ranking.Candidates {
		ids = append(ids, candidate.Info.ID)
	}
	return ids
}

// counted is a class that counts its fits.
type counted struct {
	registry.Class
	fits *atomic.Int32
}

func (c counted) Fit(ctx context.Context, data *registry.Data) (*registry.Fit, error) {
	c.fits.Add(1)
	return c.Class.Fit(ctx, data)
}

func TestOnlyWhatIsNewIsFitted(t *testing.T) {
	reg, fits := builtIn(), new(atomic.Int32)
	setup := curve(sample(30, 1, 0.5, line), "poly:1")
	setup.Candidates.Packs = []registry.Class{counted{must(reg.Resolve("poly:1", []string{"x"}))[0], fits}}
	result := rank(reg, setup)
	again := func(change func(*analysis.Setup), wantFits int32, want ...string) {
		t.Helper()
		setup := result.Setup
		change(&setup)
		result = must(analysis.Rank(t.Context(), reg, setup, result, nil))
		if fits.Load() != wantFits || !slices.Equal(ids(result), want) {
			t.Errorf("%d fits and candidates %q, want %d and %q", fits.Load(), ids(result), wantFits, want)
		}
	}
	again(func(s *analysis.Setup) { s.Candidates = s.Candidates.With("a*x") }, 1, "poly:1", "a*x")
	again(func(s *analysis.Setup) { s.Score = "fms" }, 1, "poly:1", "a*x")
	again(func(s *analysis.Setup) { s.Candidates = s.Candidates.Without("a*x") }, 1, "poly:1")
	again(func(s *analysis.Setup) { *s = s.Toggled(3) }, 2, "poly:1")
	again(func(s *analysis.Setup) { s.XRange = &registry.Interval{Low: 1, High: 9} }, 3, "poly:1")
	again(func(s *analysis.Setup) { s.Columns.X, s.Columns.Y = []int{1}, 0 }, 4, "poly:1")
}

func TestRowsAreLeftOutAndAccountedFor(t *testing.T) {
	setup := curve([][]float64{{1, 2, 3, 4, 5, 6, 7}, {2, math.NaN(), 99, 8, 10, 12, 0}}, "poly:1").Toggled(2).Toggled(3).Toggled(3)
	setup.XRange = &registry.Interval{Low: math.Inf(-1), High: 6}
	result := rank(builtIn(), setup)
	if !slices.Equal(result.Data.Y, []float64{2, 8, 10, 12}) || !slices.Equal(result.Omitted.Rows, []int32{2, 6}) || result.TableRow(1) != 3 {
		t.Errorf("fitted %v and omitted rows %v", result.Data.Y, result.Omitted.Rows)
	}
	remarks := strings.Join(report.Remarks(result), " ")
	for _, want := range []string{"Skipped 1 row: line 2", "1 row is excluded", "1 row is left out by the range"} {
		if !strings.Contains(remarks, want) {
			t.Errorf("%q lacks %q", remarks, want)
		}
	}
	setup.XRange = &registry.Interval{Low: 100, High: 200}
	if _, err := setup.Rows(); err == nil || !strings.Contains(err.Error(), "range of x from 100 to 200") {
		t.Errorf("an empty range gives %v", err)
	}
}

func TestDefaultsCanBeSwitched(t *testing.T) {
	reg := builtIn()
	data := must(curve(sample(50, 1, 1, line)).Rows()).Data
	competing := func(c analysis.Candidates) (ids []string) {
		for _, class := range must(c.Classes(reg, data)) {
			ids = append(ids, class.Info().ID)
		}
		return ids
	}
	polynomials := must(reg.Resolve("poly:1", []string{"x"}))[0].Info().Family
	for name, c := range map[string]struct {
		candidates analysis.Candidates
		has, lacks string
	}{
		"defaults":     {analysis.Candidates{}, "poly:10", "fair"},
		"lower degree": {analysis.Candidates{HighestDegree: 3}, "poly:3", "poly:4"},
		"higher":       {analysis.Candidates{HighestDegree: 12}, "poly:12", "poly:13"},
		"an id off":    {analysis.Candidates{}.Switched("poly:2", false), "poly:3", "poly:2"},
		"back on":      {analysis.Candidates{}.Switched("poly:2", false).Switched("poly:2", true), "poly:2", "fair"},
		"named anyway": {analysis.Candidates{}.Switched(polynomials, false).With("poly:1"), "poly:1", "poly:2"},
	} {
		if got := competing(c.candidates); !slices.Contains(got, c.has) || slices.Contains(got, c.lacks) {
			t.Errorf("%s: want %s and not %s in %q", name, c.has, c.lacks, got)
		}
	}
	if got := competing(only("poly:0-2", "poly:1")); len(got) != 3 {
		t.Errorf("a class named twice competes twice: %q", got)
	}
	if _, err := only("a*sine(x)").Classes(reg, data); !errors.As(err, new(*analysis.ModelError)) {
		t.Errorf("a bad formula gives %v", err)
	}
}

func TestAMisspeltIDIsNotFittedAsAConstant(t *testing.T) {
	reg, data := builtIn(), must(curve(fivePoints).Rows()).Data
	for model, want := range map[string]string{
		"logisitc": "did you mean logistic?", "michaelis menten": "", "fwhm": "it is reported by", "poly6": "did you mean poly:6?", "my-own-law": "no model",
		"a": "", "c0": "", "mean": "", "a-b": "no variable", "y = logisitc": "", "5": "", "pi": "", "x-shift": "",
	} {
		if _, err := only(model).Classes(reg, data); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", model, err, want)
		}
	}
}

func TestACancelledRankingResumes(t *testing.T) {
	reg, setup := builtIn(), curve(sample(40, 1, 1, line), "poly:0-9")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var steps []analysis.Progress
	_, err := analysis.Rank(ctx, reg, setup, nil, func(p analysis.Progress) {
		if steps = append(steps, p); p.Done == 3 {
			cancel()
		}
	})
	if !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	if first := steps[0].Partial(); first.Pending != 10 || first.Data.Len() != 40 || first.Verdict().Winner != "" {
		t.Errorf("the first step has %d pending", first.Pending)
	}
	partial := steps[3].Partial()
	if partial.Pending != 7 || len(partial.Standings.Rows) != 3 {
		t.Errorf("%d rows and %d pending", len(partial.Standings.Rows), partial.Pending)
	}
	resumed := must(analysis.Rank(t.Context(), reg, setup, partial, nil))
	kept := partial.Ranking.Candidates[0]
	if report.VerdictOf(resumed).Text != report.VerdictOf(rank(reg, setup)).Text || resumed.Candidate(kept.Info.ID).Fit != kept.Fit {
		t.Errorf("resuming gives %q", report.VerdictOf(resumed).Text)
	}
}

// The line through these five points is 2.2 + 0.6x, with RSS 2.4 against a total of 6.
var fivePoints = [][]float64{{1, 2, 3, 4, 5}, {2, 4, 5, 4, 5}}

func TestStatisticsOfALine(t *testing.T) {
	result := rank(builtIn(), curve(fivePoints, "poly:1", "poly:2"))
	fit := result.Candidate("poly:1").Fit
	s := result.Statistics(fit)
	deviance := 5 * (math.Log(2*math.Pi*2.4/5) + 1)
	near(t, "R²", s.R2, 0.6, 1e-12)
	near(t, "RMSE", s.RMSE, math.Sqrt(0.48), 1e-12)
	near(t, "AICc", s.AICc, deviance+6+24, 1e-9)
	near(t, "BIC", s.BIC, deviance+3*math.Log(5), 1e-9)
	near(t, "the second residual", result.Residuals(fit)[1], 0.6, 1e-12)
	if !math.IsNaN(s.ReducedChi2) || !math.IsNaN(result.Statistics(result.Candidate("poly:2").Fit).AICc) {
		t.Error("reduced χ² needs error bars, and AICc more than k + 1 rows")
	}

	const t975 = 3.182446305 // with 3 degrees of freedom
	p := must(rank(builtIn(), curve(fivePoints, "poly:1")).Predict(fit, 3))
	near(t, "y", p.Y, 4, 1e-12)
	near(t, "confidence", p.Curve.High-p.Y, t975*math.Sqrt(0.8/5), 1e-6)
	near(t, "prediction", p.New.High-p.Y, t975*math.Sqrt(0.8*1.2), 1e-6)
	if p.Outside || !must(result.Predict(fit, 6)).Outside {
		t.Error("3 is inside the data and 6 outside")
	}
}

func TestEqualErrorBarsChangeOnlyChiSquared(t *testing.T) {
	statistics := func(columns ...[]float64) analysis.Statistics {
		result := rank(builtIn(), curve(columns, "poly:1"))
		return result.Statistics(result.Standings.Rows[0].Fit)
	}
	plain, weighted := statistics(fivePoints...), statistics(fivePoints[0], fivePoints[1], slices.Repeat([]float64{0.5}, 5))
	near(t, "reduced χ²", weighted.ReducedChi2, 2.4/0.25/3, 1e-12)
	near(t, "RMSE", weighted.RMSE, plain.RMSE, 1e-12)
	near(t, "R²", weighted.R2, plain.R2, 1e-12)
	near(t, "AICc", weighted.AICc, plain.AICc, 1e-9)
}

func TestReferenceIsMeasuredWithinTheDataAndDoesNotRank(t *testing.T) {
	reg, setup := builtIn(), curve(fivePoints, "poly:0-1")
	truth := table.FromColumns("truth", []string{"y", "x"}, []float64{3.1, 5.6, 1000}, []float64{1, 5, 50})
	result := rank(reg, must(setup.WithReference(truth)))
	near(t, "distance", result.Statistics(result.Candidate("poly:1").Fit).Reference, math.Sqrt((0.09+0.16)/2), 1e-12)
	if got, want := result.Standings.Rows[0].Bits, rank(reg, setup).Standings.Rows[0].Bits; got != want {
		t.Errorf("the reference changed the bits from %v to %v", want, got)
	}
	far := rank(reg, must(setup.WithReference(table.FromColumns("far", nil, []float64{70, 90}, []float64{1.5, 2}))))
	if !strings.Contains(strings.Join(report.Remarks(far), " "), "No point of the reference") {
		t.Errorf("remarks %q", report.Remarks(far))
	}
}

func TestPreviewAndDetails(t *testing.T) {
	reg := builtIn()
	result := rank(reg, curve(fivePoints, "poly:0"))
	preview := must(result.Preview(t.Context(), reg, "a+b*x"))
	text := export.Text(report.Details(result, preview))
	for _, want := range []string{"2.20 ± 0.94", "0.60 ± 0.28", "R²", "NML", "Bit string"} {
		if !strings.Contains(text, want) {
			t.Errorf("the details lack %q:\n%s", want, text)
		}
	}
	if failed := must(result.Preview(t.Context(), reg, "poly:7")); failed.Fit != nil || !strings.Contains(export.Text(report.Details(result, failed)), failed.Reason) {
		t.Errorf("degree 7 on five points: %+v", failed)
	}
	if len(result.Ranking.Candidates) != 1 {
		t.Error("a preview changed the result")
	}
}
