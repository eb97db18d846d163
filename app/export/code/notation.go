package code

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/pithfit/pith/models/formula/tree"
)

// grammar is the plain facts of how a language writes arithmetic.
type grammar struct {
	pi         string
	power      string // the operator
	prefix     string // of functions that have their usual names
	truth      string // the format that makes 1 or 0 of a condition
	minusFirst bool   // -x^2 means (-x)^2
}

// notation writes trees in a language.
type notation struct {
	grammar
	formats  map[tree.Func]string // of the functions and conditions that are not written as usual
	number   func(float64) string
	variable func(column int) string
	// integral is the format of one, from its integrand, its dummy and its ends. infinity is how an end may be written.
	integral, infinity string
	raise              func(power *tree.Node) string
	// special, if it is set, may write a condition in a way of its own, or return "".
	special func(condition *tree.Node) string

	longest int // if set, a part longer than this sets tooLong and ends the work, so that repeats cannot multiply
	tooLong bool
}

func (c *curve) notation(g grammar, formats map[tree.Func]string) *notation {
	w := &notation{grammar: g, formats: formats, number: floatLiteral}
	w.variable = func(i int) string { return c.variables[i] }
	w.raise = func(n *tree.Node) string { return w.operand(n.A, tree.AsAtom) + g.power + w.operand(n.B, tree.AsAtom) }
	return w
}

// floatLiteral has a point or an exponent, so that 1/2 is not 0.
func floatLiteral(v float64) string {
	text := tree.Decimal(v)
	if !strings.ContainsAny(text, ".e") {
		text += ".0"
	}
	return text
}

// operand writes a node, in brackets unless it holds together at least so tightly.
func (w *notation) operand(n *tree.Node, atLeast int) string {
	if n.Tightness() < atLeast {
		return "(" + w.write(n) + ")"
	}
	return w.write(n)
}

// following is operand after an operator, where a sign needs brackets too.
func (w *notation) following(n *tree.Node, atLeast int) string {
	text := w.operand(n, atLeast)
	if strings.HasPrefix(text, "-") {
		return "(" + text + ")"
	}
	return text
}

// write keeps the tree's order of operations, so the result rounds as Pith's own does.
func (w *notation) write(n *tree.Node) string {
	if w.tooLong {
		return ""
	}
	text := w.spell(n)
	if w.longest > 0 && len(text) > 2*w.longest {
		w.tooLong, text = true, ""
	}
	return text
}

func (w *notation) spell(n *tree.Node) string {
	switch n.Op {
	case tree.Number:
		switch n.Name {
		case "pi":
			return w.pi
		case "inf":
			return w.infinity
		}
		return w.number(n.Value)
	case tree.Variable:
		return w.variable(n.Index)
	case tree.Dummy:
		return dummy(n)
	case tree.Parameter:
		return placeholder(n.Index)
	case tree.Add:
		return w.write(n.A) + " + " + w.following(n.B, tree.AsProduct)
	case tree.Subtract:
		return w.write(n.A) + " - " + w.following(n.B, tree.AsProduct)
	case tree.Multiply:
		return w.operand(n.A, tree.AsProduct) + "*" + w.following(n.B, tree.AsPower)
	case tree.Divide:
		return w.operand(n.A, tree.AsProduct) + "/" + w.following(n.B, tree.AsPower)
	case tree.Negate:
		if w.minusFirst {
			return "-" + w.operand(n.A, tree.AsAtom)
		}
		return "-" + w.operand(n.A, tree.AsPower)
	case tree.Power:
		return w.raise(n)
	}
	if n.Calls(tree.Integral) {
		return fmt.Sprintf(w.integral, w.write(n.A), dummy(n), w.write(n.B), w.write(n.C))
	}
	if n.IsCondition() {
		return fmt.Sprintf(w.truth, w.condition(n))
	}
	return w.call(n, w.prefix+n.Func.String()+"(%s"+strings.Repeat(", %s", n.Func.Arity()-1)+")")
}

// condition writes n as true or false, in the language's own type for that.
func (w *notation) condition(n *tree.Node) string {
	if w.special != nil {
		if text := w.special(n); text != "" {
			return text
		}
	}
	switch {
	case n.Calls(tree.Step):
		return w.condition(tree.Apply2(tree.GreaterOrEqual, n.A, tree.Num(0)))
	case n.Calls(tree.And, tree.Or):
		return w.call(n, "(%s) "+n.Func.String()+n.Func.String()+" (%s)")
	case n.IsCondition():
		return w.call(n, "%s "+n.Func.String()+" %s")
	}
	return w.condition(tree.Apply2(tree.NotEqual, n, tree.Num(0)))
}

// call fills in the language's format for a call, or else the usual one.
func (w *notation) call(n *tree.Node, usual string) string {
	var arguments []any
	for i, operand := range n.Operands() {
		if n.Calls(tree.And, tree.Or) || n.Calls(tree.IfElse) && i == 0 {
			arguments = append(arguments, w.condition(operand))
		} else {
			arguments = append(arguments, w.write(operand))
		}
	}
	return fmt.Sprintf(cmp.Or(w.formats[n.Func], usual), arguments...)
}

// dummy is what code calls the variable of an integral. No keyword ends as it does.
func dummy(n *tree.Node) string { return identifier(n.Name) + "_" }
