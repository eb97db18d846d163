package analysis

import (
	"fmt"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
)

// ParseX reads a value of x as a user types it: a number or, if x has a time axis, a date or time.
// axis may be nil.
func ParseX(text string, axis *table.Axis) (float64, error) {
	text = strings.TrimSpace(text)
	if v, err := strconv.ParseFloat(strings.ReplaceAll(text, "−", "-"), 64); err == nil && vector.IsFinite(v) {
		return v, nil
	}
	if axis == nil {
		return 0, fmt.Errorf("%q is not a number", prose.Shorten(text, 40))
	}
	return axis.ValueOf(text)
}

// Steps returns n evenly spaced values over an interval, for n of 2 or more.
func Steps(r registry.Interval, n int) []float64 {
	x := make([]float64, n)
	for i := range x {
		x[i] = r.Low + (r.High-r.Low)*float64(i)/float64(n-1) // dividing last gives 0.3 and not 0.30000000000000004
	}
	x[n-1] = r.High
	return x
}

// extents returns the range of each x column.
func extents(data *registry.Data) []registry.Interval {
	type key struct{}
	return registry.Shared(data, key{}, func() []registry.Interval {
		ranges := make([]registry.Interval, len(data.X))
		for j, column := range data.X {
			ranges[j] = registry.Interval{Low: floats.Min(column), High: floats.Max(column)}
		}
		return ranges
	})
}

// Outside reports whether a row of x, which has one slice a column, lies beyond the data.
func (r *Result) Outside(x [][]float64, row int) bool { return r.beyond(x, row) > 0 }

// beyond is how far a row of x lies outside the data, as a share of their range.
func (r *Result) beyond(x [][]float64, row int) float64 {
	furthest := 0.0
	for j, extent := range extents(r.Data) {
		if v := x[j][row]; !extent.Holds(v) {
			furthest = max(furthest, max(extent.Low-v, v-extent.High)/(extent.High-extent.Low))
		}
	}
	return furthest
}
