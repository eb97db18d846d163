package family_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/integrate/quad"
	"gonum.org/v1/gonum/stat"

	"github.com/pithfit/pith/models/distribution/family"
	"github.com/pithfit/pith/models/formula/syntax"
)

func near(t *testing.T, name string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s is %v, want %v", name, got, want)
	}
}

// eachFamily gives light tails to those that may have heavy ones, so that their moments can be checked.
func eachFamily(t *testing.T, check func(t *testing.T, f *family.Family, theta []float64)) {
	all := family.All()
	for _, f := range all[:len(all):len(all)] {
		if f.ID == "normal" || f.ID == "weibull" || f.ID == "poisson" {
			mixture, _ := family.Mixture(f, 3)
			all = append(all, mixture)
		}
	}
	for _, f := range all {
		var theta []float64
		for j, p := range f.Parameters {
			value := f.Example(j)
			if slices.Contains([]string{"student", "log-logistic", "frechet", "pareto", "inverse-gamma"}, f.ID) && p.Role == family.Shape {
				value = 9
			} else if p.Name == "sigma" {
				value = 0.5
			}
			theta = append(theta, value)
		}
		t.Run(f.ID, func(t *testing.T) {
			if err := f.Refuses(theta); err != nil {
				t.Fatal(err)
			}
			check(t, f, theta)
		})
	}
}

func TestTheTailsAreTheAreasUnderTheDensity(t *testing.T) {
	eachFamily(t, func(t *testing.T, f *family.Family, theta []float64) {
		law := f.Law(theta)
		density := func(x float64) float64 { return math.Exp(law.LogProb(x)) }
		ends := []float64{0.6, 0.95}
		family.Invert(law, f.Counts, ends)
		area := quad.Fixed(density, ends[0], ends[1], 64, nil, 0)
		if f.Counts {
			area = 0
			for k := ends[0] + 1; k <= ends[1]; k++ {
				area += density(k)
			}
		}
		near(t, "the area", law.CDF(ends[1])-law.CDF(ends[0]), area, 1e-8)
		near(t, "both tails", law.CDF(ends[1])+law.Survival(ends[1]), 1, 1e-12)
	})
}

func TestThePrintedDensityIsTheOneThatIsFitted(t *testing.T) {
	eachFamily(t, func(t *testing.T, f *family.Family, theta []float64) {
		var names []string
		for _, p := range f.Parameters {
			names = append(names, p.Name)
		}
		parsed, err := syntax.ParseFitted(f.Density, names, 1)
		if err != nil {
			t.Fatal(err)
		}
		law, x := f.Law(theta), []float64{0.6, 0.9}
		family.Invert(law, f.Counts, x)
		for i := range x {
			near(t, "the density", parsed.Root.At(theta, [][]float64{x}, i), math.Exp(law.LogProb(x[i])), 1e-10)
		}
	})
}

func TestTheMomentsAreThoseOfTheQuantiles(t *testing.T) {
	eachFamily(t, func(t *testing.T, f *family.Family, theta []float64) {
		law, values := f.Law(theta), make([]float64, 4000)
		if f.ID == "cauchy" {
			if mean := law.Mean(); !math.IsNaN(mean) && !math.IsInf(mean, 0) {
				t.Errorf("the mean is %v", mean)
			}
			return
		}
		for i := range values {
			values[i] = (float64(i) + 0.5) / float64(len(values))
		}
		family.Invert(law, f.Counts, values)
		mean, sd := stat.MeanStdDev(values, nil)
		near(t, "the mean", law.Mean(), mean, 0.005*sd)
		near(t, "the deviation", math.Sqrt(law.Variance()), sd, 0.03*sd)
	})
}

func TestValuesThatGiveNoLawAreRefusedByName(t *testing.T) {
	named := func(id string) *family.Family {
		return family.All()[slices.IndexFunc(family.All(), func(f *family.Family) bool { return f.ID == id })]
	}
	three, _ := family.Mixture(named("poisson"), 3)
	for want, err := range map[string]error{
		"sigma must be above 0":              named("normal").Refuses([]float64{1, -1}),
		"high must be above low":             named("uniform").Refuses([]float64{3, 1}),
		"trials must be a whole number":      named("binomial").Refuses([]float64{0.5, 10.5}),
		"w2 must be such that the shares ad": three.Refuses([]float64{1, 2, 3, 0.6, 0.6}),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
