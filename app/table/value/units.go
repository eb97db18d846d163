package value

import (
	"slices"
	"strings"
)

var (
	// unitSymbols take a prefix, and mind letter case.
	unitSymbols = strings.Fields(
		"s m g A K V W J N Pa Hz C F H T S Ω ohm L l M mol eV Da bar Wh Ah rad B Bq Gy Sv pc Torr cal lx")

	unitWords = strings.Fields(`
		% ‰ ° °c °f degc degf deg degree degrees celsius kelvin
		sec secs second seconds min mins minute minutes h hr hrs hour hours d day days
		wk week weeks month months mo dy mn yr year years
		volt volts amp amps ampere watt watts ohms meter meters metre metres gram grams
		in ft lb lbs lbf kgf mi mph psi atm mmhg rpm ppm ppb db dbm au a.u. arb counts count cps å od abs
		pct percent unit units unitless none usd eur $ € £ utc ts rn`)
)

// IsUnit reports whether a word is a common unit of measurement.
func IsUnit(word string) bool {
	return slices.Contains(unitWords, strings.ToLower(word)) || IsSymbol(word)
}

// IsSymbol reports whether a word is the symbol of a unit, perhaps with a prefix. Its letter case matters.
func IsSymbol(word string) bool {
	if slices.Contains(unitSymbols, word) {
		return true
	}
	for _, prefix := range "fpnuµμmcdhkMGT" {
		if base, ok := strings.CutPrefix(word, string(prefix)); ok && slices.Contains(unitSymbols, base) {
			return true
		}
	}
	return false
}
