package formula

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/vector"
)

// anchored returns the same family of curves with each exponential or power measured from within the data,
// as a·x·exp(b·(x − 1990)) is for a·x·exp(b·x), or nil if there is none to move. The linear parameters take
// up the difference. It serves formulas that overflow and that no frame can move as a whole.
func (f *Formula) anchored(survey *leastsq.Survey) *Formula {
	m := newModel(f.parsed.Root, f.parsed.Parameters)
	a := anchoring{measuring{theta: m.problem.Start, survey: survey}, m.shape, map[*Node]*Node{}}
	for _, term := range f.parsed.Root.Terms() {
		// The term's size must be the business of linear parameters that have no other, and no bound but a sign.
		free := term.Uses&m.linear != 0 && term.Without(m.linear).Is(0)
		for parameter := range (term.Uses & m.linear).All() {
			low, high := m.problem.Low[parameter], m.problem.High[parameter]
			boundOnlyInSign := (!vector.IsFinite(low) || low == 0) && (!vector.IsFinite(high) || high == 0)
			free = free && boundOnlyInSign && term.Count(parameter) == f.parsed.Root.Count(parameter)
		}
		for _, factor := range term.Factors() {
			if free && factor.Varies {
				a.factor(factor.Node)
			}
		}
	}
	if len(a.replacements) == 0 {
		return nil
	}
	parsed := *f.parsed
	parsed.Root = parsed.Root.Replace(func(n *Node) *Node { return a.replacements[n] })
	return &Formula{text: f.text, parsed: &parsed, listed: f.listed, unanchored: m.roles}
}

type anchoring struct {
	measuring
	shape        tree.Set
	replacements map[*Node]*Node // each is the original over something that does not vary with x
}

func (a anchoring) factor(n *Node) {
	exp := func(n *Node) *Node { return tree.Apply(tree.Exp, n) }
	switch {
	case n.Op == tree.Power && n.A.Uses&a.shape == 0 && !n.B.Varies && n.B.Uses&a.shape != 0:
		if unit := a.within(n.A); unit > 0 {
			a.replacements[n] = tree.Join(tree.Power, tree.Over(n.A, tree.Num(unit)), n.B)
		}
	case n.Op == tree.Power && !n.A.Varies:
		if moved, _ := a.argument(n.B); moved != nil {
			a.replacements[n] = tree.Join(tree.Power, n.A, moved)
		}
	case n.Calls(tree.Exp, tree.Sinh, tree.Cosh):
		moved, taken := a.argument(n.A)
		if moved == nil {
			return
		}
		if a.replacements[n] = exp(moved); n.Func != tree.Exp {
			other := exp(tree.Minus(tree.Negative(n.A), taken))
			if n.Func == tree.Sinh {
				a.replacements[n] = tree.Over(tree.Minus(exp(moved), other), tree.Num(2))
			} else {
				a.replacements[n] = tree.Over(tree.Plus(exp(moved), other), tree.Num(2))
			}
		}
	case n.IsSum():
		terms := n.Terms()
		at := slices.IndexFunc(terms, func(t tree.Term) bool { return t.Calls(tree.Exp) })
		if at < 0 {
			return
		}
		if moved, taken := a.argument(terms[at].A); moved != nil {
			for _, term := range terms {
				a.replacements[term.Node] = tree.Times(term.Node, exp(tree.Negative(taken)))
			}
			a.replacements[terms[at].Node] = exp(moved)
		}
	}
}

// argument rewrites each term k·h(x) of an exponent as k·(h(x) − h₀), and returns that and the sum of the
// k·h₀ taken out. It returns nil unless some h is far from zero and no h has a shape parameter in it.
func (a anchoring) argument(n *Node) (moved, taken *Node) {
	moved, taken = tree.Num(0), tree.Num(0)
	for _, term := range n.Terms() {
		k, h := tree.Num(1), tree.Num(1)
		for _, factor := range term.Factors() {
			part := &k
			if factor.Varies {
				part = &h
			}
			if factor.Divides {
				*part = tree.Over(*part, factor.Node)
			} else {
				*part = tree.Times(*part, factor.Node)
			}
		}
		if h.Uses&a.shape != 0 {
			return nil, nil
		}
		origin, add := 0.0, tree.Plus
		if term.Varies {
			origin = a.within(h)
		}
		if term.Sign*signOf(term.Node) < 0 {
			add = tree.Minus
		}
		moved, taken = add(moved, tree.Times(k, tree.Moved(h, origin, 1))), add(taken, tree.Times(k, tree.Num(origin)))
	}
	if taken.Is(0) {
		return nil, nil
	}
	return moved, taken
}

// signOf is the sign that Factors drops.
func signOf(n *Node) float64 {
	switch n.Op {
	case tree.Negate:
		return -signOf(n.A)
	case tree.Multiply, tree.Divide:
		return signOf(n.A) * signOf(n.B)
	}
	return 1
}

// within is a round number among the values that n takes over the data, or 0 if those reach near zero.
func (a anchoring) within(n *Node) float64 {
	values := a.values(n)
	low, high := floats.Min(values), floats.Max(values)
	if middle := low/2 + high/2; math.Abs(middle) > high-low {
		return leastsq.Round(middle, (high-low)/2)
	}
	return 0
}
