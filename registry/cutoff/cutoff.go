// Package cutoff tells a fit how good it must be to matter, so that one which plainly will not can stop early. Such
// a fit still reports the true likelihood of the curve that it has reached. A class is free to ignore the cutoff.
package cutoff

import (
	"context"
	"math"

	"github.com/pithfit/pith/registry"
)

// A Cutoff says which fits to some data matter.
type Cutoff struct {
	// Merit is the least [Merit] that does.
	Merit float64
	// Each is the nats that each of a curve's parameters may be expected to cost, at the least.
	Each float64
	// Settled says that the best curve so far leaves nothing but noise. A search that has come nowhere near it is then
	// unlikely to be hiding a better one, and may be brief.
	Settled bool
	Use     Use
}

// Use is what a fit is for.
type Use int

// The uses of a fit.
const (
	Answer Use = iota // it may be shown
	Trial             // its length is to be compared, and it will be refitted if it wins
	Start             // only its values are wanted, and roughly
)

// Likelihood is the least log-likelihood that could matter, of a curve with some parameters.
func (c Cutoff) Likelihood(parameters int) float64 { return c.Merit + c.Each*float64(parameters) }

// None is the cutoff under which every fit matters.
func None() Cutoff { return Cutoff{Merit: math.Inf(-1)} }

// Sketch is a cutoff that no fit reaches, which asks for the briefest search.
func Sketch() Cutoff { return Cutoff{Merit: math.MaxFloat32, Settled: true, Use: Start} }

// Raised is the cutoff for a fit that has some nats still to pay.
func (c Cutoff) Raised(nats float64) Cutoff {
	c.Merit += nats
	return c
}

type key struct{ data *registry.Data }

func keyOf(data *registry.Data) key {
	if data.Kind() == registry.KindCurve {
		data, _ = data.InOrder()
	}
	return key{data}
}

// With returns a context in which fits to some data have a cutoff.
func With(ctx context.Context, data *registry.Data, c Cutoff) context.Context {
	if !(math.Abs(c.Merit) < math.Inf(1)) {
		c = Cutoff{Merit: math.Inf(-1), Use: c.Use}
	}
	return context.WithValue(ctx, keyOf(data), c)
}

// Of is the cutoff for fits to some data. There is none for any that a class makes to other rows on its way.
func Of(ctx context.Context, data *registry.Data) Cutoff {
	if c, ok := ctx.Value(keyOf(data)).(Cutoff); ok {
		return c
	}
	return None()
}

// Squares is the greatest sum of squares that could matter, under constant noise. It is the inverse of [Gaussian].
func (c Cutoff) Squares(data *registry.Data, parameters int) float64 {
	n := float64(data.Len())
	return max(n/(2*math.Pi*math.E)*math.Exp(-2*(c.Likelihood(parameters)+data.LogSigma())/n), math.SmallestNonzeroFloat64)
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
