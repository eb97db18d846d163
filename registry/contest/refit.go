package contest

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/scatter"
)

// manyRows is where a step on all the rows comes to cost more than a whole search on a stand-in for them.
const manyRows = 8192

// refit takes a class's fit to the nearest best under a noise model. The data are in order of x.
func (s *selection) refit(
	class registry.Class, from *registry.Fit, data *registry.Data, model registry.NoiseModel,
) (*registry.Fit, error) {
	if s.reg.Refit == nil {
		return nil, errors.New("cannot be fitted under another noise, since the registry has no engine")
	}
	return s.reg.Refit(s.ctx, class, from, data, model)
}

// trial returns the job of refitting an entrant from its fit under another noise.
func (s *selection) trial(i int, from result, model registry.NoiseModel) job {
	class := s.entrants[i].class
	ordered, _ := s.data.InOrder()
	return job{entrant: i, noise: idOf(model), fit: func() (fit *registry.Fit, err error) {
		fit = from.Fit
		if from.restored {
			if fit, err = class.Fit(s.ctx, s.data); err != nil {
				return nil, err
			}
		}
		return s.refit(class, fit, ordered, model)
	}}
}

// fitUnder fits every entrant under a noise model. A curve that is poor under one noise can be the best under
// another, so each is both refitted and searched for afresh, on rows weighted as the best fit so far has them.
func (s *selection) fitUnder(model registry.NoiseModel) {
	noise := idOf(model)
	ordered, _ := s.data.InOrder()
	working := s.workingData(model)
	reweighs := !sameWeights(working, ordered)
	s.turn(noise, func(i int) func() (*registry.Fit, error) {
		class, tried, plain := s.entrants[i].class, s.of(noise)[i], s.of(registry.ConstantNoise)[i]
		nearby := func() (*registry.Fit, error) {
			switch {
			case tried.fitted():
				return tried.Fit, nil
			case tried.Candidate != nil:
				return nil, errors.New(tried.Reason)
			case !plain.fitted():
				return nil, errors.New(plain.Reason)
			}
			return s.trial(i, plain, model).fit()
		}
		afresh := func() (*registry.Fit, error) {
			start, err := class.Fit(s.ctx, working)
			if err != nil {
				return nil, err
			}
			return s.refit(class, start, ordered, model)
		}
		isLinear := plain.fitted() && len(plain.Fit.Summary.Curve.Shapes) == 0
		switch {
		case reweighs && s.data.Len() > manyRows:
			return func() (*registry.Fit, error) { return firstOf(afresh, nearby) }
		case !reweighs || isLinear:
			return nearby
		}
		return func() (*registry.Fit, error) { return likelier(nearby, afresh) }
	})
}

type attempt func() (*registry.Fit, error)

func firstOf(first, second attempt) (*registry.Fit, error) {
	if fit, err := first(); err == nil {
		return fit, nil
	}
	return second()
}

// likelier gives the first reason if both fail, and the first fit if they are as good.
func likelier(first, second attempt) (*registry.Fit, error) {
	const clearly = 1e-3
	fit, err := first()
	other, _ := second()
	if other != nil && (fit == nil || other.Scatter.LogLikelihood > fit.Scatter.LogLikelihood+clearly) {
		return other, nil
	}
	return fit, err
}

// workingData weights the rows as the best fit under a noise model does or, if there is none yet, as a curve
// through every row would.
func (s *selection) workingData(model registry.NoiseModel) *registry.Data {
	ordered, _ := s.data.InOrder()
	noise, _ := scatter.On(ordered, model) // no model gets this far unless it applies
	curve := ordered.Y
	if best := s.best(idOf(model)); best.fitted() {
		curve = best.Fit.Values(ordered.X)
	}
	// A search cannot use the endless weight of a row at which the curve leaves no doubt.
	curve = scatter.Inside(noise, curve)
	if model.Info().Discrete {
		limits := registry.Interval{Low: floats.Min(scatter.Inside(noise, ordered.Y)) / 10, High: math.Inf(1)}
		limits.High = noise.Range().High - limits.Low
		for i, f := range curve {
			curve[i] = limits.Clamp(f)
		}
	}
	values, _ := noise.Estimate(curve, nil)
	return scatter.Working(scatter.Weigh(&registry.Scatter{Noise: noise, Values: values}, curve), ordered, curve)
}

// sameWeights reports whether a search on working data would find nothing that one on the data has not.
func sameWeights(working, data *registry.Data) bool {
	const within = 1.2
	ratios := slices.Clone(working.Sigma)
	if data.Sigma != nil {
		floats.Div(ratios, data.Sigma)
	}
	return floats.Max(ratios) <= within*floats.Min(ratios)
}
