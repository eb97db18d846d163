package smooth_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/pithfit/pith/models/noise"
	"github.com/pithfit/pith/models/polynomial"
	"github.com/pithfit/pith/models/smooth"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/scoring"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func drawn(y func(x, noise float64) float64) *registry.Data {
	random, data := rand.New(rand.NewPCG(1, 2)), &registry.Data{X: make([][]float64, 1)}
	for i := range 100 {
		data.X[0], data.Y = append(data.X[0], float64(i)/10), append(data.Y, y(float64(i)/10, random.NormFloat64()))
	}
	return data
}

func bump(x float64) float64 { return math.Sin(x) * math.Exp(-x/5) }

// lead is the bits by which the spline beats a constant.
func lead(t *testing.T, data *registry.Data) float64 {
	bits := func(class registry.Class) float64 {
		return must(registry.Length(data, must(class.Fit(t.Context(), data)), scoring.NML{})).Bits
	}
	return bits(must(polynomial.New(0))) - bits(smooth.Class{})
}

func TestOnPureNoiseItLosesByLittleMoreThanItsOwnChoices(t *testing.T) {
	if got := lead(t, drawn(func(_, noise float64) float64 { return 4 + noise })); got > -3 || got < -6 {
		t.Errorf("it leads by %g bits, want about -5", got)
	}
}

func TestItsLeadOnACurveDoesNotDependOnUnits(t *testing.T) {
	small := lead(t, drawn(func(x, noise float64) float64 { return bump(x) + 0.1*noise }))
	large := lead(t, drawn(func(x, noise float64) float64 { return 1e6 * (bump(x) + 0.1*noise) }))
	if small < 100 || math.Abs(small-large) > 1e-3 {
		t.Errorf("it leads by %g bits, and by %g in other units", small, large)
	}
}

func TestUnderRelativeNoiseItFollowsACurveOverDecades(t *testing.T) {
	data := drawn(func(x, noise float64) float64 { return math.Exp(bump(x) - x + 0.1*noise) })
	plain := must(smooth.Class{}.Fit(t.Context(), data))
	fit := must(plain.Curve.(registry.Refitter).Refit(t.Context(), data, noise.LogNormal{}))
	for i, f := range fit.Values(data.X) {
		if x := data.X[0][i]; math.Abs(math.Log(f)-bump(x)+x) > 0.2 {
			t.Fatalf("at %g it is %g", x, f)
		}
	}
}
