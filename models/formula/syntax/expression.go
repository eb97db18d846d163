package syntax

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/parser"

	"github.com/pithfit/pith/models/formula/tree"
)

// expression parses tokens, asking leaf what the name or number at each position stands for.
//
// expr is given only operators and brackets. Every name and number goes to it as a stand-in, _7 for the
// token at 7, so that none is taken for one of expr's own keywords, built-ins or integer literals.
func expression(tokens []token, leaf func(at int) (*tree.Node, *Error)) (*tree.Node, *Error) {
	source, err := spellOut(tokens)
	if err != nil {
		return nil, err
	}
	parsed, cause := parser.Parse(source)
	if cause != nil {
		return nil, fault(spanning(tokens), "this is not arithmetic")
	}
	return converter{tokens, leaf}.convert(parsed.Node)
}

// called reports whether the token at i is a name used as a function.
func called(tokens []token, i int) bool {
	return tokens[i].kind == name && i+1 < len(tokens) && tokens[i+1].is("(") && plainName(tokens[i].text) != ""
}

// spellOut checks that operands and operators alternate, and writes them with every * in place.
func spellOut(tokens []token) (string, *Error) {
	var source strings.Builder
	var open []int // the brackets not yet closed
	operand := false
	for i, t := range tokens {
		if operand && (t.kind != symbol || t.is("(")) {
			if err := checkJuxtaposed(tokens, i); err != nil {
				return "", err
			}
			source.WriteString("* ")
			operand = false
		}
		switch {
		case t.kind != symbol:
			fmt.Fprintf(&source, "_%d ", i)
			operand = !called(tokens, i)
			continue
		case t.is("("):
			open = append(open, i)
		case t.is("=", "<", ">", "~"):
			return "", fault(t, "%s belongs in a clause after a semicolon, as in a*exp(-b*x); b>0", t.text)
		case t.is(")") && len(open) == 0:
			return "", fault(t, "this bracket was never opened")
		case !operand && !t.is("+", "-"):
			return "", fault(t, "a value is missing before %s", t.text)
		case t.is(")"):
			open = open[:len(open)-1]
		case t.is(",") && (len(open) == 0 || open[len(open)-1] == 0 || !called(tokens, open[len(open)-1]-1)):
			return "", fault(t, "a comma only separates a function's values; a decimal is written with a point")
		}
		source.WriteString(t.text + " ")
		operand = t.is(")")
	}
	if last := tokens[len(tokens)-1]; !operand {
		return "", fault(last, "a value is missing after %s", last.text)
	}
	if len(open) > 0 {
		return "", fault(tokens[open[len(open)-1]], "this bracket is never closed")
	}
	return source.String(), nil
}

// checkJuxtaposed decides whether the token at i may multiply the operand before it with no * between.
func checkJuxtaposed(tokens []token, i int) *Error {
	before, t := tokens[i-1], tokens[i]
	start := operandStart(tokens, i-1)
	base := tokens[start]
	fraction := start > 1 && base.kind == number && tokens[start-2].kind == number && operandStart(tokens, start-2) == start-2 // as in 1/2 a
	switch {
	case t.kind == number:
		return fault(t, "an operator is missing before %s", t.text)
	case base.kind == name && !called(tokens, start) && plainName(base.text) != "":
		if start == i-1 {
			return fault(base, "%s needs brackets, as in %[1]s(x)", base.text)
		}
		return fault(base, "write a power of a function after its brackets, as in %s(x)^2", base.text)
	case before.kind == name && t.is("(") && before.text != "pi" && utf8.RuneCountInString(before.text) > 1:
		return unknownFunction(before)
	case start < i-1 && before.kind == number && (base.kind == number || base.text == "e") && t.kind == name && t.from == before.to:
		return fault(spanning(tokens[start:i+1]), "it is not clear where this exponent ends; use brackets, as in e^(2*x)")
	case start > 0 && tokens[start-1].is("/") && !fraction:
		return fault(spanning(tokens[start-1:i+1]), "it is not clear how much is divided by; write a/(b*c) or a/b*c")
	}
	return nil
}

// operandStart returns where the operand that ends at end begins, taking in a power's base.
func operandStart(tokens []token, end int) int {
	for depth := 0; end > 0; end-- {
		if tokens[end].is(")") {
			depth++
		} else if tokens[end].is("(") {
			depth--
		}
		if depth == 0 {
			break
		}
	}
	if end > 0 && called(tokens, end-1) {
		end--
	}
	switch {
	case end > 1 && tokens[end-1].is("^"):
		return operandStart(tokens, end-2)
	case end > 2 && tokens[end-1].is("-") && tokens[end-2].is("^"):
		return operandStart(tokens, end-3)
	}
	return end
}

type converter struct {
	tokens []token
	leaf   func(at int) (*tree.Node, *Error)
}

func standsFor(node ast.Node) int {
	at, _ := strconv.Atoi(strings.TrimPrefix(node.String(), "_")) // spellOut wrote it
	return at
}

func (c converter) convert(node ast.Node) (*tree.Node, *Error) {
	switch n := node.(type) {
	case *ast.IdentifierNode:
		return c.leaf(standsFor(n))
	case *ast.UnaryNode:
		a, err := c.convert(n.Node)
		if err != nil || n.Operator == "+" {
			return a, err
		}
		return tree.Join(tree.Negate, a, nil), nil
	case *ast.BinaryNode:
		args, err := c.convertAll(n.Left, n.Right)
		if err != nil {
			return nil, err
		}
		if n.Operator == "^" {
			return power(args[0], args[1]), nil
		}
		op := tree.Add + tree.Op(slices.Index([]string{"+", "-", "*", "/"}, n.Operator))
		return tree.Join(op, args[0], args[1]), nil
	case *ast.CallNode:
		args, err := c.convertAll(n.Arguments...)
		if err != nil {
			return nil, err
		}
		return call(c.tokens[standsFor(n.Callee)], args)
	}
	return nil, fault(spanning(c.tokens), "this is not arithmetic")
}

func (c converter) convertAll(nodes ...ast.Node) ([]*tree.Node, *Error) {
	converted := make([]*tree.Node, len(nodes))
	for i, node := range nodes {
		var err *Error
		if converted[i], err = c.convert(node); err != nil {
			return nil, err
		}
	}
	return converted, nil
}
