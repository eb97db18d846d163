package tree

import "math"

// Rounding evaluates n at one row as At does, and estimates how far another implementation of the
// functions in it, correct to an ulp, could move the result.
func (n *Node) Rounding(theta []float64, x [][]float64, row int) (value, doubt float64) {
	if n.A == nil {
		return n.At(theta, x, row), 0
	}
	a, aDoubt := n.A.Rounding(theta, x, row)
	b, bDoubt := 0.0, 0.0
	if n.B != nil {
		b, bDoubt = n.B.Rounding(theta, x, row)
	}
	value = Operate(n.Op, n.Func, a, b)
	// The doubts are magnified for the trial, since at their own size they would be rounded away.
	const magnified = 1 << 10
	if aDoubt > 0 {
		doubt += math.Abs(Operate(n.Op, n.Func, a+magnified*aDoubt, b)-value) / magnified
	}
	if bDoubt > 0 {
		doubt += math.Abs(Operate(n.Op, n.Func, a, b+magnified*bDoubt)-value) / magnified
	}
	if n.Op == Power || n.Op == Divide && n.B.Varies || n.Op == Call && !n.Calls(Abs, Sign, Step, Min, Max) {
		doubt += 0x1p-53 * math.Abs(value)
	}
	return value, doubt
}
