package code

import (
	"math"
	"slices"

	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/special"
	"github.com/pithfit/pith/models/vector"
)

// This file rewrites a formula so that other languages, with other rules, compute what Pith does.

// constant is the value of a part that does not vary with x, and NaN for one that does.
func (c *curve) constant(n *tree.Node) float64 {
	if n.Varies {
		return math.NaN()
	}
	return n.At(c.theta, nil, 0)
}

// computable spells out what Pith does unasked, and settles the choices that the values have already made.
func (c *curve) computable() *tree.Node { return c.spelledOut(c.root) }

func (c *curve) spelledOut(root *tree.Node) *tree.Node {
	return root.Replace(func(n *tree.Node) *tree.Node {
		switch gate := n.Gate(); {
		case gate != nil:
			open := c.spelledOut(ungated(n))
			if !gate.IsCondition() && !gate.Calls(tree.Step) { // it may be other than 1
				open = tree.Times(gate, open)
			}
			return c.choice(gate, open, tree.Num(0))
		case n.Calls(tree.IfElse):
			return c.choice(n.A, c.spelledOut(n.B), c.spelledOut(n.C))
		case n.Calls(tree.Voigt):
			return c.voigt(c.spelledOut(n.A), c.spelledOut(n.B), c.spelledOut(n.C))
		}
		return nil
	})
}

// choice is ifelse, or just the branch that is taken at every x. R would take that at one x only.
func (c *curve) choice(condition, then, otherwise *tree.Node) *tree.Node {
	switch {
	case condition.Varies:
		return tree.Apply3(tree.IfElse, c.spelledOut(condition), then, otherwise)
	case c.constant(condition) == 0:
		return otherwise
	}
	return then
}

// ungated is a product less the switches that make its gate.
func ungated(n *tree.Node) *tree.Node {
	switch {
	case n.Op == tree.Multiply:
		return tree.Times(ungated(n.A), ungated(n.B))
	case n.Op == tree.Divide:
		return tree.Over(ungated(n.A), n.B)
	case n.Op == tree.Negate:
		return tree.Negative(ungated(n.A))
	case n.IsSwitch():
		return tree.Num(1)
	}
	return n
}

// voigt has widths that are not negative, and is a Lorentzian if its Gaussian is too narrow to show.
func (c *curve) voigt(x, sigma, gamma *tree.Node) *tree.Node {
	const unseen = 1e-8 // whose square is lost in rounding
	size := func(width *tree.Node) *tree.Node {
		if c.constant(width) >= 0 {
			return width
		}
		return tree.Apply(tree.Abs, width)
	}
	squared := func(n *tree.Node) *tree.Node { return tree.Join(tree.Power, n, tree.Num(2)) }
	if math.Abs(c.constant(sigma)) <= unseen*math.Abs(c.constant(gamma)) {
		return tree.Over(tree.Over(size(gamma), tree.Pi()), tree.Plus(squared(x), squared(gamma)))
	}
	return tree.Apply3(tree.Voigt, x, size(sigma), size(gamma))
}

// asymptotic gives the scaled Bessel functions Hankel's series for arguments beyond some size, where another
// language's own overflow or give up. The series converges well if that is at least half the square of the order.
func (c *curve) asymptotic(root *tree.Node, beyond float64) *tree.Node {
	return root.Replace(func(n *tree.Node) *tree.Node {
		if !n.Calls(tree.BesselIScaled, tree.BesselKScaled) || n.A.Varies {
			return nil
		}
		order, u := c.constant(n.A), c.asymptotic(n.B, beyond)
		size, sign, scale := tree.Apply(tree.Abs, u), 1.0, math.Sqrt(math.Pi/2)
		if n.Func == tree.BesselIScaled {
			sign, scale = -1, 1/math.Sqrt(2*math.Pi)
		}
		// The terms are in powers of beyond/size, which keeps their coefficients within range.
		terms := []float64{scale}
		for k := 1.0; math.Abs(terms[len(terms)-1]) > 1e-17; k++ {
			terms = append(terms, terms[len(terms)-1]*sign*(4*order*order-(2*k-1)*(2*k-1))/(8*k*beyond))
		}
		series := tree.Num(0)
		for _, term := range slices.Backward(terms[:len(terms)-1]) {
			series = tree.Plus(tree.Num(term), tree.Times(series, tree.Over(tree.Num(beyond), size)))
		}
		series = tree.Over(series, tree.Apply(tree.Sqrt, size))
		if math.Abs(math.Mod(order, 2)) == 1 {
			series = tree.Times(tree.Apply(tree.Sign, u), series)
		}
		return c.choice(tree.Apply2(tree.Greater, size, tree.Num(beyond)), series, tree.Apply2(n.Func, n.A, u))
	})
}

// farArgument is beyond for any order, and short of where R and SciPy fail.
const farArgument = special.MostOrder * special.MostOrder / 2

// overflow is a way in which a part becomes infinite though its operands are not.
type overflow struct {
	source *tree.Node
	atZero bool // an operand is 0, as in 1/u and log u; otherwise the result is too large
	below  bool // the first operand is negative
}

// detour says what a part comes to wherever something within it overflows.
type detour struct {
	overflow
	result *tree.Node
}

// finite prepares a formula for languages that fail at an infinite step, where floating point carries on to a
// finite answer: a/(1 + exp(u)) for a huge u, or (c/x)^h at x = 0. Each part that comes back from infinity
// somewhere on the data is put behind a test for the cause.
func (c *curve) finite(root *tree.Node) *tree.Node {
	detours := map[*tree.Node][]detour{}
	for row := range c.x[0] {
		c.trace(root, row, detours)
	}
	var guarded func(n *tree.Node) *tree.Node
	guarded = func(n *tree.Node) *tree.Node {
		if detours[n] == nil {
			return nil
		}
		result := n.Replace(func(part *tree.Node) *tree.Node {
			if part == n {
				return nil
			}
			return guarded(part)
		})
		for part := range n.Walk() { // parents first, so that the innermost cause is tested first
			for _, d := range detours[n] {
				if d.source == part {
					result = tree.Apply3(tree.IfElse, d.test(guarded), d.result.Replace(guarded), result)
				}
			}
		}
		return result
	}
	return root.Replace(guarded)
}

// trace evaluates n at a row, and notes each part that is finite though an operand is not. If n is infinite, it
// says why.
func (c *curve) trace(n *tree.Node, row int, detours map[*tree.Node][]detour) (value float64, cause overflow) {
	if n.A == nil {
		return n.At(c.theta, c.x, row), cause
	}
	var values [3]float64
	values[0], cause = c.trace(n.A, row, detours)
	switch {
	case n.Calls(tree.IfElse) && values[0] == 0:
		return c.trace(n.C, row, detours)
	case n.Calls(tree.IfElse):
		return c.trace(n.B, row, detours)
	}
	finiteOperand := n.B
	for i, operand := range [2]*tree.Node{n.B, n.C} {
		if operand != nil {
			var own overflow
			if values[i+1], own = c.trace(operand, row, detours); cause.source == nil {
				cause, finiteOperand = own, n.A
			}
		}
	}
	value = n.Of(values)
	switch {
	case math.IsInf(value, 0) && cause.source == nil:
		atZero := values[0] == 0 || n.Op == tree.Divide && values[1] == 0
		return value, overflow{n, atZero, values[0] < 0}
	case math.IsInf(value, 0):
		return value, cause
	case cause.source != nil && vector.IsFinite(value):
		if !slices.ContainsFunc(detours[n], func(d detour) bool { return d.overflow == cause }) {
			result := tree.Num(value)
			if n.Calls(tree.Min, tree.Max) {
				result = finiteOperand
			}
			detours[n] = append(detours[n], detour{cause, result})
		}
	}
	return value, overflow{}
}

// test is the condition under which the overflow happens, in steps that do not themselves overflow.
func (o overflow) test(guarded func(*tree.Node) *tree.Node) *tree.Node {
	const root, largestExponent = 1.34e154, 709.78 // the square root and the logarithm of the largest float64
	n, a, b := o.source, o.source.A.Replace(guarded), o.source.B.Replace(guarded)
	above := func(u *tree.Node, limit float64) *tree.Node { return tree.Apply2(tree.Greater, u, tree.Num(limit)) }
	size := func(u *tree.Node) *tree.Node { return tree.Apply(tree.Abs, u) }
	shrunk := func(u *tree.Node) *tree.Node { return tree.Over(size(u), tree.Num(root)) }
	switch {
	case o.atZero && n.Op == tree.Divide:
		return tree.Apply2(tree.Equal, b, tree.Num(0))
	case o.atZero:
		return tree.Apply2(tree.Equal, a, tree.Num(0))
	case n.Op == tree.Power:
		logarithm := tree.Apply(tree.Log, tree.Apply2(tree.Max, size(a), tree.Num(1e-300)))
		return above(tree.Times(b, logarithm), largestExponent)
	case n.Op == tree.Multiply:
		return above(tree.Times(shrunk(a), shrunk(b)), 1)
	case n.Op == tree.Divide:
		return tree.Apply2(tree.Greater, tree.Over(shrunk(a), tree.Num(root)), size(b))
	case n.IsSum():
		return above(tree.Plus(shrunk(a), shrunk(b)), root)
	case n.Calls(tree.Gamma):
		return above(tree.Apply(tree.Lgamma, a), largestExponent)
	case n.Calls(tree.BesselI):
		return above(size(b), largestExponent)
	case o.below:
		return above(tree.Negative(a), largestExponent)
	}
	return above(a, largestExponent)
}
