package contest

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/pithfit/pith/registry"
)

// entrant is a class in a selection.
type entrant struct {
	class     registry.Class
	info      registry.Info
	named     bool
	benchmark bool // it competes out of sight
}

// result is an entrant under one noise. Its Candidate is nil if that has not been tried.
type result struct {
	*registry.Candidate
	searched bool // it is from a full search, and not just a refit
	restored bool // it was saved, and has lost what a refit needs
	behind   bool // it fell short of its cutoff, and so may have stopped early
}

func (r result) fitted() bool { return r.Candidate != nil && r.Fit != nil }

// selection is the fits of some entrants to one set of rows, under any number of noise models.
type selection struct {
	ctx      context.Context
	reg      *registry.Registry
	data     *registry.Data
	judge    string // the scorer that chooses
	entrants []entrant
	progress func(Progress)
	shown    string     // the noise of partial outcomes
	whole    *selection // the selection on all the rows, if these are a stand-in

	results  map[string][]result         // by noise, one an entrant
	order    []string                    // the noises, as first tried
	screened []Trial                     // the nearest noise that was not worth a refit, for each fit that was screened
	barred   map[string]bool             // noises that may not be chosen after all
	pilots   map[string]map[string]error // by noise, the classes that were eliminated on a sample
}

func newSelection(ctx context.Context, reg *registry.Registry, data *registry.Data, entries []Entry) *selection {
	s := &selection{ctx: ctx, reg: reg, data: data, shown: registry.ConstantNoise}
	s.results, s.barred, s.pilots = map[string][]result{}, map[string]bool{}, map[string]map[string]error{}
	if scorers := reg.Scorers(); len(scorers) > 0 {
		s.judge = scorers[0].Info().ID
	}
	for _, entry := range entries {
		s.entrants = append(s.entrants, entrant{class: entry.Class, info: entry.Class.Info(), named: entry.Named})
	}
	return s
}

// of returns the results under a noise, one for each entrant.
func (s *selection) of(noise string) []result {
	if _, ok := s.results[noise]; !ok {
		s.order = append(s.order, noise)
	}
	s.results[noise] = append(s.results[noise], make([]result, len(s.entrants)-len(s.results[noise]))...)
	return s.results[noise]
}

// find returns a class's result under a noise. It is empty if the class is not entered.
func (s *selection) find(id, noise string) result {
	if at := slices.IndexFunc(s.entrants, func(e entrant) bool { return e.info.ID == id }); at >= 0 {
		return s.of(noise)[at]
	}
	return result{}
}

// ranked lists the entrants that have a length under a noise, the shortest first.
func (s *selection) ranked(noise string) (ranked []int) {
	results := s.of(noise)
	for i, r := range results {
		if !math.IsInf(s.bits(r), 1) {
			ranked = append(ranked, i)
		}
	}
	slices.SortStableFunc(ranked, func(i, j int) int { return cmp.Compare(s.bits(results[i]), s.bits(results[j])) })
	return ranked
}

// bits is a result's length under the judge, or +Inf.
func (s *selection) bits(r result) float64 {
	if r.fitted() {
		if score, ok := r.Scores[s.judge]; ok {
			return score.Bits
		}
	}
	return math.Inf(1)
}

// best finds the shortest result under a noise. It is empty if nothing was fitted.
func (s *selection) best(noise string) (best result) {
	for _, r := range s.results[noise] {
		if s.bits(r) < s.bits(best) {
			best = r
		}
	}
	return best
}

// sameClass reports whether two descriptions are of one class, defined in one way.
func sameClass(a, b registry.Info) bool { return a.ID == b.ID && a.Formula == b.Formula }

// recall takes over the full searches of an earlier outcome. Trials are cheap, and are made again so that the
// choice does not depend on what was tried before. So is a fit that may have been given up as hopeless, once its class
// is named or the leader has gone.
func (s *selection) recall(previous *Outcome) {
	if previous == nil || previous.data != s.data {
		return
	}
	s.shown = previous.Noise
	places := map[string]int{}
	for i, e := range previous.entries {
		places[e.info.ID] = i
	}
	for _, noise := range []string{registry.ConstantNoise, previous.Noise} {
		old := previous.results[noise]
		leader := (&selection{judge: s.judge, entrants: previous.entries, results: previous.results}).leader(noise)
		stays := !leader.fitted() || slices.ContainsFunc(s.entrants, func(e entrant) bool { return sameClass(leader.Info, e.info) })
		for i, e := range s.entrants {
			at, ok := places[e.info.ID]
			if !ok || at >= len(old) || !old[at].searched || !sameClass(previous.entries[at].info, e.info) {
				continue
			}
			r := old[at]
			if previous.entries[at].named || stays && !e.named || s.bits(r) < s.bits(leader)+farBits {
				s.of(noise)[i] = r
			}
		}
	}
}

// stands reports whether an earlier outcome answers the very same question.
func (s *selection) stands(previous *Outcome, named registry.NoiseModel) bool {
	if previous == nil || previous.data != s.data || previous.Pending > 0 {
		return false
	}
	if previous.Named != (named != nil) || named != nil && previous.Noise != idOf(named) {
		return false
	}
	visible := slices.DeleteFunc(slices.Clone(previous.entries), func(e entrant) bool { return e.benchmark })
	same := func(a, b entrant) bool { return sameClass(a.info, b.info) && a.named == b.named }
	return slices.EqualFunc(visible, s.entrants, same)
}
