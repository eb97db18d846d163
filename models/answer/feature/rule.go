package feature

import (
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/integrate/quad"

	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
)

// Rule is a weighted sum of a curve's values, as its slope and its area are. The same sum of the curve's
// derivatives in a parameter is the derivative of that slope or area.
type Rule struct {
	X, Weight []float64
}

// Of applies the rule to a curve.
func (r Rule) Of(f Curve) float64 { return floats.Dot(r.Weight, f.Over(r.X)) }

// step is half the distance over which a slope is taken. It is shorter near the zero of a scale such as a dose,
// and most of all if the curve ends there.
func (g Grid) step(f Curve, x float64) float64 {
	const share, shareOfScale, smallShare, leastShare = 0.05, 1e-3, 0.05, 1e-5
	step := share * g.Spacing(x)
	if g[0] < 0 || x < 0 || shareOfScale*x >= step {
		return step
	}
	if vector.IsFinite(f.At(-step)) {
		return max(smallShare*step, shareOfScale*x)
	}
	return max(leastShare*step, shareOfScale*x)
}

// Slope is the rule for the slope at x. At the edge of where the curve is defined, it looks only inwards.
func (g Grid) Slope(f Curve, x float64) Rule {
	step := g.step(f, x)
	ends := []float64{x - step, x + step}
	for i, y := range f.Over(ends) {
		if !vector.IsFinite(y) {
			ends[i] = x
		}
	}
	width := ends[1] - ends[0]
	return Rule{ends, []float64{-1 / width, 1 / width}}
}

// Steepness is the slope at x, over steps that are shortened until it stops changing. It is for a place where the
// curve may be far sharper than the data could show.
func (g Grid) Steepness(f Curve, x float64) float64 {
	const shorter, alike, mostTries = 16, 1e-3, 8
	slope, step := g.Slope(f, x).Of(f), g.step(f, x)
	for range mostTries {
		step /= shorter
		ends := f.Over([]float64{x - step, x + step})
		closer, blur := (ends[1]-ends[0])/(2*step), 0x1p-48*(math.Abs(ends[0])+math.Abs(x*slope))/step
		if math.IsNaN(closer) || math.Abs(closer-slope) <= alike*math.Abs(closer)+blur && vector.IsFinite(slope) {
			break
		}
		slope = closer
	}
	return slope
}

// Bend is the slope of the slope at x.
func (g Grid) Bend(f Curve, x float64) float64 {
	step := g.step(f, x) / 2 // within the reach of Slope, so that the two agree at a corner
	return (g.Slope(f, x+step).Of(f) - g.Slope(f, x-step).Of(f)) / (2 * step)
}

const nodesPerPanel = 10

// legendre is Gauss's rule from 0 to 1.
var legendre = sync.OnceValue(func() Rule {
	r := Rule{make([]float64, nodesPerPanel), make([]float64, nodesPerPanel)}
	quad.Legendre{}.FixedLocations(r.X, r.Weight, 0, 1)
	return r
})

func (r *Rule) addPanel(p registry.Interval) {
	unit := legendre()
	for i, u := range unit.X {
		r.X, r.Weight = append(r.X, p.Low+u*(p.High-p.Low)), append(r.Weight, unit.Weight[i]*(p.High-p.Low))
	}
}

// areas returns the curve's area over each of some panels.
func areas(f Curve, panels []registry.Interval) []float64 {
	var r Rule
	for _, p := range panels {
		r.addPanel(p)
	}
	y, sums := f.Over(r.X), make([]float64, len(panels))
	for i := range sums {
		sums[i] = floats.Dot(r.Weight[i*nodesPerPanel:][:nodesPerPanel], y[i*nodesPerPanel:][:nodesPerPanel])
	}
	return sums
}

// negligible is the error in an area that does not matter, as a share of the area under the curve's size.
const negligible = 1e-11

// Area is the rule for the area from one x to another. Either may be infinite. It reports false if the area
// diverges, or the curve is not defined all the way.
func (g Grid) Area(f Curve, from, to float64) (Rule, bool) {
	if from > to {
		r, ok := g.Area(f, to, from)
		floats.Scale(-1, r.Weight)
		return r, ok
	}
	if !(from < to) {
		return Rule{}, from == to && vector.IsFinite(from)
	}
	within := registry.Interval{Low: from, High: to}
	middle := registry.Interval{Low: within.Clamp(g[0]), High: within.Clamp(g[len(g)-1])}
	panels := g.panels(middle)
	sums := areas(f, panels)
	size := floats.Norm(sums, 1)
	var r Rule
	for _, side := range [][2]float64{{middle.Low, from}, {middle.High, to}} {
		more, ok := g.tail(f, side[0], side[1], &size, &r)
		if !ok {
			return Rule{}, false
		}
		panels = append(panels, more...)
	}
	return r, r.refine(f, panels, negligible*size)
}

// panels cuts up a range within the data, finely enough that no peak can fall between the nodes.
func (g Grid) panels(within registry.Interval) (panels []registry.Interval) {
	const pointsPerPanel = 32
	from := within.Low
	for i := pointsPerPanel; i < len(g) && g[i] < within.High; i += pointsPerPanel {
		if g[i] > from {
			panels, from = append(panels, registry.Interval{Low: from, High: g[i]}), g[i]
		}
	}
	if from < within.High {
		panels = append(panels, registry.Interval{Low: from, High: within.High})
	}
	return panels
}

// tail covers the way from one x to another with panels that double in width, and adds their areas to size. If the
// way is endless and the curve falls off as a power, the rest is a geometric series, which is added to the rule.
func (g Grid) tail(f Curve, from, to float64, size *float64, r *Rule) (panels []registry.Interval, ok bool) {
	const (
		mostDoublings = 100 // further out, a power of x could overflow and pass for zero
		quietPanels   = 4
		slowestRatio  = 0.995
		firstShare    = 1.0 / 16
	)
	width := math.Copysign(max(firstShare*(g[len(g)-1]-g[0]), g.Spacing(from)), to-from)
	var last, before float64
	for quiet := 0; from != to; width *= 2 {
		next := from + width
		if (next-to)*width > 0 {
			next = to
		}
		panel := registry.Interval{Low: min(from, next), High: max(from, next)}
		sums := areas(f, []registry.Interval{panel})
		before, last, from = last, sums[0], next
		panels, *size = append(panels, panel), *size+math.Abs(last)
		if quiet++; !(math.Abs(last) <= negligible**size) {
			quiet = 0
		}
		switch {
		case !vector.IsFinite(last):
			return nil, false
		case vector.IsFinite(to):
		case quiet == quietPanels:
			return panels, true
		case len(panels) == mostDoublings:
			ratio := last / before
			start := len(r.Weight)
			r.addPanel(panel)
			floats.Scale(ratio/(1-ratio), r.Weight[start:])
			return panels, ratio > 0 && ratio < slowestRatio
		}
	}
	return panels, true
}

// refine halves panels until halving changes nothing, and adds them to the rule. It reports whether that ended.
func (r *Rule) refine(f Curve, panels []registry.Interval, tolerance float64) bool {
	const mostRounds, mostPanels = 300, 20000
	wholes := areas(f, panels)
	for rounds, count := 0, 0; len(panels) > 0; rounds++ {
		if count += len(panels); rounds == mostRounds || count > mostPanels {
			return false
		}
		var halves []registry.Interval
		for _, p := range panels {
			middle := p.Low/2 + p.High/2
			if middle <= p.Low || middle >= p.High {
				return false
			}
			halves = append(halves, registry.Interval{Low: p.Low, High: middle}, registry.Interval{Low: middle, High: p.High})
		}
		sums := areas(f, halves)
		if slices.ContainsFunc(sums, func(sum float64) bool { return !vector.IsFinite(sum) }) {
			return false
		}
		var open []registry.Interval
		var openSums []float64
		for i, whole := range wholes {
			if math.Abs(sums[2*i]+sums[2*i+1]-whole) <= tolerance {
				r.addPanel(panels[i])
			} else {
				open, openSums = append(open, halves[2*i:2*i+2]...), append(openSums, sums[2*i:2*i+2]...)
			}
		}
		panels, wholes = open, openSums
	}
	return true
}

// Smooth reports whether the curve has one finite slope at x: whether chords on either side, long and short, agree.
func (g Grid) Smooth(f Curve, x float64) bool {
	const shorter, alike, roundingError = 8, 0.05, 1e-14
	step, y := g.step(f, x), f.At(x)
	var chords []float64
	for _, width := range []float64{-step, -step / shorter, step / shorter, step} {
		if chord := (f.At(x+width) - y) / width; vector.IsFinite(chord) {
			chords = append(chords, chord)
		}
	}
	if len(chords) == 0 {
		return false
	}
	// Where the slope is near zero, it is judged against the slopes nearby.
	size := floats.Norm(chords, math.Inf(1))
	for _, width := range []float64{-step, step} {
		const further = 200
		if chord := (f.At(x+further*width) - y) / (further * width); vector.IsFinite(chord) {
			size = max(size, math.Abs(chord))
		}
	}
	return floats.Max(chords)-floats.Min(chords) <= alike*size+roundingError*shorter*math.Abs(y)/step
}

// Bounded reports whether x is no pole: whether the curve stops climbing as it comes closer.
func (g Grid) Bounded(f Curve, x float64) bool {
	const further = 4
	step := g.step(f, x)
	for _, width := range []float64{-step, step} {
		near, middle, far := f.At(x+width), f.At(x+further*width), f.At(x+further*further*width)
		const roundingError = 1e-9
		if math.Abs(near-middle) > math.Abs(middle-far)+roundingError*math.Abs(far) {
			return false
		}
	}
	return true
}
