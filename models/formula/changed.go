package formula

import (
	"slices"

	"github.com/pithfit/pith/registry"
)

// ValuesWith is a fit's curve at x once its parameters are changed. A plug-in's curve that has no formula
// cannot be changed, and is given as it is.
func ValuesWith(fit *registry.Fit, x [][]float64, change func(parameter int, value float64) float64) []float64 {
	changed := registry.Fit{Formula: fit.Formula, Parameters: slices.Clone(fit.Parameters)}
	for i, p := range fit.Parameters {
		changed.Parameters[i].Value = change(i, p.Value)
	}
	var err error
	if changed.Curve, err = Restore(&changed, len(x)); err != nil {
		return fit.Values(x)
	}
	return changed.Values(x)
}
