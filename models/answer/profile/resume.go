package profile

import (
	"cmp"
	"math"
	"slices"

	"github.com/pithfit/pith/models/vector"
)

const (
	clearly    = 1.001 // times as far as an end, for a point to be past it
	mostStarts = 3
)

// resume goes on from the furthest of some points that other walks found inside, if that is past an end. A region
// that bends back on itself, or runs off to infinity, has parts that no one walk reaches.
func (w *walk) resume(end End, trail []Footprint) End {
	reached := w.origin.value
	if !math.IsNaN(end.Value) {
		reached += clearly * (end.Value - reached)
	}
	var beyond []point
	for _, footprint := range trail {
		if value := w.value(footprint.theta); w.past(value, reached) && vector.IsFinite(value) && !w.isMirrored(value, end) {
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

// isMirrored reports whether a value has the other sign from the fit's, though the walk ended short of zero. Such a
// point is the fit's own region under another name, as a wave is with its amplitude negated and half a turn more.
func (w *walk) isMirrored(value float64, end End) bool {
	return value*w.origin.value < 0 && end.Value*w.origin.value > 0
}

// trailTo is the trail of a walk that has ended.
func (w *walk) trailTo(end End) []Footprint {
	if last := len(w.trail) - 1; last >= 0 && math.IsInf(end.Value, 0) {
		w.trail[last].remote = true
	}
	return w.trail
}

// remotest picks, of the points at which a parameter has run off, the few where the quantity is furthest one way.
func (s *solver) remotest(direction float64, trail []Footprint) (starts []point) {
	for _, footprint := range trail {
		if !footprint.remote {
			continue
		}
		if value := s.value(footprint.theta); vector.IsFinite(value) {
			starts = append(starts, point{theta: footprint.theta, noise: footprint.noise, value: value})
		}
	}
	slices.SortStableFunc(starts, func(a, b point) int { return cmp.Compare(direction*b.value, direction*a.value) })
	return starts[:min(len(starts), mostStarts)]
}

// outflank tries to get past an end from a point where another parameter has run off to infinity. The region there
// is a valley of its own, which may reach further than the fit's does.
func (w *walk) outflank(end End, start point) End {
	beyond := end.Value + w.direction*(clearly-1)*min(w.distance(end.Value), math.Abs(end.Value))
	if !vector.IsFinite(end.Value) || end.Edge || w.past(beyond, w.bound()) || w.isMirrored(start.value, end) {
		return end
	}
	at := w.measure(start.theta, start.noise)
	at.value = start.value
	if at = w.descend(at, w.goalFrom(w.origin, start.value)); at == nil || w.rise(at) >= 1 {
		return end
	}
	w.record(at.value, at)
	w.holdIdle()
	if at = w.visit(beyond); at == nil || w.rise(at) >= 1 {
		return end
	}
	w.record(beyond, at)
	return w.run(w.propose())
}
