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
func (s *spectrum) summarise(t *trial) *registry.CurveSummary {
	summary, p := t.optimum.Totals, len(t.theta)
	summary.Constant = t.Baseline.powers() > 0
	var linear, shapes []int
	for i := range p {
		parameter := (i + p - t.Baseline.size()) % p // from the constant term
		if t.isLinear(parameter) {
			linear = append(linear, parameter)
		} else if !s.isPinned(t.model, parameter) {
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
	for j, parameter := range shapes {
		p := t.optimum.Parameters[parameter]
		if p.Name[0] == 'c' { // a place was chosen by eye, so it is no cheaper to send
			p.Bounds = registry.Interval{Low: s.low, High: s.high}
		}
		span := spanOf(parameter, p, t.theta[parameter])
		own := math.Abs(ordered.Columns[len(linear)+j][len(linear)+j])
		summary.Shapes = append(summary.Shapes, registry.Shape{Name: span.Name, Length: span.Width * own, Position: span.Position})
	}
	return &summary
}

// spanOf is the range that a value might have taken. A scale, which a centre never is, is as likely in one decade
// of its bounds as in another.
func spanOf(index int, p registry.ModelParameter, value float64) leastsq.Span {
	low, high := p.Bounds.Low, p.Bounds.High
	span := leastsq.Span{Parameter: index, Name: p.Name, Width: high - low, Position: (value - low) / (high - low)}
	if p.Name[0] != 'c' && low > 0 {
		span.Width, span.Position = value*math.Log(high/low), math.Log(value/low)/math.Log(high/low)
	}
	return span
}

// redundantShare is how little of its effect may be a parameter's own before it has none.
const redundantShare = 1e-10

// reorder returns the triangle of some of a trial's slopes, in a given order.
func (s *spectrum) reorder(t *trial, parameters []int) *leastsq.Triangle {
	columns := make([][]float64, len(parameters))
	for j, parameter := range parameters {
		columns[j] = t.optimum.Slope(t.optimum.Groups[0], parameter)
	}
	return s.memory.Reduce(columns, len(columns), redundantShare)
}

func (m model) all() []int {
	all := make([]int, len(m.theta))
	for i := range all {
		all[i] = i
	}
	return all
}

// root is a square root of the covariance of a scored trial's parameters.
func (s *spectrum) root(t *trial) [][]float64 {
	isPinned := func(parameter int) bool { return s.isPinned(t.model, parameter) }
	free := slices.DeleteFunc(t.all(), isPinned)
	root := s.reorder(t, free).Inverse(len(free))
	for parameter := range t.theta {
		if isPinned(parameter) {
			root = slices.Insert(root, parameter, make([]float64, len(free)))
		}
		floats.Scale(t.fit.Summary.Curve.Sigma(), root[parameter])
	}
	return root
}
