package contest_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
)

// The misfit of the trend drowns the season in the periodogram, and the noise does on any sample of the rows.
func TestAFaintSeasonIsFoundOnASteepTrend(t *testing.T) {
	for _, c := range []struct {
		rows          int
		turns, height float64
	}{{33000, 90, 0.04}, {33000, 5.5, 0.04}, {100000, 150, 0.02}} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			data := seeded(c.rows, 1, func(x float64, random *rand.Rand) float64 {
				return math.Exp(0.4*x) * (1 + c.height*math.Sin(2*math.Pi*c.turns*x/10)) * math.Exp(0.3*random.NormFloat64())
			})
			wantWinner(t, unasked(data, "lognormal", "exponential seasonal-growth"), "seasonal-growth", "lognormal")
		})
	}
}
