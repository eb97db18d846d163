package formula

import (
	"math"
	"slices"

	"github.com/pithfit/pith/models/formula/tree"
)

// split is a wave a·g(u + κ·c) that is searched as A·g(u) + C·g′(u), with A = a cos κc and C = a sin κc
// in the places of a and c. That takes the phase, and its local minima, out of the search.
type split struct {
	amplitude, phase int
	perPhase         *Node // κ
}

// withPhasesSplit returns the model with every wave split that has an amplitude and a phase of its own.
func (m *model) withPhasesSplit() (*model, []split) {
	root, parameters := m.root, slices.Clone(m.parameters)
	var splits []split
	for _, w := range m.roles.Waves {
		at := slices.IndexFunc(w.Phases, func(c int) bool {
			return root.Count(c) == 1 && w.A.Affine(tree.Only(c)) && !parameters[c].Bounded() && !parameters[c].Hinted
		})
		amplitude := m.amplitudeOf(root, w.Node, splits)
		if at < 0 || amplitude == nil {
			continue
		}
		phase := w.Phases[at]
		u := w.A.Without(tree.Only(phase))
		turned := tree.Apply(tree.Cos, u)
		if w.Func == tree.Cos {
			turned = tree.Negative(tree.Apply(tree.Sin, u))
		}
		root = root.Replace(func(n *Node) *Node {
			switch n {
			case amplitude:
				return tree.Num(1)
			case w.Node:
				across := tree.Param(phase, parameters[phase].Name)
				return tree.Plus(tree.Times(amplitude, tree.Apply(w.Func, u)), tree.Times(across, turned))
			}
			return nil
		})
		parameters[amplitude.Index].Low, parameters[amplitude.Index].Hinted = math.Inf(-1), false
		splits = append(splits, split{amplitude.Index, phase, w.A.Derivative(phase)})
	}
	if splits == nil {
		return m, nil
	}
	return newModel(root, parameters), splits
}

// amplitudeOf finds a parameter that multiplies the wave and is written nowhere else, and is free to be
// any positive number.
func (m *model) amplitudeOf(root, wave *Node, taken []split) *Node {
	for n := range root.Walk() {
		if n.Op != tree.Multiply && n.Op != tree.Divide {
			continue
		}
		factors := n.Factors()
		if !slices.Contains(factors, tree.Factor{Node: wave}) {
			continue
		}
		for _, factor := range factors {
			if factor.Op != tree.Parameter || factor.Divides || root.Count(factor.Index) > 1 {
				continue
			}
			used := slices.ContainsFunc(taken, func(s split) bool {
				return s.amplitude == factor.Index || s.phase == factor.Index
			})
			if p := m.parameters[factor.Index]; !used && p.Low <= 0 && math.IsInf(p.High, 1) {
				return factor.Node
			}
		}
	}
	return nil
}

// joined turns the values of a split model into those of the model as typed.
func joined(theta []float64, splits []split) []float64 {
	theta = slices.Clone(theta)
	for _, s := range slices.Backward(splits) {
		along, across := theta[s.amplitude], theta[s.phase]
		theta[s.phase] = math.Atan2(across, along) / s.perPhase.At(theta, nil, 0)
		theta[s.amplitude] = math.Hypot(along, across)
	}
	return theta
}
