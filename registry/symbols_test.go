package registry_test

import (
	"context"
	"strings"
	"testing"

	"github.com/pithfit/pith/models/sequence"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/scoring"
)

// forBits is a class, and bitsCode a scorer, that know only two symbols and are built on ones that know more.
type (
	forBits  struct{ sequence.Fair }
	bitsCode struct{ scoring.NML }
)

func (forBits) Info() registry.Info { return registry.Info{ID: "bits", Kind: registry.KindSequence} }

func (forBits) Fit(_ context.Context, data *registry.Data) (*registry.Fit, error) {
	n := len(data.Bits)
	return &registry.Fit{Summary: registry.Summary{Sequence: &registry.SequenceSummary{N: n, Plain: n}}}, nil
}

func (bitsCode) Info() registry.ScorerInfo { return registry.ScorerInfo{ID: "bits"} }

func TestPlugInsForTwoSymbolsAreGivenNoMore(t *testing.T) {
	classes, scorers := []registry.Class{forBits{}, sequence.Fair{}}, []registry.Scorer{bitsCode{}, scoring.NML{}}
	die := registry.NewSequence([]byte{0, 2, 1}, []string{"a", "b", "c"})
	ranking, err := registry.Rank(t.Context(), die, classes, scorers, nil)
	if err != nil {
		t.Fatal(err)
	}
	old, fair := ranking.Candidates[0], ranking.Candidates[1]
	if registry.Competes(forBits{}, die) || !strings.Contains(old.Reason, "two symbols, and this one has 3") {
		t.Errorf("the class for bits gave %+v", old)
	}
	if len(fair.Scores) != 1 || !strings.Contains(fair.Unscored["bits"], "more than two symbols") {
		t.Errorf("the scorers gave %+v", fair)
	}
	coin := registry.NewSequence([]byte{0, 1, 1}, []string{"T", "H"})
	if ranking, err = registry.Rank(t.Context(), coin, classes, scorers, nil); err != nil {
		t.Fatal(err)
	}
	if got := ranking.Candidates[0].Scores["bits"].Bits; got != 3 {
		t.Errorf("three tosses take %v bits", got)
	}
}
