package contest

import (
	"math"
	"slices"
	"sync"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/censor"
	"github.com/pithfit/pith/registry/cutoff"
	"github.com/pithfit/pith/registry/scatter"
)

// under ranks every entrant under a noise model that was named, or under constant noise for nil.
func (s *selection) under(model registry.NoiseModel) *Outcome {
	choice := Choice{Noise: idOf(model), Named: model != nil}
	s.fitNamed(model)
	choice.Misfit = choice.Noise != registry.ConstantNoise && s.misfit(choice.Noise) > doubtBits
	return s.outcome(choice)
}

// fitNamed fits every entrant under a noise that has no rival.
func (s *selection) fitNamed(model registry.NoiseModel) {
	if idOf(model) == registry.ConstantNoise {
		s.fitConstant()
		return
	}
	s.addBenchmarks()
	s.barred[registry.ConstantNoise] = true
	count := leaders
	if s.data.Len() > manyRows {
		count = 1
	}
	s.try(s.few(registry.ConstantNoise, count), registry.ConstantNoise, []registry.NoiseModel{model}, false)
	s.fitUnder(model)
}

// choose ranks every entrant under the noise of the best pair of curve and noise.
func (s *selection) choose() *Outcome {
	var (
		models   []registry.NoiseModel
		certain  bool
		readying sync.WaitGroup
	)
	// The noise models need no fit to get ready, and one formula's search leaves a core idle for much of its time.
	readying.Go(func() {
		models, certain = s.suited()
		if s.data.Len() <= manyRows {
			models = s.applicable(models)
		}
	})
	s.fitConstant()
	readying.Wait()
	s.barred[registry.ConstantNoise] = certain
	if !certain && s.leavesOnlyRounding() {
		models = nil
	}
	if s.data.Len() > manyRows && len(models) > 0 {
		models = s.shortlist(models, certain)
	}
	leader := s.settle(s.applicable(models), s.fitUnder)
	if leader == "" { // nothing could be fitted, and the reasons are given under the noise that must hold
		leader = registry.ConstantNoise
		if certain && len(models) > 0 {
			s.fitUnder(models[0])
			leader = idOf(models[0])
		}
	}
	if leader != registry.ConstantNoise && s.overclaim() > 0 {
		s.barred[registry.ConstantNoise] = true // its lengths cannot be set beside the others
	}
	return s.outcome(Choice{Noise: leader, Misfit: s.misfit(leader) > doubtBits})
}

// suited lists the noise models that compete besides constant noise, and says whether they shut it out.
func (s *selection) suited() (models []registry.NoiseModel, certain bool) {
	ordered, _ := s.data.InOrder()
	by := map[registry.Suitability][]registry.NoiseModel{}
	for _, model := range s.reg.NoiseModels() {
		if idOf(model) != registry.ConstantNoise {
			degree := model.Suits(censor.Without(ordered))
			by[degree] = append(by[degree], model)
		}
	}
	if models := s.applicable(by[registry.Certain]); len(models) > 0 {
		return models, true
	}
	return by[registry.Plausible], false
}

func (s *selection) applicable(models []registry.NoiseModel) []registry.NoiseModel {
	return slices.DeleteFunc(slices.Clone(models), func(model registry.NoiseModel) bool {
		_, err := scatter.On(s.data, model)
		return err != nil
	})
}

// settlement is the search for the noise of the best pair of curve and noise.
type settlement struct {
	*selection
	models   []registry.NoiseModel
	fitUnder func(registry.NoiseModel)
	complete map[string]bool // the noises that every entrant has been fitted under
}

// settle returns the id of the noise that keeps the lead once it has been put to every test, or "" if nothing could
// be fitted.
func (s *selection) settle(models []registry.NoiseModel, fitUnder func(registry.NoiseModel)) string {
	t := settlement{s, models, fitUnder, map[string]bool{registry.ConstantNoise: true}}
	t.barRecalled()
	leader := registry.ConstantNoise
	for s.ctx.Err() == nil {
		challenger := t.challenge(leader)
		if challenger == "" {
			return ""
		}
		if t.completeUnder(challenger) {
			leader = challenger // and must now meet the others on its own best curves
			continue
		}
		if t.standsForCurve(challenger) {
			s.bar(challenger)
			leader = registry.ConstantNoise
			continue
		}
		if challenger == leader {
			return leader
		}
		leader = challenger
	}
	return ""
}

// barRecalled bars a noise that is known from an earlier contest and does not compete in this one. It can then
// neither lead nor be a rival.
func (t settlement) barRecalled() {
	for _, id := range t.order {
		if id != registry.ConstantNoise && t.model(id) == nil {
			t.barred[id] = true
		}
	}
}

// challenge tries every noise on the leader's best few curves, and returns the noise that is then ahead. Any but
// constant noise must be ahead of the benchmarks too.
func (t settlement) challenge(leader string) string {
	tryAll := func() string {
		screen := leader == registry.ConstantNoise && !t.barred[leader]
		if t.data.Len() > manyRows { // if the best curve alone takes a new noise ahead, the rest will meet it anyway
			t.try(t.few(leader, 1), leader, t.models, screen)
			if ahead := t.ahead(); ahead != "" && !t.complete[ahead] {
				return ahead
			}
		}
		t.try(t.few(leader, leaders), leader, t.models, screen)
		return t.ahead()
	}
	ahead := tryAll()
	if ahead != "" && ahead != registry.ConstantNoise && t.addBenchmarks() {
		ahead = tryAll()
	}
	if ahead == "" && t.barred[registry.ConstantNoise] && len(t.models) > 0 && t.completeUnder(idOf(t.models[0])) {
		return t.challenge(leader) // none of the few was possible under the noise that must hold
	}
	return ahead
}

// completeUnder fits every entrant under a noise, and reports whether that was still to be done.
func (t settlement) completeUnder(noise string) bool {
	if t.complete[noise] {
		return false
	}
	t.complete[noise] = true
	t.fitUnder(t.model(noise))
	return true
}

// model is the competing noise model that has an id, or nil.
func (t settlement) model(noise string) registry.NoiseModel {
	for _, model := range t.models {
		if idOf(model) == noise {
			return model
		}
	}
	return nil
}

// standsForCurve reports whether a noise leads only for want of a curve.
func (t settlement) standsForCurve(noise string) bool {
	return !t.ranksAny(noise) || t.misfit(noise) > misfitBits
}

// ahead finds the noise of the shortest result so far, or "".
func (s *selection) ahead() (noise string) {
	shortest := math.Inf(1)
	for _, id := range s.order {
		bits := s.bits(s.best(id))
		if id == registry.ConstantNoise && len(s.order) > 1 {
			bits += s.overclaim()
		}
		if bits < shortest && !s.barred[id] {
			noise, shortest = id, bits
		}
	}
	return noise
}

// ranksAny reports whether a noise model leaves the user something to see, and not only benchmarks.
func (s *selection) ranksAny(noise string) bool {
	for i, r := range s.results[noise] {
		if r.fitted() && !s.entrants[i].benchmark {
			return true
		}
	}
	return false
}

// leaders is how many of the best curves each noise model is tried on.
const leaders = 5

// few picks the entrants on which to try other noise models: the best under one noise and, unless only one is
// wanted, the best of each small size and the everyday laws, which a wrong noise can bury.
func (s *selection) few(noise string, count int) []int {
	const small = 4
	results, ranked := s.of(noise), s.ranked(noise)
	var few []int
	if count == 1 {
		return ranked[:min(1, len(ranked))]
	}
	sizes, benchmarked := map[int]bool{}, false
	for place, i := range ranked {
		e, fit := s.entrants[i], results[i].Fit
		if e.benchmark && benchmarked { // each has parameters for every group, so that one is dear enough
			continue
		}
		benchmarked = benchmarked || e.benchmark && s.data.Groups != nil
		size := fit.Summary.FreeParameters()
		leads := count > 0 && (place == 0 || !fit.Collapsed)
		if leads {
			count--
		}
		everyday := PriceOn(s.data, e.info) <= PriceOn(s.data, registry.Info{Use: registry.Everyday})
		if leads || everyday || size <= small && !sizes[size] {
			few, sizes[size] = append(few, i), true
		}
	}
	return few
}

// try refits some entrants, from their fits under one noise, under each model that has not had them yet. The first goes
// alone, and under the commonest noises first, and so sets the cutoff for the rest.
func (s *selection) try(entrants []int, from string, models []registry.NoiseModel, screen bool) {
	const commonest = 2
	first := min(1, len(entrants))
	for _, wave := range [][]int{entrants[:first], entrants[first:]} {
		var jobs []job
		for _, i := range wave {
			start := s.of(from)[i]
			untried := slices.DeleteFunc(slices.Clone(models), func(model registry.NoiseModel) bool {
				isOut := func() bool { return i != entrants[0] && s.eliminated(model)[s.entrants[i].info.ID] != nil }
				return s.barred[idOf(model)] || s.of(idOf(model))[i].Candidate != nil || isOut()
			})
			if screen {
				untried = s.promising(start.Candidate, untried)
			}
			for _, model := range untried {
				jobs = append(jobs, job{entrant: i, noise: idOf(model), fit: s.trial(i, start, model)})
			}
		}
		lead := min(commonest, len(jobs))
		for _, jobs := range [][]job{jobs[:lead], jobs[lead:]} {
			wanted := s.wanted(s.ahead())
			if len(s.data.Groups) > manyGroups {
				wanted.Use = cutoff.Trial
			}
			for i := range jobs {
				jobs[i].wanted = wanted
			}
			s.run(jobs, nil)
		}
	}
}
