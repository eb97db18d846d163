package population_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/pithfit/pith/models"
	"github.com/pithfit/pith/models/answer"
	"github.com/pithfit/pith/models/joint"
	"github.com/pithfit/pith/models/population"
	"github.com/pithfit/pith/models/state"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/contest"
	"github.com/pithfit/pith/scoring"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func builtIn() *registry.Registry {
	var r registry.Registry
	return must(&r, errors.Join(models.Register(&r), scoring.Register(&r)))
}

// study measures each subject at the same x. subject returns one's curve, with its noise.
func study(seed uint64, subjects int, x []float64, subject func(i int, random *rand.Rand) func(x float64) float64) *registry.Data {
	random, labels := rand.New(rand.NewPCG(seed, 5)), registry.Column{Name: "animal"}
	data := &registry.Data{X: make([][]float64, 1)}
	for i := range subjects {
		y := subject(i, random)
		labels.Labels = append(labels.Labels, fmt.Sprint("S", i))
		for _, at := range x {
			data.X[0], data.Y, labels.Values = append(data.X[0], at), append(data.Y, y(at)), append(labels.Values, float64(i))
		}
	}
	data.Roles = map[registry.Role]registry.Column{population.Role: labels}
	return data
}

func fitted(t *testing.T, data *registry.Data, model, noise string) (*registry.Candidate, *contest.Outcome) {
	t.Helper()
	reg, options := builtIn(), contest.Options{Noise: noise}
	reg.Benchmarks = nil
	if strings.Contains(noise, "correlated") { // only within a subject
		options.Noise = ""
	}
	entries := contest.Entries(nil, must(reg.Resolve(model, nil)))
	var plain *contest.Outcome
	if data.Groups == nil {
		plain = must(contest.Run(t.Context(), reg, data, entries, options))
	} else {
		plain = must(joint.Run(t.Context(), reg, data, entries, joint.Sharing{}, options))
	}
	outcome := must(population.Run(t.Context(), reg, data, entries, plain, population.Options{Noise: noise}))
	if outcome.Candidates[0].Fit == nil {
		t.Fatal(outcome.Candidates[0].Reason)
	}
	return &outcome.Candidates[0], outcome.Outcome
}

func varying(fit *registry.Fit) (names string) {
	for _, spread := range population.Of(fit).Spreads {
		if spread.Varies() {
			names += spread.Name
		}
	}
	return names
}

func span(from, to float64, n int) []float64 { return floats.Span(make([]float64, n), from, to) }

func near(t *testing.T, what string, got, want, share float64) {
	t.Helper()
	if !(math.Abs(got-want) <= share*math.Abs(want)) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestLevelsAgreeWithTheAnalysisOfVariance(t *testing.T) {
	const subjects, each = 5, 6
	data := study(1, subjects, span(1, 6, each), func(_ int, r *rand.Rand) func(float64) float64 {
		level := 10 + 3*r.NormFloat64()
		return func(float64) float64 { return level + r.NormFloat64() }
	})
	var means []float64
	within := 0.0
	for own := range slices.Chunk(data.Y, each) {
		means, within = append(means, stat.Mean(own, nil)), within+stat.Variance(own, nil)/subjects
	}
	c, _ := fitted(t, data, "poly:0", "constant")
	between, stderr, p := stat.Variance(means, nil)-within/each, stat.StdDev(means, nil)/math.Sqrt(subjects), population.Of(c.Fit)
	level := must(must(answer.New(data, c)).Parameters(t.Context()))[0]
	student := distuv.StudentsT{Sigma: 1, Nu: subjects - 1}.Quantile(0.975)
	near(t, "the level", level.Value, stat.Mean(means, nil), 1e-3)
	near(t, "its error", level.StdErr, stderr, 0.01)
	near(t, "half its interval", level.High-level.Value, student*stderr, 0.01)
	near(t, "the spread", p.Spreads[0].SD(), math.Sqrt(between), 0.01)
	near(t, "the noise", c.Fit.Scatter.Values[0], math.Sqrt(within), 0.02)
	near(t, "the first subject's deviation", p.Subjects[0].Values[0]-level.Value, (means[0]-level.Value)*between/(between+within/each), 0.01)
	near(t, "the band for a new subject", c.Fit.Bands([][]float64{{2}}).Prediction[0], student*math.Sqrt(between+within+stderr*stderr), 0.01)

	// The likelihood is the Gaussian's, with the deviations integrated out and its scale at the most likely.
	covariance := mat.NewSymDense(each, slices.Repeat([]float64{between}, each*each))
	for i := range each {
		covariance.SetSym(i, i, between+within)
	}
	var factor mat.Cholesky
	factor.Factorize(covariance)
	squares, centre := 0.0, mat.NewVecDense(each, slices.Repeat([]float64{level.Value}, each))
	for own := range slices.Chunk(data.Y, each) {
		squares += math.Pow(stat.Mahalanobis(mat.NewVecDense(each, own), centre, &factor), 2)
	}
	const n = subjects * each
	near(t, "the log-likelihood", c.Fit.Scatter.LogLikelihood, -n/2*math.Log(2*math.Pi*math.E*squares/n)-subjects*factor.LogDet()/2, 1e-3)
}

func lines(origin float64) *registry.Data {
	return study(2, 12, span(origin, origin+9, 10), func(_ int, r *rand.Rand) func(float64) float64 {
		level, slope := 50+8*r.NormFloat64(), 3+r.NormFloat64()
		return func(x float64) float64 { return level + slope*(x-origin) + r.NormFloat64() }
	})
}

func TestASlopeIsJudgedByItsSubjectsWhereverXStarts(t *testing.T) {
	for _, origin := range []float64{0, 2000} {
		data := lines(origin)
		var slopes []float64
		for own := range slices.Chunk(data.Y, 10) {
			_, slope := stat.LinearRegression(data.X[0][:10], own, nil, false)
			slopes = append(slopes, slope)
		}
		c, _ := fitted(t, data, "poly:1", "constant")
		near(t, "the slope", c.Fit.Parameters[1].Value, stat.Mean(slopes, nil), 1e-3)
		near(t, "its error", c.Fit.Parameters[1].StdErr, stat.StdDev(slopes, nil)/math.Sqrt(12), 0.01)
		if got := varying(c.Fit); got != "c0c1" {
			t.Errorf("from %g, %q vary", origin, got)
		}
	}
}

func decays(seed uint64, subjects int, rateSpread float64) *registry.Data {
	return study(seed, subjects, span(0, 12, 9), func(_ int, r *rand.Rand) func(float64) float64 {
		rate := 0.3 * math.Exp(rateSpread*r.NormFloat64())
		return func(x float64) float64 { return 50*math.Exp(-rate*x) + 0.8*r.NormFloat64() }
	})
}

func TestTheBitsChooseWhatVariesAndTheNoise(t *testing.T) {
	for spread, want := range map[float64]string{0: "", 0.4: "k"} {
		c, outcome := fitted(t, decays(3, 10, spread), "a*exp(-k*x)", "")
		if got := varying(c.Fit); got != want || outcome.Noise != "constant" {
			t.Errorf("with a spread of %g, %q vary under %s noise", spread, got, outcome.Noise)
		}
	}
}

func TestARateHasAnIntervalInFactors(t *testing.T) {
	data := decays(4, 3, 0.8)
	c, _ := fitted(t, data, "a*exp(-k*x)", "constant")
	k := must(must(answer.New(data, c)).Parameters(t.Context()))[1]
	near(t, "the factor below", k.Value/k.Low, k.High/k.Value, 0.01)
}

func TestAParameterThatChangesSignDiffersByAmounts(t *testing.T) {
	data := study(5, 14, span(0, 4, 9), func(_ int, r *rand.Rand) func(float64) float64 {
		rate := 0.12 + 0.15*r.NormFloat64()
		return func(x float64) float64 { return 20*math.Exp(rate*x) + 0.2*r.NormFloat64() }
	})
	c, _ := fitted(t, data, "a*exp(k*x)", "constant")
	if spread := population.Of(c.Fit).Spreads[1]; spread.Relative || spread.SD() < 0.08 {
		t.Errorf("k: %+v", spread)
	}
}

func TestIntervalsHoldWithThreeSubjects(t *testing.T) {
	const runs = 150
	held := 0
	for seed := range uint64(runs) {
		data := decays(seed, 3, 0.04) // a spread that the bits often miss
		c, _ := fitted(t, data, "a*exp(-k*x)", "constant")
		if k := must(must(answer.New(data, c)).Parameters(t.Context()))[1]; k.Low < 0.3 && 0.3 < k.High {
			held++
		}
	}
	if held < runs*93/100 {
		t.Errorf("%d of %d intervals hold the truth", held, runs)
	}
}

func TestNoMoreParametersVaryThanTheSubjectsCanShow(t *testing.T) {
	data := study(6, 3, span(0, 1, 12), func(_ int, r *rand.Rand) func(float64) float64 {
		a, b, c, d := r.NormFloat64(), r.NormFloat64(), r.NormFloat64(), r.NormFloat64()
		return func(x float64) float64 { return a + x*(b+x*(c+x*d)) + 1e-4*r.NormFloat64() }
	})
	if c, _ := fitted(t, data, "poly:3", "constant"); population.Of(c.Fit).Estimated() > 3 {
		t.Errorf("%q vary among 3 subjects", varying(c.Fit))
	}
}

func TestCountsOfSubjectsNeedNoExtraSpread(t *testing.T) {
	const runs = 20
	right, bias := 0, 0.0
	for seed := range uint64(runs) {
		data := study(seed, 12, span(0, 8, 9), func(_ int, r *rand.Rand) func(float64) float64 {
			deviation := 0.6 * r.NormFloat64()
			bias -= deviation / 12 / runs
			return func(x float64) float64 { return distuv.Poisson{Lambda: 10 * math.Exp(deviation-0.4*x), Src: r}.Rand() }
		})
		c, outcome := fitted(t, data, "a*exp(-k*x)", "")
		bias += math.Log(c.Fit.Parameters[0].Value/10) / runs
		if spread := population.Of(c.Fit).Spreads[0]; outcome.Noise == "counts" && spread.Relative && math.Abs(spread.SD()-0.6) < 0.3 {
			right++
		}
	}
	if right < runs*4/5 || math.Abs(bias) > 0.06 {
		t.Errorf("%d of %d have plain counts and the right spread, and ln a is off by %.3f", right, runs, bias)
	}
}

func TestSubjectsThatDifferByOrdersOfMagnitude(t *testing.T) {
	for seed := range uint64(4) {
		data := study(seed, 40, span(0, 24, 5), func(_ int, r *rand.Rand) func(float64) float64 {
			size := 1e4 * math.Exp(2*r.NormFloat64())
			return func(x float64) float64 { return math.Ceil(size * math.Exp(0.07*x) * r.ExpFloat64()) }
		})
		for _, noise := range []string{"proportional", "power", "counts+extra"} {
			c, _ := fitted(t, data, "a*exp(k*x)", noise)
			a, k := c.Fit.Parameters[0], c.Fit.Parameters[1]
			if math.Abs(k.Value-0.07) > 3*k.StdErr || k.StdErr > 0.02 || a.StdErr < 0.2*a.Value {
				t.Errorf("seed %d, %s noise: %+v", seed, noise, c.Fit.Parameters)
			}
		}
	}
}

// treated has two groups of four subjects, whose rates differ by a factor.
func treated(factor float64) *registry.Data {
	deviations := []float64{-0.3, 0.25, -0.1, 0.15}
	data := study(8, 8, slices.Repeat(span(0, 12, 9), 3), func(i int, r *rand.Rand) func(float64) float64 {
		rate := 0.3 * math.Exp(deviations[i%4]) * math.Pow(factor, float64(i/4))
		return func(x float64) float64 { return 50*math.Exp(-rate*x) + 0.8*r.NormFloat64() }
	})
	groups := make([]float64, data.Len())
	floats.AddConst(1, groups[data.Len()/2:])
	return data.WithGroups([]string{"control", "treated"}, groups)
}

func TestGroupsAreJudgedAgainstTheSpreadOfSubjects(t *testing.T) {
	for factor, shared := range map[float64]bool{1.2: true, 4: false} {
		if c, _ := fitted(t, treated(factor), "a*exp(-k*x)", "constant"); c.Fit.Sharing[1].Shared != shared || !c.Fit.Sharing[0].Shared {
			t.Errorf("with rates a factor of %g apart: %+v", factor, c.Fit.Sharing)
		}
	}
}

func TestGroupsCanDifferInWhatVariesTogether(t *testing.T) {
	const runs = 20
	found := 0
	for seed := range uint64(runs) {
		data := study(seed, 12, span(0, 9, 10), func(i int, r *rand.Rand) func(float64) float64 {
			size := 3.5*float64(i%2) + r.NormFloat64()
			level, slope := 20+4*size+0.6*r.NormFloat64(), 2+0.5*size+0.08*r.NormFloat64()
			return func(x float64) float64 { return level + slope*x + 0.1*r.NormFloat64() }
		})
		groups := slices.Clone(data.Roles[population.Role].Values)
		for i, subject := range groups {
			groups[i] = math.Mod(subject, 2)
		}
		c, _ := fitted(t, data.WithGroups([]string{"small", "large"}, groups), "poly:1", "constant")
		if !c.Fit.Sharing[0].Shared && !c.Fit.Sharing[1].Shared {
			found++
		}
	}
	if found < runs*4/5 {
		t.Errorf("the difference is found in %d of %d studies", found, runs)
	}
}

func TestAFitReopensWithItsSubjects(t *testing.T) {
	for _, data := range []*registry.Data{decays(9, 6, 0.3), treated(4)} {
		c, _ := fitted(t, data, "a*exp(-k*x)", "constant")
		saved, found := *c.Fit, *c.Fit.Scatter
		found.Noise, saved.Curve, saved.Model, saved.Scatter = nil, nil, nil, &found
		if err := state.Restore(t.Context(), builtIn(), c.Info, &saved, state.Of(c.Fit), data); err != nil {
			t.Fatal(err)
		}
		if !floats.EqualApprox(saved.Bands(data.X).Prediction, c.Fit.Bands(data.X).Prediction, 1e-12) {
			t.Error("the band for a new subject has changed")
		}
	}
}

func TestLabelsThatCannotBeSubjectsAreRefused(t *testing.T) {
	flat := func(int, *rand.Rand) func(float64) float64 { return math.Sqrt }
	for want, data := range map[string]*registry.Data{
		"only one row":     study(1, 9, []float64{1}, flat),
		"takes 3 subjects": study(1, 2, []float64{1, 2, 3}, flat),
		"past the limit":   study(1, population.MostSubjects+1, []float64{1, 2}, flat),
	} {
		if err := population.Check(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestANewSubjectKeepsTheLogScaleOfNoiseThatRemembers(t *testing.T) {
	data := study(9, 8, []float64{1, 2, 3, 4, 5, 6, 7, 8}, func(_ int, random *rand.Rand) func(float64) float64 {
		wander := 0.2 * random.NormFloat64()
		return func(x float64) float64 {
			wander = 0.6*wander + 0.16*random.NormFloat64()
			return 1000 * math.Exp(wander-0.3*x)
		}
	})
	c, _ := fitted(t, data, "a*exp(-k*x)", "lognormal+correlated")
	band := c.Fit.Bands([][]float64{{4}}).New[0]
	if reach := math.Log(band.High/band.Low) / 2; !(reach > 0.35 && reach < 0.7) {
		t.Errorf("readings scatter by 20%%, and the band is %v", band)
	}
}
