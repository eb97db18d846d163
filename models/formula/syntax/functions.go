package syntax

import (
	"math"
	"strings"

	"github.com/pithfit/pith/models/formula/tree"
)

// Function is a line of the function reference.
type Function struct {
	Name  string
	Usage string
	About string
}

// Functions lists the functions of the formula language.
func Functions() []Function {
	one := func(name, about string) Function { return Function{name, name + "(u)", about} }
	return []Function{
		one("exp", "e to the power u; also e^u"),
		one("log", "natural logarithm"), one("ln", "natural logarithm"),
		one("log10", "logarithm to base 10"), one("log2", "logarithm to base 2"),
		one("sqrt", "square root"), {"pow", "pow(u, v)", "u to the power v; also u^v"},
		one("abs", "absolute value"), one("sign", "−1, 0 or 1"), one("step", "0 below zero, and 1 from zero up"),
		{"min", "min(u, v)", "the smaller"}, {"max", "max(u, v)", "the larger"},
		one("sin", "sine, of radians"), one("cos", "cosine"), one("tan", "tangent"),
		one("sec", "1/cos(u)"), one("csc", "1/sin(u)"), one("cot", "1/tan(u)"),
		one("asin", "inverse sine"), one("acos", "inverse cosine"), one("atan", "inverse tangent"),
		one("asec", "acos(1/u)"), one("acsc", "asin(1/u)"), one("acot", "atan(1/u)"),
		one("sinh", "hyperbolic sine"), one("cosh", "hyperbolic cosine"), one("tanh", "hyperbolic tangent"),
		one("sech", "1/cosh(u)"), one("csch", "1/sinh(u)"), one("coth", "1/tanh(u)"),
		one("asinh", "inverse hyperbolic sine"), one("acosh", "inverse hyperbolic cosine"), one("atanh", "inverse hyperbolic tangent"),
		one("asech", "acosh(1/u)"), one("acsch", "asinh(1/u)"), one("acoth", "atanh(1/u)"),
		one("sinc", "sin(u)/u, and 1 at zero"), one("erf", "error function"), one("erfc", "1 − erf(u)"),
		one("gamma", "gamma function"),
	}
}

// plainName maps any accepted spelling of a function to its name in Functions, or returns "".
func plainName(written string) string {
	lower := strings.ToLower(written)
	switch lower {
	case "power":
		return "pow"
	case "minimum", "maximum", "absolute":
		return lower[:3]
	case "fabs":
		return "abs"
	case "sgn":
		return "sign"
	case "heaviside":
		return "step"
	}
	if rest, ok := strings.CutPrefix(lower, "arc"); ok {
		lower = "a" + rest
	}
	if _, ok := tree.Named(lower); ok || lower == "ln" || lower == "pow" || reciprocalOf(strings.TrimPrefix(lower, "a")) != "" {
		return lower
	}
	return ""
}

func reciprocalOf(name string) string {
	return map[string]string{"sec": "cos", "csc": "sin", "cot": "tan", "sech": "cosh", "csch": "sinh", "coth": "tanh"}[name]
}

// call builds the call of the function named by t, in terms of the functions that a tree knows.
func call(t token, args []*tree.Node) (*tree.Node, *Error) {
	name := plainName(t.text)
	switch {
	case name == "min" || name == "max":
		if len(args) < 2 {
			return nil, fault(t, "%s takes two or more values, as in %[1]s(x, a); to multiply by a parameter of that name, write %[1]s*(…)", t.text)
		}
		f, _ := tree.Named(name)
		result := args[0]
		for _, arg := range args[1:] {
			result = tree.Apply2(f, result, arg)
		}
		return result, nil
	case name == "pow":
		if len(args) != 2 {
			return nil, fault(t, "%s takes two values, as in %[1]s(x, b)", t.text)
		}
		return power(args[0], args[1]), nil
	case len(args) != 1:
		return nil, fault(t, "%s takes one value, not %d; a decimal is written with a point", t.text, len(args))
	case name == "ln":
		return tree.Apply(tree.Log, args[0]), nil
	case name == "sinc" && (t.library == "np" || t.library == "numpy"): // NumPy's is sin(πu)/πu
		return tree.Apply(tree.Sinc, tree.Join(tree.Multiply, tree.Pi(), args[0])), nil
	}
	if f, ok := tree.Named(name); ok {
		return tree.Apply(f, args[0]), nil
	}
	if direct, inverse := strings.CutPrefix(name, "a"); inverse {
		f, _ := tree.Named("a" + reciprocalOf(direct))
		return tree.Apply(f, tree.Join(tree.Divide, tree.Num(1), args[0])), nil
	}
	f, _ := tree.Named(reciprocalOf(name))
	return tree.Join(tree.Divide, tree.Num(1), tree.Apply(f, args[0])), nil
}

func power(base, exponent *tree.Node) *tree.Node {
	if base.Is(math.E) {
		return tree.Apply(tree.Exp, exponent)
	}
	return tree.Join(tree.Power, base, exponent)
}

// unknownFunction suggests the function that was probably meant, or else a missing *.
func unknownFunction(t token) *Error {
	lower, guess := strings.ToLower(t.text), ""
	for _, f := range Functions() {
		if before, ok := strings.CutSuffix(lower, f.Name); ok && len([]rune(before)) <= 2 && len(f.Name) > 2 {
			return fault(t, "there is no function %s; did you mean %s*%s(…)?", t.text, string([]rune(t.text)[:len([]rune(before))]), f.Name)
		}
		if (strings.HasPrefix(lower, f.Name) || strings.HasPrefix(f.Name, lower)) && len(f.Name) > len(guess) {
			guess = f.Name
		}
	}
	if guess != "" {
		return fault(t, "there is no function %s; did you mean %s?", t.text, guess)
	}
	return fault(t, "there is no function %s; to multiply by a parameter of that name, write %[1]s*(…)", t.text)
}
