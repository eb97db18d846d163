// Package labels tells which of the labels in a column are only slips for another.
package labels

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/pithfit/pith/app/table/value"
)

// Label is one way in which a column writes a label, and how often.
type Label struct {
	Text  string
	Count int
}

// Strays gives the label that each stray one is meant for. That is the commonest of its kind, or of equals the first.
func Strays(all []Label) map[string]string {
	meant := map[string]string{}
	var looks []Label // the commonest of each set that look the same, with the count of all
	place := map[string]int{}
	byCount := func(a, b Label) int { return b.Count - a.Count }
	all = slices.SortedStableFunc(slices.Values(all), byCount)
	for _, label := range all {
		key := look(label.Text)
		if at, seen := place[key]; seen {
			looks[at].Count += label.Count
			continue
		}
		place[key] = len(looks)
		looks = append(looks, label)
	}
	slices.SortStableFunc(looks, byCount)
	commonest, usual := map[string]Label{}, map[string]string{}
	for _, label := range looks {
		key := look(label.Text)
		folded := cases.Fold().String(key)
		usual[key] = label.Text
		if rival, seen := commonest[folded]; !seen {
			commonest[folded] = label
		} else if isSlip(label, rival) {
			usual[key] = rival.Text
		}
	}
	for _, label := range all {
		if text := usual[look(label.Text)]; text != label.Text {
			meant[label.Text] = text
		}
	}
	return meant
}

// look is the same for texts that a reader could not tell apart. Superscripts and fractions keep their meaning.
func look(text string) string {
	var plain strings.Builder
	for _, r := range text {
		switch {
		case unicode.Is(unicode.Cf, r):
		case unicode.Is(unicode.Pd, r), r == '−':
			plain.WriteByte('-')
		case r == '’':
			plain.WriteByte('\'')
		case unicode.In(r, unicode.No, unicode.Lm, unicode.Sm):
			plain.WriteRune(r)
		default:
			plain.WriteString(norm.NFKD.String(string(r)))
		}
	}
	return strings.Join(strings.Fields(norm.NFC.String(plain.String())), " ")
}

// isSlip reports whether a label differs from a commoner one in letter case by accident. The shorter the word that
// differs, the likelier it is that its case means something, and the rarer the slip must be.
func isSlip(label, usual Label) bool {
	const longWord = 4
	words := func(text string) []string {
		return strings.FieldsFunc(look(text), func(r rune) bool { return !unicode.IsLetter(r) })
	}
	own, theirs := words(label.Text), words(usual.Text)
	if len(own) != len(theirs) || isGenotype(strings.Join(own, "")) {
		return false
	}
	longest := 0
	for i, word := range own {
		if word == theirs[i] {
			continue
		}
		if changesUnit(word, theirs[i]) {
			return false
		}
		longest = max(longest, len([]rune(word)))
	}
	if longest >= longWord {
		return 3*label.Count <= 2*usual.Count
	}
	return len([]rune(strings.Join(own, ""))) > 1 && 3*label.Count <= usual.Count
}

// changesUnit reports whether two words are such as mM and mm.
func changesUnit(a, b string) bool { return len(a) <= 3 && value.IsSymbol(a) && value.IsSymbol(b) }

// isGenotype reports whether some letters come in pairs, as in Aa and AaBB.
func isGenotype(letters string) bool {
	runes := []rune(strings.ToLower(letters))
	for i := 0; i < len(runes); i += 2 {
		if i+1 == len(runes) || runes[i] != runes[i+1] {
			return false
		}
	}
	return true
}
