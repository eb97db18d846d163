// Package formula makes a model class of a typed formula, and fits it with no starting values.
//
// The work is shared out: package syntax reads the text, tree holds and differentiates it, program
// evaluates it, starts proposes values, and leastsq searches. This package joins them, chooses the form
// in which the formula is searched, and turns the result into a [registry.Fit].
//
// A fit has four stages. [Formula.Fit] runs them all, and a caller may stop after any from the second on:
//
//   - prepare sorts the parameters by what they do, and chooses a frame for x;
//   - solve finds the values: [Formula.Solve] by a search, [Formula.SolveFrom] and [Solution.Refit] from a start;
//   - [Solution.Summarise] gives what a scorer needs;
//   - [Solution.Report] adds the errors, the warnings and the form to print.
package formula

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/pithfit/pith/models/formula/roles"
	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/registry"
)

type (
	// Error is a fault in a formula, and its place.
	Error = syntax.Error
	// Function is a line of the function reference.
	Function = syntax.Function
	// Node is a part of a formula's tree.
	Node = tree.Node
	// Parameter is a name in a formula, with its bounds and any fixed value or hint.
	Parameter = syntax.Parameter
)

// Family is that of a typed formula.
const Family = "typed"

// Functions lists the functions of the formula language.
func Functions() []Function { return syntax.Functions() }

// Formula is a parsed formula. It is a [registry.Class] whose id is the text as typed, if it had one.
type Formula struct {
	text       string
	parsed     *syntax.Formula
	listed     bool
	unanchored *roles.Table // the roles in the formula that this is, rewritten to keep within a float64
	shift      knownShift
}

// Parse reads a formula and its clauses. xNames has the heading of each x column, which may be empty;
// nil means one column. Any error is an *[Error].
func Parse(text string, xNames []string) (*Formula, error) {
	parsed, err := syntax.Parse(text, xNames)
	if err != nil {
		return nil, err
	}
	return &Formula{text: text, parsed: parsed}, nil
}

// ParseFor is [Parse] with the headings of some data, from which it takes any summary such as max(y), and any label.
func ParseFor(text string, data *registry.Data) (*Formula, error) {
	columns := syntax.Columns{XNames: make([]string, len(data.Predictors())), YName: data.YName, X: data.Predictors(), Y: data.Y}
	copy(columns.XNames, data.XNames)
	columns.Axes = data.XAxes
	parsed, err := syntax.ParseFor(text, columns)
	if err != nil {
		return nil, err
	}
	return &Formula{text: text, parsed: parsed}, nil
}

// FromTree makes a formula of a tree, for data with some number of x columns. A parameter's Index is its
// place in parameters. If that is nil, they are all free, and have the names that the tree gives them.
func FromTree(root *Node, columns int, parameters []Parameter) (*Formula, error) {
	parsed, err := syntax.FromTree(root, columns, parameters)
	if err != nil {
		return nil, err
	}
	return &Formula{parsed: parsed}, nil
}

// Listed returns the formula as a catalogue holds it. Nobody asked for it by name, so a fit is no answer
// if it has a pole inside the data's range, and the search gives up sooner on
// data that it plainly does not suit.
func (f *Formula) Listed() *Formula { return &Formula{text: f.text, parsed: f.parsed, listed: true} }

// Parameters lists the parameters in the order first written, fixed ones included.
func (f *Formula) Parameters() []string { return f.parsed.Names() }

// Tree returns the formula's arithmetic. A parameter's Index is its place in Parameters.
func (f *Formula) Tree() *Node { return f.parsed.Root }

// Info describes the class. Its Formula is in plain spelling and in terms of x, whatever was typed.
func (f *Formula) Info() registry.Info {
	parts := []string{f.parsed.Root.String()}
	for _, p := range f.parsed.Parameters {
		parts = append(parts, p.Clauses()...)
	}
	plain := strings.Join(parts, "; ")
	id := cmp.Or(f.text, plain)
	name := strings.Join(strings.Fields(id), " ")
	about := strings.Join(f.parsed.Remarks, " ")
	return registry.Info{ID: id, Name: name, Kind: registry.KindCurve, Family: Family, Formula: plain, About: about, Factors: true}
}

// Check refuses a formula that cannot be what was meant for these data: one that uses the y column, or a column
// from which x was calculated, or in which no name is the variable. It looks only at the headings. Any error is an
// *[Error].
func (f *Formula) Check(data *registry.Data) error {
	if f.listed { // its names were chosen with no thought of these headings
		return nil
	}
	return cmp.Or(f.parsed.CheckSources(data.XSources), f.parsed.CheckSense(data.XNames, data.YName), f.checkFactors(data))
}

// CheckPositions refuses a formula whose x1, x2, … is the heading of a column that was not chosen as x.
func (f *Formula) CheckPositions(unchosen []string) error { return f.parsed.CheckPositions(unchosen) }

// Namesakes lists the parameters, with no clauses, that are spelt as one of some headings.
func (f *Formula) Namesakes(headings []string) []string { return f.parsed.Namesakes(headings) }

// Suits accepts data with the number of x columns that the formula was read for. A listed formula also
// wants two rows for each parameter: with fewer, one of a hundred curves passes through them by luck. On
// calendar years it must not care where they start.
func (f *Formula) Suits(data *registry.Data) bool {
	return len(data.X) == f.parsed.Columns && (!f.listed || data.Len() >= 2*f.free().Len() && !f.countsFromYearZero(data))
}

// free is the parameters that no clause fixes.
func (f *Formula) free() (set tree.Set) {
	for i, p := range f.parsed.Parameters {
		if !p.Fixed {
			set |= tree.Only(i)
		}
	}
	return set
}

// Evaluate computes the formula at the rows of x, which has one slice a column. values must have every
// parameter that no clause fixes. Where the formula is undefined, the result is NaN.
func (f *Formula) Evaluate(values map[string]float64, x [][]float64) ([]float64, error) {
	if len(x) != f.parsed.Columns {
		return nil, fmt.Errorf("the formula takes %d x columns, not %d", f.parsed.Columns, len(x))
	}
	theta := make([]float64, len(f.parsed.Parameters))
	for i, p := range f.parsed.Parameters {
		value, given := values[p.Name]
		if !given && !p.Fixed {
			return nil, fmt.Errorf("the parameter %s has no value", p.Name)
		}
		theta[i] = p.Value
		if given {
			theta[i] = value
		}
	}
	return valuesAt(f.parsed.Root, theta, x), nil
}
