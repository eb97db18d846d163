package profile

import (
	"context"
	"math"
	"slices"

	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/models/vector"
)

// solver finds the most likely parameters at which a quantity has a given value. It is for one goroutine.
type solver struct {
	*problem
	ctx      context.Context
	quantity Quantity
	index    int // in theta, of the parameter that the quantity is; −1 if it is more than that

	allowed float64 // the problem's, once it is calibrated
	brief   bool    // whether its walks soon give up
	budget  int     // the linearisations that are left
	tries   int     // the corrections of the quantity that are left
	held    []bool  // the parameters that are to stay where they are, or nil

	wholeTheta, wholeGradient []float64 // over all the fit's parameters
	memory                    engine.Scratch
}

func newSolver(ctx context.Context, p *problem, q Quantity, theta []float64) *solver {
	s := &solver{problem: p, ctx: ctx, quantity: q, index: -1, allowed: p.allowed}
	if q.At == nil {
		s.index = slices.Index(p.places, q.Places[0])
	} else {
		s.wholeTheta, s.wholeGradient = slices.Clone(theta), make([]float64, len(theta))
	}
	return s
}

// value returns the quantity.
func (s *solver) value(theta []float64) float64 {
	if s.index >= 0 {
		return theta[s.index]
	}
	for index, place := range s.places {
		s.wholeTheta[place] = theta[index]
	}
	return s.quantity.At(s.wholeTheta, nil)
}

// evaluate returns the quantity and its gradient.
func (s *solver) evaluate(theta []float64) (value float64, gradient []float64) {
	gradient = make([]float64, len(theta))
	if s.index >= 0 {
		gradient[s.index] = 1
		return theta[s.index], gradient
	}
	for index, place := range s.places {
		s.wholeTheta[place], s.wholeGradient[place] = theta[index], 0
	}
	value = s.quantity.At(s.wholeTheta, s.wholeGradient)
	for index, place := range s.places {
		if s.held == nil || !s.held[index] {
			gradient[index] = s.wholeGradient[place]
		}
	}
	return value, gradient
}

// varianceAt is the quantity's, by the loss's curvature at the fit, with some damping.
func (s *solver) varianceAt(damping float64) float64 {
	_, gradient := s.evaluate(s.theta)
	a := s.linear.factor(damping, nil, &s.memory).whiten(gradient)
	return vector.Dot(a, a)
}

// determines reports whether the data fix the quantity, even though they do not fix all that is in it. If
// they do not, its variance is the damping's doing.
func (s *solver) determines() bool {
	const more, unmoved = 100, 2
	return s.varianceAt(redundantDamping) < unmoved*s.varianceAt(more*redundantDamping)
}

// aim is what the linearised loss says at a point.
type aim struct {
	step     []float64 // to the least loss with the quantity unchanged
	promised float64   // the fall in the loss that the step would bring
	tangent  []float64 // how the best parameters change with the quantity
	slope    float64   // how the least loss does
	variance float64   // of the quantity
}

// aimFrom keeps a parameter that is pressing on its bound there.
func (s *solver) aimFrom(l *linearised, damping float64) aim {
	_, gradient := s.evaluate(l.theta)
	pinned := make([]bool, len(l.theta))
	copy(pinned, s.held)
	for {
		f := l.factor(damping, pinned, &s.memory)
		a, target := f.whiten(gradient), f.explained
		found := aim{variance: vector.Dot(a, a)}
		found.slope = -vector.Dot(a, target) / found.variance
		vector.AddScaled(target, a, found.slope)
		found.step, found.promised = f.solve(target), vector.Dot(target, target)/2
		pressing := false
		for index, change := range found.step {
			if index != s.index && !pinned[index] && s.blocked(l.theta, index, change) {
				pinned[index], pressing = true, true
			}
		}
		if !pressing {
			vector.Affine(a, a, 1/found.variance, 0)
			found.tangent = f.solve(a)
			return found
		}
	}
}

func (s *solver) blocked(theta []float64, index int, change float64) bool {
	return change < 0 && theta[index] <= s.low[index] || change > 0 && theta[index] >= s.high[index]
}

// moved returns theta plus a share of a step, within the bounds.
func (s *solver) moved(theta, step []float64, share float64) []float64 {
	moved := make([]float64, len(theta))
	for index, v := range theta {
		moved[index] = max(s.low[index], min(s.high[index], v+share*step[index]))
	}
	return moved
}

// goal is a value for the quantity, and the miss that does not matter.
type goal struct {
	value, slack float64
}

// mostTries bounds the work on one side of an interval, where the quantity costs more than the rows do.
const mostTries, briefTries = 2500, 100

// place moves theta along a direction until the quantity meets a goal, and measures the point. It returns nil
// if there is no such point.
func (s *solver) place(theta, direction []float64, to goal, noise []float64) *point {
	const mostInTurn, leastShare, roughly = 40, 1e-6, 1e3
	if !vector.Finite(theta) {
		return nil
	}
	if s.index >= 0 {
		theta[s.index] = to.value
	}
	value, gradient := s.evaluate(theta)
	share := 1.0
	for tries := 0; !(math.Abs(value-to.value) <= to.slack); tries++ {
		rate := 0.0
		for index, change := range direction {
			if !s.blocked(theta, index, change*(to.value-value)) {
				rate += gradient[index] * change
			}
		}
		distance := (to.value - value) / rate
		s.tries--
		if tries == mostInTurn || share < leastShare || !vector.IsFinite(distance) || s.spent() {
			return nil
		}
		trial := s.moved(theta, direction, share*distance)
		if v, g := s.evaluate(trial); math.Abs(v-to.value) < math.Abs(value-to.value) {
			theta, value, gradient, share = trial, v, g, min(1, 2*share)
		} else if math.Abs(value-to.value) <= roughly*to.slack {
			break // the rest is the quantity's own rounding error
		} else {
			share /= 3
		}
	}
	at := s.measure(theta, noise)
	if at != nil {
		at.value = value
	}
	return at
}

// When a descent is over. The gains are shares of the rise that is allowed.
const (
	mostSteps  = 40
	converged  = 1e-5 // a gain that is promised and not worth having
	crawling   = 1e-4 // a gain that is not worth having twice running
	unkept     = 1e-2 // a gain that should not be left once a descent has settled
	fewSteps   = 5    // after which a point that is still far outside is given up
	farOutside = 30
)

// descend goes downhill from a point, which may be nil, keeping the quantity at its goal.
func (s *solver) descend(at *point, to goal) *point {
	damping, slow := s.leastDamping, 0
	for steps := 0; at != nil; steps++ {
		l := s.lineariseAt(at)
		if l == nil {
			return nil
		}
		at.linear, at.aim = l, s.aimFrom(l, s.leastDamping)
		at.settled = at.promised < converged*s.allowed || slow == 2
		hopeless := steps >= fewSteps && s.rise(at) > farOutside
		if at.settled || hopeless || steps == mostSteps || s.spent() {
			break
		}
		next := s.improve(at, to, &damping)
		if next == nil {
			at.settled = true
			break
		}
		slow++
		if at.loss-next.loss > crawling*s.allowed {
			slow = 0
		}
		at = next
	}
	if at != nil && at.settled && at.promised > unkept*s.allowed {
		// The promise was of a place that is out of reach, as when a parameter has run off to infinity.
		at.aim = s.aimFrom(at.linear, valleyDamping)
	}
	return at
}

// rise is how far the loss at a point is above the fit's, as a share of what is allowed.
func (s *solver) rise(at *point) float64 { return (at.loss - s.fitted.loss) / s.allowed }

func (s *solver) spent() bool { return s.budget <= 0 || s.tries <= 0 || s.ctx.Err() != nil }

func (s *solver) lineariseAt(at *point) *linearised {
	s.budget--
	return s.linearise(at, &s.memory)
}

// valleyDamping lets a step cross a narrow valley, but not run along it.
const valleyDamping = 1e-3

// improve takes a step down, and leaves the damping for the next. It returns nil if no step helps.
func (s *solver) improve(at *point, to goal, damping *float64) (next *point) {
	const shorter = 0.25
	better := func(trial *point) bool { return trial != nil && trial.loss < at.loss }
	schedule := engine.Schedule{Least: s.leastDamping, First: 1e-6, Growth: 20, Decay: 20, Most: 100}
	schedule.Step(damping, func(damping float64) bool {
		if s.spent() {
			return true
		}
		towards := at.aim
		if damping > s.leastDamping {
			towards = s.aimFrom(at.linear, damping)
		}
		for _, share := range [...]float64{1, shorter} {
			trial := s.place(s.moved(at.theta, towards.step, share), towards.tangent, to, at.noise)
			if !better(trial) && damping <= valleyDamping {
				trial = s.corrected(trial, to)
			}
			if better(trial) {
				next = trial
				return true
			}
		}
		return false
	})
	return next
}

// corrected brings a point, which may be nil, back to the floor of a curved valley that a straight step has left.
func (s *solver) corrected(at *point, to goal) *point {
	if at == nil {
		return nil
	}
	l := s.lineariseAt(at)
	if l == nil {
		return nil
	}
	towards := s.aimFrom(l, valleyDamping)
	return s.place(s.moved(at.theta, towards.step, 1), towards.tangent, to, at.noise)
}
