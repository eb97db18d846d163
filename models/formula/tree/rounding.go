package tree

import "math"

// Rounding evaluates n at one row as At does, and estimates how far another implementation of the
// functions in it, correct to an ulp, could move the result.
func (n *Node) Rounding(theta []float64, x [][]float64, row int) (value, roundoff float64) {
	if n.A == nil || n.Calls(Integral) {
		return n.At(theta, x, row), 0
	}
	var operands, roundoffs [3]float64
	for i, operand := range n.Operands() {
		operands[i], roundoffs[i] = operand.Rounding(theta, x, row)
	}
	if value = n.Of(operands); n.Jumps && math.IsNaN(value) { // a gate may be shut
		return n.At(theta, x, row), 0
	}
	// The errors are magnified for the trial, since at their own size they would be rounded away.
	const magnified = 1 << 10
	for i, moved := range roundoffs {
		if trial := operands; moved > 0 {
			trial[i] += magnified * moved
			roundoff += math.Abs(n.Of(trial)-value) / magnified
		}
	}
	exactCall := n.Func.Jumps() || n.Calls(Abs, Min, Max, IfElse)
	if n.Op == Power || n.Op == Divide && n.B.Varies || n.Op == Call && !exactCall {
		roundoff += 0x1p-53 * math.Abs(value)
	}
	return value, roundoff
}
