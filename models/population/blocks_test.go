package population_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/pithfit/pith/models/answer"
	"github.com/pithfit/pith/models/joint"
	"github.com/pithfit/pith/models/population"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/contest"
)

const days, treatments, replicates = 4, 3, 6

// blocked measures a level for each treatment on each day, and returns the means by treatment and day.
func blocked(seed uint64, daySpread float64) (*registry.Data, [treatments][days]float64) {
	shift := 0.0
	data := study(seed, days*treatments, span(1, 6, replicates), func(i int, r *rand.Rand) func(float64) float64 {
		if i%treatments == 0 {
			shift = daySpread * r.NormFloat64()
		}
		level := 10 + 2*float64(i%treatments) + shift + 0.5*r.NormFloat64()
		return func(float64) float64 { return level + 0.3*r.NormFloat64() }
	})
	var means [treatments][days]float64
	labels, groups := data.Roles[population.Role], make([]float64, data.Len())
	for row, y := range data.Y {
		day, treatment := row/replicates/treatments, row/replicates%treatments
		labels.Values[row], groups[row] = float64(day), float64(treatment)
		means[treatment][day] += y / replicates
	}
	return data.WithGroups([]string{"a", "b", "c"}, groups), means
}

func levels(t *testing.T, data *registry.Data, inBlocks bool) *registry.Candidate {
	t.Helper()
	return inGroups(t, data, "poly:0", joint.Sharing{Separate: []string{"c0"}}, inBlocks)
}

func inGroups(t *testing.T, data *registry.Data, model string, sharing joint.Sharing, inBlocks bool) *registry.Candidate {
	t.Helper()
	reg := builtIn()
	reg.Benchmarks = nil
	entries := contest.Entries(nil, must(reg.Resolve(model, nil)))
	plain := must(joint.Run(t.Context(), reg, data, entries, sharing, contest.Options{Noise: "constant"}))
	return &must(population.Run(t.Context(), reg, data, entries, plain, population.Options{Noise: "constant", Blocks: inBlocks})).Candidates[0]
}

func TestBlocksAgreeWithTheTwoWayAnalysisOfVariance(t *testing.T) {
	data, means := blocked(1, 4)
	var ofTreatments [treatments]float64
	var ofDays [days]float64
	for treatment, row := range means {
		for day, mean := range row {
			ofTreatments[treatment], ofDays[day] = ofTreatments[treatment]+mean/days, ofDays[day]+mean/treatments
		}
	}
	const freedom = (days - 1) * (treatments - 1)
	interaction := 0.0
	for treatment, row := range means {
		for day, mean := range row {
			left := mean - ofTreatments[treatment] - ofDays[day] + stat.Mean(ofDays[:], nil)
			interaction += left * left / freedom
		}
	}
	c := levels(t, data, true)
	near(t, "a treatment's error", c.Fit.Parameters[0].StdErr, math.Sqrt((stat.Variance(ofDays[:], nil)+interaction*(1-1.0/treatments))/days), 0.02)
	near(t, "its freedom", c.Fit.Scatter.Rows-treatments, days-1, 0)
	c.Fit = population.ForContrasts(data, c.Fit)
	test := must(answer.New(data, c)).Equal("c0")
	near(t, "F", test.Statistic, days*stat.Variance(ofTreatments[:], nil)/interaction, 0.03)
	near(t, "its freedom", test.Residual, freedom, 0)
}

func TestLabelsPairTheGroupsIfTheyAreBlocksOrTheBitsSaySo(t *testing.T) {
	for _, c := range []struct {
		daySpread float64
		inBlocks  bool
		want      int
	}{{0, false, 0}, {0, true, days}, {4, false, days}} {
		data, _ := blocked(1, c.daySpread)
		if got := population.Of(levels(t, data, c.inBlocks).Fit).Blocks; got != c.want {
			t.Errorf("%+v: %d blocks", c, got)
		}
	}
}

func TestBlocksAreRestored(t *testing.T) {
	data, _ := blocked(1, 4)
	fit := levels(t, data, true).Fit
	restored := *fit
	if err := population.Restore(&restored, population.Save(fit), data); err != nil {
		t.Fatal(err)
	}
	p := population.Of(&restored)
	if p.Blocks != days || !(p.Spreads[0].BlockSD() > 1) || p.Spreads[0].SD() != population.Of(fit).Spreads[0].SD() {
		t.Errorf("restored as %+v", p)
	}
}

// potencies has two groups on three days, whose half-way doses differ by a ratio.
func potencies(seed uint64, ratio float64) *registry.Data {
	var doses []float64
	for step := range 9 {
		doses = append(doses, 0.5*math.Pow(3, float64(step)))
	}
	day := 0.0
	data := study(seed, 6, doses, func(i int, r *rand.Rand) func(float64) float64 {
		if i%2 == 0 {
			day = 0.5 * r.NormFloat64()
		}
		km := 20 * math.Pow(ratio, float64(i%2)) * math.Exp(day+0.1*r.NormFloat64())
		return func(x float64) float64 { return 100 - 95*x/(km+x) + 1.5*r.NormFloat64() }
	})
	labels, groups := data.Roles[population.Role], make([]float64, data.Len())
	for row := range groups {
		labels.Values[row], groups[row] = float64(row/len(doses)/2), float64(row/len(doses)%2)
	}
	return data.WithGroups([]string{"wild", "mutant"}, groups)
}

func TestAHalfWayDoseVariesByFactorsAndIsNotPooledInDoubt(t *testing.T) {
	leftOpen := 0
	for seed := range uint64(10) {
		c := inGroups(t, potencies(seed, 2), "c + v*x/(km + x)", joint.Sharing{}, true)
		km := c.Fit.Sharing[2]
		if !population.Of(c.Fit).Spreads[2].Relative || km.Shared {
			t.Errorf("seed %d: km is %+v, and varies as %+v", seed, km, population.Of(c.Fit).Spreads[2])
		}
		if km.Lead < 0 {
			leftOpen++
		}
	}
	if leftOpen == 0 {
		t.Error("no study leaves the difference open")
	}
}

// The third parameter runs off to infinity, where the price of a pattern is no guide.
func TestLeavingADifferenceOpenEarnsNoBits(t *testing.T) {
	for seed := range uint64(12) {
		data := potencies(seed, 1)
		plain := inGroups(t, data, "c + v*x/(km + x)", joint.Sharing{}, true)
		spare := inGroups(t, data, "c + v*x/(km + x + x^2/ki)", joint.Sharing{}, true)
		if spare.Fit == nil {
			continue
		}
		if ahead := plain.Scores["nml"].Bits - spare.Scores["nml"].Bits; ahead > 10 {
			t.Errorf("seed %d: a spare parameter is %.0f bits ahead", seed, ahead)
		}
		if slices.ContainsFunc(spare.Fit.Charges, func(c registry.Charge) bool { return c.Bits < 0 }) {
			t.Errorf("seed %d: the charges are %v", seed, spare.Fit.Charges)
		}
	}
}
