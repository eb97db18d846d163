package project

import (
	"context"

	"github.com/pithfit/pith/app/convert"
	format "github.com/pithfit/pith/app/saved/version3"
	"github.com/pithfit/pith/models/state"
	"github.com/pithfit/pith/registry"
)

func recordState(fit *registry.Fit) format.State {
	own := state.Of(fit)
	return format.State{Kind: own.Kind, Data: own.Data, Roots: convert.Each(own.Roots, recordMatrix)}
}

// restoreState gives a candidate's fit its curve.
func restoreState(ctx context.Context, reg *registry.Registry, c registry.Candidate, record format.State, data *registry.Data) error {
	own := state.State{Kind: record.Kind, Data: record.Data, Roots: convert.Each(record.Roots, restoreMatrix)}
	return state.Restore(ctx, reg, c.Info, c.Fit, own, data)
}
