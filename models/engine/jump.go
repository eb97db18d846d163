package engine

import (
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
		start := best.betterJump(parameter, stride)
		if start == nil {
			break
		}
		next, err := Maximise(ctx, problem, start)
		if err != nil || next.Scatter.LogLikelihood < best.Scatter.LogLikelihood+clearly {
			break
		}
		best = next
	}
	return best
}

// betterJump tries steps each way, from half a row up to two strides, with all else held. It returns nil if none helps.
func (o *Optimum) betterJump(parameter int, stride float64) (better []float64) {
	const strides, growth, mostSteps = 8, 1.2, 24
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
	least, half := loss(o.Theta()), strides*stride/float64(2*n)
	factor := max(growth, math.Pow(2*stride/half, 1.0/mostSteps))
	for step := half; step <= 2*stride; step = max(step+half, step*factor) {
		for _, way := range []float64{step, -step} {
			theta := slices.Clone(o.Theta())
			theta[parameter] = max(o.Low[parameter], min(o.High[parameter], theta[parameter]+way))
			if own := loss(theta); own < least {
				better, least = theta, own
			}
		}
	}
	return better
}
