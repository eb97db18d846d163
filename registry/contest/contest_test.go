package contest_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/contest"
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

func classes(reg *registry.Registry, ids ...string) (found []registry.Class) {
	for _, id := range ids {
		found = append(found, must(reg.Resolve(id, nil))...)
	}
	return found
}

// drawn is n rows of a curve on 0 to 10, under a noise model.
func drawn(reg *registry.Registry, noise string, n int, size float64, f func(float64) float64) *registry.Data {
	clean := &registry.Data{X: [][]float64{make([]float64, n)}, Y: make([]float64, n)}
	for i := range n {
		clean.X[0][i] = 10 * float64(i) / float64(n-1)
		clean.Y[i] = f(clean.X[0][i])
	}
	simulator := must(reg.NoiseModel(noise)).(registry.Simulator)
	return &registry.Data{X: clean.X, Y: must(simulator.Draw(rand.New(rand.NewPCG(5, 1)), clean, size))}
}

func run(reg *registry.Registry, data *registry.Data, named []registry.Class, o contest.Options) *contest.Outcome {
	return must(contest.Run(context.Background(), reg, data, contest.Entries(nil, named), o))
}

func decay(x float64) float64 { return 200 * math.Exp(-0.5*x) }

func TestCurveAndNoiseAreChosenTogether(t *testing.T) {
	reg := builtIn()
	rivals := classes(reg, "poly:0-3", "exponential", "exponential-baseline")
	for noise, size := range map[string]float64{
		"constant": 3, "proportional": 0.25, "lognormal": 0.6, "outliers": 2, "correlated": 3, "counts": 0,
	} {
		sizes := []int{200}
		if noise == "lognormal" || noise == "correlated" {
			sizes = append(sizes, 9000) // these are judged on a stand-in
		}
		for _, n := range sizes {
			outcome := run(reg, drawn(reg, noise, n, size, decay), rivals, contest.Options{})
			winner := outcome.By("nml").Rows[0]
			if outcome.Noise != noise || winner.Info.ID != "exponential" {
				t.Errorf("%d rows under %s noise give %s under %s", n, noise, winner.Info.ID, outcome.Noise)
			} else if k := winner.Fit.Parameters[1]; math.Abs(k.Value+0.5) > 3*k.StdErr {
				t.Errorf("%d rows under %s noise give a rate of %g ± %g", n, noise, k.Value, k.StdErr)
			}
		}
	}
}

func TestAWrongCurveIsNotExcusedAsCorrelation(t *testing.T) {
	reg := builtIn()
	for name, f := range map[string]func(float64) float64{
		"bowl": func(x float64) float64 { return (x - 6) * (x - 6) / 4 },
		"wave": func(x float64) float64 { return 2 * math.Sin(5*x) },
		"root": func(x float64) float64 { return 12 * math.Sqrt(x) },
		"jump": func(x float64) float64 { return 4 * math.Floor(x/7) },
	} {
		data := drawn(reg, "constant", 150, 0.3, f)
		if outcome := run(reg, data, classes(reg, "poly:1"), contest.Options{}); strings.Contains(outcome.Noise, "correlated") {
			t.Errorf("a line through a %s is under %s noise", name, outcome.Noise)
		}
	}
}

func TestARandomWalkHasNoCurve(t *testing.T) {
	reg, random, level := builtIn(), rand.New(rand.NewPCG(2, 2)), 0.0
	data := drawn(reg, "constant", 120, 0, func(float64) float64 { level += random.NormFloat64(); return level })
	outcome := must(contest.Run(t.Context(), reg, data, contest.Entries(reg.Defaults(data), nil), contest.Options{}))
	if winner := outcome.By("nml").Rows[0]; winner.Info.ID != "poly:0" || outcome.Noise != "correlated" {
		t.Errorf("%s wins under %s noise", winner.Info.ID, outcome.Noise)
	}
}

// plain hides every optional interface of a class's curves, as a user's own class would lack them.
type plain struct{ registry.Class }

func (p plain) Fit(ctx context.Context, data *registry.Data) (*registry.Fit, error) {
	fit, err := p.Class.Fit(ctx, data)
	if err == nil {
		fit.Curve, fit.Model = struct{ registry.Curve }{fit.Curve}, nil
	}
	return fit, err
}

func TestAClassThatKnowsOnlyLeastSquaresStillCompetes(t *testing.T) {
	reg := builtIn()
	own := classes(reg, "exponential")
	for _, noise := range []string{"lognormal", "counts", "outliers"} {
		data, o := drawn(reg, noise, 80, 0.3, decay), contest.Options{Noise: noise}
		want, got := run(reg, data, own, o).Candidates[0], run(reg, data, []registry.Class{plain{own[0]}}, o).Candidates[0]
		if got.Fit == nil {
			t.Fatalf("%s: %s", noise, got.Reason)
		}
		k, wantK := got.Fit.Parameters[1], want.Fit.Parameters[1]
		if math.Abs(k.Value-wantK.Value) > 0.01*wantK.StdErr || math.Abs(k.StdErr/wantK.StdErr-1) > 0.02 {
			t.Errorf("%s: the rate is %v, want %v", noise, k, wantK)
		}
		if bits := got.Scores["nml"].Bits - want.Scores["nml"].Bits; math.Abs(bits) > 1 {
			t.Errorf("%s: it takes %.2f bits more", noise, bits)
		}
	}
}

func TestOnlyDefaultClassesPayForTheirNames(t *testing.T) {
	reg := builtIn()
	data, ids := drawn(reg, "constant", 40, 3, decay), classes(reg, "poly:1", "exponential-baseline", "ricker")
	free := run(reg, data, ids, contest.Options{Noise: registry.ConstantNoise})
	priced := must(contest.Run(t.Context(), reg, data, contest.Entries(ids, ids[:1]), contest.Options{Noise: registry.ConstantNoise}))
	for i, want := range []float64{0, 5, 10} {
		for code, score := range priced.Candidates[i].Scores {
			if got := score.Bits - free.Candidates[i].Scores[code].Bits; math.Abs(got-want) > 1e-3 { // a hopeless fit is not polished
				t.Errorf("%s pays %g bits under %s, want %g", ids[i].Info().ID, got, code, want)
			}
		}
	}
}

func TestTheNamesOfTheDefaultClassesAreACode(t *testing.T) {
	reg := builtIn()
	for _, heading := range []string{"x", "dose", "log dose"} {
		data, sum := drawn(reg, "constant", 100, 1, decay), 0.0
		data.XNames = []string{heading}
		for _, class := range reg.Defaults(data) {
			sum += math.Exp2(-contest.PriceOn(data, class.Info()))
		}
		if sum > 1 {
			t.Errorf("against %s, the prices add up to a probability of %g", heading, sum)
		}
	}
}

func TestEarlierFitsDoNotChangeTheOutcome(t *testing.T) {
	reg := builtIn()
	data, all := drawn(reg, "lognormal", 60, 0.4, decay), classes(reg, "poly:0-2", "exponential")
	fresh := run(reg, data, all, contest.Options{})
	resumed := run(reg, data, all, contest.Options{Previous: run(reg, data, all[:3], contest.Options{})})
	same := func(a, b registry.Candidate) bool { return math.Abs(a.Scores["nml"].Bits-b.Scores["nml"].Bits) < 0.01 }
	if resumed.Noise != fresh.Noise || !slices.EqualFunc(resumed.Candidates, fresh.Candidates, same) {
		t.Errorf("resumed under %s, it differs from a fresh contest under %s", resumed.Noise, fresh.Noise)
	}
}

func TestANamedNoiseThatCannotApplyIsRefused(t *testing.T) {
	reg := builtIn()
	data := &registry.Data{X: [][]float64{{3, 2, 1}}, Y: []float64{-1, 2, 3}}
	for noise, want := range map[string]string{"lognormal": "row 1 has -1", "pink": "the choices are auto, constant"} {
		_, err := contest.Run(t.Context(), reg, data, contest.Entries(nil, classes(reg, "poly:0")), contest.Options{Noise: noise})
		if !errors.As(err, new(*contest.NoiseError)) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", noise, err, want)
		}
	}
}

func TestAMistypedRowInExactDataIsAnOutlier(t *testing.T) {
	reg := builtIn()
	data := drawn(reg, "constant", 51, 0, func(x float64) float64 { return math.Round(25*x+11) / 10 })
	data.Y[1] += 7
	outcome := run(reg, data, classes(reg, "poly:0-2", "two-lorentzians"), contest.Options{})
	if winner := outcome.By("nml").Rows[0]; winner.Info.ID != "poly:1" || outcome.Noise != "outliers" {
		t.Errorf("%s wins under %s noise", winner.Info.ID, outcome.Noise)
	}
}

func TestOneBadRowInAWalkIsNoCurve(t *testing.T) {
	reg, random, level := builtIn(), rand.New(rand.NewPCG(2, 2)), 0.0
	data := drawn(reg, "constant", 120, 0, func(float64) float64 { level += random.NormFloat64(); return level })
	data.Y[40] += 30
	data.X[0][80] = data.X[0][79]
	defaults := classes(reg, "poly:0-3", "single-slit", "gaussian-slope", "double-logistic")
	outcome := must(contest.Run(t.Context(), reg, data, contest.Entries(defaults, nil), contest.Options{}))
	winner := outcome.By("nml").Rows[0]
	if winner.Info.ID != "poly:0" || outcome.Noise != "correlated+outliers" {
		t.Fatalf("%s wins under %s noise", winner.Info.ID, outcome.Noise)
	}
	if rows := winner.Fit.Scatter.Noise.(registry.Flagger).Outliers(nil, nil); !slices.Equal(rows, []int{40}) {
		t.Errorf("rows %v are outliers", rows)
	}
}

// The likelihood of a line as a chance is concave, so no line within 0 and 1 may beat the fit.
func TestAChanceIsNotStuckAtTheEdge(t *testing.T) {
	reg := builtIn()
	data := drawn(reg, "binomial", 100, 0, func(x float64) float64 { return 1 / (1 + math.Exp(4-x)) })
	fit := run(reg, data, classes(reg, "poly:1"), contest.Options{}).Candidates[0].Fit
	for first := 0.0; first < 0.2; first += 0.02 {
		for last := 0.8; last < 1.001; last += 0.02 {
			line := floats.Span(make([]float64, data.Len()), first, min(last, 1))
			if _, other := fit.Scatter.Noise.Estimate(line, nil); other > fit.Scatter.LogLikelihood+0.01 {
				t.Fatalf("a line from %g to %g has %g, and the fit %g", first, last, other, fit.Scatter.LogLikelihood)
			}
		}
	}
	if intercept := fit.Parameters[0]; intercept.StdErr < 0.02 {
		t.Errorf("100 yeses and noes give an intercept of %v", intercept)
	}
}

func TestAChanceIsFirstTakenForALogistic(t *testing.T) {
	reg := builtIn()
	data := drawn(reg, "binomial", 100, 0, func(x float64) float64 { return 1 / (1 + math.Exp(2-0.4*x)) })
	outcome := must(contest.Run(t.Context(), reg, data, contest.Entries(classes(reg, "poly:0-2", "logit"), nil), contest.Options{}))
	if winner := outcome.By("nml").Rows[0]; winner.Info.ID != "logit" {
		t.Errorf("%s wins", winner.Info.ID)
	}
}

func TestRareEventsInManyRowsAreAllCounted(t *testing.T) {
	reg := builtIn()
	data := drawn(reg, "binomial", 60_000, 0, func(x float64) float64 { return 6e-4 * math.Exp(-0.2*x) })
	fit := run(reg, data, classes(reg, "exponential"), contest.Options{Noise: "binomial"}).Candidates[0].Fit
	if expected, seen := floats.Sum(fit.Values(data.X)), floats.Sum(data.Y); math.Abs(expected-seen) > 0.5 {
		t.Errorf("the fit expects %g events, and there are %g", expected, seen)
	}
}

// An exact curve shuts out every other noise, the one that the earlier contest chose among them.
func TestANoiseThatNoLongerCompetesIsNotRecalled(t *testing.T) {
	reg := builtIn()
	data := scattered(60, 0, 0, func(x float64) float64 {
		return must(strconv.ParseFloat(strconv.FormatFloat(decay(x), 'g', 7, 64), 64))
	})
	curves := classes(reg, "exponential")
	earlier := run(reg, data, curves, contest.Options{Noise: "lognormal"})
	resumed, fresh := run(reg, data, curves, contest.Options{Previous: earlier}), run(reg, data, curves, contest.Options{})
	wantWinner(t, resumed, "exponential", "constant")
	if !reflect.DeepEqual(resumed.Trials, fresh.Trials) {
		t.Errorf("its rivals are %v, and those of a fresh contest %v", resumed.Trials, fresh.Trials)
	}
}

func TestARatioOfEitherSignHasProportionalNoise(t *testing.T) {
	data := seeded(50, 0, func(x float64, random *rand.Rand) float64 { return 3 / (x - 4.1) * (1 + 0.03*random.NormFloat64()) })
	wantWinner(t, asked(data, "", "a/(x-4.1) a/(x-4.1)+b/(x-4.1)^2"), classes(builtIn(), "a/(x-4.1)")[0].Info().ID, "proportional")
}
