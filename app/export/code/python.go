package code

import (
	"fmt"
	"strings"

	"github.com/pithfit/pith/models/formula/tree"
)

const pythonKeywords = "False None True and as assert async await break class continue def del elif else except " +
	"finally for from global if import in is lambda nonlocal not or pass raise return try while with yield"

// pythonIntegral takes what has overflowed to inf/inf for 0.
const pythonIntegral = `def _integral(f, low, high):
    def finite(u):
        with np.errstate(all='ignore'):
            return np.nan_to_num(f(np.float64(u)), nan=0.0)
    return integrate.quad(finite, low, high, epsabs=0, epsrel=1e-10, limit=200)[0]


`

func (c *curve) pythonNotation() *notation {
	n := c.notation(grammar{pi: "np.pi", power: "**", prefix: "np.", truth: "(1.0*(%s))"}, map[tree.Func]string{
		tree.Asin: "np.arcsin(%s)", tree.Acos: "np.arccos(%s)", tree.Atan: "np.arctan(%s)",
		tree.Asinh: "np.arcsinh(%s)", tree.Acosh: "np.arccosh(%s)", tree.Atanh: "np.arctanh(%s)",
		tree.Step: "np.heaviside(%s, 1.0)", tree.Sinc: "np.sinc((%s)/np.pi)",
		tree.Min: "np.minimum(%s, %s)", tree.Max: "np.maximum(%s, %s)",
		tree.Erf: "special.erf(%s)", tree.Erfc: "special.erfc(%s)", tree.NormCDF: "special.ndtr(%s)",
		tree.Gamma: "special.gamma(%s)", tree.Lgamma: "special.gammaln(%s)",
		tree.LambertW: "special.lambertw(%s).real", tree.LambertWLower: "special.lambertw(%s, -1).real",
		tree.BesselJ: "special.jv(%s, %s)", tree.BesselY: "special.yv(%s, %s)",
		tree.BesselI: "special.iv(%s, %s)", tree.BesselK: "special.kv(%s, %s)",
		tree.BesselIScaled: "special.ive(%s, %s)", tree.BesselKScaled: "special.kve(%s, %s)",
		tree.Voigt:  "special.voigt_profile(%s, %s, %s)",
		tree.IfElse: "np.where(%s, %s, %s)", tree.And: "(%s) & (%s)", tree.Or: "(%s) | (%s)",
	})
	n.integral, n.infinity = "_integral(lambda %[2]s: %[1]s, %[3]s, %[4]s)", "np.inf"
	return n
}

// pythonHead is the imports and the helpers that some code needs.
func pythonHead(code string) string {
	head := "import numpy as np\n"
	if strings.Contains(code, "_integral(") || strings.Contains(code, "integrate.") {
		head += "from scipy import integrate\n"
	}
	if strings.Contains(code, "special.") {
		head += "from scipy import special\n"
	}
	if head += "\n\n"; strings.Contains(code, "_integral(") {
		head += pythonIntegral
	}
	return head
}

func (c *curve) python() string {
	n := c.pythonNotation()
	root := c.asymptotic(c.computable(), farArgument)
	body := n.write(root)
	if !root.Varies {
		body = fmt.Sprintf("np.full_like(%s, %s)", c.variables[0], body)
	}
	if calls(root, tree.Integral) { // which takes one row at a time
		body = fmt.Sprintf("np.vectorize(lambda %s: %s, otypes=[float])(%[1]s)", strings.Join(c.variables, ", "), body)
	}
	text := "def model(" + strings.Join(c.variables, ", ") + "):\n"
	for i, x := range c.variables {
		if labels := c.labels[i]; labels != nil {
			text += fmt.Sprintf("    %s = np.vectorize(lambda label: [%s].index(str(label)), otypes=[float])(%[1]s)\n", x, quotedLabels(labels))
			continue
		}
		text += fmt.Sprintf("    %s = np.asarray(%[1]s, dtype=float)\n", x)
	}
	text += assignments(root, "    %s = %s", c.parameters)
	if calls(root, tree.IfElse) {
		text += "    with np.errstate(all='ignore'):\n    "
	}
	return c.comments("#") + pythonHead(body) + c.named(text+"    return "+body+"\n", pythonKeywords)
}
