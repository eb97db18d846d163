package peaks

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
)

var errFewRows = errors.New("needs two rows for each parameter")

// summarise gives a scorer the heights and the baseline's coefficients as linear parameters, and the rest as shapes.
func (s *spectrum) summarise(t *trial) (*registry.CurveSummary, error) {
	n, p, survey := s.data.Len(), len(t.theta), leastsq.SurveyOf(s.data)
	residual := t.triangle.Columns[p]
	summary := &registry.CurveSummary{
		N: n, P: p, RSS: vector.Dot(residual, residual), Constant: t.Baseline.powers() > 0,
		Reach: survey.Reach, Resolution: survey.Resolution,
	}
	if t.scatter != nil {
		if t.scatter.Rows < float64(p)+0.5 {
			return nil, errFewRows
		}
		summary.RSS, summary.Reach = float64(n-p)*t.weights.Variance(p), t.weights.Reach(t.target)
	}
	var linear, shapes []int
	for i := range p {
		parameter := (i + p - t.Baseline.size()) % p // from the constant term
		if t.isLinear(parameter) {
			linear = append(linear, parameter)
		} else {
			shapes = append(shapes, parameter)
		}
	}
	ordered := s.reorder(t, slices.Concat(linear, shapes))
	summary.Coordinates = make([]float64, len(linear))
	for j, parameter := range linear {
		vector.AddScaled(summary.Coordinates, ordered.Columns[j][:len(linear)], t.theta[parameter])
	}
	signal := summary.Coordinates
	if summary.Constant {
		signal = signal[1:]
	}
	summary.Q, summary.Total = len(signal), summary.RSS+vector.Dot(signal, signal)
	low, high := s.bounds(t.model)
	names := t.names()
	for j, parameter := range shapes {
		span, position := spanOf(t.theta[parameter], low[parameter], high[parameter], names[parameter][0] != 'c')
		own := math.Abs(ordered.Columns[len(linear)+j][len(linear)+j])
		summary.Shapes = append(summary.Shapes, registry.Shape{Name: names[parameter], Length: span * own, Position: position})
	}
	return summary, nil
}

// spanOf is the range that a value might have taken. A scale is as likely in one decade of its bounds as in another.
func spanOf(value, low, high float64, mayBeScale bool) (span, position float64) {
	if mayBeScale && low > 0 {
		return value * math.Log(high/low), math.Log(value/low) / math.Log(high/low)
	}
	return high - low, (value - low) / (high - low)
}

// redundantShare is how little of its effect may be a parameter's own before it has none.
const redundantShare = 1e-10

// reorder returns the triangle of some of a trial's slopes, in a given order.
func (s *spectrum) reorder(t *trial, parameters []int) *leastsq.Triangle {
	size := len(t.theta)
	columns := s.block.Cleared(len(parameters), size+len(parameters))
	for j, parameter := range parameters {
		copy(columns[j], t.triangle.Columns[parameter][:size])
		columns[j][size+j] = redundantShare * floats.Norm(columns[j], 2)
	}
	var ordered leastsq.Triangle
	ordered.Reset(len(parameters))
	ordered.Absorb(columns)
	return &ordered
}

// root is a square root of the covariance of a scored trial's parameters.
func (s *spectrum) root(t *trial) [][]float64 {
	root := s.reorder(t, t.all()).Inverse(len(t.theta))
	for _, row := range root {
		floats.Scale(t.fit.Summary.Curve.Sigma(), row)
	}
	return root
}
