package contest_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/odr"
)

// Rows that are measured past the end of a design have the y of its end, which looks like a curve that levels off.
func TestWithErrorsInXTheEndOfADesignIsNoBendInTheCurve(t *testing.T) {
	const rows, bar = 4000, 0.2
	for name, place := range map[string]func(u float64) float64{
		"even":        func(u float64) float64 { return 10 * u },
		"logarithmic": func(u float64) float64 { return 0.3 * math.Pow(30, u) },
	} {
		t.Run(name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(1, 25))
			x, y, bars := make([]float64, rows), make([]float64, rows), make([]float64, rows)
			for i := range x {
				at := place(random.Float64())
				x[i], y[i], bars[i] = at+bar*random.NormFloat64(), 10*math.Exp(-0.4*at)+0.1*random.NormFloat64(), bar
			}
			data := &registry.Data{X: [][]float64{x}, Y: y, Roles: map[registry.Role]registry.Column{odr.Role: {Values: bars}}}
			wantWinner(t, asked(data, "", "exponential richards laplace"), "exponential", "constant")
		})
	}
}
