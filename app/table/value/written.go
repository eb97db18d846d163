package value

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// Number is a cell read as a number. If it is none, its Form is NotNumber and its Value NaN.
type Number struct {
	Value float64
	Form  Form
	Unit  string // a currency sign or unit written in the cell
}

// IsBare reports whether the cell is a number with no unit.
func (n Number) IsBare() bool { return n.Form != NotNumber && n.Unit == "" }

// ReadNumber reads a whole cell as people and spreadsheets write numbers. The mark decides only the
// loose forms.
func ReadNumber(cell string, mark byte) Number {
	if value, end, form := LeadingNumber(cell, 0, mark); form != NotNumber && end == len(cell) {
		return Number{Value: value, Form: form}
	}
	none := Number{Value: math.NaN()}
	const fullWidth = "\xef\xbc" // how UTF-8 starts the digits and signs of East Asian keyboards
	if strings.Contains(cell, fullWidth) {
		cell = width.Narrow.String(cell)
	}
	unsigned, negative, unit := cutSign(cell)
	if unsigned == "" || !IsDigit(unsigned[0]) && unsigned[0] != '.' && unsigned[0] != ',' {
		return none
	}
	var room [64]byte
	plain, rest, form := cutDigits(room[:0], unsigned, mark)
	if form == NotNumber {
		return none
	}
	if power, after, ok := cutExponent(rest); ok {
		if form == LoosePoint || form == LooseComma { // nobody groups the thousands of a mantissa
			written := unsigned[strings.IndexAny(unsigned, ".,")]
			plain, _, _ = cutDigits(room[:0], unsigned, written)
			form = markedForm(written, false)
		}
		plain = strconv.AppendInt(append(plain, 'e'), int64(power), 10)
		rest = after
	}
	if rest == "-" && !negative { // as ledgers write it
		rest = ""
		negative = true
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
	return Number{value, form, unit}
}

func isMinus(r rune) bool { return r == '-' || r == '−' || r >= '‐' && r <= '–' }

func isCurrencySign(r rune) bool {
	return r == '$' || r > unicode.MaxASCII && unicode.Is(unicode.Sc, r)
}

// IsCurrency reports whether a unit has a currency sign in it.
func IsCurrency(unit string) bool { return strings.ContainsFunc(unit, isCurrencySign) }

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
			signed, negative = true, true
			rest = rest[:len(rest)-1]
		case currency == "" && isCurrencySign(r):
			currency = rest[:size]
		case !unicode.IsSpace(r):
			return rest, negative, currency
		}
		rest = rest[size:]
	}
	return rest, negative, currency
}

// grouping is how marks divide the digits of a number.
type grouping struct {
	marks  [8]rune
	digits [9]int // before each mark, and after the last
	count  int    // of marks
}

// cutDigits appends the digits at the start of text to plain, with a decimal point and no thousands marks.
func cutDigits(plain []byte, text string, mark byte) (_ []byte, rest string, form Form) {
	var g grouping
	for rest = text; rest != ""; {
		r, size := utf8.DecodeRuneInString(rest)
		if IsDigit(rest[0]) {
			plain = append(plain, rest[0])
			g.digits[g.count]++
		} else if g.count < len(g.marks) && isMark(r, rest[size:]) {
			g.marks[g.count] = r
			g.count++
		} else {
			break
		}
		rest = rest[size:]
	}
	if len(plain) == 0 {
		return nil, "", NotNumber
	}
	if g.count == 0 {
		return plain, rest, Unmarked
	}

	last := g.marks[g.count-1]
	hasFraction := (last == '.' || last == ',') && (g.count == 1 || last != g.marks[0])
	form = lastMarkForm(last, hasFraction)
	if hasFraction && g.count == 1 && couldBeThousands(plain[0], g.digits[0], g.digits[1]) {
		form = markedForm(byte(last), true)
		hasFraction = last == rune(mark)
	}
	if hasFraction {
		plain = slices.Insert(plain, len(plain)-g.digits[g.count], '.')
		g.count--
	}
	if g.count > 0 && (plain[0] == '0' || !g.marksThousands()) {
		return nil, "", NotNumber
	}
	return plain, rest, form
}

// isMark reports whether r, before the given text, is a decimal or thousands mark. Only a point can end a number.
func isMark(r rune, after string) bool {
	return r == '.' || strings.ContainsRune(",'’ \u00a0\u202f\u2009", r) && StartsWithDigit(after)
}

// marksThousands reports whether the marks are all alike, and stand where thousands marks do.
func (g *grouping) marksThousands() bool {
	if g.digits[0] < 1 || g.digits[0] > 3 {
		return false
	}
	for i, mark := range g.marks[:g.count] {
		lakh := mark == ',' && g.digits[i+1] == 2 && i+1 < g.count && g.digits[0] <= 2 // 12,34,567
		if mark != g.marks[0] || g.digits[i+1] != 3 && !lakh {
			return false
		}
	}
	return true
}

// lastMarkForm is what the last mark in a number shows, given whether a fraction follows it.
func lastMarkForm(last rune, hasFraction bool) Form {
	switch {
	case last != '.' && last != ',':
		return Unmarked
	case (last == '.') == hasFraction:
		return SurePoint
	}
	return SureComma
}

var superscripts = strings.NewReplacer(
	"⁰", "0", "¹", "1", "²", "2", "³", "3", "⁴", "4", "⁵", "5", "⁶", "6", "⁷", "7", "⁸", "8", "⁹", "9",
	"⁺", "+", "⁻", "-", "−", "-", "‐", "-", "‑", "-", "‒", "-", "–", "-",
)

// cutExponent reads e5, the D5 of Fortran, ×10^5 and ×10⁵.
func cutExponent(text string) (power int, rest string, ok bool) {
	if text == "" {
		return 0, text, false
	}
	factor := strings.TrimLeft(text, " ×x*·")
	afterTen, isTen := strings.CutPrefix(factor, "10")
	switch {
	case lower(text[0]) == 'e', lower(text[0]) == 'd':
		rest = text[1:]
	case factor != text && isTen && afterTen != "" && !IsDigit(afterTen[0]):
		rest = strings.TrimPrefix(afterTen, "^")
	default:
		return 0, text, false
	}
	if strings.ContainsFunc(rest, func(r rune) bool { return r > unicode.MaxASCII }) {
		rest = superscripts.Replace(rest)
	}
	power, size := signedInteger(rest)
	return power, rest[size:], size > 0
}

// isSuffix reports whether text could be a unit written after a number.
func isSuffix(text string) bool {
	const longest = 12
	isForeign := func(r rune) bool {
		return !unicode.IsLetter(r) && !isCurrencySign(r) && !strings.ContainsRune("%‰°/²³·", r)
	}
	return len(text) <= longest && text[0] != '/' && !strings.ContainsFunc(text, isForeign)
}
