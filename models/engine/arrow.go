package engine

import (
	"slices"

	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/vector"
)

// Arrow is the triangle R of a problem in groups. Each group's own parameters meet only the shared ones, so the
// work grows with the number of groups and not with its cube.
type Arrow struct {
	// Groups has each group's triangle: its own slopes, the shared ones, and the residual.
	Groups []leastsq.Triangle
	// Common is that of the shared slopes and the residual, less what the groups' own parameters can do.
	Common leastsq.Triangle
}

// Reset makes room for some groups, and some shared parameters.
func (a *Arrow) Reset(groups, shared int) {
	a.Groups = slices.Grow(a.Groups[:0], groups)[:groups]
	a.Common.Reset(shared + 1)
}

// Eliminate takes in a group's triangle, with an amount of damping for each of its own parameters.
func (a *Arrow) Eliminate(group int, t *leastsq.Triangle, damping []float64, memory *Scratch) {
	own := &a.Groups[group]
	own.Copy(t.Columns)
	memory.Damp(own, damping)
	if len(a.Common.Columns) > 1 {
		memory.AbsorbCorner(&a.Common, own, len(damping))
	}
}

// Solve finishes solving R·step = target for one group, given the step in the shared parameters. own has the
// group's part of the target, and is left with its part of the step. A target of 0 gives its response to the rest.
func (a *Arrow) Solve(group int, own, shared []float64) {
	t := &a.Groups[group]
	for j, step := range shared {
		vector.AddScaled(own, t.Columns[len(own)+j][:len(own)], -step)
	}
	t.Solve(own, own)
}

// SolveTransposed begins solving Rᵀ·v = gradient for one group. own has the group's part of the gradient, and is
// left with its part of v. What that accounts for is taken from the shared part.
func (a *Arrow) SolveTransposed(group int, own, shared []float64) {
	t := &a.Groups[group]
	t.SolveTransposed(own)
	for j := range shared {
		shared[j] -= vector.Dot(own, t.Columns[len(own)+j][:len(own)])
	}
}
