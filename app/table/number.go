package table

import (
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// form is what a cell shows about the decimal mark.
type form uint8

const (
	notNumber  form = iota
	unmarked        // 12, 1e5, 1 234
	surePoint       // 1.5, 1,234,567
	sureComma       // 1,5, 1.234.567
	loosePoint      // 1.234, where the point may mark thousands
	looseComma      // 1,234
	forms
)

type number struct {
	value float64
	form  form
	unit  string // a currency sign or unit written in the cell
}

var powersOfTen = [...]float64{1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11,
	1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22}

func isDigit(b byte) bool { return b-'0' < 10 }

// leadingNumber reads a number as programs print it, from text[start:], and says where it ends.
// It is the reader's inner loop.
func leadingNumber(text string, start int, mark byte) (value float64, end int, f form) {
	i, negative := start, false
	if i < len(text) && (text[i] == '-' || text[i] == '+') {
		negative = text[i] == '-'
		i++
	}
	first, mantissa := i, uint64(0)
	for ; i < len(text) && isDigit(text[i]); i++ {
		mantissa = 10*mantissa + uint64(text[i]-'0')
	}
	whole, decimals := i-first, 0
	f = unmarked
	if i < len(text) && text[i] == mark {
		for i++; i < len(text) && isDigit(text[i]); i++ {
			mantissa = 10*mantissa + uint64(text[i]-'0')
		}
		decimals, f = i-first-whole-1, surePoint
	}
	if whole+decimals == 0 || mark == ',' && f == surePoint && decimals == 0 {
		return 0, start, notNumber
	}
	exponent := 0
	if i < len(text) && text[i]|0x20 == 'e' {
		if power, after := signedInteger(text, i+1); after > i+1 {
			exponent, i = power, after
		}
	} else if decimals == 3 && whole >= 1 && whole <= 3 && text[first] != '0' {
		f = loosePoint
	}
	if mark == ',' && f != unmarked {
		f++
	}
	// A mantissa and a power of ten that are both exact in float64 give a correctly rounded product.
	switch exponent -= decimals; {
	case whole+decimals > 19 || mantissa > 1<<53 || exponent < -22 || exponent > 22:
		var ok bool
		if value, ok = parseLong(text[first:i], mark); !ok {
			return 0, start, notNumber
		}
	case exponent < 0:
		value = float64(int64(mantissa)) / powersOfTen[-exponent]
	default:
		value = float64(int64(mantissa)) * powersOfTen[exponent]
	}
	if negative {
		value = -value
	}
	return value, i, f
}

func parseLong(digits string, mark byte) (float64, bool) {
	if mark == ',' {
		digits = strings.Replace(digits, ",", ".", 1)
	}
	value, err := strconv.ParseFloat(digits, 64)
	return value, err == nil
}

// signedInteger reads an exponent from text[start:]. If there is none, end is start.
func signedInteger(text string, start int) (value, end int) {
	i, sign := start, 1
	if i < len(text) && (text[i] == '-' || text[i] == '+') {
		sign = 44 - int(text[i]) // '+' is 43 and '-' is 45
		i++
	}
	end = start
	for ; i < len(text) && isDigit(text[i]); i++ {
		value, end = min(10*value+int(text[i]-'0'), 1e8), i+1
	}
	return sign * value, end
}

// readNumber reads a whole cell as people and spreadsheets write numbers. The mark decides only the
// loose forms.
func readNumber(cell string, mark byte) number {
	if value, end, f := leadingNumber(cell, 0, mark); f != notNumber && end == len(cell) {
		return number{value: value, form: f}
	}
	none := number{value: math.NaN()}
	if strings.Contains(cell, "\xef\xbc") { // the full-width characters of East Asian keyboards
		cell = width.Narrow.String(cell)
	}
	rest, negative, unit := cutSign(cell)
	if rest == "" || !isDigit(rest[0]) && rest[0] != '.' && rest[0] != ',' {
		return none
	}
	var room [64]byte
	plain, rest, f := cutDigits(room[:0], rest, mark)
	if f == notNumber {
		return none
	}
	if power, after, ok := cutExponent(rest); ok {
		if f >= loosePoint { // nobody groups the thousands of a mantissa
			plain, _, _ = cutDigits(room[:0], strings.TrimLeft(cell[:len(cell)-len(rest)], "+-(−–"), ".,"[f-loosePoint])
			f -= loosePoint - surePoint
		}
		plain, rest = strconv.AppendInt(append(plain, 'e'), int64(power), 10), after
	}
	if rest == "-" && !negative {
		rest, negative = "", true
	}
	if rest = strings.TrimSpace(rest); rest != "" {
		if unit != "" || !isSuffix(rest) {
			return none
		}
		unit = rest
	}
	value, err := strconv.ParseFloat(string(plain), 64)
	if err != nil {
		return none
	}
	if negative {
		value = -value
	}
	return number{value, f, unit}
}

func isMinus(r rune) bool { return r == '-' || r == '−' || r >= '‐' && r <= '–' }

// cutSign takes off what may stand before the digits: a sign, a currency, an accountant's brackets,
// and the apostrophe that makes a spreadsheet keep a number as text.
func cutSign(cell string) (rest string, negative bool, currency string) {
	rest = strings.TrimPrefix(cell, "'")
	signed := false
	for rest != "" {
		r, size := utf8.DecodeRuneInString(rest)
		switch {
		case !signed && (r == '+' || isMinus(r)):
			signed, negative = true, r != '+'
		case !signed && r == '(' && strings.HasSuffix(rest, ")"):
			signed, negative, rest = true, true, rest[:len(rest)-1]
		case currency == "" && (r == '$' || r > unicode.MaxASCII && unicode.Is(unicode.Sc, r)):
			currency = rest[:size]
		case !unicode.IsSpace(r):
			return rest, negative, currency
		}
		rest = rest[size:]
	}
	return rest, negative, currency
}

// cutDigits appends the digits at the start of text to plain, with a decimal point and no thousands marks.
func cutDigits(plain []byte, text string, mark byte) (_ []byte, rest string, f form) {
	var marks [8]rune
	var groups [9]int // the number of digits before each mark, and after the last
	count := 0
	for rest = text; rest != ""; {
		r, size := utf8.DecodeRuneInString(rest)
		switch {
		case isDigit(rest[0]):
			plain, groups[count] = append(plain, rest[0]), groups[count]+1
		case count < len(marks) && strings.ContainsRune(".,'’ \u00a0\u202f\u2009", r) && (r == '.' || size < len(rest) && isDigit(rest[size])):
			marks[count] = r
			count++
		default:
			size = 0
		}
		if size == 0 {
			break
		}
		rest = rest[size:]
	}
	if len(plain) == 0 {
		return nil, "", notNumber
	}
	if count == 0 {
		return plain, rest, unmarked
	}
	last := marks[count-1]
	fraction := (last == '.' || last == ',') && (count == 1 || last != marks[0])
	f = markForm(last, fraction)
	if fraction && count == 1 && groups[1] == 3 && groups[0] >= 1 && groups[0] <= 3 && plain[0] != '0' {
		f, fraction = f+loosePoint-surePoint, last == rune(mark)
	}
	if fraction {
		at := len(plain) - groups[count]
		plain = append(plain, 0)
		copy(plain[at+1:], plain[at:])
		plain[at] = '.'
		count--
	}
	for i := range count {
		lakh := groups[i+1] == 2 && i+1 < count && marks[i] == ',' && groups[0] <= 2 // 12,34,567
		if marks[i] != marks[0] || groups[i+1] != 3 && !lakh || groups[0] < 1 || groups[0] > 3 || plain[0] == '0' {
			return nil, "", notNumber
		}
	}
	return plain, rest, f
}

// markForm is what the last mark in a number shows, given whether a fraction follows it.
func markForm(last rune, fraction bool) form {
	switch {
	case last != '.' && last != ',':
		return unmarked
	case (last == '.') == fraction:
		return surePoint
	}
	return sureComma
}

// cutExponent reads e5, the D5 of Fortran, ×10^5 and ×10⁵.
func cutExponent(text string) (power int, rest string, ok bool) {
	if text == "" {
		return 0, text, false
	}
	if letter := text[0] | 0x20; letter == 'e' || letter == 'd' {
		rest = text[1:]
	} else if times := strings.TrimLeft(text, " ×x*·"); times != text && strings.HasPrefix(times, "10") && len(times) > 2 && !isDigit(times[2]) {
		rest = strings.TrimPrefix(times[2:], "^")
	} else {
		return 0, text, false
	}
	rest = strings.Map(func(r rune) rune {
		if at := strings.IndexRune("⁰⁴⁵⁶⁷⁸⁹⁺⁻", r); at >= 0 {
			return rune("0456789+-"[at/len("⁰")])
		}
		if at := strings.IndexRune("¹²³", r); at >= 0 {
			return rune("123"[at/len("¹")])
		}
		if isMinus(r) {
			return '-'
		}
		return r
	}, rest)
	power, end := signedInteger(rest, 0)
	return power, rest[end:], end > 0
}

// isSuffix reports whether text could be a unit written after a number.
func isSuffix(text string) bool {
	return len(text) <= 12 && text[0] != '/' && !strings.ContainsFunc(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.Is(unicode.Sc, r) && !strings.ContainsRune("%‰°/²³·", r)
	})
}

// isMissing reports whether a cell is one of the usual ways to say that there is no value.
func isMissing(cell string) bool {
	if len(cell) > 12 {
		return false
	}
	if word := leadingLetters(cell); word != "" && strings.IndexByte("nim", word[0]|0x20) < 0 {
		return false
	}
	if strings.Trim(cell, "-–—.*?#") == "" {
		return true
	}
	cell = strings.TrimLeft(cell, "+-")
	for _, marker := range [...]string{"NA", "NaN", "N/A", "n.a.", "null", "none", "nil", "NaT", "<NA>", "ND", "n.d.", "missing",
		"inf", "infinity", "∞", `\N`, "#N/A", "#NV", "#DIV/0!", "#VALUE!", "#NUM!", "#REF!", "#NAME?", "#NULL!"} {
		if len(cell) == len(marker) && strings.EqualFold(cell, marker) {
			return true
		}
	}
	return false
}
