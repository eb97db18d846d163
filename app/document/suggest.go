package document

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/registry"
)

// How well a class matches what was typed, the best first.
const (
	matchesWhole = iota
	matchesStart
	matchesName
	matchesAbout
	matchesDescription
)

// leastLetters keeps the first keys of a formula from bringing up the catalogue.
const leastLetters = 3

// IsName reports whether some text is words such as "IC50" or "sine wave", and not a formula in x.
func (d *Document) IsName(text string) bool {
	if strings.ContainsFunc(text, inNoName) || len([]rune(text)) < leastLetters {
		return false
	}
	typed := d.Formula(text)
	return typed == nil || !typed.Tree().Varies
}

// Suggest lists the classes that a name may mean, the likeliest first.
func (d *Document) Suggest(text string) []registry.Info {
	if !d.IsName(text) {
		return nil
	}
	var found []registry.Info
	for _, class := range d.State().Candidates.Offered(d.Registry()) {
		info := class.Info()
		described := info
		described.Formula = strings.Join(slices.AppendSeq(slices.Clone(info.Quantities), maps.Values(info.Meanings)), "\n")
		if (info.Kind == registry.KindCurve) == d.IsCurve() && analysis.Matches(described, text) {
			found = append(found, info)
		}
	}
	slices.SortStableFunc(found, func(a, b registry.Info) int {
		return cmp.Or(cmp.Compare(match(a, text), match(b, text)), cmp.Compare(d.place(a), d.place(b)))
	})
	return found
}

func inNoName(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(" -–,'’", r)
}

func match(info registry.Info, text string) int {
	plain := func(s string) string { return strings.NewReplacer("–", " ", "-", " ").Replace(strings.ToLower(s)) }
	text = plain(text)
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

// place is the rank of a class, so that of equal matches the one that suits the data comes first.
func (d *Document) place(info registry.Info) int {
	if result := d.Current(); result != nil && result.Pending == 0 {
		if row, ok := result.Row(info.ID); ok {
			return row.Rank
		}
	}
	return math.MaxInt
}
