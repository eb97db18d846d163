package likelihood

import (
	"math"
	"slices"

	"github.com/pithfit/pith/registry"
)

// A chance may reach 0 or 1 at a row, and a mean count 0. Such a row has no variance and so an endless weight,
// which pins the curve there: a descent cannot let go of it, and standard errors take it for a certainty.

// pinned lists the rows at which the curve is so near an end of its range that all the rows together would be
// most unlikely to show the difference.
func (d *descent) pinned(within registry.Interval) (rows []int) {
	near := 0.01 / float64(len(d.curve))
	for i, f := range d.curve {
		if min(f-within.Low, within.High-f) < near {
			rows = append(rows, i)
		}
	}
	return rows
}

// unpin descends again from behind a barrier that is lowered by stages, and keeps the better of the two ends. A
// curve with a whole tail at the edge is there by its nature, and is left alone.
func (d *descent) unpin(scatter *registry.Scatter) {
	places := map[float64]bool{}
	for _, row := range d.pinned(scatter.Noise.Range()) {
		places[d.curve[row]] = true
	}
	if len(places) == 0 || len(places) > len(d.Free) || len(d.curve) > manyRows {
		return
	}
	before, logLikelihood := slices.Clone(d.theta), scatter.LogLikelihood
	for _, d.barrier = range [...]float64{0.1, 0.01, 0.001, 0} {
		d.maximise(scatter)
	}
	if !(scatter.LogLikelihood >= logLikelihood) {
		d.theta = before
		d.evaluate(d.curve, d.theta)
		d.maximise(scatter)
	}
}

// repel adds −barrier·ln(distance) to the loss, for each row and each end of the range.
func (d *descent) repel(curve []float64, within registry.Interval) {
	const leastDistance = 1e-12
	if d.barrier == 0 || math.IsInf(d.weights.Loss, 1) {
		return
	}
	for i, f := range curve {
		precision := d.weights.Weight[i] * d.weights.Weight[i]
		pull := precision * d.weights.Residual[i]
		for _, end := range [...]struct{ distance, away float64 }{{f - within.Low, 1}, {within.High - f, -1}} {
			if distance := max(end.distance, leastDistance); !math.IsInf(distance, 1) {
				d.weights.Loss -= d.barrier * math.Log(distance)
				pull += end.away * d.barrier / distance
				precision += d.barrier / (distance * distance)
			}
		}
		d.weights.Residual[i], d.weights.Weight[i] = pull/precision, math.Sqrt(precision)
	}
}

// doubtPinned gives a pinned row no more weight than the heaviest of the others.
func (d *descent) doubtPinned(within registry.Interval) {
	pinned := d.pinned(within)
	if len(pinned) == 0 || len(pinned) == len(d.curve) {
		return
	}
	others := slices.Clone(d.weights.Weight)
	for _, row := range pinned {
		others[row] = 0
	}
	heaviest := slices.Max(others)
	for _, row := range pinned {
		d.weights.Weight[row] = min(d.weights.Weight[row], heaviest)
	}
	d.factorise()
}
