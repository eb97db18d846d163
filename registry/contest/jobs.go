package contest

import (
	"context"
	"math"
	"slices"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/cutoff"
)

// job is one fit to be made.
type job struct {
	entrant  int
	noise    string
	searched bool
	restored bool
	wanted   cutoff.Cutoff
	fit      attempt
}

// attempt is a way to make a fit.
type attempt func(ctx context.Context) (*registry.Fit, error)

func failing(reason error) attempt {
	return func(context.Context) (*registry.Fit, error) { return nil, reason }
}

func keeping(fit *registry.Fit) attempt {
	return func(context.Context) (*registry.Fit, error) { return fit, nil }
}

// task is a job as a class, so that the registry can run, guard and score it.
type task struct {
	job
	entry entrant
	data  *registry.Data
}

func (t task) Info() registry.Info     { return t.entry.info }
func (task) Suits(*registry.Data) bool { return true }

func (t task) Fit(ctx context.Context, _ *registry.Data) (*registry.Fit, error) {
	fit, err := t.fit(cutoff.With(ctx, t.data, t.wanted.Raised(t.entry.price(t.data)*math.Ln2)))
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
		r := result{Candidate: &candidate, searched: j.searched, restored: j.restored}
		r.behind = r.fitted() && s.merit(r) < j.wanted.Merit
		s.results[j.noise][j.entrant] = r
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

// turn brings every entrant to a full search under a noise. It goes in waves, each of which sets the cutoff for the next.
func (s *selection) turn(noise string, search func(entrant int) attempt) {
	var waves [lastWave + 1][]job
	left := 0
	for i, r := range s.of(noise) {
		j := job{entrant: i, noise: noise, searched: true, wanted: cutoff.None()}
		switch {
		case !r.searched:
			j.fit = search(i)
		case r.fitted() && NamePrice(r.Fit) != s.entrants[i].price(s.data):
			j.restored, j.fit = r.restored, keeping(r.Fit)
		default:
			continue
		}
		wave, at := s.entrants[i].wave(s.data), 0
		if !s.entrants[i].named { // what has just been typed should not wait for the catalogue
			at = len(waves[wave])
		}
		waves[wave], left = slices.Insert(waves[wave], at, j), left+1
	}
	if left == 0 {
		return
	}
	s.report(noise)
	const mostReports = 256 // since each copies every result
	stride := left/mostReports + 1
	for _, jobs := range waves {
		wanted := s.wanted(noise)
		wanted.Settled = len(jobs) > 0 && s.settled(s.leader(noise))
		for i, j := range jobs {
			if !s.entrants[j.entrant].named {
				jobs[i].wanted = wanted
			}
		}
		s.run(jobs, func() {
			left--
			if left%stride == 0 {
				s.report(noise)
			}
		})
	}
}

const lastWave = 2

// wave puts first the classes that are likeliest to lead, which are those whose names cost least.
func (e entrant) wave(data *registry.Data) int {
	switch price := e.price(data); {
	case e.benchmark || price > Price(registry.Common):
		return lastWave
	case price > Price(registry.Everyday):
		return 1
	}
	return 0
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
	s.turn(registry.ConstantNoise, s.constantFit)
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
