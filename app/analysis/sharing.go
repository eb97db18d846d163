package analysis

import (
	"fmt"
	"math"
	"slices"
	"strings"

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

// sharingInWords is the verdict's sentences on what a fit's groups share. It is empty for no groups.
func sharingInWords(fit *registry.Fit) string {
	const mostNamed = 8
	var shared, own, unsettled []string
	chosen := false
	for _, s := range fittedSharing(fit) {
		if s.Shared {
			shared = append(shared, s.Name)
		} else {
			own = append(own, s.Name)
		}
		if chosen = chosen || !math.IsNaN(s.Lead); s.Lead < TieBits {
			unsettled = append(unsettled, fmt.Sprintf("%s (by %s)", s.Name, bitsInWords(s.Lead)))
		}
	}
	var clauses []string
	if len(shared) > 0 {
		clauses = append(clauses, "share "+List(shared, mostNamed))
	}
	if len(own) > 0 && chosen {
		clauses = append(clauses, "differ in "+List(own, mostNamed))
	} else if len(own) > 0 {
		clauses = append(clauses, "each have their own "+List(own, mostNamed))
	}
	text := strings.Join(clauses, " and ")
	switch {
	case text == "":
		return ""
	case !chosen:
		return "As asked, the groups " + text + "."
	case len(own) == 0:
		text += ": one curve serves them all"
	}
	if len(unsettled) > 0 {
		text += ", though the data hardly settle " + List(unsettled, mostNamed)
	}
	return "The groups " + text + "."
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
			stands += ", at " + PlusMinus(fit.Parameters[at].Value, fit.Parameters[at].StdErr)
		}
		section.Table = append(section.Table, []string{s.Name, stands, evidence})
	}
	return section
}

// methodOfSharing is the sentence of a paper's methods on what the groups share.
func methodOfSharing(fit *registry.Fit) string {
	text := sharingInWords(fit)
	if slices.ContainsFunc(fit.Sharing, func(s registry.Sharing) bool { return !math.IsNaN(s.Lead) }) {
		text += " That pattern was chosen by minimum description length."
	}
	return text
}

// Meaning says what one of a candidate's parameters stands for, whichever group it is for.
func Meaning(info registry.Info, parameter string) string {
	plain, _, _ := strings.Cut(parameter, "[")
	return info.Meanings[plain]
}
