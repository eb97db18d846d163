package roles

import "github.com/pithfit/pith/models/formula/tree"

// Wave is a sine or cosine of something that varies with x.
type Wave struct {
	*tree.Node
	Frequencies, Phases []int // the shape parameters that scale x in its argument, and those that shift it
}

func (t *Table) addWave(n *tree.Node) {
	w, scaling := Wave{Node: n}, multipliers(n.A)
	for parameter := range (n.Uses & t.Shape).All() {
		if !n.A.Derivative(parameter).Varies {
			w.Phases = append(w.Phases, parameter)
			t.Phases |= tree.Only(parameter)
		} else if scaling.Has(parameter) {
			w.Frequencies = append(w.Frequencies, parameter)
		}
	}
	t.Waves = append(t.Waves, w)
}

// multipliers is the parameters that multiply some varying term of n.
func multipliers(n *tree.Node) tree.Set {
	var set tree.Set
	for _, term := range n.Terms() {
		for _, factor := range term.Factors() {
			if term.Varies && !factor.Varies {
				set |= factor.Uses
			} else if factor.IsSum() && !factor.Divides {
				set |= multipliers(factor.Node)
			}
		}
	}
	return set
}

// Repeats reports whether n is a call that repeats along x: a wave, or a tangent.
func Repeats(n *tree.Node) bool { return n.Varies && n.Calls(tree.Sin, tree.Cos, tree.Tan) }

// Oscillates reports whether any part of n repeats.
func Oscillates(n *tree.Node) bool {
	for part := range n.Walk() {
		if Repeats(part) {
			return true
		}
	}
	return false
}
