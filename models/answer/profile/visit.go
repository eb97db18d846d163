package profile

import (
	"cmp"
	"math"
	"slices"

	"github.com/pithfit/pith/models/vector"
)

// goalFrom allows a miss that is small beside the step, and beside the value itself.
func (w *walk) goalFrom(from *point, value float64) goal {
	const slack, roundingError = 1e-6, 1e-11
	step := min(math.Abs(value-from.value), cmp.Or(math.Abs(value), w.scale))
	return goal{value, max(slack*step, roundingError*math.Abs(value))}
}

// visit finds the best point with some value, or returns nil if none is possible.
func (w *walk) visit(value float64) *point {
	const plausible = 2
	from := w.inside
	if near := w.nearest(); math.Abs(value-near.value) < math.Abs(value-from.value) && value != w.fence {
		from = near
	}
	to := w.goalFrom(from, value)
	var best *point
	try := func(tangent []float64) bool {
		for _, guess := range w.guesses(from, tangent, value) {
			if trial := w.place(guess, tangent, to, from.noise); trial != nil && (best == nil || trial.loss < best.loss) {
				best = trial
			}
			if best != nil && w.rise(best) < plausible {
				return true
			}
		}
		return false
	}
	if !try(from.tangent) {
		// A parameter that has all but no effect would have to move much too far for the tangent to hold.
		try(w.aimFrom(from.linear, valleyDamping).tangent)
	}
	return w.descend(best, to)
}

// guesses carries a point's parameters on to another value of the quantity. A valley that is straight in none of
// them is often so in the logarithms of the quantity, the parameters, or both.
func (w *walk) guesses(from *point, tangent []float64, value float64) [][]float64 {
	changes := []float64{value - from.value}
	if ratio := value / from.value; ratio > 0 && vector.IsFinite(ratio) {
		changes = append(changes, from.value*math.Log(ratio))
	}
	var guesses [][]float64
	for _, change := range changes {
		multiplied := make([]float64, len(from.theta))
		for index, v := range from.theta {
			if multiplied[index] = tangent[index] * change; v != 0 {
				multiplied[index] = v * math.Expm1(multiplied[index]/v)
			}
		}
		guesses = append(guesses, w.moved(from.theta, tangent, change), w.moved(from.theta, multiplied, 1))
	}
	return append(guesses, slices.Clone(from.theta))
}
