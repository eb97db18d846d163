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
	root, err := converter{tokens, leaf, map[ast.Node]*tree.Node{}}.convert(parsed.Node)
	if err == nil && tooLarge(root) {
		return nil, fault(spanning(tokens), "written out, it is past the limit of %d operations", mostNodes)
	}
	return root, err
}

// mostNodes is more than any formula of the greatest length has, unless it nests what repeats its operands, as
// a < u < b does.
const mostNodes = 10 * MaxLength

func tooLarge(root *tree.Node) bool {
	count := 0
	for range root.Walk() {
		if count++; count > mostNodes {
			return true
		}
	}
	return false
}

// called reports whether the token at i is a name used as a function.
func called(tokens []token, i int) bool {
	t := tokens[i]
	return t.kind == label || t.kind == name && i+1 < len(tokens) && tokens[i+1].is("(") && IsFunction(t.text)
}

// spellOut checks that operands and operators alternate, and writes them with every * in place.
func spellOut(tokens []token) (string, *Error) {
	var source strings.Builder
	var open []int // the brackets not yet closed
	operand := false
	if err := checkMarks(tokens); err != nil {
		return "", err
	}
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
		case t.is(")") && len(open) == 0:
			return "", fault(t, "this bracket was never opened")
		case !operand && !t.is("+", "-"):
			return "", fault(t, "a value is missing before %s", t.text)
		case t.is(")"):
			open = open[:len(open)-1]
		case t.is(",") && (len(open) == 0 || open[len(open)-1] == 0 || !called(tokens, open[len(open)-1]-1)):
			return "", fault(t, "a comma only separates a function's values; a decimal is written with a point")
		}
		source.WriteString(t.text)
		if t.is("&", "|") {
			source.WriteString(t.text)
		}
		source.WriteByte(' ')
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

// checkMarks refuses the symbols that mean something only in a condition or a clause, where they are in neither.
func checkMarks(tokens []token) *Error {
	compares := hasComparison(tokens)
	var queries []token
	for i, t := range tokens {
		switch {
		case t.is("=") && i > 0 && slices.ContainsFunc(tokens[:i], func(t token) bool { return t.is("(") }):
			return fault(t, "compare with ==, and put a fixed value after a semicolon, as in a*x+c; c=0")
		case t.is("=", "~"):
			return fault(t, inClause, t.text)
		case t.is("|") && (!compares || i == 0 || tokens[i-1].kind == symbol && !tokens[i-1].is(")")):
			return fault(t, "write an absolute value as abs(…)")
		case t.is("!"):
			return fault(t, "write the factorial of n as gamma(n+1)")
		case t.is("@") || t.is("&") && !compares:
			return fault(t, "'%s' has no meaning in a formula", t.text)
		case t.is("?"):
			queries = append(queries, t)
		case t.is(":") && len(queries) == 0:
			return fault(t, "':' has no ? before it; write a choice as in x<b ? u : v, and name a class as in poly:3")
		case t.is(":"):
			queries = queries[:len(queries)-1]
		}
	}
	if len(queries) > 0 {
		return fault(queries[0], "this ? has no : after it; write a choice as in x<b ? u : v")
	}
	return nil
}

const inClause = "%s belongs in a clause after a semicolon, as in a*exp(-b*x); b>0"

// checkJuxtaposed decides whether the token at i may multiply the operand before it with no * between.
func checkJuxtaposed(tokens []token, i int) *Error {
	before, t := tokens[i-1], tokens[i]
	start := operandStart(tokens, i-1)
	base := tokens[start]
	overNumber := start > 1 && base.kind == number && tokens[start-2].kind == number
	fraction := overNumber && operandStart(tokens, start-2) == start-2 // as in 1/2 a
	endsPower := start < i-1 && before.kind == number && (base.kind == number || base.text == "e")
	switch {
	case t.kind == number:
		return fault(t, "an operator is missing before %s", t.text)
	case base.kind == name && !called(tokens, start) && elementary(base.text) != "":
		if start == i-1 {
			return fault(base, "%s needs brackets, as in %[1]s(x)", base.text)
		}
		return fault(base, "write a power of a function after its brackets, as in %s(x)^2", base.text)
	case before.kind == name && t.is("(") && before.text != "pi" && utf8.RuneCountInString(before.text) > 1:
		return unknownFunction(before, tokens)
	case endsPower && t.kind == name && t.from == before.to:
		return fault(spanning(tokens[start:i+1]), "it is not clear where this exponent ends; use brackets, as in e^(2*x)")
	case start > 0 && tokens[start-1].is("/") && !fraction:
		return fault(spanning(tokens[start-1:i+1]), "it is not clear how much is divided by; write a/(b*c) or a/b*c")
	}
	return nil
}

// operandStart returns where the operand that ends at end begins, taking in a power's base.
func operandStart(tokens []token, end int) int {
	start := primaryStart(tokens, end)
	switch {
	case start > 1 && tokens[start-1].is("^"):
		return operandStart(tokens, start-2)
	case start > 2 && tokens[start-1].is("-") && tokens[start-2].is("^"):
		return operandStart(tokens, start-3)
	}
	return start
}

// primaryStart returns where the name, number, bracket or call that ends at end begins.
func primaryStart(tokens []token, end int) int {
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
	return end
}

type converter struct {
	tokens []token
	leaf   func(at int) (*tree.Node, *Error)
	done   map[ast.Node]*tree.Node // expr gives the u of a < u < b twice
}

func standsFor(node ast.Node) int {
	at, _ := strconv.Atoi(strings.TrimPrefix(node.String(), "_")) // spellOut wrote it
	return at
}

func (c converter) convert(node ast.Node) (converted *tree.Node, err *Error) {
	if converted = c.done[node]; converted == nil {
		converted, err = c.translate(node)
		c.done[node] = converted
	}
	return converted, err
}

func (c converter) translate(node ast.Node) (*tree.Node, *Error) {
	switch n := node.(type) {
	case *ast.IdentifierNode:
		if at := standsFor(n); isDummy(c.tokens, at) {
			return tree.DummyNamed(dummyName(c.tokens[at])), nil
		}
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
		return binary(n.Operator, args[0], args[1]), nil
	case *ast.ConditionalNode:
		args, err := c.convertAll(n.Cond, n.Exp1, n.Exp2)
		if err != nil {
			return nil, err
		}
		return tree.Apply3(tree.IfElse, args[0], args[1], args[2]), nil
	case *ast.CallNode:
		return c.call(n)
	}
	return nil, fault(spanning(c.tokens), "this is not arithmetic")
}

func binary(operator string, a, b *tree.Node) *tree.Node {
	switch operator {
	case "^":
		return power(a, b)
	case "&&":
		return tree.Apply2(tree.And, a, b)
	case "||":
		return tree.Apply2(tree.Or, a, b)
	}
	if comparison, ok := tree.Named(operator); ok {
		return tree.Apply2(comparison, a, b)
	}
	return tree.Join(tree.Add+tree.Op(strings.Index("+-*/", operator)), a, b)
}

func (c converter) call(n *ast.CallNode) (*tree.Node, *Error) {
	if isIntegral(c.tokens[standsFor(n.Callee)].text) {
		return c.integral(n)
	}
	arguments := make([]argument, len(n.Arguments))
	for i, node := range n.Arguments {
		if inner, ok := node.(*ast.CallNode); ok && c.tokens[standsFor(inner.Callee)].kind == label {
			arguments[i].label, node = c.tokens[standsFor(inner.Callee)], inner.Arguments[0]
		}
		var err *Error
		if arguments[i].value, err = c.convert(node); err != nil {
			return nil, err
		}
	}
	return call(c.tokens[standsFor(n.Callee)], arguments)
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
