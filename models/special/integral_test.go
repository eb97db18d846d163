package special_test

import (
	"math"
	"testing"

	"github.com/pithfit/pith/models/special"
)

func TestANarrowPeakIsNotMissed(t *testing.T) {
	for centre := 10.0; centre < 1000; centre *= 1.01 {
		bell := func(u float64) float64 { return math.Exp(-(u-centre)*(u-centre)/2) / math.Sqrt(2*math.Pi) }
		for _, ends := range [][2]float64{{math.Inf(-1), 2 * centre}, {0, math.Inf(1)}, {0, 2 * centre}, {0, 1.4*centre + 10}, {math.Inf(-1), math.Inf(1)}} {
			if area := special.Integral(bell, ends[0], ends[1]); !(math.Abs(area-1) < 1e-5) {
				t.Errorf("at %g within %v, the area is %g", centre, ends, area)
			}
		}
	}
}
