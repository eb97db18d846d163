package analysis

import (
	"math"

	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/contest"
	"github.com/pithfit/pith/registry/scatter"
)

// Bands returns a fit's curve and 95% bands at the rows of x. If the data allow the fit, its bands take in every
// other curve that they allow.
func (r *Result) Bands(fit *registry.Fit, x [][]float64) registry.Bands {
	if r.part != nil {
		return r.part.bands(x)
	}
	bands := scatter.Bands(fit, r.Data, x)
	weight, rivals := r.contenders(fit, 0)
	if len(rivals) == 0 {
		return bands
	}
	theirs := convert.Each(rivals, func(rival contest.Contender) registry.Bands { return scatter.Bands(rival.Fit, r.Data, x) })
	discrete := fit.Scatter != nil && fit.Scatter.Model.Info().Discrete
	logarithmic := fit.Scatter != nil && fit.Scatter.Model.Info().Logarithmic
	var curves, readings []contest.Component
	for row, y := range bands.Y {
		curves, readings = curves[:0], readings[:0]
		for i, b := range theirs {
			if vector.IsFinite(b.Y[row]) && vector.IsFinite(b.New[row].High-b.New[row].Low) {
				if logarithmic {
					b.Curve[row].High = straightened(b.Y[row], b.Curve[row].High, bands.Curve[row].High/y)
					b.New[row].High = straightened(b.Y[row], b.New[row].High, bands.New[row].High/y)
				}
				curves = append(curves, bandComponent(b.Y[row], b.Curve[row], rivals[i].Weight))
				readings = append(readings, bandComponent(b.Y[row], b.New[row], rivals[i].Weight))
			}
		}
		curve := contest.Average(bandComponent(y, bands.Curve[row], weight), curves)
		reading := contest.Average(bandComponent(y, bands.New[row], weight), readings)
		if discrete {
			reading = nearestEnds(reading, bands.New[row], readings)
		}
		bands.Curve[row], bands.Confidence[row] = curve, (curve.High-curve.Low)/2
		bands.New[row], bands.Prediction[row] = reading, (reading.High-reading.Low)/2
	}
	return bands
}

// straightened is the upper end of a rival's band on a log scale. That is y·exp(error/y), which grows without bound as
// a curve nears zero, however small its error. So past a factor of e, or the shown curve's factor if that is larger, the
// exponential goes on along its tangent.
func straightened(y, high, shownFactor float64) float64 {
	factor := max(math.E, shownFactor)
	if high > y*factor {
		return y * factor * (1 + math.Log(high/(y*factor)))
	}
	return high
}

// bandComponent centres a band on its curve, unless it lies to one side of it, as it may under correlated noise.
func bandComponent(y float64, band registry.Interval, weight float64) contest.Component {
	if !band.Holds(y) {
		y = (band.Low + band.High) / 2
	}
	return contest.Component{Value: y, Interval: band, Weight: weight}
}

// nearestEnds moves each end of an average to the nearest that one of its curves has, so that it is a value that
// a count can take.
func nearestEnds(average, own registry.Interval, rivals []contest.Component) registry.Interval {
	nearest := own
	for _, rival := range rivals {
		if math.Abs(rival.Low-average.Low) < math.Abs(nearest.Low-average.Low) {
			nearest.Low = rival.Low
		}
		if math.Abs(rival.High-average.High) < math.Abs(nearest.High-average.High) {
			nearest.High = rival.High
		}
	}
	return nearest
}
