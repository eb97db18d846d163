package scoring_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/integrate/quad"
	"gonum.org/v1/gonum/stat"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/scoring"
)

// linear is a fit of a constant and some more terms to 30 rows, which leaves a share of their variance.
func linear(terms int, left float64) *registry.CurveSummary {
	return &registry.CurveSummary{N: 30, P: 1 + terms, Constant: true, Q: terms, RSS: 100 * left, Total: 100, Reach: 50}
}

func curveBits(t *testing.T, code registry.Scorer, summary *registry.CurveSummary) float64 {
	return bits(t, code, registry.Summary{Curve: summary})
}

func TestALineSeldomBeatsAConstantOnNoise(t *testing.T) {
	const trials = 400
	random := rand.New(rand.NewPCG(1, 2))
	wins := map[registry.Scorer]int{}
	for range trials {
		x, y := make([]float64, 30), make([]float64, 30)
		for i := range x {
			x[i], y[i] = float64(i), random.NormFloat64()
		}
		line := linear(1, 1-math.Pow(stat.Correlation(x, y, nil), 2))
		for _, code := range []registry.Scorer{scoring.NML{}, scoring.Mixture{}} {
			if curveBits(t, code, line) < curveBits(t, code, linear(0, 1)) {
				wins[code]++
			}
		}
	}
	for code, count := range wins {
		if count > trials/20 {
			t.Errorf("under %s, the line wins %d times in %d", code.Info().ID, count, trials)
		}
	}
}

func TestATermThatExplainsNothingIsNoBargain(t *testing.T) {
	for _, code := range []registry.Scorer{scoring.NML{}, scoring.Mixture{}, scoring.TwoPart{}, scoring.FMS{}} {
		if cost := curveBits(t, code, linear(1, 1-1e-12)) - curveBits(t, code, linear(0, 1)); cost < 1 {
			t.Errorf("under %s it costs %g bits", code.Info().ID, cost)
		}
	}
}

func TestAShapeParameterWithNoEffectStillCostsHalfOfLogN(t *testing.T) {
	shaped := linear(1, 0.1)
	shaped.P, shaped.Shapes = 3, []registry.Shape{{Name: "k", Position: 0.5}}
	for _, code := range []registry.Scorer{scoring.NML{}, scoring.Mixture{}, scoring.TwoPart{}, scoring.FMS{}} {
		if cost := curveBits(t, code, shaped) - curveBits(t, code, linear(1, 0.1)); cost < math.Log2(30)/2-1e-9 {
			t.Errorf("under %s it costs %g bits", code.Info().ID, cost)
		}
	}
}

func TestExactFitsTieWhateverTheirRoundingError(t *testing.T) {
	for _, code := range []registry.Scorer{scoring.NML{}, scoring.Mixture{}, scoring.TwoPart{}, scoring.FMS{}} {
		if one, other := curveBits(t, code, linear(1, 1e-28)), curveBits(t, code, linear(1, 1e-32)); math.Abs(one-other) > 1e-9 {
			t.Errorf("under %s they take %g bits and %g", code.Info().ID, one, other)
		}
	}
}

func TestParametersThatAChargePaysForAreNotPaidForAgain(t *testing.T) {
	joint := linear(1, 0.1)
	joint.P, joint.Charged = 7, 5
	if got, want := curveBits(t, scoring.TwoPart{}, joint), curveBits(t, scoring.TwoPart{}, linear(1, 0.1)); got != want {
		t.Errorf("it takes %g bits, want %g", got, want)
	}
}

func TestTheMixtureSavesZellnerAndSiowsBayesFactor(t *testing.T) {
	const n = 30.0
	for _, terms := range []int{1, 4} {
		for _, left := range []float64{0.9, 0.3, 1e-4} {
			factor := quad.Fixed(func(logG float64) float64 {
				g := math.Exp(logG)
				prior := math.Sqrt(n/(2*math.Pi*g)) * math.Exp(-n/(2*g))
				return prior * math.Pow(1+g, (n-1-float64(terms))/2) * math.Pow(1+g*left, -(n-1)/2)
			}, -5, 40, 400, nil, 0)
			saved := curveBits(t, scoring.Mixture{}, linear(0, 1)) - curveBits(t, scoring.Mixture{}, linear(terms, left))
			if math.Abs(saved-math.Log2(factor)) > 1e-4 {
				t.Errorf("%d terms that leave %g save %g bits, want %g", terms, left, saved, math.Log2(factor))
			}
		}
	}
}
