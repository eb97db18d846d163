package notation

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/pithfit/pith/models/formula/syntax"
)

func rates(m *Mechanism) string {
	var parts []string
	for _, s := range m.States {
		parts = append(parts, s.Name+": "+s.Rate.String())
	}
	return strings.Join(parts, "; ")
}

func TestEachSpellingGivesItsRates(t *testing.T) {
	for text, want := range map[string]string{
		"A' = -k*A":                           "A: -k*A",
		"dA/dt = -k*A(t)":                     "A: -k*A",
		"d[A]/dt = -k*[A]  # first order":     "A: -k*A",
		"dT/dz = z - T":                       "T: z - T",
		"y'' = -w*y - c*y'":                   "y: y'; y': -w*y - c*y'",
		"d²y/dt² = -y":                        "y: y'; y': -y",
		"r = k*A*B\nA' = -r\nB' = A'":         "A: -(k*A*B); B: -(k*A*B)",
		"A -> B; B <-> C":                     "A: -k1*A; B: k1*A - k2*B + k2r*C; C: k2*B - k2r*C",
		"2 A → B: kd":                         "A: -2*kd*A^2; B: kd*A^2",
		"0 -> A -> 0: made, lost":             "A: made - lost*A",
		"S + E <-> C -> E + P: on, off, kcat": "S: -on*S*E + off*C; E: -on*S*E + off*C + kcat*C; C: on*S*E - off*C - kcat*C; P: kcat*C",
	} {
		m, err := Parse(text)
		if err != nil || !Is(text) {
			t.Errorf("%q: a mechanism: %v, %v", text, Is(text), err)
		} else if got := rates(m); got != want {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
}

func TestAFormulaIsNoMechanism(t *testing.T) {
	for _, text := range []string{"a*x+b", "y = a*exp(-k*x); k>0; a=2", "a*(x>=b); b=1", "f(v) = d*v/dk", "poly:2", "a-b>x"} {
		if Is(text) {
			t.Errorf("%q is taken for one", text)
		}
	}
}

func TestAFaultIsNamedAndPlaced(t *testing.T) {
	chain, doubling := "A", "h0 = A"
	for i := range MaxStates {
		chain, doubling = chain+fmt.Sprint(" -> X", i), doubling+fmt.Sprintf("; h%d = h%d*sin(h%[2]d)", i+1, i)
	}
	for _, c := range []struct{ text, problem, place string }{
		{"A' = -k*A; B(0) = 1", "B has no equation", "B"},
		{"A' = -B'", "B' has no equation", "A'"},
		{"A' = -r; r = s*A; s = 2*r", "r is defined in terms of itself", "r"},
		{"A' = -A; A' = A", "A is defined twice", "A'"},
		{"A' = -A; A = 3", "A is a state", "A"},
		{"A' = -k*A(t-1)", "there are no delays", "A(t-1)"},
		{"A' = -A; B' = A; A(0) = 1; B(1) = 0", "at one time", "1"},
		{"A' = -A; A(0) = t", "cannot depend on time", "A"},
		{"A <-> B: k", "a constant for each step", "A <-> B: k"},
		{"A' = -A; A += 1", "write doses as in", "1"},
		{"A' = -A; A += 1 at 0 every 1 until 1e9", "limit of 1000 doses", "1e9"},
		{"A' = -A; A += 1 at 0 every 1 until 200 over 0.5", "limit of 200 infusions", "A"},
		{chain, "limit of 30 states", chain},
		{doubling + "; A' = h30", "with its helpers written out", ""},
	} {
		_, err := Parse(c.text)
		fault, ok := errors.AsType[*syntax.Error](err)
		if !ok || !strings.Contains(fault.Problem, c.problem) {
			t.Errorf("%.40q: got %v, want %q", c.text, err, c.problem)
		} else if place := string([]rune(c.text)[fault.From:fault.To]); c.place != "" && place != c.place {
			t.Errorf("%.40q: the fault is at %q, want %q", c.text, place, c.place)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range []string{
		"S + E <-> C -> E + P: on, off, kcat; S(0) = S0", "m*y'' + k*y = sin(t); y'(0) = 0", "d[A]/dt = -r\nr = k*A # rate",
		"G' = -G; G += d at lag every 12 until 48 over 2; default d = 1; measure G", "A' = -A; a \x80 = 1",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if m, err := Parse(text); err == nil {
			if again, err := Parse(m.Text()); err == nil && len(again.States) != len(m.States) {
				t.Errorf("on one line it has %s, and not %s", rates(again), rates(m))
			}
		}
	})
}
