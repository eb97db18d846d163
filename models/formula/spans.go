package formula

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/formula/roles"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
)

// spans gives each shape parameter the width of the range that it might have taken.
// docs/methods/codes.md has the table that this follows.
func (s *setting) spans(theta []float64) []leastsq.Span {
	var spans []leastsq.Span
	for parameter := range s.shape.All() {
		does := s.roles.Parameters[parameter]
		if typed := s.formula.unanchored; typed != nil && typed.Parameters[parameter].Role == roles.Scale {
			does.Role = roles.Scale // anchoring may have added it to something
		}
		spans = append(spans, s.span(measuring{theta, s.survey}, parameter, does))
	}
	return spans
}

func (m *model) span(at measuring, parameter int, does roles.Parameter) leastsq.Span {
	p, value := m.parameters[parameter], at.theta[parameter]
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
			if width, outside := at.offsetSpan(m.root, shift, parameter); width > span.Width {
				span.Width, span.Open = width, outside
			}
		}
	}
	if does.Role == roles.Scale || math.IsInf(span.Width, 0) { // an offset with no effect may still have one as a scale
		span.Width, span.Open = leastsq.OpenSpan*math.Abs(value), true
	}
	if does.Role != roles.Frequency { // spans are laid end to end, with 0 in the middle of one
		span.Position = math.Mod(1.5+math.Mod(value/span.Width, 1), 1)
	}
	if width := p.High - p.Low; vector.IsFinite(width) {
		span.Width, span.Position, span.Open = width, (value-p.Low)/width, false
	}
	return span
}

// withholdDiscounts charges in full for each shape parameter that is troubled, or is a scale that could be zero.
//
// On the way to a limit, rounding decides where the search stops, and with that every standard error and the length of
// whatever is undetermined. So there the price goes by neither.
func (f *fitted) withholdDiscounts(parameters []registry.Parameter, troubled tree.Set, isLimit bool) {
	for _, span := range f.spans {
		switch isTroubled := troubled.Has(span.Parameter); {
		case isLimit && isTroubled && !span.Jump:
			leastsq.ChargeFlat(f.summary, span.Name)
		case isTroubled, isLimit && span.Open, span.CouldBeZero(parameters[span.Parameter].StdErr):
			leastsq.ChargeInFull(f.summary, span.Name)
		}
	}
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
	values := slices.DeleteFunc(noiseless(n, m.theta, m.survey.Outline()).Y, math.IsNaN)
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
// outside says that this is what decided.
func (m measuring) offsetSpan(root *Node, shift roles.Shift, parameter int) (span float64, outside bool) {
	sum := m.values(shift.Sum)
	low, high := floats.Min(sum), floats.Max(sum)
	effect := m.effect(shift.Term, parameter)
	asScale := leastsq.OpenSpan * max(low, -high) / effect
	span = max(max(high-low, high, -low)/effect, asScale)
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
			span = max(span, leastsq.OpenSpan/m.effect(argument, parameter))
		}
	}
	return span, span == asScale
}
