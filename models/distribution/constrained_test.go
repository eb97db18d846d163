package distribution_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/pithfit/pith/models/distribution"
	"github.com/pithfit/pith/models/distribution/family"
)

func TestAWeibullOfShapeTwoIsARayleigh(t *testing.T) {
	y, squares := drawn(3, 60, "weibull", 2, 900), 0.0
	for _, v := range y {
		squares += v * v
	}
	fit, scale := fitOf("weibull; shape = 2", sampleOf(y...)), math.Sqrt(squares/60)
	near(t, "scale", fit.Parameters[1].Value, scale, 1e-3)
	near(t, "its error", fit.Parameters[1].StdErr, scale/(2*math.Sqrt(60)), 1e-2)
	own, rayleigh := fit.Summary.Sample, fitOf("rayleigh", sampleOf(y...)).Summary.Sample
	if own.P != 1 || len(own.Shapes) != 1 || !fit.Parameters[0].Fixed || fit.Notes != nil {
		t.Fatalf("%+v, with notes %q", own, fit.Notes)
	}
	near(t, "the bits of the data", own.Bits, rayleigh.Bits, 1e-6)
	near(t, "the scale's span in errors", own.Shapes[0].Length, rayleigh.Shapes[0].Length, 1e-2)
}

// A clause that the most likely law obeys must leave its likelihood as it is, and one that it breaks must hold.
func TestEveryParameterOfEveryFamilyTakesClauses(t *testing.T) {
	models := []string{"normals:2", "weibulls:2"}
	for _, f := range family.All() {
		models = append(models, f.ID)
	}
	for _, model := range models {
		f := class(model).(distribution.Class).FamilyOn(nil)
		var theta []float64
		for j := range f.Parameters {
			theta = append(theta, f.Example(j))
		}
		data := sampleOf(drawn(5, 120, model, theta...)...)
		free := fitOf(model, data)
		if model == "binomial" {
			model += fmt.Sprint("; trials=", free.Parameters[1].Value)
		}
		for j, p := range free.Parameters {
			fixed := fmt.Sprintf("%s; %s=%v", model, p.Name, p.Value)
			near(t, fixed, fitOf(fixed, data).Summary.Sample.Bits, free.Summary.Sample.Bits, 0.01)
			if p.Fixed || f.Parts > 1 {
				continue
			}
			sign, bound := "<", p.Value-min(p.StdErr, math.Abs(p.Value)/10)
			if f.Parameters[j].Role == family.HighEdge {
				sign, bound = ">", p.Value+p.StdErr
			}
			bounded := fmt.Sprintf("%s; %s%s%v", model, p.Name, sign, bound)
			near(t, bounded, fitOf(bounded, data).Parameters[j].Value, bound, 1e-9)
		}
	}
}

func TestAClauseMayBeForEitherPartOfAMixture(t *testing.T) {
	data := sampleOf(drawn(1, 200, "normals:2", 0, 1, 8, 1, 0.7)...)
	theta := fitOf("normals:2; mu1=8", data).Theta()
	near(t, "mu2", theta[2], 0, 0.3)
	near(t, "w1", theta[4], 0.3, 0.1)
}

func TestClausesThatGiveNoLawAreRefused(t *testing.T) {
	for model, want := range map[string]string{
		"weibull; shape=-1":      "shape must be between",
		"weibull; scale<0":       "scale must be above 0",
		"weibull; k=2":           "its parameters are: shape, scale",
		"uniform; low=3; high=2": "high must be above low",
		"binomial; p=0.01":       "needs trials to be fixed",
		"binomial; trials=2.5":   "a whole number",
		"histogram; p1=0.5":      "not a family",
	} {
		if _, err := distribution.Resolve(builtIn(), model, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", model, err)
		}
	}
}
