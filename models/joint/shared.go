package joint

import (
	"math"

	"github.com/pithfit/pith/models/internal/marquardt"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/vector"
)

// eliminate reduces a group's triangle so that its own parameters can be solved for.
func (d *descent) eliminate(g group, damping float64) *leastsq.Triangle {
	size := len(d.columns)
	d.aside.Factorise(g.triangle.Columns[:size], g.triangle.Columns[size], d.own, g.theta, damping)
	return &d.aside.Damped
}

// reduce finds the triangle of the shared slopes and the residual, less what the groups' own parameters can do.
func (d *descent) reduce(into *leastsq.Triangle, damping float64) {
	into.Reset(len(d.shared) + 1)
	for _, g := range d.groups {
		d.block.AbsorbCorner(into, d.eliminate(g, damping), len(d.own))
	}
}

// response is how a group's own parameters move, to first order, when the shared ones take a step.
func (d *descent) response(eliminated *leastsq.Triangle, step []float64) []float64 {
	pull := make([]float64, len(d.own))
	for j, size := range step {
		vector.AddScaled(pull, eliminated.Columns[len(d.own)+j][:len(d.own)], -size)
	}
	eliminated.Solve(pull, pull)
	return pull
}

// settleShared takes the shared values down, from groups that are settled.
func (d *descent) settleShared(until marquardt.Patience) {
	if len(d.shared) == 0 || math.IsInf(d.squares(), 1) {
		return
	}
	var reduced leastsq.Triangle
	d.reduce(&reduced, marquardt.LeastDamping)
	until.Descend(marquardt.Hill{
		Squares: d.squares(), Rows: float64(d.data.Len()),
		Solve: func(damping float64) ([]float64, float64) {
			return d.outer.Solve(&reduced, d.shared, d.groups[0].theta, damping)
		},
		Try: func(step []float64) float64 {
			gain := d.tryShared(step, until)
			if gain > 0 {
				d.reduce(&reduced, marquardt.LeastDamping)
			}
			return gain
		},
	})
}

func (d *descent) tryShared(step []float64, until marquardt.Patience) (gain float64) {
	before, after := d.squares(), 0.0
	var trials []*point
	for _, g := range d.groups {
		if after >= before || d.ctx.Err() != nil {
			break
		}
		trial := d.follow(g, step)
		trials = append(trials, d.settle(g, trial, until))
		after += trials[len(trials)-1].squares
	}
	if len(trials) < len(d.groups) || after >= before {
		d.spares = append(d.spares, trials...)
		return 0
	}
	for i := range d.groups {
		d.spares, d.groups[i].point = append(d.spares, d.groups[i].point), trials[i]
	}
	return before - after
}

// follow returns a group's start after a step in the shared values: with its own values moved in response, or
// left as they are if that goes badly.
func (d *descent) follow(g group, step []float64) *point {
	const badly = 2
	still := d.copyOf(g.point)
	d.outer.Move(still.theta, d.shared, step)
	if len(d.own) == 0 {
		return d.measure(g, still)
	}
	moved := d.copyOf(still)
	d.moveOwn(moved.theta, d.response(d.eliminate(g, marquardt.LeastDamping), step), g.point)
	if still.squares = math.Inf(1); d.measure(g, moved).squares > badly*g.squares {
		d.measure(g, still)
	}
	return d.better(moved, still)
}
