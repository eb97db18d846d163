package code

import (
	"fmt"
	"strings"

	"github.com/pithfit/pith/models/formula/tree"
)

const rKeywords = "if else repeat while function for next break in TRUE FALSE NULL Inf NaN NA"

// rHelpers are the functions that base R lacks. No parameter's name starts with a point.
var rHelpers = []helper{
	{".integral", `function(f, low, high) { # what has overflowed to Inf/Inf is taken for 0
    finite <- function(u) vapply(u, function(at) { v <- f(at); if (is.nan(v)) 0 else v }, 0)
    if (low == high) 0 else integrate(finite, low, high, rel.tol = 1e-10, abs.tol = 0, subdivisions = 1000, stop.on.error = FALSE)$value
  }`},
	{".step", "function(u) as.numeric(u >= 0)"},
	{".sinc", "function(u) ifelse(u == 0, 1, sin(u)/u)"},
	{".erf", "function(u) sign(u)*pchisq(2*u^2, 1)"},
	{".erfc", "function(u) 2*pnorm(-sqrt(2)*u)"},
	{".besselj", `function(n, u) {
    ifelse(u < 0, (-1)^n, 1)*ifelse(abs(u) > 1e4, Re(.hankel(n, abs(u))), besselJ(pmin(abs(u), 1e4), n))
  }`},
	{".bessely", "function(n, u) ifelse(u > 1e4, Im(.hankel(n, u)), besselY(pmin(u, 1e4), n))"},
	{".hankel", `function(n, u) { # J + iY for a large u, where R's own give 0
    u <- pmax(u, 1e4)
    s <- 1
    for (k in 20:1) s <- 1 + s*1i*(4*n^2 - (2*k - 1)^2)/(8*k*u)
    sqrt(2/(pi*u))*exp(1i*u)*exp(-1i*pi*(n/2 + 0.25))*s
  }`},
	{".besseli", "function(n, u, ...) ifelse(u < 0, (-1)^n, 1)*besselI(abs(u), n, ...)"},
	{".lambertw", `function(u) {
    s <- sqrt(exp(1)*u + 1)
    ifelse(abs(u) < 1e-9, u*exp(-u), .newton((1 - 1/s)*log1p(s), u))
  }`},
	{".lambertwm1", `function(u) {
    s <- -1 - log(-u)
    .newton(-1 - sqrt(2*s) - 0.75*s, u)
  }`},
	{".newton", `function(w, u) {
    for (i in 1:5) w <- (1 + log(u/w))/(1 + 1/w)
    w
  }`},
	{".voigt", `function(u, sigma, gamma) {
    p <- u/(sigma*sqrt(2))
    q <- gamma/(sigma*sqrt(2))
    w <- 2*exp(pmin(q, 2*pi)^2 - p^2)*cos(2*p*q)/(1 + exp(4*pi*q))*(q < 2*pi)
    for (k in -13:13) {
      t <- (p + 0.25) %% 0.5 + k/2
      w <- w + exp(-t^2)*q/((p - t)^2 + q^2)/(2*pi)
    }
    w/(sigma*sqrt(2*pi))
  }`},
}

func (c *curve) rNotation() *notation {
	n := c.notation(grammar{pi: "pi", power: "^", truth: "as.numeric(%s)"}, map[tree.Func]string{
		tree.Min: "pmin(%s, %s)", tree.Max: "pmax(%s, %s)", tree.NormCDF: "pnorm(%s)",
		tree.Step: ".step(%s)", tree.Sinc: ".sinc(%s)", tree.Erf: ".erf(%s)", tree.Erfc: ".erfc(%s)",
		tree.LambertW: ".lambertw(%s)", tree.LambertWLower: ".lambertwm1(%s)", tree.Voigt: ".voigt(%s, %s, %s)",
		tree.BesselJ: ".besselj(%s, %s)", tree.BesselY: ".bessely(%s, %s)",
		tree.BesselI: ".besseli(%s, %s)", tree.BesselIScaled: ".besseli(%s, %s, TRUE)",
		tree.BesselK: "besselK(%[2]s, %[1]s)", tree.BesselKScaled: "besselK(%[2]s, %[1]s, TRUE)",
		tree.And: "(%s) & (%s)", tree.Or: "(%s) | (%s)",
	})
	n.number, n.integral, n.infinity = tree.Decimal, ".integral(function(%[2]s) %[1]s, %[3]s, %[4]s)", "Inf"
	return n
}

func (c *curve) r() string {
	n := c.rNotation()
	root := c.asymptotic(c.computable(), farArgument)
	body := n.write(root)
	if !root.Varies {
		body = fmt.Sprintf("rep(%s, length(%s))", body, c.variables[0])
	}
	if calls(root, tree.Integral) && root.Varies { // which takes one row at a time
		body = fmt.Sprintf("mapply(function(%s) %s, %[1]s)", strings.Join(c.variables, ", "), body)
	}
	if calls(root, tree.IfElse) { // both branches are computed
		body = "suppressWarnings(" + body + ")"
	}
	text := ""
	for i, x := range c.variables {
		if labels := c.labels[i]; labels != nil {
			text += fmt.Sprintf("  %s <- match(as.character(%[1]s), c(%s)) - 1\n", x, quotedLabels(labels))
			continue
		}
		text += fmt.Sprintf("  %s <- as.numeric(%[1]s)\n", x) // whole numbers are read as integers, whose products overflow
	}
	text += assignments(root, "  %s <- %s", c.parameters) + "  " + body + "\n}\n"
	head := "model <- function(" + strings.Join(c.variables, ", ") + ") {\n"
	return c.comments("#") + head + definitions(rHelpers, "  %s <- %s\n", body) + c.named(text, rKeywords)
}
