package syntax

import (
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/pithfit/pith/models/formula/tree"
)

// mostNested is the limit on integrals within integrals, each of which multiplies the work by about a hundred.
const mostNested = 2

func isIntegral(written string) bool { return strings.EqualFold(written, tree.Integral.String()) }

// integralsAround lists, from the outside in, the variable of each integral that has a token in its integrand or as
// that variable.
func integralsAround(tokens []token, at int) (dummies []token) {
	for i := 0; i+2 <= at; i++ {
		if tokens[i].kind != name || !isIntegral(tokens[i].text) || !tokens[i+1].is("(") {
			continue
		}
		for end, depth := i+2, 0; end+1 < len(tokens) && depth >= 0; end++ {
			switch t := tokens[end]; {
			case t.is("("):
				depth++
			case t.is(")"):
				depth--
			case t.is(",") && depth == 0:
				if depth = -1; at <= end+1 {
					dummies = append(dummies, tokens[end+1])
				}
			}
		}
	}
	return dummies
}

// isDummy reports whether a token is the variable of an integral.
func isDummy(tokens []token, at int) bool {
	return tokens[at].kind == name && names(integralsAround(tokens, at)).has(tokens[at].text)
}

// dummyName keeps a dummy apart from the x in which a fit is printed.
func dummyName(t token) string {
	if t.text == "x" || numbered(t.text) > 0 {
		return t.text + "_"
	}
	return t.text
}

func (c converter) integral(n *ast.CallNode) (*tree.Node, *Error) {
	at := standsFor(n.Callee)
	var dummy token
	if len(n.Arguments) == 4 {
		if identifier, ok := n.Arguments[1].(*ast.IdentifierNode); ok {
			dummy = c.tokens[standsFor(identifier)]
		}
	}
	switch around := names(integralsAround(c.tokens, at)); {
	case dummy.text == "" || dummy.kind != name || !isName(dummy.text):
		return nil, fault(c.tokens[at], "write an integral as in integral(exp(-u^2), u, 0, x): what is integrated, its variable, and two ends")
	case around.has(dummy.text):
		return nil, fault(dummy, "%s is already the variable of the integral around this one", dummy.text)
	case len(around) >= mostNested:
		return nil, fault(c.tokens[at], "this is past the limit of %d integrals, one within another", mostNested)
	}
	var ends [2]*tree.Node
	integrand, err := c.convert(n.Arguments[0])
	for i := 0; i < len(ends) && err == nil; i++ {
		ends[i], err = c.end(n.Arguments[2+i])
	}
	if err != nil {
		return nil, err
	}
	return tree.Integrate(integrand, dummyName(dummy), ends[0], ends[1]), nil
}

// end reads one of an integral's, which may be inf or -inf.
func (c converter) end(node ast.Node) (*tree.Node, *Error) {
	switch n := node.(type) {
	case *ast.IdentifierNode:
		if slices.Contains([]string{"inf", "infinity"}, strings.ToLower(c.tokens[standsFor(n)].text)) {
			return tree.Infinity(), nil
		}
	case *ast.UnaryNode:
		end, err := c.end(n.Node)
		if err != nil || n.Operator == "+" {
			return end, err
		}
		return tree.Join(tree.Negate, end, nil), nil
	}
	return c.convert(node)
}
