package student_test

import (
	"math"
	"testing"

	"github.com/pithfit/pith/registry/student"
)

func TestReachIsTheTablesValueInAnyOrder(t *testing.T) {
	for _, c := range [][2]float64{{1, 12.706}, {10, 2.228}, {10, 2.228}, {math.Inf(1), 1.960}, {1, 12.706}} {
		if got := student.Reach(c[0]); math.Abs(got-c[1]) > 1e-3 {
			t.Errorf("with %g degrees of freedom it is %g, want %g", c[0], got, c[1])
		}
	}
}
