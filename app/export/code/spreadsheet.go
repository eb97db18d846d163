package code

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/registry/lazy"
)

// longestCellFormula is Excel's limit, in characters.
const longestCellFormula = 8192

func (c *curve) spreadsheet() (string, error) {
	const overflows = 700 // as an exponent
	root := c.finite(c.asymptotic(c.computable(), overflows))
	for call := range root.Walk() {
		if call.Op == tree.Call && call.Func.IsBessel() && math.Mod(c.constant(call.A), 1) != 0 {
			return "", errors.New("a spreadsheet has Bessel functions of whole orders only; choose another language")
		}
	}
	n := c.notation(grammar{pi: "PI()", power: "^", truth: "IF(%s,1,0)", minusFirst: true}, cellFunctions())
	n.number, n.longest = cellNumber, longestCellFormula
	n.variable = func(i int) string {
		if c.labels[i] != nil {
			return c.cellCode(i)
		}
		return cellOf(i, c.axes[i])
	}
	n.special = func(test *tree.Node) string {
		if column, label, found := c.comparedLabel(test); found && test.Calls(tree.Equal) {
			return cellIs(column, label)
		}
		return ""
	}
	body := strings.NewReplacer(" ", "", keptSpace, " ").Replace(c.onlyForLabels(root, n.write(c.forCell(root))))
	if n.tooLong || len(body) >= longestCellFormula {
		return "", errors.New("the formula is past a spreadsheet's limit of 8,192 characters")
	}
	return "=" + body + "\n", nil
}

func cellNumber(v float64) string { return strings.ToUpper(tree.Decimal(v)) }

func cellFunctions() map[tree.Func]string {
	formats := map[tree.Func]string{
		tree.Log: "LN(%s)", tree.Log2: "LOG(%s,2)", tree.Min: "MIN(%s,%s)", tree.Max: "MAX(%s,%s)",
		tree.Step: "IF(%s>=0,1,0)", tree.Sinc: "IF(%s=0,1,SIN(%[1]s)/(%[1]s))",
		tree.Expm1: "(TANH((%s)/2)*(EXP(%[1]s)+1))", tree.NormCDF: "(ERFC(-(%s)/SQRT(2))/2)",
		tree.Log1p:   "IF(ABS(%s)<0.001,(%[1]s)*(1-(%[1]s)*(1/2-(%[1]s)*(1/3-(%[1]s)/4))),LN(1+(%[1]s)))",
		tree.Lgamma:  "IF(%s>0,GAMMALN(%[1]s),LN(PI()/ABS(SIN(PI()*(%[1]s))))-GAMMALN(1-(%[1]s)))",
		tree.BesselJ: "BESSELJ(%[2]s,%[1]s)", tree.BesselY: "BESSELY(%[2]s,%[1]s)",
		tree.BesselI: "BESSELI(%[2]s,%[1]s)", tree.BesselIScaled: "(BESSELI(%[2]s,%[1]s)*EXP(-ABS(%[2]s)))",
		tree.BesselK: "BESSELK(%[2]s,%[1]s)", tree.BesselKScaled: "(BESSELK(%[2]s,%[1]s)*EXP(%[2]s))",
		tree.LambertW:      "IF(ABS(%[1]s)<1E-9,%[1]s," + lambertSteps(upperGuess) + ")",
		tree.LambertWLower: lambertSteps(lowerGuess),
		tree.Equal:         "%s=%s", tree.NotEqual: "%s<>%s", tree.IfElse: "IF(%s,%s,%s)",
		tree.And: "IF(%s,%s,FALSE)", tree.Or: "IF(%s,TRUE,%s)", // AND and OR would fail on a part that is not needed
	}
	for f := tree.Exp; f < tree.Min; f++ {
		if formats[f] == "" {
			formats[f] = strings.ToUpper(f.String()) + "(%s)"
		}
	}
	return formats
}

// The first guesses at the two branches of Lambert's W, as in package special.
const (
	upperGuess = "((1-1/SQRT(1+EXP(1)*(%[1]s)))*LN(1+SQRT(1+EXP(1)*(%[1]s))))"
	lowerGuess = "(0.75*LN(-(%[1]s))-0.25-SQRT(-2-2*LN(-(%[1]s))))"
)

// lambertSteps writes out Newton's steps from a guess. Each doubles the length, and four give twelve digits.
func lambertSteps(w string) string {
	for range 4 {
		w = "((1+LN((%[1]s)/" + w + "))/(1+1/" + w + "))"
	}
	return w
}

// cellVoigt writes out the trapezium rule and the pole's term that package special uses, but on fixed nodes. In
// z = p + iq, that term is the real part of 2·exp(−z²)/(1 + exp(−4πiz)).
func (c *curve) cellVoigt(x, sigma, gamma *tree.Node) *tree.Node {
	const step, reach = 0.5, 5.75
	num, times, plus := tree.Num, tree.Times, tree.Plus
	folded := func(n *tree.Node) *tree.Node {
		if n.Varies {
			return n
		}
		return num(n.Constant())
	}
	squared := func(n *tree.Node) *tree.Node { return folded(tree.Join(tree.Power, n, num(2))) }
	cos := func(n *tree.Node) *tree.Node { return tree.Apply(tree.Cos, n) }

	unit := folded(times(sigma, num(math.Sqrt2)))
	p, q := tree.Over(x, unit), folded(tree.Over(gamma, unit))
	sum := num(0)
	for t := -reach; t <= reach; t += step {
		weight := leastsq.Round(math.Exp(-t*t), 1e-15)
		sum = plus(sum, tree.Over(num(weight), plus(squared(tree.Moved(p, t, 1)), squared(q))))
	}
	sum = times(sum, folded(times(q, num(step/math.Pi))))

	growth := folded(tree.Apply(tree.Exp, times(num(4*math.Pi), q)))
	twice, turn := folded(times(num(2), q)), times(num(4*math.Pi), p)
	above := plus(cos(times(twice, p)), times(growth, cos(times(folded(tree.Minus(twice, num(4*math.Pi))), p))))
	below := plus(folded(plus(num(1), squared(growth))), times(times(num(2), growth), cos(turn)))
	pole := tree.Over(times(times(num(2), tree.Apply(tree.Exp, tree.Minus(squared(q), squared(p)))), above), below)
	pole = c.choice(tree.Apply2(tree.Less, q, num(math.Pi/step)), pole, num(0))
	return folded(tree.Over(plus(sum, pole), folded(times(unit, num(math.SqrtPi)))))
}

// forCell puts each parameter's value in its place, writes out each Voigt profile, and gives each Bessel function
// an order that is not negative.
func (c *curve) forCell(root *tree.Node) *tree.Node {
	return root.Replace(func(n *tree.Node) *tree.Node {
		if n.Op == tree.Parameter {
			return tree.Num(c.theta[n.Index])
		}
		if n.Calls(tree.Voigt) {
			return c.cellVoigt(c.forCell(n.A), c.forCell(n.B), c.forCell(n.C))
		}
		if n.Op != tree.Call || !n.Func.IsBessel() {
			return nil
		}
		order := c.constant(n.A)
		call := tree.Apply2(n.Func, tree.Num(math.Abs(order)), c.forCell(n.B))
		if math.Mod(order, 2) == -1 && n.Calls(tree.BesselJ, tree.BesselY) {
			return tree.Times(call, tree.Num(-1))
		}
		return call
	})
}

func columnLetters(i int) string {
	letters, _ := excelize.ColumnNumberToName(i + 1) // a table has no more columns than a sheet
	return letters
}

// cellOf writes an x column as a cell of row 2. A cell holds a date or a time as a count of days, which is brought
// to the axis. It is rounded to ten microseconds, so that the first row is 0 and not a little less.
func cellOf(column int, axis *table.Axis) string {
	const day = 24 * time.Hour
	cell := columnLetters(column) + "2"
	if axis == nil {
		return cell
	}
	midnight := time.Unix(0, 0).UTC()
	if !axis.Clock {
		midnight = axis.Origin.Truncate(day)
		cell = "(" + cell + "-" + cellDate(midnight) + ")"
	}
	start := axis.Origin.Sub(midnight).Seconds()
	if start == 0 && axis.Seconds() == day.Seconds() {
		return cell
	}
	return fmt.Sprintf("(ROUND(%s*86400-(%s),5)/%s)", cell, cellNumber(start), cellNumber(axis.Seconds()))
}

// cellDate leaves it to the workbook to say where its days start, except for a date too early for DATE.
func cellDate(midnight time.Time) string {
	const firstYear, daysTo1970 = 1904, 25569
	if midnight.Year() < firstYear {
		return "(" + cellNumber(float64(daysTo1970+midnight.Unix()/86400)) + ")"
	}
	return fmt.Sprintf("DATE(%d,%d,%d)", midnight.Year(), midnight.Month(), midnight.Day())
}

var labelTest = lazy.Regexp(`EXACT\([A-Z]+2,("[^"\n]*")+\)`)

// WroteFormula reports whether a file is as the spreadsheet's writer leaves one: a single line of a formula, in
// capitals and with no spaces but in its labels.
func WroteFormula(file []byte) bool {
	file = labelTest().ReplaceAll(file, nil)
	formula, ended := bytes.CutSuffix(file, []byte("\n"))
	return ended && bytes.HasPrefix(formula, []byte("=")) && !bytes.ContainsAny(formula, " \r\n$:!\"") && bytes.Equal(formula, bytes.ToUpper(formula))
}
