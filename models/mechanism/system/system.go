// Package system sets a mechanism against the columns of some data, which makes it a [registry.Model].
//
// The columns decide which states are measured, which names are settings of a run and not parameters, and which
// starting values are fitted. A state that has no effect on what is measured is left out.
package system

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/mechanism/notation"
)

// Columns is the headings of data that are laid out as package series has it.
type Columns struct {
	Time     string
	Settings []string
	Series   []string
}

// Clock places a system in time.
type Clock struct {
	Origin float64 `json:"origin"` // of the starting values
	Span   float64 `json:"span"`   // from there to the furthest row
}

// System is a mechanism's equations for some columns. In its trees, variable 0 is time, the states follow, then
// [System.Phase], and then the settings.
type System struct {
	Clock
	States   []notation.State // each has a Start
	Outputs  []Output         // one a series
	Doses    []notation.Dose
	Unknowns []syntax.Parameter
	Settings []string // the name of each, or "" if it is not used
	TimeName string
	Idle     []string // parameters that were written, and have no effect on what is measured

	// Rates are the states' own with any infusions added. Their jumps in time are written in the phase.
	Rates []*tree.Node
	// Breaks are the times of those jumps.
	Breaks []*tree.Node
}

// Output is what one series measures.
type Output struct {
	Name  string
	Value *tree.Node
}

// Phase is the variable that stands for any time between the last break and the next. A rate that is written in it
// is smooth up to and including the end of its stretch.
func (s *System) Phase() int { return 1 + len(s.States) }

// Free counts the unknowns that are not fixed.
func (s *System) Free() int {
	return len(slices.DeleteFunc(slices.Clone(s.Unknowns), func(p syntax.Parameter) bool { return p.Fixed }))
}

// Measures gives the state or helper that each series is of. They go by their headings or, if none of those says, by
// their order. An error is in words for the user.
func Measures(m *notation.Mechanism, series []string) ([]string, error) {
	measured := make([]string, len(series))
	for i, heading := range series {
		measured[i] = syntax.NameOfHeading(heading, m.Observables())
	}
	switch unmatched := slices.Index(measured, ""); {
	case unmatched < 0:
		return measured, nil
	case slices.Max(measured) == "" && len(series) <= len(m.Measured):
		return m.Measured[:len(series)], nil
	case len(series) == 1 && m.Sole() != "":
		return []string{m.Sole()}, nil
	default:
		const problem = "the column %q matches none of %s; head it with one of them, or say what it measures, as in %s = %s"
		heading, name := series[unmatched], "y"
		if own := syntax.NameForHeading(heading); len(series) > 1 && own != "" {
			name = own
		}
		return nil, fmt.Errorf(problem, heading, strings.Join(m.Observables(), ", "), name, m.Observables()[0])
	}
}

// Inputs lists the names that a column may give a value for each run: the parameters that no clause gives one, and the
// starting values that are not given.
func Inputs(m *notation.Mechanism) (names []string) {
	for _, p := range m.Parameters {
		if !p.Fixed && !p.Hinted || slices.Contains(m.Defaults, p.Name) {
			names = append(names, p.Name)
		}
	}
	for i, s := range m.States {
		if s.Start == nil {
			names = append(names, m.StartName(i))
		}
	}
	return names
}

// binder turns a mechanism's trees into a system's.
type binder struct {
	*notation.Mechanism
	*System
	columns  Columns
	measured []string
	kept     []int // the mechanism's own place for each of the system's states
	clock    string
}

// New sets a mechanism against some columns. An error is in words for the user.
func New(m *notation.Mechanism, columns Columns, clock Clock) (*System, error) {
	measured, err := Measures(m, columns.Series)
	if err != nil {
		return nil, err
	}
	b := &binder{Mechanism: m, System: &System{Clock: clock, TimeName: m.TimeName}, columns: columns, measured: measured}
	b.nameColumns()
	b.keepStates()
	starts, err := b.starts()
	if err != nil {
		return nil, err
	}
	if err := b.translate(starts); err != nil {
		return nil, err
	}
	b.addBreaks()
	return b.System, nil
}

// nameColumns finds the names that are columns. Time may also go by its heading or, in a mechanism with no t, by x.
func (b *binder) nameColumns() {
	if !strings.HasPrefix(b.columns.Time, "[") { // [h] is only a unit
		b.clock = syntax.NameOfHeading(b.columns.Time, b.Names())
	}
	timed := slices.ContainsFunc(b.Mechanism.States, func(s notation.State) bool { return s.Rate.Reads(notation.Time) }) ||
		slices.ContainsFunc(b.Helpers, func(h notation.Helper) bool { return h.Value.Reads(notation.Time) })
	if b.clock == "" && !timed && b.Mechanism.TimeName == "t" {
		b.clock = "x"
	}
	for _, heading := range b.columns.Settings {
		b.Settings = append(b.Settings, syntax.NameOfHeading(heading, Inputs(b.Mechanism)))
	}
}

// keepStates keeps those that the measured series depend on.
func (b *binder) keepStates() {
	var pending []*tree.Node
	for _, name := range b.measured {
		pending = append(pending, b.Value(name))
	}
	for ; len(pending) > 0; pending = pending[1:] {
		for i, s := range b.Mechanism.States {
			if !slices.Contains(b.kept, i) && pending[0].Reads(1+i) {
				b.kept, pending = append(b.kept, i), append(pending, s.Rate)
			}
		}
	}
	slices.Sort(b.kept)
}

// starts gives each kept state its starting value. One that is to be fitted, or read from a column, is a parameter
// that has only a name.
func (b *binder) starts() ([]*tree.Node, error) {
	all := b.Mechanism.States
	starts, present := make([]*tree.Node, len(all)), make([]bool, len(all))
	for i, s := range all {
		switch name := b.StartName(i); {
		case s.Start != nil:
			starts[i] = s.Start
		case slices.Contains(b.measured, all[s.Of].Name) || slices.Contains(b.measured, s.Name) || slices.Contains(b.Settings, name):
			starts[i] = tree.Param(0, name)
		case slices.ContainsFunc(b.Mechanism.Doses, func(d notation.Dose) bool { return d.State == i }):
			starts[i] = tree.Num(0)
		}
		present[i] = starts[i] != nil
	}
	Produce(b.Steps, present, func(step int) bool { return !b.Steps[step].Reverse })
	for _, i := range b.kept {
		if !present[i] {
			const problem = "%s is not measured, so it needs a starting value: add %[1]s(%s) = a number, or %[1]s(%[2]s) = %s to fit it"
			return nil, fmt.Errorf(problem, all[i].Name, tree.Decimal(b.Clock.Origin), b.StartName(i))
		}
		starts[i] = cmp.Or(starts[i], tree.Num(0))
	}
	return starts, nil
}

// Produce marks as present every species that some of the steps can make from those that are.
func Produce(steps []notation.Step, present []bool, runs func(step int) bool) {
	for range steps {
		for i, step := range steps {
			if runs(i) && !slices.ContainsFunc(step.Reactants, func(state int) bool { return !present[state] }) {
				for _, state := range step.Products {
					present[state] = true
				}
			}
		}
	}
}

// translate writes the system's trees, with its own numbers for the states and the parameters.
func (b *binder) translate(starts []*tree.Node) error {
	var trees []**tree.Node
	for at, i := range b.kept {
		own := b.Mechanism.States[i]
		b.System.States = append(b.System.States, notation.State{Name: own.Name, Rate: own.Rate, Start: starts[i], Of: at})
	}
	for _, d := range b.Mechanism.Doses {
		if d.State = slices.Index(b.kept, d.State); d.State >= 0 {
			b.System.Doses = append(b.System.Doses, d)
		}
	}
	for _, name := range b.measured {
		b.Outputs = append(b.Outputs, Output{name, b.Value(name)})
	}
	for i := range b.System.States {
		trees = append(trees, &b.System.States[i].Rate, &b.System.States[i].Start)
	}
	for i := range b.System.Doses {
		d := &b.System.Doses[i]
		trees = append(trees, &d.Amount, &d.Time, &d.Duration)
	}
	for i := range b.Outputs {
		trees = append(trees, &b.Outputs[i].Value)
	}
	if err := b.listUnknowns(trees); err != nil {
		return err
	}
	for _, root := range trees {
		*root = (*root).Replace(b.leaf)
	}
	return b.checkConstants()
}

// listUnknowns keeps the parameters that some trees use, in the order written, and then the starting values.
func (b *binder) listUnknowns(trees []**tree.Node) error {
	var used []string
	for _, root := range trees {
		for n := range (*root).Walk() {
			if n.Op == tree.Parameter && !slices.Contains(used, n.Name) {
				used = append(used, n.Name)
			}
		}
	}
	written := slices.Clone(b.Parameters)
	for _, name := range used {
		if !slices.Contains(b.Names(), name) {
			written = append(written, syntax.Free(name))
		}
	}
	for _, p := range written {
		switch {
		case p.Name == b.clock || slices.Contains(b.Settings, p.Name):
		case slices.Contains(used, p.Name):
			b.Unknowns = append(b.Unknowns, p)
		case !p.Fixed && p.Name != "e":
			b.Idle = append(b.Idle, p.Name)
		}
	}
	if count := len(b.Unknowns); count > syntax.MaxParameters {
		return fmt.Errorf("has %d parameters with its starting values, past the limit of %d", count, syntax.MaxParameters)
	}
	return nil
}

func (b *binder) leaf(n *tree.Node) *tree.Node {
	switch setting := slices.Index(b.Settings, n.Name); {
	case n.Op == tree.Variable && n.Index != notation.Time:
		return tree.Var(1+slices.Index(b.kept, n.Index-1), n.Name)
	case n.Op != tree.Parameter:
		return nil
	case n.Name == b.clock:
		return tree.Var(notation.Time, b.Mechanism.TimeName)
	case setting >= 0:
		return tree.Var(b.Phase()+1+setting, n.Name)
	}
	return tree.Param(slices.IndexFunc(b.Unknowns, func(p syntax.Parameter) bool { return p.Name == n.Name }), n.Name)
}

func (b *binder) checkConstants() error {
	for _, s := range b.System.States {
		if s.Start.Reads(notation.Time) {
			return fmt.Errorf("the starting value of %s cannot depend on time", s.Name)
		}
	}
	for _, d := range b.System.Doses {
		if d.Amount.Reads(notation.Time) || d.Time.Reads(notation.Time) || d.Duration.Reads(notation.Time) {
			return fmt.Errorf("a dose of %s cannot depend on time", b.System.States[d.State].Name)
		}
		if d.Time.Fixed() && d.Time.Constant() < b.Clock.Origin {
			return fmt.Errorf("has a dose at %s, before its start at %s", d.Time, tree.Decimal(b.Clock.Origin))
		}
	}
	return nil
}

// String writes the equations, one to a statement.
func (s *System) String() string {
	var statements []string
	for i, state := range s.States {
		if next := i + 1; next == len(s.States) || s.States[next].Name != state.Name+"'" {
			statements = append(statements, state.Name+"' = "+state.Rate.String())
		}
	}
	for _, output := range s.Outputs {
		if value := output.Value.String(); value != output.Name {
			statements = append(statements, output.Name+" = "+value)
		}
	}
	for _, state := range s.States {
		statements = append(statements, fmt.Sprintf("%s(%s) = %s", state.Name, tree.Decimal(s.Origin), state.Start))
	}
	for doses := s.Doses; len(doses) > 0; {
		first, times := doses[0], []string(nil)
		for ; len(doses) > 0 && doses[0].State == first.State && doses[0].Amount.String() == first.Amount.String() &&
			lasting(doses[0]) == lasting(first); doses = doses[1:] {
			times = append(times, doses[0].Time.String())
		}
		statements = append(statements,
			fmt.Sprintf("%s += %s at %s%s", s.States[first.State].Name, first.Amount, strings.Join(times, ", "), lasting(first)))
	}
	return strings.Join(statements, "; ")
}

func lasting(d notation.Dose) string {
	if d.Duration == nil {
		return ""
	}
	return " over " + d.Duration.String()
}
