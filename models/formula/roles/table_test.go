package roles_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/pithfit/pith/models/formula/roles"
	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/models/formula/tree"
)

// tableOf also returns a function that names some of the formula's parameters.
func tableOf(t *testing.T, text string) (*roles.Table, func([]int) string) {
	t.Helper()
	f, err := syntax.Parse(text, nil)
	if err != nil {
		t.Fatal(err)
	}
	return roles.Of(f.Root, len(f.Parameters)), func(parameters []int) string {
		var names []string
		for _, parameter := range parameters {
			names = append(names, f.Names()[parameter])
		}
		return strings.Join(names, " ")
	}
}

func members(set tree.Set) []int { return slices.Collect(set.All()) }

func TestTheLinearParametersCanBeSolvedForTogether(t *testing.T) {
	for text, want := range map[string]string{
		"a+b*x+c*x^2":             "a b c",
		"(x+b)*a":                 "a",
		"lo+(hi-lo)/(1+exp(k*x))": "lo hi",
		"(a+b*x)/(1+c*x)":         "a b",
		"a*exp(-a*x)+c":           "c",
		"exp(a+b*x)":              "",
	} {
		table, named := tableOf(t, text)
		if got := named(members(table.Linear)); got != want || table.Linear|table.Shape != table.Root.Uses {
			t.Errorf("%s is linear in %q, want %q", text, got, want)
		}
	}
}

func TestEachWaveHasItsOwnFrequenciesAndPhases(t *testing.T) {
	for text, want := range map[string]string{
		"a*sin(w*x+p)+b*cos(v*x+q)": "w: p; v: q",
		"sin(w*x+p)+sin(2*w*x)":     "w: p; w: ",
		"sin(w*x+r*x^2+p)":          "w r: p",
		"sin(w*(x-m))":              "w: m",
		"x*sin(p)^2+exp(k*x)":       "",
	} {
		table, named := tableOf(t, text)
		var waves []string
		for _, wave := range table.Waves {
			waves = append(waves, named(wave.Frequencies)+": "+named(wave.Phases))
		}
		if got := strings.Join(waves, "; "); got != want || roles.Oscillates(table.Root) != (want != "") {
			t.Errorf("%s has the waves %q, want %q", text, got, want)
		}
	}
}

func TestAShiftIsFoundInEverySumThatItIsPartOf(t *testing.T) {
	for text, want := range map[string]int{"(x-m)*exp(m-x)": 2, "ifelse(x<m, 0, x)": 1, "exp(m*x)": 0, "1/(2^m+x^m)": 0} {
		if table, _ := tableOf(t, text); len(table.Parameters[0].Shifts) != want {
			t.Errorf("m shifts %d parts of %s, want %d", len(table.Parameters[0].Shifts), text, want)
		}
	}
}
