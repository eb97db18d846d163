// Package marquardt is the small dense steps of Levenberg and Marquardt's method, for classes that arrange a
// descent of their own.
package marquardt

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/vector"
)

// Patience says when a descent is over. Gains are in units of a row's variance.
type Patience struct {
	Steps     int
	converged float64 // a gain that is promised and not worth having
	crawling  float64 // a gain that is not worth having step after step
}

// Quick is enough for a search among many models of many parameters.
func Quick() Patience { return Patience{Steps: 25, converged: 0.02, crawling: 0.3} }

// Rough is enough to compare models by.
func Rough() Patience { return Patience{Steps: 30, converged: 1e-4, crawling: 1e-2} }

// Fine is for the values that are reported.
func Fine() Patience { return Patience{Steps: 80, converged: 1e-13, crawling: 1e-4} }

// The damping of a step, as a share of each column's length. The least only keeps redundant columns apart.
const (
	LeastDamping = 1e-8
	firstDamping = 1e-3
	mostDamping  = 1e3
)

// A Hill is a sum of squares to be made less.
type Hill struct {
	Squares, Rows float64
	// Wanted, unless it is 0, is the sum of squares above which the descent is of no use.
	Wanted float64
	// Solve returns the step for a damping, and the gain that it promises.
	Solve func(damping float64) (step []float64, promised float64)
	// Try takes a step if it leads down, and returns the gain.
	Try func(step []float64) float64
}

// Descend is Levenberg and Marquardt's method.
func (until Patience) Descend(h Hill) {
	const mostSlow, lostInRounding, fewestSteps, stepsAhead = 3, 1e-14, 3, 12
	damping, slow, lastGain := LeastDamping, 0, math.Inf(1)
	for steps := 0; steps < until.Steps && slow < mostSlow; {
		variance := h.Squares / h.Rows
		step, promised := h.Solve(damping)
		if !(promised > max(until.converged*variance, lostInRounding*h.Squares)) || damping > mostDamping {
			return
		}
		gain := h.Try(step)
		if !(gain > 0) {
			damping = max(firstDamping, 5*damping)
			continue
		}
		if slow++; gain > until.crawling*variance || gain < lastGain/2 {
			slow = 0
		}
		steps, h.Squares, lastGain, damping = steps+1, h.Squares-gain, gain, max(LeastDamping, damping/8)
		if h.Wanted > 0 && steps >= fewestSteps && h.Squares-stepsAhead*gain > h.Wanted {
			return
		}
	}
}

// Stepper solves small least-squares problems within the parameters' bounds. What it returns holds until its
// next use.
type Stepper struct {
	Low, High []float64
	Damped    leastsq.Triangle // what Factorise made
	block     Block
	step      []float64
}

// Factorise reduces some slopes and a residual, with the first few slopes damped. Those are for some parameters,
// of which any that is pressing on its bound stays there.
func (s *Stepper) Factorise(slopes [][]float64, residual []float64, of []int, theta []float64, damping float64) {
	rows := s.block.Cleared(len(slopes)+1, len(residual)+len(of))
	for j, slope := range slopes {
		if slope = slope[:len(residual)]; j >= len(of) || !s.pressing(of[j], theta, vector.Dot(slope, residual)) {
			copy(rows[j], slope)
		}
		if j < len(of) {
			rows[j][len(residual)+j] = damping * floats.Norm(rows[j], 2)
		}
	}
	copy(rows[len(slopes)], residual)
	s.Damped.Reset(len(rows))
	s.Damped.Absorb(rows)
}

func (s *Stepper) pressing(parameter int, theta []float64, pull float64) bool {
	return pull < 0 && theta[parameter] <= s.Low[parameter] || pull > 0 && theta[parameter] >= s.High[parameter]
}

// Solve returns the step in some parameters, whose slopes are the first columns of a triangle that ends in the
// residual, and the gain that it promises.
func (s *Stepper) Solve(t *leastsq.Triangle, of []int, theta []float64, damping float64) ([]float64, float64) {
	s.Factorise(t.Columns[:len(of)], t.Columns[len(t.Columns)-1][:len(of)], of, theta, damping)
	explained := s.Damped.Columns[len(of)][:len(of)]
	s.step = append(s.step[:0], explained...)
	s.Damped.Solve(s.step, explained)
	return s.step, vector.Dot(explained, explained)
}

// SolveWithin is Solve, but for any parameter at a bound that the step would take past it: that one stays, and the
// others are solved for again. With many parameters, a step that is merely cut short at a bound seldom leads down.
func (s *Stepper) SolveWithin(t *leastsq.Triangle, of []int, theta []float64, damping float64) ([]float64, float64) {
	const mostRounds = 3
	held := leastsq.Triangle{Columns: slices.Clone(t.Columns)}
	for round := 1; ; round++ {
		step, promised := s.Solve(&held, of, theta, damping)
		within := true
		for j, parameter := range of {
			if s.pressing(parameter, theta, step[j]) {
				held.Columns[j], within = make([]float64, len(t.Columns)), false
			}
		}
		if within || round == mostRounds {
			return step, promised
		}
	}
}

// Move adds a step in some parameters to theta, as far as their bounds allow.
func (s *Stepper) Move(theta []float64, of []int, step []float64) {
	for j, parameter := range of {
		theta[parameter] = max(s.Low[parameter], min(s.High[parameter], theta[parameter]+step[j]))
	}
}

// Block is memory for columns, to be used again and again.
type Block struct {
	columns [][]float64
	memory  []float64
}

// Cleared returns columns of zeros.
func (b *Block) Cleared(columns, rows int) [][]float64 {
	if len(b.memory) < columns*rows {
		b.memory = make([]float64, columns*rows)
	}
	clear(b.memory[:columns*rows])
	b.columns = b.columns[:0]
	for j := range columns {
		b.columns = append(b.columns, b.memory[j*rows:][:rows])
	}
	return b.columns
}

// AbsorbCorner adds to a triangle what is left of another once its first few columns are solved for.
func (b *Block) AbsorbCorner(into, from *leastsq.Triangle, skip int) {
	size := len(from.Columns) - skip
	rows := b.Cleared(size, size)
	for j, row := range rows {
		copy(row, from.Columns[skip+j][skip:])
	}
	into.Absorb(rows)
}
