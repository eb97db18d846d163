package sample_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pithfit/pith/models/distribution/sample"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/censor"
)

func near(t *testing.T, name string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s is %v, want %v", name, got, want)
	}
}

func drawn(n int, draw func(i float64, random *rand.Rand) float64) *registry.Data {
	random, data := rand.New(rand.NewPCG(1, 2)), &registry.Data{Is: registry.KindSample}
	for i := range n {
		data.Y = append(data.Y, draw(float64(i), random))
	}
	return data
}

func tallied(t *testing.T, data *registry.Data) *sample.Sample {
	t.Helper()
	s, err := sample.Of(data)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestTheRoundingIsFoundInAnyUnit(t *testing.T) {
	for _, unit := range []float64{1, 0.1, 2.54, 1.0 / 60, 3e-12, 500} {
		data := drawn(60, func(_ float64, random *rand.Rand) float64 { return unit * math.Round(40+5*random.NormFloat64()) })
		near(t, "the step", tallied(t, data).Step, unit, 1e-9*unit)
	}
	pounds := drawn(300, func(_ float64, random *rand.Rand) float64 {
		return math.Round(4.536*math.Round(8+1.5*random.NormFloat64())) / 10
	})
	near(t, "the step of pounds in kilograms", tallied(t, pounds).Step, 0.4536, 0.02)
	strayed := drawn(200, func(_ float64, random *rand.Rand) float64 { return math.Round(10 + 2*random.NormFloat64()) })
	strayed.Y[0] = 10.25
	near(t, "the step with a stray", tallied(t, strayed).Step, 1, 1e-9)
	exact := drawn(60, func(_ float64, random *rand.Rand) float64 { return random.NormFloat64() })
	near(t, "the step of exact values", tallied(t, exact).Step, 0, 1e-8)
}

func TestTheEmpiricalDistributionIsKaplanAndMeiers(t *testing.T) {
	sides := []censor.Side{censor.Measured, censor.Above, censor.Measured, censor.Measured, censor.Above}
	data := &registry.Data{Y: []float64{1, 2, 3, 4, 5}, Roles: map[registry.Role]registry.Column{censor.Role: censor.Column(sides)}}
	got := tallied(t, data).Empirical().Cumulative()
	for i, want := range []float64{3.0 / 15, 7.0 / 15, 11.0 / 15} {
		near(t, "the share", got[i], want, 1e-9)
	}
}

func TestACondensedSampleHasTheSameSums(t *testing.T) {
	s := tallied(t, drawn(100_000, func(_ float64, random *rand.Rand) float64 { return math.Exp(random.NormFloat64()) }))
	sum := func(of sample.Tally) (total float64) {
		for i, v := range of.Values {
			total += of.Counts[i] * (math.Log(v) - v*v/10)
		}
		return total
	}
	small := s.Condensed(1024).Measured
	near(t, "the sum", sum(small), sum(s.Measured), 0.01)
	if len(small.Values) > 6000 {
		t.Errorf("%d values are left", len(small.Values))
	}
}

func TestASortedColumnIsSparedItsOrders(t *testing.T) {
	near(t, "sorted", sample.OrderBits(&registry.Data{Y: []float64{1, 2, 3, 4}}), math.Log2(24), 1e-12)
	near(t, "downwards, with a tie", sample.OrderBits(&registry.Data{Y: []float64{4, 2, 2, 1}}), math.Log2(12), 1e-12)
	near(t, "not sorted", sample.OrderBits(&registry.Data{Y: []float64{2, 4, 1, 3}}), 0, 0)
	sorted := drawn(40, func(i float64, _ *rand.Rand) float64 { return i }).Y
	whole := sample.OrderBits(&registry.Data{Y: sorted})
	near(t, "with one more at the end", sample.OrderBits(&registry.Data{Y: append(sorted[:40:40], 7.5)}), whole-6, 6)
	near(t, "in two batches", sample.OrderBits(&registry.Data{Y: slices.Concat(sorted, sorted)}), 2*whole-math.Log2(80), 1e-9)
}

func TestAPatternInTheLevelOrTheScatterIsNoShuffle(t *testing.T) {
	for name, draw := range map[string]func(float64, *rand.Rand) float64{
		"trend":   func(i float64, r *rand.Rand) float64 { return i/5000 + r.NormFloat64() },
		"wave":    func(i float64, r *rand.Rand) float64 { return 0.2*math.Sin(i) + r.NormFloat64() },
		"scatter": func(i float64, r *rand.Rand) float64 { return (1 + i/5000) * r.NormFloat64() },
	} {
		data := drawn(5000, draw)
		shuffled := &registry.Data{Y: slices.Clone(data.Y)}
		rand.New(rand.NewPCG(3, 4)).Shuffle(data.Len(), func(i, j int) { shuffled.Y[i], shuffled.Y[j] = shuffled.Y[j], shuffled.Y[i] })
		if sample.LooksShuffled(data) || !sample.LooksShuffled(shuffled) {
			t.Errorf("%s: %v as it is, and %v shuffled", name, sample.LooksShuffled(data), sample.LooksShuffled(shuffled))
		}
	}
}
