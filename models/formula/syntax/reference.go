package syntax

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
