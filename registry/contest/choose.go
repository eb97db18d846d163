package contest

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/pithfit/pith/registry"
)

// under ranks every entrant under a noise model that was named, or under constant noise for nil.
func (h *heat) under(model registry.NoiseModel) *Outcome {
	choice := Choice{Noise: idOf(model), Named: model != nil}
	if choice.Noise == registry.ConstantNoise {
		h.fitConstant()
		return h.outcome(choice)
	}
	h.addBenchmarks()
	count := leaders
	if h.data.Len() > manyRows {
		count = 1
	}
	h.try(h.few(registry.ConstantNoise, count), registry.ConstantNoise, []registry.NoiseModel{model}, false)
	h.fitUnder(model)
	choice.Misfit = h.misfit(choice.Noise) > doubtBits
	return h.outcome(choice)
}

// choose ranks every entrant under the noise of the best pair of curve and noise.
func (h *heat) choose() *Outcome {
	var (
		models   []registry.NoiseModel
		certain  bool
		readying sync.WaitGroup
	)
	// The noise models need no fit to get ready, and one formula's search leaves a core idle for much of its time.
	readying.Go(func() {
		if models, certain = h.suited(); h.data.Len() <= manyRows {
			models = h.applicable(models)
		}
	})
	h.fitConstant()
	readying.Wait()
	if h.barred[registry.ConstantNoise] = certain; !certain && h.leavesOnlyRounding() {
		models = nil
	}
	if h.data.Len() > manyRows && len(models) > 0 {
		models = h.shortlist(models, certain)
	}
	leader := h.settle(h.applicable(models), h.fitUnder)
	if leader == "" { // nothing could be fitted, and the reasons are given under the noise that must hold
		leader = registry.ConstantNoise
		if certain && len(models) > 0 {
			h.fitUnder(models[0])
			leader = idOf(models[0])
		}
	}
	if leader != registry.ConstantNoise && h.overclaim() > 0 {
		h.barred[registry.ConstantNoise] = true // its lengths cannot be set beside the others
	}
	return h.outcome(Choice{Noise: leader, Misfit: h.misfit(leader) > doubtBits})
}

// suited lists the noise models that compete besides constant noise, and says whether they shut it out.
func (h *heat) suited() (models []registry.NoiseModel, certain bool) {
	ordered, _ := h.data.InOrder()
	by := map[registry.Suitability][]registry.NoiseModel{}
	for _, model := range h.reg.NoiseModels() {
		if idOf(model) != registry.ConstantNoise {
			degree := model.Suits(ordered)
			by[degree] = append(by[degree], model)
		}
	}
	if models := h.applicable(by[registry.Certain]); len(models) > 0 {
		return models, true
	}
	return by[registry.Plausible], false
}

func (h *heat) applicable(models []registry.NoiseModel) []registry.NoiseModel {
	return slices.DeleteFunc(slices.Clone(models), func(model registry.NoiseModel) bool {
		_, err := registry.NoiseOn(h.data, model)
		return err != nil
	})
}

// settle tries each noise model on a few curves, fits the rest under any that takes the lead, and goes on until
// the lead stays where it is. It returns the id of the leader, or "" if nothing could be fitted.
func (h *heat) settle(models []registry.NoiseModel, fitUnder func(registry.NoiseModel)) string {
	leader, complete := registry.ConstantNoise, map[string]bool{registry.ConstantNoise: true}
	benchmarked := false
	for h.ctx.Err() == nil {
		h.try(h.few(leader, leaders), leader, models, leader == registry.ConstantNoise && !h.barred[leader])
		best := h.leading()
		switch {
		case best == "" && h.barred[registry.ConstantNoise] && len(models) > 0 && !complete[idOf(models[0])]:
			complete[idOf(models[0])] = true
			fitUnder(models[0])
		case best == "":
			return ""
		case best != registry.ConstantNoise && !benchmarked:
			benchmarked = true
			h.addBenchmarks()
		case !complete[best]:
			leader, complete[best] = best, true
			fitUnder(models[slices.IndexFunc(models, func(m registry.NoiseModel) bool { return idOf(m) == best })])
		case !h.ranksAny(best) || h.misfit(best) > misfitBits:
			h.barred[best], leader = true, registry.ConstantNoise
		case best != leader:
			leader = best
		default:
			return leader
		}
	}
	return ""
}

// leading finds the noise of the shortest result so far, or "".
func (h *heat) leading() (noise string) {
	shortest := math.Inf(1)
	for _, id := range h.order {
		bits := h.bits(h.best(id))
		if id == registry.ConstantNoise && len(h.order) > 1 {
			bits += h.overclaim()
		}
		if bits < shortest && !h.barred[id] {
			noise, shortest = id, bits
		}
	}
	return noise
}

// ranksAny reports whether a noise model leaves the user something to see, and not only benchmarks.
func (h *heat) ranksAny(noise string) bool {
	for i, r := range h.results[noise] {
		if r.fitted() && !h.entrants[i].benchmark {
			return true
		}
	}
	return false
}

// leaders is how many of the best curves each noise model is tried on.
const leaders = 5

// few picks the entrants on which to try other noise models: the best under one noise and, unless only one is
// wanted, the best of each small size and the everyday laws, which a wrong noise can bury.
func (h *heat) few(noise string, count int) []int {
	const small = 4
	results := h.of(noise)
	var ranked, few []int
	for i, r := range results {
		if !math.IsInf(h.bits(r), 1) {
			ranked = append(ranked, i)
		}
	}
	slices.SortStableFunc(ranked, func(i, j int) int { return cmp.Compare(h.bits(results[i]), h.bits(results[j])) })
	if count == 1 {
		return ranked[:min(1, len(ranked))]
	}
	sizes := map[int]bool{}
	for place, i := range ranked {
		e, fit := h.entrants[i], results[i].Fit
		size := fit.Summary.FreeParameters()
		leads := count > 0 && (place == 0 || !fit.Collapsed)
		if leads {
			count--
		}
		everyday := e.info.Use.PriceOn(h.data) <= registry.Everyday.PriceOn(h.data)
		if leads || everyday || size <= small && !sizes[size] {
			few, sizes[size] = append(few, i), true
		}
	}
	return few
}

// try refits some entrants, from their fits under one noise, under each model that has not had them yet.
func (h *heat) try(entrants []int, from string, models []registry.NoiseModel, screen bool) {
	var jobs []job
	for _, i := range entrants {
		start := h.of(from)[i]
		untried := slices.DeleteFunc(slices.Clone(models), func(model registry.NoiseModel) bool {
			return h.barred[idOf(model)] || h.of(idOf(model))[i].Candidate != nil
		})
		if screen {
			untried = h.promising(start.Candidate, untried)
		}
		for _, model := range untried {
			jobs = append(jobs, h.trial(i, start, model))
		}
	}
	h.run(jobs, nil)
}
