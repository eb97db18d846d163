package starts

import (
	"math"
	"slices"

	"github.com/pithfit/pith/models/formula/tree"
)

// path is the nodes from a subexpression down to one occurrence of a parameter.
type path []link

type link struct {
	*tree.Node
	whole bool // this is a sum to be scaled as a whole, through its pivot
}

func (p path) parameter() int { return p[len(p)-1].Index }

// exactPath follows the first occurrence of a parameter.
func exactPath(n *tree.Node, parameter int) path {
	p := path{{Node: n}}
	for n.A != nil {
		operands := n.Operands()
		n = operands[slices.IndexFunc(operands, func(operand *tree.Node) bool { return operand.Uses.Has(parameter) })]
		p = append(p, link{Node: n})
	}
	return p
}

// knob returns the path to the free parameter that best scales n, or nil if none does. The best is one that
// is written nowhere else and enters as a plain factor.
func (p *planner) knob(n *tree.Node) path {
	var best path
	least := math.MaxInt
	for _, candidate := range p.knobs(n) {
		cost := 2 * p.root.Count(candidate.parameter())
		for _, l := range candidate {
			cost += 16 * oneIf(l.IsSum() || l.Op == tree.Call && !l.Calls(tree.Sqrt))
		}
		if cost <= least {
			best, least = candidate, cost
		}
	}
	return best
}

func (p *planner) knobs(n *tree.Node) []path {
	var paths []path
	through := func(from link, below []path) {
		for _, rest := range below {
			paths = append(paths, append(path{from}, rest...))
		}
	}
	switch here := (link{Node: n}); {
	case n.Uses&p.free == 0:
	case !n.Varies:
		for parameter := range (n.Uses & p.free).All() {
			paths = append(paths, exactPath(n, parameter))
		}
	case n.Op == tree.Multiply || n.Op == tree.Divide:
		through(here, p.knobs(n.A))
		through(here, p.knobs(n.B))
	case n.Op == tree.Negate || n.Op == tree.Power && !n.B.Varies || passesScale(n):
		through(here, p.knobs(n.A))
	case p.pivots[n] != nil:
		through(link{n, true}, p.knobs(p.pivots[n]))
	}
	return paths
}

// passesScale reports whether n is a call that can be brought to a value by scaling its argument.
func passesScale(n *tree.Node) bool {
	return n.Calls(tree.Sqrt, tree.Abs, tree.Log, tree.Log10, tree.Log2)
}

// growth says how the top of a path depends on its parameter.
type growth uint8

const (
	inProportion growth = iota // as θ
	asPower                    // as some other power of θ
	otherwise
)

func (p path) growth() growth {
	g := inProportion
	for i, l := range p[:len(p)-1] {
		first := l.A == p[i+1].Node
		switch {
		case l.whole || l.Op == tree.Multiply || l.Op == tree.Negate || l.Op == tree.Divide && first:
		case l.Op == tree.Divide || l.Op == tree.Power && first || passesScale(l.Node):
			g = asPower
		default:
			return otherwise
		}
	}
	return g
}

// solve returns the value of the path's parameter at which its top node equals target at one row, or NaN.
// Where an even power hides the sign, it takes the positive root. theta's entry for the parameter is scratch.
func (p path) solve(theta []float64, x [][]float64, row int, target float64) float64 {
	for i, l := range p[:len(p)-1] {
		next := p[i+1].Node
		if l.whole {
			target *= next.At(theta, x, row) / l.At(theta, x, row)
			continue
		}
		first, sibling, other := l.A == next, l.A, 0.0
		if first {
			sibling = l.B
		}
		if sibling != nil {
			if !l.Varies && sibling.Uses.Has(p.parameter()) {
				return solveRepeated(l.Node, theta, p.parameter(), target)
			}
			other = sibling.At(theta, x, row)
		}
		target = invert(l.Node, first, other, target)
	}
	return target
}

// invert returns the operand at which n equals target, given its other operand.
func invert(n *tree.Node, first bool, other, target float64) float64 {
	switch {
	case n.Op == tree.Add:
		return target - other
	case n.Op == tree.Subtract && first:
		return target + other
	case n.Op == tree.Subtract:
		return other - target
	case n.Op == tree.Negate:
		return -target
	case n.Op == tree.Multiply:
		return target / other
	case n.Op == tree.Divide && first:
		return target * other
	case n.Op == tree.Divide:
		return other / target
	case n.Op == tree.Power && first:
		root := math.Exp(math.Log(math.Abs(target)) / other)
		if math.Abs(math.Mod(other, 2)) == 1 {
			return math.Copysign(root, target)
		}
		return root
	case n.Op == tree.Power:
		return math.Log(math.Abs(target)) / math.Log(other)
	}
	switch n.Func {
	case tree.Exp:
		return math.Log(math.Abs(target))
	case tree.Log:
		return math.Exp(target)
	case tree.Log10:
		return math.Pow(10, target)
	case tree.Log2:
		return math.Exp2(target)
	case tree.Sqrt:
		return target * target
	case tree.Abs, tree.Min, tree.Max:
		return target
	}
	return math.NaN()
}

// solveRepeated solves n = target for a parameter written more than once in n. Through three trial values
// it passes both a power law and a ratio of lines, which between them are exact for forms such as b·b and
// (K − N)/N, and it keeps whichever root comes closer.
func solveRepeated(n *tree.Node, theta []float64, parameter int, target float64) float64 {
	at := func(v float64) float64 {
		theta[parameter] = v
		return n.At(theta, nil, 0)
	}
	t := theta[parameter]
	f1, f2, f3 := at(t/2), at(t/1.5), at(t)
	powerLaw := t * math.Pow(math.Abs(target/f3), math.Ln2/math.Log(math.Abs(f3/f1)))
	// A ratio of lines keeps the cross-ratio of any four points.
	cross := (target - f1) * (f2 - f3) / ((target - f3) * (f2 - f1)) * (t/1.5 - t/2) / (t/1.5 - t)
	ratio := (t/2 - cross*t) / (1 - cross)
	if miss := math.Abs(at(ratio) - target); math.IsNaN(miss) || math.Abs(at(powerLaw)-target) < miss {
		return powerLaw
	}
	return ratio
}
