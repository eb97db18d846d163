package screen_test

import (
	"math"
	"testing"

	"github.com/pithfit/pith/models/discover/form"
	"github.com/pithfit/pith/models/discover/screen"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/registry"
)

// sampleOf takes its values from the formula language, and not from the fitter's own kernels.
func sampleOf(s form.Sum) *screen.Sample {
	data := &registry.Data{X: [][]float64{nil, nil}}
	written := s.Write([]*tree.Node{tree.Var(0, "x1"), tree.Var(1, "x2")}, nil)
	for i := range 50 {
		data.X[0], data.X[1] = append(data.X[0], 0.2+float64(i)/50), append(data.X[1], 1+float64(i*7%11)/5)
		data.Y = append(data.Y, written.Root.At(written.Values, data.X, i))
	}
	return screen.NewSample(data, data.Len())
}

func TestFitsAScaleInsideEveryFunctionInAFewSteps(t *testing.T) {
	for f := form.Group; f <= form.Logistic; f++ {
		law := func(scale float64) form.Sum {
			inside := form.Of(f, form.Exactly(0.1), form.Fitted(scale, form.X(0, 1)))
			return form.Sum{form.Fitted(3, form.X(1, -1), inside.To(2))}
		}
		sample, start := sampleOf(law(0.6)), law(0.55)
		left := new(screen.Fitter).Fit(sample, start, screen.Effort{Steps: 6})
		if got := start[0].Factors[1].Arg[1].Scale; left > 1e-18 || math.Abs(got-0.6) > 1e-7 {
			t.Errorf("%s: the scale is %g, and leaves %g", start, got, left)
		}
	}
}

func TestRoundsThePowersThatAreRound(t *testing.T) {
	sample := sampleOf(form.Sum{form.Fitted(5, form.X(0, -1.5), form.X(1, 0.77))})
	start := form.Sum{form.Fitted(1, form.X(0, 0).Loosened(), form.X(1, 0).Loosened())}
	var fitter screen.Fitter
	fitter.Fit(sample, start, screen.Effort{Steps: 30})
	fitter.RoundPowers(screen.Effort{Steps: 5})
	first, second := start[0].Factors[0], start[0].Factors[1]
	if first.Loose || first.Power != -1.5 || !second.Loose || math.Abs(second.Power-0.77) > 1e-6 {
		t.Errorf("got %+v and %+v", first, second)
	}
}

func TestAPoleAmongTheRowsIsNoFit(t *testing.T) {
	pole := form.Sum{form.Fitted(1, form.Of(form.Group, form.Exactly(-0.71), form.Exactly(1, form.X(0, 1))).To(-1))}
	if left := new(screen.Fitter).Fit(sampleOf(pole), pole, screen.Effort{}); !math.IsInf(left, 1) {
		t.Errorf("it leaves %g", left)
	}
}
