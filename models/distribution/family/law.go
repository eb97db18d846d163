// Package family has the families of distributions: their parameters, their starting values and their laws. It fits
// nothing.
package family

import (
	"math"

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
	into, logStep := into[:0], math.Log(s.Step)
	for _, v := range s.Measured.Values {
		logDensity := math.NaN()
		if counts {
			logDensity = law.LogProb(v) - logStep
		} else if s.Narrow(v) {
			logDensity = law.LogProb(v)
		}
		if !counts && !vector.IsFinite(logDensity) { // the cell is wide, or the law ends in it
			logDensity = logBetween(law, v-s.Step/2, v+s.Step/2) - logStep
		}
		into = append(into, logDensity)
	}
	for _, limit := range s.Below.Values {
		into = append(into, logOrTail(law.CDF(limit), law, limit, s.Spread))
	}
	for _, limit := range s.Above.Values {
		into = append(into, logOrTail(law.Survival(limit), law, limit, s.Spread))
	}
	return into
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
