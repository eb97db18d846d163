package models_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pithfit/pith/assets"
	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/models/pack"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/axis"
	"github.com/pithfit/pith/registry/contest"
)

// crossed draws from a law in two columns, on a grid like that of an assay.
func crossed(t *testing.T, info registry.Info) *registry.Data {
	values := map[string]float64{
		"vmax": 10, "km": 2, "ki": 3, "kic": 1, "kiu": 8, "beta": 0.3, "ka": 1.5, "kb": 4, "kia": 6, "a": 5, "bottom": 1, "top": 9, "ec50": 1,
		"n": 2, "k": 0.3, "k1": 0.15, "k2": 1.2, "plateau": 8, "lnk": 0.5, "activation": 4,
	}
	parsed, err := formula.Parse(info.Formula, make([]string, 2))
	if err != nil {
		t.Fatal(err)
	}
	data := &registry.Data{X: make([][]float64, 2)}
	for _, first := range []float64{0.25, 0.5, 1, 2, 3, 5, 8, 12, 20} {
		for _, second := range []float64{0.5, 1, 2, 4, 7, 12} {
			data.X[0], data.X[1] = append(data.X[0], first), append(data.X[1], second)
		}
	}
	if data.Y, err = parsed.Evaluate(values, data.X); err != nil {
		t.Fatal(err)
	}
	rng, sigma := rand.New(rand.NewPCG(1, 2)), slices.Max(data.Y)/200
	for i := range data.Y {
		data.Y[i] += sigma * rng.NormFloat64()
	}
	return data
}

// labelled has a curve that saturates, at a height that depends on a factor.
func labelled() *registry.Data {
	data := sampled(60, 0.2, 12, 0.01, func(x float64) float64 { return 0.5 * x / (2 + x) })
	data.X, data.XAxes = append(data.X, make([]float64, 60)), axis.Axes{{}, {Labels: []string{"a", "b", "c"}}}
	for i := range data.Y {
		data.X[1][i] = float64(i % 3)
		data.Y[i] *= 1 + 0.3*data.X[1][i]
	}
	return data
}

// monthly has a yearly cycle.
func monthly() *registry.Data {
	data := sampled(60, 1, 60, 0.01, func(x float64) float64 { return 0.5 + 0.2*math.Sin(math.Pi*x/6) })
	data.XNames = []string{"month"}
	return data
}

func TestEveryLawInTwoColumnsWinsItsOwnDataEitherWayRound(t *testing.T) {
	r := builtIn(t)
	laws, problems := pack.Parse("two_columns.toml", []byte(assets.TwoColumns))
	if len(problems) > 0 || len(laws) == 0 {
		t.Fatal(problems)
	}
	for i, law := range laws {
		t.Run(law.Info().ID, func(t *testing.T) {
			t.Parallel()
			data := crossed(t, law.Info())
			if i%2 == 1 {
				slices.Reverse(data.X)
			}
			outcome, err := contest.Run(t.Context(), r, data, contest.Entries(r.Defaults(data), nil), contest.Options{Noise: registry.ConstantNoise})
			if err != nil {
				t.Fatal(err)
			}
			const tie = 3 // bits, by which a law that holds this one may lead by luck
			rows := outcome.By("nml").Rows
			if !slices.ContainsFunc(rows, func(row registry.Row) bool { return row.Info.ID == law.Info().ID && row.Behind < tie }) {
				t.Errorf("%s comes first", rows[0].Info.ID)
			}
		})
	}
}
