package formula_test

import (
	"math"
	"strings"
	"testing"
)

// A far shift makes the logarithm a line, and the two coefficients could then be of any size.
func TestACoefficientWhoseErrorDwarfsTheDataIsNotDetermined(t *testing.T) {
	got := fit(t, "c+b*log(x+shift)", sampled(0, 1, 0.1, func(u float64) float64 { return 1 + u + 0.0005*u*u }))
	if !strings.Contains(strings.Join(got.Warnings, " "), " b ") {
		t.Errorf("%v has the warnings %q", got.Parameters, got.Warnings)
	}
}

// Near 20,000 the logarithm hardly changes, so the three terms are huge and of opposite signs.
func TestValuesThatCannotHoldTheirCurveAreWarnedOf(t *testing.T) {
	decay := func(u float64) float64 { return 1 + math.Exp(-u/3) }
	for origin, want := range map[float64]int{20: 0, 20_000: 1} {
		if got := fit(t, "c+b*log(x)+q*log(x)^2", sampled(origin, 1, 0.02, decay)); len(got.Warnings) != want {
			t.Errorf("from x = %g, the warnings are %q", origin, got.Warnings)
		}
	}
}
