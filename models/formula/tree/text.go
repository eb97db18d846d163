package tree

import (
	"math"
	"strconv"
	"strings"
)

// How tightly a node holds together when written.
const (
	asSum = iota
	asProduct
	asNegative
	asPower
	asAtom
)

// String writes n in the formula language, with the brackets that keep its order of operations.
func (n *Node) String() string {
	var text strings.Builder
	n.write(&text, asSum)
	return text.String()
}

// Decimal writes a number in the fewest digits that give it back, with an exponent only when it is very
// large or very small.
func Decimal(v float64) string {
	if size := math.Abs(v); size >= 1 && size < 1e15 {
		return strconv.FormatFloat(v, 'f', -1, 64)
	}
	return strconv.FormatFloat(v, 'g', -1, 64)
}

func (n *Node) tightness() int {
	switch {
	case n.IsSum():
		return asSum
	case n.Op == Multiply || n.Op == Divide:
		return asProduct
	case n.Op == Negate || n.Op == Number && math.Signbit(n.Value):
		return asNegative
	case n.Op == Power:
		return asPower
	}
	return asAtom
}

// signed reports whether n's text begins with a minus sign.
func (n *Node) signed() bool {
	if n.tightness() == asProduct && n.A.tightness() >= asProduct {
		return n.A.signed()
	}
	return n.tightness() == asNegative
}

func (n *Node) write(text *strings.Builder, atLeast int) {
	if n.tightness() < atLeast {
		text.WriteByte('(')
		defer text.WriteByte(')')
	}
	// What follows an operator is bracketed if it starts with a sign.
	after := func(operator string, operand *Node, atLeast int) {
		text.WriteString(operator)
		if operand.signed() {
			atLeast = asAtom
		}
		operand.write(text, atLeast)
	}
	infix := func(left int, operator string, right int) {
		n.A.write(text, left)
		after(operator, n.B, right)
	}
	switch n.Op {
	case Add:
		infix(asSum, " + ", asProduct)
	case Subtract:
		infix(asSum, " - ", asProduct)
	case Multiply:
		infix(asProduct, "*", asPower)
	case Divide:
		infix(asProduct, "/", asPower)
	case Power:
		infix(asAtom, "^", asAtom)
	case Negate:
		after("-", n.A, asPower)
	case Call:
		text.WriteString(n.Func.String() + "(")
		n.A.write(text, asSum)
		if n.B != nil {
			text.WriteString(", ")
			n.B.write(text, asSum)
		}
		text.WriteByte(')')
	default:
		if text.WriteString(n.Name); n.Name == "" {
			text.WriteString(Decimal(n.Value))
		}
	}
}
