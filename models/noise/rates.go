package noise

import (
	"errors"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/censor"
	"github.com/pithfit/pith/registry/exposure"
)

// rates is counted noise about a curve that is a rate: a row's mean count is the curve times its exposure.
type rates struct {
	registry.Noise // of the counts
	exposures      []float64
	typical        float64 // the exposure of a new row
}

func (c Counts) onRates(data *registry.Data) (registry.Noise, error) {
	if censor.Any(data) {
		return nil, errors.New("counts with an exposure cannot be limits")
	}
	events, err := exposure.Counts(data)
	if err != nil {
		return nil, err
	}
	counted, err := c.On(data.WithY(events, nil))
	if err != nil {
		return nil, err
	}
	return rates{counted, exposure.Of(data), median(exposure.Of(data))}, nil
}

func (r rates) means(curve []float64) []float64 {
	return floats.MulTo(make([]float64, len(curve)), curve, r.exposures)
}

func (r rates) Estimate(curve, start []float64) ([]float64, float64) {
	return r.Noise.Estimate(r.means(curve), start)
}

func (r rates) Weigh(curve, values []float64, into *registry.Weights) {
	r.Noise.Weigh(r.means(curve), values, into)
	floats.Div(into.Residual, r.exposures)
	floats.Mul(into.Weight, r.exposures)
}

func (r rates) Bands(values []float64, forecast registry.Forecast) (confidence, prediction []registry.Interval) {
	forecast.Y = floats.ScaleTo(make([]float64, len(forecast.Y)), r.typical, forecast.Y)
	forecast.StdErr = floats.ScaleTo(make([]float64, len(forecast.Y)), r.typical, forecast.StdErr)
	confidence, prediction = r.Noise.Bands(values, forecast)
	for _, band := range [][]registry.Interval{confidence, prediction} {
		for i, counts := range band {
			band[i] = registry.Interval{Low: counts.Low / r.typical, High: counts.High / r.typical}
		}
	}
	return confidence, prediction
}
