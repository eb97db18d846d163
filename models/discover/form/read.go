package form

import (
	"math"

	"github.com/pithfit/pith/models/formula/tree"
)

// Read gives the normal form of a fitted formula, in which column j is x − origins[j]. A parameter that is
// written twice becomes two. It fails on a function that has no slope to follow, such as step.
func Read(root *tree.Node, values, origins []float64) (Sum, bool) {
	r := reader{values: values, origins: origins}
	sum := r.sum(root).Normal()
	return sum, !r.failed && len(sum) > 0
}

type reader struct {
	values, origins []float64
	failed          bool
}

func bracket(s Sum) Factor { return Of(Group, s...) }

func alone(factors ...Factor) Sum { return Sum{Exactly(1, factors...)} }

func (r *reader) sum(n *tree.Node) Sum {
	if !n.Varies {
		return Sum{{Scale: n.At(r.values, nil, 0), Free: n.Uses != 0}}
	}
	switch n.Op {
	case tree.Variable:
		return append(alone(X(n.Index, 1)), Exactly(r.origins[n.Index]))
	case tree.Add:
		return append(r.sum(n.A), r.sum(n.B)...)
	case tree.Subtract:
		return append(r.sum(n.A), r.sum(n.B).Times(-1)...)
	case tree.Negate:
		return r.sum(n.A).Times(-1)
	case tree.Multiply:
		return alone(bracket(r.sum(n.A)), bracket(r.sum(n.B)))
	case tree.Divide:
		return alone(bracket(r.sum(n.A)), bracket(r.sum(n.B)).To(-1))
	case tree.Power:
		if n.B.Varies {
			return r.sum(tree.Apply(tree.Exp, tree.Times(n.B, tree.Apply(tree.Log, n.A))))
		}
		power := bracket(r.sum(n.A)).To(n.B.At(r.values, nil, 0))
		power.Loose = n.B.Uses != 0
		return alone(power)
	}
	return r.call(n)
}

func (r *reader) call(n *tree.Node) Sum {
	arg := r.sum(n.A)
	switch n.Func {
	case tree.Sqrt:
		return alone(bracket(arg).To(0.5))
	case tree.Log10:
		return alone(Of(Log, arg...)).Times(1 / math.Ln10)
	case tree.Log2:
		return alone(Of(Log, arg...)).Times(1 / math.Ln2)
	case tree.Expm1:
		return alone(Of(Expm1, arg...))
	case tree.Log1p:
		return alone(Of(Log, append(arg, Exactly(1))...))
	case tree.NormCDF:
		return Sum{Exactly(0.5), Exactly(0.5, Of(Erf, arg.Times(1/math.Sqrt2)...))}
	case tree.Erfc:
		return Sum{Exactly(1), Exactly(-1, Of(Erf, arg...))}
	case tree.Max:
		return append(r.sum(n.B), Exactly(1, Of(Ramp, r.sum(tree.Minus(n.A, n.B))...)))
	case tree.Min:
		return append(r.sum(n.B), Exactly(-1, Of(Ramp, r.sum(tree.Minus(n.B, n.A))...)))
	case tree.Exp:
		return exponential(arg.Normal())
	}
	for f := Log; f <= Abs; f++ {
		if functions[f].call == n.Func {
			return alone(Of(f, arg...))
		}
	}
	r.failed = true
	return arg
}

// exponential is exp(arg), as a Gaussian if it is one.
func exponential(arg Sum) Sum {
	if len(arg) == 1 && arg[0].Scale < 0 && len(arg[0].Factors) == 1 {
		if only := arg[0].Factors[0]; only.Func == Group && only.Power == 2 && !only.Loose {
			root := only.Arg.Times(math.Sqrt(-arg[0].Scale))
			for i := range root {
				root[i].Free = root[i].Free || arg[0].Free
			}
			return alone(Of(Gauss, root...))
		}
	}
	return alone(Of(Exp, arg...))
}
