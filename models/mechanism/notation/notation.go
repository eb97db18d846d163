// Package notation reads a mechanism as people type it: differential equations, reactions, helpers, starting values,
// doses and clauses. docs/reference/mechanisms.md describes the notation. It knows nothing of any data.
package notation

import (
	"slices"
	"strings"

	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/registry/lazy"
)

// Limits on a mechanism, beside those on any formula's length and parameters.
const (
	MaxStates = 30
	MaxDoses  = 1000
	// MaxInfusions is lower, since each is a term of a rate.
	MaxInfusions = 200
	// mostNodes bounds an equation with its helpers written out, which may each use the last twice.
	mostNodes = 10 * syntax.MaxLength
)

// Time is the variable of a mechanism's trees that is time. State i is variable i + 1.
const Time = 0

// Mechanism is a mechanism that has been read. Every helper in its trees is written out.
type Mechanism struct {
	Statements []string // as they were typed
	States     []State
	Helpers    []Helper
	Doses      []Dose
	Steps      []Step
	// Measured is what the columns of y are, in order, if their headings do not say.
	Measured []string
	// Parameters has every other name, in the order first written. Some may prove to be columns of the data.
	Parameters []syntax.Parameter
	// Defaults names those of them that are fixed only if no column gives their values.
	Defaults []string
	// Origin is the time of the starting values, if any is given.
	Origin    float64
	HasOrigin bool
	TimeName  string // what time is called in dA/dz, or else t
}

// State is a quantity that has a rate of change. An equation in y″ makes states of y and y′.
type State struct {
	Name        string
	Rate, Start *tree.Node // Start is nil if it is not given
	Of          int        // the state of which this is a derivative, or else itself
}

// Helper is a named function of time, the states and the parameters.
type Helper struct {
	Name  string
	Value *tree.Node
	Used  bool // by an equation or another helper, so that it is not there only to be measured
}

// Dose adds an amount to a state at some time: evenly over a duration or, if that is nil, at once.
type Dose struct {
	State                  int
	Amount, Time, Duration *tree.Node
}

// Step is a reaction in one direction.
type Step struct {
	Text                string // as in 2 A -> B
	Reactants, Products []int  // states
	Constant            *tree.Node
	Reverse             bool // it is the way back of a reaction that was typed with <->
}

const (
	name    = `[\pL_][\pL\d_₀-₉]*`
	numeral = `(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?`
)

// marks finds the signs of a mechanism, none of which a formula can have.
var marks = lazy.Regexp(arrows + `|\+=|[\pL\d_\]]['′’″"]+[^=;]*=|(?:^|[;\n])\s*d[^=;/]+/\s*d[^=;]+=`)

// Is reports whether a text is meant for a mechanism, and not for a formula or the name of a class.
func Is(text string) bool {
	if !strings.ContainsAny(text, "=>→⇌↔⇄") {
		return false
	}
	return marks().MatchString(text) || isSeveralFormulas(text)
}

// isSeveralFormulas tells closed forms for several series, or with helpers, from a formula and its clauses.
func isSeveralFormulas(text string) bool {
	if strings.Count(text, "=") < 2 || len(text) > 4*syntax.MaxLength || !strings.ContainsAny(text, ";\n") {
		return false
	}
	if _, err := syntax.Parse(text, nil); err == nil || err.(*syntax.Error).NeedsData { //nolint:errorlint // Parse returns no other
		return false
	}
	defined := 0
	for _, s := range statementsOf(text) {
		if left, right, ok := s.cutAtEquals(); ok && isName(left.text) {
			if value, err := right.expression(); err == nil && value.Varies {
				defined++
			}
		}
	}
	return defined > 1
}

// Parse reads a mechanism. Any error is a *[syntax.Error].
func Parse(text string) (*Mechanism, error) {
	m, err := read(text)
	if err != nil {
		err.Text = text
		return nil, err
	}
	return m, nil
}

// Text is the mechanism on one line.
func (m *Mechanism) Text() string { return strings.Join(m.Statements, "; ") }

// Observables lists the names that a column may be headed by: the states, and then the helpers.
func (m *Mechanism) Observables() (names []string) {
	for _, s := range m.States {
		names = append(names, s.Name)
	}
	for _, h := range m.Helpers {
		names = append(names, h.Name)
	}
	return names
}

// Value is the tree of one of the Observables.
func (m *Mechanism) Value(observable string) *tree.Node {
	at := slices.Index(m.Observables(), observable)
	if at < len(m.States) {
		return tree.Var(1+at, observable)
	}
	return m.Helpers[at-len(m.States)].Value
}

// Sole is what a lone column measures if nothing else says: y, or the only helper that varies and is put to no
// other use, or the only quantity that has an equation. It is "" if that would be a guess.
func (m *Mechanism) Sole() string {
	if slices.Contains(m.Observables(), "y") {
		return "y"
	}
	var spare []string
	for _, h := range m.Helpers {
		if !h.Used && h.Value.Varies {
			spare = append(spare, h.Name)
		}
	}
	switch states := m.Quantities(); {
	case len(spare) == 1:
		return spare[0]
	case len(spare) == 0 && len(states) == 1:
		return states[0]
	}
	return ""
}

// Quantities lists the states that are not the derivative of another or, if there are none, the helpers that vary.
func (m *Mechanism) Quantities() (names []string) {
	for i, s := range m.States {
		if s.Of == i {
			names = append(names, s.Name)
		}
	}
	for _, h := range m.Helpers {
		if len(m.States) == 0 && h.Value.Varies {
			names = append(names, h.Name)
		}
	}
	return names
}

// ProductStarts lists what the starting values of the reactions' products are called, if they are not given.
func (m *Mechanism) ProductStarts() (names []string) {
	for _, step := range m.Steps {
		for _, state := range step.Products {
			if !step.Reverse && m.States[state].Start == nil && !slices.Contains(m.Steps[0].Reactants, state) {
				names = append(names, m.StartName(state))
			}
		}
	}
	return names
}

// Names lists the Parameters.
func (m *Mechanism) Names() (names []string) {
	for _, p := range m.Parameters {
		names = append(names, p.Name)
	}
	return names
}

// StartName is what a state's starting value is called if it is not given: A0, or dy0 for y′. A parameter of that name
// in a rate is something else, such as the feed of a chemostat.
func (m *Mechanism) StartName(state int) string {
	own := m.States[state].Name
	base := strings.TrimRight(own, "'")
	start := strings.Repeat("d", len(own)-len(base)) + base + "0"
	if strings.TrimRight(base, "0123456789") != base {
		start = strings.TrimSuffix(start, "0") + "_0"
	}
	for {
		at := slices.Index(m.Names(), start)
		inRate := at >= 0 && slices.ContainsFunc(m.States, func(s State) bool { return s.Rate.Uses.Has(at) })
		if !inRate && !slices.Contains(m.Observables(), start) {
			return start
		}
		start += "_"
	}
}
