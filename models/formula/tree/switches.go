package tree

// IsCondition reports whether n is a comparison, or several joined by And and Or.
func (n *Node) IsCondition() bool { return n.Op == Call && n.Func.IsCondition() }

// IsSwitch reports whether n is made only of jumps and numbers, as step(u), (u > 0) and 1 − step(u) are.
func (n *Node) IsSwitch() bool {
	switch {
	case !n.Jumps:
		return false
	case n.Op == Call:
		return n.Func.Jumps()
	}
	flat := func(operand *Node) bool { return operand == nil || operand.Fixed() || operand.IsSwitch() }
	return flat(n.A) && flat(n.B)
}

// Gate returns the product of the switches that multiply the rest of n, if the rest could be undefined, and
// otherwise nil. Wherever its gate is 0, a product is 0: step(u)·√u has a value for every u.
func (n *Node) Gate() *Node {
	if !n.Jumps || n.Op != Multiply && n.Op != Divide {
		return nil
	}
	gate, fragile := Num(1), false
	for _, factor := range n.Factors() {
		if factor.IsSwitch() && !factor.Divides {
			gate = Times(gate, factor.Node)
		} else if factor.canFail() || factor.Divides && factor.Varies {
			fragile = true
		}
	}
	if gate.Is(1) || !fragile {
		return nil
	}
	return gate
}

// canFail reports whether n could be undefined or infinite at some rows and not at others.
func (n *Node) canFail() bool {
	if n == nil || n.A == nil || !n.Varies {
		return false
	}
	switch n.Op {
	case Divide:
		if n.B.Varies {
			return true
		}
	case Power:
		if power, whole := n.WholePower(); !whole || power < 0 {
			return true
		}
	case Call:
		if !n.Func.Jumps() && !n.Calls(Abs, Min, Max, Sin, Cos, Atan, Tanh, Erf, Erfc, NormCDF, IfElse) {
			return true
		}
	}
	return n.A.canFail() || n.B.canFail() || n.C.canFail()
}

// Edge returns what changes sign where n has a jump or a corner, or nil if n itself has neither.
func (n *Node) Edge() *Node {
	switch {
	case n.Calls(Step, Sign, Abs):
		return n.A
	case n.Calls(Min, Max) || n.Op == Call && n.Func.IsComparison():
		return Join(Subtract, n.A, n.B)
	}
	return nil
}
