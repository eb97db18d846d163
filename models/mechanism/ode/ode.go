// Package ode integrates y′ = f(t, y; θ) together with its sensitivities ∂y/∂θ. It knows no formula.
//
// A [Solver] sets out with Dormand and Prince's explicit pair, and changes to the implicit Radau IIA rule if the
// system proves stiff. Either rule is applied to s′ = (∂f/∂y)·s + ∂f/∂θ as well, so the sensitivities are the exact
// slopes of the steps that were taken. Errors are judged against each state's own size, so units do not matter.
package ode

import (
	"math"
	"slices"

	"github.com/pithfit/pith/models/vector"
)

// System is the right side of some equations.
type System interface {
	// Rates writes f.
	Rates(t float64, y, f []float64)
	// Slopes writes f, and the finite value of each entry of a [Pattern]: those by state, and then those by parameter.
	Slopes(t float64, y, f, entries []float64)
}

// Entry is a place in a matrix of slopes. Its row is a state.
type Entry struct{ Row, Column int }

// Pattern is the size of a system, and the slopes of f that are not always 0.
type Pattern struct {
	States, Parameters   int
	ByState, ByParameter []Entry
}

// Settings say how a solution is to be found.
type Settings struct {
	Tolerance float64 // the relative error allowed in a step
	Span      float64 // the length of time that is of interest, which sizes the first step
	Forced    bool    // f changes with t, so that a long step from a state of rest could miss a pulse
	Steps     int     // the most that may be tried
}

// Solver follows one solution at a time. It is for one goroutine.
type Solver struct {
	// T is the time reached. Y has the states there and then, if they are wanted, the sensitivities of each in turn.
	T float64
	Y []float64

	system System
	Pattern
	settings Settings
	floor    float64 // the share of its peak below which a value's error is no longer relative

	from, h  float64      // the start of the last step, and the length of the next
	before   []float64    // Y at from
	next     []float64    // Y at the end of a trial
	k        [7][]float64 // the stages; the first is the rate at T, unless that is outdated
	peak     []float64    // the greatest size of each of Y so far
	miss     []float64    // the error of a trial
	entries  []float64
	outdated bool

	strained int // steps in which stability, and not accuracy, held back the explicit rule
	stiff    bool
	radau    *radau

	taken, lapBegan int     // steps, with those that were refused
	lap, lapBefore  float64 // how far T has gone in this lap of steps, and in the last
}

// NewSolver makes room to solve a system.
func NewSolver(pattern Pattern) *Solver {
	s := &Solver{Pattern: pattern, entries: make([]float64, len(pattern.ByState)+len(pattern.ByParameter))}
	for _, column := range s.columns() {
		*column = make([]float64, pattern.States*(1+pattern.Parameters))
	}
	return s
}

func (s *Solver) columns() [12]*[]float64 {
	k := &s.k
	return [...]*[]float64{&s.Y, &s.before, &s.next, &s.peak, &s.miss, &k[0], &k[1], &k[2], &k[3], &k[4], &k[5], &k[6]}
}

// Start begins a solution at some time, with a Y of zeros for the caller to fill in.
func (s *Solver) Start(system System, t float64, sensitivities bool, settings Settings) {
	size := s.States
	if sensitivities {
		size *= 1 + s.Parameters
	}
	for _, column := range s.columns() {
		*column = (*column)[:size]
		clear(*column)
	}
	s.system, s.settings, s.T, s.from, s.h = system, settings, t, t, 0
	s.floor, s.outdated, s.stiff, s.strained = math.Sqrt(settings.Tolerance), true, false, 0
	s.taken, s.lapBegan, s.lap, s.lapBefore = 0, 0, 0, 0
}

// Changed must be called once Y or f has jumped.
func (s *Solver) Changed() { s.outdated = true }

// Stiff reports whether the solver has changed to the implicit rule.
func (s *Solver) Stiff() bool { return s.stiff }

// Sensitivities is the part of some values, laid out as Y is, that has the slopes of one state.
func (s *Solver) Sensitivities(values []float64, state int) []float64 {
	return values[s.States+state*s.Parameters:][:s.Parameters]
}

// Reach steps on until T is at least t, and never past limit. It reports false if the solution blows up, has no value,
// or needs more steps than are left.
func (s *Solver) Reach(t, limit float64) bool {
	for s.T < t {
		if !s.step(limit) {
			return false
		}
	}
	return true
}

// At writes the solution at a time within the last step.
func (s *Solver) At(t float64, into []float64) {
	switch share := (t - s.from) / (s.T - s.from); {
	case t == s.T:
		copy(into, s.Y)
	case s.radau != nil && s.radau.tookLast:
		s.interpolateImplicit(share, into)
	default:
		s.interpolateExplicit(share, into)
	}
}

// step takes one step that meets the tolerance.
func (s *Solver) step(limit float64) bool {
	const safety, leastFactor, forcedSteps, stretch = 0.9, 0.1, 64, 1.05
	s.prepare()
	for mostFactor := 8.0; s.taken < s.settings.Steps; mostFactor = 1 {
		s.taken++
		if s.taken-s.lapBegan >= s.lapSteps() && s.hasStalled() {
			return false
		}
		if s.settings.Forced {
			s.h = min(s.h, max(s.settings.Span, s.T)/forcedSteps)
		}
		h, end := s.h, s.T+s.h
		if s.T+stretch*h >= limit {
			h, end = limit-s.T, limit
		}
		if !(end > s.T) || math.IsInf(end, 1) {
			return false
		}
		try, order := s.tryExplicit, 5.0
		if s.stiff {
			try, order = s.tryImplicit, 4
		}
		excess := try(h)
		factor := leastFactor
		if excess < math.Inf(1) {
			factor = max(leastFactor, min(mostFactor, safety*math.Exp(-math.Log(excess)/order)))
		}
		if excess <= 1 {
			s.accept(end)
			if end != limit || factor < 1 || h*factor > s.h { // a step that was cut short says little of the next
				s.h = h * factor
			}
			return true
		}
		s.h = h * factor
	}
	return false
}

// lapSteps is more than the sharpest turn of a solution takes, such as the jump of a relaxation oscillator.
func (s *Solver) lapSteps() int {
	const explicit, implicit = 500, 2500
	if s.stiff {
		return implicit
	}
	return explicit
}

// hasStalled ends a lap, and reports whether its pace is not picking up and could never cover the span, as when a
// solution chatters about a pole or has been lost in rounding.
func (s *Solver) hasStalled() bool {
	lap, before := s.lap, s.lapBefore
	s.lapBegan, s.lap, s.lapBefore = s.taken, 0, lap
	return lap <= 2*before && lap*float64(s.settings.Steps-s.taken)/float64(s.lapSteps()) < s.settings.Span-s.T
}

// prepare brings the first stage up to date, and chooses a first step.
func (s *Solver) prepare() {
	const firstShare, firstChange = 0.01, 0.1
	if s.outdated {
		s.rates(s.T, s.Y, s.k[0])
		s.notePeaks()
	} else {
		s.k[0], s.k[6] = s.k[6], s.k[0]
	}
	s.outdated = false
	if s.h > 0 {
		return
	}
	s.h = firstShare * s.settings.Span
	for i, y := range s.Y[:s.States] {
		if h := firstChange * math.Abs(y/s.k[0][i]); h > 0 && h < s.h {
			s.h = max(h, s.h*s.floor)
		}
	}
}

func (s *Solver) accept(end float64) {
	if s.radau != nil {
		s.radau.tookLast = s.stiff
	}
	s.before, s.Y, s.next = s.Y, s.next, s.before
	s.from, s.T, s.lap = s.T, end, s.lap+(end-s.T)
	s.notePeaks()
	const evidence = 6
	s.stiff = s.stiff || s.strained >= evidence
}

func (s *Solver) notePeaks() {
	for i, y := range s.Y {
		if y = math.Abs(y); y > s.peak[i] {
			s.peak[i] = y
		}
	}
}

// rates writes the rate of everything in y.
func (s *Solver) rates(t float64, y, f []float64) {
	n, p := s.States, s.Parameters
	if len(y) == n {
		s.system.Rates(t, y, f)
		return
	}
	s.system.Slopes(t, y[:n], f[:n], s.entries)
	y, f = y[n:], f[n:]
	clear(f)
	for at, e := range s.ByState {
		slope, to := s.entries[at], f[e.Row*p:][:p]
		for j, v := range y[e.Column*p:][:p] {
			to[j] += slope * v
		}
	}
	for at, slope := range s.entries[len(s.ByState):] {
		e := s.ByParameter[at]
		f[e.Row*p+e.Column] += slope
	}
}

// excess is the error of a trial as a multiple of what a tolerance allows, or +Inf if the trial has no value.
//
// A state that has always been 0 is judged by where the step takes it, until the step is next to nothing: one that
// leaves 0 at a corner has the same relative error however short that is. Sensitivities are held far more loosely than
// states, so that they seldom decide a step, and the values are the same with them and without.
func (s *Solver) excess(h, tolerance float64) float64 {
	const unseen, instant = 1e-12, 1e-13 // of the greatest state, and of the time
	isInstant := h < instant*max(s.settings.Span, s.T)
	n, p := s.States, s.Parameters
	least, worst := unseen*slices.Max(s.peak[:n]), 0.0
	for i, y := range s.next[:n] {
		if !vector.IsFinite(y) || math.IsNaN(s.miss[i]) {
			return math.Inf(1)
		}
		size := math.Abs(y) + math.Abs(s.Y[i]) + s.floor*s.peak[i] + least
		if miss := math.Abs(s.miss[i]); miss > worst*size && (s.peak[i] > 0 || !isInstant) {
			worst = miss / size
		}
	}
	worst /= tolerance
	loose := math.Sqrt(tolerance)
	for i := n; i < len(s.next); i++ {
		if !vector.IsFinite(s.next[i]) {
			return math.Inf(1)
		}
		if miss := math.Abs(s.miss[i]); miss > worst*loose*s.peak[i] && s.peak[i] > 0 {
			// A slope that should be 0 is only rounding, beside the others in its parameter.
			others := 0.0
			for at := n + (i-n)%p; at < len(s.next); at += p {
				others = max(others, s.peak[at])
			}
			worst = max(worst, miss/(loose*(s.peak[i]+math.Abs(s.next[i])+loose*others)))
		}
	}
	return worst
}
