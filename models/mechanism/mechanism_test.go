package mechanism_test

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models"
	"github.com/pithfit/pith/models/answer"
	"github.com/pithfit/pith/models/mechanism"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/contest"
	"github.com/pithfit/pith/registry/series"
	"github.com/pithfit/pith/scoring"
)

var rounds = flag.Int("rounds", 1, "the data sets for each published system")

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// planted is a mechanism with the values of its parameters in order, measured at even times up to the last.
type planted struct {
	name, text, series string
	theta              []float64
	last               float64
}

func (p planted) class() *mechanism.Class { return must(mechanism.Parse(p.text)) }

// clean has no noise, and no row at time 0.
func (p planted) clean(rows int) *registry.Data {
	data, names := &registry.Data{X: [][]float64{nil}, XNames: []string{"t"}}, strings.Fields(p.series)
	var of []float64
	for i := range rows {
		for place := range names {
			data.X[0], of = append(data.X[0], p.last*float64(i+1)/float64(rows)), append(of, float64(place))
		}
	}
	series.Lay(data, names, of)
	data.Y = make([]float64, len(of))
	must(p.class().Model(data)).Bind(data.X)(p.theta, 0, data.Y, nil)
	return data
}

// noisy has noise of 2% of the greatest value, and the sum of squares of that noise.
func (p planted) noisy(rows int, seed uint64) (data *registry.Data, squares float64) {
	data = p.clean(rows)
	random, size := rand.New(rand.NewPCG(seed, 22)), 0.02*floats.Norm(data.Y, math.Inf(1))
	for i := range data.Y {
		noise := size * random.NormFloat64()
		data.Y[i], squares = data.Y[i]+noise, squares+noise*noise
	}
	return data, squares
}

func ranked(t testing.TB, class registry.Class, data *registry.Data, noise string) *registry.Candidate {
	t.Helper()
	var reg registry.Registry
	must(0, errors.Join(models.Register(&reg), scoring.Register(&reg)))
	c := &must(contest.Run(t.Context(), &reg, data, contest.Entries(nil, []registry.Class{class}), contest.Options{Noise: noise})).Candidates[0]
	if c.Fit == nil {
		t.Fatal(c.Reason)
	}
	return c
}

func published() []planted {
	return []planted{
		{"FitzHugh–Nagumo", "V' = c*(V - V^3/3 + R); R' = -(V - a + b*R)/c; R(0) = R0", "V", []float64{3, 0.2, 0.2, 1, -1}, 20},
		{"Lorenz", "X' = s*(Y - X); Y' = X*(r - Z) - Y; Z' = X*Y - b*Z", "X Y Z", []float64{10, 28, 2.67, -8, 7, 27}, 3},
		{"Rössler", "X' = -Y - Z; Y' = X + a*Y; Z' = b + Z*(X - c)", "X Y Z", []float64{0.2, 0.2, 5.7, 1, 5, 0.1}, 25},
		{"Brusselator", "X' = a - (b + 1)*X + X^2*Y; Y' = b*X - X^2*Y", "X Y", []float64{1, 3, 1, 1}, 25},
		{"Sel'kov", "X' = -X + a*Y + X^2*Y; Y' = b - a*Y - X^2*Y", "X Y", []float64{0.06, 0.6, 1, 1}, 50},
		{"Duffing", "u'' = -d*u' - a*u - b*u^3 + g*cos(1.2*t)", "u", []float64{0.3, 1, 0.5, 0.5, 1, 0.5}, 30},
		{"Pendulum", "u'' = -d*u' - a*sin(u); u'(0) = 0", "u", []float64{0.15, 9, 2.8}, 15},
		{"Bodenstein", "z' = k1*(126.2 - z)*(91.9 - z)^2 - k2*z^2; z(0) = 0", "z", []float64{4.6e-6, 2.8e-4}, 40},
		{"Bergman", "G' = p1*(Gb - G) - X*G; X' = p3*I - p2*X; I' = -n*I; X(0) = 0", "G I", []float64{0.025, 90, 2e-5, 0.05, 0.12, 280, 300}, 180},
		{"Indirect response", "R' = kin/(1 + 20*exp(-k*t)) - kout*R; R(0) = kin/kout", "R", []float64{10, 0.3, 0.2}, 40},
		{"Repressilator", "A' = a/(1 + C^n) - d*A; B' = a/(1 + A^n) - d*B; C' = a/(1 + B^n) - d*C", "A B C", []float64{10, 3, 1, 1, 2, 5}, 20},
		{"Dimers, in molecules", "2 A <-> B -> C; B(0) = 0; C(0) = 0", "A B C", []float64{2e-12, 4e6, 3e6, 6e18}, 2e-6},
	}
}

func TestPublishedSystemsAreFoundWithNoStart(t *testing.T) {
	for _, p := range published() {
		t.Run(p.name, func(t *testing.T) {
			t.Parallel()
			held, all := 0, 0
			for round := range *rounds {
				data, truth := p.noisy(60, uint64(round))
				c := ranked(t, p.class(), data, "")
				if rss := must(p.class().Fit(t.Context(), data)).Summary.Curve.RSS; rss > truth {
					t.Errorf("round %d: RSS is %.4g times that of the true values", round, rss/truth)
				}
				for j, e := range must(must(answer.New(data, c)).Parameters(t.Context())) {
					if all++; e.Low <= p.theta[j] && p.theta[j] <= e.High {
						held++
					}
				}
			}
			t.Logf("%d of %d intervals hold the truth", held, all)
			if all >= 100 && float64(held) < 0.88*float64(all) {
				t.Errorf("only %d of %d intervals hold the truth", held, all)
			}
		})
	}
}

const viralLoad = "T' = s - d*T - b*T*V; I' = b*T*V - c*I; V' = p*I - 23*V; T(0) = 1e6; I(0) = 0; V(0) = 1; y = "

func TestALogarithmOfAStateIsFoundHoweverItIsWritten(t *testing.T) {
	for _, output := range []string{"log10(V)", "log10(V + 1)", "log(V/5)/log(10) - 3"} {
		p := planted{text: viralLoad + output, series: "y", theta: []float64{1e4, 0.01, 7.2e-8, 0.7, 3000}, last: 80}
		data, truth := p.noisy(40, 1)
		if rss := must(p.class().Fit(t.Context(), data)).Summary.Curve.RSS; rss > truth {
			t.Errorf("%s: RSS is %.4g times that of the true values", output, rss/truth)
		}
	}
}

func TestASearchGoesOnPastACurveThatMissesAPeak(t *testing.T) {
	p := planted{text: viralLoad + "log10(V + 1)"}
	data := &registry.Data{X: [][]float64{floats.Span(make([]float64, 30), 1, 80)}, Y: []float64{
		2.34, 7.91, 6.97, 6.67, 6.06, 5.52, 5.73, 5.71, 5.79, 6.27, 6.43, 6.62, 6.20, 6.13, 6.07,
		6.08, 6.08, 6.28, 6.42, 6.36, 6.15, 6.09, 6.22, 6.13, 6.15, 6.05, 6.47, 6.36, 6.13, 6.34,
	}}
	if rss := must(p.class().Fit(t.Context(), data)).Summary.Curve.RSS; rss > 0.4 {
		t.Errorf("RSS is %.3g, and can be 0.35", rss)
	}
}

func TestOfCyclesThatAgreeAtTheRowsTheSlowestIsTaken(t *testing.T) {
	alias := planted{text: "u'' = -w*u; u'(0) = 0", series: "u", theta: []float64{(2*math.Pi + 0.7) * (2*math.Pi + 0.7), 1}, last: 30}
	data, _ := alias.noisy(30, 1)
	if w := must(alias.class().Fit(t.Context(), data)).Parameters[0].Value; math.Abs(w-0.49) > 0.01 {
		t.Errorf("w is %v, want 0.49", w)
	}
}

func warns(fit *registry.Fit, text string) bool {
	return slices.ContainsFunc(fit.Warnings, func(warning string) bool { return strings.Contains(warning, text) })
}

func TestParametersThatAreFixedOnlyTogetherAreNamed(t *testing.T) {
	p := planted{text: "y' = -c/v*y", series: "y", theta: []float64{2, 4, 1}, last: 8}
	data, _ := p.noisy(20, 1)
	if fit := must(p.class().Fit(t.Context(), data)); !warns(fit, "c and v only in combination, as c/v") {
		t.Errorf("the warnings are %q", fit.Warnings)
	}
}

func TestAFlipFlopIsNamedUnderAnyNoise(t *testing.T) {
	p := planted{text: "G -> A -> 0; y = A/V; G(0) = 1", series: "y", theta: []float64{1.5, 0.2, 3}, last: 12}
	data, _ := p.noisy(30, 1)
	for _, noise := range []string{"constant", "lognormal"} {
		fit := ranked(t, p.class(), data, noise).Fit
		if !warns(fit, "Other values give the same curve") || fit.Parameters[0].Value < fit.Parameters[1].Value {
			t.Errorf("under %s noise: %v, %q", noise, fit.Theta(), fit.Warnings)
		}
	}
}

func TestAFlipFlopIsNamedHoweverPreciseTheRows(t *testing.T) {
	p := planted{text: "G -> A -> 0; y = A/V; G(0) = 1", series: "y", theta: []float64{1.2, 0.2, 0.01}, last: 14}
	for seed, noise := range []float64{0, 1e-5, 1e-4, 1e-3, 1e-3, 1e-3, 1e-2, 1e-2, 1e-2} {
		data, random := p.clean(7), rand.New(rand.NewPCG(uint64(seed), 22))
		for i := range data.Y {
			data.Y[i] += noise * random.NormFloat64()
		}
		if fit := must(p.class().Fit(t.Context(), data)); !warns(fit, "Other values") || math.Abs(fit.Parameters[0].Value-1.2) > 0.01 {
			t.Errorf("with noise of %g: %v, %q", noise, fit.Theta(), fit.Warnings)
		}
	}
}

func TestAFastEquilibriumHasNoUpperLimit(t *testing.T) {
	p := planted{text: "A <-> B -> C; B(0) = 0; C(0) = 0", series: "A B C", theta: []float64{2e3, 1e3, 0.5, 1}, last: 10}
	for seed := range uint64(4) {
		data, _ := p.noisy(20, seed)
		c := ranked(t, p.class(), data, "constant")
		forward := must(must(answer.New(data, c)).Parameters(t.Context()))[0]
		if forward.Value > 1e7 || !(forward.Low > 0 && forward.Low < 2e3) || !math.IsInf(forward.High, 1) {
			t.Errorf("seed %d: it is %g, from %g to %g", seed, forward.Value, forward.Low, forward.High)
		}
	}
}

func TestATailThatLeastSquaresIgnoresIsFittedUnderLogNormalNoise(t *testing.T) {
	p := planted{
		text: "L + R <-> P: on, off; L -> 0; 0 <-> R; P -> 0; R(0) = 12; P(0) = 0", series: "L P",
		theta: []float64{0.03, 1.2, 0.1, 0.06, 0.6, 0.01, 100}, last: 120,
	}
	for seed := range uint64(4) {
		data, random, squares := p.clean(40), rand.New(rand.NewPCG(seed, 22)), 0.0
		for i := range data.Y {
			noise := 0.2 * random.NormFloat64()
			data.Y[i], squares = data.Y[i]*math.Exp(noise), squares+noise*noise
		}
		if sigma := ranked(t, p.class(), data, "lognormal").Fit.Scatter.Values[0]; sigma*sigma*float64(data.Len()) > squares {
			t.Errorf("seed %d: the noise is %.3g, and was drawn as 0.2", seed, sigma)
		}
	}
}

func BenchmarkFit(b *testing.B) {
	stiff := planted{"Robertson", "A -> B; B + C -> A + C; 2 B -> B + C; B(0) = 0; C(0) = 0", "A C", []float64{0.04, 1e4, 3e7, 1}, 1e3}
	for _, p := range []planted{published()[1], published()[8], stiff} {
		for _, rows := range []int{60, 100_000} {
			data, _ := p.noisy(rows, 1)
			b.Run(fmt.Sprint(p.name, "/", rows), func(b *testing.B) {
				for b.Loop() {
					must(p.class().Fit(b.Context(), data.WithY(data.Y, nil)))
				}
			})
		}
	}
}
