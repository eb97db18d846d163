package contest_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/contest"
)

// At the least-squares curve, constant noise is the best. The other shows only once the curve is fitted under it.
func TestOnFewRowsEveryNoiseIsGivenItsOwnCurve(t *testing.T) {
	data := seeded(14, 3, func(x float64, random *rand.Rand) float64 {
		return 20 * math.Exp(-0.3*x) * (1 + 0.15*random.NormFloat64())
	})
	wantWinner(t, unasked(data, "", "poly:0-1 exponential"), "exponential", "proportional")
}

func TestAnOutlierThatALargeCurveBendsToIsFound(t *testing.T) {
	data := scattered(210, 20, 1, func(x float64) float64 { return 30 * math.Sin(1.2*x) })
	data.Y[0] += 6
	wantWinner(t, unasked(data, "", "poly:10"), "poly:10", "outliers")
}

func TestConstantNoiseOnManyRowsHasARivalToLead(t *testing.T) {
	outcome := unasked(scattered(1000, 0, 1, func(x float64) float64 { return x - 5 }), "", "poly:1")
	wantWinner(t, outcome, "poly:1", "constant")
	_, bits := outcome.Shortest("nml", func(trial contest.Trial) bool { return trial.Noise != registry.ConstantNoise })
	if lead := bits - outcome.By("nml").Rows[0].Bits; !(lead > 0 && lead < 20) {
		t.Errorf("constant noise leads by %g bits", lead)
	}
}

// The row is neither the highest nor the lowest, and a sample would most likely miss it.
func TestOneOutlierInThousandsOfRowsIsFound(t *testing.T) {
	data := scattered(9000, 0, 1, func(x float64) float64 { return 10 * x })
	data.Y[4480] += 15
	wantWinner(t, unasked(data, "", "poly:1"), "poly:1", "outliers")
}

// The row is far out only on a log scale, so others have greater residuals.
func TestOneTinyYInThousandsOfRowsIsFound(t *testing.T) {
	data := seeded(9000, 0, func(_ float64, random *rand.Rand) float64 { return math.Exp(0.5 * random.NormFloat64()) })
	data.Y[4480] = 1e-9
	reg := builtIn()
	reg.Benchmarks = nil // for speed
	wantWinner(t, run(reg, data, classes(reg, "poly:0"), contest.Options{}), "poly:0", "lognormal+outliers")
}

func TestADensityDoesNotCompeteOnYesAndNo(t *testing.T) {
	data := seeded(100, 0, func(_ float64, random *rand.Rand) float64 { return math.Floor(random.Float64() + 0.04) })
	wantWinner(t, unasked(data, "", "poly:0"), "poly:0", "binomial")
}

// Correlation falls just short of its price at the least-squares curve, and earns it once the curve is refitted.
func TestANoiseThatNearlyPaysIsGivenItsOwnCurve(t *testing.T) {
	noise := 0.0
	data := seeded(201, 6, func(x float64, random *rand.Rand) float64 {
		noise = 0.23*noise + random.NormFloat64()
		return 30*math.Sin(0.8*x) + noise
	})
	wantWinner(t, unasked(data, "", "poly:6"), "poly:6", "correlated")
}

// Least squares spends both terms on the first few rows, and no descent from there finds the slow decay.
func TestCurvesAreSearchedForAfreshUnderTheirNoise(t *testing.T) {
	data := seeded(60, 0, func(x float64, random *rand.Rand) float64 {
		return (1000*math.Exp(-3*x) + math.Exp(-0.2*x)) * math.Exp(0.2*random.NormFloat64())
	})
	wantWinner(t, asked(data, "lognormal", "exponential stretched-exponential biexponential"), "biexponential", "lognormal")
}
