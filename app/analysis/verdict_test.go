package analysis_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/report"
	"github.com/pithfit/pith/app/table"
)

func TestVerdictInWords(t *testing.T) {
	reg := builtIn()
	flat := func(float64) float64 { return 5 }
	bits := func(text string) analysis.Setup {
		return must(analysis.NewSetup(must(table.ReadText(t.Context(), text, "bits", table.Options{})), table.Choice{}))
	}
	coin := make([]byte, 300)
	for i, v := range sample(300, 1, 1, func(float64) float64 { return 0 })[1] {
		coin[i] = '0' + byte(math.Float64bits(v)>>63)
	}
	fanned := sample(200, 1, 0.05, func(float64) float64 { return 1 })
	for i, x := range fanned[0] {
		fanned[1][i] *= line(x)
	}
	for name, c := range map[string]struct {
		setup       analysis.Setup
		strength    analysis.Strength
		says, never string
	}{
		"decisive":     {curve(sample(50, 1, 0.5, line), "poly:0-1"), analysis.Decisive, "Line wins decisively", "residuals"},
		"tie":          {curve(sample(50, 1, 1, line), "a*x^1.01+b", "a*x^0.99+b"), analysis.Tie, "tie", "decisive"},
		"noise":        {curve(sample(50, 1, 1, flat), "poly:0", "poly:5"), analysis.Likely, "No curve on the list beats a constant", "residuals"},
		"no constant":  {curve(sample(50, 1, 1, flat), "poly:3"), analysis.Unopposed, "No curve on the list beats a constant", "wins"},
		"faint":        {curve([][]float64{{1, 2, 3, 4, 5, 6, 7, 8}, {2, 1, 3, 2.5, 4, 3, 4.5, 5}}, "poly:0-1"), analysis.Tie, "clearly beats a constant", "residuals"},
		"redundant":    {curve(sample(50, 1, 0.5, line), "a*b*x+c", "poly:0"), analysis.Decisive, "has a warning: a", "residuals"},
		"lone":         {curve(sample(50, 1, 0.5, line), "poly:1"), analysis.Unopposed, "only candidate", "a constant"},
		"one family":   {curve(sample(50, 1, 0.5, line), "poly:1", "a+b*x"), analysis.Unopposed, "the same fit", "tie"},
		"exact":        {curve(sample(20, 1, 0, line), "poly:0-3"), analysis.Decisive, "ahead of Constant", "residuals"},
		"exact, alone": {curve(sample(20, 1, 0, line), "poly:1-3"), analysis.Unopposed, "Line fits exactly", "tie"},
		"wrong shape":  {curve(sample(100, 1, 0.1, math.Sin), "poly:0-2"), "", "still show structure", "grow"},
		"fanned":       {under("constant", curve(fanned, "poly:0-1")), analysis.Likely, "grow with y", "structure"},
		"fanned, auto": {curve(fanned, "poly:0-1"), analysis.Decisive, "of y, which saves", "residuals"},
		"error bars":   {curve(append(fanned, sample(200, 1, 0, line)[1]), "poly:0-1"), analysis.Decisive, "Line wins", "residuals"},
		"coin":         {bits(string(coin)), "", "Nothing on the list beats a fair coin", "residuals"},
		"alternating":  {bits(strings.Repeat("01", 50)), "", "Markov", "fair coin"},
	} {
		v := report.VerdictOf(rank(reg, c.setup))
		if c.strength != "" && v.Strength != c.strength || !strings.Contains(v.Text, c.says) || strings.Contains(v.Text, c.never) {
			t.Errorf("%s is %s: %q", name, v.Strength, v.Text)
		}
	}
}

// No test of so few residuals shows the misfit.
func TestAWinnerThatAHiddenCurveBeatsIsDoubted(t *testing.T) {
	v := report.VerdictOf(rank(builtIn(), curve(sample(12, 0, 0.05, math.Exp), "power")))
	if !v.Structure || !strings.Contains(v.Text, "A smooth curve that is not on the list") {
		t.Errorf("the verdict is %q", v.Text)
	}
}

func TestDissentIsExactlyWhereAnotherCodeHasAnotherWinner(t *testing.T) {
	reg, disagreements := builtIn(), 0
	for seed := range uint64(40) {
		result := rank(reg, curve(sample(9, seed, 2, line), "poly:0-6"))
		v, said := report.VerdictOf(result), ""
		for _, note := range report.Details(result, result.Standings.Rows[0].Candidate).Part("Bits by each criterion").Text {
			said += note.Text
		}
		if strings.Contains(v.Text, "disagree") {
			t.Errorf("seed %d: the verdict is %q", seed, v.Text)
		}
		for _, code := range result.Codes() {
			other := result.By(code.ID)
			row, _ := other.Row(v.Winner)
			want := other.Standings.Rows[0].Info.ID
			backed, _ := result.Row(want)
			overfits := backed.Behind >= analysis.DecisiveBits && backed.Fit.Summary.FreeParameters() > 3
			if row.Behind >= 0.05 && (v.Dissent[code.ID] != want || strings.Contains(said, code.Name) == overfits) {
				t.Errorf("seed %d: %s prefers %s, and the details say %q", seed, code.ID, want, said)
			}
			if row.Rank == 1 && v.Dissent[code.ID] != "" {
				t.Errorf("seed %d: %s agrees, and the verdict is %q", seed, code.ID, v.Text)
			}
		}
		disagreements += len(v.Dissent)
	}
	if disagreements == 0 {
		t.Error("nine points should split the codes now and then")
	}
}

// design is n rows with each x repeated some times, and y drawn by a function.
func design(n, repeats int, random *rand.Rand, draw func(x float64, random *rand.Rand) float64) [][]float64 {
	x, y := make([]float64, n), make([]float64, n)
	for i := range x {
		x[i] = 10 * float64(i/repeats) / float64((n-1)/repeats)
		y[i] = draw(x[i], random)
	}
	return [][]float64{x, y}
}

func TestHowOftenResidualsAreDoubted(t *testing.T) {
	reg := builtIn()
	type draw = func(float64, *rand.Rand) float64
	noisy := func(sd float64, f func(float64) float64) draw {
		return func(x float64, r *rand.Rand) float64 { return f(x) + sd*r.NormFloat64() }
	}
	bent := func(x float64) float64 { return (x - 5) * (x - 5) / 5 }
	fanned := func(x float64, r *rand.Rand) float64 { return line(x) * (1 + 0.05*r.NormFloat64()) }
	heavy := func(x float64, r *rand.Rand) float64 { return line(x) + r.ExpFloat64() - r.ExpFloat64() }
	structure := func(v analysis.Verdict) bool { return v.Structure }
	growth := func(v analysis.Verdict) bool { return v.Growth }
	doubt := analysis.Verdict.Doubtful
	const trials = 200
	for _, c := range []struct {
		name, model string
		n, repeats  int
		draw        draw
		alarm       func(analysis.Verdict) bool
		least, most int // per cent
	}{
		{"right, 6 rows", "poly:1", 6, 1, noisy(1, line), doubt, 0, 3},
		{"right, 20 rows", "poly:1", 20, 1, noisy(1, line), doubt, 0, 3},
		{"right, 1,000 rows", "poly:1", 1000, 1, noisy(1, line), doubt, 0, 3},
		{"right, triplicates", "poly:2", 24, 3, noisy(1, bent), doubt, 0, 3},
		{"right, high degree", "poly:6", 15, 1, noisy(1, bent), doubt, 0, 3},
		{"right, a fast wave", "a*sin(3*x)+b*cos(3*x)+c", 14, 1, noisy(0.3, func(x float64) float64 { return math.Sin(3 * x) }), doubt, 0, 3},
		{"right, heavy tails", "poly:1", 50, 1, heavy, doubt, 0, 3},
		{"right, noise grows", "poly:1", 100, 1, fanned, structure, 0, 4},
		{"noise grows", "poly:1", 100, 1, fanned, growth, 90, 100},
		{"bent, 10 rows", "poly:1", 10, 1, noisy(0.2, bent), structure, 90, 100},
		{"bent, 4 levels", "poly:1", 16, 4, noisy(1, bent), structure, 90, 100},
		{"faintly bent", "poly:1", 2000, 1, noisy(6, bent), structure, 90, 100},
	} {
		alarms := 0
		for seed := range uint64(trials) {
			rows := design(c.n, c.repeats, rand.New(rand.NewPCG(seed, 2)), c.draw)
			if c.alarm(rank(reg, under("constant", curve(rows, c.model))).Verdict()) {
				alarms++
			}
		}
		t.Logf("%s: %d of %d", c.name, alarms, trials)
		if 100*alarms < c.least*trials || 100*alarms > c.most*trials {
			t.Errorf("%s: %d alarms in %d, want %d%% to %d%%", c.name, alarms, trials, c.least, c.most)
		}
	}
}

func reordered(columns [][]float64, order func(a, b [2]float64) int) [][]float64 {
	rows := make([][2]float64, len(columns[0]))
	for i := range rows {
		rows[i] = [2]float64{columns[0][i], columns[1][i]}
	}
	slices.SortFunc(rows, order)
	moved := [][]float64{nil, nil}
	for _, row := range rows {
		moved[0], moved[1] = append(moved[0], row[0]), append(moved[1], row[1])
	}
	return moved
}

func byY(a, b [2]float64) int { return slices.Compare([]float64{a[1], a[0]}, []float64{b[1], b[0]}) }

func TestTheOrderOfRowsMakesNoDifference(t *testing.T) {
	reg := builtIn()
	for seed := range uint64(30) {
		bend := float64(seed) / 300
		columns := design(60, 6, rand.New(rand.NewPCG(seed, 3)), func(x float64, r *rand.Rand) float64 { return x + bend*x*x + r.NormFloat64() })
		if got, want := report.VerdictOf(rank(reg, curve(reordered(columns, byY), "poly:1"))).Text, report.VerdictOf(rank(reg, curve(columns, "poly:1"))).Text; got != want {
			t.Errorf("seed %d: sorted by y %q, otherwise %q", seed, got, want)
		}
	}
}

func TestManyRows(t *testing.T) {
	reg := builtIn()
	const n = 200_000
	for name, c := range map[string]struct {
		extra func(float64) float64
		want  bool
	}{
		"nothing":     {func(float64) float64 { return 0 }, false},
		"a trifle":    {func(x float64) float64 { return 0.05 * math.Sin(x) }, false},
		"a slow wave": {func(x float64) float64 { return 0.5 * math.Sin(x) }, true},
		"a fast wave": {func(x float64) float64 { return 0.5 * math.Sin(3000*x) }, true},
	} {
		columns := sample(n, 1, 1, func(x float64) float64 { return line(x) + c.extra(x) })
		for order, columns := range map[string][][]float64{"x": columns, "y": reordered(columns, byY)} {
			if v := report.VerdictOf(rank(reg, curve(columns, "poly:1"))); v.Structure != c.want || v.Growth {
				t.Errorf("%s, in order of %s: %q", name, order, v.Text)
			}
		}
	}
}

func TestStructureAlongASecondX(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 4))
	var x1, x2, y []float64
	for range 200 {
		a, b := random.Float64(), random.Float64()
		x1, x2, y = append(x1, a), append(x2, b), append(y, a+4*b*b+0.1*random.NormFloat64())
	}
	for model, want := range map[string]bool{"a*x1+b*x2+c": true, "a*x1+b*x2^2+c": false} {
		setup := analysis.Setup{Table: table.FromColumns("data", nil, x1, x2, y), Columns: table.Selection{X: []int{0, 1}, Y: 2}, Candidates: only(model)}
		if v := report.VerdictOf(rank(builtIn(), setup)); v.Structure != want {
			t.Errorf("%s: %q", model, v.Text)
		}
	}
}

func BenchmarkVerdictOfAMillionRows(b *testing.B) {
	result := rank(builtIn(), curve(sample(1_000_000, 1, 1, line), "poly:1"))
	for b.Loop() {
		fit := *result.Standings.Rows[0].Fit // a new fit, since a diagnosis is remembered
		result.Standings.Rows[0].Fit = &fit
		result.Verdict()
	}
}
