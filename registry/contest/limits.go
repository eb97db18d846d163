package contest

import (
	"context"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/censor"
	"github.com/pithfit/pith/registry/odr"
)

// constantFit fits an entrant under constant noise. Where rows are limits, least squares gives only starts: one that
// takes each limit for the value and, if the class has a shape to search for, one that leaves them out. Where x has errors,
// it gives the one start.
func (s *selection) constantFit(i int) attempt {
	class := s.entrants[i].class
	if s.data.Kind() != registry.KindCurve || !censor.Any(s.data) && odr.Bars(s.data) == nil {
		return searching(class, s.data)
	}
	constant, missing := s.reg.NoiseModel(registry.ConstantNoise)
	if missing == nil {
		if reason := s.eliminated(constant)[s.entrants[i].info.ID]; reason != nil {
			return failing(reason)
		}
	}
	return func(ctx context.Context) (*registry.Fit, error) {
		plain, err := class.Fit(ctx, s.data)
		if err != nil || plain.Scatter != nil {
			return plain, err
		}
		if missing != nil {
			return nil, missing
		}
		fromLimits := s.refit(class, keeping(plain), constant)
		if len(plain.Summary.Curve.Shapes) == 0 || s.data.Groups != nil || !censor.Any(s.data) {
			return fromLimits(ctx)
		}
		ordered, _ := s.data.InOrder()
		return likelier(fromLimits, s.refit(class, searching(class, censor.Without(ordered)), constant))(ctx)
	}
}
