package engine

import (
	"math"
	"slices"
)

// eliminate reduces the groups' triangles to an arrow, with any own parameter that is pressing on its bound held.
func (d *Descent) eliminate(into *Arrow) {
	into.Reset(len(d.Groups), len(d.Shared))
	for i, g := range d.Groups {
		t := d.withoutOnes(g)
		into.Eliminate(i, t, d.aside.damping(t, d.Own, g.Theta, leastDamping), d.Scratch)
	}
}

// SettleShared takes the shared values down, from groups that are settled.
func (d *Descent) SettleShared(until Tolerance) {
	if len(d.Shared) == 0 || math.IsInf(d.Squares(), 1) {
		return
	}
	var arrow Arrow
	outdated := true
	until.minimise(objective{
		squares: d.Squares(), rows: float64(d.Data.Len()),
		solve: func(damping float64) ([]float64, float64) {
			if outdated {
				d.eliminate(&arrow)
				outdated = false
			}
			return d.outer.solve(&arrow.Common, d.Shared, d.Groups[0].Theta, damping)
		},
		try: func(step []float64) float64 {
			gain := d.tryShared(&arrow, step, until)
			outdated = gain > 0
			return gain
		},
	})
}

func (d *Descent) tryShared(arrow *Arrow, step []float64, until Tolerance) (gain float64) {
	shared := slices.Clone(d.Groups[0].Theta)
	d.move(shared, d.Shared, step, 1)
	before, after := d.Squares(), 0.0
	var trials []*Point
	for i, g := range d.Groups {
		if after >= before || d.ctx.Err() != nil {
			break
		}
		response := make([]float64, len(d.Own))
		arrow.Solve(i, response, step)
		trials = append(trials, d.settle(g, d.follow(g, shared, response), until))
		after += trials[i].Squares
	}
	if len(trials) < len(d.Groups) || after >= before {
		d.spares = append(d.spares, trials...)
		return 0
	}
	for i, g := range d.Groups {
		d.spares, g.Point = append(d.spares, g.Point), trials[i]
	}
	return before - after
}

// follow returns a group's start at other shared values: with its own values moved in response, or left as they are
// if that goes badly.
func (d *Descent) follow(g *Group, shared, response []float64) *Point {
	const badly = 2
	if len(d.Own) == 0 {
		return d.pointAt(g.Theta, shared)
	}
	moved := d.factor(g, d.stepFrom(g.Point, shared, response, 1))
	if moved.Squares <= badly*g.Squares {
		return moved
	}
	return d.better(moved, d.measure(g, d.pointAt(g.Theta, shared)))
}
