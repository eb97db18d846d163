package polynomial

import (
	"math"
	"slices"

	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
)

// maxTerms is the limit on the terms of a surface.
const maxTerms = 64

// termCount is the number of terms up to a total degree, or anything above maxTerms if there are more.
func termCount(columns, degree int) int {
	count := 1
	for k := 1; k <= degree && count <= maxTerms; k++ {
		count = count * (columns + k) / k
	}
	return count
}

// exponents lists the powers of each column in every term, in order of total degree.
func exponents(columns, degree int) [][]int {
	var terms [][]int
	var extend func(powers []int, left int)
	extend = func(powers []int, left int) {
		if len(powers) == columns-1 {
			terms = append(terms, append(slices.Clone(powers), left))
			return
		}
		for power := left; power >= 0; power-- {
			extend(append(powers, power), left-power)
		}
	}
	for total := range degree + 1 {
		extend(nil, total)
	}
	return terms
}

// recurrence defines polynomials in u = (x − centre)/radius that are orthonormal over one x column:
// P₀ = 1, and length[k+1]·P_{k+1} = (u − mean[k])·P_k − length[k]·P_{k−1}.
type recurrence struct {
	centre, radius float64
	mean, length   []float64
}

// newRecurrence runs Stieltjes's procedure on a selection of the rows. What orthogonality that and rounding
// lose, the factorisation on all the rows restores.
func newRecurrence(survey *leastsq.Survey, column, degree int) recurrence {
	const enoughRows = 4096
	low, high := survey.Low[column], survey.High[column]
	r := recurrence{centre: low/2 + high/2, radius: high/2 - low/2, length: []float64{0}}
	if r.radius == 0 {
		r.radius = 1
	}
	u, x := []float64{-1, 1}, survey.All.X[column]
	for i := 0; i < len(x); i += len(x)/enoughRows | 1 {
		u = append(u, (x[i]-r.centre)/r.radius)
	}
	n := float64(len(u))
	previous, current, next := make([]float64, len(u)), make([]float64, len(u)), make([]float64, len(u))
	vector.Fill(current, 1)
	for k := range degree {
		vector.Multiply(next, u, current)
		mean := vector.Dot(next, current) / n
		vector.AddScaled(next, current, -mean)
		vector.AddScaled(next, previous, -r.length[k])
		length := max(math.Sqrt(vector.Dot(next, next)/n), 1e-6) // it falls to 0 when the distinct x run out
		vector.Affine(next, next, 1/length, 0)
		r.mean, r.length = append(r.mean, mean), append(r.length, length)
		previous, current, next = current, next, previous
	}
	return r
}

// fill writes P₀, P₁, … at x to values.
func (r recurrence) fill(values [][]float64, x []float64) {
	vector.Fill(values[0], 1)
	for k, next := range values[1:] {
		vector.Affine(next, x, 1, -r.centre)
		vector.Affine(next, next, 1/(r.radius*r.length[k+1]), -r.mean[k]/r.length[k+1])
		if k > 0 {
			vector.Multiply(next, next, values[k])
			vector.AddScaled(next, values[k-1], -r.length[k]/r.length[k+1])
		}
	}
}

// powers returns each P_k's coefficients in powers of (x − origin)/unit.
func (r recurrence) powers(origin, unit float64) [][]float64 {
	degree := len(r.mean)
	all := make([][]float64, degree+1)
	for k := range all {
		all[k] = make([]float64, degree+1)
	}
	all[0][0] = 1
	slope, intercept := unit/r.radius, (origin-r.centre)/r.radius
	for k, next := range all[1:] {
		vector.Affine(next, all[k], intercept-r.mean[k], 0)
		vector.AddScaled(next[1:], all[k], slope)
		vector.AddScaled(next, all[max(0, k-1)], -r.length[k])
		vector.Affine(next, next, 1/r.length[k+1], 0)
	}
	return all
}

// basis is products of each column's orthogonal polynomials, one a term.
type basis struct {
	columns []recurrence
	terms   [][]int
}

func newBasis(survey *leastsq.Survey, degree int) basis {
	b := basis{terms: exponents(len(survey.All.X), degree)}
	for column := range survey.All.X {
		b.columns = append(b.columns, newRecurrence(survey, column, degree))
	}
	return b
}

// filler returns a function that writes the first len(values) terms at a block of rows.
func (b basis) filler() func(values, x [][]float64) {
	if len(b.columns) == 1 {
		return func(values, x [][]float64) { b.columns[0].fill(values, x[0]) }
	}
	factors := blocks(len(b.columns[0].mean)+1, leastsq.BlockRows)
	return func(values, x [][]float64) {
		factors := leastsq.Rows(nil, factors, 0, len(x[0]))
		for _, value := range values {
			vector.Fill(value, 1)
		}
		for column, r := range b.columns {
			r.fill(factors, x[column])
			for term, value := range values {
				vector.Multiply(value, value, factors[b.terms[term][column]])
			}
		}
	}
}

// Parameters makes the basis a [registry.Model] in the coefficients of its terms.
func (b basis) Parameters() []registry.ModelParameter {
	return slices.Repeat([]registry.ModelParameter{{Linear: true}}, len(b.terms))
}

func (b basis) Bind(x [][]float64) registry.Evaluator {
	var memory engine.Scratch
	fill := b.filler()
	return func(theta []float64, from int, y []float64, terms [][]float64) {
		if terms == nil {
			terms = memory.Columns(len(theta), len(y))
		}
		fill(terms, leastsq.Rows(nil, x, from, from+len(y)))
		clear(y)
		for j, term := range terms {
			vector.AddScaled(y, term, theta[j])
		}
	}
}

func blocks(count, rows int) [][]float64 {
	all := make([][]float64, count)
	for i := range all {
		all[i] = make([]float64, rows)
	}
	return all
}
