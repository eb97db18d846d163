// Package family has the families of distributions: their parameters, their starting values and their laws. It fits
// nothing.
package family

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/distribution/sample"
	"github.com/pithfit/pith/models/vector"
)

// A Law is one member of a family. Its methods are those of gonum's distributions, and Survival keeps its digits far
// into the tail. A moment that does not exist is infinite or NaN.
type Law interface {
	// LogProb is of the density or, for counts, of the chance. That is smooth between whole numbers.
	LogProb(x float64) float64
	CDF(x float64) float64
	Survival(x float64) float64
	Mean() float64
	Variance() float64
}

// LogChances writes ln of the chance of each of a sample's cells: the measured, and then those below and above limits.
// A rounded value's is divided by the step, so that it tends to the density, and laws of counts and of measurements
// are set against the very same events.
func LogChances(into []float64, law Law, counts bool, s *sample.Sample) []float64 {
	values, logStep := s.Measured.Values, math.Log(s.Step)
	into = slices.Grow(into[:0], len(values))[:len(values)]
	if counts || s.Narrow(max(-s.Min, s.Max)) {
		logProbs(into, law, values)
	}
	for i, v := range values {
		if counts {
			into[i] -= logStep
		} else if !s.Narrow(v) || !vector.IsFinite(into[i]) { // the cell is wide, or the law ends in it
			into[i] = logBetween(law, v-s.Step/2, v+s.Step/2) - logStep
		}
	}
	for _, limit := range s.Below.Values {
		into = append(into, logOrTail(law.CDF(limit), law, limit, s.Spread))
	}
	for _, limit := range s.Above.Values {
		into = append(into, logOrTail(law.Survival(limit), law, limit, s.Spread))
	}
	return into
}

// logProbs is LogProb for many values, on the vector kernels where it can be. into may be x.
func logProbs(into []float64, law Law, x []float64) {
	switch law := law.(type) {
	case scaled:
		vector.Affine(into, x, 1, -law.location)
		vector.Affine(into, into, 1/law.scale, 0)
		logProbs(into, law.of, into)
		vector.Affine(into, into, 1, -law.logScale)
	case unitNormal:
		vector.Multiply(into, x, x)
		vector.Affine(into, into, -0.5, law.LogProb(0))
	case exponentiated:
		z := make([]float64, len(x))
		vector.Affine(z, x, 1/law.size, 0)
		vector.Log(z, z)
		vector.Affine(into, z, 1/law.spread, 0)
		logProbs(into, law.of, into)
		vector.AddScaled(into, z, -1)
		vector.Affine(into, into, 1, -law.logBoth)
	default:
		for i, v := range x {
			into[i] = law.LogProb(v)
		}
	}
}

// Between is the chance of a value between two others, from the nearer tail.
func Between(law Law, low, high float64) float64 {
	if below := law.CDF(high); below <= 0.9 {
		return below - law.CDF(low)
	}
	return law.Survival(low) - law.Survival(high)
}

func logBetween(law Law, low, high float64) float64 {
	if chance := Between(law, low, high); chance > leastChance {
		return math.Log(chance)
	}
	return max(logOrTail(0, law, low, high-low), logOrTail(0, law, high, high-low))
}

// leastChance is far enough above the subnormal numbers for its logarithm to be right.
const leastChance = 1e-290

// logOrTail lets the density stand for a chance that is too small for a float64, so that a descent can still climb it.
func logOrTail(chance float64, law Law, at, width float64) float64 {
	if chance > leastChance {
		return math.Log(chance)
	}
	if tail := law.LogProb(at) + math.Log(width); tail < math.Inf(1) {
		return min(tail, math.Log(leastChance))
	}
	return math.Inf(-1)
}

// weightsOf lists the counts of a sample's cells, in the order of [LogChances].
func weightsOf(s *sample.Sample) []float64 {
	return append(append(append([]float64{}, s.Measured.Counts...), s.Below.Counts...), s.Above.Counts...)
}

// A Loss is −ln of the likelihood of some values of a family's parameters, or +Inf. It is for one goroutine.
type Loss func(theta []float64) float64

// LossOn returns the family's loss on a sample.
func (f *Family) LossOn(s *sample.Sample) Loss {
	weights := weightsOf(s)
	var chances []float64
	logChances := func(theta []float64) []float64 {
		chances = LogChances(chances, f.Law(theta), f.Counts, s)
		return chances
	}
	if f.Parts > 1 {
		logChances = f.mixedChances(s, len(weights))
	}
	return func(theta []float64) float64 {
		if !f.Admits(theta) {
			return math.Inf(1)
		}
		if loss := -floats.Dot(weights, logChances(theta)); math.Abs(loss) <= math.MaxFloat64 {
			return loss
		}
		return math.Inf(1)
	}
}
