package tree

import "math"

// The functions here build nodes as Join does, but drop zeros and ones.

// Is reports whether n is the number v.
func (n *Node) Is(v float64) bool { return n.Op == Number && n.Value == v }

// Plus is a + b.
func Plus(a, b *Node) *Node {
	switch {
	case a.Is(0):
		return b
	case b.Is(0):
		return a
	}
	return Join(Add, a, b)
}

// Minus is a − b.
func Minus(a, b *Node) *Node {
	switch {
	case b.Is(0):
		return a
	case a.Is(0):
		return Negative(b)
	}
	return Join(Subtract, a, b)
}

// Negative is −a.
func Negative(a *Node) *Node {
	switch {
	case a.Is(0):
		return a
	case a.Op == Negate:
		return a.A
	}
	return Join(Negate, a, nil)
}

// Times is a·b.
func Times(a, b *Node) *Node {
	switch {
	case a.Is(0) || b.Is(1):
		return a
	case b.Is(0) || a.Is(1):
		return b
	}
	return Join(Multiply, a, b)
}

// Over is a/b.
func Over(a, b *Node) *Node {
	if a.Is(0) || b.Is(1) {
		return a
	}
	return Join(Divide, a, b)
}

// Choose is ifelse(condition, a, b).
func Choose(condition, a, b *Node) *Node {
	if a.Op == Number && b.Is(a.Value) {
		return a
	}
	return Apply3(IfElse, condition, a, b)
}

// Moved is (x − origin)/unit.
func Moved(x *Node, origin, unit float64) *Node {
	if origin < 0 {
		return Over(Plus(x, Num(-origin)), Num(unit))
	}
	return Over(Minus(x, Num(origin)), Num(unit))
}

// Without returns n with the parameters in set, in which it must be affine, made zero.
func (n *Node) Without(set Set) *Node {
	if n.Uses&set == 0 {
		return n
	}
	switch n.Op {
	case Add:
		return Plus(n.A.Without(set), n.B.Without(set))
	case Subtract:
		return Minus(n.A.Without(set), n.B.Without(set))
	case Multiply:
		return Times(n.A.Without(set), n.B.Without(set))
	case Divide:
		return Over(n.A.Without(set), n.B)
	case Negate:
		return Negative(n.A.Without(set))
	case Call: // only integral and ifelse are affine in anything
		if n.Func == Integral {
			return Integrate(n.A.Without(set), n.Name, n.B, n.C)
		}
		return Choose(n.A, n.B.Without(set), n.C.Without(set))
	}
	return Num(0)
}

// Affine reports whether n is affine in the parameters in set, taken together.
func (n *Node) Affine(set Set) bool {
	return n.affine(func(n *Node) bool { return n.Uses&set != 0 })
}

// Straight reports whether n is affine in x.
func (n *Node) Straight() bool { return n.affine(func(n *Node) bool { return n.Varies }) }

func (n *Node) affine(depends func(*Node) bool) bool {
	if n.A == nil || !depends(n) {
		return true
	}
	switch n.Op {
	case Negate:
		return n.A.affine(depends)
	case Add, Subtract:
		return n.A.affine(depends) && n.B.affine(depends)
	case Multiply:
		return depends(n.A) != depends(n.B) && n.A.affine(depends) && n.B.affine(depends)
	case Divide:
		return !depends(n.B) && n.A.affine(depends)
	case Call:
		if n.Func == Integral {
			return !depends(n.B) && !depends(n.C) && n.A.affine(depends)
		}
		return n.Func == IfElse && !depends(n.A) && n.B.affine(depends) && n.C.affine(depends)
	}
	return false
}

// Term is one part of a sum.
type Term struct {
	*Node
	Sign float64 // 1 or −1
}

// Terms flattens a sum. Any other node is its own single term.
func (n *Node) Terms() []Term { return n.terms(nil, 1) }

func (n *Node) terms(list []Term, sign float64) []Term {
	switch n.Op {
	case Add:
		return n.B.terms(n.A.terms(list, sign), sign)
	case Subtract:
		return n.B.terms(n.A.terms(list, sign), -sign)
	case Negate:
		return n.A.terms(list, -sign)
	}
	return append(list, Term{n, sign})
}

// Factor is one part of a product.
type Factor struct {
	*Node
	Divides bool
}

// Factors flattens a product, dropping its sign. Any other node is its own single factor.
func (n *Node) Factors() []Factor { return n.factors(nil, false) }

func (n *Node) factors(list []Factor, divides bool) []Factor {
	switch n.Op {
	case Multiply:
		return n.B.factors(n.A.factors(list, divides), divides)
	case Divide:
		return n.B.factors(n.A.factors(list, divides), !divides)
	case Negate:
		return n.A.factors(list, divides)
	}
	return append(list, Factor{n, divides})
}

// IsSum reports whether n is an addition or a subtraction.
func (n *Node) IsSum() bool { return n.Op == Add || n.Op == Subtract }

// WholePower returns the exponent of n, if n is a power with a fixed whole exponent.
func (n *Node) WholePower() (float64, bool) {
	if n.Op != Power || !n.B.Fixed() {
		return 0, false
	}
	exponent := n.B.Constant()
	return exponent, exponent == math.Trunc(exponent)
}
