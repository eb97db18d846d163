package registry_test

import (
	"context"
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/pithfit/pith/models"
	"github.com/pithfit/pith/models/answer"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/scoring"
)

type scripted struct {
	parity
	id  string
	fit func(ctx context.Context) (*registry.Fit, error)
}

func (s scripted) Info() registry.Info {
	return registry.Info{ID: s.id, Name: s.id, Kind: registry.KindSequence}
}

func (s scripted) Fit(ctx context.Context, _ *registry.Data) (*registry.Fit, error) {
	return s.fit(ctx)
}

type brittle struct{ akaike }

func (brittle) Score(registry.Summary) (registry.Score, error) { panic("no sums today") }

func builtIn(t *testing.T) *registry.Registry {
	var r registry.Registry
	if err := errors.Join(models.Register(&r), scoring.Register(&r)); err != nil {
		t.Fatal(err)
	}
	return &r
}

func TestOneFailureStopsNothing(t *testing.T) {
	line, _ := builtIn(t).Resolve("poly:1", nil)
	classes := []registry.Class{
		scripted{id: "panics", fit: func(context.Context) (*registry.Fit, error) { panic("boom") }},
		scripted{id: "fails", fit: func(context.Context) (*registry.Fit, error) { return nil, errors.New("not today") }},
		scripted{id: "empty", fit: func(context.Context) (*registry.Fit, error) { return &registry.Fit{}, nil }},
		line[0], parity{},
	}
	var seen []int
	ranking, err := registry.Rank(t.Context(), &registry.Data{Bits: []byte{0, 1, 1}}, classes, []registry.Scorer{scoring.NML{}, brittle{}},
		func(_ registry.Candidate, done, _ int) { seen = append(seen, done) })
	if err != nil || len(seen) != 5 || seen[4] != 5 {
		t.Fatal(err, seen)
	}
	standings := ranking.By("nml")
	if len(standings.Rows) != 1 || standings.Rows[0].Weight != 1 {
		t.Fatalf("rows: %+v", standings.Rows)
	}
	for i, want := range []string{"boom", "not today", "whole sequence", "describes a curve"} {
		if got := standings.Unranked[i].Reason; !strings.Contains(got, want) {
			t.Errorf("reason %q should say %q", got, want)
		}
	}
	if got := ranking.By("aic").Unranked[4].Reason; !strings.Contains(got, "no sums today") {
		t.Errorf("a scorer's panic became %q", got)
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	waits := scripted{id: "waits", fit: func(ctx context.Context) (*registry.Fit, error) {
		cancel()
		<-ctx.Done()
		return nil, ctx.Err()
	}}
	if _, err := registry.Rank(ctx, &registry.Data{Bits: []byte{1}}, []registry.Class{waits, parity{}}, nil, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestInvalidData(t *testing.T) {
	x := [][]float64{{1, 2, 3}}
	for want, data := range map[string]*registry.Data{
		"at least 2 rows":    {X: [][]float64{{1}}, Y: []float64{1}},
		"row 2 (line 9) has": {X: x, Y: []float64{1, math.NaN(), 3}, Lines: []int32{8, 9, 10}},
		"above 0, and row 3": {X: x, Y: x[0], Sigma: []float64{1, 1, 0}},
		"has 3 rows and y":   {X: x, Y: []float64{1, 2}},
		"in other units":     {X: x, Y: []float64{1e-170, 0, 0}},
		"not from 0 to 1":    {Bits: []byte{0, 2}},
	} {
		if _, err := registry.Rank(t.Context(), data, nil, nil, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want an error with %q, got %v", want, err)
		}
	}
}

func TestResolve(t *testing.T) {
	r := builtIn(t)
	for model, want := range map[string]string{
		"poly:2-4": "poly:2 poly:3 poly:4", " POLY:40": "poly:40", "bernoulli:11": "bernoulli:11", "Langmuir": "michaelis-menten",
		"line": "poly:1", "max(x,a)": "max(x,a)", "exponential-rise": "exponential-rise",
		"poly:41": "limit of 40", "poly:0-999999999": "limit of 40", "poly:3-1": "poly:1-3", "ploy:3": "poly:N", "markov:17": "0 to 16",
		"a*(x": "never closed",
	} {
		classes, err := r.Resolve(model, nil)
		var ids []string
		for _, class := range classes {
			ids = append(ids, class.Info().ID)
		}
		if strings.Join(ids, " ") != want && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("%q gives %v, %v; want %q", model, ids, err, want)
		}
	}
}

func TestAddingToAClone(t *testing.T) {
	r := builtIn(t)
	clone := r.Clone()
	if err := clone.Add(scripted{id: "langmuir"}); err != nil {
		t.Fatal(err)
	}
	mine, _ := clone.Resolve("langmuir", nil)
	theirs, _ := r.Resolve("langmuir", nil)
	if mine[0].Info().ID != "langmuir" || theirs[0].Info().ID != "michaelis-menten" || len(clone.Classes()) != len(r.Classes())+1 {
		t.Error("an id must come before an alias, and in the clone alone")
	}
	if clone.Add(scripted{id: "Sine"}) == nil || clone.AddScorers(scoring.NML{}) == nil {
		t.Error("a taken id was accepted")
	}
}

// The textbook's bands: t·s·√h and t·s·√(1 + h), with h = 1/n + (x − mean)²/Σ(x − mean)².
func TestBandsOfALine(t *testing.T) {
	data := &registry.Data{X: [][]float64{{1, 2, 3, 4, 5}}, Y: []float64{2, 4, 5, 4, 5}}
	const s2, t975 = 2.4 / 3, 3.182446305284
	for _, model := range []string{"poly:1", "a+b*x"} {
		classes, _ := builtIn(t).Resolve(model, nil)
		fit, err := classes[0].Fit(t.Context(), data)
		if err != nil {
			t.Fatal(err)
		}
		bands, leverage := fit.Bands([][]float64{{7}}), 1.0/5+16.0/10
		got := []float64{bands.Y[0], bands.Confidence[0], bands.Prediction[0], fit.Parameters[1].StdErr, answer.Correlations(fit)[0][1]}
		for i, want := range []float64{6.4, t975 * math.Sqrt(s2*leverage), t975 * math.Sqrt(s2*(1+leverage)), math.Sqrt(s2 / 10), -3 / math.Sqrt(11)} {
			if math.Abs(got[i]-want) > 1e-9 {
				t.Errorf("%s: value %d is %v, want %v", model, i, got[i], want)
			}
		}
	}
}
