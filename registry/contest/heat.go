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

	results map[string][]result // by noise, one an entrant
	order   []string            // the noises, as first tried
	barred  map[string]bool     // noises that may not be chosen after all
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
	return slices.EqualFunc(visible, h.entrants, func(a, b entrant) bool { return sameClass(a.info, b.info) && a.named == b.named })
}

// job is one fit to be made.
type job struct {
	entrant  int
	noise    string
	searched bool
	restored bool
	fit      func() (*registry.Fit, error)
}

// task is a job as a class, so that the registry can run, guard and score it.
type task struct {
	job
	entry entrant
	data  *registry.Data
}

func (t task) Info() registry.Info     { return t.entry.info }
func (task) Suits(*registry.Data) bool { return true }

func (t task) Fit(context.Context, *registry.Data) (*registry.Fit, error) {
	fit, err := t.fit()
	if fit == nil || err != nil {
		return nil, err
	}
	if !t.entry.named && fit.Check(t.data) == nil {
		if err := checkSpike(fit, t.data); err != nil {
			return nil, err
		}
	}
	return priced(fit, t.entry.price(t.data)), nil
}

// NamePrice is the bits that a fit was charged for its class's name.
func NamePrice(fit *registry.Fit) float64 {
	for _, charge := range fit.Charges {
		if charge.Name == NameCharge {
			return charge.Bits
		}
	}
	return 0
}

func priced(fit *registry.Fit, price float64) *registry.Fit {
	if NamePrice(fit) == price {
		return fit
	}
	changed := *fit
	changed.Charges = slices.DeleteFunc(slices.Clone(fit.Charges), func(c registry.Charge) bool { return c.Name == NameCharge })
	if price != 0 {
		changed.Charges = append(changed.Charges, registry.Charge{Name: NameCharge, Bits: price})
	}
	return &changed
}

// run does some jobs in parallel, and stores their results. If each is for a different entrant, each may be
// reported as it ends.
func (h *heat) run(jobs []job, each func()) {
	tasks, byID := make([]registry.Class, len(jobs)), map[string]job{}
	for i, j := range jobs {
		h.of(j.noise)
		tasks[i], byID[h.entrants[j.entrant].info.ID] = task{j, h.entrants[j.entrant], h.data}, j
	}
	store := func(j job, candidate registry.Candidate) {
		h.results[j.noise][j.entrant] = result{&candidate, j.searched, j.restored}
	}
	var progress registry.Progress
	if each != nil {
		progress = func(candidate registry.Candidate, _, _ int) {
			store(byID[candidate.Info.ID], candidate)
			each()
		}
	}
	// The only error is the context's, which the contest looks at before it returns anything.
	candidates, _ := registry.Evaluate(h.ctx, h.data, tasks, h.reg.Scorers(), progress)
	for i, j := range jobs {
		store(j, candidates[i])
	}
}

// turn brings every entrant to a full search under a noise. Those that the user named go first, since what has
// just been typed should not wait for the catalogue.
func (h *heat) turn(noise string, search func(entrant int) func() (*registry.Fit, error)) {
	var named, others []job
	for i, r := range h.of(noise) {
		j := job{entrant: i, noise: noise, searched: true}
		switch {
		case !r.searched:
			j.fit = search(i)
		case r.fitted() && NamePrice(r.Fit) != h.entrants[i].price(h.data):
			j.restored, j.fit = r.restored, func() (*registry.Fit, error) { return r.Fit, nil }
		default:
			continue
		}
		if h.entrants[i].named {
			named = append(named, j)
		} else {
			others = append(others, j)
		}
	}
	if jobs := append(named, others...); len(jobs) > 0 {
		h.report(noise)
		const mostReports = 256 // since each copies every result
		left, stride := len(jobs), len(jobs)/mostReports+1
		h.run(jobs, func() {
			if left--; left%stride == 0 {
				h.report(noise)
			}
		})
	}
}

func (h *heat) report(noise string) {
	if h.progress == nil {
		return
	}
	p := Progress{Noise: noise}
	for i, e := range h.entrants {
		if !e.benchmark {
			if p.Total++; h.results[noise][i].searched {
				p.Done++
			}
		}
	}
	entrants, results := h.entrants[:p.Total], map[string][]result{}
	for _, kept := range []string{registry.ConstantNoise, h.shown} {
		results[kept] = slices.Clone(h.of(kept)[:p.Total])
	}
	p.Partial = func() *Outcome {
		var done []registry.Candidate
		for _, r := range results[h.shown] {
			if r.searched {
				done = append(done, *r.Candidate)
			}
		}
		return &Outcome{
			Ranking: registry.NewRanking(h.data, done), Choice: Choice{Noise: h.shown},
			Pending: max(1, p.Total-len(done)), // the noise is still to be chosen
			data:    h.data, entries: entrants, results: results,
		}
	}
	h.progress(p)
}

// fitConstant fits every entrant under constant noise.
func (h *heat) fitConstant() {
	h.turn(registry.ConstantNoise, func(i int) func() (*registry.Fit, error) {
		class := h.entrants[i].class
		return func() (*registry.Fit, error) { return class.Fit(h.ctx, h.data) }
	})
}

// addBenchmarks lets in those of the registry's benchmarks that are not entered already.
func (h *heat) addBenchmarks() {
	for _, class := range h.reg.Benchmarks {
		info := class.Info()
		entered := slices.ContainsFunc(h.entrants, func(e entrant) bool { return e.info.ID == info.ID })
		if !entered && class.Suits(h.data) {
			h.entrants = append(h.entrants, entrant{class: class, info: info, benchmark: true})
		}
	}
	h.fitConstant()
}
