package contest_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/odr"
)

// The rows of one standard share a true y wherever their x is measured, which looks like a step in the curve.
func TestWithErrorsInXLevelsAreNoStepsInTheCurve(t *testing.T) {
	const rows, levels, yBar = 150, 6, 0.3
	line := func(x float64) float64 { return 1 + 2*x }
	for name, c := range map[string]struct {
		curve  func(float64) float64
		xBar   float64
		winner string
	}{
		"apart":       {line, 0.3, "poly:1"},
		"overlapping": {line, 0.7, "poly:1"},
		"a true ramp": {func(x float64) float64 { return line(min(max(x, 3), 7)) }, 0.3, "ramp"},
	} {
		t.Run(name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(1, 25))
			x, y := make([]float64, rows), make([]float64, rows)
			for i := range x {
				at := float64(2 * (i % levels))
				x[i], y[i] = at+c.xBar*random.NormFloat64(), c.curve(at)+yBar*random.NormFloat64()
			}
			data := &registry.Data{
				X: [][]float64{x}, Y: y, Sigma: slices.Repeat([]float64{yBar}, rows),
				Roles: map[registry.Role]registry.Column{odr.Role: {Values: slices.Repeat([]float64{c.xBar}, rows)}},
			}
			wantWinner(t, asked(data, "known", "poly:1 ramp sine-trend"), c.winner, "known")
		})
	}
}
