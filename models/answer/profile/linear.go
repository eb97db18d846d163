package profile

import (
	"math"
	"slices"

	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/registry/rowset"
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

// linearise returns nil if a slope is not finite.
func (p *problem) linearise(at *point, memory *engine.Scratch) *linearised {
	l := &linearised{problem: p, theta: at.theta, lengths: make([]float64, len(p.theta))}
	l.triangles = make([]leastsq.Triangle, len(p.blocks))
	residual := func(from int, _ []float64, columns [][]float64) {
		copy(columns[len(columns)-1], at.weights.Residual[from:])
	}
	for i := range p.blocks {
		b, triangle := &p.blocks[i], &l.triangles[i]
		triangle.Reset(len(b.columns) + 1)
		bound := b.bind()
		if at.feet != nil {
			bound = b.At(b.model, at.feet.X)
		}
		bound.Absorb(triangle, b.values(at.theta), b.columns, at.weights, memory, residual)
		if !triangle.Finite() {
			return nil
		}
		for j, parameter := range b.columns {
			index := b.indices[parameter]
			l.lengths[index] = math.Hypot(l.lengths[index], leastsq.Norm(triangle.Columns[j]))
		}
	}
	l.effects = slices.Clone(l.lengths)
	// Where the curve has stopped answering to a parameter, damping must still hold it back.
	for index, length := range l.lengths {
		l.lengths[index] = max(length, 1/max(p.scale[index], math.Abs(at.theta[index])))
	}
	return l
}

// factor is the triangle R of a whole damped problem. Every vector here is indexed as theta.
type factor struct {
	*problem
	engine.Arrow
	explained []float64 // the part of the residual that a step can remove
}

// factor damps each column by a share of its length. pinned, unless it is nil, marks those that may not move.
func (l *linearised) factor(damping float64, pinned []bool, memory *engine.Scratch) *factor {
	f := &factor{problem: l.problem, explained: make([]float64, len(l.theta))}
	amounts := func(indices []int) []float64 {
		amounts := rowset.Gather(l.lengths, indices)
		for j, index := range indices {
			if pinned != nil && pinned[index] {
				amounts[j] *= engine.Stiff
			} else {
				amounts[j] *= damping
			}
		}
		return amounts
	}
	count := len(l.shared)
	f.Reset(len(l.blocks), count)
	if l.rest != nil {
		f.Common.Copy(append(slices.Clip(l.rest.Columns[:count]), l.restResiduals(l.theta)))
	}
	for i, b := range l.blocks {
		f.Eliminate(i, &l.triangles[i], amounts(b.own), memory)
		place(f.explained, b.own, f.Groups[i].Columns[len(b.columns)])
	}
	memory.Damp(&f.Common, amounts(l.shared))
	place(f.explained, l.shared, f.Common.Columns[count])
	return f
}

func place(into []float64, indices []int, values []float64) {
	for j, index := range indices {
		into[index] = values[j]
	}
}

// whiten solves Rᵀa = gradient. The square of a's length is the variance of what has that gradient.
func (f *factor) whiten(gradient []float64) []float64 {
	a, shared := make([]float64, len(gradient)), rowset.Gather(gradient, f.shared)
	for i, b := range f.blocks {
		own := rowset.Gather(gradient, b.own)
		f.SolveTransposed(i, own, shared)
		place(a, b.own, own)
	}
	f.Common.SolveTransposed(shared)
	place(a, f.shared, shared)
	return a
}

// solve solves R·step = target.
func (f *factor) solve(target []float64) []float64 {
	step, shared := make([]float64, len(target)), rowset.Gather(target, f.shared)
	f.Common.Solve(shared, shared)
	place(step, f.shared, shared)
	for i, b := range f.blocks {
		own := rowset.Gather(target, b.own)
		f.Solve(i, own, shared)
		place(step, b.own, own)
	}
	return step
}
