package formula

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
)

// undefined explains why the formula has no value at some row, given the values that came closest.
func (m *model) undefined(data *registry.Data, survey *leastsq.Survey, theta []float64) error {
	rows := leastsq.UndefinedRows(m.problem, survey.All, theta, 1)
	if len(rows) == 0 {
		return errors.New("its values or their squares are outside the range of a 64-bit float; " +
			"give the data in other units")
	}
	var values []string
	for column, x := range data.X {
		values = append(values, fmt.Sprintf("%s = %g", syntax.VariableName(column, len(data.X)), x[rows[0]]))
	}
	lack := need(m.root, theta, survey.All.X, rows[0])
	reason := fmt.Sprintf("%s; %s has %s", lack, data.RowName(rows[0]), strings.Join(values, ", "))
	return errors.New(syntax.InHeadings(reason, data.XNames))
}

// need finds the innermost part of n that has no value at a row, and says what it lacks.
func need(n *Node, theta []float64, x [][]float64, row int) string {
	operands := n.Operands()
	if n.Calls(tree.IfElse) { // only the branch that is taken matters
		if n.A.At(theta, x, row) == 0 {
			return need(n.C, theta, x, row)
		}
		operands = operands[:2]
	}
	for _, operand := range operands {
		if !vector.IsFinite(operand.At(theta, x, row)) {
			return need(operand, theta, x, row)
		}
	}
	brief := func(n *Node) string {
		if text := []rune(n.String()); len(text) > 60 {
			return string(text[:60]) + "…"
		}
		return n.String()
	}
	switch {
	case n.Calls(tree.Log, tree.Log10, tree.Log2) || n.Op == tree.Power && n.A.At(theta, x, row) == 0:
		return "needs " + brief(n.A) + " > 0"
	case n.Calls(tree.Sqrt) || n.Op == tree.Power && n.A.At(theta, x, row) < 0:
		return "needs " + brief(n.A) + " ≥ 0"
	case n.Calls(tree.Log1p):
		return "needs " + brief(n.A) + " > -1"
	case n.Calls(tree.LambertW):
		return "needs " + brief(n.A) + " ≥ -1/e"
	case n.Calls(tree.LambertWLower):
		return "needs -1/e ≤ " + brief(n.A) + " < 0"
	case n.Op == tree.Call && n.Func.IsBessel() && n.B.At(theta, x, row) <= 0:
		return "needs " + brief(n.B) + " > 0"
	case n.Op == tree.Divide && n.B.At(theta, x, row) == 0:
		return "needs " + brief(n.B) + " ≠ 0"
	case math.IsInf(n.At(theta, x, row), 0):
		return brief(n) + " is too large for a 64-bit float"
	}
	return brief(n) + " is undefined"
}
