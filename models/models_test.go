package models_test

import (
	"errors"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models"
	"github.com/pithfit/pith/models/factors"
	"github.com/pithfit/pith/models/mechanism"
	"github.com/pithfit/pith/models/peaks"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/contest"
	"github.com/pithfit/pith/registry/registrytest"
	"github.com/pithfit/pith/scoring"
)

func builtIn(t testing.TB) *registry.Registry {
	var r registry.Registry
	if err := errors.Join(models.Register(&r), scoring.Register(&r)); err != nil {
		t.Fatal(err)
	}
	return &r
}

func rank(t testing.TB, data *registry.Data, classes []registry.Class) *registry.Ranking {
	ranking, err := registry.Rank(t.Context(), data, classes, []registry.Scorer{scoring.NML{}, scoring.Mixture{}, scoring.TwoPart{}, scoring.FMS{}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return contest.NewRanking(data, ranking.Candidates)
}

func resolve(t testing.TB, models ...string) []registry.Class {
	r := builtIn(t)
	var all []registry.Class
	for _, model := range models {
		classes, err := r.Resolve(model, nil)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, classes...)
	}
	return all
}

// sampled is f at n even steps from low to high, with Gaussian noise.
func sampled(n int, low, high, noise float64, f func(x float64) float64) *registry.Data {
	rng := rand.New(rand.NewPCG(7, uint64(n)))
	x, y := make([]float64, n), make([]float64, n)
	for i := range x {
		x[i] = low + (high-low)*float64(i)/float64(n-1)
		y[i] = f(x[i]) + noise*rng.NormFloat64()
	}
	return &registry.Data{X: [][]float64{x}, Y: y}
}

func peak(x float64) float64 { return 3*math.Exp(-(x-40)*(x-40)/36) + 1 }

func TestSimplestExactClassComesFirst(t *testing.T) {
	r := builtIn(t)
	zeros := sampled(10, 1, 10, 0, func(float64) float64 { return 0 })
	if got := rank(t, zeros, r.Defaults(zeros)).By("nml").Rows[0].Info.ID; got != "poly:0" {
		t.Errorf("%s comes first on zeros", got)
	}
	for want, f := range map[string]func(float64) float64{
		"poly:0":           func(float64) float64 { return 7 },
		"poly:1":           func(x float64) float64 { return 2*x + 1 },
		"poly:2":           func(x float64) float64 { return x*x - 3*x + 1 },
		"proportional":     func(x float64) float64 { return 2.5 * x },
		"square":           func(x float64) float64 { return 4.9 * x * x },
		"exponential":      func(x float64) float64 { return 3 * math.Exp2(x) },
		"michaelis-menten": func(x float64) float64 { return 5 * x / (2 + x) },
	} {
		for _, grid := range [][2]int{{6, 0}, {20, 1}} {
			n, low := grid[0], float64(grid[1])
			data := sampled(n, low, low+9, 0, f)
			ranking := rank(t, data, r.Defaults(data))
			for _, scorer := range r.Scorers() {
				if got := ranking.By(scorer.Info().ID).Rows[0].Info.ID; got != want {
					t.Errorf("%d rows from %g: %s ranks %s first, want %s", n, low, scorer.Info().ID, got, want)
				}
			}
		}
	}
}

func TestALimitDoesNotWinUnderAnotherName(t *testing.T) {
	r := builtIn(t)
	for want, f := range map[string]func(float64) float64{
		"sine":           math.Sin,
		"free-induction": func(x float64) float64 { return math.Exp(-x/5) * math.Cos(2*x) },
		"power":          func(x float64) float64 { return math.Pow(x, -4) },
	} {
		for _, noise := range []float64{0, 0.002} {
			data := sampled(60, 1, 11, noise, f)
			if got := rank(t, data, r.Defaults(data)).By("nml").Rows[0].Info.ID; got != want {
				t.Errorf("with noise %g, %s comes first, want %s", noise, got, want)
			}
		}
	}
}

func TestOneFamilySharesARow(t *testing.T) {
	data := sampled(40, 0, 10, 0.3, func(x float64) float64 { return 3 * math.Exp(0.2*x) })
	rows := rank(t, data, resolve(t, "poly:1", "a+b*x", "exponential", "a*b^x", "poly:2")).By("nml").Rows
	if len(rows) != 3 || len(rows[0].Same) != 1 || len(rows[2].Same) != 1 || rows[2].Info.ID != "poly:1" {
		t.Fatalf("rows: %+v", rows)
	}
	if total := rows[0].Weight + rows[1].Weight + rows[2].Weight; math.Abs(total-1) > 1e-12 {
		t.Errorf("the weights add up to %v", total)
	}
}

func TestOffsetsAndFarTailsAreNotCheap(t *testing.T) {
	wins := map[string]int{}
	for n := 40; n < 60; n++ {
		flat := sampled(n, 1, 50, 1, func(float64) float64 { return 10 })
		wins[rank(t, flat, resolve(t, "poly:0", "exp(a+b*x)", "1/(a+b*x)")).By("nml").Rows[0].Info.ID]++
		decay := sampled(n, 0, 10, 0.02, func(x float64) float64 { return math.Exp(-0.5*x) + 2 })
		wins[rank(t, decay, resolve(t, "a*exp(b*x)+c", "a*exp(-((x-b)/c)^2)+d")).By("nml").Rows[0].Info.ID]++
	}
	if wins["poly:0"] < 17 || wins["a*exp(b*x)+c"] < 17 {
		t.Errorf("wins in 20 trials of each: %v", wins)
	}
}

func TestUnitsAndOriginsChangeNoDifferenceInBits(t *testing.T) {
	classes := resolve(t, "poly:0", "poly:3", "sine", "sine-quadratic", "gaussian-slope", "a+b*x+c*x^2+d*x^3+f*x^4")
	gains := func(unit, origin, yUnit float64) (gains []float64) {
		data := sampled(60, 1, 11, 0.5, func(x float64) float64 { return 2*math.Sin(3*x+1) + 5 + 8*math.Exp(-(x-5)*(x-5)) })
		for i := range data.Y {
			data.X[0][i], data.Y[i] = data.X[0][i]*unit+origin, data.Y[i]*yUnit
		}
		candidates := rank(t, data, classes).Candidates
		for _, c := range candidates {
			for _, code := range []string{"nml", "mixture", "two-part", "fms"} {
				gains = append(gains, c.Scores[code].Bits-candidates[0].Scores[code].Bits)
			}
		}
		return gains
	}
	want := gains(1, 0, 1)
	for _, move := range [][3]float64{{1e-9, 0, 1}, {1, 2000, 1}, {3600, 1.7e9, 1}, {1, 0, 1e12}, {1, -1e5, 1e-15}} {
		for i, got := range gains(move[0], move[1], move[2]) {
			if math.Abs(got-want[i]) > 0.01 {
				t.Errorf("%v: %s gains %.3f bits, not %.3f", move, classes[i/4].Info().ID, got, want[i])
			}
		}
	}
}

func TestThreadsChangeNothing(t *testing.T) {
	classes := resolve(t, "poly:3", "gaussian-baseline", "sine", "step-change")
	results := func(threads int) (all []any) {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(threads))
		for _, c := range rank(t, sampled(100_000, 0, 100, 0.2, peak), classes).Candidates {
			all = append(all, fmt.Sprint(c.Fit.Parameters), c.Scores)
		}
		return all
	}
	if one, five := results(1), results(5); !reflect.DeepEqual(one, five) {
		t.Errorf("one thread gives %v\nand five give %v", one, five)
	}
}

func TestAMillionRowsHideNothing(t *testing.T) {
	for _, c := range []struct {
		model, parameter string
		want, within     float64
		f                func(float64) float64
	}{
		{"a*sin(b*x)+c", "b", 21000, 1e-3, func(x float64) float64 { return math.Sin(21000*x) + 2 }}, // three rows a turn
		{"a*sin(b*x+p)+c*x+d", "b", 777, 1e-2, func(x float64) float64 { return 0.03*math.Sin(777*x) + x }},
		{"a*exp(-((x-m)/w)^2)+c", "m", 61.234, 1e-3, func(x float64) float64 { return 5 * math.Exp(-(x-61.234)*(x-61.234)/4e-6) }},
		{"a*step(x-m)+c", "m", 33.333, 1e-3, func(x float64) float64 { return 4 * math.Copysign(1, x-33.333) }},
	} {
		candidate := rank(t, sampled(1_000_000, 0, 100, 1, c.f), resolve(t, c.model)).Candidates[0]
		if got := candidate.Fit.Parameters[1]; got.Name != c.parameter || math.Abs(got.Value-c.want) > c.within {
			t.Errorf("%s: %v, want %s = %v", c.model, candidate.Fit.Parameters, c.parameter, c.want)
		}
	}
}

func BenchmarkOneFit(b *testing.B) {
	for _, n := range []int{1000, 1_000_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			data, classes := sampled(n, 0, 100, 0.2, peak), resolve(b, "a*exp(-((x-b)/c)^2)+d")
			for b.Loop() {
				rank(b, &registry.Data{X: data.X, Y: data.Y}, classes)
			}
		})
	}
}

func BenchmarkWholeRanking(b *testing.B) {
	for _, n := range []int{1000, 100_000, 1_000_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			data := sampled(n, 0, 100, 0.2, peak)
			classes := builtIn(b).Defaults(data)
			for b.Loop() {
				rank(b, &registry.Data{X: data.X, Y: data.Y}, classes)
			}
		})
	}
}

func BenchmarkSequence(b *testing.B) {
	for _, n := range []int{1_000_000, 10_000_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			rng, data := rand.New(rand.NewPCG(1, 1)), &registry.Data{Bits: make([]byte, n)}
			for i := range data.Bits {
				data.Bits[i] = byte(rng.IntN(3) / 2)
			}
			classes := builtIn(b).Defaults(data)
			for b.Loop() {
				rank(b, data, classes)
			}
		})
	}
}

func BenchmarkRegister(b *testing.B) {
	for b.Loop() {
		builtIn(b)
	}
}

// wide is a sum of nine x columns, with noise.
func wide() *registry.Data {
	random, data := rand.New(rand.NewPCG(1, 1)), &registry.Data{X: make([][]float64, 9)}
	for range 40 {
		y := random.NormFloat64()
		for j := range data.X {
			x := 1 + 4*random.Float64()
			data.X[j], y = append(data.X[j], x), y+x
		}
		data.Y = append(data.Y, y)
	}
	return data
}

func TestEverythingBuiltInConforms(t *testing.T) {
	r := builtIn(t)
	for _, class := range append(r.Classes(), resolve(t, "bernoulli:11", "a*sin(b*x)+c; c=1", "2*x")...) {
		t.Run(class.Info().ID, func(t *testing.T) {
			t.Parallel()
			samples := registrytest.Samples(class.Info().Kind)
			switch info := class.Info(); {
			case info.Family == "subset":
				shares := wide()
				floats.Scale(1/floats.Max(shares.Y), shares.Y)
				samples = append(samples, wide(), shares)
			case info.Family == mechanism.Family:
				return // TestEveryMechanismIsDescribedAndRecoversItsOwnData has their data
			case info.Family == factors.Family:
				samples = []*registry.Data{labelled()}
			case strings.HasSuffix(info.ID, "seasons"):
				samples = append(samples, monthly())
			case info.Kind != registry.KindCurve || info.ID == "segments" || slices.Contains([]string{"polynomial", "typed", peaks.Family}, info.Family):
			case strings.Contains(info.Formula, "x2"):
				samples = append(samples, crossed(t, info))
			default:
				samples = append(samples, draw(t, info, 0, 40, 0.02).Data)
			}
			if err := registrytest.Class(class, samples...); err != nil {
				t.Error(err)
			}
		})
	}
	for _, scorer := range r.Scorers() {
		if err := registrytest.Scorer(scorer); err != nil {
			t.Error(err)
		}
	}
}

func TestAnOutlierIsNotAPeak(t *testing.T) {
	data := sampled(30, 1, 30, 0.01, func(x float64) float64 { return x })
	data.Y[12] += 5
	entries := contest.Entries(resolve(t, "poly:1", "gaussian-slope"), nil)
	outcome, err := contest.Run(t.Context(), builtIn(t), data, entries, contest.Options{Noise: registry.ConstantNoise})
	if err != nil {
		t.Fatal(err)
	}
	if standings := outcome.By("nml"); len(standings.Unranked) != 1 || !strings.Contains(standings.Unranked[0].Reason, "only row 13") {
		t.Errorf("unranked: %v", standings.Unranked)
	}
}

func TestACollapsedFitSharesTheSimplerRow(t *testing.T) {
	data := sampled(30, 0, 10, 1e-3, func(x float64) float64 { return 1 + (x-4)*(x-4) + 1e-5*math.Pow(x-4, 4) })
	rows := rank(t, data, resolve(t, "gaussian-baseline", "poly:2")).By("nml").Rows
	if len(rows) != 1 || rows[0].Info.ID != "poly:2" {
		t.Errorf("%d rows, led by %s", len(rows), rows[0].Info.ID)
	}
}

func TestAPoleIsNoAnswerFromTheCatalogue(t *testing.T) {
	data := sampled(40, 0, 10, 0.05, func(x float64) float64 { return 1 / (x - 5) })
	candidates := rank(t, data, resolve(t, "reciprocal-line", "a/(x+shift)")).Candidates
	if listed := candidates[0].Fit; listed != nil && listed.Parameters[1].Value < 0 && listed.Parameters[1].Value > -10 {
		t.Errorf("the catalogue's fit has a pole: %v", listed.Parameters)
	}
	if typed := candidates[1].Fit; len(typed.Warnings) != 1 || !strings.Contains(typed.Warnings[0], "pole at x = ") || typed.Summary.Curve.RSS > 0.2 {
		t.Errorf("the typed fit has RSS %g and warns %v", typed.Summary.Curve.RSS, typed.Warnings)
	}
}

func Example() {
	var r registry.Registry
	if err := models.Register(&r); err != nil {
		log.Fatal(err)
	}
	classes, _ := r.Resolve("langmuir", nil)
	fmt.Println(classes[0].Info().Name, "is", classes[0].Info().Formula)
	// Output: Michaelis–Menten is vmax*x/(km+x); km>0
}
