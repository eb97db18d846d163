package starts

import (
	"math"
	"slices"

	"github.com/pithfit/pith/models/mechanism/system"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
)

// local is a model in coordinates about some values: θ = knee·sinh(centre + width·v). A step in v multiplies a
// parameter, which straightens the valleys of a mechanism, and the engine's prior on v keeps one that the rows do not
// yet fix from running off.
type local struct {
	model          *system.Model
	knees, centres []float64
	effort         system.Effort
	guide          system.Guide
}

const (
	width = 3 // e-folds in a standard deviation of the prior
	// stride is the most e-folds in a step. A longer one is refused unseen, since it seldom helps and is dear to solve.
	stride = 2.5
)

func (l *local) Parameters() []registry.ModelParameter {
	parameters := slices.Clone(l.model.Parameters())
	for j, p := range parameters {
		parameters[j].Linear = false
		parameters[j].Bounds = registry.Interval{Low: l.coordinate(j, p.Bounds.Low), High: l.coordinate(j, p.Bounds.High)}
	}
	return parameters
}

func (l *local) coordinate(j int, value float64) float64 {
	return (math.Asinh(value/l.knees[j]) - l.centres[j]) / width
}

// values writes the parameters at some coordinates.
func (l *local) values(theta, v []float64) []float64 {
	for j, p := range l.model.Unknowns {
		if theta[j] = max(p.Low, min(p.High, l.knees[j]*math.Sinh(l.centres[j]+width*v[j]))); p.Fixed {
			theta[j] = p.Value
		}
	}
	return theta
}

func (l *local) Bind(x [][]float64) registry.Evaluator {
	evaluate := l.model.BindWith(x, l.effort, l.guide)
	theta, last := make([]float64, len(l.knees)), make([]float64, len(l.knees))
	return func(v []float64, from int, y []float64, slopes [][]float64) {
		for j := 0; slopes == nil && j < len(v); j++ {
			if width*math.Abs(v[j]-last[j]) > stride {
				vector.Fill(y, math.NaN())
				return
			}
		}
		evaluate(l.values(theta, v), from, y, slopes)
		for j, slope := range slopes {
			last[j] = v[j]
			vector.Affine(slope, slope, width*l.knees[j]*math.Cosh(l.centres[j]+width*v[j]), 0)
		}
	}
}
