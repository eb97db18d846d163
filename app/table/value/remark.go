package value

import (
	"math"
	"strings"
)

// WithoutRemark cuts "2.5 # checked", "2.5 ± 0.1" and "2.50(3)" down to their number.
func WithoutRemark(cell string) string {
	const endOfPlusMinus = 0xB1 // its last byte in UTF-8

	for i := 1; i < len(cell); i++ { // every cell comes this way, and few have a remark
		if b := cell[i]; b == '#' || b == '(' || b == '+' || b == endOfPlusMinus {
			number, _, _ := cutError(cell)
			return number
		}
	}
	return cell
}

// IsPlusMinus reports whether a text is ±, or a way to type it.
func IsPlusMinus(text string) bool {
	before, after, found := cutPlusMinus(text)
	return found && before == "" && after == ""
}

func cutPlusMinus(text string) (before, after string, found bool) {
	if !strings.Contains(text, "±") && !strings.Contains(text, "+") {
		return text, "", false
	}
	for _, sign := range [...]string{"±", "+/-", "+/−", "+-"} {
		if before, after, found = strings.Cut(text, sign); found {
			return Trim(before), Trim(after), true
		}
	}
	return text, "", false
}

// cutError divides a cell into its number and its error. An error that is concise is in units of the number's last digit.
func cutError(cell string) (number, bar string, concise bool) {
	if at := strings.IndexByte(cell, '#'); at > 1 && cell[at-1] <= ' ' {
		cell = Trim(cell[:at])
	}
	if number, bar, found := cutPlusMinus(cell); found && number != "" {
		if inside, shared, closed := strings.Cut(bar, ")"); closed && number[0] == '(' { // (1.2 ± 0.1)e-3
			return Trim(number[1:]) + shared, Trim(inside) + shared, false
		}
		return number, bar, false
	}
	if at := strings.IndexByte(cell, '('); at > 0 && IsDigit(cell[at-1]) {
		inside, rest, closed := strings.Cut(cell[at+1:], ")")
		isUncertainty := closed && strings.Trim(inside, "0123456789.,") == ""
		if isUncertainty && !StartsWithDigit(rest) {
			return cell[:at] + rest, inside + rest, !strings.ContainsAny(inside, ".,")
		}
	}
	return cell, "", false
}

// ReadError is the error in a cell such as "2.5 ± 0.1" or "2.50(3)". It is NaN if the cell has none, or one that
// could be read two ways: 40 ± 5% may be 40% ± 5% or 40 ± 2.
func ReadError(cell string, mark byte) float64 {
	text, barText, concise := cutError(cell)
	number, bar := ReadNumber(text, mark), ReadNumber(barText, mark)
	switch {
	case bar.Unit == "%" && number.Unit != "" && number.Unit != "%":
		return Tidy(math.Abs(number.Value) * bar.Value / 100)
	case bar.Unit != "" && bar.Unit != number.Unit && (number.Unit != "" || bar.Unit == "%"):
		return math.NaN()
	case concise:
		_, fraction, _ := strings.Cut(text, string(markIn(number.Form, mark)))
		_, digits := LeadingInteger(fraction)
		return Tidy(bar.Value / math.Pow10(digits))
	}
	return bar.Value
}

// markIn is the decimal mark of a number, given its column's.
func markIn(form Form, usual byte) byte {
	switch form {
	case SurePoint:
		return '.'
	case SureComma:
		return ','
	}
	return usual
}
