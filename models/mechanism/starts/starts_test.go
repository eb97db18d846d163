package starts_test

import (
	"math"
	"slices"
	"testing"

	"github.com/pithfit/pith/models/mechanism/notation"
	"github.com/pithfit/pith/models/mechanism/starts"
	"github.com/pithfit/pith/models/mechanism/system"
	"github.com/pithfit/pith/registry"
)

// solved is 60 rows of a closed form from 0 to 10 of some unit of time, with noise of a thousandth.
func solved(unit float64, y func(t float64) float64) *registry.Data {
	data := &registry.Data{X: make([][]float64, 1)}
	for row := range 60 {
		at := float64(row) / 5.9
		data.X[0], data.Y = append(data.X[0], unit*at), append(data.Y, y(at)*(1+1e-3*math.Sin(float64(row*row))))
	}
	return data
}

func TestTheBestMinimumHasTheValuesOfAClosedFormInAnyUnitOfTime(t *testing.T) {
	for _, c := range []struct {
		text        string
		y           func(t float64) float64
		rate, other float64
	}{
		{"y' = r*y*(1 - y/K); y(0) = 0.2", func(t float64) float64 { return 7 / (1 + 34*math.Exp(-0.9*t)) }, 0.9, 7},
		{"y'' = -w^2*y; y(0) = a; y'(0) = 0", func(t float64) float64 { return 3 * math.Cos(4*t) }, 4, 3},
	} {
		mechanism, err := notation.Parse(c.text)
		if err != nil {
			t.Fatal(err)
		}
		for _, unit := range []float64{1e-4, 1, 1e4} {
			equations, err := system.New(mechanism, system.Columns{Series: []string{"y"}}, system.Clock{Span: 10 * unit})
			if err != nil {
				t.Fatal(err)
			}
			minima, _ := starts.Find(t.Context(), system.Compile(equations), solved(unit, c.y), false)
			if len(minima) == 0 {
				t.Fatalf("%s has no minimum in units of %g", c.text, unit)
			}
			if got := minima[0].Theta; math.Abs(math.Abs(got[0])*unit/c.rate-1) > 0.01 || math.Abs(got[1]/c.other-1) > 0.01 {
				t.Errorf("%s has %v in units of %g", c.text, got, unit)
			}
		}
	}
}

func TestOnlyASeriesThatSpansDecadesIsAlsoWeightedByItsSize(t *testing.T) {
	if others := starts.Reweighted(solved(1, func(t float64) float64 { return 1 + t })); others != nil {
		t.Errorf("a line has %d other weightings", len(others))
	}
	decay := solved(1, func(t float64) float64 { return math.Exp(-t) })
	if others := starts.Reweighted(decay); len(others) != 1 || !slices.Equal(others[0].Sigma, decay.Y) {
		t.Errorf("a decay has the weightings %v", others)
	}
}
