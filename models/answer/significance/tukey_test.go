package significance_test

import (
	"math"
	"testing"

	"github.com/pithfit/pith/models/answer/significance"
)

// The values are R's qtukey over √2, and for two groups its qt.
func TestTukeysCriticalValues(t *testing.T) {
	for _, c := range []struct {
		groups        int
		freedom, want float64
	}{{2, 1, 12.706205}, {2, 10, 2.228139}, {3, 20, 2.529982}, {6, 4, 4.742168}, {12, math.Inf(1), 3.268004}, {12, 5e4, 3.26815}} {
		if got := significance.Tukey(c.groups, c.freedom); !(math.Abs(got/c.want-1) < 1e-4) {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
