package starts

import (
	"cmp"
	"math"

	"github.com/pithfit/pith/models/leastsq"
)

// Stride says how a shape parameter moves from theta, judging by what its site does on the rows of sample.
func (p *Plan) Stride(theta []float64, parameter int, sample *leastsq.Sample) leastsq.Stride {
	size := math.Abs(theta[parameter])
	if size == 0 {
		size = 1
	}
	stride := leastsq.Stride{Unit: size / 2, Knee: size}
	s := p.stepOf[parameter]
	if s == nil {
		return stride
	}
	own := scene{theta, sample.X, sample.Len() - 1}.stride(s)
	switch s.path.growth() {
	case asPower: // a width or a period, which cannot pass through zero
		own.Knee, own.Unit = size/1000, min(own.Unit, size)
	case otherwise:
		own.Knee = math.Inf(1)
	}
	if own.Unit > 0 && !math.IsInf(own.Unit, 0) {
		stride.Unit = own.Unit
	}
	if own.Knee > 0 {
		stride.Knee = own.Knee
	}
	stride.Hop, stride.Jump, stride.Wave = own.Hop, s.domain == switched, own.Wave
	return stride
}

// slope is ∂site/∂θ by a finite difference, which is accurate enough for a stride and costs only two walks
// of the site however deeply it is nested.
func (v scene) slope(s *step, row int) float64 {
	value := v.theta[s.parameter]
	change, here := 1e-4*cmp.Or(value, 1), s.site.At(v.theta, v.x, row)
	v.theta[s.parameter] += change
	there := s.site.At(v.theta, v.x, row)
	v.theta[s.parameter] = value
	return (there - here) / change
}

// stride is the step's stride if the site is in proportion to the parameter. It may hold NaNs.
func (v scene) stride(s *step) leastsq.Stride {
	size, straight := math.Abs(v.theta[s.parameter]), math.Inf(1)
	slope := func(row int) float64 { return v.slope(s, row) }
	switch s.goal {
	case frequency, sweep:
		_, _, low, high := v.extremes(slope)
		stride := leastsq.Stride{Unit: 2 / (high - low), Knee: straight, Wave: true}
		// Far from x = 0, a wave with no phase of its own fits again each time it gains half a turn, with
		// the opposite amplitude.
		if middle := math.Abs(low+high) / 2; s.locked && middle > 2*(high-low) {
			stride.Hop = math.Pi / middle
		}
		return stride
	case phase:
		return leastsq.Stride{Unit: 1 / math.Abs(slope(0)), Knee: straight}
	case rate:
		const gentle = 0.3 // a change in the argument that leaves the function nearly straight
		_, _, low, high := v.extremes(slope)
		effect := high - low
		return leastsq.Stride{Unit: 0.7 * math.Hypot(gentle, v.spread(s.site.Node)) / effect, Knee: gentle / effect}
	case offset:
		_, _, low, high := v.extremes(func(row int) float64 { return v.sum(s.others, row) })
		site, effect := v.value(s.site, 0), math.Abs(slope(0))
		if site*low >= 0 && site*high > 0 && s.domain != anything && s.domain != switched { // the km of x/(km + x)
			knee := min(math.Abs(low), math.Abs(high))/effect + size/20
			return leastsq.Stride{Unit: 0.7 * math.Hypot(knee, site/effect), Knee: knee}
		}
		beyond := max(0, site+low, -site-high)
		return leastsq.Stride{Unit: ((high-low)/8 + beyond/2) / effect, Knee: straight}
	case balance:
		_, _, least, _ := v.extremes(func(row int) float64 { return math.Abs(v.sum(s.others, row) / slope(row)) })
		knee := 0.3 * least
		return leastsq.Stride{Unit: 0.7 * math.Hypot(knee, size), Knee: max(knee, size/1000)}
	case exponent:
		effect := math.Abs(slope(0))
		return leastsq.Stride{Unit: 0.4 * max(0.5, math.Abs(v.value(s.site, 0))) / effect, Knee: 3 / effect}
	}
	middle := v.last / 2
	return leastsq.Stride{Unit: 0.5 * math.Abs(v.value(s.site, middle)/slope(middle)), Knee: size / 3}
}
