// Package feature reads things off a function of one x: its slope, its area, where it crosses a level and where
// it turns. It knows no formula and no fit.
package feature

import (
	"math"
	"slices"

	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
)

// Curve writes a function's value at each x to y. Where it has none, the value is not finite.
type Curve func(x, y []float64)

// At is the value at one x.
func (f Curve) At(x float64) float64 {
	pair := [2]float64{x}
	f(pair[:1], pair[1:])
	return pair[1]
}

// Over is the values at several.
func (f Curve) Over(x []float64) []float64 {
	y := make([]float64, len(x))
	f(x, y)
	return y
}

// Grid is ascending values of x, close enough to show whatever the data could. It follows their spacing, so it is
// as good for doses that span decades as for even steps.
type Grid []float64

const leastPoints, mostPoints = 512, 8192

// NewGrid makes the grid for some x in ascending order. There must be at least one.
func NewGrid(ascending []float64) Grid {
	last := ascending[len(ascending)-1]
	var marks []float64
	for i := 0; i < len(ascending); i += len(ascending)/mostPoints + 1 {
		marks = append(marks, ascending[i])
	}
	marks = slices.Compact(append(marks, last))
	steps := max(2, leastPoints/len(marks))
	var grid Grid
	for i, from := range marks[:len(marks)-1] {
		for step := range steps {
			grid = append(grid, from+(marks[i+1]-from)*float64(step)/float64(steps))
		}
	}
	return slices.Compact(append(grid, last))
}

// Range is that of the data.
func (g Grid) Range() registry.Interval { return registry.Interval{Low: g[0], High: g[len(g)-1]} }

// Holds reports whether x is within the range of the data.
func (g Grid) Holds(x float64) bool { return g[0] <= x && x <= g[len(g)-1] }

// beyondShare is the spacing outside the data, as a share of the distance from them.
const beyondShare = 0.02

// Spacing is a distance near x over which the curve should be all but straight.
func (g Grid) Spacing(x float64) float64 {
	if len(g) == 1 {
		return beyondShare * max(math.Abs(x), math.Abs(g[0]), math.SmallestNonzeroFloat32)
	}
	at, _ := slices.BinarySearch(g, x)
	at = max(1, min(at, len(g)-1))
	// Two x that happen to be close say nothing of the curve.
	const neighbours = 8
	from, to := max(0, at-neighbours), min(len(g)-1, at+neighbours)
	return max((g[to]-g[from])/float64(to-from), beyondShare*max(g[0]-x, x-g[len(g)-1]))
}

// Within returns the points for a search of some range, which may reach beyond the data. An infinite end is
// followed until it is a million times as far off as the data are wide.
func (g Grid) Within(within registry.Interval) []float64 {
	const furthest = 1e6
	reach := furthest * max(g[len(g)-1]-g[0], g.Spacing(g[0]))
	low, high := within.Low, within.High
	if !vector.IsFinite(low) {
		low = min(g[0], high) - reach
	}
	if !vector.IsFinite(high) {
		high = max(g[len(g)-1], low) + reach
	}
	points := []float64{low, high}
	keep := func(x float64) {
		if low < x && x < high {
			points = append(points, x)
		}
	}
	for x := g[0]; x > low && x-g.Spacing(x) < x; x -= g.Spacing(x) {
		keep(x)
	}
	for x := g[len(g)-1]; x < high && x+g.Spacing(x) > x; x += g.Spacing(x) {
		keep(x)
	}
	for _, x := range g {
		keep(x)
	}
	slices.Sort(points)
	return slices.Compact(points)
}
