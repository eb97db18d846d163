package code

import (
	"math"
	"strings"

	"github.com/pithfit/pith/models/formula/tree"
)

const gnuplotKeywords = "pi I NaN Inf eq ne sum if else do while"

// gnuplotHelpers are the functions that gnuplot lacks, or computes with too few digits or an error on underflow.
// hankel(n, z) is K(n, z)·exp(z), from an integral by the trapezium rule, and series is that of J or I.
var gnuplotHelpers = []helper{
	{"log2", "(u) = log(u)/log(2.0)"},
	{"sign", "(u) = real(sgn(u))"},
	{"step", "(u) = u >= 0 ? 1.0 : 0.0"},
	{"sinc", "(u) = u == 0 ? 1.0 : sin(u)/u"},
	{"min", "(u, v) = real(u < v ? u : v)"},
	{"max", "(u, v) = real(u > v ? u : v)"},
	{"expm1", "(u) = abs(u) < 1 ? 2*exp(u/2)*sinh(u/2) : exp(u) - 1"},
	{"arcsinh", "(u) = sgn(u)*(abs(u) > 1 ? asinh(abs(u)) : log1p(abs(u) + u*u/(1 + sqrt(1 + u*u))))"},
	{"arctanh", "(u) = log1p(2*u/(1 - u))/2"},
	{"log1p", "(u) = 1 + u == 1 ? u : log(1 + u)*u/((1 + u) - 1)"},
	{"normcdf", "(u) = erfc0(-u/sqrt(2.0))/2"},
	{"erfc0", "(u) = u > 26.5 ? 0.0 : erfc(u)"},
	{"lambertw0", "(u) = abs(u) < 1e-9 ? u*exp(-u) : newton(lambertguess(sqrt(exp(1)*u + 1)), u, 5)"},
	{"lambertguess", "(s) = (1 - 1/s)*log(1 + s)"},
	{"lambertwm1", "(u) = newton(-1 - sqrt(-2 - 2*log(-u)) + 0.75*(1 + log(-u)), u, 5)"},
	{"newton", "(w, u, n) = n == 0 ? w : newton((1 + log(u/w))/(1 + 1/w), u, n - 1)"},
	{"voigtprofile", "(u, s, g) = faddeevareal(u/(s*sqrt(2.0)), g/(s*sqrt(2.0)))/(s*sqrt(2*pi))"},
	{"faddeevareal", "(p, q) = (q < 2*pi ? 2*exp(q*q - p*p)*cos(2*p*q)/(1 + exp(4*pi*q)) : 0) + " +
		"(sum [k=-13:13] faddeevaterm(p, q, p + 0.25 - floor(2*p + 0.5)/2.0 + k/2.0))"},
	{"faddeevaterm", "(p, q, t) = exp(-t*t)*q/((p - t)**2 + q*q)/(2*pi)"},
	{"besselj", "(n, u) = n == int(n) ? wholej(int(n), u) : u < 2 + n/2 ? series(n, u, -1, 0) : real(outgoing(n, u))"},
	{"wholej", "(n, u) = n > 0 && abs(u) < 2 ? sgn(u)**n*series(n, abs(u), -1, 0) : besjn(n, u)"},
	{"bessely", "(n, u) = n == int(n) ? besyn(int(n), u) : imag(outgoing(n, u))"},
	{"outgoing", "(n, u) = 2/pi*exp({0,1}*(u - pi*(n + 1)/2))*hankel(abs(n), {0,-1}*u)"},
	{"besseli", "(n, u) = besselie(n, u)*exp(abs(u))"},
	{"besselie", "(n, u) = n == int(n) ? (u < 0 ? (-1)**int(n) : 1)*series(abs(n), abs(u), 1, -abs(u)) : " +
		"series(n, u, 1, -u)"},
	{"besselk", "(n, u) = besselke(n, u)*exp(-u)"},
	{"besselke", "(n, u) = real(hankel(abs(n), u))"},
	{"series", "(n, u, s, e) = u == 0 ? real(n == 0) : sum [k=0:int(u + abs(n)) + 30] " +
		"s**k*(k + n < 0 ? sgn(gamma(k + n + 1)) : 1)*exp(e + (2*k + n)*log(u/2) - lgamma(k + 1) - lgamma(k + n + 1))"},
	{"hankel", "(n, z) = sqrt(pi/(2*z))/10*(sum [k=-900:60] " +
		"exp((n + 0.5)*k/10 - exp(k/10.0) - lgamma(n + 0.5))*(1 + exp(k/10.0)/(2*z))**(n - 0.5))"},
}

// gnuplot keeps every value a real number. It would divide integers as such, and gives a negative number to any
// power but an integer an imaginary part.
func (c *curve) gnuplot() string {
	n := c.notation(grammar{pi: "pi", power: "**", truth: "real(%s)"}, map[tree.Func]string{
		tree.Asinh: "arcsinh(%s)", tree.Atanh: "arctanh(%s)", tree.Erfc: "erfc0(%s)",
		tree.LambertW: "lambertw0(%s)", tree.Voigt: "voigtprofile(%s, %s, %s)",
		tree.IfElse: "(%s ? %s : %s)",
	})
	n.variable = func(i int) string { return "real(" + c.variables[i] + ")" }
	n.raise = func(power *tree.Node) string {
		base, exponent := n.operand(power.A, tree.AsAtom), n.operand(power.B, tree.AsAtom)
		switch value := c.constant(power.B); {
		case power.B.Varies:
			return "real(" + base + "**" + exponent + ")"
		case value != math.Trunc(value) || math.Abs(value) > math.MaxInt32:
		case power.B.Op == tree.Number && value >= 0:
			exponent = tree.Decimal(value)
		default:
			exponent = "int(" + n.write(power.B) + ")"
		}
		return base + "**" + exponent
	}
	root := c.finite(c.asymptotic(c.computable(), farArgument))
	body := n.write(root)
	text := assignments(root, "%s = %s", c.parameters) + "model(" + strings.Join(c.variables, ", ") + ") = " + body + "\n"
	return c.comments("#") + definitions(gnuplotHelpers, "%s%s\n", body) + c.named(text, gnuplotKeywords)
}
