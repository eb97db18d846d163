// Package answer gives the numbers that people fit a curve for, each with a 95% interval: its parameters,
// quantities derived from them, and the x that gave a new y. docs/methods/intervals.md has the methods.
//
// It works on any [registry.Fit] of a curve, under any noise and with or without groups. A profile needs the fit to
// have a [registry.Model].
package answer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/pithfit/pith/models/answer/profile"
	"github.com/pithfit/pith/models/answer/scaling"
	"github.com/pithfit/pith/models/distribution"
	"github.com/pithfit/pith/models/population"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/parallel"
)

// Fit is a fit that is ready to be asked. Its methods may be called from several goroutines.
type Fit struct {
	data     *registry.Data
	info     registry.Info
	fit      *registry.Fit
	theta    []float64
	groups   []*group            // one if the data have none
	laws     *distribution.Model // nil unless the data are a sample
	ofCounts bool                // whether a question about it is one about whole numbers

	likelihood func() *profile.Likelihood
	dimensions func() []scaling.Powers // see [Fit.powers]

	surveying  sync.Mutex
	parameters []Estimate          // once they are known
	trail      []profile.Footprint // that their profiles left
}

// Answerable reports whether a fit, which may be nil, is of a curve or a distribution.
func Answerable(fit *registry.Fit) bool {
	return fit != nil && fit.Curve != nil || distribution.Of(fit) != nil
}

// New prepares a candidate that was fitted to data. It does next to nothing until it is asked.
func New(data *registry.Data, candidate *registry.Candidate) (*Fit, error) {
	if !Answerable(candidate.Fit) {
		return nil, errors.New("only a fitted curve or distribution has intervals and derived quantities")
	}
	if model := distribution.Of(candidate.Fit); model != nil {
		return newOfSample(data, candidate, model), nil
	}
	f := &Fit{data: data, info: candidate.Info, fit: candidate.Fit, theta: candidate.Fit.Theta()}
	parts, err := f.divide()
	f.dimensions = sync.OnceValue(f.powers)
	f.likelihood = sync.OnceValue(func() *profile.Likelihood {
		if population.Of(f.fit) == nil {
			return profile.New(data, f.fit, parts)
		}
		rows, surrogate := population.Surrogate(f.fit)
		if surrogate.Model == nil {
			return profile.New(rows, surrogate, nil)
		}
		whole := profile.Part{Model: surrogate.Model}
		for place := range f.theta {
			whole.Places = append(whole.Places, place)
		}
		return profile.New(rows, surrogate, []profile.Part{whole})
	})
	return f, err
}

// Parameters gives each of the fit's parameters its profile interval. One that is fixed has none. The only error
// is ctx's own.
func (f *Fit) Parameters(ctx context.Context) ([]Estimate, error) {
	f.surveying.Lock()
	defer f.surveying.Unlock()
	if f.parameters != nil {
		return slices.Clone(f.parameters), nil
	}
	estimates, results := f.blankParameters(), make([]profile.Result, len(f.theta))
	jumps := f.jumps()
	forEachFree := func(work func(i int, q profile.Quantity)) error {
		return inParallel(ctx, estimates, func(i int) {
			if !f.fit.Parameters[i].Fixed && !slices.Contains(jumps, i) {
				work(i, profile.Quantity{Places: []int{i}})
			}
		})
	}
	if err := forEachFree(func(i int, q profile.Quantity) { results[i] = f.likelihood().Estimate(ctx, q) }); err != nil {
		return nil, err
	}
	var trail []profile.Footprint
	for _, result := range results {
		trail = append(trail, result.Trail...)
	}
	err := forEachFree(func(i int, q profile.Quantity) {
		if estimates[i].Note == "" { // it has not failed
			estimates[i].take(f.likelihood().Widen(ctx, q, results[i], trail))
		}
	})
	err = cmp.Or(err, inParallel(ctx, estimates, func(i int) {
		if slices.Contains(jumps, i) {
			interval := f.jumpInterval(ctx, i)
			estimates[i].Low, estimates[i].High = interval.Low, interval.High
		}
	}), f.allowForDropped(ctx, estimates))
	if err != nil {
		return nil, err
	}
	f.parameters, f.trail = estimates, trail
	return slices.Clone(estimates), nil
}

func (f *Fit) blankParameters() []Estimate {
	estimates := make([]Estimate, len(f.fit.Parameters))
	for i, p := range f.fit.Parameters {
		estimates[i] = blank(p.Name)
		estimates[i].Value, estimates[i].StdErr = p.Value, p.StdErr
		if powers := f.dimensions(); powers != nil {
			estimates[i].Dimension = dimensionOf(powers[i])
		}
	}
	for _, g := range f.groups {
		for j, place := range g.places {
			if estimates[place].Name != g.fit.Parameters[j].Name {
				estimates[place].Group, estimates[place].InGroup = g.name, true
			}
		}
	}
	return estimates
}

// inParallel does the work for each estimate. A plug-in's panic costs only the estimate that it was for.
func inParallel(ctx context.Context, estimates []Estimate, work func(i int)) error {
	parallel.For(ctx, len(estimates), func(_, i int) {
		defer func() {
			if cause := recover(); cause != nil {
				estimates[i].AddNote(fmt.Sprintf("failed unexpectedly: %v", cause))
			}
		}()
		work(i)
	})
	return ctx.Err()
}

// listed joins some names for a message, leaving out all but the first few.
func listed(names []string) string {
	const most = 12
	if len(names) > most {
		names = append(slices.Clone(names[:most]), "…")
	}
	return strings.Join(names, ", ")
}
