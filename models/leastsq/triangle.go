package leastsq

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/vector"
)

// Triangle is the factor R of a matrix A = QR whose rows arrive a block at a time. Its columns have the
// lengths and angles of A's, so every least-squares question about A can be put to it instead, and the
// memory does not grow with the rows. (gonum's QR needs the whole matrix, and allocates on each use.)
type Triangle struct {
	Columns [][]float64 // square; zero below the diagonal
	memory  []float64
}

// Reset makes t the triangle of a matrix with size columns and no rows.
func (t *Triangle) Reset(size int) {
	t.Columns = carve(t.Columns, &t.memory, size, size)
	clear(t.memory[:size*size])
}

// Copy makes t the triangle that has some columns.
func (t *Triangle) Copy(columns [][]float64) {
	t.Reset(len(columns))
	for j, column := range columns {
		copy(t.Columns[j], column)
	}
}

// carve lays out count columns of a given length in memory, growing it if need be.
func carve(columns [][]float64, memory *[]float64, count, length int) [][]float64 {
	if len(*memory) < count*length {
		*memory = make([]float64, count*length)
	}
	columns = slices.Grow(columns[:0], count)
	for j := range count {
		columns = append(columns, (*memory)[j*length:][:length])
	}
	return columns
}

// squaresSafe reports whether a sum of squares is far enough from overflow and underflow to be used as it is.
func squaresSafe(squares float64) bool { return squares > 1e-200 && squares < 1e200 }

// Norm is the length of a column.
func Norm(a []float64) float64 {
	if squares := vector.Dot(a, a); squaresSafe(squares) {
		return math.Sqrt(squares)
	}
	return floats.Norm(a, 2)
}

// Absorb adds rows, given as one slice a column, by Householder reflections. It overwrites block.
func (t *Triangle) Absorb(block [][]float64) {
	for j, column := range block {
		head, scale := t.Columns[j][j], 1.0
		squares := head*head + vector.Dot(column, column)
		if !squaresSafe(squares) {
			if scale = math.Hypot(head, Norm(column)); scale < 1e-300 {
				continue
			}
			vector.Affine(column, column, 1/scale, 0)
			head, squares = head/scale, 1
		}
		length := math.Sqrt(squares)
		diagonal := -math.Copysign(length, head)
		head -= diagonal
		t.Columns[j][j] = diagonal * scale
		vector.Reflect(t.Columns[j+1:], j, block[j+1:], head, column, 1/(length*math.Abs(head)))
	}
}

// Finite reports whether every entry is.
func (t *Triangle) Finite() bool {
	return vector.Finite(t.memory[:len(t.Columns)*len(t.Columns)])
}

// reduction is the Gram–Schmidt triangle of a few short columns. A column that adds no more than
// tolerance of its length to those before it is dependent, and gets a row of zeros. The last column is
// the target, and is never dropped.
type reduction struct {
	Triangle
	work    [][]float64
	scratch []float64
}

func (r *reduction) reduce(columns [][]float64, tolerance float64) {
	r.Reset(len(columns))
	r.work = carve(r.work, &r.scratch, len(columns), len(columns[0]))
	for j, source := range columns {
		column := r.place(j, source)
		left := Norm(column)
		if j == len(columns)-1 || left > max(tolerance*Norm(source), leastLength) {
			r.Columns[j][j] = left
			vector.Affine(column, column, 1/left, 0)
		}
	}
}

// place finds a column's parts along the first j axes, and returns what is left of it.
func (r *reduction) place(j int, source []float64) []float64 {
	column, parts := r.work[j], r.Columns[j]
	copy(column, source)
	clear(parts)
	for range 2 { // once more makes the axes orthogonal to rounding error
		for i, axis := range r.work[:j] {
			if r.Columns[i][i] != 0 {
				along := vector.Dot(axis, column)
				parts[i] += along
				vector.AddScaled(column, axis, -along)
			}
		}
	}
	return column
}

// independent reports whether each of the first count columns adds more than tolerance of its length.
func (t *Triangle) independent(count int, tolerance float64) bool {
	for j, column := range t.Columns[:count] {
		if !(math.Abs(column[j]) > max(tolerance*Norm(column[:j+1]), leastLength)) {
			return false
		}
	}
	return true
}

// Solve finds the coefficients of the first len(coefficients) columns that come closest to target, a
// vector in the triangle's coordinates. A column with a zero diagonal gets 0.
func (t *Triangle) Solve(coefficients, target []float64) {
	copy(coefficients, target)
	for j := len(coefficients) - 1; j >= 0; j-- {
		column := t.Columns[j]
		if column[j] == 0 {
			coefficients[j] = 0
			continue
		}
		coefficients[j] /= column[j]
		for i := range j {
			coefficients[i] -= coefficients[j] * column[i]
		}
	}
}

// SolveTransposed replaces b with the v for which Rᵀ·v = b, in the first len(b) columns.
func (t *Triangle) SolveTransposed(b []float64) {
	for j := range b {
		b[j] = (b[j] - vector.Dot(t.Columns[j][:j], b[:j])) / t.Columns[j][j]
	}
}

// Inverse returns the rows of the inverse of the leading size×size part, leaving out columns with a
// zero diagonal. Times the noise, it is a square root of the coefficients' covariance.
func (t *Triangle) Inverse(size int) [][]float64 {
	rows := carve(nil, new([]float64), size, size)
	column := make([]float64, size)
	for j := range size {
		clear(column)
		column[j] = 1
		t.Solve(column, column)
		for i, v := range column {
			rows[i][j] = v
		}
	}
	return rows
}

// LogDeterminant is ln |det| of a triangle's first columns, leaving out any that add nothing to the others.
func LogDeterminant(columns [][]float64) (sum float64) {
	for j, column := range columns {
		if column[j] != 0 {
			sum += math.Log(math.Abs(column[j]))
		}
	}
	return sum
}
