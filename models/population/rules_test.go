package population_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/pithfit/pith/models/population"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/contest"
)

// parallelLines has five subjects that differ in level, and in slope by a spread.
func parallelLines(seed uint64, spread float64) *registry.Data {
	return study(seed, 5, span(1, 8, 6), func(_ int, r *rand.Rand) func(float64) float64 {
		level, slope := 10+3*r.NormFloat64(), 0.3+spread*r.NormFloat64()
		return func(x float64) float64 { return level + slope*x + r.NormFloat64() }
	})
}

// unasked ranks some default classes with subjects.
func unasked(t *testing.T, data *registry.Data, ids ...string) []registry.Candidate {
	t.Helper()
	reg := builtIn()
	var defaults []registry.Class
	for _, id := range ids {
		defaults = append(defaults, must(reg.Resolve(id, nil))...)
	}
	entries := contest.Entries(defaults, nil)
	plain := must(contest.Run(t.Context(), reg, data, entries, contest.Options{Noise: "constant"}))
	return must(population.Run(t.Context(), reg, data, entries, plain, population.Options{Noise: "constant"})).Candidates
}

func TestAnErrorAllowsForASpreadThatTheBitsMiss(t *testing.T) {
	missed := 0
	for seed := range uint64(30) {
		data := parallelLines(seed, 0.15)
		var slopes []float64
		for own := range slices.Chunk(data.Y, 6) {
			_, slope := stat.LinearRegression(data.X[0][:6], own, nil, false)
			slopes = append(slopes, slope)
		}
		c, _ := fitted(t, data, "poly:1", "constant")
		if varying(c.Fit) != "c0" {
			continue
		}
		missed++
		if got, least := c.Fit.Parameters[1].StdErr, stat.StdErr(stat.StdDev(slopes, nil), 5); got < 0.97*least {
			t.Errorf("seed %d: the slope's error is %.3f, and that of the subjects' own slopes %.3f", seed, got, least)
		}
	}
	if missed < 10 {
		t.Errorf("the spread is missed in only %d studies", missed)
	}
}

func TestACurveThroughEveryMeanDoesNotMeetTheSubjects(t *testing.T) {
	candidates := unasked(t, parallelLines(0, 0), "poly:4", "poly:5")
	if candidates[0].Fit == nil || !strings.Contains(candidates[1].Reason, "a parameter for every value of x") {
		t.Errorf("on six values of x, a quartic %q and a quintic %q", candidates[0].Reason, candidates[1].Reason)
	}
}

// The rate could be 0, and so is hardly determined, which would otherwise make it nearly free to send.
func TestARateThatSubjectsDoNotShowIsNotFree(t *testing.T) {
	for seed := range uint64(3) {
		candidates := unasked(t, parallelLines(seed, 0), "poly:1", "exponential-baseline")
		if behind := candidates[1].Scores["nml"].Bits - candidates[0].Scores["nml"].Bits; behind < 5.5 {
			t.Errorf("seed %d: an exponential is only %.1f bits behind the true line", seed, behind)
		}
	}
}

func TestGroupsMayHaveAmplitudesOfOppositeSigns(t *testing.T) {
	data := study(1, 10, span(1, 10, 8), func(i int, r *rand.Rand) func(float64) float64 {
		slope, root := 5*math.Exp(0.2*r.NormFloat64()), -3.0
		if i >= 5 {
			slope, root = -slope, 14
		}
		return func(x float64) float64 { return slope * (x - root) * (1 + 0.04*r.NormFloat64()) }
	})
	groups := make([]float64, data.Len())
	floats.AddConst(1, groups[data.Len()/2:])
	c, _ := fitted(t, data.WithGroups([]string{"rising", "falling"}, groups), "a*(x-c)", "proportional")
	near(t, "the falling group's slope", c.Fit.Group(1).Parameters[0].Value, -5, 0.25)
}

func TestSubjectsDifferWhileAnotherValueIsHeldAtItsBound(t *testing.T) {
	data := study(1, 5, span(1, 8, 20), func(_ int, r *rand.Rand) func(float64) float64 {
		level := 10 + 3*r.NormFloat64()
		return func(x float64) float64 { return level - 0.25*x + r.NormFloat64() }
	})
	if c, _ := fitted(t, data, "a + b*x; b>0", "constant"); varying(c.Fit) != "a" {
		t.Errorf("the subjects differ in %q, want a", varying(c.Fit))
	}
}
