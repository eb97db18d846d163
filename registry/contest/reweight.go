package contest

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/registry"
)

// reweighted fits a class that knows only least squares, again and again, to rows weighted by its last fit.
func reweighted(
	ctx context.Context, class registry.Class, fit *registry.Fit, data *registry.Data, model registry.NoiseModel,
) (*registry.Fit, error) {
	const mostRounds, settled = 12, 1e-6
	noise, err := registry.NoiseOn(data, model)
	if err != nil {
		return nil, err
	}
	scatter := &registry.Scatter{Model: model, Noise: noise, LogLikelihood: math.Inf(-1)}
	curve := make([]float64, data.Len())
	fit.Curve.Predict(data.X, curve, nil)
	if _, logLikelihood := noise.Estimate(curve, nil); math.IsInf(logLikelihood, -1) {
		curve = noise.Range().Inside(data.Y)
	}
	scatter.Values, _ = noise.Estimate(curve, nil)
	var weights *registry.Weights
	for range mostRounds {
		weights = scatter.Weigh(curve)
		working := weights.Working(data, curve)
		if fit, err = class.Fit(ctx, working); err != nil {
			return nil, err
		}
		if err := fit.Check(working); err != nil {
			return nil, err
		}
		before := scatter.LogLikelihood
		fit.Curve.Predict(data.X, curve, nil)
		scatter.Values, scatter.LogLikelihood = noise.Estimate(curve, scatter.Values)
		if !(scatter.LogLikelihood > math.Inf(-1)) {
			return nil, fmt.Errorf("could not have given these data under %s noise", model.Info().ID)
		}
		if math.Abs(scatter.LogLikelihood-before) < settled {
			break
		}
	}
	scatter.Rows, scatter.Squares = weights.Rows, data.Squares(curve)
	summary := fit.Summary.Curve
	if scatter.Rows <= float64(summary.P) {
		return nil, fmt.Errorf("has too many parameters to leave any rows to judge %s noise by", model.Info().ID)
	}
	// The class took its scale from the residuals, and its rows to be independent.
	variance := weights.Variance(summary.P) * redundancy(weights.Memory)
	return withErrorsScaled(fit, scatter, math.Sqrt(variance)/summary.Sigma()), nil
}

// redundancy is how many correlated rows are worth one independent row, to a curve that changes slowly.
func redundancy(memory []float64) float64 {
	if memory == nil {
		return 1
	}
	rho := floats.Sum(memory) / float64(len(memory))
	return (1 + rho) / (1 - rho)
}

func withErrorsScaled(original *registry.Fit, scatter *registry.Scatter, factor float64) *registry.Fit {
	fit := *original
	fit.Scatter, fit.Curve, fit.Root = scatter, scaledErrors{fit.Curve, factor}, nil
	fit.Parameters = slices.Clone(fit.Parameters)
	for i := range fit.Parameters {
		fit.Parameters[i].StdErr *= factor
	}
	for _, row := range original.Root {
		fit.Root = append(fit.Root, floats.ScaleTo(make([]float64, len(row)), factor, row))
	}
	return &fit
}

// scaledErrors is a curve with its standard errors multiplied.
type scaledErrors struct {
	registry.Curve
	factor float64
}

func (c scaledErrors) Predict(x [][]float64, y, stderr []float64) {
	c.Curve.Predict(x, y, stderr)
	floats.Scale(c.factor, stderr)
}
