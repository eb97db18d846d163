package special

import (
	"math"

	"github.com/pithfit/pith/models/vector"
)

// Integral is the integral of f from low to high, either of which may be infinite. See [Integrate].
func Integral(f func(u float64) float64, low, high float64) float64 {
	return Integrate(func(u []float64) []float64 {
		for i, at := range u {
			u[i] = f(at)
		}
		return u
	}, low, high)
}

// Integrate is [Integral] for a function that takes several points at once, and may write over them. It is good to
// about ten digits, and is NaN if the integral diverges or f has no value in the range.
//
// It applies Gauss and Kronrod's rule of 15 points, and halves whichever piece has the greatest error. The ends are
// never asked for. A tail in which f overflows to ∞/∞ after it has died away is left out.
func Integrate(f func(u []float64) []float64, low, high float64) float64 {
	switch {
	case low == high:
		return 0
	case low > high:
		return -Integrate(f, high, low)
	case !(low < high):
		return math.NaN()
	case math.IsInf(low, -1) && math.IsInf(high, 1):
		return Integrate(f, low, 0) + Integrate(f, 0, high)
	}
	q := quadrature{f: f, low: low, high: high, to: 1}
	first := 2
	if math.IsInf(high-low, 0) {
		first = 16
	}
	for range 3 { // once, and again for each tail
		value, undefined := q.adapt(first)
		if value == 0 && math.IsNaN(undefined) { // a narrow peak may lie between the points
			value, undefined = q.adapt(16 * first)
		}
		if math.IsNaN(undefined) {
			return value
		}
		if !q.trim(undefined) {
			break
		}
	}
	return math.NaN()
}

// quadrature is an integral in a share s of the way from low to high.
type quadrature struct {
	f            func(u []float64) []float64
	low, high    float64
	from, to     float64 // the shares that are left of the range
	peak, peakAt float64 // the greatest size of the integrand so far, and its share
	points       [2 * kronrodPoints]float64
}

const kronrodPoints = 15

// place gives u and du/ds. The points crowd towards each finite end, where any singularity is, and cover the decades
// of an infinite range evenly, so that no unit is too large or too small.
func (q *quadrature) place(s float64) (u, slope float64) {
	const eFolds = 120
	if !math.IsInf(q.low, -1) && !math.IsInf(q.high, 1) {
		width := q.high - q.low
		if slope = 6 * s * (1 - s) * width; s > 0.5 {
			return q.high - width*(1-s)*(1-s)*(1+2*s), slope
		}
		return q.low + width*s*s*(3-2*s), slope
	}
	far := math.Exp(eFolds * (s - 0.5))
	if math.IsInf(q.high, 1) {
		return q.low + far, eFolds * far
	}
	return q.high - far, eFolds * far
}

type piece struct{ from, to, value, size, miss float64 }

// adapt returns the integral, or else a share at which the integrand has no value. That is NaN if there is none.
func (q *quadrature) adapt(first int) (value, undefined float64) {
	const mostHalvings, wanted, tolerated = 300, 1e-9, 1e-5
	isOpen := math.IsInf(q.high-q.low, 0)
	pieces, step := make([]piece, first, first+32), (q.to-q.from)/float64(first)
	undefined = math.NaN()
	for i := range pieces {
		pieces[i] = piece{from: q.from + float64(i)*step, to: q.from + float64(i+1)*step}
	}
	for i := 0; i < first; i += 2 {
		if at := q.measure(&pieces[i], &pieces[i+1]); !math.IsNaN(at) {
			undefined = at
		}
	}
	for math.IsNaN(undefined) {
		var size, miss float64
		worst := 0
		value = 0
		for i, p := range pieces {
			if value, size, miss = value+p.value, size+p.size, miss+p.miss; p.miss > pieces[worst].miss {
				worst = i
			}
		}
		if miss <= wanted*size {
			worst = overlooked(pieces, tolerated*size)
		}
		if worst < 0 || len(pieces) == first+mostHalvings {
			if miss > tolerated*size || isOpen && q.size(0)+q.size(q.to) > 100*tolerated*size {
				value = math.NaN()
			}
			break
		}
		middle := (pieces[worst].from + pieces[worst].to) / 2
		pieces = append(pieces, piece{})
		copy(pieces[worst+1:], pieces[worst:])
		pieces[worst].to, pieces[worst+1].from = middle, middle
		undefined = q.measure(&pieces[worst], &pieces[worst+1])
	}
	return value, undefined
}

// overlooked finds a piece that is far wider than a neighbour of some size, so that its points may have missed the
// rest of that neighbour's peak. It returns −1 if there is none.
func overlooked(pieces []piece, some float64) int {
	const farWider = 10
	for i, p := range pieces {
		for _, near := range pieces[max(0, i-1):min(len(pieces), i+2)] {
			if near.size > max(some, p.size) && p.to-p.from > farWider*(near.to-near.from) {
				return i
			}
		}
	}
	return -1
}

// size is that of the integrand at one share.
func (q *quadrature) size(s float64) float64 {
	u, slope := q.place(s)
	q.points[0] = u
	return math.Abs(q.f(q.points[:1])[0] * slope)
}

// measure applies the rule to two pieces at once. It returns a share at which the integrand has no value, or NaN.
func (q *quadrature) measure(a, b *piece) (undefined float64) {
	// From an end to the middle: the nodes, Kronrod's weights, and Gauss's.
	rule := [8][3]float64{
		{0.991455371120812639, 0.022935322010529225, 0}, {0.949107912342758525, 0.063092092629978553, 0.129484966168869693},
		{0.864864423359769073, 0.104790010322250184, 0}, {0.741531185599394440, 0.140653259715525919, 0.279705391489276668},
		{0.586087235467691130, 0.169004726639267903, 0}, {0.405845151377397167, 0.190350578064785410, 0.381830050505118945},
		{0.207784955007898468, 0.204432940075298892, 0}, {0, 0.209482141084727828, 0.417959183673469388},
	}
	var shares, slopes [2 * kronrodPoints]float64
	both := [2]*piece{a, b}
	for i := range shares {
		p, k := both[i/kronrodPoints], i%kronrodPoints
		node := math.Copysign(rule[min(k, kronrodPoints-1-k)][0], float64(k-kronrodPoints/2))
		shares[i] = (p.from+p.to)/2 + node*(p.to-p.from)/2
		q.points[i], slopes[i] = q.place(shares[i])
	}
	undefined = math.NaN()
	*a, *b = piece{from: a.from, to: a.to}, piece{from: b.from, to: b.to}
	for i, v := range q.f(q.points[:]) {
		p, k := both[i/kronrodPoints], i%kronrodPoints
		if v *= slopes[i]; !vector.IsFinite(v) {
			undefined = shares[i]
		} else if math.Abs(v) > q.peak {
			q.peak, q.peakAt = math.Abs(v), shares[i]
		}
		weights := rule[min(k, kronrodPoints-1-k)]
		v *= (p.to - p.from) / 2
		p.value, p.size, p.miss = p.value+weights[1]*v, p.size+weights[1]*math.Abs(v), p.miss+(weights[1]-weights[2])*v
	}
	a.miss, b.miss = math.Abs(a.miss), math.Abs(b.miss)
	return undefined
}

// trim ends the range where the integrand ceases to have a value, on the way from its peak to some share. It reports
// whether the integrand had died away by then.
func (q *quadrature) trim(undefined float64) bool {
	const halvings, negligible = 30, 1e-12
	defined := q.peakAt
	for range halvings {
		middle := (defined + undefined) / 2
		size := q.size(middle)
		if !vector.IsFinite(size) {
			undefined = middle
			continue
		}
		if defined = middle; size > q.peak {
			q.peak, q.peakAt = size, middle
		}
	}
	if undefined > defined {
		q.to = defined
	} else {
		q.from = defined
	}
	return q.peak > 0 && q.size(defined) <= negligible*q.peak
}
