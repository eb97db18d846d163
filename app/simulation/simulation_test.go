package simulation_test

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/pithfit/pith/app/simulation"
	"github.com/pithfit/pith/registry"
)

func planned(model string, values map[string]float64) simulation.Simulation {
	return simulation.Simulation{Source: must(simulation.NewSource(builtIn(), model)), Values: values, N: 4000, Seed: 1, Range: registry.Interval{High: 10}, Noise: 0.5}
}

func TestSimulatedDataGiveBackTheirSource(t *testing.T) {
	for model, values := range map[string]map[string]float64{
		"a*exp(-b*x)+c": {"a": 5, "b": 0.4, "c": 1},
		"poly:2":        {"c0": 1, "c1": -2, "c2": 0.3},
		"bernoulli":     {"theta": 0.2},
		"markov:2":      {"theta_00": 0.1, "theta_01": 0.8, "theta_10": 0.4, "theta_11": 0.6},
	} {
		setup := must(planned(model, values).Setup())
		setup.Candidates.OnlyModels = true
		result := rank(builtIn(), setup)
		fit := result.Standings.Rows[0].Fit
		for _, p := range fit.Parameters {
			near(t, model+": "+p.Name, p.Value, values[p.Name], 4*p.StdErr)
		}
		if fit.Curve != nil {
			near(t, model+": noise", fit.Noise, 0.5, 0.03)
			near(t, model+": distance from the true curve", result.Statistics(fit).Reference, 0, 0.04)
		}
	}
}

func TestTheSeedDecidesTheData(t *testing.T) {
	s := planned("a*x", map[string]float64{"a": 1})
	draw := func(seed uint64) []float64 {
		s.Seed = seed
		return must(must(s.Setup()).Rows()).Data.Y
	}
	if first := draw(1); !slices.Equal(first, draw(1)) || slices.Equal(first, draw(2)) {
		t.Error("one seed should give one data set, and another seed another")
	}
}

func TestABadSimulationNamesItsFault(t *testing.T) {
	a := map[string]float64{"a": 1}
	for want, change := range map[string]func(*simulation.Simulation){
		"needs a value for b":    func(s *simulation.Simulation) { *s = planned("a*x+b", a) },
		`no parameter "a"`:       func(s *simulation.Simulation) { *s = planned("k*x", a) },
		"no finite value at x":   func(s *simulation.Simulation) { *s = planned("a*log(x)", a) },
		"theta is a probability": func(s *simulation.Simulation) { *s = planned("bernoulli", map[string]float64{"theta": 2}) },
		"at least 2":             func(s *simulation.Simulation) { s.N = 1 },
		"limit":                  func(s *simulation.Simulation) { s.N = 1e9 },
		"noise":                  func(s *simulation.Simulation) { s.Noise = math.NaN() },
		"range":                  func(s *simulation.Simulation) { s.Range.High = math.Inf(1) },
	} {
		s := planned("a*x", a)
		change(&s)
		if _, err := s.Setup(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTrialsFindTheSourceOnlyWhenTheNoiseAllows(t *testing.T) {
	reg := builtIn()
	trials := simulation.Trials{
		Simulation: planned("a+b*x+c*x^2", map[string]float64{"a": 1, "b": 2, "c": 0.1}),
		Sizes:      []int{50}, Noises: []float64{0.01, 100}, Count: 20, Rivals: only("poly:0-3"),
	}
	last := 0
	outcomes := must(trials.Run(t.Context(), reg, func(done, total int) { last = done * total }))
	// The typed quadratic shares its row with poly:2, and that must count as finding it.
	if outcomes[0].Share("nml") < 0.9 || outcomes[1].Share("nml") > 0.2 || len(outcomes[1].Identified) != 4 || last != 40*40 {
		t.Errorf("outcomes %+v", outcomes)
	}
	if again := must(trials.Run(t.Context(), reg, nil)); !reflect.DeepEqual(again, outcomes) {
		t.Errorf("a second run gives %+v", again)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := trials.Run(ctx, reg, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestASourceThatSlidesIntoItsRivalIsNotFound(t *testing.T) {
	// So far below km, Michaelis–Menten is a line through the origin.
	trials := simulation.Trials{
		Simulation: planned("michaelis-menten", map[string]float64{"vmax": 1e9, "km": 1e9}),
		Sizes:      []int{50}, Noises: []float64{0.1}, Count: 30, Rivals: only("a*x"),
	}
	if share := must(trials.Run(t.Context(), builtIn(), nil))[0].Share("two-part"); share > 0.15 {
		t.Errorf("it is found in %v of the trials", share)
	}
}
