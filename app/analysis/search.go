package analysis

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/models/pack"
	"github.com/pithfit/pith/registry"
)

// How well a class matches a name, the best first.
const (
	matchesWhole = iota
	matchesStart
	matchesName
	matchesAbout
	matchesDescription
	matchesOtherDoses // it takes x for a dose on another scale than the data's
)

// A Match is a class that a name may mean.
type Match struct {
	registry.Class
	Distance int // 0 if the name is its own, and more the less it is
}

// LooksLikeName reports whether some text is words such as "IC50" or "sine wave". It may be a formula even so.
func LooksLikeName(text string) bool {
	const leastLetters = 3 // so that the first keys of a formula do not bring up the catalogue
	inNoName := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(" -–,'’", r)
	}
	words := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" -–", r) })
	isWord := func(word string) bool { return len([]rune(word)) >= leastLetters }
	return !strings.ContainsFunc(text, inNoName) && slices.ContainsFunc(words, isWord)
}

// Search lists the classes for data of this kind that a name may mean, the likeliest first.
func (c Candidates) Search(reg *registry.Registry, name string, data *registry.Data) (found []Match) {
	given := pack.ScaleOfX(data)
	for _, class := range c.Offered(reg) {
		info := class.Info()
		described := info
		described.Formula = strings.Join(slices.AppendSeq(slices.Clone(info.Quantities), maps.Values(info.Meanings)), "\n")
		if (info.Kind == registry.KindCurve) != (data.Kind() == registry.KindCurve) || !Matches(described, name) {
			continue
		}
		match := Match{class, distance(info, name)}
		if taken, isOfDose := pack.ScaleOf(info); isOfDose && taken != given && match.Distance != matchesWhole {
			match.Distance = matchesOtherDoses
		}
		found = append(found, match)
	}
	slices.SortStableFunc(found, func(a, b Match) int { return cmp.Compare(a.Distance, b.Distance) })
	return found
}

func distance(info registry.Info, text string) int {
	plain := func(s string) string { return strings.NewReplacer("–", " ", "-", " ").Replace(strings.ToLower(s)) }
	text = plain(strings.TrimSpace(text))
	best := matchesDescription
	if strings.Contains(plain(info.About), text) {
		best = matchesAbout
	}
	for _, name := range append([]string{info.ID, info.Name}, info.Aliases...) {
		switch name = plain(name); {
		case name == text:
			return matchesWhole
		case strings.HasPrefix(name, text):
			best = matchesStart
		case strings.Contains(name, text):
			best = min(best, matchesName)
		}
	}
	return best
}

// meant finds the classes that match a name best, or nil if it is only in their small print. The name of a quantity
// that they report, such as fwhm, is refused: it says too little to choose by, and is surely not a constant.
func (c Candidates) meant(reg *registry.Registry, name string, data *registry.Data) ([]registry.Class, error) {
	const mostListed = 5
	var best []registry.Class
	var reporting []string
	found := c.Search(reg, name, data)
	for _, match := range found {
		if match.Distance == found[0].Distance && match.Distance <= matchesAbout {
			best = append(best, match.Class)
		}
		isNamed := func(quantity string) bool { return strings.HasPrefix(quantity, strings.ToLower(name)+" =") }
		if info := match.Info(); slices.ContainsFunc(info.Quantities, isNamed) {
			reporting = append(reporting, info.ID)
		}
	}
	if best == nil && reporting != nil {
		return nil, fmt.Errorf("there is no class %q; it is reported by %s", name, prose.List(reporting, mostListed))
	}
	return best, nil
}

// Matches reports whether every word of query occurs in the description of a class. Case, and the
// difference between a hyphen and a dash, do not count.
func Matches(info registry.Info, query string) bool {
	plain := func(s string) string { return strings.ReplaceAll(strings.ToLower(s), "–", "-") }
	text := plain(strings.Join(append([]string{info.ID, info.Name, info.Family, info.Formula, info.About}, info.Aliases...), "\n"))
	return !slices.ContainsFunc(strings.Fields(plain(query)), func(word string) bool { return !strings.Contains(text, word) })
}
