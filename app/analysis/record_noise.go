package analysis

import (
	"errors"
	"slices"

	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/saved/exact"
	format "github.com/pithfit/pith/app/saved/version2"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/contest"
)

func recordNoiseChoice(c contest.Choice) format.NoiseChoice {
	return format.NoiseChoice{ID: c.Noise, Named: c.Named, Misfit: c.Misfit, Trials: convert.Each(c.Trials, recordTrial)}
}

func restoreNoiseChoice(record format.NoiseChoice) contest.Choice {
	return contest.Choice{Noise: record.ID, Named: record.Named, Misfit: record.Misfit, Trials: convert.Each(record.Trials, restoreTrial)}
}

func recordTrial(t contest.Trial) format.Trial {
	return format.Trial{
		Noise:      t.Noise,
		ID:         t.ID,
		Name:       t.Name,
		Family:     t.Family,
		Parameters: t.Parameters,
		Benchmark:  t.Benchmark,
		Bits:       t.Bits,
	}
}

func restoreTrial(record format.Trial) contest.Trial {
	return contest.Trial{
		Noise:      record.Noise,
		ID:         record.ID,
		Name:       record.Name,
		Family:     record.Family,
		Parameters: record.Parameters,
		Benchmark:  record.Benchmark,
		Bits:       record.Bits,
	}
}

func recordScatter(s *registry.Scatter) *format.Scatter {
	if s == nil {
		return nil
	}
	return &format.Scatter{
		Model:         s.Model.Info().ID,
		Values:        s.Values,
		LogLikelihood: exact.Number(s.LogLikelihood),
		Rows:          exact.Number(s.Rows),
		Squares:       exact.Number(s.Squares),
	}
}

func restoreScatter(reg *registry.Registry, record *format.Scatter, data *registry.Data) (*registry.Scatter, error) {
	if record == nil {
		return nil, nil
	}
	model, err := reg.NoiseModel(record.Model)
	if err != nil {
		return nil, err
	}
	isInfinite := func(v float64) bool { return !vector.IsFinite(v) }
	if data.Kind() != registry.KindCurve || !(record.Rows > 0) ||
		len(record.Values) != len(model.Info().Parameters) || slices.ContainsFunc(record.Values, isInfinite) {
		return nil, errors.New("its noise does not match the noise model")
	}
	noise, err := registry.NoiseOn(data, model)
	if err != nil {
		return nil, err
	}
	return &registry.Scatter{
		Model:         model,
		Noise:         noise,
		Values:        record.Values,
		LogLikelihood: float64(record.LogLikelihood),
		Rows:          float64(record.Rows),
		Squares:       float64(record.Squares),
	}, nil
}
