package analysis

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/models/formula"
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
		if info.Kind != data.Kind() || !Matches(described, name) {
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
		return nil, fmt.Errorf("there is no model %q; it is reported by %s", name, prose.List(reporting, mostListed))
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

// family lists the classes of a family, or nil if no family has the name. An id or an alias comes before a family.
// Those that do not suit the data are left out, unless none does: their reasons are then the answer.
func (c Candidates) family(reg *registry.Registry, name string, data *registry.Data) []registry.Class {
	if strings.ContainsAny(name, "*^()+/:") {
		return nil // a run of formulas alone never loads the catalogue
	}
	is := func(other string) bool { return strings.EqualFold(other, strings.TrimSpace(name)) }
	var members, suited []registry.Class
	for _, class := range c.Offered(reg) {
		info := class.Info()
		if is(info.ID) || slices.ContainsFunc(info.Aliases, is) {
			return nil
		}
		if info.Family == "" || !is(info.Family) {
			continue
		}
		if members = append(members, class); registry.Competes(class, data) {
			suited = append(suited, class)
		}
	}
	if len(suited) == 0 {
		return members
	}
	return suited
}

// leastLikeness is how like the name of a class a word must be before it is taken for a slip.
const leastLikeness = 0.55

// misspelt refuses a slip such as logisitc or michaelis-mentn. Any word parses as a formula with no x, so the
// slip would otherwise be fitted as a constant.
func (c Candidates) misspelt(reg *registry.Registry, class registry.Class) error {
	if !isFlat(class) {
		return nil
	}
	typed := class.(*formula.Formula)
	text := strings.TrimSpace(typed.Info().ID)
	words := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("-– ", r) })
	isName := !strings.ContainsFunc(strings.Join(words, ""), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' })
	if !isName || !slices.ContainsFunc(typed.Parameters(), func(name string) bool { return len([]rune(name)) >= 3 }) {
		return nil
	}
	nearest, best := "", 0.0
	for _, known := range c.Offered(reg) {
		info := known.Info()
		for _, name := range append([]string{info.ID, info.Name}, info.Aliases...) {
			name = strings.ReplaceAll(name, ":", "")
			// A slip seldom changes a word's length by much.
			lengths := float64(min(len(text), len(name))) / float64(max(len(text), len(name)))
			if alike := likeness(text, name); alike > leastLikeness && alike*lengths > best && info.Kind != registry.KindSample {
				nearest, best = info.ID, alike*lengths
			}
		}
	}
	switch {
	case nearest != "":
		return fmt.Errorf("there is no model %q; did you mean %s? For a formula with no x, start with y =", prose.Shorten(text, 60), nearest)
	case len(words) > 1:
		return fmt.Errorf("there is no model %q, and as a formula it has no x", prose.Shorten(text, 60))
	}
	return nil
}

// isFlat reports whether a class is a typed formula with no x.
func isFlat(class registry.Class) bool {
	typed, ok := class.(*formula.Formula)
	return ok && !typed.Tree().Varies
}

// senseless refuses a typed formula that uses the y column, or has no variable, before anything is fitted.
func senseless(class registry.Class, data *registry.Data) error {
	if typed, ok := class.(*formula.Formula); ok {
		return typed.Check(data)
	}
	return nil
}

// likeness is Dice's coefficient: the share of two texts' pairs of letters that they have in common.
func likeness(a, b string) float64 {
	unmatched, pairs, common := map[[2]rune]int{}, 0, 0
	for side, text := range []string{a, b} {
		letters := []rune(strings.ToLower(text))
		for i := 1; i < len(letters); i++ {
			pair := [2]rune{letters[i-1], letters[i]}
			if pairs++; side == 0 {
				unmatched[pair]++
			} else if unmatched[pair] > 0 {
				unmatched[pair]--
				common += 2
			}
		}
	}
	return float64(common) / float64(max(pairs, 1))
}
