package rowset

import "slices"

// SpansDecades reports whether x is like a sweep or a dilution series: never negative, over two decades wide, and
// with half of its positive values in the first tenth of its range.
func SpansDecades(x []float64) bool {
	const twoDecades, crowded, fewest = 100, 0.1, 5
	x = slices.Compact(slices.Sorted(slices.Values(x)))
	if x[0] == 0 {
		x = x[1:]
	}
	if len(x) < fewest || x[0] < 0 {
		return false
	}
	low, middle, high := x[0], x[(len(x)-1)/2], x[len(x)-1]
	return high >= twoDecades*low && middle < crowded*high
}
