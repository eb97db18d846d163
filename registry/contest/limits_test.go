package contest_test

import (
	"math"
	"testing"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/censor"
)

// Taken for values, the limits are a wave of their own, and a far larger one.
func TestLimitsThatSayNothingDoNotLeadTheSearchAstray(t *testing.T) {
	data := scattered(60, 0, 0.3, func(x float64) float64 { return 3 * math.Sin(2*x) })
	sides := make([]censor.Side, data.Len())
	for i := 0; i < data.Len(); i += 4 {
		data.Y[i], sides[i] = 50, censor.Below
	}
	data.Roles = map[registry.Role]registry.Column{censor.Role: censor.Column(sides)}
	fit := asked(data, "constant", "a*sin(b*x+c)+d").Candidates[0].Fit
	if frequency := math.Abs(fit.Theta()[1]); math.Abs(frequency-2) > 0.05 {
		t.Errorf("the frequency is %g, want 2", frequency)
	}
}
