package syntax

import (
	"strings"
)

// This file serves notations that are made of several formulas.

// ApplyClauses reads bounds, fixed values and hints, which commas separate, into some parameters. Any error is an
// *Error.
func ApplyClauses(text string, parameters []Parameter) error {
	tokens, err := scan(text)
	f := &Formula{Parameters: parameters}
	clauses, _ := split(tokens, ",")
	for _, clause := range clauses {
		if err == nil && len(clause) > 0 {
			err = f.applyClause(clause)
		}
	}
	_, failure := located(text, f, err)
	return failure
}

// NameOfHeading finds the one of some names by which a column is called, or returns "". It is the heading, with or
// without any unit in brackets, and in any letter case if it is longer than a letter. As chemists write them,
// [A] is A and [A]0 is A0.
func NameOfHeading(heading string, among []string) string {
	if rest, opens := strings.CutPrefix(strings.TrimSpace(heading), "["); opens {
		heading = strings.Replace(rest, "]", "", 1)
	}
	written := make(names, len(among))
	for i, text := range among {
		written[i].text = text
	}
	return written.forHeading(heading)
}

// NameForHeading is a name by which a column could be called, or "" if there is none.
func NameForHeading(heading string) string {
	if name := strings.ReplaceAll(withoutUnit(heading), " ", "_"); isName(name) {
		return name
	}
	return ""
}
