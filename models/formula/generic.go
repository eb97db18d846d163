package formula

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/leastsq"
)

// ties finds what is true of a formula whatever the data: the sets of parameters that can change together
// and leave the curve as it is. If motion is not nil, it counts as one more parameter, with the index
// len(m.parameters) and that derivative.
//
// It looks at the derivatives at arbitrary values, over x that is wide enough and close enough to zero
// that no function passes for a blend of the others.
func (m *model) ties(columns int, motion *Node) [][]int {
	root, parameters := m.root, slices.Concat(m.problem.Linear, m.problem.Shape)
	theta, rng := make([]float64, len(m.parameters)+1), rand.New(rand.NewPCG(3, 4))
	for i := range m.parameters {
		theta[i] = 0.3 + 0.6*rng.Float64()
	}
	if motion != nil {
		root, parameters = tree.Plus(root, tree.Times(tree.Param(len(m.parameters), ""), motion)), append(parameters, len(m.parameters))
	}
	rows := 40 + 4*len(parameters)
	x := make([][]float64, columns)
	for j := range x {
		for range rows {
			x[j] = append(x[j], 25*math.Pow(rng.Float64(), 2.5))
		}
	}
	slopes := newGradient(root, parameters).runner()(theta, x)
	usable := make([][]float64, len(parameters))
	for row := range rows {
		largest := 0.0
		for _, column := range slopes {
			largest = max(largest, math.Abs(column[row]))
		}
		for j := 0; j < len(usable) && largest > 0 && finite(largest); j++ {
			usable[j] = append(usable[j], slopes[j][row]/largest)
		}
	}
	if len(usable) == 0 || len(usable[0]) < 2*len(parameters) {
		return nil
	}
	ties := leastsq.Ties(usable, 1e-10)
	for _, tie := range ties {
		for i, column := range tie {
			tie[i] = parameters[column]
		}
	}
	return ties
}
