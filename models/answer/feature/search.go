package feature

import (
	"math"
	"slices"

	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
)

// Anywhere is the range with no ends.
func Anywhere() registry.Interval { return registry.Interval{Low: math.Inf(-1), High: math.Inf(1)} }

// sample is a function's value at one x.
type sample struct {
	x, y float64
}

func (s sample) across(other sample) bool { return s.y*math.Copysign(1, other.y) <= 0 || other.y == 0 }

// root finds where h changes sign between two samples, by the secant method, with bisection wherever that strays
// or dawdles. It reports false if the change is at a pole, or h is not defined all the way.
func root(h func(float64) float64, a, b sample) (float64, bool) {
	const mostSteps, resolution, finest = 400, 4e-16, 1e-30
	limit, width := max(math.Abs(a.y), math.Abs(b.y)), math.Abs(b.x-a.x)
	previous, steps := a, [2]float64{2 * width, 2 * width}
	for range mostSteps {
		if math.Abs(a.y) < math.Abs(b.y) { // b is always the better
			a, b, previous = b, a, b
		}
		least, half := max(resolution*math.Abs(b.x), finest*width), a.x/2-b.x/2
		if b.y == 0 || math.Abs(half) <= least {
			break
		}
		step := (previous.x - b.x) * (b.y / (b.y - previous.y))
		if share := step / half; !(share >= 0 && share < 1.5 && math.Abs(step) < steps[0]/2) {
			step = half
		}
		steps = [2]float64{steps[1], math.Abs(step)}
		x := b.x + math.Copysign(max(math.Abs(step), least), half)
		next := sample{x, h(x)}
		if math.IsNaN(next.y) {
			return 0, false
		}
		if next.across(b) {
			a = b
		}
		previous, b = b, next
	}
	return b.x, math.Abs(b.y) <= limit
}

// Crossings lists, in ascending order, the x at which a curve passes a level. y has its values at the points x.
// Where it rests on the level there is no one such x.
func (g Grid) Crossings(f Curve, x, y []float64, level float64) []float64 {
	h := func(x float64) float64 { return f.At(x) - level }
	var found []float64
	for i := range x {
		here := sample{x[i], y[i] - level}
		if here.y == 0 {
			found = append(found, here.x)
		}
		if i == 0 || here.y == 0 || y[i-1] == level {
			continue
		}
		if before := (sample{x[i-1], y[i-1] - level}); here.across(before) && !math.IsNaN(before.y) {
			if at, ok := root(h, before, here); ok {
				found = append(found, at)
			}
		}
	}
	return slices.DeleteFunc(found, func(x float64) bool { return g.rests(f, x, level) })
}

// rests reports whether a curve that is on a level at x stays there to one side. A plateau does, and so does an
// asymptote, from where rounding swallows the gap. That rounding may be of terms as large as the curve nearby.
func (g Grid) rests(f Curve, x, level float64) bool {
	const roundingError = 2e-15
	size := math.Abs(level)
	if nearby := f.At(g.Range().Clamp(x)); vector.IsFinite(nearby) {
		size = max(size, math.Abs(nearby))
	}
	beside := f.Over([]float64{x - g.Spacing(x), x + g.Spacing(x)})
	return slices.ContainsFunc(beside, func(y float64) bool { return math.Abs(y-level) <= roundingError*size })
}

// Search is a walk along x, in steps that double, to where a function changes sign. It never passes a pole.
type Search struct {
	From, Step float64 // the sign of the step is the direction
	Within     registry.Interval
	// Steady gives up where the function turns away from zero.
	Steady bool
}

// Root returns where h changes sign and true, or else how far the search got and false. That is infinite if
// nothing stopped it.
func (s Search) Root(h func(float64) float64) (float64, bool) {
	const mostSteps, mostDoublings, retreat = 400, 100, 4
	at, step := sample{s.From, h(s.From)}, s.Step
	if at.y == 0 || math.IsNaN(at.y) {
		return at.x, at.y == 0
	}
	furthest := math.Ldexp(math.Abs(s.Step), mostDoublings)
	for range mostSteps {
		x := s.Within.Clamp(at.x + step)
		if x*at.x < 0 && math.IsNaN(h(x)) { // many curves end at zero exactly
			x = 0
		}
		if x == at.x {
			break
		}
		next := sample{x, h(x)}
		switch {
		case next.across(at):
			if found, ok := root(h, at, next); ok {
				return found, true
			}
		case vector.IsFinite(next.y) && !(s.Steady && math.Abs(next.y) > math.Abs(at.y)):
			if at, step = next, 2*step; math.Abs(step) > furthest {
				return math.Inf(int(math.Copysign(1, step))), false
			}
			continue
		}
		step /= retreat
	}
	return at.x, false
}

// Beyond finds where a curve that carries on as it was going at either end of the data would reach a level.
func (g Grid) Beyond(f Curve, level float64) []float64 {
	var found []float64
	for _, end := range []sample{{g[0], -1}, {g[len(g)-1], 1}} {
		search := Search{From: end.x, Step: end.y * g.Spacing(end.x), Within: Anywhere(), Steady: true}
		if x, ok := search.Root(func(x float64) float64 { return f.At(x) - level }); ok && !g.rests(f, x, level) {
			found = append(found, x)
		}
	}
	return found
}

// CrossingNear finds the crossing that a curve has in place of one that another had at x, or returns NaN.
// rising is the way in which that one went.
func (g Grid) CrossingNear(f Curve, level, x float64, rising bool) float64 {
	h := func(x float64) float64 { return f.At(x) - level }
	search := Search{From: x, Step: g.Spacing(x), Within: Anywhere(), Steady: true}
	if (h(x) > 0) == rising {
		search.Step = -search.Step
	}
	if found, ok := search.Root(h); ok {
		return found
	}
	return math.NaN()
}

// Summit climbs from x to where a curve is greatest. If it is still rising at an end of the range, it returns that
// end and false.
func (g Grid) Summit(f Curve, x float64, within registry.Interval) (float64, bool) {
	slope := func(x float64) float64 { return g.Slope(f, x).Of(f) }
	return Search{From: x, Step: math.Copysign(g.Spacing(x), slope(x)), Within: within}.Root(slope)
}

// Peaks lists the places in y that are higher than the one before and no lower than the one after, the ends included.
func Peaks(y []float64) []int {
	var peaks []int
	for i, v := range y {
		if vector.IsFinite(v) && (i == 0 || !(y[i-1] >= v)) && (i == len(y)-1 || !(y[i+1] > v)) {
			peaks = append(peaks, i)
		}
	}
	return peaks
}
