package formula

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/leastsq"
)

// openSpan is the span of a parameter with no natural range, as a multiple of its fitted magnitude.
const openSpan = 20

// offset is a constant term beside a part that varies with x, as b is in x − b.
type offset struct {
	term, sum *Node
}

// offsets finds the shape parameters that are written in such a term.
func (m *model) offsets() map[int][]offset {
	found := map[int][]offset{}
	var visit func(n *Node)
	visit = func(n *Node) {
		if n == nil || !n.Varies {
			return
		}
		if n.Calls(tree.Min, tree.Max) {
			n = tree.Join(tree.Subtract, n.A, n.B)
		}
		for _, term := range n.Terms() {
			if term.Calls(tree.Min, tree.Max) {
				visit(term.Node)
			} else {
				visit(term.A)
				visit(term.B)
			}
			for parameter := range (term.Uses & m.shape).All() {
				if !term.Varies && !isExponent(m.root, parameter) {
					found[parameter] = append(found[parameter], offset{term.Node, n})
				}
			}
		}
	}
	visit(m.root)
	return found
}

// isExponent reports whether the parameter is the power of something that varies, as n is in x^n/(k^n + x^n).
func isExponent(root *Node, parameter int) bool {
	for n := range root.Walk() {
		if n.Op == tree.Power && n.A.Varies && n.B.Uses.Has(parameter) {
			return true
		}
	}
	return false
}

// spans gives each shape parameter the width of the range that it might have taken.
// docs/codes.md has the table that this follows.
func (m *model) spans(survey *leastsq.Survey, theta []float64) []leastsq.Span {
	if m.shape == 0 {
		return nil
	}
	at := measuring{theta, survey}
	waves, offsets := m.waves(), m.offsets()
	var spans []leastsq.Span
	for parameter := range m.shape.All() {
		p, value := m.parameters[parameter], theta[parameter]
		span := leastsq.Span{Parameter: parameter, Name: p.Name, Width: openSpan * math.Abs(value)}
		span.Jump = m.plan.Stride(theta, parameter, survey.Outline()).Jump
		scaled := slices.IndexFunc(waves, func(w wave) bool { return slices.Contains(w.frequencies, parameter) })
		shifted := slices.IndexFunc(waves, func(w wave) bool { return slices.Contains(w.phases, parameter) })
		span.Shifts = scaled < 0 && (shifted >= 0 || offsets[parameter] != nil)
		switch {
		case scaled >= 0:
			span.Width, span.Phases = math.Pi/at.gap(waves[scaled].A.Derivative(parameter)), waves[scaled].phases
		case shifted >= 0:
			span.Width = 2 * math.Pi / at.effect(waves[shifted].A, parameter)
		case offsets[parameter] != nil:
			span.Width = 0
			for _, o := range offsets[parameter] {
				span.Width = max(span.Width, at.offsetSpan(m.root, o, parameter))
			}
		}
		span.Position = math.Mod(1.5+math.Mod(value/span.Width, 1), 1)
		if scaled >= 0 {
			if span.Position = at.gap(waves[scaled].A) / math.Pi; span.Position > 1.01 { // found on uneven x, or hinted
				wider := max(span.Position, survey.Spacing().Gap/survey.Spacing().Fine)
				span.Width, span.Position = span.Width*wider, span.Position/wider
			}
		}
		if finite(p.High - p.Low) {
			span.Width, span.Position = p.High-p.Low, (value-p.Low)/(p.High-p.Low)
		}
		spans = append(spans, span)
	}
	return spans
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
func (m measuring) offsetSpan(root *Node, o offset, parameter int) float64 {
	sum := m.values(o.sum)
	low, high := floats.Min(sum), floats.Max(sum)
	span := max(high-low, high, -low, openSpan*max(low, -high)) / m.effect(o.term, parameter)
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
