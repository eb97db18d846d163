package discover_test

import (
	"context"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/discover"
	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/registry"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// drawn is a formula at random rows within some ranges, with noise that is a share of its root mean square.
func drawn(text string, rows int, noise float64, ranges ...[2]float64) *registry.Data {
	random := rand.New(rand.NewPCG(7, 7))
	data := &registry.Data{X: make([][]float64, len(ranges))}
	for j, within := range ranges {
		for range rows {
			data.X[j] = append(data.X[j], within[0]+(within[1]-within[0])*random.Float64())
		}
	}
	data.Y = must(must(formula.Parse(text, make([]string, len(ranges)))).Evaluate(nil, data.X))
	size := noise * floats.Norm(data.Y, 2) / math.Sqrt(float64(rows))
	for i := range data.Y {
		data.Y[i] += size * random.NormFloat64()
	}
	return data
}

func search(data *registry.Data, options discover.Options) discover.Outcome {
	return must(discover.Search(context.Background(), data, options))
}

var modest = [2]float64{1, 3}

func TestFindsLawsInTheirPlainestSpelling(t *testing.T) {
	for _, c := range []struct {
		law, want string
		noise     float64
		ranges    [][2]float64
	}{
		{"2*pi*sqrt(x1/x2)", "2*pi*sqrt(x1/x2)", 0, [][2]float64{modest, modest}},
		{"x2^2/(x1+x4)", "x2^2/(x1 + x4)", 0, [][2]float64{modest, modest, modest, modest}},
		{"x1*x2/(x3-1)", "x1*x2/(x3 - 1)", 0, [][2]float64{modest, modest, {2, 5}}},
		{"3e7*x2*exp(-5200/x1)", "a*x2*exp(-k/x1)", 0, [][2]float64{{280, 420}, {0.01, 0.5}}},
		{"4.4*x1^2/x2", "a*x1^2/x2", 0.01, [][2]float64{modest, {-2, 2}}},
		{"x3/(x1^2-x2^2)", "x3/(x1^2 - x2^2)", 0, [][2]float64{modest, modest, modest}},
		{"1/(1+4e6*x2*exp(-5500/x1))", "1/(1 + k1*x2*exp(-k2/x1))", 0.01, [][2]float64{{290, 350}, {1, 30}}},
		{"0.37*(x1/x2)^0.83", "a*(x1/x2)^n", 0.001, [][2]float64{modest, modest}},
		{"x1^2*sin(2*x2)", "x1^2*sin(2*x2)", 0.01, [][2]float64{modest, {0.1, 1.4}}},
		{"(cos(x1)+x2)/(2+x2*cos(x1))", "(x2 + cos(x1))/(2 + x2*cos(x1))", 0, [][2]float64{modest, {0.1, 1}}},
		{"7e-4*sqrt(x)+0.03*sin(0.0017*x+1)", "a1*sqrt(x) + a2*sin(k*x + p)", 0.01, [][2]float64{{0, 4e4}}},
	} {
		outcome := search(drawn(c.law, 120, c.noise, c.ranges...), discover.Options{Effort: 0.25})
		if got := outcome.Found[0].Formula; got != c.want {
			t.Errorf("%s: found %s, want %s", c.law, got, c.want)
		}
	}
}

func TestOutcomeIsTheSameWithAnyThreadsAndProgress(t *testing.T) {
	data := drawn("x1*tanh(x2/x1)", 80, 0.02, modest, modest)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone := search(data, discover.Options{Effort: 0.03})
	runtime.GOMAXPROCS(5)
	together := search(data, discover.Options{Effort: 0.03, Progress: func(discover.Progress) {}})
	if len(alone.Found) == 0 || !reflect.DeepEqual(alone, together) {
		t.Errorf("one thread gives %v, and five give %v", alone, together)
	}
}

func TestStopsEarlyWhenOnlyNoiseIsLeft(t *testing.T) {
	share := 0.0
	search(drawn("5+0*x", 60, 0.1, modest), discover.Options{Progress: func(p discover.Progress) { share = p.Share }})
	if share == 0 || share > 0.05 {
		t.Errorf("it did %g of its work on noise", share)
	}
}

func TestCancelKeepsTheBestSoFar(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var shown string
	data := drawn("x1^2*x2+sin(9*x1*x2^3)", 100, 0, modest, modest)
	outcome, err := discover.Search(ctx, data, discover.Options{Progress: func(p discover.Progress) {
		if p.Better != nil && shown == "" {
			shown = p.Better[0].Formula
			cancel()
		}
	}})
	if err != nil || len(outcome.Found) == 0 || outcome.Found[0].Formula != shown {
		t.Errorf("it showed %s, and ended with %v, %v", shown, outcome.Found, err)
	}
}

func TestAPoleThatYShowsIsFoundAndFitted(t *testing.T) {
	for law, want := range map[string]string{"3.3/(x-2.1)": "a/(x - k)", "3.3/x": "a/x"} {
		data := drawn(law, 60, 0.001, [2]float64{-3, 4})
		best := search(data, discover.Options{Effort: 0.02}).Found[0]
		_, err := must(best.Class([]string{"x"})).Fit(t.Context(), data)
		if best.Formula != want || err != nil {
			t.Errorf("%s: found %s, want %s: %v", law, best.Formula, want, err)
		}
	}
}

func TestFoundFormulasHaveNoPoleThatYDoesNotShow(t *testing.T) {
	data := drawn("tanh(40*(x-2))", 30, 0.001, modest)
	grid := floats.Span(make([]float64, 20001), floats.Min(data.X[0]), floats.Max(data.X[0]))
	found := search(data, discover.Options{Effort: 0.02}).Found
	for _, f := range found {
		fit, err := must(f.Class([]string{"x"})).Fit(t.Context(), data)
		if err != nil {
			continue // a fit refuses a pole too
		}
		largest := floats.Norm(fit.Values([][]float64{grid}), math.Inf(1))
		if !(largest < 30*floats.Norm(data.Y, math.Inf(1))) {
			t.Errorf("%s reaches %g", f.Formula, largest)
		}
	}
	if len(found) == 0 {
		t.Error("nothing was found")
	}
}

func TestOutliersGetNoTermsOfTheirOwn(t *testing.T) {
	data := drawn("0.37*x1*x2^2/(5+x2)", 80, 0.01, modest, [2]float64{1, 9})
	data.Y[17] *= 8
	data.Y[60] *= -3
	if got := search(data, discover.Options{Effort: 0.25}).Found[0].Formula; got != "a*x1*x2^2/(x2 + k)" {
		t.Errorf("found %s", got)
	}
}

func TestBuildsOnTheUsersFormula(t *testing.T) {
	const own = "sin(x1^2*x2+3/x2)/(x1+cos(x2)^2)"
	data := drawn(own+"*x3^2", 100, 0, modest, modest, modest)
	given := must(must(formula.Parse("a*"+own, make([]string, 3))).Fit(t.Context(), data))
	best := search(data, discover.Options{Effort: 0.03, Given: []*registry.Fit{given}}).Found[0]
	if fit := must(must(best.Class([]string{"x1", "x2", "x3"})).Fit(t.Context(), data)); fit.Summary.Curve.RSS > 1e-15 {
		t.Errorf("%s leaves %g", best.Formula, fit.Summary.Curve.RSS)
	}
}

func TestLargeDataAreSampled(t *testing.T) {
	best := search(drawn("x1^2/x2", 20000, 0, modest, modest), discover.Options{}).Found[0]
	if best.Formula != "x1^2/x2" {
		t.Errorf("found %s", best.Formula)
	}
}

func TestDegenerateDataGiveOnlyFormulasThatCanBeRead(t *testing.T) {
	for name, data := range map[string]*registry.Data{
		"y is 0":          drawn("0*x", 20, 0, modest),
		"x is constant":   drawn("x", 20, 0.1, [2]float64{2, 2}),
		"x is 0":          drawn("x1+x2", 20, 0.1, [2]float64{0, 0}, modest),
		"four rows":       drawn("exp(x)", 4, 0.1, modest),
		"huge x":          drawn("log(x)", 20, 0.01, [2]float64{1e200, 1e201}),
		"tiny x":          drawn("1e200*x", 20, 0.01, [2]float64{-1e-200, 1e-200}),
		"x is a date":     drawn("sin(x/500)", 40, 0.01, [2]float64{1.7e9, 1.7e9 + 4000}),
		"x is below zero": drawn("1/x", 20, 0.01, [2]float64{-3, -1}),
	} {
		for _, found := range search(data, discover.Options{Effort: 0.005}).Found {
			if _, err := found.Class(discover.ColumnNames(data)); err != nil || !(found.Bits > 0) {
				t.Errorf("%s: %s, for %g bits: %v", name, found.Formula, found.Bits, err)
			}
		}
	}
}

func TestRefusesWhatItCannotSearch(t *testing.T) {
	wide := &registry.Data{X: make([][]float64, discover.MostColumns+1), Y: make([]float64, 9)}
	for want, data := range map[string]*registry.Data{
		"at least 4 rows": drawn("x", 3, 0, modest),
		"at most 24":      wide,
		"a sequence":      {Bits: []byte{0, 1, 1, 0, 1}},
	} {
		_, err := discover.Search(t.Context(), data, discover.Options{})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestColumnNamesAreThoseThatAFormulaCanUse(t *testing.T) {
	for want, headings := range map[string][]string{
		"Air_speed x2 x3 x4 x5": {"Air speed (m/s)", "pi", "<b>", "x4", "column 5"},
		"`2θ` x1":               {"2θ", "x1"},
	} {
		data := &registry.Data{X: make([][]float64, len(headings)), XNames: headings}
		if got := strings.Join(discover.ColumnNames(data), " "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func BenchmarkSearch(b *testing.B) {
	data := drawn("x1/sqrt(x2^2+(x3*x4-1/x3)^2)", 500, 0.01, modest, modest, modest, modest)
	tried := 0
	for b.Loop() {
		tried += search(data, discover.Options{}).Tried
	}
	b.ReportMetric(float64(tried)/b.Elapsed().Seconds(), "formulas/s")
}
