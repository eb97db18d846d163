package formula

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/vector"
)

// probe finds what is true of a formula whatever the data. It looks at the derivatives at arbitrary values,
// over x that is wide enough and close enough to zero that no function passes for a blend of others.
type probe struct {
	root           *Node
	free           []int
	count, columns int // of all the parameters, and of x
}

func (m *model) probe(columns int) probe {
	return probe{m.root, slices.Concat(m.problem.Linear, m.problem.Shape), len(m.parameters), columns}
}

// arbitrary returns values for some parameters.
func arbitrary(count int) []float64 {
	theta, rng := make([]float64, count), rand.New(rand.NewPCG(3, 4))
	for i := range theta {
		theta[i] = 0.3 + 0.6*rng.Float64()
	}
	return theta
}

// arbitraryX is the x that a share u of a probe's rows are below.
func arbitraryX(u float64) float64 { return 25 * u * u * math.Sqrt(u) }

// rates returns a function of theta: how fast each parameter must change, as a share of its value, to change the
// curve by motion. Its result is empty if the parameters cannot do that.
func (p probe) rates(motion *Node) func(theta []float64) map[int]float64 {
	extra := p.count // the motion counts as one more parameter, whose value is 0
	p.root, p.free = tree.Plus(p.root, tree.Times(tree.Param(extra, ""), motion)), append(slices.Clone(p.free), extra)
	blends := p.blends()
	return func(theta []float64) map[int]float64 {
		for _, blend := range blends(append(slices.Clone(theta), 0)) {
			if blend.Column == extra {
				for parameter := range blend.Shares {
					blend.Shares[parameter] /= theta[parameter]
				}
				return blend.Shares
			}
		}
		return nil
	}
}

// blends returns a function of theta: the parameters whose effect the others can have.
func (p probe) blends() func(theta []float64) []leastsq.Blend {
	rows, rng := 40*p.columns+4*len(p.free), rand.New(rand.NewPCG(5, 6))
	x := make([][]float64, p.columns)
	for j := range x {
		for range rows {
			x[j] = append(x[j], arbitraryX(rng.Float64()))
		}
	}
	gradient := newGradient(p.root, p.free).runner()
	return func(theta []float64) []leastsq.Blend {
		slopes, usable := gradient(theta, x), make([][]float64, len(p.free))
		for row := range rows {
			largest := 0.0
			for _, column := range slopes {
				largest = max(largest, math.Abs(column[row]))
			}
			for j := 0; j < len(usable) && largest > 0 && vector.IsFinite(largest); j++ {
				usable[j] = append(usable[j], slopes[j][row]/largest)
			}
		}
		if len(usable) == 0 || len(usable[0]) < 2*len(p.free) {
			return nil
		}
		return leastsq.Blends(usable, p.free, redundantTolerance)
	}
}
