package answer

import (
	"context"
	"slices"

	"github.com/pithfit/pith/registry"
)

// A Relaxer is a Model that has dropped the terms which did not pay for themselves. Such a term is small but need not
// be 0, and holding it there moves the other parameters further than their profiles show.
type Relaxer interface {
	// Relaxed fits the model with those terms put back, or returns nil if there are none. A parameter that keeps its
	// name keeps its meaning.
	Relaxed(ctx context.Context, data *registry.Data, fit *registry.Fit) *registry.Fit
}

// allowForDropped widens each interval to hold that of the relaxed model.
func (f *Fit) allowForDropped(ctx context.Context, estimates []Estimate) error {
	relaxer, ok := f.groups[0].model.(Relaxer)
	if !ok || f.data.Groups != nil || f.fit.Exact() {
		return nil
	}
	relaxed, err := New(f.data, &registry.Candidate{Info: f.info, Fit: relaxer.Relaxed(ctx, f.data, f.fit)})
	if err != nil {
		return ctx.Err() // there is nothing to allow for
	}
	others, err := relaxed.Parameters(ctx)
	for _, other := range others {
		at := slices.IndexFunc(estimates, func(e Estimate) bool { return e.Name == other.Name })
		if at >= 0 && other.Low <= other.High {
			estimates[at].Low, estimates[at].High = min(estimates[at].Low, other.Low), max(estimates[at].High, other.High)
		}
	}
	return err
}
