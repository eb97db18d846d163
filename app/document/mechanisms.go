package document

import (
	"context"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/models/mechanism"
	"github.com/pithfit/pith/registry"
)

// Mechanism returns the mechanism that a model is as typed, or nil for a formula or the id of a class.
func (d *Document) Mechanism(model string) *mechanism.Class {
	classes, err := d.Resolve(model)
	if err != nil {
		return nil
	}
	typed, _ := classes[0].(*mechanism.Class)
	return typed
}

// HasMechanism reports whether any mechanism is named, so that several columns of y can be its series.
func (d *Document) HasMechanism() bool { return d.State().Candidates.HasMechanism(d.Registry()) }

// withCandidates is the state with other candidates, and the columns that their mechanisms call for.
func (d *Document) withCandidates(candidates analysis.Candidates) analysis.Setup {
	return d.Setup().WithCandidates(d.Registry(), candidates, d.groupColumn())
}

// inSeries lets the mechanisms say what the columns that the user has chosen are to each other.
func (d *Document) inSeries(setup analysis.Setup) analysis.Setup {
	return setup.ForMechanisms(d.Registry(), analysis.Given{X: true, Y: true, Aside: []int{d.groupColumn()}})
}

// Trial is the fit of a model that is being typed.
type Trial struct {
	*registry.Candidate
	// Own is a ranking of the model alone, if it calls for other columns than the document's ranking has.
	Own *analysis.Result
}

// Try returns the work of fitting a model that would take the place of another, or nil if there are no rows to fit it
// to. The work may run on any goroutine.
func (d *Document) Try(model, replaced string) func(context.Context) (*Trial, error) {
	reg, result := d.Registry(), d.result
	if result == nil {
		return nil
	}
	setup := d.withCandidates(d.State().Candidates.Without(replaced).With(model))
	if setup.Columns.Equal(d.Setup().Columns) {
		return func(ctx context.Context) (*Trial, error) {
			candidate, err := result.Preview(ctx, reg, model)
			if err != nil {
				return nil, err
			}
			return &Trial{Candidate: candidate}, nil
		}
	}
	setup.Candidates = analysis.Candidates{Models: []string{model}, OnlyModels: true, Packs: setup.Candidates.Packs}
	return func(ctx context.Context) (*Trial, error) {
		classes, err := setup.Candidates.Resolve(reg, model, result.Data)
		if err != nil {
			return nil, err
		}
		own, err := analysis.Rank(ctx, reg, setup, nil, nil)
		if err != nil {
			return nil, err
		}
		return &Trial{own.Candidate(classes[len(classes)-1].Info().ID), own}, nil
	}
}
