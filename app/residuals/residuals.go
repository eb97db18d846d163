// Package residuals tests whether what a fit leaves is the noise that it claims. docs/methods/verdict.md has the tests.
package residuals

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/censor"
	"github.com/pithfit/pith/registry/odr"
	"github.com/pithfit/pith/registry/scatter"
	"github.com/pithfit/pith/registry/series"
)

// Diagnosis is what is wrong with the residuals of a fit, once its noise has been allowed for.
type Diagnosis struct {
	Structure bool // they follow x
	Growth    bool // their size follows y
	Excess    bool // they are larger than a noise of known size allows
}

// Diagnose examines the residuals of a curve that was fitted to data.
func Diagnose(data *registry.Data, fit *registry.Fit) Diagnosis {
	type key struct{ fit *registry.Fit }
	return registry.Shared(data, key{fit}, func() Diagnosis {
		if fit.Scatter != nil && fit.Scatter.Model.Info().Discrete {
			pools := pooledCounts(data, fit)
			return Diagnosis{Excess: exceeds(fit, pools.residuals), Structure: pools.isPatterned(fit)}
		}
		w := whitenedOf(data, fit)
		d := Diagnosis{Excess: exceeds(fit, w.residuals)}
		w = w.scaled()
		d.Growth = grows(w.fitted, w.residuals)
		d.Structure = w.patterned(fit, d.Growth) || len(data.X) == 1 && outliersCluster(data, fit)
		// Uneven noise can grow to cover a feature that the curve has missed. The plain residuals still show it.
		if fit.Scatter != nil && !fit.Scatter.Model.Info().Remembers && !d.Structure && !censor.Any(data) && odr.Bars(data) == nil {
			d.Structure = plainOf(data, fit).scaled().patterned(fit, true)
		}
		return d
	})
}

// whitened is the rows that are examined, with residuals that should be independent and of one size.
type whitened struct {
	x                 [][]float64
	inTracks          bool // the x after the first only tell curves in time apart
	fitted, residuals []float64
	whiten            func(values []float64) // for a change in the curve, if every row is examined
}

func whitenedOf(data *registry.Data, fit *registry.Fit) whitened {
	if fit.Scatter != nil {
		ordered, _ := data.InOrder()
		curve := fit.Values(ordered.X)
		weights := scatter.Complete(fit.Scatter, curve)
		whiten := func(values []float64) { scatter.Whiten(weights, values, 0, 0) }
		whiten(weights.Residual)
		x := ordered.X
		if feet := odr.FeetOf(fit.Scatter); feet != nil { // a residual shares its error with the measured x, and not with its foot
			x = append([][]float64{feet.X}, x[1:]...)
			floats.Add(curve, feet.Rise)
		}
		return whitened{convert.Each(x, examined), series.Has(data), examined(curve), examined(weights.Residual), whiten}
	}
	return plainOf(data, fit)
}

// plainOf allows for nothing but the error bars.
func plainOf(data *registry.Data, fit *registry.Fit) whitened {
	w, sigma := whitened{x: convert.Each(data.X, examined), inTracks: series.Has(data)}, examined(data.Sigma)
	w.whiten = func(values []float64) {
		if sigma != nil {
			floats.Div(values, sigma)
		}
	}
	w.fitted = fit.Values(w.x)
	w.residuals = floats.SubTo(make([]float64, len(w.fitted)), examined(data.Y), w.fitted)
	w.whiten(w.residuals)
	return w
}

// scaled makes the largest residual 1, so that fourth powers do not overflow.
func (w whitened) scaled() whitened {
	w.residuals = floats.ScaleTo(make([]float64, len(w.residuals)), 1/floats.Norm(w.residuals, math.Inf(1)), w.residuals)
	return w
}

func (w whitened) patterned(fit *registry.Fit, unevenNoise bool) bool {
	if along := w.x[0]; len(w.x) == 1 || w.inTracks {
		if w.inTracks {
			along = series.EndToEnd(w.x)
		}
		runs := equalRuns(along)
		return patterned(pool(runs, w.residuals), fit.Summary.Curve.P, w.absorbed(fit, runs), alarmLevel, unevenNoise)
	}
	// Along any one of several x, the parameters take up an unknown share of the pattern. Counting none
	// errs towards silence.
	return slices.ContainsFunc(append(w.x, w.fitted), func(along []float64) bool {
		return patterned(pool(equalRuns(along), w.residuals), 0, nil, alarmLevel/float64(len(w.x)+1), unevenNoise)
	})
}

// exactRows is the most rows at which a few parameters make any difference to the test of neighbours.
const exactRows = 500

// absorbed returns orthonormal axes, over the runs of equal x, of the ways in which the parameters move the
// curve. The fit has taken these out of the residuals. If they are those of a fast wave, what is left is
// smoother than noise, and would pass for structure.
func (w whitened) absorbed(fit *registry.Fit, runs [][]int) (axes [][]float64) {
	if len(w.fitted) > exactRows || len(fit.Root) == 0 {
		return nil
	}
	// A column of Root is one standard error long, and moves the curve at right angles to the others.
	moved := func(column int, by float64) []float64 {
		return formula.ValuesWith(fit, w.x, func(i int, value float64) float64 { return value + by*fit.Root[i][column] })
	}
	for column := range fit.Root[0] {
		change := moved(column, 0.01)
		floats.Sub(change, moved(column, -0.01))
		w.whiten(change)
		axis := convert.Each(pool(runs, change), group.standard)
		whole := floats.Norm(axis, 2)
		for _, earlier := range axes {
			floats.AddScaled(axis, -floats.Dot(axis, earlier), earlier)
		}
		if left := floats.Norm(axis, 2); left > 1e-3*whole {
			axes = append(axes, floats.ScaleTo(axis, 1/left, axis))
		}
	}
	return axes
}

// Past examinedRuns × runLength rows, evenly spaced runs of rows are examined in place of all. Runs keep
// neighbours together, which is where a fast wave shows, and are enough to see leastShare.
const (
	examinedRuns = 512
	runLength    = 64
)

func examined(column []float64) []float64 {
	if len(column) <= examinedRuns*runLength {
		return column
	}
	runs := make([]float64, 0, examinedRuns*runLength)
	for run := range int64(examinedRuns) {
		start := run * int64(len(column)-runLength) / (examinedRuns - 1)
		runs = append(runs, column[start:start+runLength]...)
	}
	return runs
}

// exceeds is Pearson's χ² test, for a noise whose size is not estimated.
func exceeds(fit *registry.Fit, residuals []float64) bool {
	const leastExcess = 1.5 // of the variance
	if fit.Scatter == nil || !math.IsInf(fit.Scatter.Rows, 1) {
		return false
	}
	squares, freedom := floats.Dot(residuals, residuals), float64(len(residuals)-fit.Summary.Curve.P)
	return freedom >= 1 && squares > leastExcess*freedom && distuv.ChiSquared{K: freedom}.Survival(squares) < alarmLevel
}

// outliersCluster reports whether outliers lie next to each other, on one side of the curve, more often than
// chance would have it. They are then a feature that the curve has missed.
func outliersCluster(data *registry.Data, fit *registry.Fit) bool {
	const leastShare = 0.25 // of the outliers that follow another
	rows := scatter.Outliers(fit, data)
	if len(rows) < 3 {
		return false
	}
	ordered, _ := data.InOrder()
	x := convert.Each(rows, func(row int) float64 { return ordered.X[0][row] })
	curve := fit.Values([][]float64{x})
	isAbove := func(i int) bool { return ordered.Y[rows[i]] > curve[i] }
	pairs, count := 0.0, float64(len(rows)-1)
	for i := 1; i < len(rows); i++ {
		if rows[i] == rows[i-1]+1 && isAbove(i) == isAbove(i-1) {
			pairs++
		}
	}
	chance := distuv.Binomial{N: count, P: count / float64(data.Len()-1)}
	return pairs >= leastShare*count && chance.Survival(pairs-1) < alarmLevel
}
