// Package syntax reads a formula as people type it, and gives a checked tree or an error that points at
// the place. The language is described in docs/reference/formulas.md.
package syntax

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pithfit/pith/models/formula/tree"
)

// Limits on a formula.
const (
	MaxLength     = 4000
	MaxParameters = 40
)

// Formula is a parsed formula.
type Formula struct {
	Root       *tree.Node
	Parameters []Parameter // in the order first written; a node's Index points here
	Columns    int         // the number of x columns that it was read for
	Remarks    []string    // sentences on what was read that the tree does not show

	text        string
	declaration declaration
	firstUse    names // of each parameter
	variables   names // each use of one
}

// Parameter is a name in a formula, with what the clauses say of it.
type Parameter struct {
	Name      string
	Low, High float64 // infinite where there is no bound
	Fixed     bool
	Value     float64 // if Fixed
	Hinted    bool
	Hint      float64 // if Hinted
}

// Free returns a parameter with no clauses.
func Free(name string) Parameter { return Parameter{Name: name, Low: math.Inf(-1), High: math.Inf(1)} }

// Bounded reports whether the parameter has a bound on either side.
func (p Parameter) Bounded() bool { return !math.IsInf(p.Low, 0) || !math.IsInf(p.High, 0) }

// Names lists the parameters.
func (f *Formula) Names() []string {
	names := make([]string, len(f.Parameters))
	for i, p := range f.Parameters {
		names[i] = p.Name
	}
	return names
}

func (f *Formula) index(name string) int {
	return slices.IndexFunc(f.Parameters, func(p Parameter) bool { return p.Name == name })
}

// Parse reads a formula and its clauses. xNames has the heading of each x column, which may be empty;
// nil means one column. Any error is an *Error.
func Parse(text string, xNames []string) (*Formula, error) {
	return ParseFor(text, Columns{XNames: xNames})
}

// ParseFor is [Parse] for a formula that may hold summaries of the columns, such as max(y).
func ParseFor(text string, columns Columns) (*Formula, error) {
	if length := utf8.RuneCountInString(text); length > MaxLength {
		past := token{from: MaxLength, to: MaxLength + 1}
		return located(text, nil, fault(past, "it has %d characters, past the limit of %d", length, MaxLength))
	}
	f, err := parse(text, columns)
	return located(text, f, err)
}

func located(text string, f *Formula, err *Error) (*Formula, error) {
	if err != nil {
		err.Text = text
		return nil, err
	}
	return f, nil
}

func parse(text string, columns Columns) (*Formula, *Error) {
	tokens, err := scan(text)
	if err != nil {
		return nil, err
	}
	pieces, _ := split(tokens, ";")
	d, body, err := declared(pieces[0])
	if err != nil {
		return nil, err
	}
	if len(body) == 0 {
		return nil, fault(token{}, "there is nothing to fit; type something like a*sin(b*x)+c")
	}
	f := &Formula{Columns: max(1, len(columns.XNames)), text: text, declaration: d}
	if slices.ContainsFunc(body, func(t token) bool { return t.regroups }) {
		f.remark(regrouped)
	}
	if body, err = f.withLevels(body, columns); err != nil {
		return nil, err
	}
	if body, err = f.summarised(body, columns); err != nil {
		return nil, err
	}
	if err := f.readBody(body, columns.XNames); err != nil {
		return nil, err
	}
	for _, piece := range pieces[1:] {
		if piece, err = f.summarised(piece, columns); err != nil {
			return nil, err
		}
		clauses, _ := split(piece, ",")
		for _, clause := range clauses {
			if len(clause) == 0 {
				continue
			}
			if err := f.applyClause(clause); err != nil {
				return nil, err
			}
		}
	}
	return f, nil
}

func (f *Formula) remark(sentence string) {
	if !slices.Contains(f.Remarks, sentence) {
		f.Remarks = append(f.Remarks, sentence)
	}
}

func (f *Formula) readBody(typed []token, xNames []string) *Error {
	body, err := plainConditions(typed)
	if err != nil {
		return err
	}
	written := namesIn(body)
	variables, err := bindVariables(written, f.declaration, xNames)
	if err != nil {
		return err
	}
	_, shouted := variables["X"]
	f.Root, err = expression(body, func(at int) (*tree.Node, *Error) {
		t := body[at]
		if column, ok := variables[t.text]; ok && t.kind == name {
			f.variables = append(f.variables, t)
			return tree.Var(column, VariableName(column, f.Columns)), nil
		}
		if node := constantAt(body, at, shouted); node != nil {
			return node, nil
		}
		return f.parameter(t, written)
	})
	if err != nil {
		return err
	}
	f.orderAsTyped()
	if _, signs := split(body, comparisons...); len(signs) > 0 && f.Root.IsCondition() {
		return fault(signs[0], inClause+". A condition within a formula needs brackets, as in a*(x>b)", signs[0].text)
	}
	if f.declaration.tilde && len(f.Parameters) == 0 {
		return fault(spanning(typed), "it has no parameters; write out the coefficients, as for nls: y ~ a + b*x")
	}
	return f.checkNames(variables)
}

// orderAsTyped numbers the parameters as they were written, which in "a if c else b" is not as they were read.
func (f *Formula) orderAsTyped() {
	read, parameters := slices.Clone(f.firstUse), slices.Clone(f.Parameters)
	slices.SortStableFunc(f.firstUse, func(a, b token) int { return a.from - b.from })
	place := func(index int) int { return slices.Index(f.firstUse, read[index]) }
	for i, p := range parameters {
		f.Parameters[place(i)] = p
	}
	f.Root = f.Root.Replace(func(n *tree.Node) *tree.Node {
		if n.Op == tree.Parameter && place(n.Index) != n.Index {
			return tree.Param(place(n.Index), n.Name)
		}
		return nil
	})
}

// parameter returns the parameter that a name stands for, and adds it if it is new.
func (f *Formula) parameter(t token, written names) (*tree.Node, *Error) {
	if index := slices.IndexFunc(f.firstUse, func(used token) bool { return used.text == t.text }); index >= 0 {
		if t.from < f.firstUse[index].from {
			f.firstUse[index] = t
		}
		return tree.Param(index, f.Parameters[index].Name), nil
	}
	switch {
	case t.library != "":
		return nil, fault(t, "%s needs brackets, as in %[1]s(x)", t.text)
	case !isName(t.text) || strings.Contains(t.text, ":"):
		return nil, fault(t, "no x column is headed %s", t.text)
	case strings.Contains(t.text, ".") && !f.declaration.tilde && !f.declaration.anonymous:
		return nil, fault(t, "no x column is headed %s; to multiply, write *", t.text)
	case len(f.Parameters) == MaxParameters:
		return nil, fault(t, "%s is past the limit of %d parameters", t.text, MaxParameters)
	}
	// A fit is printed in x, so where another name is the variable, a parameter called x needs a new one.
	printed := t.text
	if k := numbered(printed); printed == "x" || f.Columns > 1 && k > 0 && k <= f.Columns {
		for written.has(printed) {
			printed += "_"
		}
	}
	f.Parameters, f.firstUse = append(f.Parameters, Free(printed)), append(f.firstUse, t)
	return tree.Param(len(f.Parameters)-1, printed), nil
}

func (f *Formula) checkNames(variables map[string]int) *Error {
	variable := "x"
	if f.Columns == 1 {
		for variable = range variables {
			break
		}
	}
	for i, t := range f.firstUse {
		if f.declaration.anonymous && f.declaration.declares(t.text) {
			continue
		}
		if err := checkRunTogether(f.Root, i, t, variable); err != nil {
			return err
		}
	}
	return nil
}

// FromTree checks that a tree is a formula in some number of x columns and the parameters given. If those are
// nil, they are all free, and have the names that the tree gives them.
func FromTree(root *tree.Node, columns int, parameters []Parameter) (*Formula, error) {
	f := &Formula{Root: root, Parameters: slices.Clone(parameters), Columns: max(1, columns)}
	if parameters == nil {
		f.Parameters = make([]Parameter, root.Uses.Len())
	}
	if len(f.Parameters) > MaxParameters {
		return nil, fmt.Errorf("it has %d parameters, past the limit of %d", len(f.Parameters), MaxParameters)
	}
	if root.Uses != tree.Only(len(f.Parameters))-1 {
		return nil, fmt.Errorf("its parameters must be numbered from 0 to %d, with none left out", len(f.Parameters)-1)
	}
	for n := range root.Walk() {
		switch {
		case n.Op == tree.Variable && (n.Index >= f.Columns || n.Name != VariableName(n.Index, f.Columns)):
			return nil, fmt.Errorf("%q is not the name of x column %d of %d", n.Name, n.Index+1, f.Columns)
		case n.Op != tree.Parameter:
		case parameters == nil && f.Parameters[n.Index].Name == "" && f.index(n.Name) < 0:
			f.Parameters[n.Index] = Free(n.Name)
		case n.Name == "" || f.index(n.Name) != n.Index:
			return nil, fmt.Errorf("parameter %d needs one name of its own, and is called %q", n.Index, n.Name)
		}
	}
	return f, nil
}

// ParseFitted reads the Formula of a fit, in which every name is already known: the parameters given,
// and x or x1, x2, ….
func ParseFitted(text string, parameters []string, columns int) (*Formula, error) {
	tokens, err := scan(text)
	if err == nil && len(text) <= 10*MaxLength {
		tokens, err = plainConditions(tokens)
	}
	if err == nil && (len(tokens) == 0 || len(parameters) > tree.MaxSet || len(text) > 10*MaxLength) {
		err = fault(token{}, "this is not the formula of a fit")
	}
	if err != nil {
		return located(text, nil, err)
	}
	f := &Formula{Columns: columns}
	for _, name := range parameters {
		f.Parameters = append(f.Parameters, Free(name))
	}
	f.Root, err = expression(tokens, func(at int) (*tree.Node, *Error) {
		t := tokens[at]
		if index := f.index(t.text); index >= 0 && t.kind == name {
			return tree.Param(index, t.text), nil
		}
		if column := max(0, numbered(t.text)-1); column < max(1, columns) && t.text == VariableName(column, columns) {
			return tree.Var(column, t.text), nil
		}
		if node := constantAt(tokens, at, false); node != nil {
			return node, nil
		}
		return nil, fault(t, "the fit has no value for %s", t.text)
	})
	return located(text, f, err)
}

// ParseCalculation reads arithmetic on the columns of a table, such as log10(dose), which has no parameters and
// no clauses. column gives the index of the variable that a name stands for. Any error is an *Error.
func ParseCalculation(text string, column func(name string) (index int, found bool)) (*tree.Node, error) {
	root, err := parseCalculation(text, column)
	if err != nil {
		err.Text = text
		return nil, err
	}
	return root, nil
}

func parseCalculation(text string, column func(string) (int, bool)) (*tree.Node, *Error) {
	if length := utf8.RuneCountInString(text); length > MaxLength {
		past := token{from: MaxLength, to: MaxLength + 1}
		return nil, fault(past, "it has %d characters, past the limit of %d", length, MaxLength)
	}
	tokens, err := scan(text)
	if err != nil {
		return nil, err
	}
	if isSpreadsheet(text) {
		tokens = tokens[1:]
	}
	if len(tokens) == 0 {
		return nil, fault(token{}, "there is nothing to calculate")
	}
	if tokens, err = plainConditions(tokens); err != nil {
		return nil, err
	}
	return expression(tokens, func(at int) (*tree.Node, *Error) {
		t := tokens[at]
		if t.kind == name && t.library == "" {
			if index, found := column(t.text); found {
				return tree.Var(index, t.text), nil
			}
		}
		if node := constantAt(tokens, at, false); node != nil {
			return node, nil
		}
		return nil, fault(t, "no column is headed %s", t.text)
	})
}
