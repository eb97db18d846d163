package code

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pithfit/pith/app/export"
	"github.com/pithfit/pith/models/formula/tree"
)

// latex writes the formula as a display, with its values beneath. It needs amsmath.
func (c *curve) latex() string {
	lines := []string{"y = " + c.mathematics(c.root)}
	for i := range c.root.Uses.All() {
		lines = append(lines, mathName(c.parameters[i].Name)+" = "+mathNumber(c.parameters[i].Value))
	}
	return c.display(lines)
}

func (c *curve) display(lines []string) string {
	return c.comments("%") + "\\begin{gather*}\n" + strings.Join(lines, " \\\\\n") + "\n\\end{gather*}\n"
}

func mathNumber(v float64) string {
	mantissa, exponent, found := strings.Cut(tree.Decimal(v), "e")
	if !found {
		return mantissa
	}
	return mantissa + ` \times 10^{` + strings.TrimPrefix(exponent[:1], "+") + strings.TrimLeft(exponent[1:], "0") + "}"
}

// mathName sets a name as a symbol, with what follows an underscore, or its last digits, as a subscript.
// A label in square brackets stays in them.
func mathName(name string) string {
	if stem, label, found := strings.Cut(name, "["); found && strings.HasSuffix(label, "]") {
		return mathName(stem) + "[" + mathLabel(strings.TrimSuffix(label, "]")) + "]"
	}
	base, subscript, found := strings.Cut(strings.Trim(name, "_"), "_")
	if !found {
		stem := strings.TrimRight(base, "0123456789₀₁₂₃₄₅₆₇₈₉")
		base, subscript = stem, base[len(stem):]
	}
	word := func(text, font string) string {
		if r, size := utf8.DecodeRuneInString(text); size == len(text) && export.LaTeXGreek(r) != "" {
			return export.LaTeXGreek(r)
		}
		if slices.Contains(strings.Fields(export.GreekNames), text) && text != "omicron" {
			return `\` + text
		}
		if text = identifier("p" + text)[1:]; len(text) == 1 && text != "_" || strings.Trim(text, "0123456789") == "" {
			return text
		}
		return font + "{" + strings.ReplaceAll(text, "_", `\_`) + "}"
	}
	if base == "" {
		base = "p"
	}
	if subscript == "" {
		return word(base, `\mathit`)
	}
	return word(base, `\mathit`) + "_{" + word(subscript, `\mathrm`) + "}"
}

func (c *curve) mathematics(n *tree.Node) string {
	operand := func(n *tree.Node, atLeast int, following bool) string {
		text := c.mathematics(n)
		held := n.Tightness()
		if n.Op == tree.Divide {
			held = tree.AsPower
		} else if strings.Contains(text, `\times`) && n.Op == tree.Number {
			held = tree.AsProduct
		}
		if held < atLeast || following && strings.HasPrefix(text, "-") {
			return bracket(text)
		}
		return text
	}
	switch n.Op {
	case tree.Number:
		switch n.Name {
		case "pi":
			return `\pi`
		case "inf":
			return `\infty`
		}
		return mathNumber(n.Value)
	case tree.Variable:
		return mathName(c.variables[n.Index])
	case tree.Dummy:
		return mathName(n.Name)
	case tree.Parameter:
		return mathName(c.parameters[n.Index].Name)
	case tree.Add:
		return c.mathematics(n.A) + " + " + operand(n.B, tree.AsSum, true)
	case tree.Subtract:
		return c.mathematics(n.A) + " - " + operand(n.B, tree.AsProduct, true)
	case tree.Multiply:
		right, times := operand(n.B, tree.AsProduct, true), ` \, `
		if right[0] >= '0' && right[0] <= '9' || n.A.Op == tree.Number && n.B.Op == tree.Divide { // not 23, nor two and a half
			times = ` \cdot `
		}
		return operand(n.A, tree.AsProduct, false) + times + right
	case tree.Divide:
		return `\frac{` + c.mathematics(n.A) + "}{" + c.mathematics(n.B) + "}"
	case tree.Negate:
		return "-" + operand(n.A, tree.AsProduct, true)
	case tree.Power:
		if n.A.Op == tree.Call {
			return bracket(c.mathematics(n.A)) + "^{" + c.mathematics(n.B) + "}"
		}
		return operand(n.A, tree.AsAtom, false) + "^{" + c.mathematics(n.B) + "}"
	}
	if n.Calls(tree.Integral) {
		return bracket(`\int_{` + c.mathematics(n.B) + "}^{" + c.mathematics(n.C) + "} " + operand(n.A, tree.AsProduct, true) + ` \, d` + mathName(n.Name))
	}
	return c.mathCall(n)
}

func bracket(text string) string { return `\left(` + text + `\right)` }

var mathRelations = map[tree.Func]string{
	tree.Less: "<", tree.LessOrEqual: `\le`, tree.Greater: ">", tree.GreaterOrEqual: `\ge`, tree.Equal: "=",
	tree.NotEqual: `\ne`, tree.And: `\land`, tree.Or: `\lor`,
}

// mathCondition writes n as a statement. As a number, it goes in Iverson's square brackets.
func (c *curve) mathCondition(n *tree.Node) string {
	switch _, label, isLabel := c.comparedLabel(n); {
	case isLabel:
		return c.mathematics(n.A) + " " + mathRelations[n.Func] + " " + mathLabel(label)
	case !n.IsCondition():
		return c.mathematics(n) + ` \ne 0`
	case n.Func.IsComparison():
		return c.mathematics(n.A) + " " + mathRelations[n.Func] + " " + c.mathematics(n.B)
	}
	return bracket(c.mathCondition(n.A)) + " " + mathRelations[n.Func] + " " + bracket(c.mathCondition(n.B))
}

func (c *curve) mathCases(n *tree.Node) string {
	text := `\left\{\begin{array}{ll} `
	for ; n.Calls(tree.IfElse); n = n.C {
		text += c.mathematics(n.B) + ` & \text{if } ` + c.mathCondition(n.A) + ` \\ `
	}
	return text + c.mathematics(n) + ` & \text{otherwise} \end{array}\right.`
}

func (c *curve) mathBessel(n *tree.Node) string {
	argument := c.mathematics(n.B)
	text := strings.ToUpper(n.Func.String()[len("bessel"):][:1]) + "_{" + c.mathematics(n.A) + "}" + bracket(argument)
	switch n.Func {
	case tree.BesselIScaled:
		return bracket(`e^{-\left|` + argument + `\right|} ` + text)
	case tree.BesselKScaled:
		return bracket(`e^{` + argument + `} ` + text)
	}
	return text
}

func (c *curve) mathCall(n *tree.Node) string {
	switch {
	case n.IsCondition():
		return `\left[` + c.mathCondition(n) + `\right]`
	case n.Func == tree.IfElse:
		return c.mathCases(n)
	case n.Func.IsBessel():
		return c.mathBessel(n)
	}
	var arguments []string
	for _, operand := range n.Operands() {
		arguments = append(arguments, c.mathematics(operand))
	}
	argument := strings.Join(arguments, ", ")
	name := `\operatorname{` + n.Func.String() + "}"
	switch n.Func {
	case tree.Sqrt:
		return `\sqrt{` + argument + "}"
	case tree.Abs:
		return `\left|` + argument + `\right|`
	case tree.Log:
		name = `\ln`
	case tree.Log10, tree.Log2:
		name = `\log_{` + n.Func.String()[3:] + "}"
	case tree.Expm1:
		return bracket(`\exp` + bracket(argument) + " - 1")
	case tree.Log1p:
		return c.mathCall(tree.Apply(tree.Log, tree.Join(tree.Add, tree.Num(1), n.A)))
	case tree.Lgamma:
		return `\ln\left|\Gamma` + bracket(argument) + `\right|`
	case tree.NormCDF:
		name = `\Phi`
	case tree.LambertW:
		name = `W_{0}`
	case tree.LambertWLower:
		name = `W_{-1}`
	case tree.Gamma:
		name = `\Gamma`
	case tree.Asin, tree.Acos, tree.Atan:
		name = `\arc` + n.Func.String()[1:]
	case tree.Exp, tree.Sin, tree.Cos, tree.Tan, tree.Sinh, tree.Cosh, tree.Tanh, tree.Min, tree.Max:
		name = `\` + n.Func.String()
	}
	return name + bracket(argument)
}
