package terms_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/terms"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/scoring"
)

// fitted chooses among the designs in a number and a factor of three labels. The noise is some share of sin(row²).
func fitted(t *testing.T, link terms.Link, noise float64, f func(x float64, label int) float64) (*registry.Fit, *registry.Data) {
	t.Helper()
	data := &registry.Data{X: make([][]float64, 2)}
	for row := range 36 {
		x, label := float64(row/3), row%3
		data.X[0], data.X[1] = append(data.X[0], x), append(data.X[1], float64(label))
		data.Y = append(data.Y, f(x, label)+noise*math.Sin(float64(row*row)))
	}
	slope := terms.Basis{Kind: terms.Powers, X: "x1", Name: "x1", Count: 1}
	levels := terms.Basis{Kind: terms.Levels, Column: 1, X: "x2", Name: "x2", Labels: []string{"a", "b", "c"}, Values: []float64{0, 1, 2}}
	search := terms.Search{
		Link: link, Interactions: true, Admits: func(terms.Choice) bool { return true },
		Codes: func() []registry.Scorer { return []registry.Scorer{scoring.NML{}} },
		Offer: func(*registry.Data) []terms.Variable {
			return []terms.Variable{{Name: "x1", Forms: []terms.Form{{Basis: slope}}}, {Name: "x2", Forms: []terms.Form{{Basis: levels}}}}
		},
	}
	fit, err := search.Fit(t.Context(), data)
	if err != nil {
		t.Fatal(err)
	}
	return fit, data
}

func parallelLines(x float64, label int) float64 { return 1 + 0.5*x + []float64{0, 2, -1}[label] }

func proportionalGrowth(x float64, label int) float64 {
	return math.Exp(0.2 + 0.1*x + []float64{0, 0.7, -0.5}[label])
}

// The values are those of R's lm(y ~ x + g), and of its glm with gaussian("log").
func TestValuesAndErrorsAreThoseOfR(t *testing.T) {
	for _, c := range []struct {
		link            terms.Link
		noise           float64
		f               func(float64, int) float64
		values, stderrs []float64
	}{
		{
			terms.Identity, 0.3, parallelLines,
			[]float64{0.9611538401, 0.5027723348, 1.9418127432, -0.9686597612}, []float64{0.08259129891, 0.01016628612, 0.0859637494, 0.0859637494},
		},
		{
			terms.Log, 0.1, proportionalGrowth,
			[]float64{0.1928571569, 0.1011900851, 0.692409911, -0.5050638101}, []float64{0.012562176368, 0.001209433942, 0.009424321448, 0.016312182761},
		},
	} {
		fit, _ := fitted(t, c.link, c.noise, c.f)
		var stderrs []float64
		for _, p := range fit.Parameters {
			stderrs = append(stderrs, p.StdErr)
		}
		if !floats.EqualApprox(fit.Theta(), c.values, 1e-6) || !floats.EqualApprox(stderrs, c.stderrs, 1e-7) {
			t.Errorf("%s has %v", fit.Formula, fit.Parameters)
		}
	}
}

func TestADesignHasOnlyTheTermsThatMatter(t *testing.T) {
	for parameters, f := range map[int]func(float64, int) float64{
		2: func(x float64, _ int) float64 { return x },
		3: func(_ float64, label int) float64 { return float64(label * label) },
		6: func(x float64, label int) float64 { return parallelLines(x, label) + x*float64(label*label) },
	} {
		if fit, _ := fitted(t, terms.Identity, 0.3, f); len(fit.Parameters) != parameters {
			t.Errorf("%s should have %d parameters", fit.Formula, parameters)
		}
	}
}

func TestARestoredDesignGivesTheSameCurveAndNoneAtAnUnknownLabel(t *testing.T) {
	fit, data := fitted(t, terms.Log, 0.1, proportionalGrowth)
	model, err := terms.Restore(fit.Model.(registry.Saver).Save(), data)
	if err != nil {
		t.Fatal(err)
	}
	theta, y := fit.Theta(), make([]float64, 2)
	model.Bind([][]float64{{20, 20}, {2, 7}})(theta, 0, y, nil)
	if want := math.Exp(theta[0] + 20*theta[1] + theta[3]); math.Abs(y[0]/want-1) > 1e-12 || !math.IsNaN(y[1]) {
		t.Errorf("it gives %v, want %v and NaN", y, want)
	}
}

func TestAStepOfACycleKeepsToTheShiftedClock(t *testing.T) {
	shifts := terms.Basis{
		Kind: terms.Steps, Origin: 6, Period: 24, Labels: []string{"early", "late"}, Values: []float64{0, 8}, Widths: []float64{8, 8},
		Shifts: []terms.Shift{{Past: 48, By: 1}},
	}
	var places []int
	for _, x := range []float64{6, 13.5, 14, 23, -17, 61.5} {
		places = append(places, shifts.Place(x))
	}
	if want := []int{0, 0, 1, -1, 0, 1}; !slices.Equal(places, want) {
		t.Errorf("the places are %v, want %v", places, want)
	}
}
