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
	if err := fit.Check(t.data); err != nil {
		return nil, err
	}
	swing := 0.0
	if !t.entry.named {
		if err := checkStrays(fit, t.data); err != nil {
			return nil, err
		}
		if swing, err = swingBits(fit, t.data); err != nil {
			return nil, err
		}
	}
	fit = charged(fit, registry.Charge{Name: SwingCharge, Bits: swing})
	fit = charged(fit, registry.Charge{Name: GridCharge, Bits: gridBits(fit, t.data), Data: true})
	return charged(fit, registry.Charge{Name: NameCharge, Bits: t.entry.price(t.data)}), nil
}

// run does some jobs in parallel, and stores their results. If each is for a different entrant, each may be
// reported as it ends.
func (s *selection) run(jobs []job, each func()) {
	tasks, byID := make([]registry.Class, len(jobs)), map[string]job{}
	for i, j := range jobs {
		s.of(j.noise)
		tasks[i], byID[s.entrants[j.entrant].info.ID] = task{j, s.entrants[j.entrant], s.data}, j
	}
	store := func(j job, candidate registry.Candidate) {
		s.results[j.noise][j.entrant] = result{&candidate, j.searched, j.restored}
	}
	var progress registry.Progress
	if each != nil {
		progress = func(candidate registry.Candidate, _, _ int) {
			store(byID[candidate.Info.ID], candidate)
			each()
		}
	}
	// The only error is the context's, which the contest looks at before it returns anything.
	candidates, _ := registry.Evaluate(s.ctx, s.data, tasks, s.reg.Scorers(), progress)
	for i, j := range jobs {
		store(j, candidates[i])
	}
}

// turn brings every entrant to a full search under a noise. Those that the user named go first, since what has
// just been typed should not wait for the catalogue.
func (s *selection) turn(noise string, search func(entrant int) func() (*registry.Fit, error)) {
	var named, others []job
	for i, r := range s.of(noise) {
		j := job{entrant: i, noise: noise, searched: true}
		switch {
		case !r.searched:
			j.fit = search(i)
		case r.fitted() && NamePrice(r.Fit) != s.entrants[i].price(s.data):
			j.restored, j.fit = r.restored, func() (*registry.Fit, error) { return r.Fit, nil }
		default:
			continue
		}
		if s.entrants[i].named {
			named = append(named, j)
		} else {
			others = append(others, j)
		}
	}
	if jobs := append(named, others...); len(jobs) > 0 {
		s.report(noise)
		const mostReports = 256 // since each copies every result
		left, stride := len(jobs), len(jobs)/mostReports+1
		s.run(jobs, func() {
			left--
			if left%stride == 0 {
				s.report(noise)
			}
		})
	}
}

func (s *selection) report(noise string) {
	if s.progress == nil {
		return
	}
	p := Progress{Noise: noise}
	for i, e := range s.entrants {
		if !e.benchmark {
			p.Total++
			if s.results[noise][i].searched {
				p.Done++
			}
		}
	}
	entrants, results := s.entrants[:p.Total], map[string][]result{}
	for _, kept := range []string{registry.ConstantNoise, s.shown} {
		results[kept] = slices.Clone(s.of(kept)[:p.Total])
	}
	p.Partial = func() *Outcome {
		var done []registry.Candidate
		for _, r := range results[s.shown] {
			if r.searched {
				done = append(done, *r.Candidate)
			}
		}
		return &Outcome{
			Ranking: NewRanking(s.data, done), Choice: Choice{Noise: s.shown},
			Pending: max(1, p.Total-len(done)), // the noise is still to be chosen
			data:    s.data, entries: entrants, results: results,
		}
	}
	s.progress(p)
}

// fitConstant fits every entrant under constant noise.
func (s *selection) fitConstant() {
	s.turn(registry.ConstantNoise, func(i int) func() (*registry.Fit, error) {
		class := s.entrants[i].class
		return func() (*registry.Fit, error) { return s.constantFit(class) }
	})
}

// addBenchmarks lets in those of the registry's benchmarks that are not entered already, and reports whether
// there were any.
func (s *selection) addBenchmarks() bool {
	before := len(s.entrants)
	for _, class := range s.reg.Benchmarks {
		info := class.Info()
		entered := slices.ContainsFunc(s.entrants, func(e entrant) bool { return e.info.ID == info.ID })
		if !entered && class.Suits(s.data) {
			s.entrants = append(s.entrants, entrant{class: class, info: info, benchmark: true})
		}
	}
	s.fitConstant()
	return len(s.entrants) > before
}
