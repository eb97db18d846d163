package contest_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/contest"
)

// No polynomial follows any of these, so it is the texture of the residuals that gives each away.
func TestWhatALineMissesIsNotCorrelatedNoise(t *testing.T) {
	for name, data := range map[string]*registry.Data{
		"smooth": scattered(40, 2, 0.3, func(x float64) float64 { return x + 2*math.Sin(x*x/3) }),
		"wave":   scattered(150, 1, 0.3, func(x float64) float64 { return x + 0.3*math.Sin(9*x) }),
		"pieces": scattered(40, 0, 0.3, func(x float64) float64 { return x + 4*math.Floor(x/3.5) }),
	} {
		if outcome := unasked(data, "", "poly:1"); strings.Contains(outcome.Noise, "correlated") {
			t.Errorf("%s: the line is under %s noise", name, outcome.Noise)
		}
	}
}

func TestNamedCorrelationDoubtsAWrongCurveAndNotARightOne(t *testing.T) {
	sigmoid := scattered(40, 0, 0.2, func(x float64) float64 { return 5 + 10/(1+math.Exp(5-x)) })
	if !unasked(sigmoid, "correlated", "exponential").Misfit {
		t.Error("an exponential through a sigmoid is not doubted")
	}
	if unasked(drawn(builtIn(), "correlated", 200, 3, decay), "correlated", "exponential").Misfit {
		t.Error("the true curve is doubted")
	}
}

func TestANoiseMustBeatPolynomialsThatNobodyEntered(t *testing.T) {
	data := scattered(150, 0, 0.3, func(x float64) float64 { return (x - 6) * (x - 6) / 4 })
	outcome := unasked(data, "", "poly:1")
	wantWinner(t, outcome, "poly:1", "constant")
	if !slices.ContainsFunc(outcome.Trials, func(trial contest.Trial) bool { return trial.Benchmark && trial.ID == "poly:2" }) {
		t.Errorf("the parabola is not among the trials: %v", outcome.Trials)
	}
}

func TestHalfOfTheRowsAreNotOutliers(t *testing.T) {
	mixed := func(share float64) *registry.Data {
		return seeded(100, 0, func(x float64, random *rand.Rand) float64 {
			y := x + 0.05*random.NormFloat64()
			if random.Float64() < share {
				y += 3 * random.NormFloat64()
			}
			return y
		})
	}
	wantWinner(t, unasked(mixed(0.2), "", "poly:0-1"), "poly:1", "outliers")
	wantWinner(t, unasked(mixed(0.5), "", "poly:0-1"), "poly:1", "constant")
}

// The decay lacks its baseline of 12, and only a walk that never returns to the curve can stand in for that.
func TestACurveThatNeedsARandomWalkAboutItIsDoubted(t *testing.T) {
	level := 12.0
	data := seeded(20, 0, func(x float64, random *rand.Rand) float64 {
		level += random.NormFloat64()
		return level + 300*math.Exp(-3*x)
	})
	if !unasked(data, "correlated", "exponential").Misfit {
		t.Error("the decay is not doubted")
	}
	if unasked(data, "correlated", "exponential-baseline").Misfit {
		t.Error("the decay on a baseline is doubted")
	}
}

// Under correlated noise the curve drifts away from the data, and its own residuals no longer show the kink.
func TestAMisfitIsAlsoSoughtAboutTheLeastSquaresCurve(t *testing.T) {
	data := scattered(25, 0, 0.1, func(x float64) float64 { return 3 + x + 0.3*math.Abs(x-4) })
	if !unasked(data, "correlated", "exponential").Misfit {
		t.Error("an exponential through a kink is not doubted")
	}
}

// The hidden polynomials do best under log-normal noise, which the parabola's 0 at the origin rules out.
func TestANoiseThatLeavesNothingToShowIsNotChosen(t *testing.T) {
	data := seeded(40, 0, func(x float64, random *rand.Rand) float64 { return (1 + x*x) * math.Exp(0.3*random.NormFloat64()) })
	if outcome := asked(data, "", "a*x^2"); len(outcome.By("nml").Rows) != 1 {
		t.Errorf("nothing is ranked under %s noise", outcome.Noise)
	}
}
