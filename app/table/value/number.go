package value

import (
	"math"
	"strconv"
	"strings"
)

// Form is what a cell shows about the decimal mark.
type Form uint8

// The forms of a number, and how many there are.
const (
	NotNumber  Form = iota
	Unmarked        // 12, 1e5, 1 234
	SurePoint       // 1.5, 1,234,567
	SureComma       // 1,5, 1.234.567
	LoosePoint      // 1.234, where the point may mark thousands
	LooseComma      // 1,234
	Forms
)

// markedForm is the form of a number with one mark, which is loose if it could be a thousands mark.
func markedForm(mark byte, loose bool) Form {
	switch {
	case loose && mark == ',':
		return LooseComma
	case loose:
		return LoosePoint
	case mark == ',':
		return SureComma
	}
	return SurePoint
}

// couldBeThousands reports whether a lone mark, between so many digits, could mark thousands.
func couldBeThousands(firstDigit byte, before, after int) bool {
	return after == 3 && before >= 1 && before <= 3 && firstDigit != '0'
}

// exactPowers are the powers of ten that float64 holds exactly.
var exactPowers = [...]float64{
	1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11,
	1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
}

// LeadingNumber reads a number as programs print it, from text[start:], and says where it ends.
// It is the reader's inner loop, and finds the end, the form and the value in one pass, which
// strconv.ParseFloat cannot.
func LeadingNumber(text string, start int, mark byte) (value float64, end int, form Form) {
	i := start
	negative := false
	if i < len(text) && (text[i] == '-' || text[i] == '+') {
		negative = text[i] == '-'
		i++
	}
	first := i
	mantissa := uint64(0)
	for ; i < len(text) && IsDigit(text[i]); i++ {
		mantissa = 10*mantissa + uint64(text[i]-'0')
	}
	whole := i - first
	decimals := 0
	marked := i < len(text) && text[i] == mark
	if marked {
		for i++; i < len(text) && IsDigit(text[i]); i++ {
			mantissa = 10*mantissa + uint64(text[i]-'0')
		}
		decimals = i - first - whole - 1
	}
	endsInComma := marked && mark == ',' && decimals == 0
	if whole+decimals == 0 || endsInComma {
		return 0, start, NotNumber
	}

	exponent := 0
	loose := false
	if i < len(text) && lower(text[i]) == 'e' {
		if power, size := signedInteger(text[i+1:]); size > 0 {
			exponent = power
			i += 1 + size
		}
	} else {
		loose = couldBeThousands(text[first], whole, decimals)
	}
	form = Unmarked
	if marked {
		form = markedForm(mark, loose)
	}

	// A mantissa and a power of ten that are both exact in float64 give a correctly rounded product.
	const digitsInUint64, largestPower = 19, len(exactPowers) - 1
	exponent -= decimals
	switch {
	case whole+decimals > digitsInUint64, mantissa > 1<<53, exponent < -largestPower, exponent > largestPower:
		var ok bool
		if value, ok = parseLong(text[first:i], mark); !ok {
			return 0, start, NotNumber
		}
	case exponent < 0:
		value = float64(int64(mantissa)) / exactPowers[-exponent]
	default:
		value = float64(int64(mantissa)) * exactPowers[exponent]
	}
	if negative {
		value = -value
	}
	return value, i, form
}

func parseLong(digits string, mark byte) (float64, bool) {
	if mark == ',' {
		digits = strings.Replace(digits, ",", ".", 1)
	}
	value, err := strconv.ParseFloat(digits, 64)
	return value, err == nil
}

// signedInteger reads a whole number from the start of text. If there is none, its size is 0.
func signedInteger(text string) (value, size int) {
	signed := text != "" && (text[0] == '-' || text[0] == '+')
	if !signed {
		return LeadingInteger(text)
	}
	value, digits := LeadingInteger(text[1:])
	if digits == 0 {
		return 0, 0
	}
	if text[0] == '-' {
		value = -value
	}
	return value, 1 + digits
}

// IsMonotonic reports whether the values strictly rise or strictly fall.
func IsMonotonic(values []float64) bool {
	for i := 1; i < len(values); i++ {
		if sameWay := (values[i]-values[i-1])*(values[1]-values[0]) > 0; !sameWay {
			return false
		}
	}
	return true
}

// Tidy rounds away the error that arithmetic leaves in the last digits of a number, as in 3 × 0.1.
func Tidy(v float64) float64 {
	var room [32]byte
	tidy, err := strconv.ParseFloat(string(strconv.AppendFloat(room[:0], v, 'e', 14, 64)), 64)
	if err != nil {
		return v
	}
	return tidy
}

// Step is the value so many even steps from a start.
func Step(start, step float64, count int) float64 {
	v := start + float64(step*float64(count))
	if math.Abs(v) < 1e-9*math.Abs(step) {
		return 0
	}
	return Tidy(v)
}
