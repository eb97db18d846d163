package export

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/pithfit/pith/models/formula/tree"
)

// notation is how a language writes arithmetic.
type notation struct {
	pi     string
	power  string // the operator, or "" for math.Pow
	prefix string // of functions that have their usual names
	calls  map[tree.Func]string

	number     func(float64) string
	variable   func(column int) string
	names      []string
	minusFirst bool // -x^2 means (-x)^2

	longest int // if set, a part longer than this sets tooLong and is cut, so that repeats cannot multiply
	tooLong bool
}

func (c *curve) notation(pi, power, prefix string, calls map[tree.Func]string) *notation {
	return &notation{pi: pi, power: power, prefix: prefix, calls: calls, number: floatLiteral, names: c.names,
		variable: func(i int) string { return c.variables[i] }}
}

// floatLiteral has a point or an exponent, so that 1/2 is not 0.
func floatLiteral(v float64) string {
	text := exact(v)
	if !strings.ContainsAny(text, ".e") {
		text += ".0"
	}
	return text
}

func columnLetters(i int) string {
	letters, _ := excelize.ColumnNumberToName(i + 1) // a table has no more columns than a sheet
	return letters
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
	switch n.Op {
	case tree.Number:
		if n.Name == "pi" {
			return w.pi
		}
		return w.number(n.Value)
	case tree.Variable:
		return w.variable(n.Index)
	case tree.Parameter:
		return w.names[n.Index]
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
		if w.power == "" {
			return "math.Pow(" + w.write(n.A) + ", " + w.write(n.B) + ")"
		}
		return w.operand(n.A, tree.AsAtom) + w.power + w.operand(n.B, tree.AsAtom)
	}
	arguments := []any{w.write(n.A)}
	format := "(%s)"
	if n.B != nil {
		arguments, format = append(arguments, w.write(n.B)), "(%s, %s)"
	}
	if format = w.prefix + n.Func.String() + format; w.calls[n.Func] != "" {
		format = w.calls[n.Func]
	}
	text := fmt.Sprintf(format, arguments...)
	if w.longest > 0 && len(text) > 2*w.longest {
		w.tooLong, text = true, ""
	}
	return text
}

// limit is a point at which the formula has a value only by way of infinity, as (c/x)^h may at x = 0.
type limit struct{ x, y float64 }

// largestExponent leaves room below the overflow of exp, at 709.8, for a factor in front.
const largestExponent = 600

// finite prepares the formula for languages that fail at an infinite step, where floating point carries
// on to a finite answer. Exponents that overflow on the data are capped, and the few x at which something
// else is infinite are returned with their values.
func (c *curve) finite() (*tree.Node, []limit) {
	theta := make([]float64, len(c.parameters))
	for i, p := range c.parameters {
		theta[i] = p.Value
	}
	overflows := map[*tree.Node]bool{}
	var infinite bool
	var at func(n *tree.Node, row int) float64
	at = func(n *tree.Node, row int) float64 {
		if n.A == nil {
			return n.At(theta, c.x, row)
		}
		a, b := at(n.A, row), 0.0
		if n.B != nil {
			b = at(n.B, row)
		}
		if n.Calls(tree.Exp) && a > largestExponent && math.IsInf(math.Exp(a), 0) {
			overflows[n], a = true, largestExponent
		}
		v := tree.Operate(n.Op, n.Func, a, b)
		infinite = infinite || math.IsInf(v, 0)
		return v
	}
	var limits []limit
	for row, x := range c.x[0] {
		infinite = false
		if at(c.root, row); infinite && len(c.x) == 1 && len(limits) < 4 && !slices.ContainsFunc(limits, func(l limit) bool { return l.x == x }) {
			if y := c.root.At(theta, c.x, row); exists(y) {
				limits = append(limits, limit{x, y})
			}
		}
	}
	var capped func(n *tree.Node) *tree.Node
	capped = func(n *tree.Node) *tree.Node {
		if !overflows[n] {
			return nil
		}
		return tree.Apply(tree.Exp, tree.Apply2(tree.Min, n.A.Replace(capped), tree.Num(largestExponent)))
	}
	return c.root.Replace(capped), limits
}
