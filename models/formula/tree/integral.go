package tree

import (
	"math"

	"github.com/pithfit/pith/models/special"
)

// DummyNamed makes the variable of an integral. Outside its integral it is 1, so that a part of an integrand has a size.
func DummyNamed(name string) *Node { return &Node{Op: Dummy, Name: name, Value: 1, Varies: true} }

// Infinity makes an end of an integral's range.
func Infinity() *Node { return &Node{Op: Number, Value: math.Inf(1), Name: "inf"} }

// Integrate makes the integral of a tree over the dummy that has a name.
func Integrate(integrand *Node, dummy string, low, high *Node) *Node {
	if integrand.Is(0) {
		return integrand
	}
	n := build(Call, Integral, integrand, low, high)
	n.Name, n.Varies = dummy, low.Varies || high.Varies || integrand.With(dummy, zero).Varies
	return n
}

// With returns n with a tree in the place of a dummy, but for any integral within it that has its own of that name.
func (n *Node) With(dummy string, value *Node) *Node {
	return n.Replace(func(n *Node) *Node {
		switch {
		case n.Op == Dummy && n.Name == dummy:
			return value
		case n.Calls(Integral) && n.Name == dummy:
			return Integrate(n.A, dummy, n.B.With(dummy, value), n.C.With(dummy, value))
		}
		return nil
	})
}

// Integrand splits an integral's integrand into a tree whose only variable, of column 0, is the dummy, and the parts
// that it takes from outside. Those are its parameters.
func (n *Node) Integrand() (body *Node, outer []*Node) {
	const own = -1
	marked := n.A.With(n.Name, Var(own, n.Name))
	body = marked.Replace(func(part *Node) *Node {
		isLeaf := part.A == nil
		switch {
		case part.Op == Variable && part.Index == own:
			return Var(0, n.Name)
		case part.Fixed() || part.Reads(own) || part.hasDummy() || !isLeaf && len(outer) >= MaxSet/4:
			return nil
		}
		for i, known := range outer {
			if isLeaf && known.Op == part.Op && known.Index == part.Index {
				return Param(i, part.Name)
			}
		}
		outer = append(outer, part)
		return Param(len(outer)-1, part.Name)
	})
	return body, outer
}

func (n *Node) hasDummy() bool {
	return n != nil && n.Varies && (n.Op == Dummy || n.A.hasDummy() || n.B.hasDummy() || n.C.hasDummy())
}

func (n *Node) integralAt(theta []float64, x [][]float64, row int) float64 {
	body, outer := n.Integrand()
	values, point := make([]float64, len(outer)), [][]float64{{0}}
	for i, part := range outer {
		values[i] = part.At(theta, x, row)
	}
	return special.Integral(func(u float64) float64 {
		point[0][0] = u
		return body.At(values, point, 0)
	}, n.B.At(theta, x, row), n.C.At(theta, x, row))
}

// integralSlope is Leibniz's rule, given the derivatives of the integrand and of the ends.
func (n *Node) integralSlope(inner, low, high *Node) *Node {
	ends := Minus(Times(n.A.With(n.Name, n.C), high), Times(n.A.With(n.Name, n.B), low))
	return Plus(Integrate(inner, n.Name, n.B, n.C), ends)
}
