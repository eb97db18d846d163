package formula

import (
	"math"
	"slices"

	"github.com/pithfit/pith/models/formula/tree"
)

// wave is a sine or cosine of something that varies with x.
type wave struct {
	*Node
	frequencies, phases []int // the shape parameters that scale x in its argument, and those that shift it
}

func (m *model) waves() []wave {
	var waves []wave
	for n := range m.root.Walk() {
		if !n.Varies || !n.Calls(tree.Sin, tree.Cos) {
			continue
		}
		w, scaling := wave{Node: n}, multipliers(n.A)
		for parameter := range (n.Uses & m.shape).All() {
			if !n.A.Derivative(parameter).Varies {
				w.phases = append(w.phases, parameter)
			} else if scaling.Has(parameter) {
				w.frequencies = append(w.frequencies, parameter)
			}
		}
		waves = append(waves, w)
	}
	return waves
}

// multipliers is the parameters that multiply some varying term of n.
func multipliers(n *Node) tree.Set {
	var set tree.Set
	for _, term := range n.Terms() {
		for _, factor := range term.Factors() {
			if term.Varies && !factor.Varies {
				set |= factor.Uses
			} else if factor.IsSum() && !factor.Divides {
				set |= multipliers(factor.Node)
			}
		}
	}
	return set
}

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
	for _, w := range m.waves() {
		at := slices.IndexFunc(w.phases, func(c int) bool {
			return root.Count(c) == 1 && w.A.Affine(tree.Only(c)) && !parameters[c].Bounded() && !parameters[c].Hinted
		})
		amplitude := m.amplitudeOf(root, w.Node, splits)
		if at < 0 || amplitude == nil {
			continue
		}
		phase := w.phases[at]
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
				return tree.Plus(tree.Times(amplitude, tree.Apply(w.Func, u)), tree.Times(tree.Param(phase, parameters[phase].Name), turned))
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
			used := slices.ContainsFunc(taken, func(s split) bool { return s.amplitude == factor.Index || s.phase == factor.Index })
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
		theta[s.amplitude], theta[s.phase] = math.Hypot(along, across), math.Atan2(across, along)/s.perPhase.At(theta, nil, 0)
	}
	return theta
}
