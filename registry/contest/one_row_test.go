package contest_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/pithfit/pith/registry"
)

// strayAt is a level of 2, with one of its rows 30 standard deviations too high.
func strayAt(row, n int) *registry.Data {
	data := scattered(n, 0, 0.1, func(float64) float64 { return 2 })
	data.Y[row] += 3
	return data
}

func TestNoDefaultPeakWinsByOneStrayRow(t *testing.T) {
	for _, peak := range []string{"single-slit", "lorentzian-baseline", "gaussian-baseline"} {
		t.Run(peak, func(t *testing.T) {
			wantWinner(t, unasked(strayAt(12, 40), "constant", "poly:0 "+peak), "poly:0", "constant")
		})
	}
}

func TestNoDefaultStepWinsByAStrayLastRow(t *testing.T) {
	wantWinner(t, unasked(strayAt(29, 30), "", "poly:0-1 step-change"), "poly:0", "outliers")
}

func TestNoDefaultExponentialWinsByAStrayLastRow(t *testing.T) {
	wantWinner(t, unasked(strayAt(29, 30), "constant", "poly:0 exponential-baseline"), "poly:0", "constant")
}

func TestATypedPeakMayStandOnOneRow(t *testing.T) {
	const peak = "c+a/(1+((x-m)/w)^2)"
	wantWinner(t, asked(strayAt(12, 40), "constant", "poly:0 "+peak), peak, "constant")
}

// The rows are a third apart, so two or three of them show each peak.
func TestANarrowPeakThatSeveralRowsShowStays(t *testing.T) {
	for _, c := range []struct{ centre, width float64 }{{5, 0.2}, {5.15, 0.15}, {5.15, 0.2}, {5, 0.3}} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			data := scattered(31, 0, 0.02, func(x float64) float64 {
				z := (x - c.centre) / c.width
				return 2 + 5*math.Exp(-z*z/2)
			})
			wantWinner(t, unasked(data, "", "poly:0-1 gaussian-baseline"), "gaussian-baseline", "constant")
		})
	}
}

func TestAStepThatThreeRowsShowStays(t *testing.T) {
	data := strayAt(29, 30)
	data.Y[27] += 3
	data.Y[28] += 3
	wantWinner(t, unasked(data, "constant", "poly:0-1 step-change"), "step-change", "constant")
}

// The crest has one row, but the rows on both sides say where the wave must go.
func TestACrestAloneInAGapStays(t *testing.T) {
	for _, sigma := range []float64{0.05, 0.5} {
		data := scattered(81, 0, sigma, func(float64) float64 { return 0 })
		for i := range data.Y {
			x := 0.1 * float64(i-40)
			if x != 0 {
				x += math.Copysign(0.7, x)
			}
			data.X[0][i] = x
			data.Y[i] += 3 * math.Cos(2*math.Pi*x/2.5)
		}
		wantWinner(t, unasked(data, "constant", "poly:0-1 sine"), "sine", "constant")
	}
}

func TestAWaveThatBendsAtEveryRowStays(t *testing.T) {
	const period = 30.0 / 14 // three rows
	data := scattered(15, 0, 0.02, func(x float64) float64 {
		return 5 * math.Exp(-(x-5)*(x-5)/8) * math.Cos(2*math.Pi*(x-5)/period)
	})
	wantWinner(t, unasked(data, "constant", "poly:0 wave-packet"), "wave-packet", "constant")
}

// No one term of a quotient is the spike. It comes from a denominator that all but vanishes at the row.
func TestNoDefaultQuotientWinsByOneStrayRow(t *testing.T) {
	wantWinner(t, unasked(strayAt(12, 30), "constant", "poly:0 rational-2-2"), "poly:0", "constant")
}

func TestNoDefaultPeakWinsByOneStrayRowInThousands(t *testing.T) {
	data := strayAt(4481, 8300)
	data.Y[4481] += 2997
	wantWinner(t, unasked(data, "constant", "poly:0 lorentzian-baseline"), "poly:0", "constant")
}

func TestAFastDecayStaysIfLaterRowsShowItOrHoldAFairShareOfIt(t *testing.T) {
	for _, c := range []struct{ rate, sigma float64 }{{4.5, 0.1}, {2, 0.8}} {
		data := scattered(31, 0, c.sigma, func(x float64) float64 { return 1 + 5*math.Exp(-c.rate*x) })
		wantWinner(t, unasked(data, "constant", "poly:0 exponential-baseline"), "exponential-baseline", "constant")
	}
}

// Each loses on its bits, and is not turned away.
func TestACurveWithNoRowThatStandsOutIsStillRanked(t *testing.T) {
	faint := scattered(31, 0, 1, func(float64) float64 { return 0 })
	faint.Y[0] = 3.3
	fast := scattered(11, 1, 0.4, func(x float64) float64 { return 5 * math.Exp(-(x-5)*(x-5)/8) * math.Cos(2*math.Pi*(x-5)/3) })
	for ids, data := range map[string]*registry.Data{"exponential-baseline": faint, "wave-packet two-sines": fast} {
		if unranked := unasked(data, "constant", ids).By("nml").Unranked; len(unranked) > 0 {
			t.Errorf("%s: %s", unranked[0].Info.ID, unranked[0].Reason)
		}
	}
}

// Each of these has a term that shows at every row but the stray.
func TestNoDefaultCurveWinsByLeavingOutOneRow(t *testing.T) {
	wantWinner(t, unasked(strayAt(0, 30), "constant", "poly:0 step-change"), "poly:0", "constant")
	wantWinner(t, unasked(strayAt(29, 30), "constant", "poly:0 antoine hockey-stick v-shape"), "poly:0", "constant")
}

func TestNoCuspOrQuotientWinsByOneStrayRowInThousands(t *testing.T) {
	data := strayAt(4481, 8300)
	data.Y[4481] += 2997
	wantWinner(t, unasked(data, "constant", "poly:0 laplace rational-2-2"), "poly:0", "constant")
}
