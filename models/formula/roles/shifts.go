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
	if meets(n) {
		n = n.Edge()
	}
	for _, term := range n.Terms() {
		switch {
		case term.Varies && meets(term.Node):
			t.findShifts(term.Node)
		case term.Varies:
			t.findShifts(term.A)
			t.findShifts(term.B)
			t.findShifts(term.C)
		default:
			for parameter := range (term.Uses & t.Shape &^ t.Exponents).All() {
				p := &t.Parameters[parameter]
				p.Shifts = append(p.Shifts, Shift{term.Node, n})
			}
		}
	}
}

// meets reports whether n changes course where its two operands are equal, as min(x, b) and x < b do.
func meets(n *tree.Node) bool { return n.B != nil && n.Edge() != nil }
