package peaks_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/pithfit/pith/models/peaks"
)

func TestLeavingTheNumberOfPeaksOpenCostsItsLogarithm(t *testing.T) {
	data := spectrum(101, 1, 0.1, func(x float64) float64 { return 2 + 5*bell(x, 30, 8) })
	open, told := rank(t, data, "gaussian-peaks", "constant"), rank(t, data, "gaussian-peaks:1", "constant")
	if cost, want := open.Rows[0].Bits-told.Rows[0].Bits, math.Log2(peaks.Most+1); math.Abs(cost-want) > 0.01 {
		t.Errorf("it costs %g bits, want %g", cost, want)
	}
}

// A width is known to a share of itself, which falls as the root of the rows under the peak.
func TestAWidthIsAsLikelyInOneDecadeAsInAnother(t *testing.T) {
	widthBits := func(fwhm float64) float64 {
		fit, _ := best(t, spectrum(401, 1, 0.01, func(x float64) float64 { return 5 * bell(x, 50, fwhm) }), "gaussian-peaks:1", "constant")
		return math.Log2(fit.Summary.Curve.Shapes[1].Length)
	}
	if more := widthBits(8) - widthBits(2); math.Abs(more-1) > 0.2 {
		t.Errorf("the greater width costs %g bits more, want 1", more)
	}
}

func TestPeaksWantTwoRowsForEachParameter(t *testing.T) {
	data := spectrum(11, 1, 0.01, func(x float64) float64 { return 5*bell(x, 30, 20) + 3*bell(x, 70, 20) })
	if rows := rank(t, data, "gaussian-peaks:2", "constant").Rows; len(rows) > 0 {
		t.Errorf("11 rows are fitted with %d parameters", rows[0].Fit.Summary.Curve.P)
	}
}

// A walk could stand in for the baseline's level, and leave the curve running beside the data.
func TestUnderWanderingNoiseTheCurveStillPassesThroughTheData(t *testing.T) {
	random, level := rand.New(rand.NewPCG(1, 2)), 3.0
	data := spectrum(101, 1, 0, func(x float64) float64 {
		level += 0.2 * random.NormFloat64()
		return level + 20*math.Exp(-x/8) + 20*bell(x, 50, 8)
	})
	fit, _ := best(t, data, "gaussian-peaks:1", "correlated")
	if gap := stat.Mean(data.Y, nil) - stat.Mean(fit.Values(data.X), nil); math.Abs(gap) > 1 {
		t.Errorf("the data lie %g above the curve", gap)
	}
}
