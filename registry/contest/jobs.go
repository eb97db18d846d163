package contest

import (
	"context"
	"slices"

	"github.com/pithfit/pith/registry"
)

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
	isName := func(c registry.Charge) bool { return c.Name == NameCharge }
	changed.Charges = slices.DeleteFunc(slices.Clone(fit.Charges), isName)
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
