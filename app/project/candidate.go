package project

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"strconv"

	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/saved"
	"github.com/pithfit/pith/app/saved/exact"
	format "github.com/pithfit/pith/app/saved/version3"
	"github.com/pithfit/pith/models/population"
	"github.com/pithfit/pith/models/state"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/scatter"
)

func recordCandidate(c registry.Candidate) format.Candidate {
	record := format.Candidate{Info: recordInfo(c.Info), Reason: c.Reason}
	if c.Fit == nil {
		return record
	}
	record.Fit, record.Scores, record.Unscored = recordFit(c.Fit), map[string]format.Score{}, c.Unscored
	for code, s := range c.Scores {
		terms := convert.Each(s.Terms, func(t registry.Term) format.Term { return format.Term(t) })
		record.Scores[code] = format.Score{Bits: s.Bits, Data: s.Data, Parameters: s.Parameters, Terms: terms, Note: s.Note}
	}
	return record
}

// restoreCandidate gives a candidate that can be used even with [state.ErrNotInstalled].
func restoreCandidate(
	ctx context.Context, reg *registry.Registry, record format.Candidate, data *registry.Data,
) (c registry.Candidate, err error) {
	c = registry.Candidate{Info: restoreInfo(record.Info), Reason: record.Reason}
	if record.Fit == nil {
		return c, nil
	}
	c.Fit, c.Scores, c.Unscored = restoreFit(record.Fit), map[string]registry.Score{}, record.Unscored
	for code, s := range record.Scores {
		terms := convert.Each(s.Terms, func(t format.Term) registry.Term { return registry.Term(t) })
		c.Scores[code] = registry.Score{Bits: s.Bits, Data: s.Data, Parameters: s.Parameters, Terms: terms, Note: s.Note}
	}
	if c.Fit.Scatter, err = restoreScatter(reg, record.Fit.Scatter, data); err != nil {
		return c, err
	}
	if record.Fit.Curve != nil || record.Fit.Sample != nil {
		err = restoreState(ctx, reg, c, record.Fit.State, data)
	}
	if err != nil && !errors.Is(err, state.ErrNotInstalled) {
		return c, err
	}
	return c, cmp.Or(c.Fit.Check(data), err)
}

// restoreState gives a candidate's fit its curve.
func restoreState(ctx context.Context, reg *registry.Registry, c registry.Candidate, s format.State, data *registry.Data) error {
	if s.Kind != state.Formula && s.Kind != state.Class {
		return saved.UnknownPart("a fit of the kind " + strconv.Quote(s.Kind))
	}
	own := state.State{Kind: s.Kind, Data: s.Data, Roots: convert.Each(s.Roots, restoreMatrix), Subjects: s.Subjects}
	return state.Restore(ctx, reg, c.Info, c.Fit, own, data)
}

func recordInfo(c registry.Info) format.Info {
	return format.Info{
		ID: c.ID, Name: c.Name, Kind: string(c.Kind), Family: c.Family, Formula: c.Formula, About: c.About,
		Aliases: c.Aliases, Meanings: c.Meanings, Quantities: c.Quantities, Use: string(c.Use),
	}
}

func restoreInfo(c format.Info) registry.Info {
	return registry.Info{
		ID: c.ID, Name: c.Name, Kind: registry.Kind(c.Kind), Family: c.Family, Formula: c.Formula, About: c.About,
		Aliases: c.Aliases, Meanings: c.Meanings, Quantities: c.Quantities, Use: registry.Use(c.Use),
	}
}

func recordFit(fit *registry.Fit) *format.Fit {
	record := &format.Fit{
		Formula: fit.Formula,
		Parameters: convert.Each(fit.Parameters, func(p registry.Parameter) format.Parameter {
			return format.Parameter{Name: p.Name, Value: exact.Number(p.Value), StdErr: exact.Number(p.StdErr), Fixed: p.Fixed}
		}),
		Sharing: convert.Each(fit.Sharing, func(s registry.Sharing) format.Sharing {
			return format.Sharing{Name: s.Name, Shared: s.Shared, Lead: exact.Number(s.Lead)}
		}),
		Warnings:  fit.Warnings,
		Notes:     fit.Notes,
		Collapsed: fit.Collapsed,
		Root:      recordMatrix(fit.Root),
		Noise:     exact.Number(fit.Noise),
		Scatter:   recordScatter(fit.Scatter),
		Charges:   convert.Each(fit.Charges, func(c registry.Charge) format.Charge { return format.Charge(c) }),
	}
	if fit.Curve != nil || fit.Summary.Sample != nil {
		own := state.Of(fit)
		record.State = format.State{Kind: own.Kind, Data: own.Data, Roots: convert.Each(own.Roots, recordMatrix), Subjects: own.Subjects}
	}
	recordSummary(fit.Summary, record)
	return record
}

// restoreFit leaves out the noise and the curve, which need the data.
func restoreFit(record *format.Fit) *registry.Fit {
	return &registry.Fit{
		Formula: record.Formula,
		Parameters: convert.Each(record.Parameters, func(p format.Parameter) registry.Parameter {
			return registry.Parameter{Name: p.Name, Value: float64(p.Value), StdErr: float64(p.StdErr), Fixed: p.Fixed}
		}),
		Sharing: convert.Each(record.Sharing, func(s format.Sharing) registry.Sharing {
			return registry.Sharing{Name: s.Name, Shared: s.Shared, Lead: float64(s.Lead)}
		}),
		Warnings:  record.Warnings,
		Notes:     record.Notes,
		Collapsed: record.Collapsed,
		Root:      restoreMatrix(record.Root),
		Noise:     float64(record.Noise),
		Charges:   convert.Each(record.Charges, func(c format.Charge) registry.Charge { return registry.Charge(c) }),
		Summary:   restoreSummary(record),
	}
}

func recordMatrix(rows [][]float64) format.Matrix {
	return convert.Each(rows, func(row []float64) exact.Numbers { return row })
}

func restoreMatrix(rows format.Matrix) [][]float64 {
	return convert.Each(rows, func(row exact.Numbers) []float64 { return row })
}

func recordScatter(s *registry.Scatter) *format.Scatter {
	if s == nil {
		return nil
	}
	return &format.Scatter{
		Model: s.Model.Info().ID, Values: s.Values,
		LogLikelihood: exact.Number(s.LogLikelihood), Rows: exact.Number(s.Rows), Squares: exact.Number(s.Squares),
	}
}

func restoreScatter(reg *registry.Registry, s *format.Scatter, data *registry.Data) (*registry.Scatter, error) {
	if s == nil {
		return nil, nil
	}
	model, err := reg.NoiseModel(s.Model)
	if err != nil {
		model = absentNoise{registry.NoiseInfo{ID: s.Model, Name: s.Model, Parameters: make([]string, len(s.Values))}}
	}
	if data.Kind() != registry.KindCurve || !(s.Rows > 0) ||
		len(s.Values) != len(scatter.Parameters(model.Info(), data)) || slices.ContainsFunc(s.Values, math.IsNaN) {
		return nil, errors.New("its noise does not match the noise model")
	}
	if model.Info().Remembers { // only within a subject
		data = population.Apart(data)
	}
	noise, err := scatter.On(data, model)
	return &registry.Scatter{
		Model: model, Noise: noise, Values: s.Values,
		LogLikelihood: float64(s.LogLikelihood), Rows: float64(s.Rows), Squares: float64(s.Squares),
	}, err
}
