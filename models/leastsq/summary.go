package leastsq

import (
	"math"
	"slices"

	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
)

// Span is the range that a shape parameter might have taken.
type Span struct {
	Parameter int
	Name      string
	Width     float64
	Position  float64 // of the fitted value within it, from 0 to 1
	Open      bool    // it is a scale with no natural range, and Width is in proportion to its size
	Shifts    bool    // it is a phase or an offset
	Phases    []int   // for a frequency, its own phases
	Jump      bool    // it places a jump, and so chooses one of the gaps between rows
}

// OpenSpan is the span of a parameter with no natural range, as a multiple of its fitted magnitude.
const OpenSpan = 20

// CouldBeZero reports whether the parameter is a scale that is within two standard errors of zero.
func (s Span) CouldBeZero(stderr float64) bool { return s.Open && 2*stderr > s.Width/OpenSpan }

// ChargeInFull makes a shape parameter span many times the signal. In a limit of its model a parameter is nearly
// free, so the limit would otherwise win under this class's name: x⁻⁴ as Planck's law, or a parabola as a Gaussian.
func ChargeInFull(summary *registry.CurveSummary, name string) {
	shape := shapeNamed(summary, name)
	shape.Length = max(shape.Length, OpenSpan*math.Sqrt(summary.Total))
}

// ChargeFlat is [ChargeInFull] for a parameter whose own length means nothing.
func ChargeFlat(summary *registry.CurveSummary, name string) {
	shapeNamed(summary, name).Length = 0
	ChargeInFull(summary, name)
}

func shapeNamed(summary *registry.CurveSummary, name string) *registry.Shape {
	return &summary.Shapes[slices.IndexFunc(summary.Shapes, func(s registry.Shape) bool { return s.Name == name })]
}

// Totals returns the part of the summary that takes no work: N, P, RSS, Reach and Resolution.
func (e *Estimate) Totals() *registry.CurveSummary {
	return &registry.CurveSummary{
		N: e.survey.All.Len(), P: len(e.slopes), RSS: e.RSS, Reach: e.noise.Reach, Resolution: e.survey.Resolution,
	}
}

// Summary returns what a scorer needs, given a span for each shape parameter.
func (e *Estimate) Summary(spans []Span) *registry.CurveSummary {
	basis := e.slopes[:len(e.problem.Linear)]
	summary := e.Totals()
	target := slices.Clone(e.residual) // y − f₀
	for j, parameter := range e.problem.Linear {
		vector.AddScaled(target, basis[j], e.Theta[parameter])
	}
	var r reduction
	total, axes := Norm(target), basis
	if summary.Constant = r.remainder(e.ones, basis) <= rankTolerance*Norm(e.ones); summary.Constant {
		summary.Q--
		axes = append([][]float64{e.ones}, basis...)
	}
	rank := len(r.kept(len(basis)))
	if summary.Constant {
		total = r.remainder(target, axes[:1])
	}
	summary.Q, summary.Total = summary.Q+rank, total*total
	r.remainder(target, axes)
	for _, j := range r.kept(len(axes)) {
		summary.Coordinates = append(summary.Coordinates, r.Columns[len(axes)][j])
	}
	summary.Shapes = e.shapes(spans, summary.Sigma())
	return summary
}

// shapes measures each shape parameter by what it adds to the linear ones and to the well-determined shape
// parameters before it. Those that shift go first, which keeps the result independent of where x starts.
// Otherwise the longest goes first, so that it does not depend on how the formula is written, and a
// direction that two parameters share is not sold at the lower price.
func (e *Estimate) shapes(spans []Span, s float64) []registry.Shape {
	var (
		r      reduction
		shapes []registry.Shape
	)
	removed := slices.Clone(e.slopes[:len(e.problem.Linear)])
	length := func(span Span) float64 {
		without := slices.Clone(removed)
		for _, phase := range span.Phases {
			without = append(without, e.slope(phase))
		}
		length := span.Width * r.remainder(e.slope(span.Parameter), without)
		if !(length <= math.MaxFloat64) {
			length = 0 // an infinite span times no effect
		}
		if span.Jump { // log n bits, to name one gap in n
			length = max(length, math.Sqrt(2*math.Pi)*s*float64(e.survey.Spacing().Distinct))
		}
		return length
	}
	for spans = slices.Clone(spans); len(spans) > 0; {
		shifts := slices.ContainsFunc(spans, func(span Span) bool { return span.Shifts })
		next, longest := 0, -1.0
		for i, span := range spans {
			if span.Shifts == shifts {
				if l := length(span); l > longest {
					next, longest = i, l
				}
			}
		}
		span := spans[next]
		if longest > math.Sqrt(2*math.Pi*float64(e.survey.All.Len()))*s {
			removed = append(removed, e.slope(span.Parameter))
		}
		if !(span.Position >= 0 && span.Position <= 1) {
			span.Position = 0.5
		}
		shapes = append(shapes, registry.Shape{Name: span.Name, Length: longest, Position: span.Position})
		spans = slices.Delete(spans, next, next+1)
	}
	return shapes
}

// remainder is the length of a column once its parts along some others are taken away.
func (r *reduction) remainder(column []float64, others [][]float64) float64 {
	r.reduce(append(slices.Clone(others), column), rankTolerance)
	return r.Columns[len(others)][len(others)]
}

// kept lists which of the first count columns were independent.
func (r *reduction) kept(count int) []int {
	var kept []int
	for j := range count {
		if r.Columns[j][j] != 0 {
			kept = append(kept, j)
		}
	}
	return kept
}
