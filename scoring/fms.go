package scoring

import (
	"fmt"
	"math"

	"github.com/pithfit/pith/registry"
)

// FMS is the box code of Hochreiter and Schmidhuber's Flat Minimum Search. It sends a box of parameter
// values that all fit about equally well, then the data given a point in that box. The flatter the
// minimum, the bigger the box and the shorter the code.
type FMS struct{}

// Info describes the code.
func (FMS) Info() registry.ScorerInfo {
	return registry.ScorerInfo{
		ID: "fms", Name: "FMS", Symbols: true, Samples: true,
		About: "Flat Minimum Search: sends a box of parameter values that fit about equally well, then the data.",
	}
}

// Score returns the box length.
func (FMS) Score(summary registry.Summary) (registry.Score, error) {
	if summary.Sample != nil {
		return fmsOfSample(summary.Sample), nil
	}
	if summary.Symbols != nil {
		return fmsOfSymbols(summary.Symbols), nil
	}
	box := 0.0
	for _, axis := range Box(summary) {
		box += axis.Bits()
	}
	if s := summary.Sequence; s != nil {
		data := float64(s.Plain) + overContexts(s, meanLengthOverBox)
		return total(data, term("data, averaged over the box", data), term("box", box)), nil
	}
	k := newCurve(summary.Curve)
	data := k.n / 2 * math.Log2(k.rss+k.p*k.s*k.s)
	return total(data, term("residuals, averaged over the box", data), term("variance", math.Log2(k.n)/2), term("box", box)), nil
}

// Box returns the axes of the FMS box. For a curve they are orthogonal directions of the fitted values.
func Box(summary registry.Summary) []Axis {
	if summary.Curve != nil {
		return curveBox(summary.Curve)
	}
	if summary.Symbols != nil {
		return symbolsBox(summary.Symbols)
	}
	if summary.Sample != nil {
		return sampleBox(summary.Sample)
	}
	var axes []Axis
	contexts := summary.Sequence.Contexts
	for context, counts := range contexts {
		if counts.N == 0 {
			continue
		}
		axis := thetaAxis(counts)
		if len(contexts) > 1 {
			axis.Name += fmt.Sprintf("_%0*b", int(math.Log2(float64(len(contexts)))), context)
		}
		axes = append(axes, axis)
	}
	return axes
}

// thetaAxis is θ̃ ± √(3θ̃(1−θ̃)/n) cut to [0, 1], with θ̃ = (ones + ½)/(n + 1).
func thetaAxis(counts registry.Counts) Axis {
	n := float64(counts.N)
	theta := (float64(counts.Ones) + 0.5) / (n + 1)
	halfWidth := math.Sqrt(3 * theta * (1 - theta) / n)
	return Axis{Name: "theta", Interval: Interval{0, 1}, Value: theta, Box: Interval{max(0, theta-halfWidth), min(1, theta+halfWidth)}}
}

// meanLengthOverBox is the mean of −log p(θ) over the box, from ∫ ln θ dθ = θ ln θ − θ.
func meanLengthOverBox(counts registry.Counts) float64 {
	integral := func(v float64) float64 {
		if v == 0 {
			return 0
		}
		return v*math.Log(v) - v
	}
	box := thetaAxis(counts).Box
	ones := float64(counts.Ones) * (integral(box.High) - integral(box.Low))
	zeros := float64(counts.N-counts.Ones) * (integral(1-box.Low) - integral(1-box.High))
	return -(ones + zeros) / (box.Width() * math.Ln2)
}

// curveBox lets each axis move the fitted values by D = √3·s, which makes the total length least.
func curveBox(summary *registry.CurveSummary) []Axis {
	k := newCurve(summary)
	halfWidth := math.Sqrt(3) * k.s
	var axes []Axis
	linear := func(name string, reach float64) {
		value := 0.0
		if len(axes) < len(summary.Coordinates) {
			value = max(-reach, min(reach, summary.Coordinates[len(axes)]))
		}
		axes = append(axes, centredAxis(name, Interval{-reach, reach}, value, halfWidth))
	}
	if summary.Constant {
		linear("level", k.reach)
	}
	for i := range summary.Q {
		linear(fmt.Sprintf("linear %d", i+1), math.Sqrt(k.total))
	}
	for _, shape := range k.shapes {
		share := min(0.5/math.Sqrt(k.n), halfWidth/shape.Length)
		axes = append(axes, centredAxis(shape.Name, Interval{0, 1}, shape.Position, share))
	}
	return axes
}

func centredAxis(name string, interval Interval, value, halfWidth float64) Axis {
	return Axis{Name: name, Interval: interval, Value: value, Box: Interval{value - halfWidth, value + halfWidth}, halfWidth: halfWidth}
}
