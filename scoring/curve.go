package scoring

import (
	"math"

	"github.com/pithfit/pith/registry"
)

// curve is a summary in the symbols of docs/methods/codes.md.
type curve struct {
	n, p, c, q, m float64
	rss, total, s float64
	reach         float64
	shapes        []registry.Shape
}

func newCurve(summary *registry.CurveSummary) curve {
	k := curve{
		n: float64(summary.N), p: float64(summary.P - summary.Charged), q: float64(summary.Q),
		rss: summary.ScoredRSS(), s: summary.Sigma(), reach: summary.Reach, shapes: summary.Shapes,
	}
	if summary.Constant {
		k.c = 1
	}
	k.m, k.total = k.n-k.c, max(summary.Total, k.rss)
	return k
}

// sphere is the bits for a vector of dims dimensions, squared length squares and unknown scale.
func sphere(dims, squares float64) float64 {
	return dims/2*math.Log2(math.Pi*squares) - log2Gamma(dims/2)
}

// level is the bits for the constant term.
func (k curve) level() float64 { return k.c * math.Log2(2*k.reach) }

// shape is Σ ½ log(n + r²/2πs²). The n keeps a class that has slid into a degenerate limit from getting
// a parameter for free.
func (k curve) shape() float64 {
	bits := 0.0
	for _, shape := range k.shapes {
		bits += math.Log2(math.Hypot(math.Sqrt(k.n), shape.Length/(math.Sqrt(2*math.Pi)*k.s)))
	}
	return bits
}

// likelihoodBits is −log of the Gaussian density of the data at the best fit and the best variance.
// What a one-part code spends beyond it is the price of the parameters.
func (k curve) likelihoodBits() float64 {
	return k.n / 2 * math.Log2(2*math.Pi*math.E*k.rss/k.n)
}

func (k curve) laplaceNote() string {
	if len(k.shapes) == 0 {
		return ""
	}
	return "The shape parameters are charged by a Laplace approximation."
}
