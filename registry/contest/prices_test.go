package contest_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/contest"
)

// at is a curve at some x, under Gaussian noise.
func at(x []float64, sigma float64, f func(x float64) float64) *registry.Data {
	random, data := rand.New(rand.NewPCG(3, 19)), &registry.Data{X: [][]float64{x}}
	for _, v := range x {
		data.Y = append(data.Y, f(v)+sigma*random.NormFloat64())
	}
	return data
}

func priceOf(data *registry.Data, id string) float64 {
	return contest.PriceOn(data, classes(builtIn(), id)[0].Info())
}

func inhibited(dose float64) float64 { return 5 + 90/(1+dose/3) }

func TestADoseMakesItsOwnCurvesCheapAndOtherFieldsDear(t *testing.T) {
	even := []float64{0, 1, 2, 3, 4, 5, 6}
	plain, headed, diluted := at(even, 1, inhibited), at(even, 1, inhibited), at([]float64{0, 0.1, 0.3, 1, 3, 10, 30}, 1, inhibited)
	headed.XNames = []string{"Dose (mg)"}
	for id, change := range map[string]float64{"4pl": -2, "poly:1": 0, "power": 0, "poly:3": 2, "single-slit": 4} {
		for name, data := range map[string]*registry.Data{"a heading": headed, "a dilution": diluted} {
			if got := priceOf(data, id) - priceOf(plain, id); got != change {
				t.Errorf("%s changes the price of %s by %g, want %g", name, id, got, change)
			}
		}
	}
	isUsual := func(c registry.Class) bool { return c.Info().ID == "four-parameter-logistic" }
	for _, data := range []*registry.Data{diluted, at([]float64{0.03, 0.1, 0.3, 1, 3, 10, 100}, 1, inhibited)} {
		if !slices.ContainsFunc(builtIn().Defaults(data), isUsual) {
			t.Errorf("the usual curve does not compete on the seven doses %v", data.X[0])
		}
	}
}

func TestHeadingsOfADose(t *testing.T) {
	for heading, want := range map[string]bool{
		"Conc.": true, "concentration": true, "S (mmol/L)": true, "x (ng/mL)": true, "mg/kg": true, "molarity": true,
		"Concs": true, "ConcATP": true, "ng/well": true, "ug/g": true, "mg/100 mL": true, "mg/m2": true, "nmoles": true,
		"molecule concentration": true, "concrete age": false, "molecules": false, "density (g/mL)": false, "load (kg/m2)": false,
		"molecular weight (g/mol)": false, "density (kg/m3)": false,
	} {
		if contest.NamesDose(heading) != want {
			t.Errorf("%q: want %v", heading, want)
		}
	}
}

func TestATimeIsNoDose(t *testing.T) {
	for heading, want := range map[string]bool{
		"Time after dose": false, "post-dose (h)": false, "t": false, "hours_since_drug": false,
		"Dose (mg/day)": true, "Dose at 24 h": true, "Toxin": true, "T-2 toxin": true,
	} {
		doubling := at([]float64{0, 0.25, 0.5, 1, 2, 4, 8, 16, 32}, 1, inhibited)
		doubling.XNames = []string{heading}
		if contest.IsDose(doubling) != want {
			t.Errorf("%s is a dose: %t", heading, !want)
		}
	}
}

func TestACurveForAChanceIsDearWhereYCannotBeOne(t *testing.T) {
	x := []float64{1, 2, 3, 4}
	share, weight := at(x, 0, func(x float64) float64 { return 1 / x }), at(x, 0, func(x float64) float64 { return 1.4 / x })
	if a, b := priceOf(share, "log-logit"), priceOf(weight, "log-logit"); a != 7 || b != 12 {
		t.Errorf("it costs %g for a share and %g for a weight", a, b)
	}
}

// The rows thin out as x grows, so a high polynomial can pass through the last few by any route.
func TestAPolynomialPaysForItsSwingBetweenTheRows(t *testing.T) {
	data := scattered(14, 0, 0.1, func(x float64) float64 { return math.Log1p(math.Exp(0.4*x)) + 2*math.Sin(x) })
	for i, x := range data.X[0] {
		data.X[0][i] = math.Exp(0.4 * x)
	}
	if winner := unasked(data, "constant", "poly:0-10 power").By("nml").Rows[0]; winner.Fit.Summary.FreeParameters() > 5 {
		t.Errorf("%s wins", winner.Info.ID)
	}
}

func TestACurveThatItsNoiseRulesOutBetweenTheRowsIsNotRanked(t *testing.T) {
	for seed := range uint64(4) {
		data := seeded(24, seed, func(x float64, random *rand.Rand) float64 {
			if x > 9 { // of another population
				x -= 7
			}
			return math.Exp(x + 0.5*random.NormFloat64())
		})
		for i, x := range data.X[0] {
			data.X[0][i] = math.Exp(1.3 * x)
		}
		if winner := unasked(data, "lognormal", "poly:0-10 power").By("nml").Rows[0]; winner.Fit.Summary.FreeParameters() > 5 {
			t.Errorf("seed %d: %s wins", seed, winner.Info.ID)
		}
	}
}

func TestTheRoundingOfXIsNoWave(t *testing.T) {
	for _, ticks := range []float64{100, 17} { // the second moves x by up to a third of its step
		data := scattered(121, 0, 0.02, func(x float64) float64 { return 3 + 20*x })
		for i, x := range data.X[0] {
			data.X[0][i] = math.Round(ticks*x) / ticks
		}
		wantWinner(t, unasked(data, "", "poly:1 sine-trend"), "poly:1", "constant")
	}
}

func TestAFewRowsOffTheStepOfXAreNoWave(t *testing.T) {
	var x []float64
	for i := range 200 {
		if x = append(x, float64(i%30)); i%7 == 0 {
			x[i] += float64(3+i%5) / 10
		}
	}
	data := at(x, 0.3, func(x float64) float64 { return 0.1*x + math.Ceil(x) - math.Floor(x) })
	for _, p := range unasked(data, "constant", "sine-trend").Candidates[0].Fit.Parameters {
		if p.Name == "period" && p.Value < 1.5 {
			t.Errorf("the period is %g", p.Value)
		}
	}
}

// The level climbs while a drug is infused, and then falls at two rates. No class on the list does that.
func TestAWalkDoesNotStandInForACurveThatTheListLacks(t *testing.T) {
	data := seeded(48, 1, func(x float64, random *rand.Rand) float64 {
		after := max(0, x-3.5)
		return (1 - math.Exp(-2*x-0.5)) * (12*math.Exp(-2*after) + 8*math.Exp(-0.7*after)) * math.Exp(0.12*random.NormFloat64())
	})
	for i, x := range data.X[0] {
		data.X[0][i] = math.Exp(0.45 * x)
	}
	outcome := unasked(data, "", "poly:0-2 exponential")
	smooth, bits := outcome.Shortest("nml", func(contest.Trial) bool { return true })
	if strings.Contains(outcome.Noise, "correlated") || smooth.ID != "smooth-curve" || bits > outcome.By("nml").Rows[0].Bits-7 {
		t.Errorf("the noise is %s, and the shortest trial %s", outcome.Noise, smooth.ID)
	}
}

func TestAWalkAboutALevelIsNotDoubted(t *testing.T) {
	doubted := 0
	for seed := range uint64(30) {
		level := 0.0
		walk := seeded(40, seed, func(_ float64, random *rand.Rand) float64 { level += random.NormFloat64(); return level })
		if unasked(walk, "correlated", "poly:0").Misfit {
			doubted++
		}
	}
	if doubted > 3 {
		t.Errorf("%d walks in 30 are doubted", doubted)
	}
}

func TestErrorBarsAreNotSetAsideForCounts(t *testing.T) {
	data := drawn(builtIn(), "counts", 60, 0, decay)
	counted, own := data.WithY(data.Y, make([]float64, 60)), data.WithY(data.Y, slices.Repeat([]float64{5}, 60))
	for i, y := range data.Y {
		counted.Sigma[i] = math.Sqrt(max(1, y))
	}
	if noise := asked(counted, "", "exponential").Noise; noise != "counts" {
		t.Errorf("with bars of √y the noise is %s", noise)
	}
	if noise := asked(own, "", "exponential").Noise; strings.Contains(noise, "counts") {
		t.Errorf("with bars of the user's own the noise is %s", noise)
	}
}

// A count of 2 is nearer to a level of 0.4 than to one of 4.4, and yet it is likelier under the second.
func TestAJumpGoesWhereItsNoiseWouldHaveIt(t *testing.T) {
	y := slices.Concat(slices.Repeat([]float64{4, 6, 5}, 8), []float64{2, 2, 2, 2}, slices.Repeat([]float64{0, 1, 0}, 8))
	data := seeded(len(y), 0, func(float64, *rand.Rand) float64 { return 0 }).WithY(y, nil)
	for noise, last := range map[string]int{"constant": 23, "counts": 27} {
		curve := asked(data, noise, "step-change").Candidates[0].Fit.Values(data.X)
		if curve[last] != curve[0] || curve[last+1] == curve[0] {
			t.Errorf("under %s noise the jump is not after row %d: %.2g", noise, last, curve)
		}
	}
}

// Least squares sees only the largest rows, and ranks the law far below curves that are impossible on a log scale.
func TestEveryNoiseIsTriedOnTheEverydayLaws(t *testing.T) {
	data := seeded(60, 2, func(x float64, random *rand.Rand) float64 { return math.Exp(x + 1.2*random.NormFloat64()) })
	outcome := unasked(data, "", "poly:0-10 exponential")
	wantWinner(t, outcome, "exponential", "lognormal")
	if !slices.ContainsFunc(outcome.Trials, func(t contest.Trial) bool { return t.Noise == "outliers" && t.ID == "poly:0" }) {
		t.Error("the constant was not tried with outliers")
	}
}
