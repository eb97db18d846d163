package document_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/pithfit/pith/models"
	"github.com/pithfit/pith/models/peaks"
	"github.com/pithfit/pith/registry"
)

func TestPeaksAreOfferedForASpectrumAndNotForAWave(t *testing.T) {
	var all registry.Registry
	if err := models.Register(&all); err != nil {
		t.Fatal(err)
	}
	b := newBench(t)
	for _, id := range []string{"two-gaussians", "three-harmonics"} {
		classes, err := all.Resolve(id, nil)
		if err := errors.Join(err, b.Registry().Add(classes...)); err != nil {
			t.Fatal(err)
		}
	}
	if err := peaks.Register(b.Registry()); err != nil {
		t.Fatal(err)
	}
	offered := func(f func(float64) float64) bool {
		random, text := rand.New(rand.NewPCG(1, 2)), "x,y\n"
		for i := range 100 {
			x := float64(i) / 10
			text += fmt.Sprintf("%g,%.4f\n", x, f(x)+0.02*random.NormFloat64())
		}
		d := b.open("curve.csv", text)
		same(t, "doubtful", d.Verdict().Doubtful(), true)
		return d.OffersPeaks()
	}
	band := func(x float64) float64 { return math.Exp(-6 * x * x) }
	same(t, "bands", offered(func(x float64) float64 { return band(x-2) + 2*band(x-4.5) + band(x-8) }), true)
	same(t, "dips", offered(func(x float64) float64 { return 3 - band(x-2) - 2*band(x-4.5) - band(x-8) }), true)
	same(t, "a chirp", offered(func(x float64) float64 { return math.Sin(x * x / 4) }), false)
}
