// Package smooth holds a curve with no formula: a penalised cubic spline, with the code length of its marginal
// likelihood. It competes out of sight, so that no noise can win by standing in for a curve that the list lacks.
package smooth

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/scatter"
)

// Class is the smooth curve.
type Class struct{}

// Info describes the class.
func (Class) Info() registry.Info {
	return registry.Info{ID: "smooth-curve", Name: "Smooth curve", Kind: registry.KindCurve, About: "A penalised spline."}
}

// Suits wants one x, and rows enough to tell a bend from noise.
func (Class) Suits(data *registry.Data) bool {
	const leastRows = 12
	return len(data.X) == 1 && data.Len() >= leastRows
}

// Fit finds the shortest spline under constant noise.
func (Class) Fit(ctx context.Context, data *registry.Data) (*registry.Fit, error) {
	ordered, _ := data.InOrder()
	weights := slices.Repeat([]float64{1}, ordered.Len())
	if ordered.Sigma != nil {
		floats.Div(weights, ordered.Sigma)
	}
	best, err := shortest(problem{x: ordered.X[0], y: ordered.Y, weights: weights, ranks: ranksOf(ordered)})
	if err != nil {
		return nil, err
	}
	return best.fit(floats.Norm(data.Y, math.Inf(1))), ctx.Err()
}

// Refit smooths again and again, with the rows weighted as a noise has them. Where the noise keeps the curve above
// zero, it is the logarithm that is smooth.
func (s *spline) Refit(ctx context.Context, data *registry.Data, model registry.NoiseModel) (*registry.Fit, error) {
	const mostRounds, settledNats = 12, 0.01
	if model.Info().Remembers {
		return nil, errors.New("is the alternative to noise with memory")
	}
	noise, err := scatter.On(data, model)
	if err != nil {
		return nil, err
	}
	positive := noise.Range() == registry.Interval{Low: 0, High: math.Inf(1)}
	curve := make([]float64, data.Len())
	s.Predict(data.X, curve, nil)
	if slices.ContainsFunc(curve, func(f float64) bool { return !noise.Range().Holds(f) }) {
		curve = scatter.Inside(noise, data.Y)
	}
	found := &registry.Scatter{Model: model, Noise: noise}
	found.Values, found.LogLikelihood = noise.Estimate(curve, nil)
	var best *solution
	weights := scatter.NewWeights(len(curve))
	for range mostRounds {
		noise.Weigh(curve, found.Values, weights)
		if best, err = shortest(working(data, curve, weights, positive)); err != nil {
			return nil, err
		}
		best.exponential, found.Rows = positive, weights.Rows
		best.Predict(data.X, curve, nil)
		before := found.LogLikelihood
		if found.Values, found.LogLikelihood = noise.Estimate(curve, found.Values); !(found.LogLikelihood > math.Inf(-1)) {
			return nil, errors.New("could not have given these data")
		}
		if math.Abs(found.LogLikelihood-before) < settledNats || ctx.Err() != nil {
			break
		}
	}
	size := floats.Norm(data.Y, math.Inf(1))
	if positive {
		size = 1 // a change of y by its own size
	}
	fit := best.fit(size)
	found.Squares, fit.Scatter = scatter.Squares(data, curve), found
	return fit, ctx.Err()
}

// working is the least-squares problem for the next step from a curve, or from its logarithm. It uses up the weights.
func working(data *registry.Data, curve []float64, w *registry.Weights, logarithm bool) problem {
	p := problem{x: data.X[0], y: w.Residual, weights: w.Weight, ranks: ranksOf(data), knownScale: math.IsInf(w.Rows, 1)}
	for i, f := range curve {
		if logarithm {
			p.y[i], p.weights[i] = math.Log(f)+w.Residual[i]/f, w.Weight[i]*f
		} else {
			p.y[i] += f
		}
	}
	return p
}

// fit has a code send the level, which may be of some size, and the residuals. A charge sends all the rest.
func (s *solution) fit(size float64) *registry.Fit {
	p := min(int(math.Ceil(s.freedom)), s.rows-1)
	summary := &registry.CurveSummary{
		N: s.rows, P: p, Charged: p - 1, Constant: true, RSS: s.rss, Total: s.rss, Reach: size * math.Sqrt(s.weight),
	}
	return &registry.Fit{
		Summary: registry.Summary{Curve: summary}, Curve: &s.spline, Noise: summary.Sigma() * math.Sqrt(float64(s.rows)/s.weight),
		Charges: []registry.Charge{{Name: "bends of the curve", Bits: s.bendBits}},
	}
}
