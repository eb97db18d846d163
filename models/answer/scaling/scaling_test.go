package scaling_test

import (
	"math"
	"testing"

	"github.com/pithfit/pith/models/answer/scaling"
	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/registry"
)

func TestPowersOfACurvesParameters(t *testing.T) {
	open := [2]float64{math.NaN(), math.NaN()}
	for text, want := range map[string][][2]float64{
		"a*exp(-k*x) + c": {{0, 1}, {-1, 0}, {0, 1}},
		"v*x/(km + x)":    {{0, 1}, {1, 0}},
		"a*x^2 + b*x":     {{-2, 1}, {-1, 1}},
		"a*b*x + c":       {open, open, {0, 1}}, // only their product has a unit
		"5 + a/(1 + x/b)": nil,                  // the 5 has one that nothing says
	} {
		parsed, err := syntax.Parse(text, nil)
		if err != nil {
			t.Fatal(err)
		}
		theta := []float64{3, 0.4, 1.5}[:len(parsed.Parameters)]
		got := scaling.OfCurve(formula.NewModel(parsed.Root, parsed.Parameters), theta, registry.Interval{Low: 0, High: 10})
		if len(got) != len(want) {
			t.Errorf("%s has the powers %v, want %v", text, got, want)
			continue
		}
		for j, p := range got {
			isRight := math.Abs(p.X-want[j][0])+math.Abs(p.Y-want[j][1]) < 1e-4 || math.IsNaN(p.X) && math.IsNaN(want[j][0])
			if !isRight {
				t.Errorf("%s: parameter %d has %+v, want %v", text, j, p, want[j])
			}
		}
	}
}
