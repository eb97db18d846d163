package peaks_test

import (
	"math"
	"testing"

	"github.com/pithfit/pith/models/peaks"
)

func bell(x, centre, fwhm float64) float64 {
	halves := 2 * (x - centre) / fwhm
	return math.Exp2(-halves * halves)
}

// The rows are 1 apart.
func TestNoPeakIsAsNarrowAsOneStrayRow(t *testing.T) {
	data := spectrum(101, 1, 0.1, func(x float64) float64 { return 2 + 5*bell(x, 30, 8) })
	data.Y[70] += 3
	_, table := best(t, data, "gaussian-peaks", "constant")
	for _, peak := range table.Peaks {
		if peak.FWHM.Value < 1.4 {
			t.Errorf("the peak at %g has a width of %g", peak.Centre.Value, peak.FWHM.Value)
		}
	}
}

func TestAStrayRowInASpectrumIsAnOutlier(t *testing.T) {
	data := spectrum(101, 1, 0.1, func(x float64) float64 { return 2 + 5*bell(x, 30, 8) })
	data.Y[70] += 3
	if fit, table := best(t, data, "gaussian-peaks", ""); len(table.Peaks) != 1 || fit.NoiseID() != "outliers" {
		t.Errorf("there are %d peaks under %s noise", len(table.Peaks), fit.NoiseID())
	}
}

func TestAPeakTwoRowsWideIsMeasured(t *testing.T) {
	data := spectrum(101, 1, 0.05, func(x float64) float64 { return 2 + 5*bell(x, 70.3, 2) })
	_, table := best(t, data, "gaussian-peaks", "")
	if len(table.Peaks) != 1 || math.Abs(table.Peaks[0].FWHM.Value-2) > 0.1 {
		t.Errorf("the peaks are %+v", table.Peaks)
	}
}

func TestNoPeakIsWiderThanTheDataOrHasItsTopBeyondThem(t *testing.T) {
	for name, y := range map[string]func(x float64) float64{
		"wide":  func(x float64) float64 { return 50 * bell(x, 50, 90) },
		"flank": func(x float64) float64 { return 50 * bell(x, 108, 30) },
	} {
		fit, _ := best(t, spectrum(101, 1, 0.05, y), "gaussian-peaks:1", "constant")
		if peak := peaks.Of(fit).Peaks[0]; peak.FWHM.Value > 61 || peak.Centre.Value > 100 {
			t.Errorf("%s: the peak is at %g, with a width of %g", name, peak.Centre.Value, peak.FWHM.Value)
		}
	}
}
