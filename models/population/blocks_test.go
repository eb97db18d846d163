package population_test

import (
	"math"
	"math/rand/v2"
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
	reg := builtIn()
	reg.Benchmarks = nil
	entries := contest.Entries(nil, must(reg.Resolve("poly:0", nil)))
	plain := must(joint.Run(t.Context(), reg, data, entries, joint.Sharing{Separate: []string{"c0"}}, contest.Options{Noise: "constant"}))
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
