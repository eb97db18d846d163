package contest

import (
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/censor"
	"github.com/pithfit/pith/registry/odr"
)

// constantFit fits a class under constant noise. Where rows are limits, least squares gives only starts: one that
// takes each limit for the value and, if the class has a shape to search for, one that leaves them out. Where x has errors,
// it gives the one start.
func (s *selection) constantFit(class registry.Class) (*registry.Fit, error) {
	plain, err := class.Fit(s.ctx, s.data)
	if err != nil || !censor.Any(s.data) && odr.Bars(s.data) == nil || plain.Scatter != nil {
		return plain, err
	}
	constant, err := s.reg.NoiseModel(registry.ConstantNoise)
	if err != nil {
		return nil, err
	}
	ordered, _ := s.data.InOrder()
	fromLimits := func() (*registry.Fit, error) { return s.refit(class, plain, ordered, constant) }
	if len(plain.Summary.Curve.Shapes) == 0 || s.data.Groups != nil || !censor.Any(s.data) {
		return fromLimits()
	}
	return likelier(fromLimits, func() (*registry.Fit, error) {
		start, err := class.Fit(s.ctx, censor.Without(ordered))
		if err != nil {
			return nil, err
		}
		return s.refit(class, start, ordered, constant)
	})
}
