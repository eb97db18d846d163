// Package contest ranks classes as Pith does by default: it chooses the noise by the same bits as the curve,
// and charges each class that competes unasked for its name. It knows no class and no noise model.
//
// One noise model serves a whole ranking: that of the best pair of curve and noise, under the first scorer.
// docs/methods/noise.md has the method.
package contest

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/censor"
	"github.com/pithfit/pith/registry/odr"
	"github.com/pithfit/pith/registry/scatter"
)

// Entry is a class in a contest.
type Entry struct {
	Class registry.Class
	// Named says that the user asked for the class, so that its name is free.
	Named bool
}

// Entries lists the classes that compete by default, and then those that the user has named.
func Entries(defaults, named []registry.Class) []Entry {
	isNamed := map[string]bool{}
	for _, class := range named {
		isNamed[class.Info().ID] = true
	}
	var entries []Entry
	seen := map[string]bool{}
	for _, class := range slices.Concat(defaults, named) {
		if id := class.Info().ID; !seen[id] {
			entries, seen[id] = append(entries, Entry{class, isNamed[id]}), true
		}
	}
	return entries
}

// Options are the settings of a contest. The zero value chooses the noise.
type Options struct {
	// Noise is the id of the noise model to use. "" and [registry.AutoNoise] leave it to the bits.
	Noise string
	// Previous, if it is an outcome for the very same data, has its fits used again.
	Previous *Outcome
	// Progress, if set, is called before the first fit and after each, one call at a time.
	Progress func(Progress)
}

// Progress is a step of a contest. Every class is first fitted under constant noise, and again under any other
// noise that takes the lead.
type Progress struct {
	Noise       string // the id of the noise model whose turn it is
	Done, Total int    // classes, in this turn
	// Partial returns the ranking of the classes that were done at this step, under the noise of
	// [Options.Previous] or else constant noise. It may be called later and from any goroutine.
	Partial func() *Outcome
}

// Run fits and scores the entries under the registry's scorers and noise models. A class that fails is a
// candidate with a Reason. The error is ctx's own, a fault in the data, or a [*NoiseError].
func Run(ctx context.Context, reg *registry.Registry, data *registry.Data, entries []Entry, o Options) (*Outcome, error) {
	if err := data.Validate(); err != nil {
		return nil, err
	}
	if err := cmp.Or(censor.Check(data), odr.Check(data)); err != nil {
		return nil, err
	}
	named, err := Named(reg, data, o.Noise)
	if err != nil {
		return nil, err
	}
	s := newSelection(ctx, reg, data, entries)
	s.progress = o.Progress
	s.recall(o.Previous)
	if s.stands(o.Previous, named) {
		return o.Previous, nil
	}
	var outcome *Outcome
	switch {
	case named != nil:
		outcome = s.under(named)
	case data.Kind() == registry.KindCurve:
		outcome = s.choose()
	default:
		outcome = s.under(nil)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return outcome, nil
}

// A NoiseError is a noise model that was named and does not exist, or cannot apply to the data.
type NoiseError struct{ Err error }

func (e *NoiseError) Error() string { return e.Err.Error() }
func (e *NoiseError) Unwrap() error { return e.Err }

// Named finds the noise model that an id asks for, and checks that it applies to data. It returns nil if the
// choice is left to the bits. Any error is a [*NoiseError].
func Named(reg *registry.Registry, data *registry.Data, id string) (registry.NoiseModel, error) {
	if id == "" || strings.EqualFold(id, registry.AutoNoise) {
		return nil, nil
	}
	if strings.EqualFold(id, registry.ConstantNoise) {
		return leastSquares{}, nil
	}
	model, err := reg.NoiseModel(id)
	if err != nil {
		return nil, &NoiseError{err}
	}
	if data.Kind() != registry.KindCurve {
		err = fmt.Errorf("it is for curves, and these data are a %s", data.Kind())
	} else {
		_, err = scatter.On(data, model)
	}
	if err != nil {
		return nil, &NoiseError{fmt.Errorf("%s noise cannot apply: %w", model.Info().ID, err)}
	}
	return model, nil
}

// leastSquares stands for constant noise, which every class fits by itself. Only its Info is ever called.
type leastSquares struct{ registry.NoiseModel }

func (leastSquares) Info() registry.NoiseInfo {
	return registry.NoiseInfo{ID: registry.ConstantNoise, Name: "Constant"}
}

func idOf(model registry.NoiseModel) string {
	if model == nil {
		return registry.ConstantNoise
	}
	return model.Info().ID
}
