package tree

import (
	"math"
	"strconv"
	"strings"
)

// The values of Tightness, loosest first.
const (
	AsSum = iota
	AsProduct
	AsNegative
	AsPower
	AsAtom
)

// String writes n in the formula language, with the brackets that keep its order of operations.
func (n *Node) String() string {
	var text strings.Builder
	n.write(&text, AsSum)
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

// Tightness says how tightly n holds together when written, and so where it needs brackets.
func (n *Node) Tightness() int {
	switch {
	case n.IsSum():
		return AsSum
	case n.Op == Multiply || n.Op == Divide:
		return AsProduct
	case n.Op == Negate || n.Op == Number && math.Signbit(n.Value):
		return AsNegative
	case n.Op == Power:
		return AsPower
	}
	return AsAtom
}

// signed reports whether n's text begins with a minus sign.
func (n *Node) signed() bool {
	if n.Tightness() == AsProduct && n.A.Tightness() >= AsProduct {
		return n.A.signed()
	}
	return n.Tightness() == AsNegative
}

func (n *Node) write(text *strings.Builder, atLeast int) {
	if n.Tightness() < atLeast {
		text.WriteByte('(')
		defer text.WriteByte(')')
	}
	// What follows an operator is bracketed if it starts with a sign.
	after := func(operator string, operand *Node, atLeast int) {
		text.WriteString(operator)
		if operand.signed() {
			atLeast = AsAtom
		}
		operand.write(text, atLeast)
	}
	infix := func(left int, operator string, right int) {
		n.A.write(text, left)
		after(operator, n.B, right)
	}
	switch n.Op {
	case Add:
		infix(AsSum, " + ", AsProduct)
	case Subtract:
		infix(AsSum, " - ", AsProduct)
	case Multiply:
		infix(AsProduct, "*", AsPower)
	case Divide:
		infix(AsProduct, "/", AsPower)
	case Power:
		infix(AsAtom, "^", AsAtom)
	case Negate:
		after("-", n.A, AsPower)
	case Call:
		if !n.Func.IsCondition() {
			text.WriteString(n.Func.String())
		}
		text.WriteByte('(')
		n.writeOperands(text)
		text.WriteByte(')')
	default:
		if text.WriteString(n.Name); n.Name == "" {
			text.WriteString(Decimal(n.Value))
		}
	}
}

// writeOperands writes what stands between a call's brackets. A condition is a call with no name, so it keeps
// its brackets everywhere but at the head of ifelse.
func (n *Node) writeOperands(text *strings.Builder) {
	separator := ", "
	if n.Func.IsCondition() {
		separator = " " + n.Func.String() + " "
	}
	for i, operand := range n.Operands() {
		if i > 0 {
			text.WriteString(separator)
		}
		if i == 0 && n.Func == IfElse && operand.IsCondition() {
			operand.writeOperands(text)
		} else {
			operand.write(text, AsSum)
		}
		if i == 0 && n.Func == Integral {
			text.WriteString(separator + n.Name)
		}
	}
}
