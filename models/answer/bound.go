package answer

import (
	"math"
	"slices"
	"strings"

	"github.com/pithfit/pith/registry/censor"
	"github.com/pithfit/pith/registry/lazy"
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
var typedSign = lazy.Regexp(`(^|[=(,])\s*[<>]=`)

func cutSide(text string) (censor.Side, string) {
	for side := censor.Below; side <= censor.AtLeast; side++ {
		if number, found := strings.CutPrefix(text, side.String()); found {
			return side, strings.TrimSpace(number)
		}
	}
	return censor.Measured, text
}

// bound is what is left of an unknown's interval, once it is allowed that its y is only a limit.
type bound struct {
	opensLow, opensHigh bool
	why                 string
}

// boundOf says what to make of an unknown that was read with each limit in place of its value. The end of its interval
// that stays is that beyond which the curve would have been within the limit.
func (s *standard) boundOf(u Unknown, sample Sample) (censor.Side, *bound) {
	side, known := sample.side()
	switch {
	case !known:
		return side, &bound{true, true, "no bound: its replicates are past limits on both sides"}
	case side == censor.Measured:
		return side, nil
	case u.Fault == "":
		upwards := s.grid.Slope(s.curve, u.Value).Of(s.curve)*side.Direction() > 0
		return side, &bound{!upwards, upwards, "only a bound, since y is past a limit"}
	case side.Direction()*(s.curve.At(s.closest(u.Y))-u.Y) > 0:
		return side, &bound{true, true, "no bound: the whole curve is past this limit"}
	}
	return side, nil // the curve stops short of the limit, and so of the value too
}

// Bound takes away the value of an unknown that has a limit among its replicates, and opens its interval on that side.
func (u *Unknown) Bound() {
	if u.bound == nil {
		return
	}
	u.Value, u.StdErr, u.Fault = math.NaN(), math.NaN(), u.bound.why
	if u.bound.opensLow {
		u.Low = math.Inf(-1)
	}
	if u.bound.opensHigh {
		u.High = math.Inf(1)
	}
	if u.bound.opensLow && u.bound.opensHigh {
		u.Note = ""
	}
}
