package tree_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/diff/fd"

	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/models/formula/tree"
)

// parsed reads a formula in x and the parameters a, b and c, which are numbered in that order.
func parsed(t *testing.T, text string) *tree.Node {
	t.Helper()
	f, err := syntax.ParseFitted(text, []string{"a", "b", "c"}, 1)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return f.Root
}

func at(n *tree.Node, x float64, theta ...float64) float64 { return n.At(theta, [][]float64{{x}}, 0) }

func agree(a, b, share float64) bool { return math.Abs(a-b) <= share*max(1, math.Abs(b)) }

func difference(f func(float64) float64, x float64) float64 {
	return fd.Derivative(f, x, &fd.Settings{Formula: fd.Central, Step: 1e-6})
}

func TestEveryFunctionsDerivativeIsItsFiniteDifference(t *testing.T) {
	a, b, c := tree.Param(0, "a"), tree.Param(1, "b"), tree.Param(2, "c")
	for _, f := range tree.Funcs() {
		var call *tree.Node
		switch {
		case f.IsBessel():
			call = tree.Apply2(f, tree.Num(2), a)
		case f.Arity() == 1:
			call = tree.Apply(f, a)
		case f.Arity() == 2:
			call = tree.Apply2(f, a, b)
		default:
			call = tree.Apply3(f, a, b, c)
		}
		checked := 0
		for _, first := range []float64{-0.2, 0.4, 1.7} {
			theta := []float64{first, 0.9, 0.6}
			if math.IsNaN(call.At(theta, nil, 0)) {
				continue
			}
			checked++
			for j := range call.Uses.All() {
				want := difference(func(v float64) float64 {
					moved := [3]float64(theta)
					moved[j] = v
					return call.At(moved[:], nil, 0)
				}, theta[j])
				if got := call.Derivative(j).At(theta, nil, 0); !agree(got, want, 1e-6) {
					t.Errorf("%s at %v has a derivative of %g in argument %d, want %g", call, theta, got, j, want)
				}
			}
		}
		if checked == 0 {
			t.Errorf("%s has no value anywhere", call)
		}
	}
}

// grown is a random tree in x, a and b.
func grown(random *rand.Rand, depth int) *tree.Node {
	if depth == 0 {
		return []*tree.Node{tree.Var(0, "x"), tree.Param(0, "a"), tree.Param(1, "b"), tree.Num(2), tree.Num(0.5)}[random.IntN(5)]
	}
	left, right := grown(random, depth-1), grown(random, random.IntN(depth))
	switch op := []tree.Op{tree.Add, tree.Subtract, tree.Multiply, tree.Divide, tree.Power, tree.Negate, tree.Call}[random.IntN(7)]; op {
	case tree.Negate:
		return tree.Join(op, left, nil)
	case tree.Call:
		return tree.Apply(tree.Atan, left)
	default:
		return tree.Join(op, left, right)
	}
}

// forRandomTrees visits those that have a moderate value at x = 1.3, a = 0.7 and b = 1.9, and nearby.
func forRandomTrees(t *testing.T, visit func(n *tree.Node, value float64)) {
	random, visited := rand.New(rand.NewPCG(1, 2)), 0
	for range 1000 {
		n, tame := grown(random, 3), true
		for part := range n.Walk() {
			size := math.Abs(at(part, 1.3, 0.7, 1.9))
			tame = tame && size > 1e-3 && size < 1e3 && (part.Op != tree.Power || at(part.A, 1.3, 0.7, 1.9) > 0)
		}
		if tame {
			visit(n, at(n, 1.3, 0.7, 1.9))
			visited++
		}
	}
	if visited < 500 {
		t.Errorf("only %d trees are tame", visited)
	}
}

func TestDerivativesFollowTheChainRule(t *testing.T) {
	forRandomTrees(t, func(n *tree.Node, _ float64) {
		inA := difference(func(a float64) float64 { return at(n, 1.3, a, 1.9) }, 0.7)
		inX := difference(func(x float64) float64 { return at(n, x, 0.7, 1.9) }, 1.3)
		if a, x := at(n.Derivative(0), 1.3, 0.7, 1.9), at(n.Slope(), 1.3, 0.7, 1.9); !agree(a, inA, 1e-5) || !agree(x, inX, 1e-5) {
			t.Errorf("%s has derivatives of %g and %g, want %g and %g", n, a, x, inA, inX)
		}
	})
}

func TestATreeReadsBackFromItsText(t *testing.T) {
	forRandomTrees(t, func(n *tree.Node, value float64) {
		if got := at(parsed(t, n.String()), 1.3, 0.7, 1.9); !agree(got, value, 1e-12) {
			t.Errorf("%s reads back as %g, want %g", n, got, value)
		}
	})
}

func TestTermsAddUpAndFactorsMultiplyUp(t *testing.T) {
	forRandomTrees(t, func(n *tree.Node, value float64) {
		sum, product := 0.0, 1.0
		for _, term := range n.Terms() {
			sum += term.Sign * at(term.Node, 1.3, 0.7, 1.9)
		}
		for _, factor := range n.Factors() {
			if v := at(factor.Node, 1.3, 0.7, 1.9); factor.Divides {
				product /= v
			} else {
				product *= v
			}
		}
		if !agree(sum, value, 1e-12) || !agree(math.Abs(product), math.Abs(value), 1e-12) {
			t.Errorf("%s is %g, but its terms make %g and its factors %g", n, value, sum, product)
		}
	})
}

func TestAnAffineTreeIsItsRestPlusItsSlope(t *testing.T) {
	forRandomTrees(t, func(n *tree.Node, value float64) {
		if a := tree.Only(0); n.Affine(a) {
			if got := at(n.Without(a), 1.3, 9, 1.9) + 0.7*at(n.Derivative(0), 1.3, 9, 1.9); !agree(got, value, 1e-12) {
				t.Errorf("%s is %g, but its parts make %g", n, value, got)
			}
		}
	})
	for text, want := range map[string]bool{"a*x+b": true, "(a-b)/(c+x)": true, "a*b*x": false, "x/a+b": false, "a*exp(b)": false} {
		if got := parsed(t, text).Affine(tree.Only(0) | tree.Only(1)); got != want {
			t.Errorf("%s is affine in a and b together: %t", text, got)
		}
	}
}

func TestValuesAndDerivativesExistAtTheEdges(t *testing.T) {
	for _, c := range []struct {
		text            string
		x, value, slope float64 // the slope in a, at a = 2
	}{
		{"x^a", 0, 0, 0},
		{"step(x-a)*sqrt(x-a)", 1, 0, 0},
		{"ifelse(x>a, log(x-a), a*x)", 1, 2, 1},
		{"sinc(x-a)", 2, 1, 0},
		{"max(x-a, 0)^1.5", 1, 0, 0},
	} {
		n := parsed(t, c.text)
		if value, slope := at(n, c.x, 2), at(n.Derivative(0), c.x, 2); value != c.value || slope != c.slope {
			t.Errorf("%s at x = %g is %g, with a derivative of %g", c.text, c.x, value, slope)
		}
	}
}

func TestRoundingGrowsWithCancellation(t *testing.T) {
	doubt := func(text string) float64 {
		value, doubt := parsed(t, text).Rounding(nil, [][]float64{{1e-8}}, 0)
		return doubt / value
	}
	if sound, cancelled := doubt("expm1(x)"), doubt("exp(x)-1"); sound > 1e-15 || cancelled < 1e-9 || cancelled > 1e-7 {
		t.Errorf("expm1 is in doubt by a share of %g, and exp − 1 by %g", sound, cancelled)
	}
}
