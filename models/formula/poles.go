package formula

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/formula/program"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/leastsq"
)

// poleFinder looks for places between the rows at which a curve is infinite.
type poleFinder struct {
	root     *Node
	divisors []*Node // the parts whose zeros could be poles
	machine  *program.Machine
	grid     [][]float64
	point    [][]float64
	largest  float64
}

const poleGrid = 48

// newPoleFinder returns nil if the model can have no pole, or has several x.
func newPoleFinder(m *model, survey *leastsq.Survey) *poleFinder {
	p := &poleFinder{root: m.root, point: [][]float64{{0}}, largest: survey.Largest}
	signs := signs{m.problem.Low, survey.Low[0]}
	for n := range m.root.Walk() {
		switch {
		case n.Op == tree.Divide:
			p.suspect(n.B, signs)
		case n.Op == tree.Power && n.B.Fixed() && n.B.Constant() < 0:
			p.suspect(n.A, signs)
		case n.Op == tree.Power && n.A.Calls(tree.Abs) && !n.B.Fixed(),
			n.Calls(tree.Log, tree.Log10, tree.Log2) && !n.A.Straight():
			p.suspect(n.A, signs)
		case n.Calls(tree.Tan):
			p.suspect(tree.Apply(tree.Cos, n.A), signs)
		}
	}
	if len(p.divisors) == 0 || len(survey.All.X) > 1 || survey.Low[0] == survey.High[0] {
		return nil
	}
	p.grid = [][]float64{floats.Span(make([]float64, poleGrid), survey.Low[0], survey.High[0])}
	p.machine = program.Compile(p.divisors...).NewMachine()
	return p
}

// suspect notes the factors of n that could be zero, stripped of the powers that would hide a change of sign.
func (p *poleFinder) suspect(n *Node, s signs) {
	for _, factor := range n.Factors() {
		switch {
		case !factor.Varies || factor.Divides || s.positive(factor.Node):
		case factor.Op == tree.Power || factor.Calls(tree.Abs, tree.Sqrt):
			p.suspect(factor.A, s)
		case !slices.Contains(p.divisors, factor.Node):
			p.divisors = append(p.divisors, factor.Node)
		}
	}
}

// signs knows the least value of each parameter and of x.
type signs struct {
	low []float64
	x   float64
}

// positive reports whether n is sure to be above zero between the ends of the data, short of a parameter
// being exactly zero.
func (s signs) positive(n *Node) bool {
	switch n.Op {
	case tree.Number:
		return n.Value > 0
	case tree.Variable:
		return s.x >= 0
	case tree.Parameter:
		return s.low[n.Index] >= 0
	case tree.Multiply, tree.Divide:
		return s.positive(n.A) && s.positive(n.B)
	case tree.Add:
		return s.positive(n.A) && s.notNegative(n.B) || s.notNegative(n.A) && s.positive(n.B)
	case tree.Power:
		return s.positive(n.A) || !n.Varies && s.notNegative(n)
	}
	return n.Calls(tree.Exp, tree.Cosh) || n.Calls(tree.Sqrt) && s.positive(n.A)
}

func (s signs) notNegative(n *Node) bool {
	if n.Op == tree.Power {
		power, whole := n.WholePower()
		return !whole || math.Mod(power, 2) == 0 || s.positive(n.A)
	}
	return n.Calls(tree.Abs, tree.Sqrt) || s.positive(n)
}

// find returns the place of a pole, or NaN. It follows up each change of sign in a divisor, and each dip
// deep enough to hide two, and then asks whether the curve really does blow up there: sin(x)/x does not.
func (p *poleFinder) find(theta []float64) float64 {
	x := p.grid[0]
	for k, d := range p.machine.Run(theta, p.grid) {
		at := func(x float64) float64 { return p.value(p.divisors[k], theta, x) }
		for i := range d {
			before, after := max(0, i-1), min(len(d)-1, i+1)
			size, place := math.Abs(d[i]), math.NaN()
			left, right := math.Abs(d[before]), math.Abs(d[after])
			if d[i]*d[after] < 0 || d[i] == 0 && before < i && i < after {
				place = zero(at, x[i], x[after])
			} else if size <= left && size <= right && 3*size < 2*max(left, right) {
				place = dip(at, x[before], x[after], math.Copysign(1, d[i]))
			}
			if place > x[0] && place < x[len(x)-1] && p.blowsUp(theta, place) {
				return place
			}
		}
	}
	return math.NaN()
}

func (p *poleFinder) value(n *Node, theta []float64, x float64) float64 {
	p.point[0][0] = x
	return n.At(theta, p.point, 0)
}

// zero bisects between ends at which f has opposite signs.
func zero(f func(float64) float64, a, b float64) float64 {
	side := f(a)
	for i := 0; i < 40 && side != 0; i++ {
		if middle := a + (b-a)/2; f(middle)*side > 0 {
			a = middle
		} else {
			b = middle
		}
	}
	return a
}

// dip returns where f, which has the given sign at both ends, comes closest to zero or first crosses it.
func dip(f func(float64) float64, a, b, sign float64) float64 {
	for range 14 {
		left, right := a+0.45*(b-a), a+0.55*(b-a)
		atLeft, atRight := sign*f(left), sign*f(right)
		switch {
		case atLeft <= 0:
			return zero(f, a, left)
		case atLeft < atRight:
			b = right
		default:
			a = left
		}
	}
	return a
}

// blowsUp reports whether the curve, very close to a place, is far beyond anything in the data or is still
// growing by more than the size of the data.
func (p *poleFinder) blowsUp(theta []float64, place float64) bool {
	width := p.grid[0][poleGrid-1] - p.grid[0][0]
	near := max(1e-11*width, 0x1p-50*math.Abs(place))
	for _, side := range [2]float64{-near, near} {
		closest, further := p.value(p.root, theta, place+side), p.value(p.root, theta, place+1e4*side)
		if math.Abs(closest) > 30*p.largest || math.Abs(closest-further) > 0.01*p.largest {
			return true
		}
	}
	return false
}
