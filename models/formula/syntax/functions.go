package syntax

import (
	"math"
	"slices"
	"strings"

	"github.com/pithfit/pith/models/formula/tree"
)

// elementary maps any spelling of an elementary function to its name in Functions, or returns "". These are
// the names that nobody would write before a value, or before (x) =, and mean anything else. The other
// functions, such as y0 and k1, share their names with everyday parameters.
func elementary(written string) string {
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
	f, named := tree.Named(lower)
	if named && f <= tree.Max || lower == "ln" || lower == "pow" || reciprocalOf(strings.TrimPrefix(lower, "a")) != "" {
		return lower
	}
	return ""
}

func reciprocalOf(name string) string {
	switch name {
	case "sec", "sech":
		return "cos" + name[3:]
	case "csc", "csch":
		return "sin" + name[3:]
	case "cot", "coth":
		return "tan" + name[3:]
	}
	return ""
}

// IsFunction reports whether a name before a bracket is a call, and not a factor.
func IsFunction(written string) bool {
	return elementary(written) != "" || dialect(written) != nil || isIntegral(written)
}

// call builds the call of the function named by t, in terms of the functions that a tree knows.
func call(t token, arguments []argument) (*tree.Node, *Error) {
	if s := inSpreadsheet(t.text); s != nil && t.spreadsheet {
		return s.call(t, arguments)
	}
	if s := dialect(t.text); s != nil {
		return s.call(t, arguments)
	}
	var args []*tree.Node
	for _, a := range arguments {
		if a.label.text != "" {
			return nil, fault(a.label, "%s takes no named values", t.text)
		}
		args = append(args, a.value)
	}
	return callElementary(t, args)
}

func callElementary(t token, args []*tree.Node) (*tree.Node, *Error) {
	name := elementary(t.text)
	switch {
	case name == "min" || name == "max":
		if len(args) < 2 {
			return nil, fault(t, "%s takes two or more values, as in %[1]s(x, a)", t.text)
		}
		f, _ := tree.Named(name)
		return folded(f, args), nil
	case name == "pow":
		if len(args) != 2 {
			return nil, fault(t, "%s takes two values, as in %[1]s(x, b)", t.text)
		}
		return power(args[0], args[1]), nil
	case strings.EqualFold(t.text, "heaviside") && len(args) == 2:
		return heaviside(args[0], args[1]), nil
	case len(args) != 1:
		return nil, fault(t, "%s takes one value, not %d; a decimal is written with a point", t.text, len(args))
	case name == "ln":
		return tree.Apply(tree.Log, args[0]), nil
	case name == "sinc" && t.library == "sp":
		return nil, fault(t, "sp may be SciPy or SymPy, whose sinc differ; write sinc(pi*u) for SciPy's, or sinc(u)")
	case name == "sinc" && !slices.Contains([]string{"", "sympy", "sym"}, t.library): // sin(πu)/πu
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

// toMultiply ends a message whose first argument is a name that stands before a bracket.
const toMultiply = "to multiply by a parameter of that name, write %[1]s*(…)"

// folded applies a function of two values to any number of them.
func folded(f tree.Func, args []*tree.Node) *tree.Node {
	result := args[0]
	for _, arg := range args[1:] {
		result = tree.Apply2(f, result, arg)
	}
	return result
}

// heaviside is NumPy's, which is told its value at zero.
func heaviside(u, atZero *tree.Node) *tree.Node {
	switch {
	case atZero.Is(1):
		return tree.Apply(tree.Step, u)
	case atZero.Is(0):
		return tree.Apply2(tree.Greater, u, tree.Num(0))
	case atZero.Is(0.5):
		return tree.Over(tree.Plus(tree.Num(1), tree.Apply(tree.Sign, u)), tree.Num(2))
	}
	return tree.Plus(heaviside(u, tree.Num(0)), tree.Times(atZero, tree.Apply2(tree.Equal, u, tree.Num(0))))
}

func power(base, exponent *tree.Node) *tree.Node {
	if base.Is(math.E) {
		return tree.Apply(tree.Exp, exponent)
	}
	return tree.Join(tree.Power, base, exponent)
}

// unknownFunction suggests the function that was probably meant. A product would fit, and be another curve, so one
// is suggested only if the formula shows that the name is a parameter.
func unknownFunction(t token, formula []token) *Error {
	lower, guess := strings.ToLower(t.text), ""
	switch {
	case standsAlone(t.text, formula):
		return fault(t, "there is no function %s; "+toMultiply, t.text)
	case slices.Contains([]string{"wofz", "faddeeva"}, lower):
		return fault(t, "there are no complex numbers; for the Voigt profile, write voigt(x-x0, sigma, gamma)")
	case slices.Contains([]string{"select", "case_when", "switch"}, lower):
		return fault(t, "there is no function %s; write pieces as in ifelse(x<a, u, ifelse(x<b, v, w))", t.text)
	}
	if factor, function, ok := runTogether(t.text); ok {
		return fault(t, "there is no function %s; did you mean %s*%s(…)?", t.text, factor, function)
	}
	for _, f := range Functions() {
		if (strings.HasPrefix(lower, f.Name) || strings.HasPrefix(f.Name, lower)) && len(f.Name) > len(guess) {
			guess = f.Name
		}
	}
	if guess != "" {
		return fault(t, "there is no function %s; did you mean %s?", t.text, guess)
	}
	return fault(t, "there is no function %s; write out what it stands for", t.text)
}

// standsAlone reports whether a name is also written with no bracket after it.
func standsAlone(text string, formula []token) bool {
	for i, t := range formula {
		if t.kind == name && t.text == text && (i+1 == len(formula) || !formula[i+1].is("(")) {
			return true
		}
	}
	return false
}

// runTogether reads a name such as aexp or A1sin as a letter and an everyday function.
func runTogether(text string) (factor, function string, ok bool) {
	if slices.Contains([]string{"dexp", "pexp", "qexp", "rexp"}, text) { // R's exponential distribution
		return "", "", false
	}
	for _, function := range strings.Fields("exp log sqrt sin cos tan sinh cosh tanh") {
		at := len(text) - len(function)
		if at > 0 && strings.EqualFold(text[at:], function) && len([]rune(strings.TrimRight(text[:at], "0123456789"))) == 1 {
			return text[:at], function, true
		}
	}
	return "", "", false
}

// Function is a line of the function reference.
type Function struct {
	Name  string
	Usage string
	About string
}

// Functions lists the functions of the formula language.
func Functions() []Function {
	one := func(name, about string) Function { return Function{name, name + "(u)", about} }
	bessel := func(name, about string) Function { return Function{name, name + "(n, u)", about} }
	return []Function{
		one("exp", "e to the power u; also e^u"), one("expm1", "exp(u) − 1, accurate for small u"),
		one("log", "natural logarithm"), one("ln", "natural logarithm"),
		one("log10", "logarithm to base 10"), one("log2", "logarithm to base 2"),
		one("log1p", "log(1 + u), accurate for small u"),
		one("sqrt", "square root"), {"pow", "pow(u, v)", "u to the power v; also u^v"},
		one("abs", "absolute value"), one("sign", "−1, 0 or 1"), one("step", "0 below zero, and 1 from zero up"),
		{"min", "min(u, v)", "the smaller"}, {"max", "max(u, v)", "the larger"},
		{"clip", "clip(u, low, high)", "u, kept between two limits"},
		{"ifelse", "ifelse(u < v, a, b)", "a where the condition holds, and b elsewhere"},
		{"integral", "integral(f, u, low, high)", "the integral of f over u; an end may be inf or -inf"},
		one("sin", "sine, of radians"), one("cos", "cosine"), one("tan", "tangent"),
		one("sec", "1/cos(u)"), one("csc", "1/sin(u)"), one("cot", "1/tan(u)"),
		one("asin", "inverse sine"), one("acos", "inverse cosine"), one("atan", "inverse tangent"),
		one("asec", "acos(1/u)"), one("acsc", "asin(1/u)"), one("acot", "atan(1/u)"),
		one("sinh", "hyperbolic sine"), one("cosh", "hyperbolic cosine"), one("tanh", "hyperbolic tangent"),
		one("sech", "1/cosh(u)"), one("csch", "1/sinh(u)"), one("coth", "1/tanh(u)"),
		one("asinh", "inverse hyperbolic sine"), one("acosh", "inverse hyperbolic cosine"),
		one("atanh", "inverse hyperbolic tangent"),
		one("asech", "acosh(1/u)"), one("acsch", "asinh(1/u)"), one("acoth", "atanh(1/u)"),
		one("sinc", "sin(u)/u, and 1 at zero"), one("erf", "error function"), one("erfc", "1 − erf(u)"),
		one("gamma", "gamma function"), one("lgamma", "log(abs(gamma(u)))"), one("expit", "1/(1 + exp(−u))"),
		{"normcdf", "normcdf(u, mean, sd)", "normal distribution function; the standard one if given u alone"},
		{"normpdf", "normpdf(u, mean, sd)", "normal density"},
		{"voigt", "voigt(u, sigma, gamma)", "Voigt profile of area 1: Gaussian sd sigma, Lorentzian half-width gamma"},
		one("lambertw", "Lambert's W: the w ≥ −1 with w·exp(w) = u"), one("lambertwm1", "its branch with w ≤ −1"),
		bessel("besselj", "Bessel function of the first kind, of order n"),
		bessel("bessely", "Bessel function of the second kind"),
		bessel("besseli", "modified Bessel function of the first kind"),
		bessel("besselk", "modified Bessel function of the second kind"),
		bessel("besselie", "besseli(n, u)·exp(−abs(u))"), bessel("besselke", "besselk(n, u)·exp(u)"),
	}
}
