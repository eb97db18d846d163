// Package roles reads from a formula's tree what each parameter does. It is worked out once for a formula, and
// the starting values, the price of each parameter and the choice among equal answers all go by it.
package roles

import (
	"cmp"
	"slices"

	"github.com/pithfit/pith/models/formula/tree"
)

// Role is what a parameter does to the curve. One that does several things has the first that applies.
type Role uint8

// The roles.
const (
	Unused    Role = iota // it is fixed, or not written
	Linear                // the curve is affine in it, so it is solved for rather than searched
	Frequency             // it scales x inside sin or cos
	Phase                 // it shifts the argument of sin or cos
	Offset                // it is added to something that varies with x
	Scale                 // anything else, such as a rate, a width or an exponent
)

// Parameter is one parameter's role, and the places where it plays it.
type Parameter struct {
	Role   Role
	Wave   *Wave   // for a frequency or a phase, the first wave that it is that of
	Shifts []Shift // wherever it is added to something that varies, whatever its role
}

// Table is the roles of all the parameters of a formula.
type Table struct {
	Root          *tree.Node
	Linear, Shape tree.Set
	Exponents     tree.Set // shape parameters in the power of something that varies, as n is in x^n
	Phases        tree.Set // of any wave
	Waves         []Wave
	Parameters    []Parameter // by index
}

// Of works out the roles in a formula that has count parameters, written or not.
func Of(root *tree.Node, count int) *Table {
	t := &Table{Root: root, Linear: linearParameters(root), Parameters: make([]Parameter, count)}
	t.Shape = root.Uses &^ t.Linear
	for n := range root.Walk() {
		if n.Op == tree.Power && n.A.Varies {
			t.Exponents |= n.B.Uses
		}
		if n.Varies && n.Calls(tree.Sin, tree.Cos) {
			t.addWave(n)
		}
	}
	t.findShifts(root)
	for parameter := range root.Uses.All() {
		p := &t.Parameters[parameter]
		p.Role, p.Wave = t.decide(parameter)
	}
	return t
}

func (t *Table) decide(parameter int) (Role, *Wave) {
	if t.Linear.Has(parameter) {
		return Linear, nil
	}
	for i := range t.Waves {
		if slices.Contains(t.Waves[i].Frequencies, parameter) {
			return Frequency, &t.Waves[i]
		}
	}
	for i := range t.Waves {
		if slices.Contains(t.Waves[i].Phases, parameter) {
			return Phase, &t.Waves[i]
		}
	}
	if t.Parameters[parameter].Shifts != nil {
		return Offset, nil
	}
	return Scale, nil
}

// linearParameters finds a set in which root is affine. Where there is a choice, as in a·(x + b), it prefers
// the parameter with fewest sums around it, which is the overall multiplier.
func linearParameters(root *tree.Node) tree.Set {
	var depths [tree.MaxSet]int
	var measure func(n *tree.Node, depth int)
	measure = func(n *tree.Node, depth int) {
		for _, term := range n.Terms() {
			for _, factor := range term.Factors() {
				if factor.IsSum() {
					measure(factor.Node, depth+1)
				} else if factor.Op == tree.Parameter {
					depths[factor.Index] = max(depths[factor.Index], depth)
				}
			}
		}
	}
	measure(root, 0)
	shallower := func(a, b int) int { return cmp.Compare(depths[a], depths[b]) }
	var linear tree.Set
	for _, parameter := range slices.SortedStableFunc(root.Uses.All(), shallower) {
		if with := linear | tree.Only(parameter); root.Affine(with) {
			linear = with
		}
	}
	return linear
}
