package tree_test

import (
	"fmt"

	"github.com/pithfit/pith/models/formula/tree"
)

func Example() {
	a, b, x := tree.Param(0, "a"), tree.Param(1, "b"), tree.Var(0, "x")
	f := tree.Times(a, tree.Apply(tree.Sin, tree.Times(b, x)))
	fmt.Println(f, "is linear in a:", f.Affine(a.Uses), "and in b:", f.Affine(b.Uses))
	fmt.Println(f.Derivative(b.Index))
	// Output:
	// a*sin(b*x) is linear in a: true and in b: false
	// a*(cos(b*x)*x)
}
