package scoring

import (
	"math"

	"github.com/pithfit/pith/registry"
)

const sampleNote = "The parameters are charged by a Laplace approximation."

// distinguishable is the bits that pick one of the values of a parameter which the sample can tell apart.
func distinguishable(shape registry.Shape) float64 {
	return math.Log2(math.Hypot(1, shape.Length/math.Sqrt(2*math.Pi)))
}

// nmlOfSample is Rissanen's asymptotic form, in which the complexity is the volume of the Fisher information over
// the parameters' spans.
func nmlOfSample(s *registry.SampleSummary) registry.Score {
	complexity := 0.0
	for _, shape := range s.Shapes {
		complexity += distinguishable(shape)
	}
	score := total(s.Bits, term("data", s.Bits), term("complexity", complexity))
	score.Note = sampleNote
	return score
}

// mixtureOfSample gives each parameter a Cauchy prior, whose quartiles are those of its span.
func mixtureOfSample(s *registry.SampleSummary) registry.Score {
	const scale = 0.25
	prior := 0.0
	for _, shape := range s.Shapes {
		z := (shape.Position - 0.5) / scale
		shape.Length *= math.Pi * scale * (1 + z*z)
		prior += distinguishable(shape)
	}
	score := total(s.Bits, term("data", s.Bits), term("prior", prior))
	score.Note = sampleNote
	return score
}

func twoPartOfSample(s *registry.SampleSummary) registry.Score {
	return total(s.Bits, term("data", s.Bits), term("parameters", float64(len(s.Shapes))/2*math.Log2(float64(s.N))))
}

// fmsOfSample pays half a nat an axis, which is the mean rise of the length over a box of ±√3 standard errors.
func fmsOfSample(s *registry.SampleSummary) registry.Score {
	data, box := s.Bits+float64(len(s.Shapes))/2*math.Log2E, 0.0
	for _, axis := range sampleBox(s) {
		box += axis.Bits()
	}
	return total(data, term("data, averaged over the box", data), term("box", box))
}

func sampleBox(s *registry.SampleSummary) (axes []Axis) {
	for _, shape := range s.Shapes {
		axes = append(axes, centredAxis(shape.Name, Interval{0, 1}, shape.Position, min(0.5, math.Sqrt(3)/shape.Length)))
	}
	return axes
}
