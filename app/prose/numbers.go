// Package prose writes numbers, lists and names for a person to read.
package prose

import (
	"fmt"
	"math"
	"strconv"

	"github.com/pithfit/pith/models/answer"
	"github.com/pithfit/pith/models/vector"
)

// Number writes v for a person to read, to some significant digits. One that does not exist is a dash.
func Number(v float64, digits int) string {
	if !vector.IsFinite(v) {
		return "–"
	}
	if size := math.Abs(v); size >= 1 && size < 1e6 { // 1200 reads better than 1.2e+03
		return strconv.FormatFloat(Round(v, digits), 'f', -1, 64)
	}
	return strconv.FormatFloat(v+0, 'g', digits, 64)
}

// Round rounds v to some significant digits.
func Round(v float64, digits int) float64 {
	v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'g', digits, 64), 64)
	return v
}

// PlusMinus writes a value and its uncertainty to the same last digit.
func PlusMinus(value, uncertainty float64) string {
	write := WithUncertainty(value, uncertainty)
	if !vector.IsFinite(uncertainty) {
		return write(value)
	}
	return write(value) + " ± " + write(uncertainty)
}

// WithUncertainty gives a way to write a value, its uncertainty and the ends of its interval so that their digits
// match: all in one notation, and all to the place of the uncertainty's second digit.
func WithUncertainty(value, uncertainty float64) func(float64) string {
	const (
		mostDigits            = 14
		leastPlain, mostPlain = -4, 11 // the powers of ten of a first digit that need no exponent
		mostPlainLast         = 4      // and the greatest of a last digit
		swamped               = 1e3    // times the value: matching such an uncertainty would leave it no digit
	)
	unmatched := func(digits int) func(float64) string { return func(v float64) string { return Number(v, digits) } }
	if !vector.IsFinite(value) || !vector.IsFinite(uncertainty) {
		return unmatched(6)
	}
	if uncertainty <= 0 {
		return unmatched(12)
	}
	first, last := power(max(math.Abs(value), uncertainty)), power(uncertainty)-1
	switch {
	case first-last >= mostDigits: // an exact fit, whose error is that of rounding
		return func(v float64) string {
			if v == uncertainty {
				return Number(v, 2)
			}
			return Number(v, 12)
		}
	case first >= leastPlain && first <= mostPlain && last <= mostPlainLast:
		return func(v float64) string { return Fixed(v, max(0, -last)) }
	case uncertainty > swamped*math.Abs(value):
		return unmatched(2)
	}
	return func(v float64) string { return fmt.Sprintf("%se%+03d", Fixed(v/math.Pow10(first), first-last), first) }
}

// power is that of ten of a positive number's first digit, once it is rounded to two.
func power(v float64) int { return int(math.Floor(math.Log10(Round(v, 2)))) }

// Fixed writes v with some decimals. One that does not exist is a dash.
func Fixed(v float64, decimals int) string {
	if !vector.IsFinite(v) || math.Abs(v) >= 1e12 {
		return Number(v, 4)
	}
	if math.Abs(v) <= math.Pow10(-decimals)/2 {
		v = 0 // not −0.00
	}
	return strconv.FormatFloat(v, 'f', decimals, 64)
}

// Interval writes an estimate's 95% interval: "2.69 to 3.48", "at least 19" or "no limit". It is empty if there is none.
func Interval(e answer.Estimate) string {
	return interval(e, func(end float64) string { return End(e, end) })
}

func interval(e answer.Estimate, write func(float64) string) string {
	switch {
	case e.Low == e.High && e.StdErr == 0:
		return ""
	case vector.IsFinite(e.Low) && vector.IsFinite(e.High):
		return write(e.Low) + " to " + write(e.High)
	case vector.IsFinite(e.Low):
		return "at least " + write(e.Low)
	case vector.IsFinite(e.High):
		return "at most " + write(e.High)
	case math.IsInf(e.Low, 0) && math.IsInf(e.High, 0):
		return "no limit"
	}
	return ""
}

// End gives an end the value's own digits, unless the interval is too lopsided for those to show both ends.
func End(e answer.Estimate, end float64) string {
	const lopsided, digits = 2, 3
	below, above := e.Value-e.Low, e.High-e.Value
	if below < lopsided*above && above < lopsided*below && e.StdErr > 0 {
		return WithUncertainty(e.Value, e.StdErr)(end)
	}
	gap := math.Abs(end - e.Value)
	if !(gap > 0) {
		gap = math.Abs(e.High - e.Low)
	}
	if gap > 0 && gap < math.Abs(end)/10 {
		return WithUncertainty(end, gap)(end)
	}
	if gap == 0 {
		return Number(end, 2*digits)
	}
	return Number(end, digits)
}
