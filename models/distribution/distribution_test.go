package distribution_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pithfit/pith/models/distribution"
	"github.com/pithfit/pith/models/distribution/family"
	"github.com/pithfit/pith/models/distribution/sample"
	"github.com/pithfit/pith/models/joint"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/censor"
	"github.com/pithfit/pith/registry/contest"
	"github.com/pithfit/pith/scoring"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func near(t *testing.T, name string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s is %v, want %v", name, got, want)
	}
}

func builtIn() *registry.Registry {
	var reg registry.Registry
	return must(&reg, errors.Join(distribution.Register(&reg), scoring.Register(&reg)))
}

func class(model string) registry.Class { return must(distribution.Resolve(builtIn(), model, ""))[0] }

func sampleOf(y ...float64) *registry.Data {
	rows := make([]float64, len(y))
	for i := range rows {
		rows[i] = float64(i + 1)
	}
	return &registry.Data{Is: registry.KindSample, X: [][]float64{rows}, Y: y}
}

func drawn(seed uint64, n int, id string, theta ...float64) []float64 {
	random, y := rand.New(rand.NewPCG(seed, 1)), make([]float64, n)
	for i := range y {
		y[i] = random.Float64()
	}
	f := class(id).(distribution.Class).FamilyOn(nil)
	family.Invert(f.Law(theta), f.Counts, y)
	return y
}

func mapped(y []float64, f func(float64) float64) []float64 {
	y = slices.Clone(y)
	for i := range y {
		y[i] = f(y[i])
	}
	return y
}

func fitOf(model string, data *registry.Data) *registry.Fit {
	return must(class(model).Fit(context.Background(), data))
}

// ranked is every family that suits the data, by NML.
func ranked(data *registry.Data) []registry.Row {
	reg := builtIn()
	suited := slices.DeleteFunc(reg.Classes(), func(c registry.Class) bool { return !registry.Competes(c, data) })
	return must(distribution.Run(context.Background(), reg, data, contest.Entries(suited, nil), joint.Sharing{}, contest.Options{})).Ranking.By("nml").Rows
}

func TestEveryFamilyFindsItsOwnParameters(t *testing.T) {
	for _, f := range family.All() {
		var theta []float64
		for j := range f.Parameters {
			theta = append(theta, f.Example(j))
		}
		for j, p := range fitOf(f.ID, sampleOf(drawn(1, 3000, f.ID, theta...)...)).Parameters {
			if !slices.Contains([]string{"trials", "p"}, p.Name) { // the data fix only their product well
				near(t, f.ID+" "+p.Name, p.Value, theta[j], 5*p.StdErr)
			}
		}
	}
}

// The values are those of R's survreg and glm.nb.
func TestLivesAndCountsAgreeWithR(t *testing.T) {
	lives := sampleOf(31.7, 58.2, 77.4, 96.1, 118.9, 135.3, 161.8, 190.6, 247.5, 300, 300, 300)
	lives.Roles = map[registry.Role]registry.Column{
		censor.Role: censor.Column(append(make([]censor.Side, 9), censor.Above, censor.Above, censor.Above)),
	}
	counts := sampleOf(0, 1, 2, 3, 4, 5, 6)
	counts.Roles = map[registry.Role]registry.Column{sample.CountRole: {Values: []float64{40, 22, 15, 9, 7, 4, 3}}}
	for _, c := range []struct {
		model               string
		data                *registry.Data
		first, second, nats float64
	}{
		{"weibull", lives, 1.390618, 219.5746, 57.11875},
		{"lognormal", lives, 155.9712, 0.873062, 56.47460},
		{"negative-binomial", counts, 1.45, 1.260190, 165.38991},
	} {
		fit := fitOf(c.model, c.data)
		near(t, c.model, fit.Parameters[0].Value/c.first, 1, 2e-4)
		near(t, c.model, fit.Parameters[1].Value/c.second, 1, 2e-4)
		near(t, c.model+"'s loss", fit.Summary.Sample.Bits*math.Ln2, c.nats, 1e-3)
	}
}

func TestTheGeneratingFamilyWins(t *testing.T) {
	for id, theta := range map[string][]float64{
		"normal": {-3, 2}, "lognormal": {5, 0.9}, "exponential": {3}, "gamma": {2.5, 1}, "weibull": {3, 7}, "uniform": {2, 9},
		"laplace": {0, 1}, "gumbel": {-1, 2}, "pareto": {1, 1.5}, "poisson": {3}, "negative-binomial": {6, 2},
		"zero-inflated-poisson": {5, 0.3}, "normals:2": {0, 1, 5, 1, 0.3}, "normals:3": {0, 1, 6, 1, 11, 0.5, 0.3, 0.4},
	} {
		if winner := ranked(sampleOf(drawn(2, 1500, id, theta...)...))[0].Info.ID; winner != distribution.Prefix+id {
			t.Errorf("%s is taken for %s", id, winner)
		}
	}
}

func TestNoChoiceDependsOnTheUnit(t *testing.T) {
	y := mapped(drawn(3, 80, "gamma", 4, 30), func(v float64) float64 { return math.Round(10*v) / 10 })
	want := ranked(sampleOf(y...))
	for _, unit := range []float64{1e-9, 2.54, 1e7} {
		for i, row := range ranked(sampleOf(mapped(y, func(v float64) float64 { return v * unit })...))[:8] {
			near(t, fmt.Sprint(row.Info.ID, " times ", unit), row.Behind, want[i].Behind, 0.02)
		}
	}
}

// As densities, the ties would let a mixture shrink its parts onto them, and the deviation would be too large.
func TestRoundedValuesAreIntervals(t *testing.T) {
	rows := ranked(sampleOf(mapped(drawn(4, 4000, "normal", -5, 0.25), func(v float64) float64 { return math.Round(2*v) / 2 })...))
	if rows[0].Info.ID != distribution.NormalID {
		t.Fatalf("%s wins", rows[0].Info.ID)
	}
	near(t, "sigma", rows[0].Fit.Parameters[1].Value, 0.25, 0.01)
}

// A family that has slid into a simpler one must still pay for the parameter that took it there.
func TestALimitOfAFamilyIsNotFree(t *testing.T) {
	for seed := range uint64(6) {
		rows := ranked(sampleOf(drawn(seed, 300, "normal", 0, 1)...))
		at := func(id string) registry.Row {
			return rows[slices.IndexFunc(rows, func(r registry.Row) bool {
				return r.Info.ID == id || slices.ContainsFunc(r.Same, func(c *registry.Candidate) bool { return c.Info.ID == id })
			})]
		}
		normal, student := at(distribution.NormalID), at("dist:student")
		if price := (student.Bits - student.Fit.Summary.Sample.Bits) - (normal.Bits - normal.Fit.Summary.Sample.Bits); price < 3 {
			t.Errorf("seed %d: nu costs %.1f bits", seed, price)
		}
	}
}

func TestAHistogramWinsWhereNoFamilyFits(t *testing.T) {
	gapped := mapped(drawn(5, 2000, "uniform", -1, 1), func(v float64) float64 { return v + math.Copysign(1, v) })
	rows := ranked(sampleOf(gapped...))
	if edges := distribution.Of(rows[0].Fit).Edges; rows[0].Info.ID != distribution.HistogramID || len(edges) > 6 {
		t.Errorf("%s wins, with edges %v", rows[0].Info.ID, edges)
	}
}

func TestMisfitTellsAWrongFamilyFromTheRightOne(t *testing.T) {
	for seed := range uint64(20) {
		data := sampleOf(drawn(seed, 300, "lognormal", 1, 0.8)...)
		if right, wrong := distribution.Misfit(fitOf("lognormal", data)), distribution.Misfit(fitOf("normal", data)); right || !wrong {
			t.Errorf("seed %d: the right one misfits: %v; the wrong one: %v", seed, right, wrong)
		}
	}
}

func TestGroupsShareWhatTheyHaveInCommon(t *testing.T) {
	data := sampleOf(slices.Concat(drawn(6, 200, "weibull", 1.5, 10), drawn(7, 200, "weibull", 1.5, 30))...)
	winner := ranked(data.WithGroups([]string{"a", "b"}, slices.Concat(make([]float64, 200), slices.Repeat([]float64{1}, 200))))[0]
	var names []string
	for _, p := range winner.Fit.Parameters {
		names = append(names, p.Name)
	}
	if got := winner.Info.ID + " " + strings.Join(names, " "); got != "dist:weibull shape scale[a] scale[b]" {
		t.Error(got)
	}
}

func TestATypedDensityIsItsFamilyInAnyUnit(t *testing.T) {
	for _, unit := range []float64{1e-6, 1, 1e5} {
		for typed, id := range map[string]string{
			"x^(k-1)*exp(-x/s); x>0":       "gamma",
			"A*exp(-(x-m)^2/(2*s^2))":      "normal",
			"exp(-(log(x/m)/s)^2/2)/x":     "lognormal",
			"x^(k-1)*exp(-(x/s)^k); x>0":   "weibull",
			"1/(1+((x-m)/s)^2)":            "cauchy",
			"exp(-x/tau); 0<x<1e3*1e5":     "exponential",
			"x^(k-1)/(1+(x/m)^k)^2; x > 0": "log-logistic",
		} {
			data := sampleOf(drawn(8, 200, "gamma", 3, unit)...)
			near(t, fmt.Sprint(typed, " in ", unit), fitOf(typed, data).Summary.Sample.Bits, fitOf(id, data).Summary.Sample.Bits, 0.02)
		}
	}
}

func TestADensityWithNoFiniteAreaIsRefused(t *testing.T) {
	data := sampleOf(drawn(9, 50, "gamma", 3, 1)...)
	for _, typed := range []string{"exp(a*x)", "1/(1+abs(x/b))", "1/(x+b); x>0"} {
		if _, err := class(typed).Fit(t.Context(), data); err == nil || !strings.Contains(err.Error(), "no finite area") {
			t.Errorf("%s: %v", typed, err)
		}
	}
}

func BenchmarkAllFamilies(b *testing.B) {
	for _, n := range []int{1000, 1_000_000} {
		y := drawn(1, n, "gamma", 3, 2)
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				ranked(sampleOf(y...))
			}
		})
	}
}

func TestAValueOnTheEndOfItsSupportHasItsCell(t *testing.T) {
	shares := mapped(drawn(10, 600, "beta", 5, 0.7), func(v float64) float64 { return math.Round(1000*v) / 1000 })
	near(t, "the greatest share", slices.Max(shares), 1, 0)
	near(t, "b", fitOf("beta", sampleOf(shares...)).Parameters[1].Value, 0.7, 0.1)
	magnitudes := mapped(drawn(11, 5000, "exponential", 1/math.Ln10), func(v float64) float64 { return math.Round(39.5+10*v) / 10 })
	near(t, "the rate", fitOf("exp(-b*x); x>=4", sampleOf(magnitudes...)).Parameters[0].Value, math.Ln10, 0.1)
}

func TestNoFamilyShrinksOntoATie(t *testing.T) {
	capped := mapped(drawn(12, 200, "lognormal", 1100, 0.8), func(v float64) float64 { return min(1000, math.Round(100*v)/100) })
	if winner := ranked(sampleOf(capped...))[0].Info.ID; winner != distribution.HistogramID {
		t.Errorf("%s wins", winner)
	}
}

func TestAWrittenDensityIsTheLawsEverywhere(t *testing.T) {
	x := [][]float64{{-1, 0, 1, 2, 400}}
	for id, y := range map[string][]float64{
		"lognormal": drawn(13, 50, "gamma", 3, 1), "generalised-pareto": drawn(13, 50, "uniform", 0, 3),
		"gev": drawn(13, 50, "normal", 1, 1), "zero-truncated-poisson": drawn(13, 50, "zero-truncated-poisson", 2),
	} {
		fit := fitOf(id, sampleOf(y...))
		for i, v := range x[0] {
			near(t, fmt.Sprint(id, " at ", v), must(distribution.Density(fit)).At(fit.Theta(), x, i), math.Exp(distribution.Of(fit).Laws(fit)[0].LogProb(v)), 1e-9)
		}
	}
}
