package significance

import (
	"math"

	"gonum.org/v1/gonum/integrate/quad"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/pithfit/pith/models/answer/feature"
)

// Tukey is how many standard errors the intervals between every pair of some groups must extend, if all are to hold
// at once 95% of the time. It is the studentised range over √2, and for two groups Student's t.
func Tukey(groups int, freedom float64) float64 {
	excess := func(errors float64) float64 {
		return studentisedRange(math.Sqrt2*errors, float64(groups), freedom) - 0.95
	}
	if critical, found := (feature.Search{From: 1.9, Step: 0.5, Within: feature.Anywhere()}).Root(excess); found {
		return critical
	}
	return math.NaN()
}

// studentisedRange is the chance that some normal values lie within q of their estimated standard deviation.
func studentisedRange(q, count, freedom float64) float64 {
	const nodes, reach, plenty = 64, 7, 1e5
	normal := distuv.UnitNormal
	within := func(width float64) float64 {
		lowestAt := func(z float64) float64 {
			return count * normal.Prob(z) * math.Pow(normal.CDF(z+width)-normal.CDF(z), count-1)
		}
		return quad.Fixed(lowestAt, -reach, reach, nodes, nil, 0)
	}
	if freedom > plenty {
		return within(q)
	}
	scale := distuv.Chi{K: freedom}
	at := func(logarithm float64) float64 {
		chi := math.Exp(logarithm)
		return chi * scale.Prob(chi) * within(q*chi/math.Sqrt(freedom))
	}
	centre := math.Sqrt(freedom) // these ends leave out about 1e-9
	return quad.Fixed(at, math.Log(centre)-21/freedom-4.5/centre, math.Log(centre+reach), 3*nodes, nil, 0)
}
