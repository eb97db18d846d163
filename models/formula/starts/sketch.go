package starts

import "github.com/pithfit/pith/models/formula/tree"

// sketch rewrites a formula in the few functions that the planner knows. A start needs only the right scale and
// place, so each of the others gives way to a likeness in which its parameters do the same jobs.
func sketch(root *tree.Node) *tree.Node {
	return root.Replace(func(n *tree.Node) *tree.Node {
		if n.Op != tree.Call || !n.Varies {
			return nil
		}
		one := tree.Num(1)
		switch {
		case n.Func == tree.Expm1:
			return tree.Minus(tree.Apply(tree.Exp, sketch(n.A)), one)
		case n.Calls(tree.Log1p, tree.LambertW):
			return tree.Apply(tree.Log, tree.Plus(one, sketch(n.A)))
		case n.Func == tree.LambertWLower:
			return tree.Apply(tree.Log, tree.Over(sketch(n.A), tree.Num(-3)))
		case n.Calls(tree.BesselJ, tree.BesselY):
			return tree.Apply(tree.Cos, sketch(n.B))
		case n.Func == tree.BesselI:
			return tree.Apply(tree.Cosh, sketch(n.B))
		case n.Func == tree.BesselK:
			return tree.Apply(tree.Exp, tree.Negative(sketch(n.B)))
		case n.Calls(tree.BesselIScaled, tree.BesselKScaled):
			return tree.Over(one, tree.Apply(tree.Sqrt, tree.Plus(one, sketch(n.B))))
		case n.Func == tree.Voigt:
			return pseudoVoigt(n.A, n.B, n.C)
		case n.Func.IsComparison():
			return tree.Apply(tree.Step, sketch(n.Edge()))
		case n.Calls(tree.And, tree.Or):
			return tree.Times(sketch(n.A), sketch(n.B))
		case n.Func == tree.IfElse:
			// Branches are mostly of one size, as the terms of a sum are. The condition is there only to be planned.
			condition := tree.Join(tree.Multiply, tree.Num(0), sketch(n.A))
			return tree.Plus(tree.Plus(condition, sketch(n.B)), sketch(n.C))
		}
		return nil
	})
}

// pseudoVoigt is a Gaussian plus a Lorentzian. Its operands are written twice, so they are not sketched in turn.
func pseudoVoigt(x, sigma, gamma *tree.Node) *tree.Node {
	squared := func(width *tree.Node) *tree.Node { return tree.Join(tree.Power, tree.Over(x, width), tree.Num(2)) }
	gaussian := tree.Apply(tree.Exp, tree.Negative(squared(sigma)))
	return tree.Plus(gaussian, tree.Over(tree.Num(1), tree.Plus(tree.Num(1), squared(gamma))))
}
