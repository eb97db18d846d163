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

// PlusMinus writes a value with its uncertainty, to as many digits as the uncertainty calls for and no
// fewer than five.
func PlusMinus(value, uncertainty float64) string {
	if !finite(uncertainty) {
		return Number(value, 6)
	}
	digits := 12.0
	if uncertainty > 0 {
		digits = max(5, min(digits, math.Floor(math.Log10(math.Abs(value)))-math.Floor(math.Log10(uncertainty))+2))
	}
	return Number(value, int(digits)) + " ± " + Number(uncertainty, 2)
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
