package density

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/integrate/quad"

	"github.com/pithfit/pith/models/distribution/sample"
	"github.com/pithfit/pith/registry"
)

// panelNodes is the order of Gauss's rule in each panel.
const panelNodes = 6

// rule is panels that follow a sample's values, and grow geometrically towards each end of the support. They do not
// depend on the parameters, so an area moves smoothly with those.
type rule struct {
	knots          []float64
	nodes, weights []float64 // panelNodes for each panel
	unit, share    [panelNodes]float64
	support        registry.Interval
	centre         float64
}

// growth is the ratio of neighbouring panels on the way to an end.
const growth = 2

// newRule cuts each panel into some parts.
func newRule(support registry.Interval, s *sample.Sample, parts int) *rule {
	const bodyPanels, reach = 24, 40
	all := s.All()
	knots := all.Quantiles(floats.Span(make([]float64, bodyPanels+1), 0, 1)...)
	knots = append(knots, floats.Span(make([]float64, bodyPanels+1), s.Min, s.Max)...)
	ladder := func(from, unit float64, first, last int) {
		for power := first; power <= last; power++ {
			step := unit * math.Pow(growth, float64(power))
			knots = append(knots, from-step, from+step)
		}
	}
	width := s.Max - s.Min
	ladder(s.Median, s.Spread, 0, int(math.Log2(width/s.Spread)))
	for power := -4; power <= reach; power++ {
		knots = append(knots, s.Min-math.Ldexp(s.Spread, power), s.Max+math.Ldexp(s.Spread, power))
	}
	// A density may have no bound at an end of its support, or at zero, where a formula is apt to end.
	ends := []float64{support.Low, support.High}
	if s.Min >= 0 && s.Min < width && support.Low < 0 {
		ends = append(ends, 0)
	}
	for _, end := range ends {
		if !math.IsInf(end, 0) {
			ladder(end, min(width, support.High-support.Low), -reach, 0)
		}
	}
	knots = slices.DeleteFunc(knots, func(knot float64) bool { return knot <= support.Low || knot >= support.High })
	slices.Sort(knots)
	r := &rule{support: support, centre: s.Median, knots: slices.Compact(knots)}
	quad.Legendre{}.FixedLocations(r.unit[:], r.share[:], 0, 1)
	for i := 1; i < len(r.knots); i++ {
		low, step := r.knots[i-1], (r.knots[i]-r.knots[i-1])/float64(parts)
		for part := range parts {
			for k, unit := range r.unit {
				r.nodes, r.weights = append(r.nodes, low+step*(float64(part)+unit)), append(r.weights, step*r.share[k])
			}
		}
	}
	return r
}

// law is a density at some values of its parameters. If it has no finite area, every chance is NaN.
type law struct {
	*Density
	*rule
	theta        []float64
	masses       []float64 // at each node
	below, above []float64 // the area on either side of each knot
	area         float64
}

// integrate finds the areas. Beyond the last knots they are taken to fall geometrically, as those of a power do.
func (d *Density) integrate(r *rule, theta []float64) *law {
	l := &law{Density: d, rule: r, theta: slices.Clone(theta)}
	l.masses = slices.Clone(d.program.NewMachine().Run(theta, [][]float64{r.nodes})[0])
	for i, f := range l.masses {
		if l.masses[i] = 0; f > 0 {
			l.masses[i] = f * r.weights[i]
		}
	}
	panels := l.panels(func(float64) float64 { return 1 })
	last := len(panels)
	l.below, l.above = make([]float64, last+1), make([]float64, last+1)
	l.below[0], l.above[last] = remainders(panels)
	for i, area := range panels {
		l.below[i+1], l.above[last-1-i] = l.below[i]+area, l.above[last-i]+panels[last-1-i]
	}
	if l.area = l.below[0] + l.above[0]; !(l.area > 1e-290 && l.area < math.Inf(1)) {
		l.area = math.NaN()
	}
	return l
}

// panels has each panel's integral of the density times a function.
func (l *law) panels(times func(x float64) float64) []float64 {
	panels := make([]float64, max(0, len(l.knots)-1))
	for i, mass := range l.masses {
		if mass > 0 {
			panels[i*len(panels)/len(l.masses)] += mass * times(l.nodes[i])
		}
	}
	return panels
}

// remainders are what lies beyond the first and the last panel, which is infinite unless those are shrinking.
func remainders(panels []float64) (before, after float64) {
	const slowest, negligible = 0.95, 1e-12
	if len(panels) < 2 {
		return math.NaN(), math.NaN()
	}
	total := floats.Norm(panels, 1)
	beyond := func(outer, inner float64) float64 {
		if ratio := outer / inner; ratio < slowest {
			return outer * ratio / (1 - ratio)
		} else if math.Abs(outer) <= negligible*total && total < math.Inf(1) {
			return 0
		}
		return math.Inf(1) * outer
	}
	return beyond(panels[0], panels[1]), beyond(panels[len(panels)-1], panels[len(panels)-2])
}

func (l *law) at(x float64) float64 {
	if f := l.parsed.Root.At(l.theta, [][]float64{{x}}, 0); f > 0 && l.support.Holds(x) {
		return f
	}
	return 0
}

// Area is what the formula must be divided by.
func (l *law) Area() float64 { return l.area }

func (l *law) LogProb(x float64) float64 {
	const smallestNormal = 0x1p-1022 // below which math.Log is wrong
	if f := l.at(x) / l.area; !(f < smallestNormal) {
		return math.Log(f)
	}
	return math.Inf(-1)
}

func (l *law) between(low, high float64) (area float64) {
	for k, unit := range l.unit {
		area += l.share[k] * (high - low) * l.at(low+unit*(high-low))
	}
	return area
}

func (l *law) CDF(x float64) float64 {
	at, _ := slices.BinarySearch(l.knots, x)
	if at == 0 {
		return 0 / l.area
	}
	return min(1, (l.below[at-1]+l.between(l.knots[at-1], min(x, l.knots[len(l.knots)-1])))/l.area)
}

func (l *law) Survival(x float64) float64 {
	at, _ := slices.BinarySearch(l.knots, x)
	if at == len(l.knots) {
		return 0 / l.area
	}
	return min(1, (l.above[at]+l.between(max(x, l.knots[0]), l.knots[at]))/l.area)
}

func (l *law) expected(of func(x float64) float64) float64 {
	panels := l.panels(of)
	before, after := remainders(panels)
	return (before + floats.Sum(panels) + after) / l.area
}

func (l *law) Mean() float64 {
	return l.centre + l.expected(func(x float64) float64 { return x - l.centre })
}

func (l *law) Variance() float64 {
	mean := l.Mean()
	return l.expected(func(x float64) float64 { return (x - mean) * (x - mean) })
}
