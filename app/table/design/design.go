// Package design tells, from the values in a column, whether an experimenter set them or measured them.
//
// Set values have a pattern that noise would break: even steps, or a few levels that are each repeated.
// Every function passes over NaN, and stops at the first sign that the pattern is not there.
package design

import (
	"iter"
	"maps"
	"math"
	"slices"
)

// steps gives each value and the one before it.
func steps(values []float64) iter.Seq2[float64, float64] {
	return func(yield func(previous, v float64) bool) {
		previous := math.NaN()
		for _, v := range values {
			if math.IsNaN(v) {
				continue
			}
			if !math.IsNaN(previous) && !yield(previous, v) {
				return
			}
			previous = v
		}
	}
}

// IsConstant reports whether there are several values, all the same.
func IsConstant(values []float64) bool {
	count := 0
	for previous, v := range steps(values) {
		if count++; v != previous {
			return false
		}
	}
	return count >= 2
}

// IsOrdered reports whether the values never fall, or never rise.
func IsOrdered(values []float64) bool {
	rose, fell := false, false
	for previous, v := range steps(values) {
		rose = rose || v > previous
		fell = fell || v < previous
		if rose && fell {
			return false
		}
	}
	return true
}

// IsWholeWithin reports whether the values are all whole numbers from low to high.
func IsWholeWithin(values []float64, low, high float64) bool {
	return !slices.ContainsFunc(values, func(v float64) bool { return v < low || v > high || v > math.Floor(v) })
}

// Counts reports whether the values go up in ones from 0 or 1, perhaps starting again.
func Counts(values []float64) bool {
	if len(values) == 0 || values[0] != 0 && values[0] != 1 {
		return false
	}
	for previous, v := range steps(values) {
		if v != previous+1 && (v != values[0] || v == previous) {
			return false
		}
	}
	return true
}

// WasSet reports whether the values are evenly spaced, a series of dilutions, or repeated levels.
func WasSet(values []float64) bool {
	difference := func(previous, v float64) float64 { return v - previous }
	ratio := func(previous, v float64) float64 { return math.Log(v / previous) }
	return isRegular(values, difference) || isRegular(values, ratio) || HasLevels(values)
}

// isRegular reports whether there are several steps, all of one size but for rounding in print.
func isRegular(values []float64, size func(previous, v float64) float64) bool {
	const fewest, rounding = 4, 2e-3
	first, count := 0.0, 0
	for previous, v := range steps(values) {
		if count++; count == 1 {
			first = size(previous, v)
		}
		if alike := math.Abs(size(previous, v)-first) < rounding*math.Abs(first); !alike {
			return false
		}
	}
	return count >= fewest
}

// levels counts each different value, or returns nil if there are more than half as many as rows.
func levels(values []float64) map[float64]int {
	const most = 1000
	counts := map[float64]int{}
	for _, v := range values {
		if !math.IsNaN(v) {
			counts[v]++
		}
		if len(counts) > min(most, len(values)/2) {
			return nil
		}
	}
	return counts
}

// HasRepeats reports whether the values occur twice or more on average.
func HasRepeats(values []float64) bool { return levels(values) != nil }

// fewestLevels is one more than a yes or a no has.
const fewestLevels = 3

// IsBalanced reports whether there are a few levels, each repeated equally often.
func IsBalanced(values []float64) bool {
	counts := slices.Collect(maps.Values(levels(values)))
	return len(counts) >= fewestLevels && slices.Min(counts) == slices.Max(counts) && counts[0] > 1
}

// HasLevels reports whether there are a few levels, each repeated, that are balanced, sorted or swept through.
func HasLevels(values []float64) bool {
	counts := slices.Collect(maps.Values(levels(values)))
	if len(counts) < fewestLevels || slices.Min(counts) < 2 {
		return false
	}
	return slices.Min(counts) == slices.Max(counts) || IsOrdered(values) || sweepStarts(values) != nil
}

// sweepStarts gives the rows at which the values go back to start again, if all between are sweeps one way.
// Otherwise it returns nil.
func sweepStarts(values []float64) []int {
	if starts := restarts(values, 1); starts != nil {
		return starts
	}
	return restarts(values, -1)
}

// restarts is sweepStarts for sweeps in the direction of sign.
func restarts(values []float64, sign float64) []int {
	const fewestMoves = 2 // a sweep has three values or more
	const oneShortIn = 10
	var starts []int
	previous := math.NaN()
	moves, short := 0, 0 // short counts the sweeps that ended early, as when a subject drops out
	for row, v := range values {
		switch step := sign * (v - previous); {
		case math.IsNaN(v):
			continue
		case step > 0:
			moves++
		case step < 0:
			starts = append(starts, row)
			if moves < fewestMoves {
				short++
			}
			if moves = 0; short > 2+len(starts)/oneShortIn {
				return nil
			}
		}
		previous = v
	}
	if moves < fewestMoves {
		short++
	}
	if short > len(starts)/oneShortIn {
		return nil
	}
	return starts
}

// IsFixedInSweeps reports whether some values change only where another column starts its sweep again.
func IsFixedInSweeps(values, swept []float64) bool {
	var changes []int
	for row := 1; row < len(values); row++ {
		if math.Abs(values[row]-values[row-1]) > 0 {
			changes = append(changes, row)
		}
		if len(changes) > 1+row/3 { // too often, even if the first sweep is short
			return false
		}
	}
	starts := sweepStarts(swept)
	isWithin := func(row int) bool {
		_, isStart := slices.BinarySearch(starts, row)
		return !isStart
	}
	return starts != nil && !slices.ContainsFunc(changes, isWithin)
}

// ChangesSeldom reports whether the values stay the same for four rows or more on average.
func ChangesSeldom(values []float64) bool {
	runs := 1
	for previous, v := range steps(values) {
		if v != previous {
			runs++
		}
	}
	return 4*runs <= len(values)
}

// KeepPace reports whether two clocks run at one rate: they stay on a line but for rounding, or nearly all their steps
// are in one ratio, as when one of them starts again.
func KeepPace(a, b []float64) bool {
	first, last := 0, len(a)-1
	for first < last && math.IsNaN(a[first]+b[first]) {
		first++
	}
	for first < last && math.IsNaN(a[last]+b[last]) {
		last--
	}
	if last-first < 2 {
		return false
	}
	const slack = 0.02
	span := b[last] - b[first]
	rate, early := span/(a[last]-a[first]), (b[first+2]-b[first+1])/(a[first+2]-a[first+1])
	isOnLine, inRatio := rate > 0 && !math.IsInf(rate, 0), 0
	tick := smallestStep(b) + rate*smallestStep(a)
	isCoarse := last-first >= 20 && IsOrdered(a) && IsOrdered(b) && 4*tick < span
	for row := first + 1; row <= last; row++ {
		off := math.Abs(b[row] - b[first] - rate*(a[row]-a[first]))
		if off > slack*span && (!isCoarse || off > tick) {
			isOnLine = false
		}
		if math.Abs((b[row]-b[row-1])/(a[row]-a[row-1])-early) < slack*early {
			inRatio++
		}
	}
	return isOnLine || 4*inRatio >= 3*(last-first)
}

func smallestStep(values []float64) float64 {
	smallest := math.Inf(1)
	for previous, v := range steps(values) {
		if v != previous {
			smallest = min(smallest, math.Abs(v-previous))
		}
	}
	return smallest
}
