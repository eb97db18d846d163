// Package joint fits one model to several groups of rows at once, and lets the bits choose which of its
// parameters they share.
//
// [Run] is a contest of ordinary classes on data that have [registry.Data.Groups]. Each fit is an ordinary
// [registry.Fit], whose Sharing says what was chosen and whose Group method gives one group's curve.
// docs/methods/groups.md has the method.
package joint

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/contest"
	"github.com/pithfit/pith/registry/cutoff"
)

// Sharing is what the user says of the parameters. The zero value leaves them all to the bits.
type Sharing struct {
	Shared   []string // one value for all the groups
	Separate []string // one value for each
	// Exactly makes every parameter that is not in Shared separate, and turns down a class that lacks one that is.
	Exactly bool
}

// Equal reports whether two sharings say the same.
func (s Sharing) Equal(other Sharing) bool {
	return s.Exactly == other.Exactly && slices.Equal(s.Shared, other.Shared) && slices.Equal(s.Separate, other.Separate)
}

func (s Sharing) check(fit *registry.Fit) error {
	var parameters []string
	for _, p := range fit.Parameters {
		parameters = append(parameters, p.Name)
	}
	return s.Check(parameters)
}

// Check says why a class with some parameters is turned down, or returns nil.
func (s Sharing) Check(parameters []string) error {
	for _, name := range s.Shared {
		if s.Exactly && !slices.Contains(parameters, name) {
			return fmt.Errorf("has no parameter %s to share; it has %s", name, strings.Join(parameters, ", "))
		}
	}
	return nil
}

// Class makes a class for grouped data of any class that has a model. It keeps the description. The pattern of
// sharing is chosen by the code given.
func Class(of registry.Class, sharing Sharing, by registry.Scorer) registry.Class {
	return class{of, sharing, by}
}

type class struct {
	registry.Class
	sharing Sharing
	judge   registry.Scorer
}

func (c class) Suits(data *registry.Data) bool { return c.Class.Suits(Typical(data)) }

// Typical is the rows by which to judge whether a class suits grouped data: those of the largest group, and half
// as many again, since what the groups share lets them make do with fewer than one alone would need.
func Typical(data *registry.Data) *registry.Data {
	type key struct{}
	return registry.Shared(data, key{}, func() *registry.Data {
		largest := slices.MaxFunc(data.GroupRows(), func(a, b []int32) int { return len(a) - len(b) })
		return data.Pooled().Subset(slices.Concat(largest, largest)[:min((3*len(largest)+1)/2, data.Len())])
	})
}

// Defaults returns the registered classes that suit grouped data.
func Defaults(reg *registry.Registry, data *registry.Data) []registry.Class {
	return reg.Defaults(Typical(data))
}

func (c class) Fit(ctx context.Context, data *registry.Data) (*registry.Fit, error) {
	if data.Groups == nil {
		return nil, errors.New("is for groups, and these data have none")
	}
	data, _ = data.InOrder()
	// The groups lend each other their starts, so a brief search of each shows whether a full one is worth making.
	if wanted := cutoff.Of(ctx, data); wanted.Settled {
		if s, err := c.prepare(ctx, data, cutoff.Sketch()); err == nil && !s.keepsUp(s.apart()) {
			return s.finish()
		}
	}
	s, err := c.prepare(ctx, data, cutoff.None())
	if err != nil {
		return nil, err
	}
	return s.run(s.apart())
}

// apart is the start at which the groups share only what they must.
func (s *search) apart() *attempt { return &attempt{pattern: s.told, values: s.start.separate} }

// prepare finds a start for each group, by searches that have a cutoff.
func (c class) prepare(ctx context.Context, data *registry.Data, each cutoff.Cutoff) (*search, error) {
	start, err := begin(ctx, c, data, each)
	if err != nil {
		return nil, err
	}
	s, err := (&source{c, start}).newSearch(ctx, data, nil)
	if err != nil {
		return nil, err
	}
	start.separate = aligned(s.Problem, start.separate)
	return s, nil
}

// Run is [contest.Run] for grouped data, with each entry made a [Class]. Any previous outcome must have had the
// same sharing.
func Run(
	ctx context.Context, reg *registry.Registry, data *registry.Data,
	entries []contest.Entry, sharing Sharing, options contest.Options,
) (*contest.Outcome, error) {
	if err := data.Validate(); err != nil {
		return nil, err
	}
	scorers := reg.Scorers()
	if len(scorers) == 0 {
		return nil, errors.New("there is no code to choose what the groups share")
	}
	grouped := reg.Clone()
	grouped.Benchmarks = nil
	for _, benchmark := range reg.Benchmarks {
		if benchmark.Suits(apart(data)[0]) {
			grouped.Benchmarks = append(grouped.Benchmarks, Class(benchmark, Sharing{Exactly: true}, scorers[0]))
		}
	}
	entries = slices.Clone(entries)
	for i := range entries {
		entries[i].Class = Class(entries[i].Class, sharing, scorers[0])
	}
	if err := screen(ctx, grouped, data, entries, options); err != nil {
		return nil, err
	}
	return contest.Run(ctx, grouped, data, entries, options)
}

// Unfittable gives, by the name of each group that none of some classes can be fitted to alone, the first reason.
func Unfittable(ctx context.Context, classes []registry.Class, data *registry.Data) map[string]string {
	reasons := map[string]string{}
	for group, own := range apart(data) {
		reason := own.Validate()
		if reason == nil {
			candidates, _ := registry.Evaluate(ctx, own, classes, nil, nil) // the caller looks at ctx
			if !slices.ContainsFunc(candidates, func(c registry.Candidate) bool { return c.Fit != nil }) {
				reason = errors.New(candidates[0].Info.ID + " " + candidates[0].Reason)
			}
		}
		if reason != nil {
			reasons[data.Groups[group]] = reason.Error()
		}
	}
	return reasons
}
