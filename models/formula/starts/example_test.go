package starts_test

import (
	"fmt"
	"math"
	"slices"

	"github.com/pithfit/pith/models/formula/roles"
	"github.com/pithfit/pith/models/formula/starts"
	"github.com/pithfit/pith/models/formula/syntax"
)

// A peak's centre and width are redrawn together, and the frequency on its own.
func Example() {
	f, _ := syntax.Parse("a*exp(-((x-m)/w)^2) + b*sin(k*x)", nil)
	low, high := slices.Repeat([]float64{math.Inf(-1)}, 5), slices.Repeat([]float64{math.Inf(1)}, 5)
	plan := starts.NewPlan(roles.Of(f.Root, 5), low, high)
	fmt.Println(f.Names(), plan.Groups(), plan.Periodic())
	// Output: [a m w b k] [[4] [1 2]] true
}
