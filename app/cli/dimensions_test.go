package cli_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"testing"
)

// showsUnits wants each name to have its unit, which may be none, whether it was fitted or fixed.
func (s *shell) showsUnits(line string, units map[string]string) {
	s.Helper()
	out, _ := s.run(line)
	for name, unit := range units {
		row := regexp.MustCompile(`\n  ` + regexp.QuoteMeta(name) + `(?: \(IC50\))?  +[-\d.e+]+(?: ± \S+)?(?: ([^\s(]\S*))?(?: \(fixed\))?(?:  |\n)`)
		if found := row.FindStringSubmatch(out); found == nil || found[1] != unit {
			s.Errorf("%s does not give %s in %q:\n%s", line, name, unit, out)
		}
	}
}

func TestUnitsSurviveFixedValuesAndBounds(t *testing.T) {
	s, text, random := newShell(t), "Dose (nM),Signal (mV)\n", rand.New(rand.NewPCG(1, 2))
	for i := range 30 {
		dose := math.Pow(1.3, float64(i))
		text += fmt.Sprintf("%.4g,%.3f\n", dose, 100/(1+dose/20)+random.NormFloat64())
	}
	s.write("doses.csv", text)
	for model, units := range map[string]map[string]string{
		"IC50;top=100":                       {"top": "mV", "bottom": "mV", "ec50": "nM", "n": ""},
		"IC50;bottom=0;ec50=20":              {"top": "mV", "bottom": "mV", "ec50": "nM"},
		"exp(c)/(1+x/b);c=1":                 {"c": "", "b": "nM"},
		"a/(1+x/b)+c;c>5":                    {"a": "mV", "b": "nM", "c": "mV"},
		"a/(1+k*x);a=100 --derive a*k":       {"a": "mV", "k": "/nM", "a*k": "mV/nM"},
		"a/(1+k*x/c);c=1000":                 {"a": "mV", "k": "", "c": ""}, // c may be a change of unit
		"a/(1+k*x);a=100 --derive y_max*k":   {"y_max*k": ""},               // its slopes say nothing of a
		"a/(1+x/b);b=2.71828 --derive ln(b)": {"b": "nM", "ln(b)": ""},
	} {
		s.showsUnits("rank doses.csv --noise-model constant -m "+model, units)
	}
}

func newLives(t *testing.T) *shell {
	t.Helper()
	s, text, random := newShell(t), "Life (h),failed,Lot\n", rand.New(rand.NewPCG(1, 2))
	for i := range 60 {
		life := 500 * float64(1+i%2) * math.Sqrt(random.ExpFloat64())
		text += fmt.Sprintf("%.2f,%d,%c\n", min(life, 1200), map[bool]int{true: 1}[life < 1200], 'p'+i%2)
	}
	s.write("life.csv", text)
	return s
}

func TestADistributionsParametersHaveUnits(t *testing.T) {
	s := newLives(t)
	for model, units := range map[string]map[string]string{
		"weibull":               {"shape": "", "scale": "h"},
		"gamma;scale=200":       {"shape": "", "scale": "h", "rate": "/h"},
		"lognormal":             {"m": "h", "sigma": "", "mu": ""},
		"normal":                {"mu": "h", "sigma": "h"},
		"x^(k-1)*exp(-r*x);x>0": {"k": "", "r": "/h"},
	} {
		s.showsUnits("rank life.csv --sample -y 1 --event failed -m "+model, units)
	}
}

func TestAMechanismsParametersHaveTheUnitsThatItsEquationsSettle(t *testing.T) {
	s, rows, random := newShell(t), "", rand.New(rand.NewPCG(1, 2))
	for i := range 16 {
		a := 10 * math.Exp(-0.2*float64(i))
		rows += fmt.Sprintf("%d,%.3f,%.3f\n", i, a+0.05*random.NormFloat64(), 10-a+0.05*random.NormFloat64())
	}
	s.write("same.csv", "Time (min),A (mM),B (mM)\n"+rows)
	s.write("other.csv", "Time (min),A (mM),B (g)\n"+rows)
	for flags, units := range map[string]map[string]string{
		"same.csv -m A'=-k*A;B'=q*A --derive log(2)/k": {"k": "/min", "q": "/min", "A0": "mM", "log(2)/k": "min"},
		"other.csv -m A'=-k*A;B'=q*A":                  {"k": "/min", "q": "", "A0": ""},
		"same.csv -y 2 -m A'=-k*A^2;A(0)=10":           {"k": "/mM/min"},
		"same.csv -y 2 -m A'=-k*A/60":                  {"k": "", "A0": "mM"},
		"same.csv -y 2 -m C'=-k*C;C(0)=1;A=C/V":        {"k": "/min", "V": ""}, // nothing says what the dose is in
	} {
		s.showsUnits("rank --noise-model constant "+flags, units)
	}
}

func TestAFixedShapeHoldsInGroupsAndWhenReopened(t *testing.T) {
	s := newLives(t)
	const flags = "rank life.csv --sample -y 1 --event failed --group Lot --joint -m "
	s.run(flags + "weibull;shape=2 -o life.pith")
	s.prints("rank life.pith", "Weibull; shape=2", "2 (fixed)", "scale[p]", "scale[q]")
	// A Weibull of shape 2 is a Rayleigh, so it has the same quantiles and intervals.
	b10 := regexp.MustCompile(`b10\[q\] .*`)
	rayleigh, _ := s.run(flags + "rayleigh")
	reopened, _ := s.run("rank life.pith")
	if got, want := b10.FindString(reopened), b10.FindString(rayleigh); got != want || want == "" {
		t.Errorf("%s\nis not as\n%s", reopened, rayleigh)
	}
}
