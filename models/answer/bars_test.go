package answer_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pithfit/pith/models/answer"
	"github.com/pithfit/pith/models/noise"
	"github.com/pithfit/pith/registry"
)

// standards is a calibration over three decades, with y = 2x + 1.
func standards(random *rand.Rand, bar func(x, y float64) float64) *registry.Data {
	data := &registry.Data{X: make([][]float64, 1)}
	for i := range 16 {
		x := math.Pow(10, float64(i/2)*3/7)
		sigma := bar(x, 2*x+1)
		data.X[0], data.Y, data.Sigma = append(data.X[0], x), append(data.Y, 2*x+1+sigma*random.NormFloat64()), append(data.Sigma, sigma)
	}
	return data
}

func TestAnUnknownHasABarThatSuitsIt(t *testing.T) {
	shapes := []struct {
		name string
		bar  func(x, y float64) float64
	}{
		{"5% of y", func(_, y float64) float64 { return 0.05 * y }},
		{"a floor and 3%", func(_, y float64) float64 { return math.Hypot(0.4, 0.03*y) }},
		{"the root of y", func(_, y float64) float64 { return 0.2 * math.Sqrt(y) }},
	}
	unknowns := []float64{3, 30, 600}
	for seed, model := range []registry.NoiseModel{noise.Known{}, noise.Constant{}, noise.Proportional{}, noise.LogNormal{}} {
		suited := shapes
		if model == (noise.Proportional{}) || model == (noise.LogNormal{}) {
			suited = shapes[:2] // with the last, these are the wrong noise
		}
		for _, shape := range suited {
			random, tallies := rand.New(rand.NewPCG(20, uint64(seed))), make([]tally, len(unknowns))
			for range *trials {
				fit := fitUnder(t, standards(random, shape.bar), "a*x+b", model)
				for i, x := range unknowns {
					y := 2*x + 1 + shape.bar(x, 2*x+1)*random.NormFloat64()
					tallies[i].add(must(fit.XAt(t.Context(), answer.Sample{Y: []float64{y}}))(t)[0].Estimate, x)
				}
			}
			t.Logf("%-12s %-14s low %.3f, middle %.3f, high %.3f", model.Info().ID, shape.name, tallies[0].share(), tallies[1].share(), tallies[2].share())
			if slices.ContainsFunc(tallies, func(c tally) bool { return c.share() < 0.8 }) {
				t.Errorf("under %s noise with bars of %s, the intervals hold %v", model.Info().ID, shape.name, tallies)
			}
		}
	}
}

func TestASampleKeepsItsOwnBar(t *testing.T) {
	data := standards(rand.New(rand.NewPCG(20, 9)), func(_, y float64) float64 { return 0.01 * y })
	samples := []answer.Sample{{Y: []float64{101}, Bar: 20}, {Y: []float64{100, 101, 101, 102}, Bar: 20}}
	read := must(fitUnder(t, data, "a*x+b", noise.Known{}).XAt(t.Context(), samples...))(t)
	near(t, "the error of one reading", read[0].StdErr, 10, 0.1)
	near(t, "the error of four", read[1].StdErr, 5, 0.1)
}

func TestReplicatesThatDisagreeAreFlagged(t *testing.T) {
	random := rand.New(rand.NewPCG(20, 10))
	for _, model := range []registry.NoiseModel{noise.Known{}, noise.Constant{}, noise.LogNormal{}} {
		fit := fitUnder(t, standards(random, func(_, y float64) float64 { return 0.05 * y }), "a*x+b", model)
		disagree := func(y ...float64) bool {
			return strings.Contains(must(fit.XAt(t.Context(), answer.Sample{Y: y}))(t)[0].Note, "replicates disagree")
		}
		if !disagree(20, 20.5, 30) || disagree(1000, 1060) || disagree(20) {
			t.Errorf("under %s noise, the wrong replicates are flagged", model.Info().ID)
		}
	}
}

func TestAReadingBetweenTheBlankAndTheLowestStandardIsFlagged(t *testing.T) {
	data := &registry.Data{X: [][]float64{{0, 0, 10, 20, 40, 80}}, Y: []float64{0.1, -0.1, 10.1, 19.9, 40.1, 80}}
	read := must(fitUnder(t, data, "a*x+b", noise.Constant{}).XAt(t.Context(), answer.Sample{Y: []float64{4}}, answer.Sample{Y: []float64{12}}))(t)
	if !strings.Contains(read[0].Note, "below the lowest standard") || read[0].Outside || read[1].Note != "" {
		t.Errorf("the notes are %q and %q", read[0].Note, read[1].Note)
	}
}
