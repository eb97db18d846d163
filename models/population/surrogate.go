package population

import (
	"math"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
)

// Surrogate returns a small least-squares problem that has a fit's likelihood in its typical values, for their
// profiles: a parabola in each value or, if it is relative, in its logarithm. Its fit has a model of all the fit's
// parameters, or none if one of them is not determined.
func Surrogate(fit *registry.Fit) (*registry.Data, *registry.Fit) {
	own, summary := *fit, *fit.Summary.Curve
	summary.N, summary.Reach = int(fit.Scatter.Rows), 1
	summary.RSS = float64(summary.N - summary.P)
	own.Summary.Curve, own.Scatter, own.Model = &summary, nil, nil
	model := fit.Group(0).Model
	if model == nil || summary.P == 0 {
		return nil, &own
	}
	p, described, spreads := parabola{centre: fit.Theta()}, model.Parameters(), Of(fit).Spreads
	var root []float64
	for i, at := 0, 0; i < len(fit.Parameters); i++ {
		parameter := fit.Parameters[i]
		if name := described[at].Name; parameter.Name != name && !strings.HasPrefix(parameter.Name, name+"[") {
			at++
		}
		p.parameters, p.relative = append(p.parameters, described[at]), append(p.relative, spreads[at].Relative)
		if !parameter.Fixed {
			p.free, p.errors = append(p.free, i), append(p.errors, parameter.StdErr)
			root = append(root, floats.ScaleTo(make([]float64, summary.P), 1/parameter.StdErr, fit.Root[i])...)
		}
	}
	if !vector.Finite(root) || p.whitening.Inverse(mat.NewDense(summary.P, summary.P, root)) != nil {
		return nil, &own
	}
	x := make([]float64, summary.P)
	for row := range x {
		x[row] = float64(row)
	}
	own.Model, own.Curve = &p, &engine.Curve{Model: &p, Theta: p.centre, Root: fit.Root}
	return &registry.Data{X: [][]float64{x}, Y: make([]float64, summary.P)}, &own
}

// parabola is the whitened distance from some values. x is the number of an axis.
type parabola struct {
	parameters []registry.ModelParameter
	relative   []bool
	centre     []float64

	free      []int
	errors    []float64
	whitening mat.Dense // of the free values, each over its error
}

func (p *parabola) Parameters() []registry.ModelParameter { return p.parameters }

func (p *parabola) Bind(x [][]float64) registry.Evaluator {
	return func(theta []float64, from int, y []float64, slopes [][]float64) {
		clear(y)
		for j, i := range p.free {
			distance, rate := theta[i]-p.centre[i], 1.0
			if p.relative[i] {
				distance, rate = p.centre[i]*math.Log(theta[i]/p.centre[i]), p.centre[i]/theta[i]
			}
			for row := range y {
				share := p.whitening.At(int(x[0][from+row]), j) / p.errors[j]
				y[row] += share * distance
				if slopes != nil {
					slopes[i][row] = share * rate
				}
			}
		}
	}
}
