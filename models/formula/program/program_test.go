package program_test

import (
	"flag"
	"fmt"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/pithfit/pith/models/formula/program"
	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/models/formula/tree"
)

func Example() {
	f, _ := syntax.Parse("a*x^2", nil)
	machine := program.Compile(f.Root, f.Root.Derivative(0)).NewMachine()
	fmt.Println(machine.Run([]float64{3}, [][]float64{{1, 2}}))
	// Output: [[3 12] [1 4]]
}

// tame draws trees whose values stay moderate, so that rounding cannot pass for a fault.
func tame(t *rapid.T, depth int) *tree.Node {
	leaves := []*tree.Node{tree.Var(0, "x"), tree.Var(0, "x"), tree.Param(0, "a"), tree.Param(1, "b"), tree.Num(1.5)}
	if depth == 0 {
		return rapid.SampledFrom(leaves).Draw(t, "leaf")
	}
	a, b := tame(t, depth-1), tame(t, rapid.IntRange(0, depth-1).Draw(t, "depth"))
	positive := tree.Join(tree.Add, tree.Num(2), tree.Apply(tree.Sin, a))
	switch op := tree.Op(rapid.IntRange(int(tree.Add), int(tree.Call)+1).Draw(t, "op")); op {
	case tree.Divide:
		return tree.Join(op, b, positive)
	case tree.Power:
		fixed := rapid.SampledFrom([]float64{2, 3, -1, 0.5, -2.5, 0, 1.3}).Draw(t, "power")
		return tree.Join(op, positive, rapid.SampledFrom([]*tree.Node{tree.Num(fixed), tree.Apply(tree.Atan, b)}).Draw(t, "exponent"))
	case tree.Negate:
		return tree.Join(op, a, nil)
	case tree.Add, tree.Subtract, tree.Multiply:
		return tree.Join(op, a, b)
	}
	switch f := rapid.SampledFrom(tree.Funcs()).Draw(t, "function"); f {
	case tree.Min, tree.Max, tree.Less, tree.LessOrEqual, tree.Greater, tree.GreaterOrEqual, tree.Equal, tree.NotEqual,
		tree.And, tree.Or:
		return tree.Apply2(f, tree.Plus(a, tree.Num(0.0123)), tree.Join(tree.Add, b, tree.Num(0.123)))
	case tree.IfElse: // the first branch is undefined wherever it is not taken
		x := tree.Var(0, "x")
		return tree.Choose(tree.Apply2(tree.Greater, x, tree.Num(0)), tree.Times(a, tree.Apply(tree.Sqrt, x)), b)
	case tree.Voigt:
		return tree.Apply3(f, b, positive, tree.Apply(tree.Cosh, tree.Apply(tree.Atan, b)))
	case tree.BesselJ, tree.BesselY, tree.BesselI, tree.BesselK, tree.BesselIScaled, tree.BesselKScaled:
		return tree.Apply2(f, rapid.SampledFrom([]*tree.Node{tree.Num(0), tree.Param(0, "a")}).Draw(t, "order"), positive)
	case tree.LambertWLower:
		return tree.Apply(f, tree.Over(positive, tree.Num(-10)))
	case tree.Acosh:
		return tree.Apply(f, tree.Join(tree.Add, positive, tree.Num(1)))
	default:
		return tree.Apply(f, tree.Join(tree.Divide, positive, tree.Num(4)))
	}
}

func TestBlocksAgreeWithRowsAndDerivativesWithDifferences(t *testing.T) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "2000"} {
		if err := flag.Set(name, value); err != nil {
			t.Fatal(err)
		}
	}
	long := make([]float64, 37)
	for i := range long {
		long[i] = 0.1*float64(i) - 1.234
	}
	rapid.Check(t, func(t *rapid.T) {
		root := tame(t, rapid.IntRange(0, 4).Draw(t, "size"))
		machine := program.Compile(root, root.Derivative(0)).NewMachine()
		// The same block twice, then others, to exercise what is kept between runs.
		for run, block := range [][]float64{long, long, long[:5], long[5:10], long} {
			x, a := [][]float64{block}, 0.71+0.1*float64(run)
			outputs := machine.Run([]float64{a, -1.3}, x)
			for row := range block {
				at := func(a float64) float64 { return root.At([]float64{a, -1.3}, x, row) }
				value, slope := at(a), (at(a+1e-6)-at(a-1e-6))/2e-6
				if !(math.Abs(outputs[0][row]-value) <= 1e-11*(1+math.Abs(value)) && math.Abs(outputs[1][row]-slope) <= 1e-5*(1+math.Abs(slope))) {
					t.Fatalf("%s at %v: got %v and %v, want %v and %v", root, block[row], outputs[0][row], outputs[1][row], value, slope)
				}
			}
		}
	})
}

func TestPowersAtTheEdge(t *testing.T) {
	f, _ := syntax.Parse("x^b", nil)
	machine := program.Compile(f.Root, f.Root.Derivative(0)).NewMachine()
	x := [][]float64{{0, -2, 1, 0}}
	if got := fmt.Sprint(machine.Run([]float64{3}, x)); got != "[[0 -8 1 0] [0 NaN 0 0]]" {
		t.Errorf("cubes and their slopes: %s", got)
	}
	if got := fmt.Sprint(machine.Run([]float64{0}, x)[0]); got != "[1 1 1 1]" {
		t.Errorf("zeroth powers: %s", got)
	}
}

func BenchmarkEvaluator(b *testing.B) {
	f, _ := syntax.Parse("a*exp(-x/tau)*sin(w*x+p)+c*x^n", nil)
	machine, x := program.Compile(f.Root).NewMachine(), [][]float64{make([]float64, 1000)}
	for i := range x[0] {
		x[0][i] = float64(i+1) / 100
	}
	for theta := []float64{1, 2, 3, 4, 5, 0.5}; b.Loop(); {
		machine.Run(theta, x)
	}
}
