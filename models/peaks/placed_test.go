package peaks_test

import (
	"math"
	"slices"
	"testing"

	"github.com/pithfit/pith/models/peaks"
)

func TestPeaksStayWhereTheyArePut(t *testing.T) {
	for _, sign := range []float64{1, -1} {
		data := spectrum(300, 1, 0.02, func(x float64) float64 { return 3 + sign*(bell(x, 30, 8)+0.6*bell(x, 38, 8)+0.8*bell(x, 70, 5)) })
		_, found := best(t, data, "peaks", "constant")
		_, placed := best(t, data, "peaks; c~72; c~28; c~41", "constant")
		for i, peak := range placed.Peaks {
			if want := found.Peaks[i].Area; math.Abs(peak.Area.Value-want.Value) > 0.01*want.StdErr {
				t.Errorf("peak %d has an area of %v, and %v when it is found", i+1, peak.Area, want)
			}
		}
		fit, fewer := best(t, data, "peaks; c=30; c~70", "")
		if places := peaks.Places(fit); len(fewer.Peaks) != 2 || places[0] != (peaks.Place{X: 30, Pinned: true}) || places[1].Pinned {
			t.Errorf("the places are %v", places)
		}
		if free := fit.Summary.FreeParameters(); free != len(fit.Parameters)-1 || slices.ContainsFunc(fit.Root[1], func(v float64) bool { return v != 0 }) {
			t.Errorf("%d of %d parameters are free", free, len(fit.Parameters))
		}
	}
}
