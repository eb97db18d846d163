package engine

import (
	"math"

	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
)

// ModelOf returns a fit's model, or nil if it has none.
func ModelOf(fit *registry.Fit) registry.Model {
	curve, ok := fit.Curve.(registry.Adjustable)
	if fit.Model != nil || !ok {
		return fit.Model
	}
	model := adjustable{Adjustable: curve}
	model.Measured, _ = fit.Curve.(registry.Measured)
	low, high := curve.Bounds()
	for i, p := range fit.Parameters {
		bounds := registry.Interval{Low: low[i], High: high[i]}
		model.parameters = append(model.parameters, registry.ModelParameter{Name: p.Name, Bounds: bounds, Fixed: p.Fixed})
	}
	return model
}

type adjustable struct {
	registry.Adjustable
	registry.Measured
	parameters []registry.ModelParameter
}

func (a adjustable) Parameters() []registry.ModelParameter { return a.parameters }

func (a adjustable) Bind(x [][]float64) registry.Evaluator {
	return func(theta []float64, from int, y []float64, slopes [][]float64) {
		a.Adjust(theta, leastsq.Rows(nil, x, from, from+len(y)), y, slopes)
	}
}

func (a adjustable) Measures() []registry.Measure {
	if a.Measured == nil {
		return nil
	}
	return a.Measured.Measures()
}

// Curve is a model with values, as a [registry.Curve].
type Curve struct {
	Model registry.Model
	Theta []float64
	Root  [][]float64 // a covariance factor of Theta, or nil
}

// Predict gives the values, and their standard errors to first order.
func (c *Curve) Predict(x [][]float64, y, stderr []float64) {
	var memory Scratch
	evaluate := c.Model.Bind(x)
	for from := 0; from < len(y); from += leastsq.BlockRows {
		to := min(from+leastsq.BlockRows, len(y))
		if stderr == nil {
			evaluate(c.Theta, from, y[from:to], nil)
			continue
		}
		slopes := memory.Columns(len(c.Theta), to-from)
		evaluate(c.Theta, from, y[from:to], slopes)
		leastsq.Propagate(stderr[from:to], slopes, c.Root)
	}
	if vector.Finite(y) {
		return
	}
	for i, v := range y {
		if math.IsInf(v, 0) {
			y[i] = math.NaN()
		}
	}
}
