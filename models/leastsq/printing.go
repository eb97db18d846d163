package leastsq

import (
	"math"
	"strconv"

	"github.com/pithfit/pith/registry"
)

const (
	// SixDigits is the share by which a sum of squares may change and keep six digits, with room to round them.
	SixDigits = 2e-7
	// staysExact is a share of Reach² that is well inside what counts as an exact fit.
	staysExact = 1e-26
)

// Negligible reports whether a rounding error of this size in each weighted fitted value leaves six digits
// of the sum of squares as they are. Errors of size δ change it by about 2δ√RSS + nδ². An exact fit has
// no digits to keep, and need only stay exact.
func Negligible(rounding float64, summary *registry.CurveSummary) bool {
	squares := float64(summary.N) * rounding * rounding
	keepsDigits := 2*rounding*math.Sqrt(summary.RSS)+squares <= SixDigits*summary.RSS
	return keepsDigits || squares <= staysExact*summary.Reach*summary.Reach
}

// Round returns the number with fewest digits that is no further than within from value.
func Round(value, within float64) float64 {
	if math.Abs(value) <= within {
		return 0
	}
	for digits := range 16 {
		short, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'e', digits, 64), 64)
		if math.Abs(short-value) <= within {
			return short
		}
	}
	return value
}
