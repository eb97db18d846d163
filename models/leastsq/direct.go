package leastsq

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/optimize"
)

// This file holds the moves that need no derivative, for ground on which a derivative misleads.

// simplex refines a point with Nelder–Mead, which steps over kinks and shallow local minima. gonum's
// simplex and its stopping rule are absolute, so it works in strides and on the relative sum of squares.
func (s *solver) simplex(sample *Sample, from point, size float64, evaluations int) point {
	best, trial := point{slices.Clone(from.theta), from.rss}, slices.Clone(from.theta)
	strides := make([]Stride, len(s.Shape))
	for j, parameter := range s.Shape {
		strides[j] = s.Guide.Stride(from.theta, parameter, sample)
	}
	var panicked any
	objective := func(z []float64) (relative float64) {
		defer func() { // this runs on gonum's goroutine, where a panic would end the process
			if cause := recover(); cause != nil {
				panicked, relative = cause, math.Inf(1)
			}
		}()
		for j, parameter := range s.Shape {
			trial[parameter] = s.clamp(parameter, strides[j].move(from.theta[parameter], z[j]*strides[j].Unit))
		}
		rss := s.project(sample, trial)
		if rss < best.rss {
			if !s.admits(trial, rss) {
				return math.Inf(1)
			}
			copy(best.theta, trial)
			best.rss = rss
		}
		return rss / from.rss
	}
	if from.rss > 0 {
		settings := &optimize.Settings{FuncEvaluations: evaluations, InitValues: &optimize.Location{F: 1}}
		method := &optimize.NelderMead{SimplexSize: size}
		// An error says only why it stopped; best holds what it found.
		_, _ = optimize.Minimize(optimize.Problem{Func: objective}, make([]float64, len(s.Shape)), settings, method)
	}
	if panicked != nil {
		panic(panicked)
	}
	return best
}

// leap searches along each parameter that jumps or has a row of local minima, starting from reach
// strides away.
func (s *solver) leap(sample *Sample, at point, reach float64, until stopping) point {
	screening := until.isScreening()
	smooth := func(parameter int) bool { return !s.Guide.Stride(at.theta, parameter, sample).Jump }
	// Jumps that move together can go where neither can alone. That is too dear while screening.
	if !screening && len(slices.DeleteFunc(slices.Clone(s.Shape), smooth)) > 1 {
		for _, size := range [2]float64{8 * reach, reach} {
			at = s.simplex(sample, at, size, 25*len(s.Shape))
		}
	}
	for _, parameter := range s.Shape {
		before := at.rss
		stride := s.Guide.Stride(at.theta, parameter, sample)
		if stride.Jump {
			at = s.compass(sample, at, parameter, reach*stride.Unit, stride.Unit/float64(4*sample.Len()), 0)
			if !screening {
				fewRows := 32 * stride.Unit / float64(sample.Len())
				at = s.overEdge(sample, at, parameter, fewRows)
				at = s.overEdge(sample, at, parameter, -fewRows)
			}
		}
		if stride.Hop > 0 && (!screening || at.rss < worthHopping*until.toBeat) {
			first := math.Exp2(math.Floor(math.Log2(max(2, reach*stride.Unit/stride.Hop))))
			least := stride.Hop
			if screening { // it needs only the right neighbourhood
				least *= max(1, first/16)
			}
			at = s.compass(sample, at, parameter, first*stride.Hop, least, 3)
		}
		if at.rss < before {
			at = s.descend(sample, at, until)
		}
	}
	return at
}

// compass tries a step either way along one parameter, each followed by a few steps of descent, and halves
// the step whenever neither way helps.
func (s *solver) compass(sample *Sample, at point, parameter int, step, least float64, descent int) point {
	const mostMoves = 60
	for moves := 0; step >= least && moves < mostMoves; moves++ {
		moved := false
		for _, way := range [2]float64{step, -step} {
			trial := slices.Clone(at.theta)
			trial[parameter] = s.clamp(parameter, trial[parameter]+way)
			next := s.descend(sample, point{trial, s.project(sample, trial)}, following(descent))
			if moved = next.rss < at.rss*(1-sameFlat) && s.admits(next.theta, next.rss); moved {
				at = next
				break
			}
		}
		if !moved {
			step /= 2
		}
	}
	return at
}

// overEdge finds by bisection where a jump first passes another row, within a step, and goes just past it
// if that helps. It finds a gap between two rows that is too narrow for the compass to land in.
func (s *solver) overEdge(sample *Sample, at point, parameter int, step float64) point {
	const halvings = 12
	flat := 0.0
	for range halvings {
		trial := slices.Clone(at.theta)
		trial[parameter] = s.clamp(parameter, trial[parameter]+(flat+step)/2)
		switch rss := s.project(sample, trial); {
		case math.Abs(rss-at.rss) <= sameFlat*at.rss:
			flat = (flat + step) / 2
		case rss < at.rss && s.admits(trial, rss):
			return point{trial, rss}
		default:
			step = (flat + step) / 2
		}
	}
	return at
}
