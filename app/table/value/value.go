// Package value reads the text of one cell as a number, a date or a time, as people and programs write them.
//
// It knows nothing of columns. Where a cell could be read two ways it says so, in a [Form] or in
// [Moment.Orders], and leaves the choice to a caller that has seen the other cells.
package value

import (
	"strconv"
	"strings"
	"unicode"
)

// Class is what a cell could be, whatever its column turns out to hold.
type Class uint8

// The classes of cell.
const (
	Missing  Class = iota // empty, or marked as missing
	Words                 // anything that is none of the others
	Quantity              // a number with a unit
	Bare                  // a number with no unit, a date or a time
)

// IsValue reports whether the cell is a number, with or without a unit, a date or a time.
func (c Class) IsValue() bool { return c == Quantity || c == Bare }

// Classify gives the class of a cell.
func Classify(cell string) Class {
	if n := ReadNumber(WithoutRemark(cell), '.'); n.Form != NotNumber {
		if n.Unit != "" {
			return Quantity
		}
		return Bare
	}
	if _, ok := ReadMoment(cell); ok {
		return Bare
	}
	if IsMissing(cell) {
		return Missing
	}
	return Words
}

var missingMarks = [...]string{
	"NA", "NaN", "N/A", "n.a.", "null", "none", "nil", "NaT", "<NA>", "ND", "n.d.", "missing",
	"inf", "infinity", "∞", `\N`, "#N/A", "#NV", "#DIV/0!", "#VALUE!", "#NUM!", "#REF!", "#NAME?", "#NULL!",
}

// IsMissing reports whether a cell is one of the usual ways to say that there is no value.
func IsMissing(cell string) bool {
	const longest, initials = 12, "nim" // of the marks, which lets most labels out at once
	if len(cell) > longest {
		return false
	}
	if cell != "" && IsLetter(cell[0]) && strings.IndexByte(initials, lower(cell[0])) < 0 {
		return false
	}
	if strings.Trim(cell, "-–—.*?#") == "" {
		return true
	}
	cell = strings.TrimLeft(cell, "+-")
	for _, mark := range missingMarks {
		if len(cell) == len(mark) && strings.EqualFold(cell, mark) {
			return true
		}
	}
	return false
}

// Trim takes off spaces, the invisible ones included.
func Trim(text string) string {
	if text == "" || isVisible(text[0]) && isVisible(text[len(text)-1]) {
		return text
	}
	return strings.TrimFunc(text, func(r rune) bool {
		hasNoWidth := r == '\ufeff' || r >= '\u200b' && r <= '\u200f'
		return r <= ' ' || unicode.IsSpace(r) || hasNoWidth
	})
}

func isVisible(b byte) bool { return b >= '!' && b <= '~' }

// IsDigit reports whether b is an ASCII digit.
func IsDigit(b byte) bool { return b >= '0' && b <= '9' }

// IsLetter reports whether b is an ASCII letter.
func IsLetter(b byte) bool { return lower(b) >= 'a' && lower(b) <= 'z' }

// lower gives the small form of an ASCII letter. The two cases differ in one bit.
func lower(b byte) byte { return b | ('a' - 'A') }

// StartsWithDigit reports whether text starts with an ASCII digit.
func StartsWithDigit(text string) bool { return text != "" && IsDigit(text[0]) }

// CountDigits is the number of ASCII digits in text.
func CountDigits(text string) int {
	count := 0
	for i := range len(text) {
		if IsDigit(text[i]) {
			count++
		}
	}
	return count
}

// LeadingInteger reads the digits at the start of text. The value stops growing at 1e8.
func LeadingInteger(text string) (value, digits int) {
	for ; digits < len(text) && IsDigit(text[digits]); digits++ {
		value = min(10*value+int(text[digits]-'0'), 1e8)
	}
	return value, digits
}

// LeadingLetters is the ASCII letters at the start of text.
func LeadingLetters(text string) string {
	i := 0
	for i < len(text) && IsLetter(text[i]) {
		i++
	}
	return text[:i]
}

// Quote shows a cell in a message: short, and with no control characters.
func Quote(cell string) string { return strconv.Quote(Shorten(cell)) }

// Shorten cuts a cell to a length that suits a message.
func Shorten(cell string) string {
	const most = 40
	count := 0
	for at := range cell {
		if count++; count > most {
			return cell[:at] + "…"
		}
	}
	return cell
}
