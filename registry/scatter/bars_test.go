package scatter_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/scatter"
)

func wave(bar func(x, y float64) float64) *registry.Data {
	data := &registry.Data{X: make([][]float64, 1)}
	for i := range 60 {
		x := float64(i + 1)
		y := 10 + 8*math.Sin(x)
		data.X[0], data.Y, data.Sigma = append(data.X[0], x), append(data.Y, y), append(data.Sigma, bar(x, y))
	}
	return data
}

func TestSuitedBarsFollowWhatTheBarsFollow(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for name, c := range map[string]struct {
		bar    func(x, y float64) float64
		y      float64
		want   float64
		within float64
	}{
		"y":           {func(_, y float64) float64 { return 0.05 * y }, 4, 0.2, 1e-9},
		"y, far up":   {func(_, y float64) float64 { return 0.05 * y }, 100, 5, 1e-9},
		"y, far down": {func(_, y float64) float64 { return 0.05 * y }, 0, 0.1, 0.05},
		"x":           {func(x, _ float64) float64 { return 0.1 * x }, 4, 5.05, 1e-9},
		"nothing":     {func(_, _ float64) float64 { return math.Exp(0.5 * random.NormFloat64()) }, 4, 1, 0.15},
	} {
		got := scatter.SuitedBars(wave(c.bar), [][]float64{{50.5}}, []float64{c.y})[0]
		if !(math.Abs(got-c.want) <= c.within) {
			t.Errorf("bars that follow %s give %g, want %g", name, got, c.want)
		}
	}
}

func TestEachGroupHasBarsOfItsOwn(t *testing.T) {
	data, groups := wave(func(x, _ float64) float64 { return 1 + 9*math.Mod(x, 2) }), make([]float64, 60)
	for i, x := range data.X[0] {
		groups[i] = math.Mod(x, 2)
	}
	got := scatter.SuitedBars(data.WithGroups([]string{"even", "odd"}, groups), [][]float64{{5, 5}, {0, 1}}, []float64{10, 10})
	if got[0] != 1 || got[1] != 10 {
		t.Errorf("the bars are %v", got)
	}
}
