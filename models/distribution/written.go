package distribution

import (
	"math"
	"slices"

	"github.com/pithfit/pith/models/distribution/family"
	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/rowset"
)

// Density is a fitted density as a formula in x and the fit's parameters, with an area of 1. For groups it is in x1,
// and x2 is the place of the group.
func Density(fit *registry.Fit) (density *tree.Node, _ error) {
	m, x := Of(fit), tree.Var(0, "x")
	if m.Groups() > 1 {
		x = tree.Var(0, "x1")
	}
	var names []string
	for _, p := range m.Family.Parameters {
		names = append(names, p.Name)
	}
	text := m.Family.Density
	if m.Family.Within != "" {
		text = m.Family.Within + " > 0 ? " + text + " : 0"
	}
	parsed, err := syntax.ParseFitted(text, names, 1)
	if err != nil {
		return nil, err
	}
	for group, places := range slices.Backward(m.places) {
		own := parsed.Root.Replace(func(n *tree.Node) *tree.Node {
			switch n.Op {
			case tree.Parameter:
				return tree.Param(places[n.Index], fit.Parameters[places[n.Index]].Name)
			case tree.Variable:
				return x
			}
			return nil
		})
		if typed, ok := m.Family.Law(rowset.Gather(fit.Theta(), places)).(interface{ Area() float64 }); ok {
			own = tree.Over(tree.Apply2(tree.Max, own, tree.Num(0)), tree.Num(typed.Area()))
		}
		// At zero, the formula may be 0/0 or go on where the law does not.
		if law := m.Law(fit.Theta(), group); !m.Family.Scaled && !math.IsInf(law.LogProb(0), 1) {
			if own0, want := parsed.Root.At(rowset.Gather(fit.Theta(), places), [][]float64{{0}}, 0), math.Exp(law.LogProb(0)); !(math.Abs(own0-want) <= 1e-9*want) {
				own = tree.Choose(tree.Apply2(tree.Equal, x, tree.Num(0)), tree.Num(want), own)
			}
		}
		if density != nil {
			own = tree.Choose(tree.Apply2(tree.Equal, tree.Var(1, "x2"), tree.Num(float64(group))), own, density)
		}
		density = own
	}
	within := m.Family.Range
	if !m.Family.Scaled {
		within = map[family.Support]registry.Interval{
			family.Anywhere: {Low: math.Inf(-1), High: math.Inf(1)}, family.ZeroToOne: {High: 1},
			family.NotNegative: {High: math.Inf(1)}, family.AboveZero: {High: math.Inf(1)},
		}[m.Family.Support]
	}
	if within.Low > math.Inf(-1) {
		density = tree.Choose(tree.Apply2(tree.Less, x, tree.Num(within.Low)), tree.Num(0), density)
	}
	if within.High < math.Inf(1) {
		density = tree.Choose(tree.Apply2(tree.Greater, x, tree.Num(within.High)), tree.Num(0), density)
	}
	return density, nil
}
