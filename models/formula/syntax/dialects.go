package syntax

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/special"
)

// dialect finds a function that is not elementary, under its name in NumPy, SciPy, R, MATLAB, gnuplot or a
// spreadsheet. It returns nil if there is none.
func dialect(written string) *signature {
	lower := strings.ToLower(written)
	if s := cmp.Or(besselNamed(written), normalNamed(lower), selfStarting(lower), spreadsheetNamed(lower)); s != nil {
		return s
	}
	if at := slices.Index(relations, written); at >= 0 {
		return direct(tree.Less+tree.Func(at), "lhs rhs")
	}
	switch lower {
	case "expm1":
		return direct(tree.Expm1, "x")
	case "log1p":
		return direct(tree.Log1p, "x")
	case "lgamma", "gammaln", "loggamma", "lngamma":
		return direct(tree.Lgamma, "x/z")
	case "voigt_profile", "voigtprofile", "vp":
		return direct(tree.Voigt, "x sigma gamma")
	case "voigt":
		return &signature{"x sigma gamma [x0]", voigt}
	case "lambertw", "productlog":
		return &signature{"z/x [k/b/branch]", lambert}
	case "lambertw0", "lambertwp", "lambert_w0":
		return direct(tree.LambertW, "x")
	case "lambertwm1", "lambertwn", "lambert_wm1":
		return direct(tree.LambertWLower, "x")
	case "ifelse", "if_else", "fifelse", "where", "if", "iif":
		return direct(tree.IfElse, "test/condition yes/true no/false")
	case "ifs":
		return &signature{"condition value …", firstThatHolds}
	case "and", "logical_and":
		return composed("a b …", func(v []*tree.Node) *tree.Node { return folded(tree.And, v) })
	case "or", "logical_or":
		return composed("a b …", func(v []*tree.Node) *tree.Node { return folded(tree.Or, v) })
	case "not", "logical_not":
		return composed("x", func(v []*tree.Node) *tree.Node { return tree.Apply2(tree.Equal, v[0], tree.Num(0)) })
	case "pmin", "fmin":
		return direct(tree.Min, "a b")
	case "pmax", "fmax":
		return direct(tree.Max, "a b")
	case "clip":
		return composed("x/a low/a_min/min high/a_max/max", func(v []*tree.Node) *tree.Node {
			return tree.Apply2(tree.Min, tree.Apply2(tree.Max, v[0], v[1]), v[2])
		})
	case "expit", "plogis":
		return composed(distribution, func(v []*tree.Node) *tree.Node {
			return tree.Over(tree.Num(1), tree.Plus(tree.Num(1), tree.Apply(tree.Exp, tree.Negative(standardised(v)))))
		})
	case "real", "as.numeric", "as.double", "double", "float": // every value is already a real number
		return composed("x", func(v []*tree.Node) *tree.Node { return v[0] })
	}
	if written == "Re" || written == asIs {
		return dialect("real")
	}
	return nil
}

func composed(places string, build func(values []*tree.Node) *tree.Node) *signature {
	return &signature{places, func(_ token, values []*tree.Node) (*tree.Node, *Error) { return build(values), nil }}
}

func direct(f tree.Func, places string) *signature {
	return composed(places, func(values []*tree.Node) *tree.Node {
		var operands [3]*tree.Node
		copy(operands[:], values)
		return tree.Apply3(f, operands[0], operands[1], operands[2])
	})
}

// voigt also takes the centre as R's does, in the second of four places.
func voigt(_ token, v []*tree.Node) (*tree.Node, *Error) {
	if v[3] != nil {
		return tree.Apply3(tree.Voigt, tree.Minus(v[0], v[1]), v[2], v[3]), nil
	}
	return tree.Apply3(tree.Voigt, v[0], v[1], v[2]), nil
}

// lambert takes the branch second, as SciPy does, or first, as MATLAB does.
func lambert(t token, values []*tree.Node) (*tree.Node, *Error) {
	u, branch := values[0], values[1]
	if branch != nil && !branch.Fixed() {
		u, branch = branch, u
	}
	switch {
	case branch == nil || branch.Is(0):
		return tree.Apply(tree.LambertW, u), nil
	case branch.Fixed() && branch.Constant() == -1:
		return tree.Apply(tree.LambertWLower, u), nil
	}
	return nil, fault(t, "only the branches 0 and -1 of %s are real", t.text)
}

// distribution is the places of a distribution's function.
const distribution = "x/q [mean/mu/loc/location] [sd/sigma/scale]"

// standardised is (x − mean)/sd, from the values in those places.
func standardised(v []*tree.Node) *tree.Node {
	u := v[0]
	if v[1] != nil {
		u = tree.Minus(u, v[1])
	}
	if v[2] != nil {
		u = tree.Over(u, v[2])
	}
	return u
}

func normalNamed(lower string) *signature {
	switch lower {
	case "normcdf", "norm.cdf", "ndtr", "pnorm":
		return &signature{distribution + " [lower.tail]", func(t token, v []*tree.Node) (*tree.Node, *Error) {
			lowerTail, err := flag(t, v[3], true)
			if !lowerTail {
				return tree.Apply(tree.NormCDF, tree.Negative(standardised(v))), err
			}
			return tree.Apply(tree.NormCDF, standardised(v)), err
		}}
	case "norm.sf":
		return composed(distribution, func(v []*tree.Node) *tree.Node {
			return tree.Apply(tree.NormCDF, tree.Negative(standardised(v)))
		})
	case "normpdf", "norm.pdf", "dnorm":
		return composed(distribution, func(v []*tree.Node) *tree.Node {
			two := tree.Num(2)
			bell := tree.Apply(tree.Exp, tree.Over(tree.Negative(tree.Join(tree.Power, standardised(v), two)), two))
			area := tree.Apply(tree.Sqrt, tree.Times(two, tree.Pi()))
			if v[2] != nil { // the density is even in sd, so that its sign cannot be traded with an amplitude's
				area = tree.Times(tree.Apply(tree.Abs, v[2]), area)
			}
			return tree.Over(bell, area)
		})
	}
	return nil
}

// besselNamed reads a name as a kind, j, y, i or k, with a prefix or a suffix that says where the order is.
func besselNamed(written string) *signature {
	lower := strings.ToLower(written)
	if lower == "spherical_jn" {
		return &signature{"n z/x", spherical}
	}
	rest, long := strings.CutPrefix(lower, "bessel")
	if !long {
		rest = strings.TrimPrefix(rest, "bes")
	}
	rest, scaled := strings.CutSuffix(strings.TrimPrefix(rest, "_"), "e")
	if rest == "" {
		return nil
	}
	kinds := map[byte]tree.Func{'j': tree.BesselJ, 'y': tree.BesselY, 'i': tree.BesselI, 'k': tree.BesselK}
	f, known := kinds[rest[0]]
	if !known || scaled && scaledBessel(f) == f {
		return nil
	}
	if scaled {
		f = scaledBessel(f)
	}
	switch suffix := rest[1:]; {
	case suffix == "0" || suffix == "1":
		return &signature{"x", besselOfOrder(f, float64(suffix[0]-'0'))}
	case suffix == "n" || suffix == "v":
		return &signature{"n/v x/z", bessel(f, 0)}
	case suffix == "" && long && written == "bessel"+strings.ToUpper(rest): // R's
		return &signature{"x nu [expon.scaled]", bessel(f, 1)}
	case suffix == "" && long:
		return &signature{"nu x/z [scale]", bessel(f, 0)}
	}
	return nil
}

func scaledBessel(f tree.Func) tree.Func {
	switch f {
	case tree.BesselI:
		return tree.BesselIScaled
	case tree.BesselK:
		return tree.BesselKScaled
	}
	return f
}

// bessel takes the order from one of the first two places. Languages differ on which, so if only one of the two
// varies with x, that is the argument.
func bessel(f tree.Func, orderAt int) builder {
	return func(t token, v []*tree.Node) (*tree.Node, *Error) {
		order, u := v[orderAt], v[1-orderAt]
		if order.Varies {
			order, u = u, order
		}
		if order.Varies {
			return nil, fault(t, "the order of %s cannot depend on x", t.text)
		}
		if order.Fixed() && !(math.Abs(order.Constant()) < special.MostOrder) {
			return nil, fault(t, "the order of %s must be less than %d in size", t.text, special.MostOrder)
		}
		if len(v) > 2 {
			if scaled, err := flag(t, v[2], false); scaled || err != nil {
				return tree.Apply2(scaledBessel(f), order, u), err
			}
		}
		return tree.Apply2(f, order, u), nil
	}
}

// besselOfOrder builds j0, k1 and the like. People call their parameters y0, I0 and k1 too, so one that has
// no amplitude before it and a sum for its argument, as in y0(1 − u), is more likely a product.
func besselOfOrder(f tree.Func, order float64) builder {
	return func(t token, v []*tree.Node) (*tree.Node, *Error) {
		everyday := t.library == "" && len(t.text) == 2 && t.text[0] != 'j'
		if everyday && v[0].IsSum() && (!t.multiplied || v[0].A.Is(1) || v[0].B.Is(1)) {
			const advice = "%s could be a Bessel function; write %s(%v, …) for that or, " + toMultiply
			return nil, fault(t, advice, t.text, f, order)
		}
		return tree.Apply2(f, tree.Num(order), v[0]), nil
	}
}

// spherical is √(π/2u)·J(n + ½, u).
func spherical(t token, v []*tree.Node) (*tree.Node, *Error) {
	cylindrical, err := bessel(tree.BesselJ, 0)(t, v)
	if err != nil {
		return nil, err
	}
	order, u := tree.Plus(cylindrical.A, tree.Num(0.5)), cylindrical.B
	root := tree.Apply(tree.Sqrt, tree.Over(tree.Pi(), tree.Times(tree.Num(2), u)))
	return tree.Times(root, tree.Apply2(tree.BesselJ, order, u)), nil
}

// selfStarting finds one of R's self-starting models, or returns nil.
func selfStarting(lower string) *signature {
	switch lower {
	case "ssasymp":
		return defined("input Asym R0 lrc", "Asym + (R0-Asym)*exp(-exp(lrc)*input)")
	case "ssasympoff":
		return defined("input Asym lrc c0", "Asym*(1 - exp(-exp(lrc)*(input-c0)))")
	case "ssasymporig":
		return defined("input Asym lrc", "Asym*(1 - exp(-exp(lrc)*input))")
	case "ssbiexp":
		return defined("input A1 lrc1 A2 lrc2", "A1*exp(-exp(lrc1)*input) + A2*exp(-exp(lrc2)*input)")
	case "ssfol":
		return defined("Dose input lKe lKa lCl",
			"Dose*exp(lKe+lKa-lCl)*(exp(-exp(lKe)*input) - exp(-exp(lKa)*input))/(exp(lKa) - exp(lKe))")
	case "ssfpl":
		return defined("input A B xmid scal", "A + (B-A)/(1 + exp((xmid-input)/scal))")
	case "ssgompertz":
		return defined("x Asym b2 b3", "Asym*exp(-b2*b3^x)")
	case "sslogis":
		return defined("input Asym xmid scal", "Asym/(1 + exp((xmid-input)/scal))")
	case "ssmicmen":
		return defined("input Vm K", "Vm*input/(K + input)")
	case "ssweibull":
		return defined("x Asym Drop lrc pwr", "Asym - Drop*exp(-exp(lrc)*x^pwr)")
	}
	return nil
}
