// Package odr is orthogonal distance regression: what it takes to fit a curve to rows whose x has errors too.
//
// Each row is taken to come from its foot, the point of the curve that is nearest to it when both ways are measured
// in their errors. The curve's tangent there turns the error of x into one of y. A fit that also takes the slopes of
// its parameters at the feet descends to the least sum of squared distances, which reweighting alone does not.
package odr

import (
	"errors"
	"fmt"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/censor"
)

// Role is that of a column with the standard deviation of each row's x. A row with 0 has an exact x.
const Role registry.Role = "sigma_x"

// Bars is the error bars of x, or nil.
func Bars(data *registry.Data) []float64 { return data.Roles[Role].Values }

// Check says why the error bars of x cannot be used, or returns nil, as it does if there are none.
func Check(data *registry.Data) error {
	bars := Bars(data)
	switch {
	case bars == nil:
		return nil
	case len(data.Predictors()) > 1:
		return errors.New("error bars of x need one x column")
	case data.OutOf != nil:
		return errors.New("successes out of a total cannot be fitted with error bars of x")
	case censor.Any(data):
		return errors.New("rows that are only past a limit cannot be fitted with error bars of x")
	}
	for i, bar := range bars {
		if bar < 0 {
			return fmt.Errorf("error bars of x cannot be negative, and %s has %g", data.RowName(i), bar)
		}
	}
	return nil
}

// A Curve writes to y each row's own curve at that row of x. It may keep x.
type Curve func(x, y []float64)

// A Noise is in x as well as in y. Its methods are still given the curve at the measured x.
type Noise interface {
	registry.Noise
	// About returns the noise about one curve. values may be nil if they are still to be estimated.
	About(curve Curve, values []float64) Noise
	// Feet is nil unless the noise came from About. Until then it knows only the errors of y.
	Feet() *Feet
}

// FeetOf returns the feet of the rows in order of x, or nil if there are none. s may be nil.
func FeetOf(s *registry.Scatter) *Feet {
	if s != nil {
		if noise, ok := s.Noise.(Noise); ok {
			return noise.Feet()
		}
	}
	return nil
}

// Project makes a noise that is in x too the noise about a fitted curve, and leaves any other as it is.
func Project(s *registry.Scatter, curve registry.Curve, data *registry.Data) {
	noise, ok := s.Noise.(Noise)
	if !ok {
		return
	}
	ordered, _ := data.InOrder()
	s.Noise = noise.About(func(x, y []float64) { curve.Predict(append([][]float64{x}, ordered.X[1:]...), y, nil) }, s.Values)
}
