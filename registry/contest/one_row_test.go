package contest_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/pithfit/pith/registry"
)

// strayAt is a level of 2, with one of its rows 30 standard deviations too high.
func strayAt(row, n int, seed uint64) *registry.Data {
	data := scattered(n, seed, 0.1, func(float64) float64 { return 2 })
	data.Y[row] += 3
	return data
}

func TestNoDefaultPeakWinsByOneStrayRow(t *testing.T) {
	for _, peak := range []string{"single-slit", "lorentzian-baseline", "gaussian-baseline"} {
		t.Run(peak, func(t *testing.T) {
			wantWinner(t, unasked(strayAt(12, 40, 0), "constant", "poly:0 "+peak), "poly:0", "constant")
		})
	}
}

func TestNoDefaultStepWinsByAStrayLastRow(t *testing.T) {
	wantWinner(t, unasked(strayAt(29, 30, 0), "", "poly:0-1 step-change"), "poly:0", "outliers")
}

func TestNoDefaultExponentialWinsByAStrayLastRow(t *testing.T) {
	wantWinner(t, unasked(strayAt(29, 30, 0), "constant", "poly:0 exponential-baseline"), "poly:0", "constant")
}

func TestATypedPeakMayStandOnOneRow(t *testing.T) {
	const peak = "c+a/(1+((x-m)/w)^2)"
	wantWinner(t, asked(strayAt(12, 40, 0), "constant", "poly:0 "+peak), peak, "constant")
}

// The rows are a third apart, so two or three of them show each peak.
func TestANarrowPeakThatSeveralRowsShowStays(t *testing.T) {
	for _, c := range []struct{ centre, width float64 }{{5, 0.2}, {5.15, 0.15}, {5.15, 0.2}, {5, 0.3}} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			data := scattered(31, 0, 0.02, func(x float64) float64 {
				return 2 + 5*math.Exp(-math.Pow((x-c.centre)/c.width, 2)/2)
			})
			wantWinner(t, unasked(data, "", "poly:0-1 gaussian-baseline"), "gaussian-baseline", "constant")
		})
	}
}

func TestAStepThatThreeRowsShowStays(t *testing.T) {
	data := strayAt(29, 30, 0)
	data.Y[27] += 3
	data.Y[28] += 3
	wantWinner(t, unasked(data, "constant", "poly:0-1 step-change"), "step-change", "constant")
}

// The crest has one row, but the rows on both sides say where the wave must go.
func TestACrestAloneInAGapStays(t *testing.T) {
	data := scattered(81, 0, 0.05, func(float64) float64 { return 0 })
	for i := range data.Y {
		x := 0.1 * float64(i-40)
		if x != 0 {
			x += math.Copysign(0.7, x)
		}
		data.X[0][i] = x
		data.Y[i] += 3 * math.Cos(2*math.Pi*x/2.5)
	}
	wantWinner(t, unasked(data, "", "poly:0-1 sine"), "sine", "constant")
}

func TestAWaveThatBendsAtEveryRowStays(t *testing.T) {
	const period = 30.0 / 14 // three rows
	data := scattered(15, 0, 0.02, func(x float64) float64 {
		return 5 * math.Exp(-(x-5)*(x-5)/8) * math.Cos(2*math.Pi*(x-5)/period)
	})
	wantWinner(t, unasked(data, "constant", "poly:0 wave-packet"), "wave-packet", "constant")
}
