package formula

import (
	"math"
	"slices"
	"sync"

	"github.com/pithfit/pith/models/formula/program"
	"github.com/pithfit/pith/models/formula/roles"
	"github.com/pithfit/pith/models/formula/starts"
	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/vector"
)

// model is a formula ready to fit: its fixed values are put in, and its parameters sorted into linear
// and shape. It is the leastsq.Model of its own problem.
type model struct {
	root          *Node
	parameters    []syntax.Parameter
	roles         *roles.Table
	linear, shape tree.Set
	problem       *leastsq.Problem
	plan          *starts.Plan

	basis    func() *program.Program
	gradient func() *gradient
}

func newModel(root *Node, parameters []syntax.Parameter) *model {
	root = withFixed(root, parameters)
	table := roles.Of(root, len(parameters))
	m := &model{root: root, parameters: parameters, roles: table, linear: table.Linear, shape: table.Shape}
	p := &leastsq.Problem{Model: m, Linear: slices.Collect(m.linear.All()), Shape: slices.Collect(m.shape.All())}
	for i, parameter := range parameters {
		start := parameter.Value
		if parameter.Hinted && m.shape.Has(i) {
			start = max(parameter.Low, min(parameter.High, parameter.Hint))
			p.Hinted = append(p.Hinted, i)
		}
		p.Start = append(p.Start, start)
		p.Low, p.High = append(p.Low, parameter.Low), append(p.High, parameter.High)
	}
	m.plan = starts.NewPlan(table, p.Low, p.High)
	p.Guide, p.Periodic, p.Fraction = m.plan, m.plan.Periodic(), m.fraction()
	m.problem = p
	m.basis = sync.OnceValue(func() *program.Program { return m.compileBasis() })
	m.gradient = sync.OnceValue(func() *gradient { return newGradient(root, slices.Concat(p.Linear, p.Shape)) })
	return m
}

// compileBasis compiles each φ, then the extra outputs, then f₀.
func (m *model) compileBasis(extra ...*Node) *program.Program {
	var outputs []*Node
	for parameter := range m.linear.All() {
		outputs = append(outputs, m.root.Derivative(parameter))
	}
	return program.Compile(append(append(outputs, extra...), m.root.Without(m.linear))...)
}

// fraction finds a denominator that is affine in two or more shape parameters.
func (m *model) fraction() *leastsq.Fraction {
	for _, term := range m.root.Terms() {
		for _, factor := range term.Factors() {
			if !factor.Divides || !factor.Varies || factor.Uses.Len() < 2 || !factor.Affine(factor.Uses) {
				continue
			}
			machine := sync.OnceValue(func() *program.Machine {
				var shares []*Node
				for parameter := range factor.Uses.All() {
					shares = append(shares, tree.Over(factor.Derivative(parameter), factor.Node))
				}
				return m.compileBasis(shares...).NewMachine()
			})
			return &leastsq.Fraction{
				Parameters: slices.Collect(factor.Uses.All()),
				Columns:    func(theta []float64, x [][]float64) [][]float64 { return machine().Run(theta, x) },
			}
		}
	}
	return nil
}

func (m *model) Cost() int { return m.basis().Cost() }

func (m *model) NewEvaluator() leastsq.Evaluator { return &evaluator{model: m} }

type evaluator struct {
	model           *model
	basis, gradient func(theta []float64, x [][]float64) [][]float64
}

func (e *evaluator) Basis(theta []float64, x [][]float64) [][]float64 {
	if e.basis == nil {
		e.basis = e.model.basis().NewMachine().Run
	}
	return e.basis(theta, x)
}

func (e *evaluator) Gradient(theta []float64, x [][]float64) [][]float64 {
	if e.gradient == nil {
		e.gradient = e.model.gradient().runner()
	}
	return e.gradient(theta, x)
}

// printable reports whether theta would give the same sum of squares in another program. It would not where
// the formula's terms cancel down to their rounding errors, as those of (1 − exp(−k·x))/k do for a tiny k.
func (m *model) printable(survey *leastsq.Survey, theta []float64, rss float64) bool {
	const probes = 5
	rows, typical := survey.Outline(), 0.0
	for i := range probes {
		row := (2*i + 1) * rows.Len() / (2 * probes)
		if _, roundoff := m.root.Rounding(theta, rows.X, row); vector.IsFinite(roundoff) {
			typical += roundoff * rows.Weight(row) / probes
		}
	}
	return typical <= 5e-7*math.Sqrt(rss) || typical*math.Sqrt(float64(survey.All.Len())) <= 1e-10*survey.Reach
}
