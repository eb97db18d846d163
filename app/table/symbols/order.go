// Package symbols reads data that are not numbers but a sequence of symbols, such as tosses of a coin.
package symbols

import (
	"slices"
	"strings"
)

// usualPairs are the symbols whose order is known, each pair as 0 and then 1.
var usualPairs = [][2]string{
	{"0", "1"}, {"t", "h"}, {"tails", "heads"}, {"tail", "head"}, {"f", "t"}, {"false", "true"},
	{"n", "y"}, {"no", "yes"}, {"f", "s"}, {"failure", "success"}, {"fail", "pass"},
	{"l", "w"}, {"loss", "win"}, {"off", "on"}, {"-", "+"},
}

// Order puts one or two symbols in the order 0, 1. Outside the usual pairs, the later in the
// alphabet is 1. A lone symbol must belong to a usual pair. For any others it returns nil.
func Order(seen []string) []string {
	for _, pair := range usualPairs {
		if ordered := inPair(seen, pair); ordered != nil {
			return ordered
		}
	}
	if len(seen) != 2 {
		return nil
	}
	return slices.SortedStableFunc(slices.Values(seen), func(a, b string) int {
		return strings.Compare(strings.ToLower(a), strings.ToLower(b))
	})
}

// inPair returns the pair as the symbols spell it, or nil if they are not all of that pair.
func inPair(seen []string, pair [2]string) []string {
	if len(seen) == 0 {
		return nil
	}
	spelt := pair
	for _, symbol := range seen {
		at := slices.Index(pair[:], strings.ToLower(symbol))
		if at < 0 {
			return nil
		}
		spelt[at] = symbol
	}
	return spelt[:]
}
