package formula

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/leastsq"
)

// This file finds what is true of a formula whatever the data. It looks at the derivatives at arbitrary
// values, over x that is wide enough and close enough to zero that no function passes for a blend of others.

// movement returns how fast each parameter must change, as a share of its value, to change the curve by
// motion. It is empty if the parameters cannot do that.
func (m *model) movement(columns int, motion *Node) map[int]float64 {
	theta, blends := m.blends(columns, motion)
	for _, blend := range blends {
		if blend.Column == len(m.parameters) {
			for parameter := range blend.Shares {
				blend.Shares[parameter] /= theta[parameter]
			}
			return blend.Shares
		}
	}
	return nil
}

// blends returns the arbitrary values, and the parameters whose effect the others can have. If motion is
// not nil, it counts as one more parameter, with the index len(m.parameters) and that derivative.
func (m *model) blends(columns int, motion *Node) ([]float64, []leastsq.Blend) {
	root, parameters := m.root, slices.Concat(m.problem.Linear, m.problem.Shape)
	theta, rng := make([]float64, len(m.parameters)+1), rand.New(rand.NewPCG(3, 4))
	for i := range m.parameters {
		theta[i] = 0.3 + 0.6*rng.Float64()
	}
	if motion != nil {
		root = tree.Plus(root, tree.Times(tree.Param(len(m.parameters), ""), motion))
		parameters = append(parameters, len(m.parameters))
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
		return theta, nil
	}
	return theta, leastsq.Blends(usable, parameters, 1e-10)
}
