package scaling

import (
	"gonum.org/v1/gonum/mat"

	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/mechanism/notation"
	"github.com/pithfit/pith/models/mechanism/system"
)

// OfMechanism reads the powers off a system's equations, as its solution is too rough for [OfCurve]. A rate is in its
// state's unit over time's, the terms of a sum are in one unit, and a function takes a pure number. It returns nil if
// the equations cannot all hold.
func OfMechanism(s *system.System, theta []float64) []Powers {
	if len(theta) != len(s.Unknowns) {
		return nil
	}
	powers, alike := balanced(s, theta, len(s.Outputs) == 1), balanced(s, theta, true)
	for j := range min(len(powers), len(alike)) {
		if !powers[j].isKnown() {
			powers[j] = Powers{X: alike[j].X, Y: alike[j].Y, OfOneUnit: true}
		}
	}
	return powers
}

// unit is a product of powers of units. Those of x and y are known, and the rest are numbered from 0: the parameters',
// the variables', and then those of numbers.
type unit map[int]float64

const unitOfX, unitOfY = -2, -1

// times is u·vᵖ.
func (u unit) times(v unit, p float64) unit {
	product := unit{}
	for place, power := range u {
		product[place] = power
	}
	for place, power := range v {
		product[place] += p * power
	}
	return product
}

// balance gathers the products of units that must be pure numbers.
type balance struct {
	theta    []float64
	unknowns int
	pure     []unit
}

// balanced takes the series to be in y's unit, or else each in one that is not known.
func balanced(s *system.System, theta []float64, areInY bool) []Powers {
	b, time := &balance{theta: theta, unknowns: len(theta) + s.Phase() + 1 + len(s.Settings)}, unit{unitOfX: 1}
	b.equate(b.variable(notation.Time), time)
	for i, state := range s.States {
		b.give(state.Rate, b.variable(1+i).times(time, -1))
		b.give(state.Start, b.variable(1+i))
	}
	for _, dose := range s.Doses {
		b.give(dose.Amount, b.variable(1+dose.State))
		b.give(dose.Time, time)
		b.give(dose.Duration, time)
	}
	for _, output := range s.Outputs {
		if logarithm := s.Logarithm(output.Value); logarithm != nil { // the heading does not have the unit of what is inside
			b.of(logarithm.Of)
		} else if own := b.of(output.Value); areInY {
			b.equate(own, unit{unitOfY: 1})
		}
	}
	effects, wanted := mat.NewDense(len(b.pure), b.unknowns, nil), mat.NewDense(len(b.pure), 2, nil)
	for row, product := range b.pure {
		for place, power := range product {
			if place < 0 {
				wanted.Set(row, place-unitOfX, -power)
			} else {
				effects.Set(row, place, power)
			}
		}
	}
	powers := solve(effects, wanted)
	return powers[:min(len(powers), len(theta))]
}

func (b *balance) variable(index int) unit { return unit{len(b.theta) + index: 1} }

func (b *balance) unknown() unit {
	b.unknowns++
	return unit{b.unknowns - 1: 1}
}

func (b *balance) equate(u, v unit) { b.pure = append(b.pure, u.times(v, -1)) }

// give says what unit a tree is in. A bare number, such as a dose, is in whichever is wanted.
func (b *balance) give(n *tree.Node, wanted unit) {
	if n != nil && !n.Fixed() {
		b.equate(b.of(n), wanted)
	}
}

// of returns the unit of a tree, and notes what its parts say of each other.
func (b *balance) of(n *tree.Node) unit {
	switch {
	case n.Op == tree.Number && (n.Value == 0 || MayConvert(n.Value)):
		return b.unknown()
	case n.Op == tree.Parameter:
		return unit{n.Index: 1}
	case n.Op == tree.Variable:
		return b.variable(n.Index)
	case n.Op == tree.Negate || n.Calls(tree.Abs):
		return b.of(n.A)
	case n.Op == tree.Multiply:
		return b.of(n.A).times(b.of(n.B), 1)
	case n.Op == tree.Divide:
		return b.of(n.A).times(b.of(n.B), -1)
	case n.Op == tree.Power && !n.B.Varies:
		b.give(n.B, nil)
		return unit{}.times(b.of(n.A), n.B.At(b.theta, nil, 0))
	case n.Calls(tree.Sqrt):
		return unit{}.times(b.of(n.A), 0.5)
	case n.IsSum() || n.Calls(tree.Min, tree.Max):
		return b.alike(n.A, n.B)
	case n.Calls(tree.IfElse):
		b.of(n.A)
		return b.alike(n.B, n.C)
	case n.Op == tree.Call && n.Func.IsComparison():
		b.compare(n.A, n.B)
	case n.Op == tree.Call && n.Func.Jumps(): // only a sign matters
		for _, operand := range n.Operands() {
			b.of(operand)
		}
	default:
		for _, operand := range n.Operands() {
			b.equate(b.of(operand), nil)
		}
	}
	return nil
}

func (b *balance) alike(first, second *tree.Node) unit {
	own := b.of(first)
	b.equate(own, b.of(second))
	return own
}

func (b *balance) compare(first, second *tree.Node) {
	if first.Fixed() {
		first, second = second, first
	}
	b.give(second, b.of(first))
}
