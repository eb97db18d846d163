package answer_test

import (
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pithfit/pith/models/answer"
	"github.com/pithfit/pith/models/noise"
	"github.com/pithfit/pith/registry"
)

var trials = flag.Int("trials", 50, "data sets for each noise in TestIntervalsCoverTheTruth")

// experiment is a true curve, and the noise that it is measured with.
type experiment struct {
	noise   registry.NoiseModel
	size    float64
	rows    int
	formula string
	truth   map[string]float64
	derive  string
	derived float64
}

func decayWith(model registry.NoiseModel, size float64, rows int) experiment {
	truth := map[string]float64{"a": 30, "k": 0.5, "c": 4}
	return experiment{model, size, rows, "a*exp(-k*x)+c; k>0", truth, "x_at(10)", math.Log(5) / 0.5}
}

func chanceWith(model registry.NoiseModel, size float64, rows int) experiment {
	truth := map[string]float64{"k": 0.8, "m": 4}
	return experiment{model, size, rows, "1/(1+exp(-k*(x-m)))", truth, "x_at(0.9)", 4 + math.Log(9)/0.8}
}

// draw makes a data set, and one more y for an x that is not known.
func (e experiment) draw(t *testing.T, random *rand.Rand, unknown float64) (*registry.Data, float64) {
	measure := func(x []float64) *registry.Data {
		data := &registry.Data{X: [][]float64{x}, Y: evaluate(t, e.formula, e.truth, x)}
		switch e.noise.(type) {
		case noise.Known:
			data.Sigma = slices.Repeat([]float64{e.size}, len(x))
		case noise.Binomial:
			data.OutOf = slices.Repeat([]float64{20}, len(x))
		}
		data.Y = must(e.noise.(registry.Simulator).Draw(random, data, e.size))(t)
		return data
	}
	x := span(0, 10, e.rows)
	// The unknown takes the place of a row in a second set, so that its noise is drawn as any other's.
	again, row := slices.Clone(x), int(unknown/10*float64(e.rows))
	again[row] = unknown
	return measure(x), measure(again).Y[row]
}

type tally struct{ held, all int }

func (c *tally) add(e answer.Estimate, truth float64) {
	if c.all++; e.Low <= truth && truth <= e.High {
		c.held++
	}
}

func (c tally) share() float64 { return float64(c.held) / float64(c.all) }

func TestIntervalsCoverTheTruth(t *testing.T) {
	const unknownX = 2.5
	var pooled [3]tally
	experiments := []experiment{
		decayWith(noise.Constant{}, 2.5, 8),
		decayWith(noise.Known{}, 2.5, 8),
		decayWith(noise.Proportional{}, 0.15, 12),
		decayWith(noise.LogNormal{}, 0.25, 12),
		decayWith(noise.Power{}, 0.7, 30),
		decayWith(noise.Varying{}, 1, 40),
		decayWith(noise.Outliers{}, 0.6, 30),
		decayWith(noise.Correlated{}, 1, 60),
		decayWith(noise.Counts{}, 0, 15),
		decayWith(noise.Counts{Extra: true}, 0.3, 40),
		chanceWith(noise.Binomial{}, 0, 8),
		chanceWith(noise.Binomial{Extra: true}, 0.1, 25),
	}
	for seed, e := range experiments {
		random := rand.New(rand.NewPCG(14, uint64(seed)))
		var tallies [3]tally
		for range *trials {
			data, y := e.draw(t, random, unknownX)
			fit := fitUnder(t, data, e.formula, e.noise)
			for _, p := range must(fit.Parameters(t.Context()))(t) {
				tallies[0].add(p, e.truth[p.Name])
			}
			tallies[1].add(must(fit.Derive(t.Context(), e.derive))(t)[0], e.derived)
			tallies[2].add(must(fit.XAt(t.Context(), answer.Sample{Y: []float64{y}}))(t)[0].Estimate, unknownX)
		}
		t.Logf("%-15s %2d rows: parameters %.3f, quantity %.3f, unknown %.3f",
			e.noise.Info().ID, e.rows, tallies[0].share(), tallies[1].share(), tallies[2].share())
		for i, c := range tallies {
			pooled[i].held, pooled[i].all = pooled[i].held+c.held, pooled[i].all+c.all
			if c.share() < 0.8 {
				t.Errorf("under %s noise, intervals of kind %d cover %.3f", e.noise.Info().ID, i, c.share())
			}
		}
	}
	for i, kind := range []string{"parameters", "quantities", "unknowns"} {
		if share := pooled[i].share(); math.Abs(share-0.95) > 0.025 {
			t.Errorf("the intervals of %s cover %.3f", kind, share)
		}
	}
}
