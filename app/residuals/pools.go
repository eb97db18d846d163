package residuals

import (
	"math"
	"slices"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/exposure"
	"github.com/pithfit/pith/registry/scatter"
	"github.com/pithfit/pith/registry/series"
)

// leastPoolVariance is the variance, in counts, at which a sum of counts is near enough Gaussian to be tested.
const leastPoolVariance = 3

// pools is the residuals of counted data, summed over neighbours until each sum could be Gaussian. One yes or no
// says too little alone, and its residual follows the curve whether or not the curve is right.
type pools struct {
	places    []float64 // of each pool along x or, with several x, along the fitted value
	residuals []float64 // of variance 1
}

func pooledCounts(data *registry.Data, fit *registry.Fit) pools {
	ordered, _ := data.InOrder()
	curve := fit.Values(ordered.X)
	weights := scatter.Complete(fit.Scatter, curve)
	if weights.Memory != nil {
		toIncrements(weights, curve)
	}
	along, totals := examined(ordered.X[0]), examined(ordered.OutOf)
	if exposures := exposure.Of(ordered); exposures != nil {
		totals = examined(exposures)
	}
	residuals, precisions := examined(weights.Residual), examined(weights.Weight)
	if series.Has(data) {
		along = examined(series.EndToEnd(ordered.X))
	} else if len(data.X) > 1 {
		along = examined(curve)
	}
	var p pools
	var sum, variance float64
	for _, run := range equalRuns(along) {
		// Rows at one place are pooled in no order of the file's, which may be that of y.
		isLarge := func(row int) bool { return countVariance(precisions, totals, row) >= leastPoolVariance }
		separate := !slices.ContainsFunc(run, func(row int) bool { return !isLarge(row) })
		for i, row := range run {
			sum += residuals[row] * totalAt(totals, row)
			variance += countVariance(precisions, totals, row)
			if variance >= leastPoolVariance && (separate || i == len(run)-1) {
				p.places, p.residuals = append(p.places, along[row]), append(p.residuals, sum/math.Sqrt(variance))
				sum, variance = 0, 0
			}
		}
	}
	return p
}

// toIncrements turns the weights of a running total into those of the events in each row.
func toIncrements(w *registry.Weights, curve []float64) {
	scatter.Whiten(w, w.Residual, 0, 0)
	for i, memory := range w.Memory {
		rise := curve[i]
		if memory > 0 {
			rise -= curve[i-1]
		}
		// A count whose mean is so many of its deviations has that deviation itself.
		deviation := max(rise, 0) * w.Weight[i] / math.Sqrt((1-memory)*(1+memory))
		w.Residual[i], w.Weight[i] = w.Residual[i]*deviation, 1/deviation
	}
}

func totalAt(totals []float64, row int) float64 {
	if totals == nil {
		return 1
	}
	return totals[row]
}

func countVariance(precisions, totals []float64, row int) float64 {
	deviation := totalAt(totals, row) / precisions[row]
	return deviation * deviation
}

func (p pools) isPatterned(fit *registry.Fit) bool {
	groups := pool(equalRuns(p.places), p.residuals)
	return len(groups) > 0 && patterned(groups, fit.Summary.Curve.P, nil, alarmLevel, false)
}
