package analysis_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/report"
)

// skewed is a power law with log-normal noise, in falling order of x.
func skewed() [][]float64 {
	columns := sample(50, 4, 0.5, func(float64) float64 { return 0 })
	for i, x := range columns[0] {
		columns[0][i] = math.Exp(8 - x)
		columns[1][i] = 3 * math.Pow(columns[0][i], 0.7) * math.Exp(columns[1][i])
	}
	return columns
}

func TestLogNormalNoiseIsALineThroughTheLogarithms(t *testing.T) {
	reg, columns := builtIn(), skewed()
	logs, jacobian := [][]float64{nil, nil}, 0.0
	for i, y := range columns[1] {
		logs[0], logs[1] = append(logs[0], math.Log(columns[0][i])), append(logs[1], math.Log(y))
		jacobian += math.Log(y)
	}
	result, straight := rank(reg, curve(columns, "power")), rank(reg, under("constant", curve(logs, "poly:1")))
	fit, want := result.Standings.Rows[0].Fit, straight.Standings.Rows[0].Fit
	if v := report.VerdictOf(result); v.Noise.ID != "lognormal" || v.Doubtful() || !strings.Contains(v.Text, "log-normal, a factor of about 1.") {
		t.Fatalf("the verdict is %q", v.Text)
	}
	near(t, "exponent", fit.Parameters[1].Value, want.Parameters[1].Value, 1e-6)
	near(t, "its error", fit.Parameters[1].StdErr, want.Parameters[1].StdErr, 1e-6)
	near(t, "BIC", result.Statistics(fit).BIC, straight.Statistics(want).BIC+2*jacobian, 1e-4)
	got, onLogs := must(result.Predict(fit, 20)), must(straight.Predict(want, math.Log(20)))
	near(t, "low end of the band", math.Log(got.New.Low), onLogs.New.Low, 1e-5)
	near(t, "high end of the band", math.Log(got.New.High), onLogs.New.High, 1e-5)
	for i, z := range straight.Standardised(want) {
		near(t, "standardised residual", result.Standardised(fit)[i]*math.Sqrt(48.0/50), z, 1e-4)
	}
}

func TestOutliersAreListedAndKept(t *testing.T) {
	columns := sample(30, 1, 0.1, line)
	slices.Reverse(columns[0])
	slices.Reverse(columns[1])
	columns[1][4] += 9
	columns[1][20] -= 6
	result := rank(builtIn(), curve(columns, "poly:0-4"))
	v, fit := report.VerdictOf(result), result.Standings.Rows[0].Fit
	if v.Winner != "poly:1" || v.Doubtful() || !slices.Equal(result.Outliers(fit), []int{4, 20}) || result.Data.Len() != 30 {
		t.Errorf("rows %v are outliers, and the verdict is %q", result.Outliers(fit), v.Text)
	}
	near(t, "slope", fit.Parameters[1].Value, 2, 0.02)
	if z := result.Standardised(fit)[4]; z < 50 {
		t.Errorf("an outlier is only %g deviations out", z)
	}
}

func TestAMissedPeakIsNotExcusedAsOutliers(t *testing.T) {
	peak := func(x float64) float64 { return line(x) + 8*math.Exp(-(x-4)*(x-4)*8) }
	if v := report.VerdictOf(rank(builtIn(), curve(sample(100, 1, 0.1, peak), "poly:1"))); !v.Structure {
		t.Errorf("the verdict is %q", v.Text)
	}
}

func yesOrNo(seed uint64, chance func(float64) float64) [][]float64 {
	return design(300, 1, rand.New(rand.NewPCG(seed, 3)), func(x float64, random *rand.Rand) float64 {
		if random.Float64() < chance(x) {
			return 1
		}
		return 0
	})
}

func TestAChanceIsDoubtedOnlyIfItsCurveIsWrong(t *testing.T) {
	reg, right, wrong := builtIn(), 0, 0
	for seed := range uint64(20) {
		rising := yesOrNo(seed, func(x float64) float64 { return 1 / (1 + math.Exp(5-x)) })
		if rank(reg, curve(rising, "logit")).Verdict().Doubtful() {
			right++
		}
		humped := yesOrNo(seed, func(x float64) float64 { return 0.1 + 0.8*math.Exp(-(x-5)*(x-5)/4) })
		if rank(reg, curve(humped, "logit")).Verdict().Doubtful() {
			wrong++
		}
	}
	if right > 1 || wrong < 19 {
		t.Errorf("of 20, the right curve is doubted %d times and the wrong one %d", right, wrong)
	}
}

func TestAChanceStaysWithinZeroAndOne(t *testing.T) {
	result := rank(builtIn(), curve(yesOrNo(1, func(x float64) float64 { return 0.2 + x/20 }), "poly:1"))
	for _, x := range []float64{-100, 5, 100} {
		p := must(result.Predict(result.Standings.Rows[0].Fit, x))
		if result.Noise.Noise != "binomial" || !(0 <= p.Curve.Low && p.Curve.Low <= p.Y && p.Y <= p.Curve.High && p.Curve.High <= 1) {
			t.Errorf("at %g under %s noise: %+v", x, result.Noise.Noise, p)
		}
	}
}

func TestKnownErrorBarsAreNotRescaled(t *testing.T) {
	reg, columns := builtIn(), sample(40, 1, 1, func(float64) float64 { return 5 })
	honest := rank(reg, curve(append(columns, slices.Repeat([]float64{1}, 40)), "poly:0"))
	small := rank(reg, under("known", curve(append(columns, slices.Repeat([]float64{0.4}, 40)), "poly:0")))
	near(t, "error", small.Standings.Rows[0].Fit.Parameters[0].StdErr, 0.4/math.Sqrt(40), 1e-9)
	if honest.Verdict().Doubtful() || !small.Verdict().Excess {
		t.Errorf("honest bars give %q, and small ones %q", report.VerdictOf(honest).Text, report.VerdictOf(small).Text)
	}
}

func TestBandsHoldTheLeadingCurvesBeyondTheData(t *testing.T) {
	result := rank(builtIn(), curve(sample(20, 1, 1, line), "a*x^1.05+b", "a*log(x+60)+b"))
	winner, rival := result.Standings.Rows[0], result.Standings.Rows[1]
	inside, far := must(result.Predict(winner.Fit, 5)), must(result.Predict(winner.Fit, 200))
	if own := winner.Fit.Bands([][]float64{{5}}); inside.New.High-inside.New.Low > 2.1*own.Prediction[0] || inside.Outside {
		t.Errorf("within the data the band is %v, and the winner's own is %v", inside.New, own.New[0])
	}
	if y := must(result.Predict(rival.Fit, 200)).Y; rival.Behind > 3 || far.Curve.Clamp(y) != y || !far.Outside {
		t.Errorf("a rival %.1f bits behind has %g, and the band is %v", rival.Behind, y, far.Curve)
	}
}

func TestTheNoiseIsSaved(t *testing.T) {
	reg := builtIn()
	before := rank(reg, curve(skewed(), "power", "poly:0-2"))
	after := must(reopen(t, reg, saved(before)))
	if got, want := report.VerdictOf(after).Text, report.VerdictOf(before).Text; got != want {
		t.Errorf("reopened, the verdict is %q, want %q", got, want)
	}
	got, want := must(after.Predict(after.Standings.Rows[0].Fit, 1e5)), must(before.Predict(before.Standings.Rows[0].Fit, 1e5))
	near(t, "band", got.New.High, want.New.High, 1e-6*want.New.High)
	setup := after.Setup
	setup.Candidates = setup.Candidates.With("power-baseline")
	if more := must(analysis.Rank(t.Context(), reg, setup, after, nil)); more.Noise.Noise != "lognormal" || more.Verdict().Winner != "power" {
		t.Errorf("with one more model, the verdict is %q", report.VerdictOf(more).Text)
	}
}

func TestThePlainestOfCurvesThatAgreeLeads(t *testing.T) {
	reg := builtIn()
	moved := func(columns [][]float64, by, times float64) [][]float64 {
		for i, x := range columns[0] {
			columns[0][i] = by + times*x
		}
		return columns
	}
	pairs := design(12, 6, rand.New(rand.NewPCG(1, 1)), func(x float64, r *rand.Rand) float64 { return line(x) + 5 + r.NormFloat64() })
	for want, columns := range map[string][][]float64{
		"exponential": moved(sample(40, 1, 0.02, func(x float64) float64 { return 4 * math.Exp(-x/3) }), 2.46e6, 10),
		"poly:2":      sample(60, 1, 0.05, func(x float64) float64 { return 3e12 + 500*x + 0.2*x*x }),
		"v-shape":     sample(21, 1, 0, func(x float64) float64 { return math.Abs(x - 4) }),
		"poly:1":      moved(pairs, 2, 1),
	} {
		setup := curve(columns)
		setup.Candidates = analysis.Candidates{}
		v := report.VerdictOf(rank(reg, setup))
		if v.Winner != want || v.Exact != (want == "v-shape") || want == "poly:1" && (v.Strength != analysis.Tie || !strings.Contains(v.Text, "plainest")) {
			t.Errorf("want %s, and the verdict is %q", want, v.Text)
		}
	}
}

func TestACrestWithOneRowIsNoSpike(t *testing.T) {
	wave := func(x float64) float64 { return 20 + 8*math.Exp(-x/30)*math.Sin(x) }
	columns := [][]float64{{}, {}}
	for i := range 150 {
		// Of the rows on one crest, only that at its top is kept.
		if x := float64(i) / 5; x < 6.3 || x > 9.3 || i == 39 {
			columns[0], columns[1] = append(columns[0], x), append(columns[1], wave(x)+0.2*math.Sin(float64(i*i)))
		}
	}
	setup := curve(columns)
	setup.Candidates = analysis.Candidates{}
	if winner := rank(builtIn(), under("constant", setup)).Verdict().Winner; winner != "damped-sine" {
		t.Errorf("%s wins", winner)
	}
}

func TestAPreviewOfADefaultClassHasItsNameFree(t *testing.T) {
	reg, setup := builtIn(), curve(sample(30, 1, 0.5, line))
	setup.Candidates = analysis.Candidates{}
	result := rank(reg, setup)
	preview := must(result.Preview(t.Context(), reg, "poly:2"))
	near(t, "bits saved", result.Candidate("poly:2").Scores["nml"].Bits-preview.Scores["nml"].Bits, 5, 1e-9)
}
