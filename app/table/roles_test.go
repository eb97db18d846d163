package table

import (
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
)

func TestErrorBarsFollowACalculatedY(t *testing.T) {
	const text = "x,v,sd,ref,n,w,ref err,CV\n1,2,0.1,4,4,5,0.4,5\n2,4,0.2,5,4,NA,0.5,5\n4,10,0.3,2,9,20,0.2,3\n"
	table, err := ReadText(t.Context(), text, "data", Options{})
	must(t, err)
	for _, c := range []struct {
		ys, bars string
		want     []float64
		says     string
	}{
		{"v", "sd", []float64{0.1, 0.2, 0.3}, ""},
		{"ln(v)", "sd", []float64{0.05, 0.05, 0.03}, `of "v" are carried`},
		{"1/v", "sd", []float64{0.025, 0.0125, 0.003}, "carried"},
		{"1000*v", "sd", []float64{100, 200, 300}, "carried"},
		{"x/v", "sd", []float64{0.025, 0.025, 0.012}, `of "v"`},
		{"ref-v", "sd", []float64{0.1, 0.2, 0.3}, ""},
		{"v/ref", "sd", []float64{0.025, 0.04, 0.15}, `of "v"`},
		{"v/ref", "ref err", []float64{0.05, 0.08, 0.5}, `of "ref"`},
		{"ln(v)", "sd/sqrt(n)", []float64{0.025, 0.025, 0.01}, "carried"},
		{"ln(v)", "sd/v", []float64{0.05, 0.05, 0.03}, "already"},
		{"ln(v)", "CV/100", []float64{0.05, 0.05, 0.03}, "already"},
		{"1000*v", "1000*sd", []float64{100, 200, 300}, "already"},
		{"ln(v) ln(w)", "sd", []float64{0.05, 0.02, 0.05, 0.03, 0.015}, "carried"},
		{"w/ref", "sd", nil, `could be those of "w" or of "ref"`},
		{"sqrt(v-2)", "sd", nil, "line 2 cannot be carried"},
	} {
		extended, s, err := table.Choose(xy("x", strings.Fields(c.ys)...).With(Sigma, c.bars))
		must(t, err)
		e, err := extended.Extract(s)
		if c.want == nil && (err == nil || !strings.Contains(err.Error(), c.says)) || c.want != nil && err != nil {
			t.Errorf("%s ± %s: %v", c.ys, c.bars, err)
		} else if c.want != nil {
			if !floats.EqualApprox(e.Data.Sigma, c.want, 1e-12) || !strings.Contains(e.Note, c.says) || c.says == "" && e.Note != "" {
				t.Errorf("%s ± %s: %v, %q", c.ys, c.bars, e.Data.Sigma, e.Note)
			}
		}
	}
}

func TestAColumnThatOnlyLooksCalculatedKeepsItsErrorBars(t *testing.T) {
	table := FromColumns("data", []string{"v", "ln(v)", "sd"}, []float64{2, 4}, []float64{0.69, 1.39}, []float64{0.1, 0.2})
	table, s, err := table.Choose(xy("v", "ln(v)").With(Sigma, "sd"))
	must(t, err)
	e, err := table.Extract(s)
	must(t, err)
	if !floats.Equal(e.Data.Sigma, []float64{0.1, 0.2}) {
		t.Error(e.Data.Sigma)
	}
}

func TestARoleOfLabelsNumbersItsNames(t *testing.T) {
	table, err := ReadText(t.Context(), "who,x,y\nb,1,2\na,2,3\n,3,5\nb,4,4\n", "data", Options{})
	must(t, err)
	c, names, err := table.roleColumn(Role{Labels: true}, 0, nil)
	if err != nil || strings.Join(names, "") != "ba" || !floats.Same(c.Values, []float64{0, 1, math.NaN(), 0}) {
		t.Error(c, names, err)
	}
}
