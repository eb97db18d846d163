package contest

import (
	"context"
	"math"
	"slices"

	"github.com/pithfit/pith/registry"
)

// NameCharge is the name of the charge that a class pays for competing unasked.
const NameCharge = "name of the class"

// entrant is a class in a heat.
type entrant struct {
	class     registry.Class
	info      registry.Info
	named     bool
	benchmark bool // it competes out of sight
}

// price is what the entrant's name costs. The classes for sequences are too few to need a price.
func (e entrant) price(data *registry.Data) float64 {
	if e.named || e.info.Kind != registry.KindCurve {
		return 0
	}
	if e.info.ID == registry.ConstantID {
		return e.info.Use.Price() // it is as plain a chance as it is a curve
	}
	return e.info.Use.PriceOn(data)
}

// result is an entrant under one noise. Its Candidate is nil if that has not been tried.
type result struct {
	*registry.Candidate
	searched bool // it is from a full search, and not just a refit
	restored bool // it was saved, and has lost what a refit needs
}

func (r result) fitted() bool { return r.Candidate != nil && r.Fit != nil }

// heat is the fits of some entrants to one set of rows, under any number of noise models.
type heat struct {
	ctx      context.Context
	reg      *registry.Registry
	data     *registry.Data
	judge    string // the scorer that chooses
	entrants []entrant
	progress func(Progress)
	shown    string // the noise of partial outcomes
	whole    *heat  // the heat on all the rows, if these are a stand-in

	results  map[string][]result // by noise, one an entrant
	order    []string            // the noises, as first tried
	screened []Trial             // the nearest noise that was not worth a refit, for each fit that was screened
	barred   map[string]bool     // noises that may not be chosen after all
}

func newHeat(ctx context.Context, reg *registry.Registry, data *registry.Data, entries []Entry) *heat {
	h := &heat{ctx: ctx, reg: reg, data: data, shown: registry.ConstantNoise}
	h.results, h.barred = map[string][]result{}, map[string]bool{}
	if scorers := reg.Scorers(); len(scorers) > 0 {
		h.judge = scorers[0].Info().ID
	}
	for _, entry := range entries {
		h.entrants = append(h.entrants, entrant{class: entry.Class, info: entry.Class.Info(), named: entry.Named})
	}
	return h
}

// of returns the results under a noise, one for each entrant.
func (h *heat) of(noise string) []result {
	if _, ok := h.results[noise]; !ok {
		h.order = append(h.order, noise)
	}
	h.results[noise] = append(h.results[noise], make([]result, len(h.entrants)-len(h.results[noise]))...)
	return h.results[noise]
}

// bits is a result's length under the judge, or +Inf.
func (h *heat) bits(r result) float64 {
	if r.fitted() {
		if score, ok := r.Scores[h.judge]; ok {
			return score.Bits
		}
	}
	return math.Inf(1)
}

// best finds the shortest result under a noise. It is empty if nothing was fitted.
func (h *heat) best(noise string) (best result) {
	for _, r := range h.results[noise] {
		if h.bits(r) < h.bits(best) {
			best = r
		}
	}
	return best
}

// sameClass reports whether two descriptions are of one class, defined in one way.
func sameClass(a, b registry.Info) bool { return a.ID == b.ID && a.Formula == b.Formula }

// recall takes over the full searches of an earlier outcome. Trials are cheap, and are made again so that the
// choice does not depend on what was tried before.
func (h *heat) recall(previous *Outcome) {
	if previous == nil || previous.data != h.data {
		return
	}
	h.shown = previous.Noise
	places := map[string]int{}
	for i, e := range previous.entries {
		places[e.info.ID] = i
	}
	for _, noise := range []string{registry.ConstantNoise, previous.Noise} {
		old := previous.results[noise]
		for i, e := range h.entrants {
			at, ok := places[e.info.ID]
			if ok && at < len(old) && old[at].searched && sameClass(previous.entries[at].info, e.info) {
				h.of(noise)[i] = old[at]
			}
		}
	}
}

// stands reports whether an earlier outcome answers the very same question.
func (h *heat) stands(previous *Outcome, named registry.NoiseModel) bool {
	if previous == nil || previous.data != h.data || previous.Pending > 0 {
		return false
	}
	if previous.Named != (named != nil) || named != nil && previous.Noise != idOf(named) {
		return false
	}
	visible := slices.DeleteFunc(slices.Clone(previous.entries), func(e entrant) bool { return e.benchmark })
	same := func(a, b entrant) bool { return sameClass(a.info, b.info) && a.named == b.named }
	return slices.EqualFunc(visible, h.entrants, same)
}
