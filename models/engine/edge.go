package engine

import (
	"math"
	"slices"

	"github.com/pithfit/pith/registry/exposure"
)

// A chance may reach 0 or 1 at a row, and a mean count 0. Such a row has no variance and so an endless weight,
// which pins the curve there: a descent cannot let go of it, and standard errors take it for a certainty.

// pinned lists the rows at which the curve is so near an end of its range that all the rows together would be
// most unlikely to show the difference.
func (d *Descent) pinned() (rows []int) {
	within, near := d.Scatter.Noise.Range(), 0.01/float64(d.Data.Len())
	exposures := exposure.Of(d.Data)
	for i, f := range d.Curve() {
		if min(f-within.Low, within.High-f)*exposure.At(exposures, i) < near {
			rows = append(rows, i)
		}
	}
	return rows
}

// unpin descends again from behind a barrier that is lowered by stages, and keeps the better of the two ends. A
// curve with a whole tail at the edge is there by its nature, and is left alone.
func (d *Descent) unpin(effort Effort) {
	places := map[float64]bool{}
	for _, row := range d.pinned() {
		places[d.curve[row]] = true
	}
	if len(places) == 0 || len(places) > len(d.Free) || d.Data.Len() > manyRows {
		return
	}
	before, logLikelihood := d.Values(), d.Scatter.LogLikelihood
	for _, d.barrier = range [...]float64{0.1, 0.01, 0.001, 0} {
		d.alternate(effort)
	}
	if !(d.Scatter.LogLikelihood >= logLikelihood) {
		d.reset(before)
		d.alternate(effort)
	}
}

// repel adds −barrier·ln(distance) to the loss, for each row and each end of the range.
func (d *Descent) repel(curve []float64) {
	const leastDistance = 1e-12
	w, within := d.Weights, d.Scatter.Noise.Range()
	if d.barrier == 0 || math.IsInf(w.Loss, 1) {
		return
	}
	for i, f := range curve {
		precision := w.Weight[i] * w.Weight[i]
		pull := precision * w.Residual[i]
		for _, end := range [...]struct{ distance, away float64 }{{f - within.Low, 1}, {within.High - f, -1}} {
			if distance := max(end.distance, leastDistance); !math.IsInf(distance, 1) {
				w.Loss -= d.barrier * math.Log(distance)
				pull += end.away * d.barrier / distance
				precision += d.barrier / (distance * distance)
			}
		}
		w.Residual[i], w.Weight[i] = pull/precision, math.Sqrt(precision)
	}
}

// discountPinned gives a pinned row no more weight than the heaviest of the others.
func (d *Descent) discountPinned() {
	pinned := d.pinned()
	if len(pinned) == 0 || len(pinned) == d.Data.Len() {
		return
	}
	others := slices.Clone(d.Weights.Weight)
	for _, row := range pinned {
		others[row] = 0
	}
	heaviest := slices.Max(others)
	for _, row := range pinned {
		d.Weights.Weight[row] = min(d.Weights.Weight[row], heaviest)
	}
	d.weighings++
}
