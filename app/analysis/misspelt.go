package analysis

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/registry"
)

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
			if alike := likeness(text, name); alike > leastLikeness && alike*lengths > best {
				nearest, best = info.ID, alike*lengths
			}
		}
	}
	switch {
	case nearest != "":
		return fmt.Errorf("there is no class %q; did you mean %s? For a formula with no x, start with y =", prose.Shorten(text, 60), nearest)
	case len(words) > 1:
		return fmt.Errorf("there is no class %q, and as a formula it has no x", prose.Shorten(text, 60))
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
