package profile

import (
	"cmp"
	"math"
	"slices"

	"github.com/pithfit/pith/models/vector"
)

// calibrate gives a stand-in, which shows only the shape of a profile, the size that is known from all the rows.
func (s *solver) calibrate(halfWidth float64) {
	if !s.isStandIn {
		return
	}
	if allowed := halfWidth * halfWidth / (2 * s.varianceAt(s.leastDamping)); allowed > 0 && vector.IsFinite(allowed) {
		s.allowed = allowed
	}
}

// newWalk starts at the fit. halfWidth is what the standard error would make the interval's, or NaN.
func (s *solver) newWalk(direction, halfWidth float64) *walk {
	const firstShare = 1e-3
	s.held = nil
	origin := *s.fitted
	origin.value, _ = s.evaluate(s.theta)
	origin.linear, origin.aim = s.linear, s.aimFrom(s.linear, s.leastDamping)
	s.budget, s.tries = s.workAllowed(), mostTries
	if s.brief {
		s.budget, s.tries = min(s.budget, briefTries), briefTries
	}
	w := &walk{solver: s, origin: &origin, inside: &origin, direction: direction}
	if size := math.Abs(origin.value); halfWidth > 0 && vector.IsFinite(halfWidth) {
		w.scale, w.stride = min(halfWidth, cmp.Or(size, halfWidth)), halfWidth
	} else {
		w.scale = cmp.Or(size, 1)
		w.stride = firstShare * w.scale
	}
	return w
}

// workAllowed is how many linearisations one side of an interval may take. The larger the problem, the fewer.
func (s *solver) workAllowed() int {
	const operations, least, most = 3e7, 120, 2500
	const toEvaluate, toEstimateNoise = 30, 400 // for a row, beside the square of its columns
	columns := float64(len(s.blocks[0].columns) + 1)
	cost := columns*columns + toEvaluate
	if s.estimatesNoise {
		cost += toEstimateNoise
	}
	return int(max(least, min(most, operations/(float64(s.rows)*cost))))
}

// walk is the search for one end of an interval. Every point that it finds inside proves that the interval
// reaches that far. One that seems outside may only have been badly fitted, so it is tried again from closer by.
type walk struct {
	*solver
	direction float64 // −1 or 1
	scale     float64 // a distance that is ordinary for the quantity

	origin, inside *point      // the fit, and the furthest point that is known to be inside
	stride         float64     // the last step that inside took, or else the first to try
	trail          []Footprint // of every point that was inside or at the end

	bettered bool // whether a point was as far below the fit as an end is above it

	fenced  bool
	fence   float64 // the nearest value that seemed to be outside, if fenced
	outside *point  // the point there, or nil if there was none
	retried bool    // whether it has been tried from the present inside
}

const (
	mostStops = 150
	// closeEnough is how near its end, as a share of the way there, a walk must stop to extrapolate the rest.
	closeEnough = 0.01
	// indistinct is the gap between inside and outside, as a share of the way there, that is not worth closing.
	indistinct = 1e-4
	// far is how many times its scale a quantity must move before it may be said to have no limit.
	far = 1e4
	// levelFolds is for how many more factors of e a profile must promise to stay inside, to count as level.
	levelFolds   = 30
	strideGrowth = 8
	// mostFactor is the most by which one step multiplies or divides a quantity that it treats as a scale.
	mostFactor = 1e3
	// A quantity has reached zero if it shrinks to the first of these shares, or to the second and can go no
	// further, or to the third and is level when the work runs out.
	surelyZero, allButZero, small = 1e-30, 1e-9, 1e-2
)

// run tries a value, and goes on from there.
func (w *walk) run(next float64) End {
	bound := w.bound()
	for range mostStops {
		if w.inside.value == bound {
			return End{Value: bound, Edge: true}
		}
		if w.past(next, bound) {
			next = bound
		}
		at := w.visit(next)
		if w.spent() {
			break
		}
		if end, ok := w.extrapolated(at); ok && !w.past(end, bound) {
			w.trail = append(w.trail, Footprint{theta: at.theta, noise: at.noise})
			return End{Value: end}
		}
		w.record(next, at)
		if end, ok := w.ended(); ok {
			return end
		}
		next = w.propose()
	}
	switch {
	case w.isFar() || w.diverges():
		return w.open()
	case w.hasShrunk(allButZero), w.fenced && w.isLevel() && w.hasShrunk(small):
		return End{Value: 0, Edge: true}
	}
	return End{Value: math.NaN()}
}

func (w *walk) bound() float64 {
	switch {
	case w.index < 0:
		return math.Inf(int(w.direction))
	case w.direction < 0:
		return w.low[w.index]
	}
	return w.high[w.index]
}

func (w *walk) past(value, mark float64) bool { return w.direction*(value-mark) > 0 }

func (w *walk) open() End { return End{Value: math.Inf(int(w.direction))} }

func (w *walk) distance(value float64) float64 { return math.Abs(value - w.origin.value) }

func (w *walk) isFar() bool {
	return w.distance(w.inside.value) > far*max(w.scale, math.Abs(w.origin.value))
}

// diverges reports whether the quantity has come to hang on the last digits of the parameters, as a logarithm
// does on its way to infinity. The x at which a curve reaches y does so when its plateau could be y.
func (w *walk) diverges() bool {
	const sharper, someWay = 1e8, 0.5
	hasGone := w.distance(w.inside.value) > someWay*w.scale && !w.hasShrunk(small)
	return w.index < 0 && hasGone && w.inside.variance > sharper*w.varianceAt(w.leastDamping)
}

func (w *walk) isLevel() bool {
	return levelFolds*w.climb(w.inside)*math.Abs(w.inside.value) < 1-w.level(w.inside)
}

// gathers reports whether the rise, however slight, still grows as fast as the quantity does. A rate that no event has
// kept from running off to 0 is far from its fitted value long before the data object.
func (w *walk) gathers() bool {
	const leastPower = 0.5
	rise := w.rise(w.inside)
	return rise > 0 && w.direction*w.inside.slope*math.Abs(w.inside.value) > leastPower*rise*w.allowed
}

// hasShrunk judges against 1 too, since a fit that has run off to infinity says nothing of what is small.
func (w *walk) hasShrunk(share float64) bool {
	return math.Abs(w.inside.value) < share*min(1, math.Abs(w.origin.value))
}

// level is 0 at the fit and 1 at the end of the interval. If the curve is linear, so is the level.
func (w *walk) level(at *point) float64 { return math.Sqrt(max(0, w.rise(at))) }

// climb is how fast the level rises as the walk goes on.
func (w *walk) climb(at *point) float64 {
	if at == w.origin {
		return 1 / math.Sqrt(2*w.allowed*at.variance)
	}
	const leastLevel = 0.01
	return w.direction * at.slope / (2 * w.allowed * max(leastLevel, w.level(at)))
}

// remaining is the change in the quantity that would bring the level to 1, by Newton's method. It is infinite
// if the level is not rising.
func (w *walk) remaining(at *point) float64 {
	if climb := w.climb(at); climb > 0 {
		return w.direction * (1 - w.level(at)) / climb
	}
	return math.Inf(int(w.direction))
}

func (w *walk) extrapolated(at *point) (end float64, ok bool) {
	if at == nil || !at.settled {
		return 0, false
	}
	const allButThere = 1e-4
	change, miss := w.remaining(at), math.Abs(1-w.level(at))
	small := math.Abs(change) <= closeEnough*w.distance(at.value)
	// A quantity that is a scale must also be right as a share of itself.
	small = small && (math.Abs(change) <= closeEnough*math.Abs(at.value) || miss < allButThere)
	return at.value + change, small && miss < closeEnough
}

// nearest is the point from which to go on.
func (w *walk) nearest() *point {
	const nearlyInside = 1.3
	out := w.outside
	if out != nil && out.settled && w.level(out) < min(nearlyInside, 2-w.level(w.inside)) {
		return out
	}
	return w.inside
}

func (w *walk) record(value float64, at *point) {
	if at == nil || w.rise(at) >= 1 {
		w.fenced, w.fence, w.outside, w.retried = true, value, at, true
		return
	}
	w.bettered = w.bettered || w.rise(at) < -1
	w.stride, w.inside, w.retried = math.Abs(at.value-w.inside.value), at, false
	w.trail = append(w.trail, Footprint{theta: at.theta, noise: at.noise})
	if w.fenced && !w.past(w.fence, value) {
		w.fenced, w.outside = false, nil
	}
}

// ended recognises the ends that are not where the level passes smoothly through 1.
func (w *walk) ended() (End, bool) {
	const leastGap = 1e-12
	value := w.inside.value
	isLevel := w.isLevel()
	cornered := w.fenced && w.retried
	gap := math.Abs(w.fence - value)
	closed := cornered && gap <= max(indistinct*min(w.distance(value), math.Abs(value)), leastGap*math.Abs(value))
	switch {
	case w.isFar() && (isLevel && !w.gathers() || closed), closed && w.outside == nil && w.diverges():
		return w.open(), true
	case cornered && isLevel && w.hasShrunk(surelyZero), closed && w.hasShrunk(allButZero):
		return End{Value: 0, Edge: true}, true
	case cornered && w.inside == w.origin && gap < allButZero*w.scale:
		return End{Value: value, Edge: w.outside == nil}, true
	}
	early := closed && w.level(w.inside) < 1-closeEnough
	if early && w.holdIdle() {
		return End{}, false
	}
	return End{Value: value, Edge: early && w.outside == nil}, closed
}

// holdIdle lets a walk that is stuck go on without the parameters that the curve has stopped answering to, and
// reports whether there were any. A step leans on those most, since they seem free, but they may have run off to
// infinity or up to a bound, and have nothing left to give.
func (w *walk) holdIdle() bool {
	const idle = 0.01 // the level that a parameter's whole size is worth
	if w.held != nil {
		return false
	}
	at := *w.inside
	w.held = make([]bool, len(at.theta))
	for index, v := range at.theta {
		effect := at.linear.effects[index] * max(math.Abs(v), math.Abs(w.theta[index]))
		w.held[index] = index != w.index && effect < idle*math.Sqrt(2*w.allowed)
	}
	if !slices.Contains(w.held, true) {
		return false
	}
	next := w.descend(&at, w.goalFrom(w.origin, at.value))
	if next == nil {
		return false
	}
	w.inside, w.stride, w.fenced, w.outside = next, w.distance(at.value), false, nil
	return true
}

// propose chooses the next value to try.
func (w *walk) propose() float64 {
	const (
		margin  = 1e-3 // of the gap, within which a proposal would learn next to nothing
		retreat = 30   // by which a first step that was impossible is shortened
	)
	value, from := w.inside.value, w.nearest()
	change := w.remaining(from)
	if !w.fenced {
		return value + w.direction*min(math.Abs(change), strideGrowth*w.stride)
	}
	if w.inside == w.origin && w.outside == nil && w.distance(w.fence) < math.Abs(value) {
		return value + (w.fence-value)/retreat
	}
	within := func(v float64) bool {
		share := (v - value) / (w.fence - value)
		return share > 0 && share < 1-margin
	}
	if within(from.value + change) {
		return from.value + change
	}
	factor := max(1/mostFactor, min(mostFactor, math.Exp(change/from.value)))
	switch {
	case within(from.value*factor) && (w.fence*value <= 0 || w.retried):
		return from.value * factor
	case !w.retried:
		return w.fence
	case w.fence*value > 0:
		return math.Copysign(math.Sqrt(math.Abs(w.fence))*math.Sqrt(math.Abs(value)), value)
	}
	return value/2 + w.fence/2
}
