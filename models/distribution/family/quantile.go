package family

import (
	"cmp"
	"math"

	"github.com/pithfit/pith/models/answer/feature"
)

// Quantile is the value that has a share of a law at or below it, or NaN. The search starts at a typical value, with
// steps of some spread.
func Quantile(law Law, share, typical, spread float64) float64 {
	excess := func(x float64) float64 { return Excess(law, share, x) }
	if excess(0) >= 0 && excess(-math.SmallestNonzeroFloat64) < 0 { // it is among the extra zeros
		return 0
	}
	search := feature.Search{From: typical, Step: math.Copysign(spread, -excess(typical)), Within: feature.Anywhere()}
	if x, found := search.Root(excess); found && share > 0 && share < 1 {
		return x
	}
	return math.NaN()
}

// Invert turns shares into the values of a law that they are the cumulative chances of. Even shares give a sample of it.
func Invert(law Law, counts bool, shares []float64) {
	if counts {
		law = Smeared(law)
	}
	median := Quantile(law, 0.5, 0, 1)
	spread := Quantile(law, 0.75, median, cmp.Or(math.Abs(median), 1)) - median
	for i, share := range shares {
		if shares[i] = Quantile(law, share, median, cmp.Or(spread, math.Abs(median), 1)); counts {
			shares[i] = math.Round(shares[i]) + 0
		}
	}
}

// Excess is how much more than a share of a law lies at or below x, from the nearer tail.
func Excess(law Law, share, x float64) float64 {
	if share > 0.5 {
		return (1 - share) - law.Survival(x)
	}
	return law.CDF(x) - share
}

// Smeared is a law as it is seen in whole numbers, with each one's chance spread evenly over its cell. Its quantiles
// move smoothly with the parameters, and round to those of the whole numbers.
func Smeared(law Law) Law {
	return Formulas{
		From:       math.Inf(-1),
		LogDensity: func(x float64) float64 { return logBetween(law, math.Round(x)-0.5, math.Round(x)+0.5) },
		Tails: func(x float64) (float64, float64) {
			low := math.Floor(x+0.5) - 0.5
			part := x - low
			return (1-part)*law.CDF(low) + part*law.CDF(low+1), (1-part)*law.Survival(low) + part*law.Survival(low+1)
		},
		Moments: func() (float64, float64) { return law.Mean(), law.Variance() },
	}
}
