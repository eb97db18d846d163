package syntax

import (
	"unicode/utf8"

	"github.com/pithfit/pith/models/formula/tree"
)

// ParseCalculation reads arithmetic on the columns of a table, such as log10(dose), which has no parameters and
// no clauses. column gives the index of the variable that a name stands for. Any error is an *Error.
func ParseCalculation(text string, column func(name string) (index int, found bool)) (*tree.Node, error) {
	root, err := parseCalculation(text, column)
	if err != nil {
		err.Text = text
		return nil, err
	}
	return root, nil
}

func parseCalculation(text string, column func(string) (int, bool)) (*tree.Node, *Error) {
	if length := utf8.RuneCountInString(text); length > MaxLength {
		past := token{from: MaxLength, to: MaxLength + 1}
		return nil, fault(past, "it has %d characters, past the limit of %d", length, MaxLength)
	}
	tokens, err := scan(text)
	if err != nil {
		return nil, err
	}
	if isSpreadsheet(text) {
		tokens = tokens[1:]
	}
	if len(tokens) == 0 {
		return nil, fault(token{}, "there is nothing to calculate")
	}
	if tokens, err = plainConditions(tokens); err != nil {
		return nil, err
	}
	return expression(tokens, func(at int) (*tree.Node, *Error) {
		t := tokens[at]
		if t.kind == name && t.library == "" {
			if index, found := column(t.text); found {
				return tree.Var(index, t.text), nil
			}
		}
		if node := constantAt(tokens, at, false); node != nil {
			return node, nil
		}
		return nil, fault(t, "no column is headed %s", t.text)
	})
}
