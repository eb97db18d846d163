package profile

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/vector"
)

// linearised is the least-squares problem that stands for the loss near a point.
type linearised struct {
	*problem
	// triangles has, for each block, that of the whitened columns: its own slopes, the shared, and the residual.
	triangles []leastsq.Triangle
	theta     []float64
	effects   []float64 // the length of each parameter's column
	lengths   []float64 // the same, but never so small that damping would not hold
}

// scratch is memory for the columns of some rows.
type scratch struct {
	memory []float64
}

func (s *scratch) columns(count, rows int) [][]float64 {
	if len(s.memory) < count*rows {
		s.memory = make([]float64, count*rows)
	}
	columns := make([][]float64, count)
	for j := range columns {
		columns[j] = s.memory[j*rows:][:rows]
	}
	return columns
}

// linearise returns nil if a slope is not finite.
func (p *problem) linearise(at *point, memory *scratch) *linearised {
	l := &linearised{problem: p, theta: at.theta, lengths: make([]float64, len(p.theta))}
	l.triangles = make([]leastsq.Triangle, len(p.blocks))
	for i := range p.blocks {
		b, triangle := &p.blocks[i], &l.triangles[i]
		b.factorise(triangle, at, memory)
		if slices.ContainsFunc(triangle.Columns, func(column []float64) bool { return !vector.Finite(column) }) {
			return nil
		}
		for j, parameter := range b.columns {
			index := b.indices[parameter]
			l.lengths[index] = math.Hypot(l.lengths[index], floats.Norm(triangle.Columns[j], 2))
		}
	}
	l.effects = slices.Clone(l.lengths)
	// Where the curve has stopped answering to a parameter, damping must still hold it back.
	for index, length := range l.lengths {
		l.lengths[index] = max(length, 1/max(p.scale[index], math.Abs(at.theta[index])))
	}
	return l
}

func (b *block) factorise(triangle *leastsq.Triangle, at *point, memory *scratch) {
	count, values := len(b.indices), b.values(at.theta)
	triangle.Reset(len(b.columns) + 1)
	before, columns := make([]float64, len(b.columns)+1), make([][]float64, len(b.columns)+1)
	for from := b.from; from < b.to; from += leastsq.BlockRows {
		to := min(from+leastsq.BlockRows, b.to)
		slopes := memory.columns(count+1, to-from)
		b.curve.Adjust(values, leastsq.Rows(nil, b.x, from-b.from, to-b.from), slopes[count], slopes[:count])
		for j, parameter := range b.columns {
			columns[j] = slopes[parameter]
		}
		columns[len(b.columns)] = slopes[count]
		copy(slopes[count], at.weights.Residual[from:to])
		for j, column := range columns {
			before[j] = at.weights.Whiten(column, from, before[j])
		}
		triangle.Absorb(columns)
	}
}

// factor is the triangle R of a whole damped problem. It has the shape of an arrow: each block's own parameters
// meet only the shared ones, so the work grows with the number of blocks and not with its cube.
type factor struct {
	*problem
	own    []leastsq.Triangle
	common leastsq.Triangle // of the shared parameters, once each block's own have done what they can
	// explained is the part of the residual that a step can remove. Like every vector here, it is indexed as theta.
	explained []float64
}

// stiff is the damping that keeps a parameter where it is.
const stiff = 1e9

// factor damps each column by a share of its length. pinned, unless it is nil, marks those that may not move.
func (l *linearised) factor(damping float64, pinned []bool, memory *scratch) *factor {
	f := &factor{problem: l.problem, own: make([]leastsq.Triangle, len(l.blocks))}
	f.explained = make([]float64, len(l.theta))
	damp := func(triangle *leastsq.Triangle, indices []int) {
		rows := memory.columns(len(triangle.Columns), len(indices))
		for _, column := range rows {
			clear(column)
		}
		for j, index := range indices {
			if rows[j][j] = damping * l.lengths[index]; pinned != nil && pinned[index] {
				rows[j][j] = stiff * l.lengths[index]
			}
		}
		if len(indices) > 0 {
			triangle.Absorb(rows)
		}
		residual := triangle.Columns[len(triangle.Columns)-1]
		for j, index := range indices {
			f.explained[index] = residual[j]
		}
	}
	count := len(l.shared)
	f.common.Reset(count + 1)
	if l.rest != nil {
		for k, column := range l.rest.Columns[:count] {
			copy(f.common.Columns[k], column)
		}
		copy(f.common.Columns[count], l.restResiduals(l.theta))
	}
	for i, b := range l.blocks {
		f.own[i].Reset(len(b.columns) + 1)
		for j, column := range l.triangles[i].Columns {
			copy(f.own[i].Columns[j], column)
		}
		if damp(&f.own[i], b.own); count > 0 {
			rows := memory.columns(count+1, count)
			f.copyShared(rows, i, 0)
			f.common.Absorb(rows)
		}
	}
	damp(&f.common, l.shared)
	return f
}

// copyShared copies what one block says of the shared parameters to some columns, from a row on.
func (f *factor) copyShared(columns [][]float64, block, row int) {
	own := len(f.blocks[block].own)
	for k, column := range f.own[block].Columns[own:] {
		copy(columns[k][row:], column[own:own+len(f.shared)])
	}
}

// whiten solves Rᵀa = gradient. The square of a's length is the variance of what has that gradient.
func (f *factor) whiten(gradient []float64) []float64 {
	a := slices.Clone(gradient)
	whitened := make([]float64, len(a))
	forward := func(triangle *leastsq.Triangle, indices, later []int) {
		for j, index := range slices.Concat(indices, later) {
			column := triangle.Columns[j]
			for i, earlier := range indices[:min(j, len(indices))] {
				a[index] -= column[i] * whitened[earlier]
			}
			if j < len(indices) {
				whitened[index] = a[index] / column[j]
			}
		}
	}
	for i, b := range f.blocks {
		forward(&f.own[i], b.own, f.shared)
	}
	forward(&f.common, f.shared, nil)
	return whitened
}

// solve solves R·step = target.
func (f *factor) solve(target []float64) []float64 {
	step := make([]float64, len(target))
	backward := func(triangle *leastsq.Triangle, indices, later []int) {
		all := slices.Concat(indices, later)
		for j, index := range slices.Backward(indices) {
			left := target[index]
			for k := j + 1; k < len(all); k++ {
				left -= triangle.Columns[k][j] * step[all[k]]
			}
			step[index] = left / triangle.Columns[j][j]
		}
	}
	backward(&f.common, f.shared, nil)
	for i, b := range f.blocks {
		backward(&f.own[i], b.own, f.shared)
	}
	return step
}
