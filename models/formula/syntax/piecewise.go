package syntax

import (
	"slices"
	"strings"

	"github.com/pithfit/pith/models/formula/tree"
)

// unpaired rewrites each Piecewise((u, c), (v, d)) of SymPy's, and Piecewise[{{u, c}}, v] of Mathematica's, as a
// spreadsheet's ifs(c, u, d, v).
func unpaired(tokens []token) ([]token, *Error) {
	for i := len(tokens) - 2; i >= 0; i-- {
		t := tokens[i]
		if t.kind != name || !strings.EqualFold(t.text, "piecewise") || !tokens[i+1].is("(") {
			continue
		}
		end := closing(tokens, i+1)
		comma, call := made(symbol, ",", t), []token{made(name, "ifs", t), tokens[i+1]}
		for _, pair := range pairsIn(tokens[i+2:end], t) {
			if len(pair) != 2 {
				return nil, fault(t, "write pieces as in Piecewise((u, x<a), (v, x<b), (w, True))")
			}
			call = append(append(append(append(call, pair[1]...), comma), pair[0]...), comma)
		}
		tokens = slices.Concat(tokens[:i], call[:len(call)-1], tokens[end:])
	}
	return tokens, nil
}

// pairsIn gives the value and the condition of each piece.
func pairsIn(tokens []token, callee token) (pairs [][][]token) {
	pieces, _ := split(tokens, ",")
	if last := len(pieces) - 1; last > 0 && len(pieces[last]) == 0 { // Python allows a comma at the end
		pieces = pieces[:last]
	}
	isList := members(pieces[0]) != nil && pieces[0][0].brace && len(pieces) <= 2
	if !isList {
		for _, piece := range pieces {
			pairs = append(pairs, members(piece))
		}
		return pairs
	}
	for _, piece := range members(pieces[0]) {
		pairs = append(pairs, members(piece))
	}
	otherwise := []token{made(number, "0", callee)}
	if len(pieces) == 2 {
		otherwise = pieces[1]
	}
	return append(pairs, [][]token{otherwise, {made(name, "True", callee)}})
}

// members lists what stands between the commas of a bracket, or is nil if the tokens are not one bracket.
func members(tokens []token) [][]token {
	if len(tokens) < 2 || !tokens[0].is("(") || closing(tokens, 0) != len(tokens)-1 {
		return nil
	}
	pieces, _ := split(tokens[1:len(tokens)-1], ",")
	return pieces
}

// firstThatHolds takes conditions and values in turn. Where no condition holds, the result is undefined.
func firstThatHolds(t token, v []*tree.Node) (*tree.Node, *Error) {
	if len(v)%2 != 0 {
		return nil, fault(t, "%s takes a condition and a value for each piece", t.text)
	}
	var conditions []*tree.Node
	for pair := range slices.Chunk(v, 2) {
		conditions = append(conditions, pair[0])
	}
	result := tree.Apply(tree.Sqrt, tree.Num(-1))
	if exhaustive(conditions) {
		result, conditions = v[len(v)-1], conditions[:len(conditions)-1]
	}
	for i, condition := range slices.Backward(conditions) {
		result = tree.Apply3(tree.IfElse, condition, v[2*i+1], result)
	}
	return result, nil
}

// exhaustive reports whether one of some conditions is sure to hold, however each pair that they compare is ordered.
func exhaustive(conditions []*tree.Node) bool {
	const mostPairs = 6 // which have 729 orders
	if last := conditions[len(conditions)-1]; last.Fixed() {
		return last.Constant() != 0
	}
	either := folded(tree.Or, conditions)
	if tooLarge(either) {
		return false
	}
	// Each comparison of u with v becomes one of a parameter, the sign of u − v, with 0.
	var pairs [][2]string
	bySign := either.Replace(func(n *tree.Node) *tree.Node {
		if n.Op != tree.Call || !n.Func.IsComparison() || n.A.IsCondition() || len(pairs) > mostPairs {
			return nil
		}
		a, b := n.A.String(), n.B.String()
		pair := [2]string{min(a, b), max(a, b)}
		if !slices.Contains(pairs, pair) {
			pairs = append(pairs, pair)
		}
		sign := tree.Param(slices.Index(pairs, pair), "")
		if a > b {
			return tree.Apply2(n.Func, tree.Num(0), sign)
		}
		return tree.Apply2(n.Func, sign, tree.Num(0))
	})
	for n := range bySign.Walk() {
		if n.Op == tree.Variable || n.Op == tree.Parameter && n.Name != "" {
			return false
		}
	}
	return len(pairs) <= mostPairs && alwaysHolds(bySign, nil, len(pairs))
}

// alwaysHolds tries a condition with each sign for the parameters that come after those given.
func alwaysHolds(condition *tree.Node, signs []float64, count int) bool {
	if len(signs) == count {
		return condition.At(signs, nil, 0) == 1
	}
	return !slices.ContainsFunc([]float64{-1, 0, 1}, func(sign float64) bool {
		return !alwaysHolds(condition, append(signs, sign), count)
	})
}
