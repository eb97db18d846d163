package starts

import (
	"math"

	"github.com/pithfit/pith/models/mechanism/system"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
)

// fenced is a model that has no value where a parameter is above its ceiling. A step that is too quick for the rows to
// resolve, such as a fast equilibrium, fits a little better the quicker it is. A descent would follow it until the
// rates were lost in rounding, and leave a profile no room to show that there is no limit.
type fenced struct {
	*system.Model
	ceilings []float64
}

// fence lets each rate become far quicker than it is, and than the rows resolve.
func (w *drawer) fence(model *system.Model, theta []float64) fenced {
	const room = 100
	ceilings := make([]float64, len(theta))
	for j, own := range w.scales {
		if ceilings[j] = math.Inf(1); own.isRate() {
			ceilings[j] = room * max(math.Abs(theta[j]), math.Exp(own.log-own.power*w.reach))
		}
	}
	return fenced{model, ceilings}
}

func (f fenced) Bind(x [][]float64) registry.Evaluator {
	evaluate := f.Model.Bind(x)
	return func(theta []float64, from int, y []float64, slopes [][]float64) {
		for j, ceiling := range f.ceilings {
			if slopes == nil && math.Abs(theta[j]) > ceiling {
				vector.Fill(y, math.NaN())
				return
			}
		}
		evaluate(theta, from, y, slopes)
	}
}
