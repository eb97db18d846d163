package tree

// Reads reports whether n depends on one x column.
func (n *Node) Reads(column int) bool {
	if n == nil || !n.Varies {
		return false
	}
	return n.Op == Variable && n.Index == column || n.A.Reads(column) || n.B.Reads(column) || n.C.Reads(column)
}

// Partial is the derivative of n in one x column.
func (n *Node) Partial(column int) *Node {
	return n.derivative(func(n *Node) bool { return n.Reads(column) })
}
