package symbols

import (
	"bytes"
	"strings"
	"unicode"
)

// The same characters make numbers, words and tables. This file tells a string of symbols from those.

const (
	// longString is the length from which a run of a few symbols is taken for a string, not for a number.
	longString = 8

	// longerThanAny is a length that no word has, nor any number that a float64 holds in full.
	longerThanAny = 20

	nucleotides = "ACGTUN-"
	faces       = "123456"

	// FewestRolls is how many single digits it takes to be sure of a die.
	FewestRolls = 18
)

// isHopeless reports whether no more lines could make a string of what has been read, so that a large table
// costs only a glance.
func (r *reader) isHopeless() bool {
	if len(r.folded) <= 2 || r.words.count < 2 {
		return false
	}
	if r.words.longest == 1 {
		return r.lines.count > 1 && r.lines.shortest < longString
	}
	if r.couldBeShortRolls() {
		return false
	}
	hasAllDigits := r.digits() == 10
	return r.words.shortest < longString || hasAllDigits && r.words.shortest < longerThanAny
}

// couldBeShortRolls reports whether there are only the faces of a die, in short lines of one length.
func (r *reader) couldBeShortRolls() bool {
	const shortest = 4
	return r.areAmong(faces) && r.words.count == r.lines.count && r.words.areEven() && r.words.longest >= shortest
}

// isString reports whether what has been read is more likely a string of symbols than anything else.
func (r *reader) isString() bool {
	digits := r.digits()
	switch {
	case len(r.folded) <= 2:
		return r.isPair()
	case digits == len(r.folded):
		return r.isDigits()
	case !strings.ContainsFunc(r.folded, unicode.IsLetter): // signed numbers, or dates
		return false
	case !Recur(len(r.characters), len(r.folded)):
		return false
	case r.words.longest == 1:
		return digits == 0
	case r.words.count == 1:
		return len(r.characters) >= longString
	}
	isSmall := digits == 0 && (len(r.folded) <= 4 || r.areAmong(nucleotides))
	return r.words.shortest >= longerThanAny || isSmall
}

func (r *reader) isPair() bool {
	if strings.ContainsAny(r.folded, "/*_") {
		return false
	}
	digits := r.digits()
	if digits == 0 {
		return true
	}
	isSigned := digits == 1 && len(r.folded) == 2                                         // 1, -1
	isTable := r.lines.count > 1 && r.lines.longest > 1 && r.lines.shortest < longString  // 10, 11, 100
	isShort := !r.areAmong("01") && r.lines.longest > 1 && len(r.characters) < longString // 335
	return !isSigned && !isTable && !isShort
}

// isDigits tells the likes of die rolls from numbers, which soon use every digit.
func (r *reader) isDigits() bool {
	const beyondChance = 60 // digits, for numbers to have missed several
	size := len(r.folded)
	switch {
	case r.words.longest == 1: // two lines may be x and y
		return r.lines.count != 2 && size == len(faces) && r.areAmong(faces) && len(r.characters) >= FewestRolls
	case r.words.count == 1:
		return len(r.characters) >= longString
	case r.words.shortest >= longerThanAny:
		return true
	case r.words.shortest < longString:
		return size == len(faces) && len(r.characters) >= beyondChance
	case size > 8:
		return false
	case r.areAmong("12345678"[:size]):
		return true
	}
	isRound := 2*bytes.Count(r.characters, []byte("0")) > len(r.characters)
	return r.areAmong("01234567"[:size]) && r.words.areEven() && len(r.characters) >= beyondChance && !isRound
}
