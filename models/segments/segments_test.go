package segments_test

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/pithfit/pith/models"
	"github.com/pithfit/pith/models/answer"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/contest"
	"github.com/pithfit/pith/scoring"
)

var trials = flag.Int("trials", 20, "the data sets of each kind on which intervals are checked")

func builtIn(t testing.TB) (*registry.Registry, registry.Class) {
	var r registry.Registry
	if err := errors.Join(models.Register(&r), scoring.Register(&r)); err != nil {
		t.Fatal(err)
	}
	classes, err := r.Resolve("segments", nil)
	if err != nil {
		t.Fatal(err)
	}
	return &r, classes[0]
}

// series has n rows of x from 0 to 1.
func series(n int, y func(x float64) float64) *registry.Data {
	data := &registry.Data{X: make([][]float64, 1)}
	for i := range n {
		x := (float64(i) + 0.5) / float64(n)
		data.X[0], data.Y = append(data.X[0], x), append(data.Y, y(x))
	}
	return data
}

// levels is the one that x is at, among some breaks.
func levels(x float64, breaks []float64, levels ...float64) float64 {
	at, _ := slices.BinarySearch(breaks, x)
	return levels[at%len(levels)]
}

func breaksOf(t testing.TB, r *registry.Registry, class registry.Class, data *registry.Data) []answer.Estimate {
	outcome, err := contest.Run(t.Context(), r, data, contest.Entries(nil, []registry.Class{class}), contest.Options{})
	if err != nil {
		t.Fatal(err)
	}
	fit, err := answer.New(data, outcome.By("nml").Rows[0].Candidate)
	if err != nil {
		t.Fatal(err)
	}
	all, err := fit.Parameters(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return slices.DeleteFunc(all, func(e answer.Estimate) bool { return !strings.HasPrefix(e.Name, "break") })
}

func TestIntervalsOfBreaksHoldTheTruth(t *testing.T) {
	r, class := builtIn(t)
	for _, c := range []struct {
		name string
		rows int
		y    func(x float64, b []float64, random *rand.Rand) float64
	}{
		{"jumps of 2 sd", 200, func(x float64, b []float64, r *rand.Rand) float64 { return levels(x, b, 0, 2) + r.NormFloat64() }},
		{"jumps of 4 sd", 45, func(x float64, b []float64, r *rand.Rand) float64 { return levels(x, b, 0, 4, 8) + r.NormFloat64() }},
		{"jumps of 0.7 sd", 2000, func(x float64, b []float64, r *rand.Rand) float64 { return levels(x, b, 0, 0.7) + r.NormFloat64() }},
		{"bends", 100, func(x float64, b []float64, r *rand.Rand) float64 {
			return 30*x - 55*max(0, x-b[0]) + 50*max(0, x-b[1]) + r.NormFloat64()
		}},
		{"bends beside a gentle slope", 100, func(x float64, b []float64, r *rand.Rand) float64 {
			return 40*x - 37*max(0, x-b[0]) + 40*max(0, x-b[1]) + r.NormFloat64()
		}},
		{"a bend and a jump", 100, func(x float64, b []float64, r *rand.Rand) float64 {
			return 30*min(x, b[0]) + levels(x, b[1:], 0, -4) + r.NormFloat64()
		}},
		{"counts", 150, func(x float64, b []float64, r *rand.Rand) float64 {
			return distuv.Poisson{Lambda: levels(x, b, 2, 8, 3), Src: r}.Rand()
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			random, counted, held := rand.New(rand.NewPCG(21, uint64(len(c.name)))), 0, 0
			for range *trials {
				truth := []float64{0.25 + 0.15*random.Float64(), 0.6 + 0.15*random.Float64()}
				found := breaksOf(t, r, class, series(c.rows, func(x float64) float64 { return c.y(x, truth, random) }))
				if len(found) != len(truth) {
					continue
				}
				counted++
				for i, b := range found {
					if b.Low <= truth[i] && truth[i] <= b.High {
						held++
					}
				}
			}
			share := float64(held) / float64(2*counted)
			t.Logf("two breaks in %d of %d, and %.1f%% of their intervals hold the truth", counted, *trials, 100*share)
			if 4*counted < 3**trials || share < 0.87 {
				t.Fail()
			}
		})
	}
}

func TestOnlyRealBreaksCompeteUnasked(t *testing.T) {
	_, class := builtIn(t)
	random, walk := rand.New(rand.NewPCG(3, 4)), 0.0
	for name, y := range map[string]func(float64) float64{
		"noise":     func(float64) float64 { return random.NormFloat64() },
		"a line":    func(x float64) float64 { return 9*x + random.NormFloat64() },
		"a wave":    func(x float64) float64 { return 50*math.Sin(20*x) + random.NormFloat64() },
		"wandering": func(float64) float64 { walk = 0.9*walk + random.NormFloat64(); return walk },
	} {
		suited := 0
		for range 20 {
			if class.Suits(series(1000, y)) {
				suited++
			}
		}
		if suited > 2 {
			t.Errorf("it competes on %d of 20 sets of %s", suited, name)
		}
	}
	if !class.Suits(series(60, func(x float64) float64 { return levels(x, []float64{0.3, 0.7}, 0, 5) + random.NormFloat64() })) {
		t.Error("it does not compete on two jumps")
	}
}

func staircase(rows, pieces int) (data *registry.Data, breaks []float64) {
	random := rand.New(rand.NewPCG(5, 6))
	for i := 1; i < pieces; i++ {
		breaks = append(breaks, (float64(i)+0.4*random.Float64())/float64(pieces))
	}
	return series(rows, func(x float64) float64 { return levels(x, breaks, 0, 4, -3, 6) + random.NormFloat64() }), breaks
}

func TestManyPiecesAreFoundInAnyUnitAndOrder(t *testing.T) {
	const rows, pieces, origin, unit = 4000, 40, 1.7e9, 86400.0
	_, class := builtIn(t)
	data, breaks := staircase(rows, pieces)
	for i, x := range data.X[0] {
		data.X[0][i], data.Y[i] = origin+unit*x, 1e-9*(data.Y[i]+1000)
	}
	slices.Reverse(data.X[0])
	slices.Reverse(data.Y)
	fit, err := class.Fit(t.Context(), data)
	if err != nil || len(fit.Parameters) != 2*pieces-1 {
		t.Fatalf("%+v, %v", fit, err)
	}
	for i, want := range breaks {
		if got := (fit.Parameters[2*i+1].Value - origin) / unit; math.Abs(got-want) > 5.0/rows {
			t.Errorf("break %d is at %v, want %v", i+1, got, want)
		}
	}
}

func TestShortPiecesAreNotTakenForWandering(t *testing.T) {
	_, class := builtIn(t)
	data, breaks := staircase(1000, 50)
	if fit, err := class.Fit(t.Context(), data); err != nil || len(fit.Parameters) < 2*len(breaks)-1 {
		t.Errorf("%d parameters, and %v", len(fit.Parameters), err)
	}
}

func TestANumberOfBreaksThatIsInDoubtSaysSo(t *testing.T) {
	_, class := builtIn(t)
	for jump, want := range map[float64]bool{1.2: true, 8: false} {
		random, doubted := rand.New(rand.NewPCG(7, 8)), 0
		for range 20 {
			fit, err := class.Fit(t.Context(), series(120, func(x float64) float64 { return levels(x, []float64{0.3, 0.7}, 0, jump) + random.NormFloat64() }))
			if err != nil {
				t.Fatal(err)
			}
			doubted += min(1, len(fit.Notes))
		}
		if doubted >= 8 != want {
			t.Errorf("jumps of %v are doubted in %d of 20", jump, doubted)
		}
	}
}

func TestExactPiecesAreFoundExactly(t *testing.T) {
	_, class := builtIn(t)
	fit, err := class.Fit(t.Context(), series(50, func(x float64) float64 { return 1 + 2*min(x, 0.313) - 5*max(0, x-0.707) }))
	if err != nil || len(fit.Parameters) != 5 {
		t.Fatalf("%+v, %v", fit, err)
	}
	for i, want := range []float64{1, 2, 0.313, 0.707, -5} {
		if p := fit.Parameters[i]; math.Abs(p.Value-want) > 1e-7 {
			t.Errorf("%s is %v, want %v", p.Name, p.Value, want)
		}
	}
}

func TestTooFewRowsAreRefused(t *testing.T) {
	_, class := builtIn(t)
	if _, err := class.Fit(t.Context(), series(5, math.Sqrt)); err == nil || !strings.Contains(err.Error(), "6 different values of x") {
		t.Error(err)
	}
}

func BenchmarkSegments(b *testing.B) {
	_, class := builtIn(b)
	for _, pieces := range []int{5, 50} {
		for rows := 1000; rows <= 1_000_000; rows *= 10 {
			b.Run(fmt.Sprintf("%d pieces in %d rows", pieces, rows), func(b *testing.B) {
				data, _ := staircase(rows, pieces)
				for b.Loop() {
					if _, err := class.Fit(b.Context(), &registry.Data{X: data.X, Y: data.Y}); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
