package analysis_test

import (
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/models/answer"
	"gonum.org/v1/gonum/stat/distuv"
)

func valuesOf(seed uint64, n int, draw func(i float64, random *rand.Rand) float64) (y []float64) {
	random := rand.New(rand.NewPCG(seed, 7))
	for i := range n {
		y = append(y, draw(float64(i), random))
	}
	return y
}

func lives(_ float64, random *rand.Rand) float64 { return 100 * math.Sqrt(random.ExpFloat64()) }

func asSample(y []float64, candidates analysis.Candidates) analysis.Setup {
	return analysis.Setup{Table: table.FromColumns("data", []string{"y"}, y), Columns: table.Selection{Sample: true}, Candidates: candidates}
}

func quantityOf(setup analysis.Setup, text string) answer.Estimate {
	return answersOf(rank(builtIn(), setup), analysis.Questions{Derive: []string{text}}).Derived[0]
}

func TestTheBitsTellASeriesFromASample(t *testing.T) {
	reg := builtIn()
	for name, c := range map[string]struct {
		y        []float64
		isSample bool
	}{
		"shuffled": {valuesOf(1, 40, lives), true},
		"sorted":   {slices.Sorted(slices.Values(valuesOf(1, 12, lives))), true},
		"a trend":  {valuesOf(1, 40, func(i float64, r *rand.Rand) float64 { return i/4 + r.NormFloat64() }), false},
		// It is sorted too, but no sample has gaps so even.
		"a clean line": {valuesOf(1, 20, func(i float64, r *rand.Rand) float64 { return i + 0.02*r.NormFloat64() }), false},
	} {
		setup := asSample(c.y, analysis.Candidates{})
		setup.Columns = table.Selection{Lone: true}
		if result := rank(reg, setup); result.IsSample() != c.isSample || result.Order == nil {
			t.Errorf("%s: taken as a sample: %v, by %+v", name, result.IsSample(), result.Order)
		}
	}
}

// R's t.test gives 71.84 to 176.49. The likelihood's usual height would give 77 to 171.
func TestANormalMeanHasStudentsInterval(t *testing.T) {
	mean := quantityOf(asSample([]float64{31.7, 58.2, 77.4, 96.1, 118.9, 135.3, 161.8, 190.6, 247.5}, only("dist:normal")), "mean")
	near(t, "the low end", mean.Low, 71.84, 0.1)
	near(t, "the high end", mean.High, 176.49, 0.1)
}

func TestTheIntervalOfAnEdgeHoldsIt(t *testing.T) {
	const sets = 200
	reg, held := builtIn(), 0.0
	for seed := range uint64(sets) {
		y := valuesOf(seed, 30, func(_ float64, r *rand.Rand) float64 { return 5 + 2*r.Float64() })
		if high := answersOf(rank(reg, asSample(y, only("dist:uniform"))), analysis.Questions{}).Parameters[1]; high.Low <= 7 && 7 <= high.High {
			held++
		}
	}
	near(t, "the share that hold it", held/sets, 0.96, 0.035)
}

func TestATailAllowsForTheChoiceOfFamily(t *testing.T) {
	y := valuesOf(2, 25, lives)
	among := asSample(y, only("dist:weibull", "dist:gamma", "dist:lognormal", "dist:normal"))
	winner := asSample(y, only(rank(builtIn(), among).Standings.Rows[0].Info.ID))
	alone, averaged := quantityOf(winner, "quantile(0.999)"), quantityOf(among, "quantile(0.999)")
	if averaged.Value != alone.Value || averaged.High < 1.2*alone.High || averaged.Low > alone.Low {
		t.Errorf("alone %+v, and among its rivals %+v", alone, averaged)
	}
	// A standard error would put this end below zero.
	if chance := quantityOf(among, "above(300)"); !(0 <= chance.Low && chance.Low < chance.Value && chance.High < 1) {
		t.Errorf("the chance is %+v", chance)
	}
}

func TestTheQuantitiesOfADistribution(t *testing.T) {
	setup := asSample([]float64{0.31, 1.27, 0.74, 5.06, 2.93, 1.69}, only("dist:exponential")) // the mean is 2
	for text, want := range map[string]float64{
		"mean": 2, "sd": 2, "median": 2 * math.Ln2, "quantile(0.9)": 2 * math.Ln10, "b10": -2 * math.Log(0.9),
		"above(4)": math.Exp(-2), "below(2)": 1 - math.Exp(-1), "return_level(100)": 4 * math.Ln10,
	} {
		got := quantityOf(setup, text)
		near(t, text, got.Value, want, 1e-4)
		if text == "median" { // the ends solve 12·(2/m − 1 − ln(2/m)) = 1.96², for the mean m
			near(t, "its low end", got.Low, 0.98699*math.Ln2, 2e-3)
			near(t, "its high end", got.High, 5.03196*math.Ln2, 1e-2)
		}
	}
}

func TestAMedianNearSomeExtraZerosGoesNoLower(t *testing.T) {
	y := append(valuesOf(3, 53, lives), make([]float64, 47)...)
	if median := quantityOf(asSample(y, analysis.Candidates{}), "median"); median.Low != 0 || !(median.Value > 0) {
		t.Errorf("the median is %+v", median)
	}
}

var sampleSets = flag.Int("sets", 8, "how many samples the test of their intervals draws")

// With -sets 480 -v, this gives the figures in the manual.
func TestTheIntervalsOfASampleHoldTheTruth(t *testing.T) {
	laws := []interface {
		Quantile(float64) float64
		Mean() float64
	}{
		distuv.Normal{Mu: 10, Sigma: 2}, distuv.Normal{Sigma: 2}, distuv.Exponential{Rate: 1}, distuv.LogNormal{Sigma: 0.8},
		distuv.Weibull{K: 2, Lambda: 1}, distuv.Gamma{Alpha: 3, Beta: 1}, distuv.GumbelRight{Mu: 4, Beta: 0.2}, distuv.StudentsT{Sigma: 1, Nu: 4},
	}
	reg, held := builtIn(), map[string]float64{}
	for set := range *sampleSets {
		law, n := laws[set%len(laws)], []int{12, 40, 200}[set%3]
		y := valuesOf(uint64(set), n, func(_ float64, r *rand.Rand) float64 { return law.Quantile(r.Float64()) })
		truth := map[string]float64{"mean": law.Mean(), "median": law.Quantile(0.5), "tail": law.Quantile(0.99)}
		for _, e := range answersOf(rank(reg, asSample(y, analysis.Candidates{})), analysis.Questions{Derive: []string{"tail = quantile(0.99)"}}).Derived {
			if want, known := truth[e.Name]; known && e.Low <= want && want <= e.High {
				held[e.Name] += 1 / float64(*sampleSets)
			}
		}
	}
	if t.Log(held); min(held["mean"], held["median"], held["tail"]) < 0.87 {
		t.Fail()
	}
}

func TestAGroupWithNoFailureLastsLonger(t *testing.T) {
	y := append(valuesOf(4, 30, lives), slices.Repeat([]float64{300}, 20)...)
	failed := append(slices.Repeat([]float64{1}, 30), make([]float64, 20)...)
	setup := asSample(y, only("dist:exponential"))
	setup.Table = table.FromColumns("data", []string{"y", "failed", "lot"}, y, failed, failed)
	setup.Columns, setup.Joint = setup.Columns.With(table.Event, 1), &analysis.Joint{Column: 2}
	for _, e := range answersOf(rank(builtIn(), setup), analysis.Questions{}).Parameters {
		if e.Name == "scale" || e.Group == "0" && (math.Abs(e.Low-6000/1.92) > 50 || !math.IsInf(e.High, 1)) {
			t.Errorf("%+v", e)
		}
	}
}

func TestRoundedMeasurementsAreNotAnsweredAsCounts(t *testing.T) {
	y := valuesOf(5, 2000, func(_ float64, r *rand.Rand) float64 { return math.Round(10.5 + r.NormFloat64()) })
	near(t, "the chance", quantityOf(asSample(y, only("dist:normal")), "above(10.9)").Value, 0.345, 0.03)
}

func TestAHistogramKnowsNothingWithinABin(t *testing.T) {
	y := append(slices.Repeat([]float64{2.5}, 18), 3.137, 4.018, 5.093)
	if median := quantityOf(asSample(y, only("dist:histogram")), "median"); !(median.Low <= 2.5 && 2.5 <= median.High) {
		t.Errorf("%+v", median)
	}
}
