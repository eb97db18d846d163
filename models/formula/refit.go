package formula

import (
	"context"
	"errors"

	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/likelihood"
	"github.com/pithfit/pith/registry"
)

// Refit finds the most likely fit under a noise model, in the frame in which this curve was found.
func (c *curve) Refit(ctx context.Context, data *registry.Data, model registry.NoiseModel) (*registry.Fit, error) {
	if c.source == nil {
		return nil, errors.ErrUnsupported
	}
	plain, err := c.source.formula.prepare(data, c.source.formula.effort())
	if err != nil {
		return nil, err
	}
	s := &Solution{setting: plain.within(c.source.frame)}
	s.instruct(s.survey, s.effort)
	problem := likelihood.Problem{
		Start: c.source.theta, Free: s.Free(), Values: s.Values(), Slopes: s.Gradient(), Admits: s.problem.Admits,
	}
	problem.Low, problem.High = s.Bounds()
	best, err := likelihood.Maximise(ctx, problem, data, model)
	if err != nil {
		return nil, err
	}
	if err := s.takeRows(best.Working, nil); err != nil {
		return nil, err
	}
	fit, err := s.Report(ctx, s.NewEstimate(best.Theta, best.Triangle, leastsq.Noise{Reach: best.Reach}))
	if err != nil {
		return nil, err
	}
	fit.Scatter = best.Scatter
	return fit, nil
}
