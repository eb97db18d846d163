package ode

import "math"

// matrix is a small square matrix that is factored in place. A solution factors thousands with a dozen rows, for which
// gonum's own work of checking and estimating the condition takes several times as long as the elimination.
type matrix struct {
	rows   [][]float64
	pivots []int
}

func newMatrix(size int) matrix {
	m := matrix{make([][]float64, size), make([]int, size)}
	for i := range m.rows {
		m.rows[i] = make([]float64, size)
	}
	return m
}

func (m *matrix) setIdentity() {
	for i, row := range m.rows {
		clear(row)
		row[i] = 1
	}
}

func (m *matrix) add(row, column int, v float64) { m.rows[row][column] += v }

// factor is Gaussian elimination with partial pivoting. A singular matrix gives solutions that are not finite.
func (m *matrix) factor() {
	rows := m.rows
	for k := range rows {
		best := k
		for i := k + 1; i < len(rows); i++ {
			if math.Abs(rows[i][k]) > math.Abs(rows[best][k]) {
				best = i
			}
		}
		rows[k], rows[best], m.pivots[k] = rows[best], rows[k], best
		pivot := rows[k][k+1:]
		for _, row := range rows[k+1:] {
			if row[k] == 0 {
				continue
			}
			row[k] /= rows[k][k]
			share, rest := row[k], row[k+1:][:len(pivot)]
			for j, v := range pivot {
				rest[j] -= share * v
			}
		}
	}
}

// solve replaces a right side by the solution.
func (m *matrix) solve(x []float64) {
	for i, row := range m.rows {
		x[i], x[m.pivots[i]] = x[m.pivots[i]], x[i]
		sum := x[i]
		for j, v := range row[:i] {
			sum -= v * x[j]
		}
		x[i] = sum
	}
	for i := len(x) - 1; i >= 0; i-- {
		row, sum := m.rows[i], x[i]
		for j := i + 1; j < len(row); j++ {
			sum -= row[j] * x[j]
		}
		x[i] = sum / row[i]
	}
}
