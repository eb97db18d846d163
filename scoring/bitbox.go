package scoring

import (
	"fmt"
	"math"
	"strings"
)

// Interval is a range of values on one axis.
type Interval struct {
	Low, High float64
}

// Width is the length of the interval.
func (i Interval) Width() float64 { return i.High - i.Low }

// Within reports whether i lies inside outer.
func (i Interval) Within(outer Interval) bool { return outer.Low <= i.Low && i.High <= outer.High }

func (i Interval) halves() (lower, upper Interval) {
	middle := i.Low + i.Width()/2
	return Interval{i.Low, middle}, Interval{middle, i.High}
}

// Axis is one side of an FMS box.
type Axis struct {
	Name     string
	Interval Interval // the values that were possible
	Value    float64  // the fitted one
	Box      Interval // the values around it that fit about as well

	halfWidth float64 // of Box, where it may be too narrow to recover from its ends
}

// Bits is log(interval/box), the length by which the axis is ranked.
func (a Axis) Bits() float64 {
	width := a.Box.Width()
	if a.halfWidth > 0 {
		width = 2 * a.halfWidth
	}
	return max(0, math.Log2(a.Interval.Width()/width))
}

// Encode returns the axis's word of the bit-box. It halves the interval, keeping the half that holds the
// value and writing 1 for the lower and 0 for the upper, until what is left lies inside the box. The word
// is at most 2 bits longer than Bits.
func (a Axis) Encode() string {
	var word strings.Builder
	for left := a.Interval; !left.Within(a.Box); {
		lower, upper := left.halves()
		if !(lower.Width() > 0 && upper.Width() > 0) {
			break // the box is narrower than a float64 can tell
		}
		if a.Value < lower.High {
			left = lower
			word.WriteByte('1')
		} else {
			left = upper
			word.WriteByte('0')
		}
	}
	return word.String()
}

// Decode is the receiver's side of Encode: it returns the part of interval that word stands for.
func Decode(interval Interval, word string) (Interval, error) {
	for _, bit := range word {
		lower, upper := interval.halves()
		switch bit {
		case '1':
			interval = lower
		case '0':
			interval = upper
		default:
			return Interval{}, fmt.Errorf("a bit-box word holds only 0 and 1, not %q", bit)
		}
	}
	return interval, nil
}
