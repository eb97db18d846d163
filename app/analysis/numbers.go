package analysis

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/pithfit/pith/app/table"
)

func finite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }

// Number writes v for a person to read, to some significant digits. One that does not exist is a dash.
func Number(v float64, digits int) string {
	if !finite(v) {
		return "–"
	}
	if size := math.Abs(v); size >= 1 && size < 1e6 { // 1200 reads better than 1.2e+03
		return strconv.FormatFloat(round(v, digits), 'f', -1, 64)
	}
	return strconv.FormatFloat(v+0, 'g', digits, 64)
}

func round(v float64, digits int) float64 {
	v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'g', digits, 64), 64)
	return v
}

// PlusMinus writes a value and its uncertainty to the same last digit.
func PlusMinus(value, uncertainty float64) string {
	write := WithUncertainty(value, uncertainty)
	if !finite(uncertainty) {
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
	if !finite(value) || !finite(uncertainty) {
		return unmatched(6)
	}
	if uncertainty <= 0 {
		return unmatched(12)
	}
	power := func(v float64) int { return int(math.Floor(math.Log10(round(v, 2)))) }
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

// Count writes a number of things: "1 row", "12,500 rows".
func Count(n int, thing string) string {
	digits := strconv.Itoa(n)
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	if n != 1 {
		thing += "s"
	}
	return digits + " " + thing
}

// Fixed writes v with some decimals. One that does not exist is a dash.
func Fixed(v float64, decimals int) string {
	if !finite(v) || math.Abs(v) >= 1e12 {
		return Number(v, 4)
	}
	if math.Abs(v) <= math.Pow10(-decimals)/2 {
		v = 0 // not −0.00
	}
	return strconv.FormatFloat(v, 'f', decimals, 64)
}

// Shorten cuts text to at most some characters, ending it with an ellipsis if it was longer.
func Shorten(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return text
}

// ParseX reads a value of x as a user types it: a number or, if x has a time axis, a date or time.
// axis may be nil.
func ParseX(text string, axis *table.Axis) (float64, error) {
	text = strings.TrimSpace(text)
	if v, err := strconv.ParseFloat(strings.ReplaceAll(text, "−", "-"), 64); err == nil && finite(v) {
		return v, nil
	}
	if axis == nil {
		return 0, fmt.Errorf("%q is not a number", Shorten(text, 40))
	}
	return axis.ValueOf(text)
}
