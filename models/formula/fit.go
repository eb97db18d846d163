package formula

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/cutoff"
)

// Fit finds the least-squares values of the parameters, with no starting values. It runs every stage.
func (f *Formula) Fit(ctx context.Context, data *registry.Data) (*registry.Fit, error) {
	if err := cmp.Or(f.checkColumns(data), f.Check(data)); err != nil {
		return nil, err
	}
	fit, cramped, err := f.fitAsWritten(ctx, data)
	if !cramped {
		return fit, nil
	}
	if anchored := f.anchored(leastsq.SurveyOf(data)); anchored != nil {
		other, _, _ := anchored.fitAsWritten(ctx, data) // if this fails too, the first reason is the one to give
		if other != nil && (fit == nil || clearlyCloser(other, fit)) {
			return other, ctx.Err()
		}
	}
	return fit, cmp.Or(ctx.Err(), err)
}

// nearEndOfRange reports whether the range of a float64 may have been what stopped a parameter.
func nearEndOfRange(p registry.Parameter) bool {
	const mostDecades = 150
	return p.Value != 0 && math.Abs(math.Log10(math.Abs(p.Value))) > mostDecades
}

// clearlyCloser reports whether a fits better than b by more than two searches of one minimum differ.
func clearlyCloser(a, b *registry.Fit) bool {
	return a.Summary.Curve.RSS < b.Summary.Curve.RSS*(1-1e-7)
}

// sketchAttempts is enough for a start.
const sketchAttempts = 2

// fitAsWritten also says whether the fit may have been cramped by the range of a float64.
func (f *Formula) fitAsWritten(ctx context.Context, data *registry.Data) (fit *registry.Fit, cramped bool, err error) {
	effort, wanted := f.effort(), cutoff.Of(ctx, data)
	effort.Cutoff = leastsq.Cutoff{Squares: wanted.Squares(data, f.free().Len()), Brief: wanted.Settled}
	if wanted.Use == cutoff.Start {
		effort.Attempts, effort.unjudged = sketchAttempts, true
	}
	solution, err := f.Solve(ctx, data, effort)
	if err == nil {
		fit, err = solution.Report(ctx, solution.Estimate)
	}
	if err != nil {
		return nil, true, err
	}
	return fit, solution.boundsNote != "" || slices.ContainsFunc(fit.Parameters, nearEndOfRange), nil
}
