package formula

import (
	"math"
	"slices"

	"github.com/pithfit/pith/models/formula/tree"
)

// symmetry is a change of x that a formula's parameters can undo, so that its family of curves stays as it is.
type symmetry struct {
	moving tree.Set // the parameters that must change
	scaled tree.Set // those of them that change by a factor, and so keep their sign
}

// A motion is how fast a formula changes as x does.
type motion func(root *Node) *Node

func shifting(root *Node) *Node   { return root.Slope() }
func stretching(root *Node) *Node { return tree.Times(tree.Var(0, "x"), root.Slope()) }

// symmetryUnder finds how the parameters undo a motion. They can if it is a blend of the ∂f/∂θ.
func (m *model) symmetryUnder(move motion) (s symmetry, ok bool) {
	p, ok := m.exposed()
	if !ok {
		return s, false
	}
	rates := p.rates(move(p.root))
	theta := arbitrary(p.count)
	usual, unusual := rates(theta), m.confined()
	for parameter, rate := range usual {
		if parameter >= len(m.parameters) {
			continue
		}
		s.moving |= tree.Only(parameter)
		if m.parameters[parameter].Bounded() || unusual.Has(parameter) {
			const sameRate = 1e-6
			halved := slices.Clone(theta)
			halved[parameter] /= 2
			if math.Abs(rates(halved)[parameter]/rate-1) < sameRate {
				s.scaled |= tree.Only(parameter)
			}
		}
	}
	return s, s.moving != 0 && s.moving&^s.scaled&unusual == 0
}

// confined finds the parameters that are bounded by how they are written, as an intercept exp(b) is. Such a
// bound is at x = 0, and a derivative cannot see it. Beside an exponential it is only a sign, which no motion alters.
func (m *model) confined() tree.Set {
	grows := func(f tree.Factor) bool { return f.Varies && (f.Calls(tree.Exp) || f.Op == tree.Power && f.B.Varies) }
	var set tree.Set
	for n := range m.root.Walk() {
		if !n.Varies || !n.IsSum() {
			continue
		}
		for _, term := range n.Terms() {
			factors := term.Factors()
			if slices.ContainsFunc(factors, grows) {
				continue
			}
			for _, factor := range factors {
				if !factor.Varies && (factor.Op == tree.Call || factor.Op == tree.Power) {
					set |= factor.Uses
				}
			}
		}
	}
	return set
}

// exposed returns a probe in which nothing that the formula does is out of sight at arbitrary values. A jump at
// x = 2000 would be, and so would the whole of exp(−w/(8.6e-5·x)), and what is left might allow a shift.
func (m *model) exposed() (probe, bool) {
	e := &exposure{probe: m.probe(1), standIns: map[float64]*Node{}, edges: tree.Num(0)}
	root := e.expose(m.root)
	e.root = tree.Plus(root, e.edges)
	return e.probe, e.count < tree.MaxSet
}

type exposure struct {
	probe
	standIns map[float64]*Node
	edges    *Node
}

// expose makes each large or small number an ordinary one, and lets a coin decide each jump and corner, so that
// every branch is taken at some rows.
func (e *exposure) expose(root *Node) *Node {
	return root.Replace(func(n *Node) *Node {
		switch {
		case n.Op == tree.Number:
			return e.ordinary(n)
		case n.Op == tree.Power && n.B.Fixed(): // the 12 of x¹² is part of the form
			return tree.Join(tree.Power, e.expose(n.A), n.B)
		case !n.Varies || n.Edge() == nil:
			return nil
		case n.B == nil:
			return e.decide(n, e.expose(n.A), tree.Num(0))
		}
		return e.decide(n, e.expose(n.A), e.expose(n.B))
	})
}

func (e *exposure) ordinary(n *Node) *Node {
	const mostOrdinary = 4
	size := math.Abs(n.Value)
	if size == 0 || size <= mostOrdinary && size >= 1.0/mostOrdinary {
		return n
	}
	if e.standIns[size] == nil {
		_, fraction := math.Modf(float64(len(e.standIns)+1) * math.Phi)
		e.standIns[size] = tree.Num(1.1 + fraction/2)
	}
	if n.Value < 0 {
		return tree.Negative(e.standIns[size])
	}
	return e.standIns[size]
}

// decide stands in for a call that changes course where a = b. That place must move with the rest, so a − b
// becomes a term of its own, with a multiplier of its own.
func (e *exposure) decide(n, a, b *Node) *Node {
	if e.count >= tree.MaxSet {
		return a
	}
	multiplier := tree.Param(e.count, "")
	e.free, e.count = append(e.free, e.count), e.count+1
	e.edges = tree.Plus(e.edges, tree.Times(tree.Times(multiplier, e.coin()), tree.Minus(a, b)))
	switch {
	case n.Calls(tree.Min, tree.Max):
		return tree.Apply3(tree.IfElse, e.coin(), a, b)
	case n.Calls(tree.Abs):
		return tree.Apply3(tree.IfElse, e.coin(), a, tree.Negative(a))
	}
	return e.coin()
}

// coin is 1 at half of the rows, whatever x is. It reads a column of its own.
func (e *exposure) coin() *Node {
	e.columns++
	return tree.Apply2(tree.Greater, tree.Var(e.columns-1, ""), tree.Num(arbitraryX(0.5)))
}
