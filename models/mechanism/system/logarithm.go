package system

import (
	"cmp"
	"math"

	"github.com/pithfit/pith/models/formula/tree"
)

// Logarithm is an output that is PerFold·ln(Of) + Offset, as a count of cells or viruses often is.
type Logarithm struct {
	Of              *tree.Node
	PerFold, Offset float64 // an offset that is not known is given as 0
}

// Logarithm finds that form in an output, or returns nil.
func (s *System) Logarithm(output *tree.Node) *Logarithm {
	const marker = tree.MaxSet - 1 // a parameter that stands for the logarithm
	var found []*tree.Node
	line := output.Replace(func(n *tree.Node) *tree.Node {
		if !n.Calls(tree.Log, tree.Log10, tree.Log2) || !s.ReadsStates(n) {
			return nil
		}
		found = append(found, n)
		return tree.Param(marker, "log")
	})
	slope := line.Derivative(marker)
	if len(found) != 1 || s.ReadsStates(line) || !slope.Fixed() || slope.Constant() == 0 {
		return nil
	}
	lnBase := cmp.Or(map[tree.Func]float64{tree.Log10: math.Ln10, tree.Log2: math.Ln2}[found[0].Func], 1)
	l := &Logarithm{Of: found[0].A, PerFold: slope.Constant() / lnBase}
	if offset := line.Without(tree.Only(marker)); offset.Fixed() {
		l.Offset = offset.Constant()
	}
	return l
}
