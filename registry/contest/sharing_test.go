package contest

import (
	"testing"

	"github.com/pithfit/pith/registry"
)

func TestSharingLeadsOnlyByWhatItHasUnderAnyNoise(t *testing.T) {
	fitted := func(bits float64, level, rate registry.Sharing) []result {
		fit := &registry.Fit{Sharing: []registry.Sharing{level, rate}}
		return []result{{Candidate: &registry.Candidate{Fit: fit, Scores: map[string]registry.Score{"nml": {Bits: bits}}}}}
	}
	s := &selection{judge: "nml", entrants: make([]entrant, 1), order: []string{"constant", "correlated"}}
	s.results = map[string][]result{
		"constant":   fitted(101, registry.Sharing{Lead: 35}, registry.Sharing{Lead: 110}),
		"correlated": fitted(100, registry.Sharing{Shared: true, Lead: 4}, registry.Sharing{Lead: 21}),
	}
	if got := s.withSharingOpposed(0, "correlated").Sharing; got[0].Lead != 1 || got[1].Lead != 21 {
		t.Errorf("the leads are %v, want 1 and 21", got)
	}
	if s.results["correlated"][0].Fit.Sharing[0].Lead != 4 {
		t.Error("the fit that a later contest may use again has changed")
	}
}
