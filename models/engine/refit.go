package engine

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/odr"
	"github.com/pithfit/pith/registry/scatter"
)

// Refit takes any class's fit to the nearest most likely one under a noise model. The data are in order of x.
func Refit(
	ctx context.Context, class registry.Class, from *registry.Fit, data *registry.Data, noise registry.NoiseModel,
) (fit *registry.Fit, err error) {
	err = errors.ErrUnsupported
	if own, ok := from.Curve.(registry.Refitter); ok {
		fit, err = own.Refit(ctx, data, noise)
	}
	if errors.Is(err, errors.ErrUnsupported) {
		fit, err = refitAny(ctx, class, from, data, noise)
	}
	if err == nil && fit.Charges == nil {
		fit.Charges = from.Charges
	}
	return fit, err
}

func refitAny(
	ctx context.Context, class registry.Class, from *registry.Fit, data *registry.Data, noise registry.NoiseModel,
) (*registry.Fit, error) {
	model := ModelOf(from)
	if model == nil {
		return reweighted(ctx, class, from, data, noise)
	}
	optimum, err := Maximise(ctx, Problem{Model: model, Data: data, Noise: noise}, from.Theta())
	if err != nil {
		return nil, err
	}
	fit := optimum.Report(from.Formula)
	fit.Notes = from.Notes
	if _, ours := from.Curve.(*Curve); ours {
		return fit, nil
	}
	// A class with a solver of its own also has its own prices for its parameters, which must hold under every noise.
	working := optimum.Working()
	own, err := class.Fit(ctx, working)
	if err == nil && own.Check(working) == nil && own.Summary.Curve.P == fit.Summary.Curve.P {
		fit.Summary = own.Summary
	}
	return fit, ctx.Err()
}

// reweighted fits a class that has no model and knows only least squares, again and again, to rows weighted by its last fit.
func reweighted(
	ctx context.Context, class registry.Class, fit *registry.Fit, data *registry.Data, model registry.NoiseModel,
) (*registry.Fit, error) {
	const mostRounds, settled = 12, 1e-6
	noise, err := scatter.On(data, model)
	if err != nil {
		return nil, err
	}
	found := &registry.Scatter{Model: model, Noise: noise, LogLikelihood: math.Inf(-1)}
	curve := make([]float64, data.Len())
	fit.Curve.Predict(data.X, curve, nil)
	if _, logLikelihood := noise.Estimate(curve, nil); math.IsInf(logLikelihood, -1) {
		curve = scatter.Inside(noise, data.Y)
	}
	odr.Project(found, fit.Curve, data)
	found.Values, _ = found.Noise.Estimate(curve, nil)
	var weights *registry.Weights
	for range mostRounds {
		weights = scatter.Weigh(found, curve)
		working := scatter.Working(weights, data, curve)
		if feet := odr.FeetOf(found); feet != nil {
			working.X = append([][]float64{feet.X}, data.X[1:]...)
			floats.Add(working.Y, feet.Rise)
		}
		if fit, err = class.Fit(ctx, working); err != nil {
			return nil, err
		}
		if err := fit.Check(working); err != nil {
			return nil, err
		}
		before := found.LogLikelihood
		fit.Curve.Predict(data.X, curve, nil)
		odr.Project(found, fit.Curve, data)
		found.Values, found.LogLikelihood = found.Noise.Estimate(curve, found.Values)
		if !(found.LogLikelihood > math.Inf(-1)) {
			return nil, fmt.Errorf("could not have given these data under %s noise", model.Info().ID)
		}
		if math.Abs(found.LogLikelihood-before) < settled {
			break
		}
	}
	found.Rows, found.Squares = weights.Rows, scatter.Squares(data, curve)
	summary := fit.Summary.Curve
	if err := checkFreedom(found, summary.P); err != nil {
		return nil, err
	}
	// The class took its scale from the residuals, and its rows to be independent.
	variance := scatter.Variance(weights, summary.P) * redundancy(weights.Memory)
	return withErrorsScaled(fit, found, math.Sqrt(variance)/summary.Sigma()), nil
}

// redundancy is how many correlated rows are worth one independent row, to a curve that changes slowly.
func redundancy(autocorrelation []float64) float64 {
	if autocorrelation == nil {
		return 1
	}
	rho := floats.Sum(autocorrelation) / float64(len(autocorrelation))
	return (1 + rho) / (1 - rho)
}

func withErrorsScaled(original *registry.Fit, found *registry.Scatter, factor float64) *registry.Fit {
	fit := *original
	fit.Scatter, fit.Curve, fit.Root = found, scaledErrors{fit.Curve, factor}, nil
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
