package syntax

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/pithfit/pith/models/formula/tree"
)

// VariableName is how column i of columns is written: x if it is alone, and otherwise x1, x2, ….
func VariableName(i, columns int) string {
	if columns <= 1 {
		return "x"
	}
	return fmt.Sprintf("x%d", i+1)
}

// numbered returns k for the name xk, and otherwise 0.
func numbered(name string) int {
	if k, err := strconv.Atoi(name[1:]); err == nil && (name[0] == 'x' || name[0] == 'X') && name[1] != '0' {
		return k
	}
	return 0
}

// bindVariables decides which names in the formula stand for which x column. arguments are the names in
// a leading "f(t) =", if there was one.
func bindVariables(tokens []token, arguments []token, xNames []string) (map[string]int, *Error) {
	var names []token
	for i, t := range tokens {
		if t.kind == name && !called(tokens, i) {
			names = append(names, t)
		}
	}
	written := func(name string) bool {
		return slices.ContainsFunc(names, func(t token) bool { return t.text == name })
	}
	columns, bound := max(1, len(xNames)), map[string]int{}
	for i, argument := range arguments[:min(columns, len(arguments))] {
		if written(argument.text) {
			bound[argument.text] = i
		}
	}
	if len(bound) > 0 && (columns > 1 || !written("x")) {
		return bound, nil
	}
	if columns == 1 {
		for _, name := range []string{"x", "X", columnAsWritten(names, xNames, 0), "t"} {
			if written(name) {
				return map[string]int{name: 0}, nil
			}
		}
	}
	for _, t := range names {
		switch k := numbered(t.text); {
		case t.text == "x":
			return nil, fault(t, "there are %d x columns, so write x1 to x%[1]d", columns)
		case k > columns:
			return nil, fault(t, "%s needs %d x columns, and the data have %d", t.text, k, columns)
		case k > 0:
			bound[t.text] = k - 1
		}
	}
	for i := 0; columns > 1 && i < columns; i++ {
		if name := columnAsWritten(names, xNames, i); name != "" && numbered(name) == 0 && !written(VariableName(i, columns)) {
			bound[name] = i
		}
	}
	return bound, nil
}

// columnAsWritten finds the name by which the formula calls a column: its heading, without any unit in
// brackets, and in any letter case if it is longer than a letter.
func columnAsWritten(names []token, xNames []string, column int) string {
	if column >= len(xNames) {
		return ""
	}
	heading := xNames[column]
	if at := strings.IndexAny(heading, "([/"); at >= 0 {
		heading = heading[:at]
	}
	heading, found := strings.ReplaceAll(strings.TrimSpace(heading), " ", "_"), ""
	for _, t := range names {
		if t.text == heading {
			return heading
		}
		if found == "" && len([]rune(heading)) > 1 && strings.EqualFold(t.text, heading) {
			found = t.text
		}
	}
	return found
}

// constantAt returns the number that the token at i stands for, or nil if it is a variable or parameter.
// shouted says that the formula is written in capitals, where E^X means e^x.
func constantAt(tokens []token, i int, shouted bool) *tree.Node {
	t := tokens[i]
	base := i+1 < len(tokens) && tokens[i+1].is("^") ||
		i > 1 && i+1 < len(tokens) && tokens[i+1].is(",") && tokens[i-1].is("(") && tokens[i-2].kind == name && plainName(tokens[i-2].text) == "pow"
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
		if len(before) > 1 && plainName(before) != "" && plainName(t.text) == "" && t.text != "cost" {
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

// ColumnsIn is the number of x columns that a formula is written for when no data say: the highest k of
// its names x1, x2, … xk if it has no x or t, and otherwise 1.
func ColumnsIn(text string) int {
	const mostColumns = 64
	tokens, _ := scan(text) // Parse reports any fault
	columns := 1
	for _, t := range tokens {
		if t.kind != name {
			continue
		}
		if t.text == "x" || t.text == "X" || t.text == "t" {
			return 1
		}
		columns = max(columns, min(mostColumns, numbered(t.text)))
	}
	return columns
}
