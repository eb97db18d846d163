package engine

import (
	"gonum.org/v1/gonum/mat"

	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry/censor"
)

// Where rows are limits, a wider noise goes with a curve further past them, so doubt about the noise is doubt about
// the curve too. On axes along which the parameters would have a covariance of I if the noise were known, they have
// one of (I − BBᵀ)⁻¹ = I + B(I − BᵀB)⁻¹Bᵀ, where B is the [censor.Noise]'s coupling along those axes.

// coupling returns the noise's columns, or nil if it has none.
func (o *Optimum) coupling() [][]float64 {
	if o.Scatter != nil {
		if noise, ok := o.Scatter.Noise.(censor.Noise); ok {
			return noise.Coupling(o.Curve(), o.Scatter.Values)
		}
	}
	return nil
}

// couplingAlong is B for one group's rows, given a covariance factor with a row for each of some parameters.
func (o *Optimum) couplingAlong(g *Group, columns [][]float64, parameters []int, root func(j int) []float64) *mat.Dense {
	b := mat.NewDense(len(parameters), len(columns), nil)
	g.Slopes(g.Theta, o.Scratch, 0, func(from int, f []float64, slopes, _ [][]float64) {
		for j, parameter := range parameters {
			for k, column := range columns {
				product := vector.Dot(slopes[parameter], column[from:from+len(f)])
				for axis, share := range root(j) {
					b.Set(axis, k, b.At(axis, k)+share*product)
				}
			}
		}
	})
	return b
}

// identityPlus factors I + sign·BBᵀ as UᵀU. It returns nil if that is not positive definite.
func identityPlus(sign float64, b mat.Matrix) mat.Triangular {
	var sum mat.SymDense
	sum.SymOuterK(sign, b)
	for i := range sum.SymmetricDim() {
		sum.SetSym(i, i, 1+sum.At(i, i))
	}
	var factor mat.Cholesky
	if !vector.Finite(sum.RawSymmetric().Data) || !factor.Factorize(&sum) {
		return nil
	}
	return factor.RawU()
}

// discountNoise takes out of an only curve's triangle the information that goes to finding the noise.
func (o *Optimum) discountNoise(t *leastsq.Triangle) {
	columns, size := o.coupling(), len(o.columns)
	if columns == nil || size == 0 {
		return
	}
	root := t.Inverse(size)
	kept := identityPlus(-1, o.couplingAlong(o.Groups[0], columns, o.columns, func(j int) []float64 { return root[j] }))
	for j := 0; kept != nil && j < len(t.Columns); j++ {
		top := mat.NewVecDense(size, t.Columns[j][:size])
		top.MulVec(kept, mat.VecDenseCopyOf(top))
	}
}

// widenForNoise does the same to each group's covariance factor. Their first axes stay those of the shared values.
func (o *Optimum) widenForNoise(roots [][][]float64) {
	columns, shared, size := o.coupling(), len(o.Shared), len(o.Free)
	if columns == nil || size == 0 {
		return
	}
	own := size - shared
	whole := mat.NewDense(shared+own*len(o.Groups), len(columns), nil)
	placeOf := func(group, axis int) int {
		if axis < shared {
			return axis
		}
		return axis + group*own
	}
	for i, g := range o.Groups {
		b := o.couplingAlong(g, columns, o.Free, func(j int) []float64 { return roots[i][o.Free[j]] })
		for axis := range size {
			if row := b.RawRowView(axis); vector.Finite(row) {
				vector.AddScaled(whole.RawRowView(placeOf(i, axis)), row, 1)
			}
		}
	}
	var inverse mat.Dense
	if kept := identityPlus(-1, whole.T()); kept == nil || inverse.Inverse(kept) != nil {
		return
	}
	whole.Mul(mat.DenseCopyOf(whole), &inverse)
	for i, root := range roots {
		b := mat.NewDense(size, len(columns), nil)
		for axis := range size {
			b.SetRow(axis, whole.RawRowView(placeOf(i, axis)))
		}
		wider := identityPlus(1, b)
		for j := 0; wider != nil && j < len(root); j++ {
			row := mat.NewVecDense(size, root[j])
			row.MulVec(wider, mat.VecDenseCopyOf(row))
		}
	}
}
