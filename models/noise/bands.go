package noise

import (
	"math"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/student"
)

// tail is the chance of falling beyond one side of a band.
const tail = 0.025

// reach is how many standard deviations a band extends on each side.
func reach(forecast registry.Forecast) float64 { return student.Reach(forecast.Freedom) }

func about(centre, halfWidth float64) registry.Interval {
	return registry.Interval{Low: centre - halfWidth, High: centre + halfWidth}
}

// gaussianBands are the bands of Gaussian noise, given its most likely deviation at each row of the forecast if
// that had a typical bar.
func (m measured) gaussianBands(forecast registry.Forecast, deviation func(row int) float64) (confidence, prediction []registry.Interval) {
	t, correction := reach(forecast), math.Sqrt(forecast.Inflation)
	for i, y := range forecast.Y {
		stderr := forecast.StdErr[i]
		confidence = append(confidence, about(y, t*stderr))
		prediction = append(prediction, about(y, t*math.Hypot(stderr, correction*deviation(i)*m.newBar(forecast, i))))
	}
	return confidence, prediction
}

// quantile finds, by bisection, where an ascending function on an interval reaches a level.
func quantile(cdf func(float64) float64, level float64, within registry.Interval) float64 {
	for range 40 {
		if middle := (within.Low + within.High) / 2; cdf(middle) < level {
			within.Low = middle
		} else {
			within.High = middle
		}
	}
	return within.High
}

// wholeQuantile is the least whole number, from 0 to most, at which an ascending function reaches a level.
func wholeQuantile(cdf func(float64) float64, level, most float64) float64 {
	below := -1.0
	for range 64 {
		middle := math.Floor((below + most) / 2)
		if middle <= below {
			break
		}
		if cdf(middle) < level {
			below = middle
		} else {
			most = middle
		}
	}
	return most
}

func undefined() registry.Interval { return registry.Interval{Low: math.NaN(), High: math.NaN()} }
