package noise

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/odr"
)

// Known is y = f + σᵢε, with each σᵢ exactly the row's error bar. Nothing about it is estimated, so standard
// errors are not rescaled by the reduced χ².
type Known struct{}

// Info describes the model.
func (Known) Info() registry.NoiseInfo {
	return registry.NoiseInfo{
		ID: "known", Name: "Known", Price: knownPrice,
		About: "Each error bar is its row's standard deviation, and not just a relative weight.",
	}
}

// Suits accepts data with error bars.
func (Known) Suits(data *registry.Data) registry.Suitability { return plausibleIf(data.Sigma != nil) }

// On refuses data with no error bars.
func (Known) On(data *registry.Data) (registry.Noise, error) {
	if data.Sigma == nil {
		return nil, errors.New("it needs error bars, and these data have none")
	}
	if odr.Bars(data) != nil {
		return newOrthogonal(data, true)
	}
	return withLimits(data, known{measured{y: data.Y, bars: data.Sigma, typicalBar: 1}, median(data.Sigma)}), nil
}

// Draw makes data with the error bars of clean or, if it has none, with bars of the given size.
func (Known) Draw(random *rand.Rand, clean *registry.Data, size float64) ([]float64, error) {
	if clean.Sigma == nil {
		return Constant{}.Draw(random, clean, size)
	}
	return drawn(clean, func(row int, f float64) float64 { return f + clean.Sigma[row]*random.NormFloat64() }), nil
}

type known struct {
	measured
	typical float64
}

func (known) Range() registry.Interval { return anyValue() }

func (k known) Estimate(curve, _ []float64) ([]float64, float64) {
	sum := 0.0
	for i, f := range curve {
		sum += logGaussian(k.y[i]-f, k.bars[i])
	}
	return nil, sum
}

func (k known) Weigh(curve, _ []float64, into *registry.Weights) {
	k.weighEvenly(curve, into, 1)
	into.Rows = math.Inf(1)
}

func (k known) Bands(_ []float64, forecast registry.Forecast) (confidence, prediction []registry.Interval) {
	if forecast.Bars == nil {
		forecast.Bars = slices.Repeat([]float64{k.typical}, len(forecast.Y))
	}
	return k.gaussianBands(forecast, func(int) float64 { return 1 })
}

func (known) Describe([]float64) string { return "is the size that the error bars say" }
