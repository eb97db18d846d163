package leastsq

import (
	"math"
	"strconv"

	"github.com/pithfit/pith/registry"
)

// Negligible reports whether a rounding error of this size in each weighted fitted value leaves six digits
// of the sum of squares as they are. Errors of size δ change it by about 2δ√RSS + nδ². An exact fit has
// no digits to keep, and need only stay exact.
func Negligible(rounding float64, summary *registry.CurveSummary) bool {
	squares := float64(summary.N) * rounding * rounding
	return 2*rounding*math.Sqrt(summary.RSS)+squares <= 2e-7*summary.RSS || squares <= 1e-26*summary.Reach*summary.Reach
}

// Round returns the number with fewest digits that is no further than within from value.
func Round(value, within float64) float64 {
	if math.Abs(value) <= within {
		return 0
	}
	for digits := range 16 {
		if short, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'e', digits, 64), 64); math.Abs(short-value) <= within {
			return short
		}
	}
	return value
}
