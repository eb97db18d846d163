package polynomial

import (
	"fmt"
	"math"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
)

// form is a polynomial in plain powers of (x − origin)/unit, for each column.
type form struct {
	origins, units []float64
	coefficients   []float64
	root           [][]float64
}

// print gives fit its formula and parameters: in powers of x if those hold the fit in float64, and
// otherwise in powers of x less a round origin, over a round unit if need be. A curve through calendar years always
// has such an origin, since its plain coefficients describe the year 0.
func (c *curve) print(fit *registry.Fit, survey *leastsq.Survey, onYears bool) {
	var f form
	holds, first := false, 0
	if onYears && len(c.Theta) > 2 {
		first = 1
	}
	for moves := first; moves <= 2 && !holds; moves++ {
		f = c.inPowers(survey, moves >= 1, moves >= 2)
		holds = c.heldBy(f, survey, fit.Summary.Curve)
	}
	var variables, moved []string
	var nodes []*tree.Node
	for column, origin := range f.origins {
		x := tree.Var(column, syntax.VariableName(column, len(f.origins)))
		nodes = append(nodes, tree.Moved(x, origin, f.units[column]))
		text := nodes[column].String()
		if text != x.Name {
			moved, text = append(moved, text), "("+text+")"
		}
		variables = append(variables, text)
	}
	fit.Formula, fit.Root = written(c.basis.terms[:len(f.coefficients)], variables), f.root
	fit.Model = modelOf(c.basis.terms, nodes)
	for term, value := range f.coefficients {
		fit.Parameters = append(fit.Parameters, registry.Parameter{Name: coefficientName(term), Value: value, StdErr: floats.Norm(f.root[term], 2)})
	}
	if len(moved) > 0 && first == 0 {
		fit.Notes = append(fit.Notes, fmt.Sprintf("Written in powers of %s, because plain powers of x would lose accuracy.", strings.Join(moved, " and ")))
	}
	if !holds {
		fit.Warnings = append(fit.Warnings, "The terms cancel so nearly that the printed coefficients give the curve only roughly. The ranking does not depend on them.")
	}
}

// modelOf is the polynomial that has some terms, in the coefficients that are printed.
func modelOf(terms [][]int, variables []*tree.Node) registry.Model {
	sum, parameters := tree.Num(0), make([]formula.Parameter, len(terms))
	for i, powers := range terms {
		parameters[i] = syntax.Free(coefficientName(i))
		term := tree.Param(i, parameters[i].Name)
		for column, power := range powers {
			if power == 1 {
				term = tree.Times(term, variables[column])
			} else if power > 1 {
				term = tree.Times(term, tree.Join(tree.Power, variables[column], tree.Num(float64(power))))
			}
		}
		sum = tree.Plus(sum, term)
	}
	return formula.NewModel(sum, parameters)
}

func (c *curve) inPowers(survey *leastsq.Survey, shifted, scaled bool) form {
	count := len(c.Theta)
	f := form{coefficients: make([]float64, count), root: blocks(count, count)}
	var powers [][][]float64
	for column, r := range c.basis.columns {
		origin, unit := 0.0, 1.0
		if shifted {
			origin = leastsq.Round(r.centre, (survey.High[column]-survey.Low[column])/10)
		}
		if scaled {
			unit = math.Pow10(int(math.Round(math.Log10(r.radius))))
		}
		f.origins, f.units, powers = append(f.origins, origin), append(f.units, unit), append(powers, r.powers(origin, unit))
	}
	for to, plain := range c.basis.terms[:count] {
		for from, orthogonal := range c.basis.terms[:count] {
			share := 1.0
			for column := range powers {
				share *= powers[column][orthogonal[column]][plain[column]]
			}
			f.coefficients[to] += share * c.Theta[from]
			vector.AddScaled(f.root[to], c.Root[from], share)
		}
	}
	return f
}

// heldBy reports whether f, worked out term by term as a user's program would, gives the fit's sum of squares.
func (c *curve) heldBy(f form, survey *leastsq.Survey, summary *registry.CurveSummary) bool {
	const enoughRows = 64
	rows := survey.Outline()
	exact := make([]float64, rows.Len())
	c.Predict(rows.X, exact, nil)
	squares, count := 0.0, 0.0
	for row := rows.Len() - 1; row >= 0; row -= rows.Len()/enoughRows + 1 {
		sum, size := 0.0, 0.0
		for term, value := range f.coefficients {
			power := 1.0
			for column, exponent := range c.basis.terms[term] {
				for range exponent {
					power *= (rows.X[column][row] - f.origins[column]) / f.units[column]
				}
			}
			sum, size = sum+value*power, max(size, math.Abs(value*power))
		}
		// Another order of operations rounds differently, so luck in this one does not count.
		loss := max(math.Abs(sum-exact[row]), 0x1p-53*size) * rows.Weight(row)
		squares, count = squares+loss*loss, count+1
	}
	return leastsq.Negligible(math.Sqrt(squares/count), summary)
}
