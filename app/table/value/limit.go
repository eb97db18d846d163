package value

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/pithfit/pith/registry/censor"
)

// Limit is a cell that says only that its value is past a limit. The Number's Form is NotNumber if the cell does
// not say where that is, as BLQ does not.
type Limit struct {
	Side censor.Side
	Number
}

var limitSigns = [...]struct {
	text string
	side censor.Side
}{
	{"<=", censor.AtMost}, {"=<", censor.AtMost}, {"≤", censor.AtMost}, {"≦", censor.AtMost}, {"⩽", censor.AtMost},
	{">=", censor.AtLeast}, {"=>", censor.AtLeast}, {"≥", censor.AtLeast}, {"≧", censor.AtLeast}, {"⩾", censor.AtLeast},
	{"<", censor.Below}, {"＜", censor.Below}, {"less than ", censor.Below}, {"below ", censor.Below}, {"under ", censor.Below},
	{">", censor.Above}, {"＞", censor.Above}, {"greater than ", censor.Above}, {"more than ", censor.Above},
	{"above ", censor.Above}, {"over ", censor.Above},
}

// These are in small letters, with no spaces or stops. ND is not among them, since it may mean "not done".
var (
	wordsBelow = strings.Fields(`blq bql bloq blloq blod bld bdl lod loq lloq under underflow underrange undr oor<
		notdetected nondetect nondetected undetected undetectable tftc toolow`)
	wordsAbove = strings.Fields(`alq aql aloq auloq uloq over overflow ovrflw ovfl overload ovld overrange ovr ol oor>
		saturated tntc tmtc toohigh`)
	// limitNames may follow a sign.
	limitNames = strings.Fields(`lod loq lloq uloq llod lld llq ulq lob lor dl ql rl mdl mql mrl pql ldl min max limit range
		detection quantification quantitation detectionlimit quantificationlimit quantitationlimit reportinglimit
		limitofdetection limitofquantification limitofquantitation`)
)

// ReadLimit reads such as <3, ≥ 5.2, 120+, BLQ, <LOD, "BLQ (<0.05)" and OVER. The mark is as for [ReadNumber].
func ReadLimit(cell string, mark byte) (Limit, bool) {
	const longest = 48
	if len(cell) > longest {
		return Limit{}, false
	}
	if side, rest := cutLimitSign(cell); side != censor.Measured {
		if n := ReadNumber(rest, mark); n.Form != NotNumber {
			return Limit{side, n}, true
		}
		name, n, ok := cutNamedLimit(rest, mark)
		if n.Form == NotNumber {
			side = orAt(side)
		}
		return Limit{side, n}, ok && slices.Contains(limitNames, name)
	}
	if number, found := strings.CutSuffix(cell, "+"); found && StartsWithDigit(number) {
		n := ReadNumber(number, mark)
		return Limit{censor.AtLeast, n}, n.IsBare()
	}
	if cell == "" || !IsLetter(cell[0]) {
		return Limit{}, false
	}
	name, n, ok := cutNamedLimit(cell, mark)
	if slices.Contains(wordsAbove, name) {
		return Limit{censor.AtLeast, n}, ok
	}
	return Limit{censor.AtMost, n}, ok && slices.Contains(wordsBelow, name)
}

// IsLimit reports whether a cell is a [Limit].
func IsLimit(cell string) bool {
	_, ok := ReadLimit(cell, '.')
	return ok
}

// orAt includes the limit itself, since one that has no number is put at a value that was measured.
func orAt(side censor.Side) censor.Side {
	if side.Direction() < 0 {
		return censor.AtMost
	}
	return censor.AtLeast
}

func cutLimitSign(cell string) (censor.Side, string) {
	for _, sign := range limitSigns {
		if size := len(sign.text); len(cell) >= size && lower(cell[0]) == lower(sign.text[0]) && strings.EqualFold(cell[:size], sign.text) {
			return sign.side, Trim(cell[size:])
		}
	}
	return censor.Measured, cell
}

// cutNamedLimit divides "LOD (0.05)" or "BLQ<0.05" into a name as the lists have it, and any number. A number that
// follows with no bracket or sign makes a label, such as OL2.
func cutNamedLimit(text string, mark byte) (name string, n Number, ok bool) {
	const joins = "([<>≤≥=:"
	n, ok = Number{Value: math.NaN()}, true
	if at := strings.IndexAny(text, joins); at > 0 && CountDigits(text[at:]) > 0 {
		n = ReadNumber(strings.Trim(text[at:], joins+" )]"), mark)
		text, ok = text[:at], n.Form != NotNumber
	}
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(" .-_", r) {
			return -1
		}
		return unicode.ToLower(r)
	}, text), n, ok
}
