package distribution

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/pithfit/pith/models/distribution/family"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/joint"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/contest"
)

// Run is [contest.Run] for a sample in groups. Each family is fitted to them all, and the first code chooses which
// of its parameters they share.
func Run(
	ctx context.Context, reg *registry.Registry, data *registry.Data, entries []contest.Entry, sharing joint.Sharing, options contest.Options,
) (*contest.Outcome, error) {
	scorers := reg.Scorers()
	if len(scorers) == 0 {
		return nil, errors.New("there is no code to choose what the groups share")
	}
	entries = slices.Clone(entries)
	for i, entry := range entries {
		if own, ok := entry.Class.(Class); ok {
			own.sharing, own.judge = sharing, scorers[0]
			entries[i].Class = own
		}
	}
	return contest.Run(ctx, reg, data, entries, options)
}

// sharer tries patterns of sharing, each once.
type sharer struct {
	Class
	ctx    context.Context
	data   *registry.Data
	groups *tallies
	pooled *optimum
	open   []int // the parameters that are left to the bits
	tried  map[tree.Set]pattern
}

type pattern struct {
	fit  *registry.Fit
	bits float64
	err  error
}

// fitGroups goes from sharing all or nothing, whichever is shorter, by one parameter at a time.
func (c Class) fitGroups(ctx context.Context, f *family.Family, data *registry.Data, groups *tallies) (*registry.Fit, error) {
	if c.judge == nil {
		return nil, errors.New("needs a code to choose what the groups share")
	}
	whole, err := talliesOf(data.Pooled())
	if err != nil {
		return nil, err
	}
	s := &sharer{Class: c, ctx: ctx, data: data, groups: groups, tried: map[tree.Set]pattern{}}
	if s.pooled, err = whole.fit(ctx, f); err != nil {
		return nil, err
	}
	best, all, err := s.extremes()
	if err != nil {
		return nil, err
	}
	if s.try(all).bits < s.try(best).bits {
		best = all
	}
	for before := ^best; before != best; {
		before = best
		for _, j := range s.open {
			if other := before ^ tree.Only(j); s.try(other).bits < s.try(best).bits {
				best = other
			}
		}
	}
	chosen := s.try(best)
	if chosen.err != nil {
		return nil, chosen.err
	}
	for j, p := range f.Parameters {
		sharing := registry.Sharing{Name: p.Name, Shared: best.Has(j) || p.Role.Held(), Lead: math.NaN()}
		if slices.Contains(s.open, j) {
			sharing.Lead = s.try(best^tree.Only(j)).bits - chosen.bits
		}
		if sharing.Shared && math.IsInf(sharing.Lead, 1) { // a group has too few values to say otherwise
			sharing.Lead = 0
		}
		chosen.fit.Sharing = append(chosen.fit.Sharing, sharing)
	}
	return chosen.fit, nil
}

// extremes finds the least and the most that may be shared.
func (s *sharer) extremes() (least, most tree.Set, _ error) {
	var names []string
	for j, p := range s.pooled.family.Parameters {
		switch names = append(names, p.Name); {
		case p.Role.Held():
		case slices.Contains(s.sharing.Shared, p.Name):
			least |= tree.Only(j)
		case !s.sharing.Exactly && !slices.Contains(s.sharing.Separate, p.Name):
			most, s.open = most|tree.Only(j), append(s.open, j)
		}
	}
	return least, least | most, s.sharing.Check(names)
}

func (s *sharer) try(shared tree.Set) pattern {
	p, known := s.tried[shared]
	if known {
		return p
	}
	p.bits = math.Inf(1)
	var o *optimum
	if o, p.err = s.solve(shared); p.err == nil {
		p.fit = o.report()
		p.fit.Charges = []registry.Charge{{Name: "what the groups share", Bits: float64(len(s.open))}}
		var score registry.Score
		if score, p.err = registry.Length(s.data, p.fit, s.judge); p.err == nil {
			p.bits = score.Bits
		}
	}
	s.tried[shared] = p
	return p
}

// solve starts each group from the pooled fit, or from its own sketch if that is likelier.
func (s *sharer) solve(shared tree.Set) (*optimum, error) {
	f, pooled := s.pooled.family, s.pooled.values[0]
	var starts [][]float64
	for g, own := range s.groups.coarse {
		if need := valuesNeeded(f, shared); len(own.Measured.Values) < need {
			return nil, fmt.Errorf("needs %d different measured values in group %q", need, s.groups.names[g])
		}
		start, loss := pooled, f.LossOn(own)
		if f.Parts < 2 && f.Impossible == nil && own.Min < own.Max {
			sketched := slices.Clone(f.Starts(own)[0])
			for j, p := range f.Parameters {
				if shared.Has(j) || p.Role.Held() {
					sketched[j] = pooled[j]
				}
			}
			if loss(sketched) < loss(start) {
				start = sketched
			}
		}
		starts = append(starts, start)
	}
	o, err := s.groups.descend(s.ctx, f, shared, starts, fine)
	if err != nil {
		return nil, err
	}
	return o, o.check()
}

// valuesNeeded is how many different values a group needs, for its own parameters not to close in on them. One that
// only moves the law needs none, since limits too say where it lies.
func valuesNeeded(f *family.Family, shared tree.Set) (need int) {
	isPlaced := slices.ContainsFunc(f.Parameters, func(p family.Parameter) bool { return p.Role.Placed() })
	isWidth := false
	for j, p := range f.Parameters {
		if !shared.Has(j) && !p.Role.Held() {
			moves := p.Role.Placed() || p.Role == family.Scale && !isPlaced || f.Free() == 1
			need, isWidth = need+1, isWidth || !moves
		}
	}
	switch {
	case need == 1 && !isWidth:
		return 0
	case f.Counts:
		return min(need, 1)
	case isWidth:
		return max(need, 2)
	}
	return need
}
