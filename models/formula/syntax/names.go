package syntax

import (
	"math"
	"strings"

	"github.com/pithfit/pith/models/formula/tree"
)

// constantAt returns the number that the token at i stands for, or nil if it is a variable or parameter.
// shouted says that the formula is written in capitals, where E^X means e^x.
func constantAt(tokens []token, i int, shouted bool) *tree.Node {
	t := tokens[i]
	before := func(symbol string) bool { return i+1 < len(tokens) && tokens[i+1].is(symbol) }
	firstInPow := i > 1 && tokens[i-1].is("(") && elementary(tokens[i-2].text) == "pow"
	base := before("^") || firstInPow && before(",")
	switch {
	case t.kind == number:
		return tree.Num(t.value)
	case strings.EqualFold(t.text, "pi"):
		return tree.Pi()
	case strings.EqualFold(t.text, "e") && (t.library != "" || base && (t.text == "e" || shouted)):
		return tree.Num(math.E)
	}
	return nil
}

// checkRunTogether refuses a parameter such as bx, sinx or the ae of ae^x, which is surely a slip,
// unless it scales something that varies, as dx does in (x-x0)/dx.
func checkRunTogether(root *tree.Node, index int, t token, variable string) *Error {
	if letter, ok := strings.CutSuffix(t.text, "e"); ok && len([]rune(strings.TrimRight(letter, "0123456789"))) == 1 {
		for n := range root.Walk() {
			if n.Op == tree.Power && n.A.Op == tree.Parameter && n.A.Index == index && n.B.Varies {
				return fault(t, "%s would be a parameter; did you mean %s*e?", t.text, letter)
			}
		}
	}
	endings := []string{variable}
	if !root.Varies {
		endings = []string{"x", "X", "t"}
	}
	for _, ending := range endings {
		before, ok := strings.CutSuffix(t.text, ending)
		if !ok || len(ending) > 1 {
			continue
		}
		if len(before) > 1 && elementary(before) != "" && elementary(t.text) == "" && t.text != "cost" {
			return fault(t, "%s would be a parameter; did you mean %s(%s)?", t.text, before, ending)
		}
		if letter := strings.TrimRight(before, "0123456789"); len([]rune(letter)) == 1 && !scales(root, index, false) {
			return fault(t, "%s would be a parameter; did you mean %s*%s?", t.text, before, ending)
		}
	}
	return nil
}

// scales reports whether the parameter is a factor of a product that varies with x. within says that n is one.
func scales(n *tree.Node, parameter int, within bool) bool {
	if n == nil || !n.Uses.Has(parameter) {
		return false
	}
	switch {
	case n.Op == tree.Parameter:
		return within
	case n.Op == tree.Multiply || n.Op == tree.Divide:
		within = within || n.Varies
	case n.Op == tree.Power:
		return scales(n.A, parameter, within) || scales(n.B, parameter, false)
	case n.Op != tree.Negate && !n.Calls(tree.Sqrt):
		within = false
	}
	return scales(n.A, parameter, within) || scales(n.B, parameter, within)
}
