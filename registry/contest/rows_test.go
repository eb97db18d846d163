package contest_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/contest"
)

func TestTwoWaysToWriteACurveShareARow(t *testing.T) {
	data := scattered(30, 0, 0.1, func(x float64) float64 { return 5 * math.Exp(-0.3*x) })
	rows := asked(data, "constant", "a*exp(-x/tau) a*2^(k*x) poly:1").By("nml").Rows
	if len(rows) != 2 || len(rows[0].Same) != 1 || len(rows[0].Alike) != 0 {
		t.Errorf("there are %d rows, and the first has %d more names", len(rows), len(rows[0].Same))
	}
}

// A very wide Gaussian is a parabola, and its spare parameter is too loose to cost much.
func TestAFitThatHasBecomeASimplerClassIsShownAsThat(t *testing.T) {
	data := scattered(30, 0, 1e-3, func(x float64) float64 { return 1 + (x-4)*(x-4) + 1e-5*math.Pow(x-4, 4) })
	reg := builtIn()
	entries := contest.Entries(classes(reg, "poly:2"), classes(reg, "gaussian-baseline")) // only the parabola pays for its name
	rows := must(contest.Run(t.Context(), reg, data, entries, contest.Options{Noise: "constant"})).By("nml").Rows
	if len(rows) != 1 || rows[0].Info.ID != "poly:2" {
		t.Errorf("there are %d rows, led by %s", len(rows), rows[0].Info.ID)
	}
}

// At whole x a wave cannot be told from one that is a whole turn faster.
func TestCurvesThatAgreeOnlyAtTheDataAreListedAsAlike(t *testing.T) {
	data := scattered(11, 0, 0.05, math.Sin)
	rows := asked(data, "constant", "a*sin(x) a*sin((1+2*pi)*x)").By("nml").Rows
	if len(rows) != 1 || len(rows[0].Alike) != 1 {
		t.Errorf("there are %d rows, and the first has %d alike", len(rows), len(rows[0].Alike))
	}
}

// At two doses every curve of two parameters passes through both means, give or take a trace.
func TestOfCurvesThatTheDataCannotTellApartThePlainestIsShown(t *testing.T) {
	data := scattered(20, 0, 0.05, func(float64) float64 { return 0 })
	for i := range data.Y {
		data.X[0][i] = 1 + 8*float64(i%2) + 0.0001*float64(i)
		data.Y[i] += 2 * math.Sqrt(data.X[0][i])
	}
	rows := asked(data, "constant", "square-root inverse-baseline poly:1").By("nml").Rows
	if len(rows) != 1 || rows[0].Info.ID != "poly:1" || len(rows[0].Alike) != 2 {
		t.Errorf("there are %d rows, led by %s with %d alike", len(rows), rows[0].Info.ID, len(rows[0].Alike))
	}
}

func TestCurvesThatAreCloseEverywhereKeepTheirOwnRows(t *testing.T) {
	data := scattered(30, 0, 0.5, func(x float64) float64 { return 10 + 0.2*x })
	if rows := asked(data, "constant", "poly:1 exponential").By("nml").Rows; len(rows) != 2 {
		t.Errorf("there are %d rows", len(rows))
	}
}

func TestANoisePaysForItsNameAndItsParameters(t *testing.T) {
	const n = 64
	reg := builtIn()
	// The noise alternates, so the most likely correlation is 0 and the likelihood is that of constant noise.
	data := scattered(n, 0, 0, func(x float64) float64 { return x + math.Cos(math.Pi*x*(n-1)/10)/7 })
	bits := func(noise string) float64 { return asked(data, noise, "poly:1").By("two-part").Rows[0].Bits }
	want := must(reg.NoiseModel("correlated")).Info().Price + math.Log2(n)/2
	if got := bits("correlated") - bits(registry.ConstantNoise); math.Abs(got-want) > 0.2 {
		t.Errorf("a correlation of 0 costs %g bits, want %g", got, want)
	}
}

func TestWhereYIsAChanceTheConstantCostsNoMoreThanTheLogistic(t *testing.T) {
	data := drawn(builtIn(), "binomial", 100, 0, func(float64) float64 { return 0.4 })
	priced, free := unasked(data, "", "poly:0 logit poly:1").Candidates, asked(data, "", "poly:0 logit poly:1").Candidates
	for i, want := range []float64{3.5, 3.5, 5.5} {
		if got := priced[i].Scores["nml"].Bits - free[i].Scores["nml"].Bits; math.Abs(got-want) > 1e-6 {
			t.Errorf("%s pays %g bits for its name, want %g", priced[i].Info.ID, got, want)
		}
	}
}

// The typed line takes fewer bits, but only because its bounds give the answer away.
func TestOfTwoFitsOfOneCurveThePlainerIsShown(t *testing.T) {
	data := scattered(30, 0, 0.01, func(x float64) float64 { return 3 * (x + 2) })
	rows := asked(data, "constant", "poly:1 a*(x+b);1.99<b<2.01").By("nml").Rows
	if len(rows) != 1 || rows[0].Info.ID != "poly:1" {
		t.Errorf("there are %d rows, led by %s", len(rows), rows[0].Info.ID)
	}
}

func TestEveryClassThatFitsExactDataExactlySharesTheSimplestsRow(t *testing.T) {
	data := scattered(24, 0, 0, func(x float64) float64 { return math.Exp(-(x + 1) / 3) })
	floats.AddConst(1, data.X[0])
	const ids = "exponential exponential-baseline exponential-drift biexponential stretched-exponential power-cutoff " +
		"modified-arrhenius damped-sine free-induction morse gaussian-exponential seasonal-growth"
	for _, row := range unasked(data, "constant", ids).By("nml").Rows[1:] {
		if row.Fit.Exact() {
			t.Errorf("%s has a row of its own", row.Info.ID)
		}
	}
}
