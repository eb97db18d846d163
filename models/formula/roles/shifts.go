package roles

import "github.com/pithfit/pith/models/formula/tree"

// Shift is a constant term beside a part that varies with x, as b is in x − b.
type Shift struct {
	Term, Sum *tree.Node
}

// findShifts notes each such term under the shape parameters in it. An exponent is left out: the n of
// x^n/(k^n + x^n) is no offset.
func (t *Table) findShifts(n *tree.Node) {
	if n == nil || !n.Varies {
		return
	}
	if n.Calls(tree.Min, tree.Max) { // the corner is where the difference vanishes
		n = tree.Join(tree.Subtract, n.A, n.B)
	}
	for _, term := range n.Terms() {
		switch {
		case term.Varies && term.Calls(tree.Min, tree.Max):
			t.findShifts(term.Node)
		case term.Varies:
			t.findShifts(term.A)
			t.findShifts(term.B)
		default:
			for parameter := range (term.Uses & t.Shape &^ t.Exponents).All() {
				p := &t.Parameters[parameter]
				p.Shifts = append(p.Shifts, Shift{term.Node, n})
			}
		}
	}
}
