package subset_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/pithfit/pith/models"
	"github.com/pithfit/pith/models/discover/subset"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/contest"
	"github.com/pithfit/pith/scoring"
)

func TestTheBitsChooseTheColumns(t *testing.T) {
	var reg registry.Registry
	if err := errors.Join(subset.Register(&reg), scoring.Register(&reg)); err != nil {
		t.Fatal(err)
	}
	for want, law := range map[string]func(x []float64) float64{
		"c0 + c2*x2 + c5*x5":  func(x []float64) float64 { return 4 - x[1] + 2*x[4] },
		"a*x1^n1*x3^n3*x6^n6": func(x []float64) float64 { return -3 * math.Pow(x[0], 1.4) * x[2] / x[5] },
	} {
		random := rand.New(rand.NewPCG(1, 1))
		data := &registry.Data{X: make([][]float64, 6)}
		for range 80 {
			row := make([]float64, len(data.X))
			for j := range row {
				row[j] = 1 + 3*random.Float64()
				data.X[j] = append(data.X[j], row[j])
			}
			data.Y = append(data.Y, law(row)+0.2*random.NormFloat64())
		}
		ranking, err := registry.Rank(t.Context(), data, reg.Defaults(data), reg.Scorers(), nil)
		if err != nil {
			t.Fatal(err)
		}
		best := ranking.By("nml").Rows[0].Fit
		if best.Formula != want {
			t.Errorf("got %s, want %s", best.Formula, want)
		}
		// There are 15 ways to choose 2 columns of 6, and 20 to choose 3.
		if ways := math.Exp2(best.Charges[0].Bits); math.Abs(ways-float64(5*len(best.Parameters))) > 1e-9 {
			t.Errorf("%s pays for one choice of %g", best.Formula, ways)
		}
	}
}

func TestChancesAndCountsGetTheirRegressions(t *testing.T) {
	var reg registry.Registry
	if err := errors.Join(models.Register(&reg), scoring.Register(&reg)); err != nil {
		t.Fatal(err)
	}
	for want, draw := range map[string]func(sum float64, random *rand.Rand) float64{
		"logit:2": func(sum float64, random *rand.Rand) float64 {
			return distuv.Bernoulli{P: 1 / (1 + math.Exp(-sum)), Src: random}.Rand()
		},
		"loglinear:2": func(sum float64, random *rand.Rand) float64 {
			return distuv.Poisson{Lambda: math.Exp(sum), Src: random}.Rand()
		},
	} {
		random := rand.New(rand.NewPCG(1, 1))
		data := &registry.Data{X: make([][]float64, 3)}
		for row := range 300 {
			for j := range data.X {
				data.X[j] = append(data.X[j], random.NormFloat64())
			}
			data.Y = append(data.Y, draw(0.5+1.2*data.X[0][row]-0.8*data.X[2][row], random))
		}
		outcome, err := contest.Run(t.Context(), &reg, data, contest.Entries(reg.Defaults(data), nil), contest.Options{})
		if err != nil {
			t.Fatal(err)
		}
		best := outcome.By("nml").Rows[0]
		if c3 := best.Fit.Parameters[len(best.Fit.Parameters)-1]; best.Info.ID != want || math.Abs(c3.Value+0.8) > 3*c3.StdErr {
			t.Errorf("%s wins with %v, want %s", best.Info.ID, best.Fit.Parameters, want)
		}
	}
}
