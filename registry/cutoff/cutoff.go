// Package cutoff tells a fit how good it must be to matter, so that one which plainly will not can stop early. Such
// a fit still reports the true likelihood of the curve that it has reached. A class is free to ignore the cutoff.
package cutoff

import (
	"context"
	"math"

	"github.com/pithfit/pith/registry"
)

type key struct{ data *registry.Data }

// With returns a context in which a fit to some data matters only if its [Merit] is at least wanted.
func With(ctx context.Context, data *registry.Data, wanted float64) context.Context {
	ordered, _ := data.InOrder()
	return context.WithValue(ctx, key{ordered}, wanted)
}

// Of is the merit that is wanted of a fit to some data, which are in order of x. It is −Inf if every fit matters, as
// does any that a class makes to other rows on its way.
func Of(ctx context.Context, data *registry.Data) float64 {
	if wanted, ok := ctx.Value(key{data}).(float64); ok && wanted < math.Inf(1) {
		return wanted
	}
	return math.Inf(-1)
}

// Merit is a curve's log-likelihood less what its parameters cost, in nats. So the likelihood alone bounds it.
func Merit(data *registry.Data, fit *registry.Fit, score registry.Score) float64 {
	return LogLikelihood(data, fit) - score.Parameters*math.Ln2
}

// LogLikelihood is that of a curve under the noise that it was fitted under.
func LogLikelihood(data *registry.Data, fit *registry.Fit) float64 {
	if fit.Scatter != nil {
		return fit.Scatter.LogLikelihood
	}
	return Gaussian(data, fit.Summary.Curve.ScoredRSS())
}

// Gaussian is the log-likelihood of a curve under constant noise, from its sum of squares.
func Gaussian(data *registry.Data, squares float64) float64 {
	n := float64(data.Len())
	return -n/2*math.Log(2*math.Pi*math.E*squares/n) - data.LogSigma()
}
