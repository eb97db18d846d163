package density_test

import (
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/pithfit/pith/models/distribution/density"
	"github.com/pithfit/pith/models/distribution/family"
	"github.com/pithfit/pith/models/distribution/sample"
	"github.com/pithfit/pith/registry"
)

type closedForm interface {
	family.Law
	Quantile(p float64) float64
}

// lawOf normalises a formula for a sample that has a law's quantiles.
func lawOf(t *testing.T, text string, like closedForm, theta ...float64) family.Law {
	t.Helper()
	const values = 200
	data := &registry.Data{Is: registry.KindSample}
	for i := range values {
		data.Y = append(data.Y, like.Quantile((float64(i)+0.5)/values))
	}
	s, err := sample.Of(data)
	if err != nil {
		t.Fatal(err)
	}
	d, err := density.Parse(text, "")
	if err != nil {
		t.Fatal(err)
	}
	return d.On(s).Law(theta)
}

func TestAFormulaIsNormalisedToItsClosedForm(t *testing.T) {
	for _, c := range []struct {
		text  string
		theta []float64
		want  closedForm
	}{
		{"exp(-(x-m)^2/(2*s^2))", []float64{1e6, 3}, distuv.Normal{Mu: 1e6, Sigma: 3}},
		{"exp(-x/tau); x>0", []float64{2e-9}, distuv.Exponential{Rate: 5e8}},
		{"x^(k-1)*exp(-r*x); x>0", []float64{0.6, 2}, distuv.Gamma{Alpha: 0.6, Beta: 2}},
		{"x^a*(1-x)^b; 0<x<1", []float64{1.5, 4}, distuv.Beta{Alpha: 2.5, Beta: 5}},
		{"x^(-a); x>2", []float64{5.5}, distuv.Pareto{Xm: 2, Alpha: 4.5}},
		{"(1+x^2/v)^(-(v+1)/2)", []float64{5}, distuv.StudentsT{Sigma: 1, Nu: 5}},
	} {
		got := lawOf(t, c.text, c.want, c.theta...)
		check := func(what string, got, want, scale float64) {
			if !(math.Abs(got-want) < 1e-5*scale) {
				t.Errorf("%s: the %s is %v, want %v", c.text, what, got, want)
			}
		}
		check("mean", got.Mean(), c.want.Mean(), math.Sqrt(c.want.Variance()))
		check("variance", got.Variance(), c.want.Variance(), c.want.Variance())
		for _, p := range []float64{0.001, 0.3, 0.9999} {
			x := c.want.Quantile(p)
			check("log-density", got.LogProb(x), c.want.LogProb(x), 1)
			check("chance below", got.CDF(x), p, p)
			check("chance above", got.Survival(x), 1-p, 1-p)
		}
	}
}

func TestClausesBoundXFromEitherSide(t *testing.T) {
	for text, want := range map[string]registry.Interval{
		"exp(-x/k); 1<x<=4":          {Low: 1, High: 4},
		"exp(-x/k); 4>x; k>0; x≥1":   {Low: 1, High: 4},
		"exp(-Life/k); life>2; x>-1": {Low: 2, High: math.Inf(1)},
	} {
		if d, err := density.Parse(text, "Life"); err != nil || d.Support != want {
			t.Errorf("%s: got %+v and %v, want %v", text, d, err, want)
		}
	}
}

func TestAFormulaThatCanBeNoDensityIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"exp(-x/k); x>k":      "only by a number",
		"exp(-x/k); x>3; x<2": "no values of x",
	} {
		if _, err := density.Parse(text, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
