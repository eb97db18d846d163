package formula

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/formula/roles"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/leastsq"
)

// openSpan is the span of a parameter with no natural range, as a multiple of its fitted magnitude.
const openSpan = 20

// spans gives each shape parameter the width of the range that it might have taken.
// docs/codes.md has the table that this follows.
func (m *model) spans(survey *leastsq.Survey, theta []float64) []leastsq.Span {
	var spans []leastsq.Span
	for parameter := range m.shape.All() {
		spans = append(spans, m.span(measuring{theta, survey}, parameter))
	}
	return spans
}

func (m *model) span(at measuring, parameter int) leastsq.Span {
	p, does, value := m.parameters[parameter], m.roles.Parameters[parameter], at.theta[parameter]
	span := leastsq.Span{Parameter: parameter, Name: p.Name}
	span.Jump = m.plan.Stride(at.theta, parameter, at.survey.Outline()).Jump
	span.Shifts = does.Role == roles.Phase || does.Role == roles.Offset
	switch does.Role {
	case roles.Frequency:
		span.Width, span.Position = at.frequencySpan(does.Wave, parameter)
		span.Phases = does.Wave.Phases
	case roles.Phase:
		span.Width = 2 * math.Pi / at.effect(does.Wave.A, parameter)
	case roles.Offset:
		for _, shift := range does.Shifts {
			span.Width = max(span.Width, at.offsetSpan(m.root, shift, parameter))
		}
		span.Open = span.Width == openSpan*math.Abs(value) // as for the km of x/(km + x), if x starts at 0
	default:
		span.Width, span.Open = openSpan*math.Abs(value), true
	}
	if does.Role != roles.Frequency { // spans are laid end to end, with 0 in the middle of one
		span.Position = math.Mod(1.5+math.Mod(value/span.Width, 1), 1)
	}
	if width := p.High - p.Low; finite(width) {
		span.Width, span.Position, span.Open = width, (value-p.Low)/width, false
	}
	return span
}

// frequencySpan runs up to half a turn between neighbouring rows, or further for a wave that is faster.
func (m measuring) frequencySpan(w *roles.Wave, parameter int) (width, position float64) {
	const pastNyquist = 1.01 // it was found on uneven x, or hinted
	width, position = math.Pi/m.gap(w.A.Derivative(parameter)), m.gap(w.A)/math.Pi
	if position > pastNyquist {
		wider := max(position, m.survey.Spacing().Gap/m.survey.Spacing().Fine)
		return width * wider, position / wider
	}
	return width, position
}

// measuring evaluates parts of a fitted formula over the data.
type measuring struct {
	theta  []float64
	survey *leastsq.Survey
}

// values leaves out the rows where n is not finite, but always has at least one value.
func (m measuring) values(n *Node) []float64 {
	values := slices.DeleteFunc(noiseless(newCurve(n, m.theta, nil), m.survey.Outline()).Y, math.IsNaN)
	if len(values) == 0 {
		return []float64{0}
	}
	return values
}

// effect is |∂n/∂θ|, for a derivative that does not vary with x.
func (m measuring) effect(n *Node, parameter int) float64 {
	return math.Abs(n.Derivative(parameter).At(m.theta, nil, 0))
}

// gap is how much n changes between neighbouring rows.
func (m measuring) gap(n *Node) float64 {
	values, s := m.values(n), m.survey
	if len(s.All.X) > 1 {
		slices.Sort(values)
		return leastsq.SpacingOf(values).Gap
	}
	return (floats.Max(values) - floats.Min(values)) * s.Spacing().Gap / (s.High[0] - s.Low[0])
}

// offsetSpan is the larger of the sum's range and its greatest magnitude, and at least 20 of the argument
// of any exp that the parameter shifts. These floors keep 1/(a + b·x) and exp(a + b·x) from beating a
// constant on noise. A location outside the data is a scale like any other, so its span is also at least
// 20 times its distance: otherwise the far tail of a Gaussian is a cheaper exponential than the exponential.
func (m measuring) offsetSpan(root *Node, shift roles.Shift, parameter int) float64 {
	sum := m.values(shift.Sum)
	low, high := floats.Min(sum), floats.Max(sum)
	span := max(high-low, high, -low, openSpan*max(low, -high)) / m.effect(shift.Term, parameter)
	for n := range root.Walk() {
		if !n.Varies || !n.Uses.Has(parameter) {
			continue
		}
		argument := n.A
		if n.Op == tree.Power && !n.A.Varies {
			argument = tree.Times(n.B, tree.Apply(tree.Log, n.A))
		} else if !n.Calls(tree.Exp) {
			continue
		}
		if !argument.Derivative(parameter).Varies {
			span = max(span, openSpan/m.effect(argument, parameter))
		}
	}
	return span
}
