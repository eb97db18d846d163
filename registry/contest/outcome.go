package contest

import (
	"context"
	"math"
	"slices"

	"github.com/pithfit/pith/registry"
)

// Outcome is a ranking, with the noise that it is under and how that was chosen. It never changes.
type Outcome struct {
	*registry.Ranking
	Choice
	// Pending counts what is still to be done. It is 0 except in a [Progress.Partial].
	Pending int

	data    *registry.Data
	entries []entrant
	results map[string][]result // by noise, one an entrant
}

// Choice is the record of how a noise model was chosen.
type Choice struct {
	Noise string // its id
	Named bool   // it was asked for, and not chosen
	// Trials are the pairs of curve and noise that were scored but are not in the ranking.
	Trials []Trial
	// Misfit says that what the noise model takes for correlation, or for outliers, may well be a curve.
	Misfit bool
}

// Trial is a class's code lengths under some noise.
type Trial struct {
	Noise      string
	ID, Name   string
	Family     string // the id of the class that stands for all that gave the same curve under this noise
	Parameters int
	Benchmark  bool               // it competed out of sight
	Bits       map[string]float64 // by scorer id
}

// Restore makes an outcome of candidates that were saved, so that a later contest need not fit them again.
func Restore(data *registry.Data, candidates []registry.Candidate, choice Choice, pending int, rows Kinship) *Outcome {
	o := &Outcome{Ranking: rows.ranking(data, candidates), Choice: choice, Pending: pending, data: data}
	results := make([]result, len(candidates))
	for i := range candidates {
		named := candidates[i].Fit != nil && NamePrice(candidates[i].Fit) == 0
		o.entries = append(o.entries, entrant{info: candidates[i].Info, named: named})
		results[i] = result{Candidate: &candidates[i], searched: true, restored: true}
	}
	o.results = map[string][]result{choice.Noise: results}
	return o
}

// Answers reports whether the outcome is that of a contest of some entries on its data, under a choice of noise.
func (o *Outcome) Answers(reg *registry.Registry, entries []Entry, noise string) bool {
	named, err := Named(reg, o.data, noise)
	return err == nil && newSelection(context.Background(), reg, o.data, entries).stands(o, named)
}

// outcome ranks the visible entrants under one noise, and lists every other result as a trial.
func (s *selection) outcome(choice Choice) *Outcome {
	o := &Outcome{Choice: choice, data: s.data, entries: s.entrants, results: s.results}
	var candidates []registry.Candidate
	for i, e := range s.entrants {
		if !e.benchmark {
			candidate := *s.results[choice.Noise][i].Candidate
			if !choice.Named {
				candidate.Fit = s.withSharingOpposed(i, choice.Noise)
			}
			candidates = append(candidates, candidate)
		}
	}
	o.Ranking = NewRanking(s.data, candidates)
	for _, noise := range s.order {
		if !s.barred[noise] && (noise == choice.Noise || !choice.Named) {
			o.Trials = append(o.Trials, s.trials(noise, noise == choice.Noise)...)
		}
	}
	if choice.Noise == registry.ConstantNoise {
		// Screening saw the benchmarks too, if another noise led for a time.
		isBenchmark := func(t Trial) bool {
			return slices.ContainsFunc(s.entrants, func(e entrant) bool { return e.benchmark && e.info.ID == t.ID })
		}
		o.Trials = append(o.Trials, slices.DeleteFunc(slices.Clone(s.screened), isBenchmark)...)
	}
	return o
}

// trials lists the results under a noise. Those of the ranking's own noise are only the benchmarks.
func (s *selection) trials(noise string, ranked bool) []Trial {
	var candidates []registry.Candidate
	benchmark := map[string]bool{}
	for i, r := range s.results[noise] {
		if e := s.entrants[i]; r.fitted() && (e.benchmark || !ranked) {
			candidates, benchmark[e.info.ID] = append(candidates, *r.Candidate), e.benchmark
		}
	}
	var trials []Trial
	for _, row := range NewRanking(s.data, candidates).By(s.judge).Rows {
		for _, c := range append([]*registry.Candidate{row.Candidate}, row.Same...) {
			trial := trialOf(c, noise, row.Info.ID)
			trial.Benchmark = benchmark[c.Info.ID]
			trials = append(trials, trial)
		}
	}
	return trials
}

func trialOf(c *registry.Candidate, noise, family string) Trial {
	trial := Trial{
		Noise: noise, ID: c.Info.ID, Name: c.Info.Name, Family: family,
		Parameters: c.Fit.Summary.FreeParameters(), Bits: map[string]float64{},
	}
	for code, score := range c.Scores {
		trial.Bits[code] = score.Bits
	}
	return trial
}

// Shortest finds the best of the trials that pass a test, under a scorer. Its bits are +Inf if there is none.
func (c Choice) Shortest(score string, counts func(Trial) bool) (best Trial, bits float64) {
	bits = math.Inf(1)
	for _, trial := range c.Trials {
		if own, ok := trial.Bits[score]; ok && own < bits && counts(trial) {
			best, bits = trial, own
		}
	}
	return best, bits
}

// Rival finds the best curve, under any other noise, that is not one of some classes nor the same as one.
func (c Choice) Rival(score string, ids []string) (Trial, float64) {
	type family struct{ noise, id string }
	same := map[family]bool{}
	for _, trial := range c.Trials {
		if slices.Contains(ids, trial.ID) {
			same[family{trial.Noise, trial.Family}] = true
		}
	}
	return c.Shortest(score, func(t Trial) bool { return !t.Benchmark && !same[family{t.Noise, t.Family}] })
}
