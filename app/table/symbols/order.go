// Package symbols reads data that are not numbers but a sequence of symbols, such as tosses of a coin or DNA.
package symbols

import (
	"slices"
	"strings"

	"github.com/pithfit/pith/registry"
)

// Most is the most different symbols in a sequence.
const Most = registry.MaxSymbols

// usualPairs are the symbols whose order is known, each pair as 0 and then 1.
var usualPairs = [][2]string{
	{"0", "1"}, {"t", "h"}, {"tails", "heads"}, {"tail", "head"}, {"f", "t"}, {"false", "true"},
	{"n", "y"}, {"no", "yes"}, {"f", "s"}, {"failure", "success"}, {"fail", "pass"}, {"failed", "passed"},
	{"l", "w"}, {"loss", "win"}, {"off", "on"}, {"-", "+"},
	{"alive", "dead"}, {"live", "dead"}, {"survived", "died"}, {"absent", "present"},
	{"negative", "positive"}, {"neg", "pos"}, {"incorrect", "correct"}, {"miss", "hit"},
}

// Order puts different symbols in order: a usual pair as 0 and then 1, and any others by the alphabet. It
// returns nil if there are too many, or just one that belongs to no usual pair.
func Order(seen []string) []string {
	if ordered := asUsualPair(seen); ordered != nil {
		return ordered
	}
	if len(seen) < 2 || len(seen) > Most {
		return nil
	}
	return slices.SortedStableFunc(slices.Values(seen), func(a, b string) int {
		return strings.Compare(strings.ToLower(a), strings.ToLower(b))
	})
}

// AreOutcomes reports whether two symbols are a usual pair, such as no and yes.
func AreOutcomes(pair []string) bool { return asUsualPair(pair) != nil }

// Recur reports whether so many symbols, of so many kinds, repeat enough to be a sequence and not a list.
func Recur(count, kinds int) bool { return count >= 2*kinds }

// asUsualPair returns the usual pair as the symbols spell it, or nil if they are not all of one.
func asUsualPair(seen []string) []string {
	if len(seen) == 0 || len(seen) > 2 {
		return nil
	}
	for _, pair := range usualPairs {
		spelt, count := pair, 0
		for _, symbol := range seen {
			if at := slices.Index(pair[:], strings.ToLower(symbol)); at >= 0 {
				spelt[at] = symbol
				count++
			}
		}
		if count == len(seen) {
			return spelt[:]
		}
	}
	return nil
}
