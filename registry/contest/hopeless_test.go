package contest_test

import (
	"context"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/contest"
	"github.com/pithfit/pith/registry/cutoff"
)

// watched is a class that notes the cutoff that it is given.
type watched struct {
	registry.Class
	given *cutoff.Cutoff
}

func (w watched) Fit(ctx context.Context, data *registry.Data) (*registry.Fit, error) {
	*w.given = cutoff.Of(ctx, data)
	return w.Class.Fit(ctx, data)
}

func TestASearchIsBriefOnlyIfUnaskedAndNothingIsLeftToFind(t *testing.T) {
	reg := builtIn()
	for name, c := range map[string]struct {
		frequency, height float64
		named, brief      bool
	}{
		"noise":     {brief: true},
		"named":     {named: true},
		"slow wave": {frequency: 2, height: 2},
		"fast wave": {frequency: 50, height: 2},
	} {
		data := scattered(200, 1, 1, func(x float64) float64 { return 5*x + c.height*math.Sin(c.frequency*x) })
		rare := watched{classes(reg, "ricker")[0], new(cutoff.Cutoff)}
		entries := []contest.Entry{{Class: classes(reg, "poly:1")[0]}, {Class: rare, Named: c.named}}
		must(contest.Run(t.Context(), reg, data, entries, contest.Options{Noise: registry.ConstantNoise}))
		if got := *rare.given; got.Settled != c.brief || math.IsInf(got.Merit, -1) != c.named {
			t.Errorf("%s: the cutoff is %+v", name, got)
		}
	}
}

// The slope is too slight to show on a sample.
func TestOnVeryManyRowsASlightTermStillWins(t *testing.T) {
	data := seeded(60000, 0, func(x float64, random *rand.Rand) float64 {
		return (1 + 0.0025*x + 3*math.Exp(-(x-4)*(x-4))) * math.Exp(0.2*random.NormFloat64())
	})
	wantWinner(t, unasked(data, "", "poly:0-2 gaussian-baseline gaussian-slope wave-packet"), "gaussian-slope", "lognormal")
}

func TestOnVeryManyRowsAHopelessClassGoesOutOnASample(t *testing.T) {
	data := seeded(33000, 0, func(x float64, random *rand.Rand) float64 {
		return (1 + 3*math.Exp(-(x-4)*(x-4))) * math.Exp(0.2*random.NormFloat64())
	})
	outcome := unasked(data, "lognormal", "gaussian-baseline lorentzian-baseline poly:1-10 exponential")
	wantWinner(t, outcome, "gaussian-baseline", "lognormal")
	for _, c := range outcome.Candidates {
		if isOut := strings.Contains(c.Reason, "of the rows"); c.Info.ID == "exponential" && !isOut {
			t.Errorf("the exponential was fitted to every row, or failed: %q", c.Reason)
		}
	}
}

// Least squares follows the outliers, so a refit from it says nothing of a class.
func TestARareClassIsSearchedForIfOutliersBlindLeastSquares(t *testing.T) {
	for seed := range uint64(4) {
		data := seeded(150, seed, func(x float64, random *rand.Rand) float64 {
			if random.Float64() < 0.12 {
				return 30 * random.NormFloat64()
			}
			return min(max(x, 4), 6) + 0.1*random.NormFloat64()
		})
		const ids = "poly:1 boltzmann ramp"
		got, want := unasked(data, "outliers", ids).By("nml").Rows[0], asked(data, "outliers", ids).By("nml").Rows[0]
		if got.Info.ID != want.Info.ID {
			t.Errorf("seed %d: %s wins, but %s does if they are named", seed, got.Info.ID, want.Info.ID)
		}
	}
}

func TestASearchIsNotBriefBehindALargeCurve(t *testing.T) {
	reg := builtIn()
	data := scattered(200, 1, 0.1, math.Sin)
	rare := watched{classes(reg, "ricker")[0], new(cutoff.Cutoff)}
	entries := []contest.Entry{{Class: classes(reg, "poly:9")[0], Named: true}, {Class: rare}}
	must(contest.Run(t.Context(), reg, data, entries, contest.Options{Noise: registry.ConstantNoise}))
	if got := *rare.given; got.Settled || math.IsInf(got.Merit, -1) {
		t.Errorf("the cutoff is %+v", got)
	}
}
