package answer_test

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/pithfit/pith/models/answer"
)

func TestACurveNeverCrossesItsAsymptote(t *testing.T) {
	fit := fitOf(t, noisy(t, "20+100*exp(-0.3*x)", span(0, 19, 20), 1, 1), "c+a*exp(-k*x)")
	for _, e := range must(fit.Derive(t.Context(), "x_at(c)", "x_at(c, 0, inf)"))(t) {
		if e.Fault == "" {
			t.Errorf("%s is %g, from %g to %g", e.Name, e.Value, e.Low, e.High)
		}
	}
	if e := must(fit.Derive(t.Context(), "x_at(c+a/1e9)*k"))(t)[0]; !(math.Abs(e.Value-math.Log(1e9)) < 1e-4) {
		t.Errorf("a crossing close to the asymptote is %+v", e)
	}
	toZero := fitOf(t, noisy(t, "100*exp(-0.3*x)", span(0, 19, 20), 1, 1), "a*exp(-k*x)")
	u := must(toZero.XAt(t.Context(), answer.Sample{Y: []float64{0}}))(t)[0]
	if !strings.Contains(u.Fault, "never falls") || !(u.Low > 10 && u.Low < 19) || !math.IsInf(u.High, 1) {
		t.Errorf("a reading of 0 gives %+v", u)
	}
}

func TestAPlateauIsNoPeak(t *testing.T) {
	fit := fitOf(t, noisy(t, "2*min(x, 5.3)", span(0, 10, 21), 0.1, 1), "b*min(x, x0)")
	for _, e := range must(fit.Derive(t.Context(), "x_max", "x_at(b*x0)"))(t) {
		// Rounding decides which point of the plateau is the highest, and that may be its end.
		if !strings.Contains(e.Fault, "levels off") && !strings.Contains(e.Fault, "furthest at the end") {
			t.Errorf("%s is %g: %s", e.Name, e.Value, e.Fault)
		}
	}
}

// The drug is absorbed before the first sample, so k2 may be infinite, and the peak is then a.
func TestAnIntervalGoesOnPastAParameterThatHasRunOff(t *testing.T) {
	for seed := range uint64(12) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { checkPeakOfAFastDrug(t, seed) })
	}
}

func checkPeakOfAFastDrug(t *testing.T, seed uint64) {
	data := noisy(t, "8*(exp(-0.08*x)-exp(-11*x))", []float64{0, 0.3, 0.6, 1, 2, 3.5, 5, 7, 9, 12, 24}, 0.4, seed)
	const bateman = "a*(exp(-k1*x)-exp(-k2*x)); 0<k1<1; k2>1"
	peak := must(fitOf(t, data, bateman).Derive(t.Context(), "y_at(log(k2/k1)/(k2-k1))"))(t)[0]

	best := candidateOf(t, data, bateman).Fit.Summary.Curve
	held := candidateOf(t, data, "(x>0)*a*exp(-k1*x); a="+strconv.FormatFloat(peak.High, 'g', -1, 64)).Fit.Summary.Curve
	freedom := float64(best.N - best.P)
	want := distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile(0.975)
	if got := math.Sqrt((held.RSS/best.RSS - 1) * freedom); !(got > want-0.05) {
		t.Errorf("at the upper end, %g, t is only %g", peak.High, got)
	}
	if peak.Note != "" || peak.High > 9.5 {
		t.Errorf("the peak is %+v", peak)
	}
}
