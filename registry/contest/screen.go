package contest

import (
	"math"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/censor"
	"github.com/pithfit/pith/registry/cutoff"
	"github.com/pithfit/pith/registry/parallel"
	"github.com/pithfit/pith/registry/scatter"
)

// promising leaves out the noise models that are not worth a refit, judging by a least-squares curve as it
// stands. On a few hundred rows that is a safe guide, unless some model already does better than constant noise:
// noise that is nearly constant moves each parameter too little to gain half a bit. A large curve may have taken
// up the very signs of another noise, so it is always refitted under the nearest.
func (s *selection) promising(plain *registry.Candidate, models []registry.NoiseModel) []registry.NoiseModel {
	const safeRows, largeCurve = 200, 8
	size := min(plain.Fit.Summary.FreeParameters(), largeCurve)
	nearBits := float64(size) / 2
	if s.data.Len() <= safeRows || len(models) <= 1 || censor.Any(s.data) {
		return models
	}
	ordered, _ := s.data.InOrder()
	curve := plain.Fit.Values(ordered.X)
	constant := cutoff.Gaussian(ordered, scatter.Squares(ordered, curve))
	logLikelihoods := make([]float64, len(models))
	parallel.For(s.ctx, len(models), func(_, i int) {
		noise, _ := scatter.On(ordered, models[i]) // no model gets this far unless it applies
		_, logLikelihoods[i] = noise.Estimate(curve, nil)
	})
	var near []registry.NoiseModel
	var nearest registry.NoiseModel
	mostSaved := math.Inf(-1)
	for i, model := range models {
		switch saved := (logLikelihoods[i]-constant)/math.Ln2 - model.Info().Cost(s.data.Len()); {
		case saved > 0:
			return models
		case saved > -nearBits:
			near = append(near, model)
		case saved > mostSaved:
			nearest, mostSaved = model, saved
		}
	}
	switch {
	case nearest == nil:
	case size == largeCurve && len(near) == 0:
		near = append(near, nearest)
	default:
		s.screened = append(s.screened, estimatedTrial(plain, idOf(nearest), mostSaved))
	}
	return near
}

// estimatedTrial stands for a refit that was not made, so that constant noise has a rival to measure its lead by.
func estimatedTrial(plain *registry.Candidate, noise string, saved float64) Trial {
	trial := trialOf(plain, noise, plain.Info.ID)
	for code := range trial.Bits {
		trial.Bits[code] -= saved
	}
	return trial
}
