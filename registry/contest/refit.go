package contest

import (
	"context"
	"errors"
	"math"
	"runtime"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/cutoff"
	"github.com/pithfit/pith/registry/scatter"
)

// manyRows is where a step on all the rows comes to cost more than a whole search on a stand-in for them.
const manyRows = 8192

// manyGroups is where the evidence for a noise no longer hangs on finding just what the groups share under it.
const manyGroups = 16

// collectedRows is where the columns of weights that a refit leaves behind take many megabytes.
const collectedRows = 1 << 18

// searching is a class's own search on some rows.
func searching(class registry.Class, data *registry.Data) attempt {
	return func(ctx context.Context) (*registry.Fit, error) { return class.Fit(ctx, data) }
}

// refit takes a class's fit to the nearest best under a noise model.
func (s *selection) refit(class registry.Class, start attempt, model registry.NoiseModel) attempt {
	if s.reg.Refit == nil {
		return failing(errors.New("cannot be fitted under another noise, since the registry has no engine"))
	}
	return func(ctx context.Context) (*registry.Fit, error) {
		from, err := start(ctx)
		if err != nil {
			return nil, err
		}
		ordered, _ := s.data.InOrder()
		if ordered.Len() > collectedRows {
			defer runtime.GC() // or the heap would grow to twice what the refits that are under way need
		}
		return s.reg.Refit(ctx, class, from, ordered, model)
	}
}

// trial refits an entrant from one of its results.
func (s *selection) trial(i int, from result, model registry.NoiseModel) attempt {
	class := s.entrants[i].class
	switch {
	case !from.fitted():
		return failing(errors.New(from.Reason))
	case from.restored:
		return s.refit(class, searching(class, s.data), model)
	}
	return s.refit(class, keeping(from.Fit), model)
}

// fitUnder fits every entrant under a noise model. A curve that is poor under one noise can be the best under
// another, so each is both refitted and searched for afresh, on rows weighted as the best fit so far has them.
func (s *selection) fitUnder(model registry.NoiseModel) {
	noise := idOf(model)
	ordered, _ := s.data.InOrder()
	working, offset := s.workingData(model)
	reweighs, weighedBy := !sameWeights(working, ordered), s.best(noise)
	// A refit starts from least squares, and so speaks for a class only if least squares can tell it from the leader.
	leader := s.leader(noise)
	toldApart := func(i int) bool {
		return leader.fitted() && s.plainGap(leader.Info.ID, s.entrants[i].info.ID) > farBits
	}
	s.turn(noise, func(i int) attempt {
		class, tried, plain := s.entrants[i].class, s.of(noise)[i], s.of(registry.ConstantNoise)[i]
		if reason := s.eliminated(model)[s.entrants[i].info.ID]; reason != nil {
			return failing(reason)
		}
		nearby := s.trial(i, plain, model)
		if tried.fitted() && !tried.behind {
			nearby = keeping(tried.Fit)
		} else if tried.Candidate != nil {
			nearby = s.trial(i, tried, model)
		}
		mayGoOut := plain.behind && s.data.Len() >= leastForPilot && s.entrants[i].info.ID != registry.ConstantID
		afresh := s.refit(class, func(ctx context.Context) (*registry.Fit, error) {
			wanted := cutoff.Of(ctx, ordered).Raised(offset)
			fit, err := class.Fit(cutoff.With(ctx, working, wanted), working)
			if err == nil && mayGoOut && wanted.Settled && s.fallsShort(working, fit, wanted) {
				return nil, errFarBehind
			}
			return fit, err
		}, model)
		isLinear := plain.fitted() && len(plain.Fit.Summary.Curve.Shapes) == 0
		best := likelier(nearby, afresh)
		switch {
		case !reweighs || isLinear && (tried.fitted() || s.data.Len() <= manyRows):
			best = nearby
		case s.data.Len() > manyRows:
			best = firstOf(afresh, nearby)
		case s.entrants[i].wave(s.data) == lastWave && toldApart(i):
			best = s.unlessHopeless(nearby, afresh)
		}
		if len(s.data.Groups) > manyGroups {
			return s.followUp(class, best, model)
		}
		return best
	})
	s.searchAgain(model, weighedBy)
}

// followUp makes an attempt as a trial, and refits it in full unless it is hopeless. What groups share is then searched
// for once, from the better start.
func (s *selection) followUp(class registry.Class, trial attempt, model registry.NoiseModel) attempt {
	return func(ctx context.Context) (*registry.Fit, error) {
		wanted := cutoff.Of(ctx, s.data)
		wanted.Use = cutoff.Trial
		fit, err := trial(cutoff.With(ctx, s.data, wanted))
		if err != nil || fit.Sharing == nil || s.fallsShort(s.data, fit, wanted) {
			return fit, err
		}
		return s.refit(class, keeping(fit), model)(ctx)
	}
}

func firstOf(first, second attempt) attempt {
	return func(ctx context.Context) (*registry.Fit, error) {
		if fit, err := first(ctx); err == nil || errors.Is(err, errFarBehind) {
			return fit, err
		}
		return second(ctx)
	}
}

// likelier gives the first reason if both fail, and the first fit if they are as good.
func likelier(first, second attempt) attempt {
	const clearly = 1e-3
	return func(ctx context.Context) (*registry.Fit, error) {
		fit, err := first(ctx)
		other, _ := second(ctx)
		if other != nil && (fit == nil || other.Scatter.LogLikelihood > fit.Scatter.LogLikelihood+clearly) {
			return other, nil
		}
		return fit, err
	}
}

// workingData weights the rows as the best fit under a noise model does or, if there is none yet, as a curve
// through every row would. offset is how much likelier that curve is on them, under constant noise.
func (s *selection) workingData(model registry.NoiseModel) (working *registry.Data, offset float64) {
	ordered, _ := s.data.InOrder()
	noise, _ := scatter.On(ordered, model) // no model gets this far unless it applies
	curve, best := ordered.Y, s.best(idOf(model))
	if best.fitted() {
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
	values, logLikelihood := noise.Estimate(curve, nil)
	working = scatter.Working(scatter.Weigh(&registry.Scatter{Noise: noise, Values: values}, curve), ordered, curve)
	if !best.fitted() {
		return working, math.Inf(-1)
	}
	return working, cutoff.Gaussian(working, scatter.Squares(working, curve)) - logLikelihood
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
