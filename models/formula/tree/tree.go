// Package tree is a formula as a tree of arithmetic, with what can be read from it or derived from it:
// its value, its derivatives, its terms and factors, and its text.
package tree

import (
	"iter"
	"math"
	"math/bits"
)

// Op says what a node is.
type Op uint8

// The kinds of node.
const (
	Number    Op = iota // Value; Name is "pi" or "inf" if it was written so
	Variable            // the x column Index, called Name
	Parameter           // parameter Index, called Name
	Dummy               // the variable of an integral, called Name
	Add                 // A + B
	Subtract            // A − B
	Multiply            // A·B
	Divide              // A/B
	Power               // A^B
	Negate              // −A
	Call                // Func(A), Func(A, B) or Func(A, B, C)
)

// Node is a part of a formula. Nodes are made by this package's functions and never change, so trees
// may share them.
type Node struct {
	Op      Op
	Func    Func
	A, B, C *Node
	Value   float64
	Index   int
	Name    string

	Varies bool // whether it depends on x, or on the dummy of an integral around it
	Jumps  bool // whether it has a step, a sign or a condition in it
	Uses   Set  // the parameters that it depends on
}

// Set is a set of parameters, by index.
type Set uint64

// MaxSet is the number of parameters that a Set can tell apart.
const MaxSet = 64

// Only is the set of one parameter.
func Only(index int) Set { return 1 << index }

// Has reports whether index is in the set.
func (s Set) Has(index int) bool { return s&Only(index) != 0 }

// Len is the size of the set.
func (s Set) Len() int { return bits.OnesCount64(uint64(s)) }

// All yields the members in ascending order.
func (s Set) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for ; s != 0 && yield(bits.TrailingZeros64(uint64(s))); s &= s - 1 {
			continue
		}
	}
}

// Num makes a number.
func Num(value float64) *Node { return &Node{Op: Number, Value: value} }

// Pi makes π.
func Pi() *Node { return &Node{Op: Number, Value: math.Pi, Name: "pi"} }

// Var makes the variable for an x column.
func Var(column int, name string) *Node {
	return &Node{Op: Variable, Index: column, Name: name, Varies: true}
}

// Param makes a parameter.
func Param(index int, name string) *Node {
	return &Node{Op: Parameter, Index: index, Name: name, Uses: Only(index)}
}

// Join applies an operator just as written. b is nil for Negate.
func Join(op Op, a, b *Node) *Node { return build(op, 0, a, b, nil) }

// Apply calls a function of one argument.
func Apply(f Func, a *Node) *Node { return build(Call, f, a, nil, nil) }

// Apply2 calls a function of two arguments.
func Apply2(f Func, a, b *Node) *Node { return build(Call, f, a, b, nil) }

// Apply3 calls a function of three arguments.
func Apply3(f Func, a, b, c *Node) *Node { return build(Call, f, a, b, c) }

func build(op Op, f Func, a, b, c *Node) *Node {
	n := &Node{Op: op, Func: f, A: a, B: b, C: c, Jumps: op == Call && f.Jumps()}
	for _, operand := range [3]*Node{a, b, c} {
		if operand != nil {
			n.Varies, n.Jumps, n.Uses = n.Varies || operand.Varies, n.Jumps || operand.Jumps, n.Uses|operand.Uses
		}
	}
	return n
}

// Operands lists those of A, B and C that n has.
func (n *Node) Operands() []*Node {
	operands := []*Node{n.A, n.B, n.C}
	for len(operands) > 0 && operands[len(operands)-1] == nil {
		operands = operands[:len(operands)-1]
	}
	return operands
}

// Fixed reports whether n is a plain constant, with neither x nor a parameter in it.
func (n *Node) Fixed() bool { return !n.Varies && n.Uses == 0 }

// Calls reports whether n is a call of one of the functions.
func (n *Node) Calls(functions ...Func) bool {
	for _, f := range functions {
		if n.Op == Call && n.Func == f {
			return true
		}
	}
	return false
}

// Walk yields n and every node below it, each parent before its children.
func (n *Node) Walk() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.walk(yield) }
}

func (n *Node) walk(yield func(*Node) bool) bool {
	return n == nil || yield(n) && n.A.walk(yield) && n.B.walk(yield) && n.C.walk(yield)
}

// Count is the number of times that a parameter is written in n.
func (n *Node) Count(parameter int) int {
	switch {
	case n == nil || !n.Uses.Has(parameter):
		return 0
	case n.Op == Parameter:
		return 1
	}
	return n.A.Count(parameter) + n.B.Count(parameter) + n.C.Count(parameter)
}

// Replace returns n with every node for which with returns a tree swapped for that tree.
func (n *Node) Replace(with func(*Node) *Node) *Node {
	if n == nil {
		return nil
	}
	if replacement := with(n); replacement != nil {
		return replacement
	}
	a, b, c := n.A.Replace(with), n.B.Replace(with), n.C.Replace(with)
	if a == n.A && b == n.B && c == n.C {
		return n
	}
	if n.Calls(Integral) {
		return Integrate(a, n.Name, b, c)
	}
	return build(n.Op, n.Func, a, b, c)
}

// At evaluates n at one row of x, which has one slice a column and may be nil if n does not vary.
func (n *Node) At(theta []float64, x [][]float64, row int) float64 {
	switch n.Op {
	case Number, Dummy:
		return n.Value
	case Variable:
		return x[n.Index][row]
	case Parameter:
		return theta[n.Index]
	}
	if n.Func == Integral {
		return n.integralAt(theta, x, row)
	}
	a, b := n.A.At(theta, x, row), 0.0
	if n.B != nil {
		b = n.B.At(theta, x, row)
	}
	if n.C != nil {
		return n.Func.OfThree(a, b, n.C.At(theta, x, row))
	}
	value := Operate(n.Op, n.Func, a, b)
	if n.Jumps && math.IsNaN(value) {
		if gate := n.Gate(); gate != nil && gate.At(theta, x, row) == 0 {
			return 0
		}
	}
	return value
}

// Of applies n's own operator or function to values of its operands. It knows nothing of a [Node.Gate].
func (n *Node) Of(operands [3]float64) float64 {
	if n.C != nil {
		return n.Func.OfThree(operands[0], operands[1], operands[2])
	}
	return Operate(n.Op, n.Func, operands[0], operands[1])
}

// Constant is the value of a node that is Fixed.
func (n *Node) Constant() float64 { return n.At(nil, nil, 0) }

// Operate applies an operator, or for Call the function f, to one or two numbers.
func Operate(op Op, f Func, a, b float64) float64 {
	switch op {
	case Add:
		return a + b
	case Subtract:
		return a - b
	case Multiply:
		return a * b
	case Divide:
		return a / b
	case Negate:
		return -a
	case Power:
		if b == 2 {
			return a * a
		}
		return math.Pow(a, b)
	}
	return f.Of(a, b)
}
