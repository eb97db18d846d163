package contest

import (
	"fmt"
	"math"
	"slices"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/cutoff"
	"github.com/pithfit/pith/registry/rowset"
)

// Most classes are hopeless under any noise. One that nobody named is given a cutoff, so that its descent can stop
// early, and on very many rows it must first keep up on a sample.

// farBits is how far behind a curve must be to count for nothing under any code. It is twice [AllowedBits].
const farBits = 2 * AllowedBits

// leader finds the shortest result under a noise that is not a benchmark's. It is empty if there is none.
func (s *selection) leader(noise string) (leader result) {
	for i, r := range s.results[noise] {
		if !s.entrants[i].benchmark && s.bits(r) < s.bits(leader) {
			leader = r
		}
	}
	return leader
}

// merit is −Inf for a result that is no scored curve.
func (s *selection) merit(r result) float64 {
	if math.IsInf(s.bits(r), 1) || r.Fit.Summary.Curve == nil {
		return math.Inf(-1)
	}
	return cutoff.Merit(s.data, r.Fit, r.Scores[s.judge])
}

// wanted is the merit below which a fit is far behind the leader under a noise.
func (s *selection) wanted(noise string) float64 {
	behind := float64(farBits)
	if noise == registry.ConstantNoise {
		behind += s.overclaim()
	}
	return s.merit(s.leader(noise)) - behind*math.Ln2
}

// bar rules out a noise. Trials that stopped early may have been measured against it, so they are forgotten.
func (s *selection) bar(noise string) {
	s.barred[noise] = true
	for _, results := range s.results {
		for i, r := range results {
			if r.behind && !r.searched {
				results[i] = result{}
			}
		}
	}
}

// A sample of pilotRows is worth a contest of its own once there are leastForPilot.
const (
	pilotRows     = 2048
	leastForPilot = 16 * pilotRows
)

// eliminated gives, by id, the reason why each hopeless class is not to be fitted to very many rows under a noise.
func (s *selection) eliminated(model registry.NoiseModel) map[string]error {
	noise := idOf(model)
	if _, held := s.pilots[noise]; !held && s.data.Len() >= leastForPilot && s.data.Groups == nil {
		s.pilots[noise] = s.pilot(model)
	}
	return s.pilots[noise]
}

// pilot holds the contest under a noise on a sample of the rows. It goes by likelihood and not by bits, since the
// other rows may repay any parameter. The sample may miss a narrow feature, so a class must also be behind on all the
// rows by least squares, if that is known. The best few go on in any case, and so does the constant.
func (s *selection) pilot(model registry.NoiseModel) map[string]error {
	var entries []Entry
	for _, e := range s.entrants {
		if !e.benchmark {
			entries = append(entries, Entry{e.class, e.named})
		}
	}
	if !slices.ContainsFunc(s.entrants, func(e entrant) bool { return !e.named }) {
		return nil
	}
	ordered, _ := s.data.InOrder()
	small := newSelection(s.ctx, s.reg, ordered.Subset(rowset.Stratified(ordered.Len(), pilotRows)), entries)
	if len(small.applicable([]registry.NoiseModel{model})) == 0 {
		return nil
	}
	small.fitNamed(model)
	results, leader := small.of(idOf(model)), small.leader(idOf(model))
	if !leader.fitted() || s.ctx.Err() != nil {
		return nil
	}
	finalists := small.ranked(idOf(model))
	finalists = finalists[:min(len(finalists), leaders)]
	reasons := map[string]error{}
	for i, r := range results {
		e := small.entrants[i]
		plainGap := s.gap(s.find(leader.Info.ID, registry.ConstantNoise), s.find(e.info.ID, registry.ConstantNoise))
		switch gap := small.gap(leader, r); {
		case e.named || e.info.ID == registry.ConstantID || slices.Contains(finalists, i) || plainGap <= farBits:
		case gap > farBits:
			reasons[e.info.ID] = fmt.Errorf("was %.0f bits behind on %d of the rows", gap, small.data.Len())
		case !r.fitted() && plainGap > farBits:
			reasons[e.info.ID] = fmt.Errorf("on %d of the rows, it %s", small.data.Len(), r.Reason)
		}
	}
	return reasons
}

// gap is the bits by which one result is likelier than another, or NaN if either has no fit.
func (s *selection) gap(a, b result) float64 {
	if !a.fitted() || !b.fitted() {
		return math.NaN()
	}
	return (cutoff.LogLikelihood(s.data, a.Fit) - cutoff.LogLikelihood(s.data, b.Fit)) / math.Ln2
}
