package formula

import (
	"errors"
	"math"
	"slices"
	"strconv"

	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/registry"
)

// Written is a model that can be written in the formula language, and so exported as code.
type Written interface {
	// Tree returns its arithmetic. A parameter's Index is its place in theta. If they are more than a tree can tell
	// apart, it has their values instead.
	Tree(theta []float64) *Node
}

// Read makes a model of the text of a fit's Formula, for data with some number of x columns. It serves a saved
// formula, and a class that states its model in no other way. general is the Formula of the class, whose clauses give
// the bounds if it is in the formula language.
func Read(fit *registry.Fit, general string, columns int) (*Model, error) {
	var names []string
	for _, p := range fit.Parameters {
		names = append(names, p.Name)
	}
	parsed, err := syntax.ParseFitted(fit.Formula, names, columns)
	if err != nil {
		return nil, err
	}
	var clauses []Parameter
	if defined, err := syntax.Parse(general, make([]string, columns)); err == nil {
		clauses = defined.Parameters
	}
	for i, p := range fit.Parameters {
		own := &parsed.Parameters[i]
		own.Fixed, own.Value = p.Fixed, p.Value
		// A fit that is written in a shifted x may have values to which the clauses do not apply.
		at := slices.IndexFunc(clauses, func(c Parameter) bool { return c.Name == p.Name })
		if at >= 0 && clauses[at].Low <= p.Value && p.Value <= clauses[at].High {
			own.Low, own.High = clauses[at].Low, clauses[at].High
		}
	}
	return NewModel(parsed.Root, parsed.Parameters), nil
}

// ModelOf is [engine.ModelOf], or else what [Read] makes of the fit of a class that gives only a text, or else nil.
func ModelOf(fit *registry.Fit, general string, columns int) registry.Model {
	if model := engine.ModelOf(fit); model != nil || fit.Sharing != nil {
		return model
	}
	if model, err := Read(fit, general, columns); err == nil {
		return model
	}
	return nil
}

// Fitted returns the tree of a fit, as [Written] has it, for data with some number of x columns.
func Fitted(fit *registry.Fit, columns int) (*Node, error) {
	if written, ok := fit.Model.(Written); ok {
		return written.Tree(fit.Theta()), nil
	}
	if fit.Sharing != nil {
		return nil, errors.New("each group has a curve of its own")
	}
	stated, err := Read(fit, "", columns)
	if err != nil {
		return nil, err
	}
	return stated.root, nil
}

// ValuesWith is a fit's curve at x once its parameters are changed. One that has no model is given as it is.
func ValuesWith(fit *registry.Fit, x [][]float64, change func(parameter int, value float64) float64) []float64 {
	changed := engine.Curve{Model: ModelOf(fit, "", len(x)), Theta: fit.Theta()}
	if changed.Model == nil {
		return fit.Values(x)
	}
	for i, value := range changed.Theta {
		changed.Theta[i] = change(i, value)
	}
	y := make([]float64, len(x[0]))
	changed.Predict(x, y, nil)
	return y
}

// Filled is [Fitted] with each parameter's value in its place, to some significant digits, or in full if digits is
// not positive.
func Filled(fit *registry.Fit, columns, digits int) (*Node, error) {
	rounded := *fit
	rounded.Parameters = slices.Clone(fit.Parameters)
	for i := 0; digits > 0 && i < len(fit.Parameters); i++ {
		text := strconv.FormatFloat(fit.Parameters[i].Value, 'e', digits-1, 64)
		rounded.Parameters[i].Value, _ = strconv.ParseFloat(text, 64)
	}
	root, err := Fitted(&rounded, columns)
	if err != nil {
		return nil, err
	}
	return tidied(root.Replace(func(n *Node) *Node {
		if n.Op != tree.Parameter {
			return nil
		}
		return tree.Num(rounded.Parameters[n.Index].Value)
	})), nil
}

// WithValues writes what [Filled] gives. A Formula that is not in the formula language is returned as it is.
func WithValues(fit *registry.Fit, columns, digits int) string {
	root, err := Filled(fit, columns, digits)
	if err != nil {
		return fit.Formula
	}
	return root.String()
}

// tidied folds the signs of numbers into the operators before them: a + -2*x becomes a - 2*x.
func tidied(n *Node) *Node {
	return n.Replace(func(n *Node) *Node {
		if n.Op == tree.Negate && n.A.Op == tree.Number && n.A.Name == "" {
			return tree.Num(-n.A.Value)
		}
		if !n.IsSum() {
			return nil
		}
		op, right := n.Op, tidied(n.B)
		if unsigned := withoutSign(right); unsigned != nil {
			op, right = tree.Add+tree.Subtract-op, unsigned
		}
		return tree.Join(op, tidied(n.A), right)
	})
}

// withoutSign returns −n if n is a product that starts with a negative number, and otherwise nil.
func withoutSign(n *Node) *Node {
	if n.Op == tree.Number && math.Signbit(n.Value) {
		return tree.Num(-n.Value)
	}
	if n.Op == tree.Multiply || n.Op == tree.Divide {
		if first := withoutSign(n.A); first != nil {
			return tree.Join(n.Op, first, n.B)
		}
	}
	return nil
}
