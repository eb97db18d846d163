// Package scaling finds the units of a model's parameters: by what power of a change in x's unit, and in y's, each must
// change if the model is to stay the same.
package scaling

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/pithfit/pith/models/vector"
)

// Powers are those of x's unit and of y's in a parameter. They are NaN if the model does not settle them.
type Powers struct {
	X, Y      float64
	OfOneUnit bool // they hold only if all of a mechanism's series are in one unit
}

func unsettled() Powers { return Powers{X: math.NaN(), Y: math.NaN()} }

func (p Powers) isKnown() bool { return !math.IsNaN(p.X) }

// MayConvert reports whether a number, such as 60 or 1e3, may be a change of unit. Those of mathematics, from 1/3 to 2π,
// are taken not to be.
func MayConvert(number float64) bool {
	size := math.Abs(number)
	return size != 0 && (size < 0.3 || size > 6.5)
}

// solve finds the powers with effects·powers = wanted, which has a column for x and one for y. It returns nil if there
// are none. An unknown that differs between the solutions, as a and b do in a·b·x, is NaN.
func solve(effects, wanted *mat.Dense) []Powers {
	const leastSingular, leastFreedom, exact = 1e-5, 1e-4, 1e-8
	var svd mat.SVD
	size := mat.Norm(wanted, 2)
	if !vector.Finite(effects.RawMatrix().Data) || !vector.IsFinite(size) || !svd.Factorize(effects, mat.SVDThinU|mat.SVDFullV) {
		return nil
	}
	rank := svd.Rank(leastSingular)
	if rank == 0 {
		return nil
	}
	var solved, miss, axes mat.Dense
	svd.SolveTo(&solved, wanted, rank)
	miss.Mul(effects, &solved)
	if miss.Sub(&miss, wanted); !(mat.Norm(&miss, 2) <= exact*size) {
		return nil
	}
	svd.VTo(&axes)
	powers := make([]Powers, axes.RawMatrix().Rows)
	for j := range powers {
		powers[j] = Powers{X: solved.At(j, 0), Y: solved.At(j, 1)}
		if floats.Norm(axes.RawRowView(j)[rank:], 2) > leastFreedom {
			powers[j] = unsettled()
		}
	}
	return powers
}
