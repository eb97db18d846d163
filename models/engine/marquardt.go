package engine

import (
	"math"
	"slices"

	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/vector"
)

// Schedule is how Levenberg and Marquardt's method damps its steps, as a share of each column's length.
type Schedule struct {
	Least  float64 // only keeps redundant columns apart
	First  float64 // follows a failure at less
	Growth float64 // after each failure
	Decay  float64 // after a success
	Most   float64
}

// Step raises the damping until try is satisfied, and reports whether it was. It leaves the damping for the next.
func (s Schedule) Step(damping *float64, try func(damping float64) bool) bool {
	for ; *damping <= s.Most; *damping = max(s.First, s.Growth**damping) {
		if try(*damping) {
			*damping = max(s.Least, *damping/s.Decay)
			return true
		}
	}
	return false
}

const (
	leastDamping = 1e-8
	// Stiff is the damping that keeps a parameter where it is.
	Stiff = 1e9
)

// Tolerance says when a least-squares descent is over. Gains are in units of a row's variance.
type Tolerance struct {
	Steps     int
	Converged float64 // a gain that is promised and not worth having
	Crawling  float64 // a gain that is not worth having step after step
	// Wanted, unless it is 0, is the sum of squares above which the descent is of no use.
	Wanted float64
	// Near says that the start is so near the minimum that what a step promises shows whether Wanted can be reached.
	Near bool
}

// Quick is enough for a search among many models of many parameters.
func Quick() Tolerance { return Tolerance{Steps: 25, Converged: 0.02, Crawling: 0.3} }

// Rough is enough to compare models by.
func Rough() Tolerance { return Tolerance{Steps: 30, Converged: 1e-4, Crawling: 1e-2} }

// Fine is for the values that are reported.
func Fine() Tolerance { return Tolerance{Steps: 80, Converged: 1e-13, Crawling: 1e-4} }

// pace counts the steps in a row that have gained little, and no longer shrink as Newton's do.
type pace struct {
	slow int
	last float64
}

func (p *pace) note(gain, crawling float64) {
	p.slow++
	if gain > crawling || gain < p.last/2 || p.last == 0 {
		p.slow = 0
	}
	p.last = gain
}

// objective is a sum of squares to be made less.
type objective struct {
	squares, rows float64
	// solve returns the step for a damping, and the gain that it promises.
	solve func(damping float64) (step []float64, promised float64)
	// try takes a step if it leads down, and returns the gain.
	try func(step []float64) float64
}

func (until Tolerance) minimise(o objective) {
	const mostSlow, lostInRounding, fewestSteps, stepsAhead = 3, 1e-14, 3, 12
	schedule := Schedule{Least: leastDamping, First: 1e-3, Growth: 5, Decay: 8, Most: 1e3}
	damping, progress := schedule.Least, pace{}
	for steps := 1; steps <= until.Steps && progress.slow < mostSlow; steps++ {
		variance, gain := o.squares/o.rows, 0.0
		schedule.Step(&damping, func(damping float64) bool {
			step, promised := o.solve(damping)
			beyondReach := until.Near && until.Wanted > 0 && o.squares-stepsAhead*promised > until.Wanted
			if beyondReach || !(promised > max(until.Converged*variance, lostInRounding*o.squares)) {
				return true
			}
			gain = o.try(step)
			return gain > 0
		})
		o.squares -= gain
		hopeless := until.Wanted > 0 && steps >= fewestSteps && o.squares-stepsAhead*gain > until.Wanted
		if !(gain > 0) || hopeless {
			return
		}
		progress.note(gain, until.Crawling*variance)
	}
}

// stepper solves small least-squares problems within the parameters' bounds. What it returns holds until its
// next use.
type stepper struct {
	*Problem
	damped        leastsq.Triangle
	step, amounts []float64
}

// damping lists the amounts for some parameters, whose slopes are the first columns of a triangle that ends in the
// residual. One that is pressing on its bound is held there.
func (s *stepper) damping(t *leastsq.Triangle, of []int, theta []float64, share float64) []float64 {
	residual := t.Columns[len(t.Columns)-1]
	s.amounts = s.amounts[:0]
	for j, parameter := range of {
		slope := t.Columns[j][:j+1]
		s.amounts = append(s.amounts, share*leastsq.Norm(slope))
		if s.pressing(parameter, theta, vector.Dot(slope, residual[:j+1])) {
			s.amounts[j] = Stiff * leastsq.Norm(slope)
		}
	}
	return s.amounts
}

func (p *Problem) pressing(parameter int, theta []float64, pull float64) bool {
	return pull < 0 && theta[parameter] <= p.Low[parameter] || pull > 0 && theta[parameter] >= p.High[parameter]
}

// solve returns the step in those parameters, and the gain that it promises. One at a bound that the step would
// take past it stays, and the others are solved for again: a step that is merely cut short seldom leads down.
func (s *stepper) solve(t *leastsq.Triangle, of []int, theta []float64, share float64) ([]float64, float64) {
	const mostRounds = 3
	size, amounts := len(of), s.damping(t, of, theta, share)
	for round := 1; ; round++ {
		s.damped.Reset(size + 1)
		for j, column := range t.Columns[:size] {
			copy(s.damped.Columns[j], column[:size])
		}
		copy(s.damped.Columns[size], t.Columns[len(t.Columns)-1][:size])
		s.Scratch.Damp(&s.damped, amounts)
		explained := s.damped.Columns[size][:size]
		s.step = slices.Grow(s.step[:0], size)[:size]
		s.damped.Solve(s.step, explained)
		within := true
		for j, parameter := range of {
			if held := Stiff * leastsq.Norm(t.Columns[j]); amounts[j] < held/2 && s.pressing(parameter, theta, s.step[j]) {
				amounts[j], within = held, false
			}
		}
		if within || round == mostRounds {
			return s.step, vector.Dot(explained, explained)
		}
	}
}

// move adds a share of a step in some parameters to theta, as far as their bounds allow.
func (p *Problem) move(theta []float64, of []int, step []float64, share float64) {
	for j, parameter := range of {
		theta[parameter] = math.Max(p.Low[parameter], math.Min(p.High[parameter], theta[parameter]+share*step[j]))
	}
}
