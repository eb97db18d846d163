package formula

import (
	"context"
	"math"

	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/registry"
)

// This file is for callers that find a formula's values by a descent of their own.

// At returns the solution with theta exactly as given, for the formula as written.
func (f *Formula) At(ctx context.Context, data *registry.Data, theta []float64) (*Solution, error) {
	plain, err := f.prepare(data, f.effort())
	if err != nil {
		return nil, err
	}
	if err := plain.checkStart(theta); err != nil {
		return nil, err
	}
	return plain.at(ctx, theta), nil
}

// Linear is the free parameters in which the formula is linear.
func (s *Solution) Linear() tree.Set { return s.linear }

// Poles returns a function that finds an x within the data at which the curve is infinite, or else NaN.
func (s *Solution) Poles() func(theta []float64) float64 {
	poles := newPoleFinder(s.model, s.survey)
	if poles == nil {
		return func([]float64) float64 { return math.NaN() }
	}
	return func(theta []float64) float64 { return s.frame.origin + s.frame.unit*poles.find(theta) }
}

// Curves returns a maker of curves that share one compiled formula with some number of parameters. Each has its
// own values, and a square root of their covariance or nil.
func Curves(root *Node, parameters int) func(theta []float64, spread [][]float64) registry.Curve {
	compiled := newCurve(root, make([]float64, parameters), nil)
	return func(theta []float64, spread [][]float64) registry.Curve {
		own := *compiled
		own.theta, own.spread = theta, spread
		return &own
	}
}
