package smooth

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/lapack64"
	"gonum.org/v1/gonum/mat"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/rowset"
)

const (
	mostPieces = 40
	degree     = 3
)

// spline is a sum of cubic B-splines, evenly spaced along an axis.
type spline struct {
	marks        []float64 // values of x that are evenly spaced on the axis
	coefficients []float64
	exponential  bool // the curve is exp of the sum
}

// basis returns the B-splines that are not zero at x, and the place of the first. Past the ends they are level.
func (s *spline) basis(x float64) (first int, b [degree + 1]float64) {
	last, pieces := len(s.marks)-1, len(s.coefficients)-degree
	mark, _ := slices.BinarySearch(s.marks[1:last], x)
	share := max(0, min(1, (x-s.marks[mark])/(s.marks[mark+1]-s.marks[mark])))
	along := (float64(mark) + share) / float64(last) * float64(pieces)
	first = min(int(along), pieces-1)
	t := along - float64(first)
	u := 1 - t
	return first, [...]float64{u * u * u / 6, 2.0/3 - t*t*(1+u)/2, 2.0/3 - u*u*(1+t)/2, t * t * t / 6}
}

// Predict gives no standard errors.
func (s *spline) Predict(x [][]float64, y, stderr []float64) {
	for i, at := range x[0] {
		first, b := s.basis(at)
		c := s.coefficients[first:]
		if y[i] = b[0]*c[0] + b[1]*c[1] + b[2]*c[2] + b[3]*c[3]; s.exponential {
			y[i] = math.Exp(y[i])
		}
	}
	for i := range stderr {
		stderr[i] = math.NaN()
	}
}

// problem is weighted rows in order of x.
type problem struct {
	x, y, weights []float64
	ranks         []float64 // see [ranksOf]
	knownScale    bool      // the weights are 1 over the noise's standard deviations, and not just in proportion
}

// ranksOf lists values of x that are evenly spaced in rank, from data that are in order. They outnumber the pieces
// unless they are all that there are.
func ranksOf(data *registry.Data) []float64 {
	const mostMarks = 64
	type key struct{}
	return registry.Shared(data, key{}, func() []float64 {
		distinct := slices.Compact(slices.Clone(data.X[0]))
		return rowset.Gather(distinct, rowset.Even(len(distinct), mostMarks))
	})
}

// solution is the spline of the best stiffness.
type solution struct {
	spline
	rows        int
	weight, rss float64 // Σw², and the weighted sum of squares
	freedom     float64 // the effective number of parameters
	bendBits    float64 // what the spline costs beyond its level and its residuals
	bits        float64 // the whole, less what does not depend on the spline
}

// shortest tries x itself as the axis, and its rank, which suits rows that were put closer where more happens.
func shortest(p problem) (*solution, error) {
	const leastValues, axisBits = 8, 1
	if len(p.ranks) < leastValues {
		return nil, errors.New("needs more values of x")
	}
	last := len(p.ranks) - 1
	var best *solution
	for _, marks := range [][]float64{{p.ranks[0], p.ranks[last]}, p.ranks} {
		if s := p.solve(marks, min(last, mostPieces)+degree); s != nil && (best == nil || s.bits < best.bits) {
			best = s
		}
	}
	if best == nil {
		return nil, errors.New("has no finite sum of squares")
	}
	best.bendBits += axisBits
	return best, nil
}

// solve takes the coefficients' second differences to be Gaussian, with 1/λ of the noise's variance, and integrates
// them out. With G = BᵀW²B and a penalty P, the bends cost ½ log(det(G + λP) / det λP) for their precision, and what
// λcᵀPc adds to the squares. It returns nil if no λ gives a length.
func (p problem) solve(marks []float64, size int) (best *solution) {
	const leastStiffness, stiffnesses, factor, rounding = 1e-3, 16, 4, 1e-12
	s := solution{spline: spline{marks: marks, coefficients: make([]float64, size)}, rows: len(p.x)}
	s.weight = floats.Dot(p.weights, p.weights)
	level := p.y[len(p.y)/2] // taken out, so that a large mean costs no digits
	gram, moments, total := p.normalEquations(&s.spline, level)
	penalty, logPenalty := roughness(size)
	var factored blas64.TriangularBand
	sum, bent := mat.NewSymBandDense(size, degree, nil).RawSymBand(), mat.NewVecDense(size, nil)
	factorise := func(lambda float64) (ok bool) {
		floats.AddScaledTo(sum.Data, gram.RawSymBand().Data, lambda, penalty.RawSymBand().Data)
		factored, ok = lapack64.Pbtrf(sum)
		return ok
	}
	var stiffness float64
	for step := range stiffnesses {
		lambda := leastStiffness * math.Pow(factor, float64(step)) * s.weight / float64(size)
		if !factorise(lambda) {
			continue
		}
		c := mat.VecDenseCopyOf(moments)
		lapack64.Pbtrs(factored, blas64.General{Rows: size, Cols: 1, Stride: 1, Data: c.RawVector().Data})
		penalty.MulVecTo(bent, false, c)
		rough := lambda * mat.Dot(c, bent)
		s.rss = max(total-mat.Dot(c, moments)-rough, rounding*total)
		s.bendBits = (logDeterminant(factored)-float64(size-1)*math.Log(lambda)-logPenalty-math.Log(s.weight))/2*math.Log2E +
			p.squaresBits(s.rss+rough) - p.squaresBits(s.rss) + math.Log2(stiffnesses)
		s.bits, s.coefficients = s.bendBits+p.squaresBits(s.rss), c.RawVector().Data
		if math.Abs(s.bits) < math.MaxFloat64 && (best == nil || s.bits < best.bits) {
			kept := s
			best, stiffness = &kept, lambda
		}
	}
	if best == nil || !factorise(stiffness) {
		return nil
	}
	hat := mat.DenseCopyOf(gram)
	lapack64.Pbtrs(factored, hat.RawMatrix())
	best.freedom = hat.Trace()
	floats.AddConst(level, best.coefficients)
	return best
}

// squaresBits is the part of a code length that depends on a sum of squares.
func (p problem) squaresBits(squares float64) float64 {
	if p.knownScale {
		return squares / 2 * math.Log2E
	}
	return float64(len(p.x)-1) / 2 * math.Log2(squares)
}

// normalEquations returns BᵀW²B, BᵀW²y and yᵀW²y, with y measured from a level.
func (p problem) normalEquations(s *spline, level float64) (gram *mat.SymBandDense, moments *mat.VecDense, total float64) {
	size := len(s.coefficients)
	band, sums := make([]float64, size*(degree+1)), make([]float64, size)
	for row, x := range p.x {
		first, b := s.basis(x)
		w, y := p.weights[row]*p.weights[row], p.y[row]-level
		total += w * y * y
		for i, value := range b {
			sums[first+i] += w * value * y
			for j, other := range b[i:] {
				band[(first+i)*(degree+1)+j] += w * value * other
			}
		}
	}
	return mat.NewSymBandDense(size, degree, band), mat.NewVecDense(size, sums), total
}

// roughness is the penalty on second differences, with enough on first differences to keep the slope as large as the
// bends could make it. Only the level is free, so the logarithm of the determinant is with one coefficient held.
func roughness(size int) (penalty *mat.SymBandDense, logDet float64) {
	penalty = mat.NewSymBandDense(size, degree, nil)
	slope := 1 / float64(size)
	for _, difference := range [][]float64{{1, -2, 1}, {slope, -slope}} {
		for first := range size - len(difference) + 1 {
			for i, a := range difference {
				for j := i; j < len(difference); j++ {
					penalty.SetSymBand(first+i, first+j, penalty.At(first+i, first+j)+a*difference[j])
				}
			}
		}
	}
	held := mat.NewSymBandDense(size-1, degree, slices.Clone(penalty.RawSymBand().Data[degree+1:]))
	factored, _ := lapack64.Pbtrf(held.RawSymBand()) // it is positive definite
	return penalty, logDeterminant(factored)
}

// logDeterminant is that of a matrix, from its Cholesky factor. (gonum's BandCholesky spends most of its time on a
// condition number.)
func logDeterminant(factor blas64.TriangularBand) (sum float64) {
	for i := range factor.N {
		sum += 2 * math.Log(factor.Data[i*factor.Stride])
	}
	return sum
}
