package registry

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/floats"
)

// Summary is all that a scorer learns of a fit. Exactly one field is set.
type Summary struct {
	Sequence *SequenceSummary // of two symbols
	Curve    *CurveSummary
	Symbols  *SymbolsSummary // of more; given only to a scorer whose [ScorerInfo] asks for it
	Sample   *SampleSummary  // likewise
}

// SampleSummary describes the fit of a distribution.
type SampleSummary struct {
	N, P int     // values, and free parameters
	Bits float64 // −log₂ of the likelihood, with the chance of a rounded value divided by the step of the rounding
	// Shapes has each parameter that no charge pays for. Its Length is its span, in conditional standard errors.
	Shapes []Shape
}

// FreeParameters is the number of values that were fitted.
func (s Summary) FreeParameters() int {
	switch {
	case s.Sequence != nil:
		return len(s.Sequence.Contexts)
	case s.Symbols != nil:
		return s.Symbols.Contexts * (len(s.Symbols.Alphabet) - 1)
	case s.Sample != nil:
		return s.Sample.P
	}
	return s.Curve.P
}

// SequenceSummary describes a sequence as some symbols sent plainly and the rest sorted into contexts,
// each of which is a Bernoulli sequence with a parameter θ of its own.
type SequenceSummary struct {
	N        int      // all symbols
	Plain    int      // symbols sent at one bit each
	Contexts []Counts // one a parameter, including contexts that never occur
	Grid     int      // θ takes this many evenly spaced values from 0 to 1; 0 means any value
}

// Counts is the number of symbols in a context, and how many of them are ones.
type Counts struct {
	N, Ones int
}

// CodeLength is −log₂ θ^ones (1−θ)^zeros, with 0⁰ = 1.
func (c Counts) CodeLength(theta float64) float64 {
	bits := 0.0
	if c.Ones > 0 {
		bits -= float64(c.Ones) * math.Log2(theta)
	}
	if c.Ones < c.N {
		bits -= float64(c.N-c.Ones) * math.Log2(1-theta)
	}
	return bits
}

// BestOnGrid is the most likely of some evenly spaced θ from 0 to 1. The likelihood has one peak, so it
// is one of the two on either side of Ones/N.
func (c Counts) BestOnGrid(points int) float64 {
	steps := float64(points - 1)
	at := steps * float64(c.Ones) / float64(max(c.N, 1))
	below, above := math.Floor(at)/steps, math.Ceil(at)/steps
	if c.CodeLength(above) < c.CodeLength(below) {
		return above
	}
	return below
}

// CurveSummary describes the fit of f = f₀(x; α) + Σ β_j φ_j(x; α), with linear parameters β and shape
// parameters α. With error bars, every row has been multiplied by 1/σ.
type CurveSummary struct {
	N        int     // rows
	P        int     // free parameters; less than N
	RSS      float64 // residual sum of squares
	Constant bool    // whether the constant function lies in the span of the φ
	Q        int     // the rank of the φ, not counting the constant
	Total    float64 // sum of squares of y − f₀, about its mean if Constant
	Reach    float64 // max|y|·√n: the longest that y could be; max|y| is 1 if every y is 0
	// Charged is how many of P are paid for by one of the fit's Charges. They are not among Q and Shapes.
	Charged int
	// Resolution is the share of Reach that is lost in rounding error: see [Resolution]. Rank fills it in.
	Resolution float64

	// Coordinates is y − f₀ along orthonormal axes of the span of the φ, the constant's first.
	// It serves only to write out the FMS bit-box, and may be nil.
	Coordinates []float64
	Shapes      []Shape
}

// Shape is what a shape parameter adds to a class.
type Shape struct {
	Name string
	// Length is how far the fitted values move as the parameter crosses its span, counting only the
	// movement that the linear and the earlier shape parameters cannot make.
	Length float64
	// Position is where the fitted value lies in its span, from 0 to 1.
	Position float64
}

// ScoredRSS is RSS raised to the level of rounding error, so that exact fits tie and the simplest wins.
func (c *CurveSummary) ScoredRSS() float64 {
	lost := c.Rounding() * c.Reach
	return max(c.RSS, lost*lost)
}

// Rounding is the Resolution, or the usual one if that is not set.
func (c *CurveSummary) Rounding() float64 { return cmp.Or(c.Resolution, fitResolution) }

const (
	// fitResolution is the share of the range of y that a fit can be trusted to reproduce.
	fitResolution = 1e-12
	// floatResolution is the share of y itself that a few operations on 64-bit numbers can lose.
	floatResolution = 0x1p-49
)

// Resolution is the share of the largest y below which residuals are rounding error. It is finer for data
// that vary little about a large offset, as timestamps do.
func Resolution(y []float64) float64 {
	low, high := floats.Min(y), floats.Max(y)
	varied := (high - low) / cmp.Or(max(high, -low), 1)
	return max(floatResolution, fitResolution*min(1, varied))
}

// Sigma is the estimate of the noise, s = √(RSS/(n − p)), from ScoredRSS.
func (c *CurveSummary) Sigma() float64 {
	return math.Sqrt(c.ScoredRSS() / float64(c.N-c.P))
}
