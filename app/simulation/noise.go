package simulation

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/models/noise"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
)

// mostOutOf bounds the trials in a row of simulated data.
const mostOutOf = 1_000_000_000

// The sizes that extra variation may have in counts and trials. Beyond them the gamma variates behind it overflow or
// underflow, and the data would be plain counts, or all or nothing.
const (
	leastExtra      = 1e-6
	mostCorrelation = 0.95
	mostSpread      = 100.0
)

// noiseModel is the one that the simulation asks for, or else the one that its other settings imply.
func (s Simulation) noiseModel() registry.NoiseModel {
	switch {
	case s.NoiseModel != nil:
		return s.NoiseModel
	case s.OutOf > 0:
		return noise.Binomial{}
	}
	return noise.Constant{}
}

// IsSized reports whether a simulation under a noise model has any use for [Simulation.Noise]. Plain counts
// and trials have none, since the curve decides how they scatter.
func IsSized(info registry.NoiseInfo) bool { return !info.Discrete || len(info.Parameters) > 0 }

// IsShare reports whether a noise model takes y for a share of some trials, and so has a use for [Simulation.OutOf].
func IsShare(model registry.NoiseModel) bool {
	shares := &registry.Data{X: [][]float64{{0, 1}}, Y: []float64{0, 1}, OutOf: []float64{2, 2}}
	return model.Suits(shares) == registry.Certain
}

func (s Simulation) checkNoise() error {
	model := s.noiseModel()
	info := model.Info()
	_, simulates := model.(registry.Simulator)
	switch {
	case !simulates:
		return fmt.Errorf("%s noise cannot be simulated", info.ID)
	case !(s.Noise >= 0 && vector.IsFinite(s.Noise)):
		return fmt.Errorf("the noise is a standard deviation, so it must be 0 or more, not %g", s.Noise)
	case s.Noise > 0 && !IsSized(info):
		return fmt.Errorf("the curve decides the size of %s noise, so give it none", info.ID)
	case s.Noise == 0 && IsSized(info) && info.ID != registry.ConstantNoise:
		return fmt.Errorf("%s noise needs a size above 0", info.ID)
	case s.OutOf < 0 || s.OutOf > mostOutOf:
		return fmt.Errorf("the trials in a row must be from 1 to the limit of %s", prose.Count(mostOutOf, "trial"))
	case s.OutOf > 0 && !IsShare(model):
		return fmt.Errorf("%s noise has no trials for y to be out of", info.ID)
	case IsShare(model) && IsSized(info) && (s.OutOf < 2 || s.Noise < leastExtra || s.Noise > mostCorrelation):
		return fmt.Errorf("%s noise needs 2 or more trials in a row, and a size from %g to %g: their correlation", info.ID, leastExtra, mostCorrelation)
	case info.Discrete && IsSized(info) && (s.Noise < leastExtra || s.Noise > mostSpread):
		return fmt.Errorf("%s noise needs a size from %g to %g, not %g", info.ID, leastExtra, mostSpread, s.Noise)
	}
	return nil
}

// scatter returns data with noise about a curve. They have the totals or error bars that the noise calls for.
func (s Simulation) scatter(random *rand.Rand, clean *registry.Data) (*registry.Data, error) {
	model, x, curve := s.noiseModel(), clean.X, clean.Y
	if s.OutOf > 0 {
		clean.OutOf = slices.Repeat([]float64{float64(s.OutOf)}, len(curve))
	}
	if info := model.Info(); !info.Discrete && len(info.Parameters) == 0 { // nothing but error bars gives it a size
		clean.Sigma = slices.Repeat([]float64{s.Noise}, len(curve))
	}
	y, err := model.(registry.Simulator).Draw(random, clean, s.Noise)
	if err != nil {
		return nil, fmt.Errorf("%s noise cannot be put on this curve: %w", model.Info().ID, err)
	}
	if at := slices.IndexFunc(y, func(v float64) bool { return !vector.IsFinite(v) }); at >= 0 {
		return nil, fmt.Errorf("the noise takes y past every finite number at x = %g", x[0][at])
	}
	data := clean.WithY(y, clean.Sigma)
	data.OutOf = clean.OutOf
	return data, nil
}
