package screen

import (
	"math"
	"slices"

	"github.com/pithfit/pith/models/vector"
)

// equations is the normal equations of some of the parameters, each scaled so that its slope has length 1.
type equations struct {
	active   []int // the parameters, by slot
	slopes   [][]float64
	lengths  []float64 // of the slopes; 0 for one that has no effect
	gram     []float64 // the lower triangle, row by row, len(active) to a row
	downhill []float64
	lower    []float64 // Cholesky's factor, laid out as gram is
	step     []float64
}

// dependent is the share of a slope's square below which the slopes before it account for all of it.
const dependent = 1e-13

func resized(s []float64, n int) []float64 { return slices.Grow(s[:0], n)[:n] }

// assemble forms the equations of the first count parameters, less those that are held.
func (m *Fitter) assemble(count int) {
	m.active, m.slopes = m.active[:0], m.slopes[:0]
	for slot, p := range m.parameters[:count] {
		if !p.held {
			m.active, m.slopes = append(m.active, slot), append(m.slopes, p.slope)
		}
	}
	size := len(m.active)
	m.lengths, m.downhill, m.step = resized(m.lengths, size), resized(m.downhill, size), resized(m.step, size)
	m.gram, m.lower = resized(m.gram, size*size), resized(m.lower, size*size)
	vector.Dots(m.downhill, m.residual, m.slopes)
	for i, slope := range m.slopes {
		row := m.gram[i*size:][:i+1]
		vector.Dots(row, slope, m.slopes[:i+1])
		length := math.Sqrt(row[i])
		if !(length > 0 && length <= math.MaxFloat64) {
			clear(row)
			m.lengths[i], m.downhill[i] = 0, 0
			continue
		}
		for j, other := range m.lengths[:i] {
			if row[j] /= length * other; other == 0 {
				row[j] = 0
			}
		}
		row[i], m.lengths[i], m.downhill[i] = 1, length, m.downhill[i]/length
	}
	m.spend(size*(size+3)/2, 0)
}

// factorise damps each shape parameter in proportion to the part of its slope that the linear ones cannot
// make. A parameter that adds nothing to those before it gets a row of zeros.
func (m *Fitter) factorise(damping float64) {
	size := len(m.active)
	for i := range size {
		row := m.lower[i*size:][:i+1]
		left, own := m.gram[i*size+i], 0.0
		for j := range i {
			if j == m.linear {
				own = left
			}
			above := m.lower[j*size:][:j+1]
			if row[j] = 0; above[j] == 0 {
				continue
			}
			v := m.gram[i*size+j]
			for k, a := range above[:j] {
				v -= a * row[k]
			}
			row[j] = v / above[j]
			left -= row[j] * row[j]
		}
		if i == m.linear {
			own = left
		}
		if left += damping * own; left > dependent {
			row[i] = math.Sqrt(left)
		} else {
			clear(row)
		}
	}
	m.Work += int64(size * size * (size + 12) / 6)
}

// solve replaces b by the solution of the factorised equations. It returns bᵀ·solution, which for the downhill
// direction is the fall in the sum of squares that the step promises.
func (m *Fitter) solve(b []float64) float64 {
	size, fall := len(m.active), 0.0
	for i := range size {
		row := m.lower[i*size:][:i+1]
		if row[i] == 0 {
			b[i] = 0
			continue
		}
		for k, a := range row[:i] {
			b[i] -= a * b[k]
		}
		b[i] /= row[i]
		fall += b[i] * b[i]
	}
	for i := size - 1; i >= 0; i-- {
		if row := m.lower[i*size:][:i+1]; row[i] != 0 {
			b[i] /= row[i]
			for k, a := range row[:i] {
				b[k] -= a * b[i]
			}
		}
	}
	return fall
}

// findStep solves for the damped Gauss–Newton step, in the parameters' own units.
func (m *Fitter) findStep(damping float64) (fall float64) {
	m.factorise(damping)
	copy(m.step, m.downhill)
	fall = m.solve(m.step)
	for i, length := range m.lengths {
		if length > 0 {
			m.step[i] /= length
		}
	}
	return fall
}

// covariance inverts the equations. Moving parameter i by d, with the others following, raises the sum of
// squares by d²/covariance[i][i]. One that the others can stand in for has a huge variance.
func (m *Fitter) covariance() [][]float64 {
	const ridge = 10 * dependent
	size := len(m.active)
	for i := range size {
		m.gram[i*size+i] = 1 + ridge
	}
	m.factorise(0)
	store, covariance := make([]float64, size*size), make([][]float64, size)
	for i := range covariance {
		row := store[i*size:][:size]
		row[i] = 1
		m.solve(row)
		for j := range row {
			row[j] /= max(m.lengths[i], 1e-140) * max(m.lengths[j], 1e-140)
		}
		covariance[i] = row
	}
	m.Work += int64(size * size * size)
	return covariance
}
