// Package censor describes rows whose y is not a measurement but a limit that the value is past, as with <3 or a
// part that outlasted its test. docs/methods/censored.md has the method.
package censor

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/pithfit/pith/registry"
)

// Role is that of the column that has each row's [Side]. Make it with [Column].
const Role registry.Role = "limit"

// Side is how a row's value stands to its y.
type Side uint8

// The sides. Whether the limit itself is included matters only for counts.
const (
	Measured Side = iota
	Below
	AtMost
	Above
	AtLeast
)

// String is the sign that is written before the limit.
func (s Side) String() string { return [...]string{"", "<", "≤", ">", "≥"}[s] }

// Direction is −1 if the value is below the limit, 1 if it is above, and 0 if it was measured.
func (s Side) Direction() float64 { return [...]float64{0, -1, -1, 1, 1}[s] }

// Opposite is the side after a change of sign.
func (s Side) Opposite() Side { return [...]Side{Measured, Above, AtLeast, Below, AtMost}[s] }

// Column makes the column for [Role].
func Column(sides []Side) registry.Column {
	column := registry.Column{Values: make([]float64, len(sides))}
	for side := range AtLeast + 1 {
		column.Labels = append(column.Labels, side.String())
	}
	for row, side := range sides {
		column.Values[row] = float64(side)
	}
	return column
}

// Sides has the side of each row, or is nil if every row was measured. It must not be changed.
func Sides(data *registry.Data) []Side {
	column, has := data.Roles[Role]
	if !has {
		return nil
	}
	type key struct{}
	return registry.Shared(data, key{}, func() (sides []Side) {
		if !slices.ContainsFunc(column.Values, func(v float64) bool { return v != 0 }) {
			return nil
		}
		for _, v := range column.Values {
			sides = append(sides, Side(v))
		}
		return sides
	})
}

// Any reports whether some row is a limit.
func Any(data *registry.Data) bool { return Sides(data) != nil }

// At is the side of one row.
func At(data *registry.Data, row int) Side {
	if sides := Sides(data); sides != nil {
		return sides[row]
	}
	return Measured
}

// Count is how many rows are limits.
func Count(data *registry.Data) int { return data.Len() - Without(data).Len() }

// Without returns the rows that were measured, which is data itself if they all were.
func Without(data *registry.Data) *registry.Data {
	if !Any(data) {
		return data
	}
	type key struct{}
	return registry.Shared(data, key{}, func() *registry.Data { return data.Subset(MeasuredRows(data)) })
}

// Check refuses data whose limits leave too few measurements to place a curve and to size its noise.
func Check(data *registry.Data) error {
	if !Any(data) || Without(data).Len() >= 2 {
		return nil
	}
	const problem = "%d of the %d values of %s are only limits, and a curve needs at least 2 that were measured"
	return fmt.Errorf(problem, Count(data), data.Len(), cmp.Or(data.YName, "y"))
}

// MeasuredRows lists the rows that are not limits.
func MeasuredRows(data *registry.Data) []int32 {
	rows, sides := make([]int32, 0, data.Len()), Sides(data)
	for row := range int32(data.Len()) {
		if sides == nil || sides[row] == Measured {
			rows = append(rows, row)
		}
	}
	return rows
}

// Noise is a noise whose likelihood has, for each limit, the chance of a value past it. The Loss of its weights is
// exactly −ln of that likelihood. On data with limits, any other noise is refused.
type Noise interface {
	registry.Noise
	// Measured counts the rows that are not limits. A fit's parameters are priced as if there were no others.
	Measured() int
	// Complete is Weigh as if every row had been measured, for tests of the residuals. Each limit has a residual
	// drawn from what the noise allows past it, the same at every call.
	Complete(curve, values []float64, into *registry.Weights)
	// Coupling says how the best curve depends on the noise's values, as it does once there are limits. With slopes
	// J and these columns U, the information in the curve's parameters is less by (JᵀU)(JᵀU)ᵀ than if those values
	// were known.
	Coupling(curve, values []float64) [][]float64
}
