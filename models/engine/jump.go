package engine

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/pithfit/pith/registry/scatter"
)

// MoveJump looks for a likelier place for a jump in an only curve, which no slope leads to. Least squares would put
// it where the rows are half-way between the two levels, and a noise whose size follows the curve puts it elsewhere.
// stride is a move of the parameter that takes the jump across about an eighth of the rows.
func MoveJump(ctx context.Context, problem Problem, best *Optimum, parameter int, stride float64) *Optimum {
	const mostMoves, clearly = 8, 1e-6
	for range mostMoves {
		from := best
		for _, start := range from.nearbyJumps(parameter, stride) {
			next, err := Maximise(ctx, problem, start.theta)
			if err == nil && next.Scatter.LogLikelihood > best.Scatter.LogLikelihood+clearly {
				best = next
			}
		}
		if best == from {
			break
		}
	}
	return best
}

// jump is values with a jump moved and all else held, and the nats that this loses.
type jump struct {
	theta []float64
	lost  float64
}

// nearbyJumps tries steps each way, from half a row up to two strides. It returns the best few, unless they lose more
// than fitting the other parameters again might win back.
func (o *Optimum) nearbyJumps(parameter int, stride float64) (found []jump) {
	const strides, growth, mostSteps, few, nearNats = 8, 1.2, 24, 3, 1
	if o.Scatter == nil {
		return nil
	}
	n := o.Data.Len()
	curve, weights := make([]float64, n), scatter.NewWeights(n)
	loss := func(theta []float64) float64 {
		o.Blocks[0].Values(theta, curve)
		o.Scatter.Noise.Weigh(curve, o.Scatter.Values, weights)
		return weights.Loss
	}
	here, half := loss(o.Theta()), strides*stride/float64(2*n)
	factor := max(growth, math.Pow(2*stride/half, 1.0/mostSteps))
	for step := half; step < 2*stride; step = max(step+half, step*factor) {
		for _, way := range []float64{step, -step} {
			theta := slices.Clone(o.Theta())
			theta[parameter] = max(o.Low[parameter], min(o.High[parameter], theta[parameter]+way))
			if lost := loss(theta) - here; lost != 0 && lost < nearNats {
				found = append(found, jump{theta, lost})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b jump) int { return cmp.Compare(a.lost, b.lost) })
	found = slices.CompactFunc(found, func(a, b jump) bool { return a.lost == b.lost })
	return found[:min(len(found), few)]
}
