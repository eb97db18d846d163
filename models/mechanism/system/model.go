package system

import (
	"cmp"
	"encoding/json"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/formula/program"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/mechanism/notation"
	"github.com/pithfit/pith/models/mechanism/ode"
	"github.com/pithfit/pith/registry"
)

// Model is a system that is ready to be solved. It is a [registry.Model] and a [registry.Saver].
type Model struct {
	*System
	described []registry.ModelParameter

	pattern ode.Pattern
	moving  []int // the parameter of each column of the sensitivities
	forced  bool

	// rates gives f; slopes gives f and the pattern's entries; outputs gives each output, and then the slopes of each.
	rates, slopes, outputs *program.Scalar
	// constants gives each of starts and events, and the slopes of each.
	constants *program.Scalar
	starts    []constant
	events    []event
	readings  []reading

	ceilings []float64  // see [Model.Under]
	idle     *sync.Pool // of *run
}

// constant is a value that is known before a solution is begun, as its places among some outputs.
type constant struct {
	value  int
	slopes []slope // in columns of the sensitivities
}

// slope is the place of a derivative among a program's outputs, and what it is taken in.
type slope struct{ place, in int }

// event is a break in the rates, or a dose that is given at once.
type event struct {
	time   constant
	state  int // −1 for a break
	amount constant
}

// reading is the slopes of an output, in the states and in the parameters.
type reading struct {
	byState, byParameter []slope
	direct               bool    // it is one state times a number, plus anything that is no state, or the logarithm of that
	perFold              float64 // that of a [Logarithm] which is direct, or else 0
}

// Compile prepares a system to be solved.
func Compile(s *System) *Model {
	m := &Model{System: s, idle: new(sync.Pool)}
	linear := s.linear()
	for j, p := range s.Unknowns {
		bounds := registry.Interval{Low: p.Low, High: p.High}
		m.described = append(m.described, registry.ModelParameter{Name: p.Name, Bounds: bounds, Linear: linear.Has(j), Fixed: p.Fixed})
	}
	m.listMoving()
	m.compileRates()
	m.compileConstants()
	m.compileOutputs()
	return m
}

// listMoving lists the free parameters that the states depend on.
func (m *Model) listMoving() {
	var used tree.Set
	for i, state := range m.States {
		used |= m.Rates[i].Uses | state.Start.Uses
		m.forced = m.forced || m.Rates[i].Reads(notation.Time)
	}
	for _, d := range m.Doses {
		used |= d.Amount.Uses | d.Time.Uses
	}
	for j := range used.All() {
		if !m.Unknowns[j].Fixed {
			m.moving = append(m.moving, j)
		}
	}
}

func (m *Model) compile(outputs []*tree.Node) *program.Scalar {
	return program.Compile(outputs...).Scalar(m.Phase(), m.Phase()+1+len(m.Settings), len(m.Unknowns))
}

// addSlopes appends the derivatives that are not always 0 to some outputs, and lists them.
func addSlopes(outputs *[]*tree.Node, count int, derivative func(in int) *tree.Node) (slopes []slope) {
	for in := range count {
		if d := derivative(in); !d.Is(0) {
			slopes, *outputs = append(slopes, slope{len(*outputs), in}), append(*outputs, d)
		}
	}
	return slopes
}

func (m *Model) byState(outputs *[]*tree.Node, root *tree.Node) []slope {
	return addSlopes(outputs, len(m.States), func(i int) *tree.Node { return root.Partial(1 + i) })
}

func (m *Model) byMoving(outputs *[]*tree.Node, root *tree.Node) []slope {
	return addSlopes(outputs, len(m.moving), func(j int) *tree.Node { return root.Derivative(m.moving[j]) })
}

func (m *Model) compileRates() {
	m.pattern = ode.Pattern{States: len(m.States), Parameters: len(m.moving)}
	outputs := slices.Clone(m.Rates)
	for i, rate := range m.Rates {
		for _, s := range m.byState(&outputs, rate) {
			m.pattern.ByState = append(m.pattern.ByState, ode.Entry{Row: i, Column: s.in})
		}
	}
	for i, rate := range m.Rates {
		for _, s := range m.byMoving(&outputs, rate) {
			m.pattern.ByParameter = append(m.pattern.ByParameter, ode.Entry{Row: i, Column: s.in})
		}
	}
	m.rates, m.slopes = m.compile(m.Rates), m.compile(outputs)
}

func (m *Model) compileConstants() {
	var outputs []*tree.Node
	add := func(root *tree.Node) constant {
		outputs = append(outputs, root)
		c := constant{value: len(outputs) - 1}
		c.slopes = m.byMoving(&outputs, root)
		return c
	}
	for _, state := range m.States {
		m.starts = append(m.starts, add(state.Start))
	}
	for _, time := range m.Breaks {
		m.events = append(m.events, event{time: add(time), state: -1})
	}
	for _, d := range m.Doses {
		if d.Duration == nil {
			m.events = append(m.events, event{add(d.Time), d.State, add(d.Amount)})
		}
	}
	m.constants = m.compile(outputs)
}

func (m *Model) compileOutputs() {
	outputs := m.Measured()
	for _, value := range m.Measured() {
		r := reading{byState: m.byState(&outputs, value), byParameter: addSlopes(&outputs, len(m.Unknowns), value.Derivative)}
		r.direct = len(r.byState) == 1 && outputs[r.byState[0].place].Fixed()
		if l := m.Logarithm(value); l != nil && len(r.byState) == 1 && !m.ReadsStates(l.Of.Partial(1+r.byState[0].in)) {
			r.direct, r.perFold = true, l.PerFold
		}
		m.readings = append(m.readings, r)
	}
	m.outputs = m.compile(outputs)
}

// Parameters describes the parameters.
func (m *Model) Parameters() []registry.ModelParameter { return m.described }

// Under returns the model with no value where a parameter is larger than so many times its ceiling. A ceiling of 0 is
// none. A step that is too quick for the rows to resolve, such as a fast equilibrium, fits as well at any speed, and a
// descent would follow it until the rates were lost in rounding.
func (m *Model) Under(ceilings []float64, times float64) *Model {
	own := *m
	own.ceilings = floats.ScaleTo(make([]float64, len(ceilings)), times, ceilings)
	return &own
}

func (m *Model) allows(theta []float64) bool {
	for j, ceiling := range m.ceilings {
		if ceiling > 0 && math.Abs(theta[j]) > ceiling {
			return false
		}
	}
	return true
}

// Saved is what a model has from the rows that were fitted.
type Saved struct {
	Clock
	Ceilings []float64 `json:"ceilings,omitempty"`
}

// Save gives a [Saved].
func (m *Model) Save() json.RawMessage {
	text, _ := json.Marshal(Saved{m.Clock, m.ceilings}) // it is finite
	return text
}

// Direct reports whether a series is a plain reading of one state or its logarithm, so that a [Guide] can draw the state
// towards it.
func (m *Model) Direct(series int) bool { return m.readings[series].direct }

// Forced reports whether the rates change with time, other than by a jump.
func (m *Model) Forced() bool { return m.forced }

// Peaks gives the greatest size of each state at some rows. One that is 0 at them all has that of the largest.
func (m *Model) Peaks(theta []float64, x [][]float64) (peaks []float64) {
	y := make([]float64, len(x[0]))
	for i, state := range m.States {
		alone := *m.System
		alone.Outputs = []Output{{state.Name, tree.Var(1+i, state.Name)}}
		Compile(&alone).Bind(x)(theta, 0, y, nil)
		peaks = append(peaks, floats.Norm(y, math.Inf(1)))
	}
	for i, peak := range peaks {
		if !(peak > 0) {
			peaks[i] = cmp.Or(floats.Max(peaks), 1)
		}
	}
	return peaks
}
