package tree

import "math"

// zero is shared by all derivatives, which are mostly made of it.
var zero = &Node{Op: Number}

// Derivative is ∂n/∂θ for one parameter.
func (n *Node) Derivative(parameter int) *Node {
	return n.derivative(func(n *Node) bool { return n.Uses.Has(parameter) })
}

// Slope is ∂n/∂x, for a formula of one x.
func (n *Node) Slope() *Node { return n.derivative(func(n *Node) bool { return n.Varies }) }

func (n *Node) derivative(depends func(*Node) bool) *Node {
	if n == nil || !depends(n) || n.Op == Dummy {
		return zero
	}
	a, b := n.A, n.B
	da, db := a.derivative(depends), b.derivative(depends)
	switch n.Op {
	case Add:
		return Plus(da, db)
	case Subtract:
		return Minus(da, db)
	case Negate:
		return Negative(da)
	case Multiply:
		return Plus(Times(da, b), Times(a, db))
	case Divide:
		return Over(Minus(da, Times(n, db)), b)
	case Power:
		return Plus(Times(n.baseSlope(), da), Times(Times(n, Apply(logOrZero, a)), db))
	case Call:
		return n.callSlope(da, db, n.C.derivative(depends))
	}
	return Num(1)
}

// callSlope is the derivative of a call, given those of its operands.
func (n *Node) callSlope(da, db, dc *Node) *Node {
	switch {
	case n.Func.Jumps():
		return zero // it is flat wherever it has a slope
	case n.Calls(Min, Max):
		return n.chosenSlope(da, db)
	case n.Func == IfElse:
		return Choose(n.A, db, dc)
	case n.Func == Integral:
		return n.integralSlope(da, db, dc)
	case n.Func.IsBessel():
		return Plus(Times(n.orderSlope(), da), Times(n.besselSlope(), db))
	case n.Func == Voigt:
		by := func(f Func) *Node { return Apply3(f, n.A, n.B, n.C) }
		return Plus(Plus(Times(by(voigtByX), da), Times(by(voigtBySigma), db)), Times(by(voigtByGamma), dc))
	}
	return Times(n.outerSlope(), da)
}

// besselSlope is the derivative of a Bessel function in its argument, from the orders on either side.
func (n *Node) besselSlope() *Node {
	below, above := n.atOrder(-1), n.atOrder(1)
	mean := Over(Plus(below, above), Num(2))
	switch n.Func {
	case BesselI:
		return mean
	case BesselK:
		return Negative(mean)
	case BesselIScaled:
		return Minus(mean, Times(Apply(Sign, n.B), n))
	case BesselKScaled:
		return Minus(n, mean)
	}
	return Over(Minus(below, above), Num(2))
}

// orderSlope is the derivative in the order. That has no closed form, so it is a central difference, good to
// about eight digits.
func (n *Node) orderSlope() *Node {
	const change = 0x1p-14
	return Over(Minus(n.atOrder(change), n.atOrder(-change)), Num(2*change))
}

func (n *Node) atOrder(change float64) *Node { return Apply2(n.Func, Plus(n.A, Num(change)), n.B) }

// baseSlope is ∂(a^b)/∂a.
func (n *Node) baseSlope() *Node {
	if n.B.Is(2) {
		return Times(n.B, n.A)
	}
	if n.B.Fixed() {
		return Times(n.B, Join(Power, n.A, Num(n.B.Constant()-1)))
	}
	return Times(n.B, Over(n, n.A))
}

// chosenSlope follows whichever argument of min or max is in force.
func (n *Node) chosenSlope(da, db *Node) *Node {
	lead := Join(Subtract, n.A, n.B)
	if n.Func == Min {
		lead = Negative(lead)
	}
	first := Apply(Step, lead)
	return Plus(Times(first, da), Times(Minus(Num(1), first), db))
}

// outerSlope is f′(a), for the call f(a).
func (n *Node) outerSlope() *Node {
	a, one := n.A, Num(1)
	squared := Join(Multiply, a, a)
	bell := func(scale float64) *Node { return Times(Num(scale/math.SqrtPi), Apply(Exp, Negative(squared))) }
	switch n.Func {
	case Exp:
		return n
	case Log:
		return Over(one, a)
	case Log10:
		return Over(Num(math.Log10E), a)
	case Log2:
		return Over(Num(math.Log2E), a)
	case Sqrt:
		return Over(Num(0.5), n)
	case Abs:
		return Apply(Sign, a)
	case Sin:
		return Apply(Cos, a)
	case Cos:
		return Negative(Apply(Sin, a))
	case Tan:
		return Plus(one, Times(n, n))
	case Asin:
		return Over(one, Apply(Sqrt, Minus(one, squared)))
	case Acos:
		return Over(Num(-1), Apply(Sqrt, Minus(one, squared)))
	case Atan:
		return Over(one, Plus(one, squared))
	case Sinh:
		return Apply(Cosh, a)
	case Cosh:
		return Apply(Sinh, a)
	case Tanh:
		return Minus(one, Times(n, n))
	case Asinh:
		return Over(one, Apply(Sqrt, Plus(squared, one)))
	case Acosh:
		return Over(one, Apply(Sqrt, Minus(squared, one)))
	case Atanh:
		return Over(one, Minus(one, squared))
	case Sinc:
		const near = 2e-4 // where the series is as good as the quotient, which is 0/0 at 0
		return Choose(Apply2(Less, Apply(Abs, a), Num(near)), Over(a, Num(-3)), Over(Minus(Apply(Cos, a), n), a))
	case Erf:
		return bell(2)
	case Erfc:
		return bell(-2)
	case Gamma:
		return Times(n, Apply(digamma, a))
	case Expm1:
		return Apply(Exp, a)
	case Log1p:
		return Over(one, Plus(one, a))
	case Lgamma:
		return Apply(digamma, a)
	case NormCDF:
		return Times(Num(1/(math.Sqrt2*math.SqrtPi)), Apply(Exp, Times(Num(-0.5), squared)))
	case LambertW, LambertWLower:
		return Over(Apply(Exp, Negative(n)), Plus(one, n))
	}
	return zero // the functions that arise only in derivatives are not differentiated again
}
