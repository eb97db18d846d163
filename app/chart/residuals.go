package chart

import (
	"math"
	"slices"

	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/censor"
)

// evenReach is the largest residual, in units of the ordinary noise, that an even axis takes without
// flattening the ordinary rows.
const evenReach = 12

// addResiduals puts a fit's residuals beneath, at the given places.
func (f *Figure) addResiduals(x []float64, fits Fits, fitted []float64) *scatter {
	residuals, label := fits.residuals(fitted)
	if len(f.panels) == 1 {
		f.panels = append(f.panels, panel{y: axis{label: label}, share: 1, layers: []layer{level{ink: inkFaint}}})
	}
	largest := 0.0
	for _, residual := range residuals {
		if vector.IsFinite(residual) {
			largest = max(largest, math.Abs(residual))
		}
	}
	below, points := &f.panels[1], &scatter{x: x, y: residuals, ink: inkPoints, size: 0.8}
	below.y.extent.add(-1.1*largest, 1.1*largest)
	below.layers = slices.Insert(below.layers, len(below.layers)-1, layer(points))
	if outliers := fits.outliers(); len(outliers) > 0 {
		below.layers = append(below.layers, outlierMarks(x, residuals, outliers))
		if largest > evenReach {
			below.y.warp = logFromZero
		}
	}
	return points
}

// residuals are the lead's, scaled so that they look like even and independent noise if curve and noise are right.
func (fits Fits) residuals(fitted []float64) (residuals []float64, label string) {
	data, fit := fits.Data, fits.lead().Fit
	switch {
	case fits.Result == nil:
	case fit.Scatter != nil && fit.Scatter.Model.Info().Remembers:
		return fits.Result.Standardised(fit), "Fresh scatter"
	case fit.Scatter != nil || fits.standardised:
		return fits.Result.Standardised(fit), "Residual, in SDs"
	}
	residuals, label = make([]float64, len(fitted)), "Residual"
	for i, y := range data.Y {
		residuals[i] = y - fitted[i]
		if censor.At(data, i) != censor.Measured {
			residuals[i] = math.NaN()
		} else if data.Sigma != nil {
			residuals[i], label = residuals[i]/data.Sigma[i], "Residual, in SDs"
		}
	}
	return residuals, label
}

// bandsOf gives the bands of one of the fits at any x.
func (fits Fits) bandsOf(fit *registry.Fit) func(x []float64) registry.Bands {
	return func(x []float64) registry.Bands { return fits.bandsAt(fit, [][]float64{x}) }
}

func (fits Fits) bandsAt(fit *registry.Fit, x [][]float64) registry.Bands {
	if fits.Result == nil {
		return fit.Bands(x)
	}
	return fits.Result.Bands(fit, x)
}

// outliers lists the rows that the lead takes for outliers.
func (fits Fits) outliers() []int {
	if fit := fits.lead().Fit; fit != nil && fits.Result != nil {
		return fits.Result.Outliers(fit)
	}
	return nil
}

// addOutliers rings the lead's outliers in the main panel, where the data are at the given places.
func (f *Figure) addOutliers(x []float64, fits Fits) {
	outliers := fits.outliers()
	if len(outliers) == 0 || fits.Means && len(fits.Data.X) == 1 {
		return
	}
	const label = "Outlier"
	marks := outlierMarks(x, fits.Data.Y, outliers)
	f.panels[0].layers = append(f.panels[0].layers, marks)
	if !slices.ContainsFunc(f.keys, func(k key) bool { return k.label == label && k.ink == marks.ink }) {
		f.keys = append(f.keys, key{label: label, mark: marks.mark, ink: marks.ink})
	}
}

// outlierMarks rings some rows more tightly than a selection does, or tints them if they are too many.
func outlierMarks(x, y []float64, rows []int) *scatter {
	marks := &scatter{mark: markRing, ink: inkExcluded, size: 0.72, inert: true}
	if len(rows) > fewPoints {
		marks.mark, marks.size = markDot, 1
	}
	for _, row := range rows {
		marks.x, marks.y = append(marks.x, x[row]), append(marks.y, y[row])
	}
	return marks
}
