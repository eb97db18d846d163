package analysis

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/registry"
)

// TitleSharing is the section of a joint fit's details that says what the groups share, and how surely.
const TitleSharing = "Sharing"

// fittedSharing leaves out the parameters that a clause has fixed, of which there is nothing to say.
func fittedSharing(fit *registry.Fit) []registry.Sharing {
	return slices.DeleteFunc(slices.Clone(fit.Sharing), func(s registry.Sharing) bool {
		return slices.ContainsFunc(fit.Parameters, func(p registry.Parameter) bool { return p.Name == s.Name && p.Fixed })
	})
}

// mostNamed bounds the parameters that a sentence lists.
const mostNamed = 8

// sharingInWords is the verdict's sentences on what a fit's groups share. It is empty for no groups.
func sharingInWords(fit *registry.Fit) string {
	return strings.Join(prose.Present(sharingSentences(fit)), " ")
}

// sharingSentences keeps what the user asked for apart from what the bits chose. Either may be empty.
func sharingSentences(fit *registry.Fit) (asked, chosen string) {
	var told, found []registry.Sharing
	var unsettled []string
	for _, s := range fittedSharing(fit) {
		if math.IsNaN(s.Lead) {
			told = append(told, s)
		} else if found = append(found, s); s.Lead < TieBits {
			unsettled = append(unsettled, fmt.Sprintf("%s (by %s)", s.Name, bitsInWords(s.Lead)))
		}
	}
	if len(told) > 0 {
		asked = "As asked, the groups " + patternInWords(told, "each have their own") + "."
	}
	if len(found) == 0 {
		return asked, ""
	}
	chosen = "The groups " + patternInWords(found, "differ in")
	if !slices.ContainsFunc(fittedSharing(fit), func(s registry.Sharing) bool { return !s.Shared }) {
		chosen += ": one curve serves them all"
	}
	if len(unsettled) > 0 {
		chosen += ", though the data hardly settle " + prose.List(unsettled, mostNamed)
	}
	return asked, chosen + "."
}

func patternInWords(pattern []registry.Sharing, differ string) string {
	var shared, own, clauses []string
	for _, s := range pattern {
		if s.Shared {
			shared = append(shared, s.Name)
		} else {
			own = append(own, s.Name)
		}
	}
	if len(shared) > 0 {
		clauses = append(clauses, "share "+prose.List(shared, mostNamed))
	}
	if len(own) > 0 {
		clauses = append(clauses, differ+" "+prose.List(own, mostNamed))
	}
	return strings.Join(clauses, " and ")
}

func sharingSection(fit *registry.Fit) Section {
	section := Section{Title: TitleSharing, Table: [][]string{{"Parameter", "In the groups", "Evidence"}}}
	for _, s := range fittedSharing(fit) {
		stands, evidence := "differs", fmt.Sprintf("%s, %s", bitsInWords(s.Lead), strengthOf(s.Lead))
		switch {
		case math.IsNaN(s.Lead):
			stands, evidence = "separate", "as asked"
		case math.IsInf(s.Lead, 1):
			evidence = "the opposite could not be fitted"
		}
		if s.Shared {
			stands = "shared"
		}
		// With many groups, the list of parameters may stop before it comes to this one.
		at := slices.IndexFunc(fit.Parameters, func(p registry.Parameter) bool { return p.Name == s.Name })
		if at >= mostListed {
			stands += ", at " + prose.PlusMinus(fit.Parameters[at].Value, fit.Parameters[at].StdErr)
		}
		section.Table = append(section.Table, []string{s.Name, stands, evidence})
	}
	return section
}

// methodOfSharing is the sentence of a paper's methods on what the groups share.
func methodOfSharing(fit *registry.Fit) string {
	asked, chosen := sharingSentences(fit)
	if chosen != "" {
		chosen += " That pattern was chosen by minimum description length."
	}
	return strings.Join(prose.Present(chosen, asked), " ")
}

// Meaning says what one of a candidate's parameters stands for, whichever group it is for.
func Meaning(info registry.Info, parameter string) string {
	plain, _, _ := strings.Cut(parameter, "[")
	return info.Meanings[plain]
}
