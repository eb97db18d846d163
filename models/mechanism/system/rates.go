package system

import (
	"math"

	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/mechanism/notation"
)

// addBreaks writes the Rates, and finds the Breaks in them.
func (s *System) addBreaks() {
	t := tree.Var(notation.Time, s.TimeName)
	for i, state := range s.States {
		terms := []*tree.Node{s.withRealPowers(state.Rate)}
		for _, d := range s.Doses {
			if d.State == i && d.Duration != nil {
				on := tree.Apply2(tree.And, tree.Apply2(tree.GreaterOrEqual, t, d.Time), tree.Apply2(tree.Less, t, tree.Plus(d.Time, d.Duration)))
				terms = append(terms, tree.Choose(on, tree.Over(d.Amount, d.Duration), tree.Num(0)))
			}
		}
		s.Rates = append(s.Rates, sum(terms).Replace(s.inPhase))
	}
}

// sum adds in pairs, so that a thousand infusions make a shallow tree.
func sum(terms []*tree.Node) *tree.Node {
	if len(terms) == 1 {
		return terms[0]
	}
	return tree.Plus(sum(terms[:len(terms)/2]), sum(terms[len(terms)/2:]))
}

// ReadsStates reports whether a tree depends on any state.
func (s *System) ReadsStates(n *tree.Node) bool {
	for i := range s.States {
		if n.Reads(1 + i) {
			return true
		}
	}
	return false
}

// inPhase notes the time of a jump whose edge is a straight line in time, and writes the jump in the phase.
func (s *System) inPhase(n *tree.Node) *tree.Node {
	edge := n.Edge()
	if edge == nil || !n.Func.Jumps() || !edge.Reads(notation.Time) || s.ReadsStates(edge) {
		return nil
	}
	slope := edge.Partial(notation.Time)
	if slope.Reads(notation.Time) || edge.Jumps {
		return nil
	}
	at := func(time *tree.Node) func(*tree.Node) *tree.Node {
		return func(n *tree.Node) *tree.Node {
			if n.Op == tree.Variable && n.Index == notation.Time {
				return time
			}
			return nil
		}
	}
	s.Breaks = append(s.Breaks, tree.Over(tree.Negative(edge.Replace(at(tree.Num(0)))), slope))
	return n.Replace(at(tree.Var(s.Phase(), "phase")))
}

// withRealPowers takes a fractional power of a state as 0 once the state is below 0. A reaction of order ½ ends there,
// and any other comes within rounding of it.
func (s *System) withRealPowers(root *tree.Node) *tree.Node {
	return root.Replace(func(n *tree.Node) *tree.Node {
		if n.Op != tree.Power && !n.Calls(tree.Sqrt) || !s.ReadsStates(n.A) || n.Op == tree.Power && s.isWhole(n.B) {
			return nil
		}
		base := tree.Apply2(tree.Max, s.withRealPowers(n.A), tree.Num(0))
		if n.Op == tree.Power {
			return tree.Join(tree.Power, base, s.withRealPowers(n.B))
		}
		return tree.Apply(tree.Sqrt, base)
	})
}

func (s *System) isWhole(exponent *tree.Node) bool {
	values := make([]float64, len(s.Unknowns))
	for j := range exponent.Uses.All() {
		if values[j] = s.Unknowns[j].Value; !s.Unknowns[j].Fixed {
			return false
		}
	}
	return !exponent.Varies && exponent.At(values, nil, 0) == math.Trunc(exponent.At(values, nil, 0))
}

// Measured is the value of each output as it is computed.
func (s *System) Measured() (values []*tree.Node) {
	for _, output := range s.Outputs {
		values = append(values, s.withRealPowers(output.Value))
	}
	return values
}

// JumpsWithState reports whether a rate jumps where a state crosses some level. The slopes leave out how that moves.
func (s *System) JumpsWithState() bool {
	for _, rate := range s.Rates {
		for n := range rate.Walk() {
			if n.Op == tree.Call && n.Func.Jumps() && s.ReadsStates(n) {
				return true
			}
		}
	}
	return false
}

// linear finds parameters in which every output is linear: those that only scale or shift an output and, if the
// equations are linear in the states, the amounts that are put into them.
func (s *System) linear() (set tree.Set) {
	const states = tree.MaxSet - 1 // a parameter that stands for them all
	var dynamics, outputs []*tree.Node
	var timing tree.Set
	merged := func(root *tree.Node) *tree.Node {
		return root.Replace(func(n *tree.Node) *tree.Node {
			if n.Op == tree.Variable && n.Index > notation.Time && n.Index < s.Phase() {
				return tree.Param(states, n.Name)
			}
			return nil
		})
	}
	for i, state := range s.States {
		dynamics = append(dynamics, merged(s.Rates[i]), state.Start)
	}
	for _, d := range s.Doses {
		dynamics, timing = append(dynamics, d.Amount), timing|d.Time.Uses
	}
	for _, value := range s.Measured() {
		outputs = append(outputs, merged(value))
	}
	isLinear := func(set tree.Set) bool {
		for _, root := range dynamics {
			if root.Uses&set != 0 {
				set |= tree.Only(states)
			}
		}
		return set&timing == 0 && allAffine(outputs, set) && allAffine(dynamics, set)
	}
	for j, p := range s.Unknowns {
		if !p.Fixed && isLinear(set|tree.Only(j)) {
			set |= tree.Only(j)
		}
	}
	return set
}

func allAffine(trees []*tree.Node, set tree.Set) bool {
	for _, root := range trees {
		if !root.Affine(set) {
			return false
		}
	}
	return true
}
