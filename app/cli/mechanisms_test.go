package cli_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/pithfit/pith/app/cli"
)

// chainAt is A → B → nothing from an A of 100, at rates of k and 0.2.
func chainAt(t, k float64) (a, b float64) {
	return 100 * math.Exp(-k*t), 100 * k / (0.2 - k) * (math.Exp(-k*t) - math.Exp(-0.2*t))
}

// newKinetics has chain.csv, in which B is 8 times as noisy as A and is once not measured, and runs.csv, which has A
// from two doses at each of two temperatures.
func newKinetics(t *testing.T) *shell {
	s, random := newShell(t), rand.New(rand.NewPCG(2, 22))
	chain, runs := "Time (h),A (mM),B (mM)\n", "bath,dose,t,A\n"
	for i := range 24 {
		a, b := chainAt(float64(i)/2, 0.5)
		cell := fmt.Sprintf("%.3f", b+1.6*random.NormFloat64())
		chain += fmt.Sprintf("%g,%.3f,%s\n", float64(i)/2, a+0.2*random.NormFloat64(), map[bool]string{true: cell}[i != 5])
	}
	for i := range 40 {
		at, dose, warm := float64(i%10)/2, float64(1+i/10%2), i/20
		a, _ := chainAt(at, 0.3*float64(1+warm))
		runs += fmt.Sprintf("%s,%g,%g,%.2f\n", []string{"cold", "warm"}[warm], dose, at, dose*a+random.NormFloat64())
	}
	s.write("chain.csv", chain)
	s.write("runs.csv", runs)
	return s
}

func TestSeriesAreFittedTogetherAndTheVerdictWeighsEachStep(t *testing.T) {
	s := newKinetics(t)
	s.says("rank chain.csv -m A<->B->0 -m exponential --derive x_max[B]", "A (mM) and B (mM) against Time (h), 47 values",
		"A -> B; B -> 0 ", "need A -> B and B -> 0", "can do without B -> A", "a size of its own in each series",
		"exponential: is one curve, and y is several series", "x_max[B] 3.0")
}

func TestASavedMechanismNeedsNoPack(t *testing.T) {
	s := newKinetics(t)
	s.write("own.toml", "[[model]]\nid = 'own'\nformula = '''\nA -> B: k # quick\nB -> 0: q # slow'''\nquantities = ['ratio = k/q']\n")
	for i, flags := range []string{"--pack own.toml -m own", "--pack own.toml -m own;B(0)=0", "-y A -m pk-bolus;dose=5", "-m A->B->0"} {
		want, _ := s.run("rank chain.csv --format json " + flags)
		s.run(fmt.Sprintf("rank chain.csv -o %d.pith %s", i, flags))
		if got, _ := s.run(fmt.Sprintf("rank %d.pith --format json", i)); got != want {
			t.Errorf("%s reopens as\n%.1500s\nand not\n%.1500s", flags, got, want)
		}
	}
}

func TestRunsTakeTheirSettingsFromColumns(t *testing.T) {
	s := newKinetics(t)
	s.says("rank runs.csv --group bath --share c -m A'=-k*A;A(0)=c*dose --derive k[warm]/k[cold]",
		"with dose for each run", "k[warm]/k[cold] 1.99")
	if r := s.rank("runs.csv -m pk-bolus -m exponential -m a*exp(-x/b) --subject none"); len(r.Ranking) != 3 || r.Ranking[0].ID != "pk-bolus" {
		t.Errorf("closed forms beside it: %+v", r)
	}
}

func TestASeriesMayHaveLimits(t *testing.T) {
	s, random, text := newShell(t), rand.New(rand.NewPCG(3, 22)), "t,A,B\n"
	for i := range 20 {
		a, b := chainAt(float64(1+i), 0.5)
		cell := fmt.Sprintf("%.3f", a*math.Exp(0.1*random.NormFloat64()))
		if a < 1 {
			cell = "<1"
		}
		text += fmt.Sprintf("%d,%s,%.3f\n", 1+i, cell, b*math.Exp(0.1*random.NormFloat64()))
	}
	s.write("limits.csv", text)
	r := s.rank("limits.csv -m A->B->0;B(0)=0")
	if k := r.Ranking[0].Parameters[0].Value; r.Data.N != 40 || math.Abs(k-0.5) > 0.03 || strings.Contains(fmt.Sprint(r.Unranked), "unexpectedly") {
		t.Errorf("%+v", r)
	}
}

func TestASimulatedMechanismIsFoundAgain(t *testing.T) {
	s := newShell(t)
	s.run("simulate -m A->B->C --set k1=1,k2=0.3,A0=2 --n 20 --noise 0.01 -o made.csv")
	s.has(s.read("made.csv"), "t,A,B,C\n")
	if best := s.rank("made.csv -m A->B;A->C -m A->B->C").Ranking[0]; best.ID != "A->B->C" || math.Abs(best.Parameters[1].Value-0.3) > 0.01 {
		t.Errorf("the best is %+v", best)
	}
}

func TestAnIntegralIsFittedByItsIntegrandAndItsEnd(t *testing.T) {
	s := newShell(t)
	s.run("simulate -m 3*sqrt(pi)/2/0.7*erf(0.7*(x-2)) --range 0:6 --n 30 -o erf.csv")
	best := s.rank("erf.csv -m a*integral(exp(-(k*u)^2),u,0,x-b);k>0").Ranking[0]
	for j, want := range []float64{3, 0.7, 2} {
		if got := best.Parameters[j].Value; math.Abs(got-want) > 1e-6 {
			t.Errorf("parameter %d is %v, want %v", j, got, want)
		}
	}
}

func TestBadMechanismsAreRefusedInPlainWords(t *testing.T) {
	s := newKinetics(t)
	for flags, want := range map[string]string{
		"-m A'=-k*A;Z(0)=1":         "Z has no equation",
		"-m X->Z":                   "matches none of X, Z",
		"-m A'=-k*A*Z;Z'=-A":        "Z is not measured, so it needs a starting value",
		"-m A'=A^2+k^2;A(0)=100":    "it blows up",
		"-m A->B --discover":        "one series at a time",
		"-m A->B --x-at 3":          "derive x_at(level)",
		"-m A->B --code gnuplot":    "Python, R or LaTeX",
		"-m A->B --derive x_max[Z]": `there is no series "Z"`,
	} {
		if stdout, stderr, status := s.try("rank chain.csv " + flags); status == cli.StatusOK || stdout != "" || !strings.Contains(stderr, want) {
			t.Errorf("%s: status %d: %s", flags, status, stderr)
		}
	}
}

// curveFile is a table of some values at each of some times, with a slight ripple for noise.
func curveFile(headings string, times []float64, values func(t float64) []float64) string {
	text := headings + "\n"
	for i, at := range times {
		text += fmt.Sprint(at)
		for _, v := range values(at) {
			text += fmt.Sprintf(",%.6g", v+1e-3*math.Sin(float64(i*i)))
		}
		text += "\n"
	}
	return text
}

func TestChemistsBracketsNameASeries(t *testing.T) {
	s := newKinetics(t)
	s.write("brackets.csv", strings.NewReplacer("A (", "[A] (", "B (", "[B] (").Replace(s.read("chain.csv")))
	s.says("rank brackets.csv -m A->B->0", "47 values", "need A -> B and B -> 0")
}

func TestAKnownStartIsNotMovedToALateFirstRow(t *testing.T) {
	s := newShell(t)
	s.write("late.csv", curveFile("t,A,C", []float64{6, 6.5, 7, 8, 9, 10, 11}, func(at float64) []float64 {
		a, b := chainAt(at, 0.5)
		return []float64{a, 100 - a - b}
	}))
	for model, want := range map[string]string{"A->B->C": "B(0) = 0, or B(6) = 0", "A->C;A0=100": "A(0) = A0, or A(6) = A0"} {
		if _, stderr, status := s.try("rank late.csv -m " + model); status == cli.StatusOK || !strings.Contains(stderr, want) {
			t.Errorf("%s: status %d: %s", model, status, stderr)
		}
	}
	if k := s.rank("late.csv -m A->B->C;B(0)=0").Ranking[0].Parameters[1].Value; math.Abs(k-0.2) > 0.005 {
		t.Errorf("k2 is %v, want 0.2", k)
	}
}

func TestARowBeforeTheDoseHasNoDrug(t *testing.T) {
	s := newShell(t)
	s.write("levels.csv", curveFile("t,C", []float64{-0.5, 0.5, 1, 2, 4, 8, 12, 24}, func(at float64) []float64 {
		_, b := chainAt(max(0, at), 1.2)
		return []float64{b}
	}))
	s.says("rank levels.csv -m pk-oral;dose=100 --noise-model constant", "RMSE 0.000", "half_life 3.465")
}

func TestASettingThatDriftsIsRefusedInAnyOrder(t *testing.T) {
	s := newShell(t)
	for _, times := range [][]float64{{5, 4, 3, 2, 1, 0}, {0, 1, 2, 3, 0, 1, 2, 3}} {
		s.write("ramp.csv", curveFile("t,heat,A", times, func(at float64) []float64 { return []float64{1000 + at, math.Exp(-at)} }))
		if _, stderr, _ := s.try("rank ramp.csv -m A'=-k*heat*A"); !strings.Contains(stderr, "must hold through a run") {
			t.Errorf("at %v: %s", times, stderr)
		}
	}
}

func TestASecondDoseInAColumnIsNotTakenForTheFirst(t *testing.T) {
	s := newShell(t)
	s.write("runs.csv", "t,dose,C\n1,10,5.1\n2,,2.4\n3,,1.3\n1,20,9.9\n2,,5\n3,,2.5\n")
	s.says("rank runs.csv -m pk-bolus", "with dose for each run, 6 rows")
	s.write("twice.csv", "t,dose,C\n1,10,5.1\n2,,2.4\n3,,1.3\n4,10,10.6\n5,,5.3\n6,,2.7\n")
	if _, stderr, _ := s.try("rank twice.csv -m pk-bolus"); !strings.Contains(stderr, `"dose" is given again at "t" 4`) {
		t.Error(stderr)
	}
}
