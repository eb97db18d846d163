package answer

import (
	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/answer/feature"
	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/registry"
)

// Swing is how far a fitted curve strays, between two neighbouring rows, beyond its values at both, as a share of the
// range of y. It is infinite if the curve has a pole there, and 0 if there are several x.
func Swing(data *registry.Data, fit *registry.Fit) (swing float64) {
	if len(data.Predictors()) != 1 {
		return 0
	}
	ordered, _ := data.InOrder()
	for index, run := range engine.Runs(ordered) {
		if run.From == run.To {
			continue
		}
		curve := fit.Group(index).Curve
		swing = max(swing, feature.Swing(func(x, y []float64) { curve.Predict([][]float64{x}, y, nil) }, ordered.X[0][run.From:run.To]))
	}
	if spread := floats.Max(data.Y) - floats.Min(data.Y); spread > 0 {
		return swing / spread
	}
	return 0
}
