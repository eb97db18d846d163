package formula

import (
	"context"

	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/registry"
)

// curve is that of a fit, with all that it takes to make its Solution again. Its values are for the frame.
type curve struct {
	engine.Curve
	formula *Formula
	frame   frame
}

// Refit finds the most likely fit under a noise model, in the frame in which this curve was found.
func (c *curve) Refit(ctx context.Context, data *registry.Data, noise registry.NoiseModel) (*registry.Fit, error) {
	plain, err := c.formula.prepare(data, c.formula.effort())
	if err != nil {
		return nil, err
	}
	s := &Solution{setting: plain.within(c.frame)}
	s.instruct(s.survey, s.effort)
	s.known = c.formula.modelOf(s.Tree(), s.parameters, c.Model.(*Model))
	problem := engine.Problem{Model: s.known, Data: data, Noise: noise, Admits: s.problem.Admits}
	best, err := engine.Maximise(ctx, problem, c.Theta)
	if err != nil {
		return nil, err
	}
	for parameter := range s.shape.All() {
		if stride := s.plan.Stride(best.Theta(), parameter, s.survey.Outline()); stride.Jump {
			best = engine.MoveJump(ctx, problem, best, parameter, stride.Unit)
		}
	}
	if err := s.takeRows(best.Working(), nil); err != nil {
		return nil, err
	}
	fit, err := s.Report(ctx, s.NewEstimate(best.Theta(), best.Whitened(), leastsq.Noise{Reach: best.Totals.Reach}))
	if err != nil {
		return nil, err
	}
	fit.Scatter, fit.Noise = best.Scatter, best.TypicalNoise(fit.Summary.Curve.Sigma())
	return fit, nil
}
