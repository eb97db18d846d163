package joint_test

import (
	"math"
	"testing"

	"github.com/pithfit/pith/models/joint"
)

// One group starts at 100 and the others at 70. A noise that wanders can take that up for about as many bits.
func TestNoiseThatWandersDoesNotShowThatGroupsShareALevel(t *testing.T) {
	shared := 0
	for seed := range uint64(12) {
		random := seeded(seed)
		data := grouped(3, steps(16, 1), func(group int, x float64) float64 {
			return []float64{100, 70, 70}[group] * math.Exp(-[]float64{0.3, 0.3, 0.15}[group]*x+0.055*random.NormFloat64())
		})
		level := best(t, data, "exponential", "", joint.Sharing{}).Sharing[0]
		if !level.Shared {
			continue
		}
		shared++
		if own := best(t, data, "exponential", "lognormal+correlated", joint.Sharing{}).Sharing[0]; level.Lead > own.Lead {
			t.Errorf("seed %d: more rivals lengthen the lead from %.1f to %.1f", seed, own.Lead, level.Lead)
		}
		t.Log(seed, level.Lead)
	}
	if shared == 0 {
		t.Error("no seed shares the level")
	}
}
