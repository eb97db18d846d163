package ode

import (
	"fmt"
	"math"
	"testing"
)

// equations is a System from a function that gives f, and ∂f/∂y and ∂f/∂θ in full, a row at a time.
type equations struct {
	states, parameters int
	at                 func(t float64, y []float64) (f, byState, byParameter []float64)
	calls              int
}

func (e *equations) Rates(t float64, y, f []float64) {
	e.calls++
	rates, _, _ := e.at(t, y)
	copy(f, rates)
}

func (e *equations) Slopes(t float64, y, f, entries []float64) {
	e.calls++
	rates, byState, byParameter := e.at(t, y)
	copy(f, rates)
	copy(entries, append(byState, byParameter...))
}

// solve returns the states and their sensitivities at each time, or nil from where the solution fails.
func (e *equations) solve(start []float64, tolerance float64, times ...float64) (s *Solver, path [][]float64) {
	pattern := Pattern{States: e.states, Parameters: e.parameters}
	for row := range e.states {
		for column := range e.states {
			pattern.ByState = append(pattern.ByState, Entry{row, column})
		}
		for column := range e.parameters {
			pattern.ByParameter = append(pattern.ByParameter, Entry{row, column})
		}
	}
	s = NewSolver(pattern)
	s.Start(e, 0, true, Settings{Tolerance: tolerance, Span: times[len(times)-1], Steps: 100_000})
	copy(s.Y, start)
	for _, t := range times {
		var y []float64
		if s.Reach(t, math.Inf(1)) {
			y = make([]float64, len(s.Y))
			s.At(t, y)
		}
		path = append(path, y)
	}
	return s, path
}

func near(t *testing.T, what string, got, want, share float64) {
	t.Helper()
	if !(math.Abs(got-want) <= share*math.Abs(want)) {
		t.Errorf("%s is %.12g, and not %.12g", what, got, want)
	}
}

// chain is A → B → nothing.
func chain(k1, k2 float64) *equations {
	return &equations{states: 2, parameters: 2, at: func(_ float64, y []float64) (_, _, _ []float64) {
		return []float64{-k1 * y[0], k1*y[0] - k2*y[1]}, []float64{-k1, 0, k1, -k2}, []float64{-y[0], 0, y[0], -y[1]}
	}}
}

func TestAChainAndItsSlopesMatchTheClosedFormInAnyUnits(t *testing.T) {
	for _, ratio := range []float64{0.3, 1e3, 1e9} {
		for _, unit := range []float64{1e-12, 1, 1e15} {
			k1, k2, amount := 1/unit, ratio/unit, unit*unit
			times := []float64{0.01 * unit, 0.7 * unit, 3 * unit, 6 * unit}
			s, path := chain(k1, k2).solve([]float64{amount}, 1e-8, times...)
			for i, at := range times {
				what := fmt.Sprintf("with a ratio of %g in units of %g, at %g, ", ratio, unit, at)
				b := amount * k1 / (k2 - k1) * (math.Exp(-k1*at) - math.Exp(-k2*at))
				near(t, what+"B", path[i][1], b, 1e-6)
				near(t, what+"∂A/∂k1", s.Sensitivities(path[i], 0)[0], -at*amount*math.Exp(-k1*at), 1e-5)
				near(t, what+"∂B/∂k2", s.Sensitivities(path[i], 1)[1], (amount*k1*at*math.Exp(-k2*at)-b)/(k2-k1), 1e-4)
			}
			if s.Stiff() != (ratio > 1) {
				t.Errorf("with a ratio of %g, stiff is %v", ratio, s.Stiff())
			}
		}
	}
}

func robertson(k2 float64) *equations {
	const k1, k3 = 0.04, 1e4
	return &equations{states: 3, parameters: 3, at: func(_ float64, y []float64) (_, _, _ []float64) {
		a, b, c := y[0], y[1], y[2]
		return []float64{-k1*a + k3*b*c, k1*a - k3*b*c - k2*b*b, k2 * b * b},
			[]float64{-k1, k3 * c, k3 * b, k1, -k3*c - 2*k2*b, -k3 * b, 0, 2 * k2 * b, 0},
			[]float64{-a, 0, b * c, a, -b * b, -b * c, 0, b * b, 0}
	}}
}

// The values at 1e11 are those of the Test Set for IVP Solvers, and those at 40 are Hairer and Wanner's.
func TestRobertsonsReactionsReachThePublishedValues(t *testing.T) {
	e := robertson(3e7)
	s, path := e.solve([]float64{1}, 1e-8, 40, 1e5, 1e11)
	for i, want := range []float64{0.7158270687, 9.185534765e-6, 0.2841637457} {
		near(t, fmt.Sprint("state ", i, " at 40"), path[0][i], want, 1e-6)
	}
	for i, want := range []float64{2.083340149701255e-8, 8.333360770334713e-14, 0.9999999791665050} {
		near(t, fmt.Sprint("state ", i, " at 1e11"), path[2][i], want, 1e-4)
	}
	if e.calls > 20_000 {
		t.Errorf("it took %d evaluations", e.calls)
	}
	_, above := robertson(3.003e7).solve([]float64{1}, 1e-10, 40, 1e5)
	_, below := robertson(2.997e7).solve([]float64{1}, 1e-10, 40, 1e5)
	for at := range above {
		for i := range 3 {
			near(t, fmt.Sprint("the slope of state ", i), s.Sensitivities(path[at], i)[1], (above[at][i]-below[at][i])/6e4, 1e-4)
		}
	}
}

// Van der Pol's oscillator with μ = 1000, from the same test set.
func TestAStiffOscillatorKeepsItsPhase(t *testing.T) {
	const mu = 1000
	e := &equations{states: 2, at: func(_ float64, y []float64) (_, _, _ []float64) {
		return []float64{y[1], mu*(1-y[0]*y[0])*y[1] - y[0]}, []float64{0, 1, -2*mu*y[0]*y[1] - 1, mu * (1 - y[0]*y[0])}, nil
	}}
	_, path := e.solve([]float64{2}, 1e-8, 2000)
	near(t, "y", path[0][0], 1.706167732170469, 1e-6)
	near(t, "y′", path[0][1], -8.928097010248125e-4, 1e-6)
}

func TestASolutionThatBlowsUpFailsSoon(t *testing.T) {
	e := &equations{states: 1, at: func(_ float64, y []float64) (_, _, _ []float64) {
		return []float64{y[0] * y[0]}, []float64{2 * y[0]}, nil
	}}
	_, path := e.solve([]float64{1}, 1e-8, 0.9, 2)
	if near(t, "y", path[0][0], 10, 1e-6); path[1] != nil || e.calls > 10_000 {
		t.Errorf("past its pole it is %v, after %d evaluations", path[1], e.calls)
	}
}

func TestASolutionThatChattersAboutAPoleFailsSoon(t *testing.T) {
	const pole = 1e-7
	e := &equations{states: 1, at: func(_ float64, y []float64) (_, _, _ []float64) {
		return []float64{-math.Copysign(1, y[0]-pole)}, []float64{0}, nil
	}}
	if _, path := e.solve([]float64{1}, 1e-8, 2); path[0] != nil || e.calls > 60_000 {
		t.Errorf("it is %v, after %d evaluations", path[0], e.calls)
	}
}

func BenchmarkRobertson(b *testing.B) {
	for b.Loop() {
		robertson(3e7).solve([]float64{1}, 1e-8, 1e5)
	}
}
