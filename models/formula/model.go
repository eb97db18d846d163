package formula

import (
	"math"
	"slices"
	"sync"

	"github.com/pithfit/pith/models/formula/program"
	"github.com/pithfit/pith/models/formula/roles"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/registry"
)

// Model is a formula as a [registry.Model].
type Model struct {
	root       *Node
	parameters []Parameter
	unanchored *roles.Table

	described func() []registry.ModelParameter
	values    func() *program.Program
	gradient  func() *gradient
	// A profile evaluates a model hundreds of times, and new memory for each would be most of its cost.
	idleValues, idleSlopes sync.Pool
}

// NewModel makes a model of a tree. A parameter's Index is its place in parameters.
func NewModel(root *Node, parameters []Parameter) *Model {
	m := &Model{root: root, parameters: parameters}
	free := sync.OnceValue(func() *Node { return withFixed(root, parameters) })
	m.values = sync.OnceValue(func() *program.Program { return program.Compile(free()) })
	m.gradient = sync.OnceValue(func() *gradient {
		all := make([]int, len(parameters))
		for i := range all {
			all[i] = i
		}
		return newGradient(free(), all)
	})
	m.described = sync.OnceValue(func() (described []registry.ModelParameter) {
		linear := roles.Of(free(), len(parameters)).Linear
		for i, p := range parameters {
			bounds := registry.Interval{Low: p.Low, High: p.High}
			described = append(described, registry.ModelParameter{Name: p.Name, Bounds: bounds, Linear: linear.Has(i), Fixed: p.Fixed})
		}
		return described
	})
	return m
}

// modelOf is NewModel for a form of the formula. It saves compiling again if a known model of that form will do.
func (f *Formula) modelOf(root *Node, parameters []Parameter, known *Model) *Model {
	if known != nil && slices.Equal(known.parameters, parameters) {
		return known
	}
	m := NewModel(root, parameters)
	m.unanchored = f.unanchored
	return m
}

// withFixed puts the values of the fixed parameters in their places.
func withFixed(root *Node, parameters []Parameter) *Node {
	return root.Replace(func(n *Node) *Node {
		if n.Op == tree.Parameter && parameters[n.Index].Fixed {
			return tree.Num(parameters[n.Index].Value)
		}
		return nil
	})
}

// Parameters describes the parameters.
func (m *Model) Parameters() []registry.ModelParameter { return m.described() }

// Tree returns the model's arithmetic.
func (m *Model) Tree([]float64) *Node { return m.root }

// machine is working memory, with the rows that it last served.
type machine struct {
	*program.Machine
	bound *[][]float64
	block [][]float64
}

// Bind returns the model on some rows.
func (m *Model) Bind(x [][]float64) registry.Evaluator {
	const fewRows = 2 // for which walking the tree is quicker than setting up a machine
	return func(theta []float64, from int, y []float64, slopes [][]float64) {
		if slopes == nil && len(x[0]) <= fewRows {
			for row := range y {
				y[row] = m.root.At(theta, x, from+row)
			}
			return
		}
		idle := &m.idleValues
		if slopes != nil {
			idle = &m.idleSlopes
		}
		own, ok := idle.Get().(*machine)
		switch {
		case ok:
		case slopes == nil:
			own = &machine{Machine: m.values().NewMachine()}
		default:
			own = &machine{Machine: m.gradient().program.NewMachine()}
		}
		defer idle.Put(own)
		if own.bound != &x {
			own.bound = &x
			own.Forget()
		}
		for at := 0; at < len(y); at += leastsq.BlockRows {
			own.block = leastsq.Rows(own.block, x, from+at, from+min(at+leastsq.BlockRows, len(y)))
			outputs := own.Run(theta, own.block)
			if slopes != nil {
				m.gradient().repair(outputs, theta, own.block)
			}
			copy(y[at:], outputs[len(outputs)-1])
			for j, slope := range slopes {
				copy(slope[at:], outputs[j])
			}
		}
	}
}

// Spans returns the range that each shape parameter might have taken on some data.
func (m *Model) Spans(data *registry.Data) func(theta []float64) []leastsq.Span {
	s := &setting{formula: &Formula{unanchored: m.unanchored}, model: newModel(m.root, m.parameters), survey: leastsq.SurveyOf(data)}
	return s.spans
}

// Poles returns a function that finds an x within some data at which the curve is infinite, or else NaN.
func (m *Model) Poles(data *registry.Data) func(theta []float64) float64 {
	if poles := newPoleFinder(newModel(m.root, m.parameters), leastsq.SurveyOf(data)); poles != nil {
		return poles.find
	}
	return func([]float64) float64 { return math.NaN() }
}
