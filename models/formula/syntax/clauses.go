package syntax

import (
	"math"
	"slices"
	"strings"

	"github.com/pithfit/pith/models/formula/tree"
)

// split cuts tokens at each of the separators that is outside all brackets. It returns the pieces and
// the separators between them.
func split(tokens []token, separators ...string) (pieces [][]token, between []token) {
	depth, start := 0, 0
	for i, t := range tokens {
		switch {
		case t.is("("):
			depth++
		case t.is(")"):
			depth--
		case t.is(separators...) && (depth <= 0 || t.is(";")):
			pieces, between = append(pieces, tokens[start:i]), append(between, t)
			depth, start = 0, i+1
		}
	}
	return append(pieces, tokens[start:]), between
}

// applyClause reads one of b>0, 0<a<10, c=0 and a~5.
func (f *Formula) applyClause(clause []token) *Error {
	sides, relations := split(clause, "<", "<=", ">", ">=", "=", "==", "~")
	subject := slices.IndexFunc(sides, func(side []token) bool {
		return len(side) == 1 && side[0].kind == name && constantAt(side, 0, false) == nil
	})
	empty := slices.ContainsFunc(sides, func(side []token) bool { return len(side) == 0 })
	if subject < 0 || empty || len(sides) < 2 || len(sides) > 3 || len(sides) == 3 && subject != 1 {
		return fault(spanning(clause), "a clause is a bound (b>0, 0<a<10), a fixed value (c=0) or a hint (a~5)")
	}
	index := slices.IndexFunc(f.firstUse, func(t token) bool { return t.text == sides[subject][0].text })
	if index < 0 {
		index = f.index(sides[subject][0].text)
	}
	if index < 0 {
		return fault(sides[subject][0], "%s is not a parameter of this formula; its parameters are: %s",
			sides[subject][0].text, strings.Join(f.Names(), ", "))
	}
	p := &f.Parameters[index]
	for i, relation := range relations {
		other := i
		if other == subject {
			other++
		}
		value, err := constant(sides[other])
		switch {
		case err != nil:
			return err
		case relation.is("=", "==") && p.Fixed && p.Value != value:
			return fault(spanning(clause), "%s is already fixed at %g", p.Name, p.Value)
		case relation.is("=", "=="):
			p.Fixed, p.Value = true, value
		case relation.is("~"):
			p.Hinted, p.Hint = true, value
		case relation.is("<", "<=") == (other > subject):
			p.High = min(p.High, value)
		default:
			p.Low = max(p.Low, value)
		}
	}
	if p.Low > p.High || p.Fixed && (p.Value < p.Low || p.Value > p.High) {
		return fault(spanning(clause), "this leaves %s no possible value", p.Name)
	}
	if p.Low == p.High {
		p.Fixed, p.Value = true, p.Low
	}
	return nil
}

func constant(tokens []token) (float64, *Error) {
	node, err := expression(tokens, func(at int) (*tree.Node, *Error) {
		if node := constantAt(tokens, at, false); node != nil {
			return node, nil
		}
		return nil, fault(tokens[at], "a clause compares a parameter with a number, and %s is not one", tokens[at].text)
	})
	if err != nil {
		return 0, err
	}
	value := node.Constant()
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return 0, fault(spanning(tokens), "this is not a finite number")
	}
	return value, nil
}

// Clauses writes what is known of the parameter, as it would be typed.
func (p Parameter) Clauses() []string {
	if p.Fixed {
		return []string{p.Name + "=" + tree.Decimal(p.Value)}
	}
	var clauses []string
	switch below, above := !math.IsInf(p.Low, 0), !math.IsInf(p.High, 0); {
	case below && above:
		clauses = append(clauses, tree.Decimal(p.Low)+"<"+p.Name+"<"+tree.Decimal(p.High))
	case below:
		clauses = append(clauses, p.Name+">"+tree.Decimal(p.Low))
	case above:
		clauses = append(clauses, p.Name+"<"+tree.Decimal(p.High))
	}
	if p.Hinted {
		clauses = append(clauses, p.Name+"~"+tree.Decimal(p.Hint))
	}
	return clauses
}
