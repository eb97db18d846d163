package answer_test

import (
	"math"
	"testing"

	"github.com/pithfit/pith/models/answer"
	"github.com/pithfit/pith/models/noise"
)

func unknownOf(t *testing.T, fit *answer.Fit, y ...float64) answer.Unknown {
	t.Helper()
	return must(fit.XAt(t.Context(), answer.Sample{Y: y}))(t)[0]
}

// With hundreds of standards, all but a trace of the doubt is the sample's own.
func TestReplicatesOnALogScaleAreReadAtTheirGeometricMean(t *testing.T) {
	fit := fitUnder(t, drawnUnder(t, "lognormal", "2*x", span(1, 10, 500), 0.2, 1), "a*x", noise.LogNormal{})
	one, four := unknownOf(t, fit, 8), unknownOf(t, fit, 4, 16, 4, 16)
	near(t, "the x of the replicates", four.Value, one.Value, 1e-9)
	near(t, "the ratio of the intervals", math.Log(four.High/four.Low)/math.Log(one.High/one.Low), 0.5, 0.01)
}

// A new row between two known ones could lean on them. A sample whose x is not known cannot.
func TestAnUnknownUnderCorrelatedNoiseHasTheWholeOfTheNoise(t *testing.T) {
	fit := fitUnder(t, drawnUnder(t, "correlated", "10*x", span(0, 10, 1000), 1, 1), "a+b*x", noise.Correlated{})
	u := unknownOf(t, fit, 50)
	wantEnds(t, u.Estimate, u.Value-0.196, u.Value+0.196, 0.08)
}

func TestAReadingBelowTheBlankStillHasAnUpperLimit(t *testing.T) {
	u := unknownOf(t, fitOf(t, noisy(t, "1+2*sqrt(x)", span(0, 10, 200), 0.5, 1), "c+a*sqrt(x)"), 0.6)
	if u.Fault == "" || u.Low != 0 {
		t.Errorf("the unknown is %+v", u)
	}
	near(t, "the root of the upper limit", math.Sqrt(u.High), (0.6+1.97*0.5-1)/2, 0.08)
}

// The line is within its own error of zero where the sample reads, so its logarithm says nothing there.
func TestAnUnknownNearZeroOnALogScaleIsAsDoubtfulAsTheIntercept(t *testing.T) {
	fit := fitUnder(t, drawnUnder(t, "lognormal", "2*x", span(5, 10, 30), 0.05, 1), "a+b*x", noise.LogNormal{})
	u, zero := unknownOf(t, fit, 0.05), parameterOf(t, fit, "x_at(0.05)")
	wantEnds(t, u.Estimate, zero.Low, zero.High, 0.1)
}

// A count of 0 is likelier than 1 in 40 for any mean up to ln 40.
func TestACountOfZeroBoundsItsX(t *testing.T) {
	fit := fitUnder(t, drawnUnder(t, "counts", "1+2*x", span(0, 10, 2000), 0, 1), "1+b*x", noise.Counts{})
	near(t, "the upper limit", unknownOf(t, fit, 0).High, (math.Log(40)-1)/2, 0.05)
	u := unknownOf(t, fit, 9)
	near(t, "the mean at the lower limit", 1+2*u.Low, 4.115, 0.1)
	near(t, "the mean at the upper limit", 1+2*u.High, 17.08, 0.3)
}
