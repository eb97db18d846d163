package simulation

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/contest"
)

// Trials is an experiment on how often each code identifies a source.
type Trials struct {
	Simulation // its N and Noise are not used
	Sizes      []int
	Noises     []float64           // for a curve alone
	Count      int                 // data sets for each size and noise level
	Rivals     analysis.Candidates // the source competes as well
	Assumed    string              // the id of the noise model to rank under; "" leaves it to the bits
}

// MaxTrials is the limit on [Trials.Count].
const MaxTrials = 1_000_000

// Outcome is the result of the trials at one size and noise level.
type Outcome struct {
	N          int            `json:"n"`
	Noise      float64        `json:"noise"`
	Trials     int            `json:"trials"`
	Identified map[string]int `json:"identified"` // by code: the data sets on which the source's family came first
	// Noises counts, by the id of each noise model, the data sets that were ranked under it.
	Noises map[string]int `json:"noise_models,omitempty"`
}

// Share is the part of the trials in which a code identified the source.
func (o Outcome) Share(code string) float64 { return float64(o.Identified[code]) / float64(o.Trials) }

// Run ranks every data set, and returns an outcome for each size within each noise level. Trial k draws on
// the same random numbers at every size and level, so that differences between them are not luck.
// progress may be nil.
func (t Trials) Run(ctx context.Context, reg *registry.Registry, progress func(done, total int)) ([]Outcome, error) {
	if t.Count < 1 || t.Count > MaxTrials {
		return nil, fmt.Errorf("the number of trials must be from 1 to the limit of %s", prose.Count(MaxTrials, "trial"))
	}
	if t.Source.curve == nil {
		t.Noises = []float64{0}
	}
	var cells []Simulation
	for _, t.Noise = range t.Noises {
		for _, t.N = range t.Sizes {
			if err := t.check(); err != nil {
				return nil, err
			}
			cells = append(cells, t.Simulation)
		}
	}
	if len(cells) == 0 {
		return nil, errors.New("trials need a size and a noise level")
	}
	outcomes := make([]Outcome, len(cells))
	for i, cell := range cells {
		outcomes[i] = Outcome{N: cell.N, Noise: cell.Noise, Trials: t.Count}
		outcomes[i].Identified, outcomes[i].Noises = map[string]int{}, map[string]int{}
		for trial := range t.Count {
			if err := t.try(ctx, reg, cell, trial, &outcomes[i]); err != nil {
				return nil, err
			}
			if progress != nil {
				progress(i*t.Count+trial+1, len(cells)*t.Count)
			}
		}
	}
	return outcomes, nil
}

// NoiseID is that of the noise model that the data are drawn with. It is empty but for a curve.
func (t Trials) NoiseID() string {
	if t.Source.curve == nil {
		return ""
	}
	return t.noiseModel().Info().ID
}

// try ranks one data set as a user's would be, and credits the codes that put the source first.
func (t Trials) try(ctx context.Context, reg *registry.Registry, cell Simulation, trial int, tally *Outcome) error {
	data, err := cell.draw(trial)
	if err != nil {
		return err
	}
	entries, err := t.entries(reg, data)
	if err != nil {
		return err
	}
	ranking, err := contest.Run(ctx, reg, data, entries, contest.Options{Noise: t.Assumed})
	if err != nil {
		return err
	}
	if data.Kind() == registry.KindCurve {
		tally.Noises[ranking.Noise]++
	}
	for _, scorer := range reg.Scorers() {
		code := scorer.Info().ID
		count := tally.Identified[code]
		if rows := ranking.By(code).Rows; len(rows) > 0 && cell.leads(rows[0]) {
			count++
		}
		tally.Identified[code] = count // even if 0, so that every code is listed
	}
	return nil
}

// entries names the source only if it would not compete otherwise, since a free name would favour it.
func (t Trials) entries(reg *registry.Registry, data *registry.Data) ([]contest.Entry, error) {
	id := t.Source.Info.ID
	entries, err := t.Rivals.Entries(reg, data)
	if err == nil && slices.ContainsFunc(entries, func(e contest.Entry) bool { return e.Class.Info().ID == id }) {
		return entries, nil
	}
	return t.Rivals.With(id).Entries(reg, data)
}

// leads reports whether a row is the source's own family. A source that has slid into a simpler class shares
// that class's row, but has not been found.
func (s Simulation) leads(row registry.Row) bool {
	return slices.ContainsFunc(append([]*registry.Candidate{row.Candidate}, row.Same...), func(c *registry.Candidate) bool {
		return c.Info.ID == s.Source.Info.ID && c.Fit.Summary.FreeParameters() == row.Fit.Summary.FreeParameters()
	})
}
