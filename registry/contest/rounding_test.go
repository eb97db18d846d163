package contest_test

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"
)

// Rounding to some digits is an error in proportion to y, but it is the file's and not the measurement's.
func TestTheRoundingOfAFileIsNoNoise(t *testing.T) {
	for _, digits := range []int{6, 12} {
		data := scattered(60, 0, 0, func(x float64) float64 {
			return must(strconv.ParseFloat(strconv.FormatFloat(decay(x), 'g', digits, 64), 64))
		})
		wantWinner(t, unasked(data, "", "poly:0-1 exponential"), "exponential", "constant")
	}
}

// Least squares passes through the two greatest rows, and leaves next to nothing of the sum of squares.
func TestNoiseInTheSmallRowsOfManyDecadesIsNoRounding(t *testing.T) {
	data := seeded(12, 0, func(x float64, random *rand.Rand) float64 { return math.Exp(9*x + 0.2*random.NormFloat64()) })
	wantWinner(t, unasked(data, "", "poly:0 exponential"), "exponential", "lognormal")
}

func TestNoiseOnALargeOffsetIsNoRounding(t *testing.T) {
	data := scattered(60, 0, 0.1, func(x float64) float64 { return 1e7 + x })
	data.Y[20] += 5
	wantWinner(t, unasked(data, "", "poly:0-2"), "poly:1", "outliers")
}

// The peak passes through every row to the last bit, though y is written to one decimal place.
func TestACurveEarnsNothingForPassingCloserThanYIsWritten(t *testing.T) {
	data := scattered(51, 0, 0, func(x float64) float64 { return math.Round(25*x+11) / 10 })
	data.Y[20] += 7
	wantWinner(t, asked(data, "", "poly:1 a+b*x+h*exp(-((x-m)/w)^2)"), "poly:1", "outliers")
}
