package export

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pithfit/pith/models/formula/tree"
)

// latex writes the formula as a display, with its values beneath. It needs amsmath.
func (c *curve) latex() string {
	lines := []string{"y = " + c.mathematics(c.root)}
	for i := range c.root.Uses.All() {
		lines = append(lines, mathName(c.parameters[i].Name)+" = "+mathNumber(c.parameters[i].Value))
	}
	return c.comments("%") + "\\begin{gather*}\n" + strings.Join(lines, " \\\\\n") + "\n\\end{gather*}\n"
}

func mathNumber(v float64) string {
	mantissa, exponent, found := strings.Cut(exact(v), "e")
	if !found {
		return mantissa
	}
	return mantissa + ` \times 10^{` + strings.TrimPrefix(exponent[:1], "+") + strings.TrimLeft(exponent[1:], "0") + "}"
}

// mathName sets a name as a symbol, with what follows an underscore, or its last digits, as a subscript.
func mathName(name string) string {
	base, subscript, found := strings.Cut(strings.Trim(name, "_"), "_")
	if !found {
		stem := strings.TrimRight(base, "0123456789₀₁₂₃₄₅₆₇₈₉")
		base, subscript = stem, base[len(stem):]
	}
	word := func(text, font string) string {
		if r, size := utf8.DecodeRuneInString(text); size == len(text) && latexGreek(r) != "" {
			return latexGreek(r)
		}
		if slices.Contains(strings.Fields(greekNames), text) && text != "omicron" {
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
	bracket := func(text string) string { return `\left(` + text + `\right)` }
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
		if n.Name == "pi" {
			return `\pi`
		}
		return mathNumber(n.Value)
	case tree.Variable:
		return mathName(c.variables[n.Index])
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
	argument := c.mathematics(n.A)
	if n.B != nil {
		argument += ", " + c.mathematics(n.B)
	}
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
	case tree.Gamma:
		name = `\Gamma`
	case tree.Asin, tree.Acos, tree.Atan:
		name = `\arc` + n.Func.String()[1:]
	case tree.Exp, tree.Sin, tree.Cos, tree.Tan, tree.Sinh, tree.Cosh, tree.Tanh, tree.Min, tree.Max:
		name = `\` + n.Func.String()
	}
	return name + bracket(argument)
}
