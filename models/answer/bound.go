package answer

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/pithfit/pith/registry/censor"
)

// side is where the mean of a sample's values lies, from the mean of its Y. It reports false if limits on both sides
// leave that open.
func (s Sample) side() (side censor.Side, known bool) {
	for _, own := range s.Sides {
		if own.Direction()*side.Direction() < 0 {
			return censor.Measured, false
		} else if own != censor.Measured {
			side = own
		}
	}
	return side, true
}

func (s Sample) hasLimit() bool {
	return slices.ContainsFunc(s.Sides, func(side censor.Side) bool { return side != censor.Measured })
}

// typedSign is <= or >= before a value, and not at the end of a name.
var typedSign = regexp.MustCompile(`(^|[=(,])\s*[<>]=`)

func cutSide(text string) (censor.Side, string) {
	for side := censor.Below; side <= censor.AtLeast; side++ {
		if number, found := strings.CutPrefix(text, side.String()); found {
			return side, strings.TrimSpace(number)
		}
	}
	return censor.Measured, text
}

// boundLimits makes bounds of the unknowns whose samples have a limit. curves has the one that each was read off.
func boundLimits(unknowns []Unknown, curves []*standard, samples []Sample) {
	for i, curve := range curves {
		if sample := samples[unknowns[i].Question]; sample.hasLimit() {
			curve.bound(&unknowns[i], sample)
		}
	}
}

// bound turns an unknown that was read with each limit in place of its value into a bound. It keeps the end of the
// interval beyond which the curve would have been within the limit, and has no value.
func (s *standard) bound(u *Unknown, sample Sample) {
	side, known := sample.side()
	x, low, high := u.Value, u.Low, u.High
	u.Value, u.StdErr, u.Side = math.NaN(), math.NaN(), side
	if !known {
		u.Low, u.High, u.Fault, u.Note = math.Inf(-1), math.Inf(1), "no bound: its replicates are past limits on both sides", ""
		return
	}
	if u.Fault != "" {
		if isPast := side.Direction()*(s.curve.At(s.closest(u.Y))-u.Y) > 0; isPast {
			u.Low, u.High, u.Fault, u.Note = math.Inf(-1), math.Inf(1), "no bound: the whole curve is past this limit", ""
		}
		return
	}
	u.Fault = "only a bound, since y is past a limit"
	if rises := s.grid.Slope(s.curve, x).Of(s.curve) > 0; rises == (side.Direction() > 0) {
		high = math.Inf(1)
	} else {
		low = math.Inf(-1)
	}
	u.Low, u.High = low, high
}
