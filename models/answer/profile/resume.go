package profile

import (
	"cmp"
	"math"
	"slices"
)

// resume goes on from the furthest of some points that other walks found inside, if that is past an end. A region
// that bends back on itself, or runs off to infinity, has parts that no one walk reaches.
func (w *walk) resume(end End, trail []Footprint) End {
	const clearly, mostStarts = 1.001, 3
	reached := w.origin.value
	if !math.IsNaN(end.Value) {
		reached += clearly * (end.Value - reached)
	}
	var beyond []point
	for _, footprint := range trail {
		if value := w.value(footprint.theta); w.past(value, reached) && finite(value) {
			beyond = append(beyond, point{theta: footprint.theta, noise: footprint.noise, value: value})
		}
	}
	slices.SortStableFunc(beyond, func(a, b point) int { return cmp.Compare(w.distance(b.value), w.distance(a.value)) })
	for _, start := range beyond[:min(len(beyond), mostStarts)] {
		at := w.measure(start.theta, start.noise)
		at.value = start.value
		if at = w.descend(at, w.goalFrom(w.origin, start.value)); at != nil && w.rise(at) < 1 {
			w.record(start.value, at)
			return w.run(w.propose())
		}
	}
	return end
}
