package noise

import (
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/pithfit/pith/registry"
)

// Proportional is y = f·(1 + σε). It is fitted by reweighting with 1/f, as a gamma regression is.
type Proportional struct{}

// Info describes the model.
func (Proportional) Info() registry.NoiseInfo {
	return registry.NoiseInfo{
		ID: "proportional", Name: "Proportional", Parameters: []string{"share"}, Price: usualPrice,
		About: "A fixed percentage of y, as from pipetting or an amplifier's gain.", Quasi: true,
	}
}

// Suits accepts any data to which the model applies.
func (Proportional) Suits(*registry.Data) registry.Suitability { return registry.Plausible }

// On refuses a y that is zero or changes sign.
func (Proportional) On(data *registry.Data) (registry.Noise, error) {
	sign := math.Copysign(1, middleOf(sortedY(data)))
	for i, y := range data.Y {
		if sign*y <= 0 {
			return nil, fmt.Errorf("y must keep to one side of 0, and %s has %g", data.RowName(i), y)
		}
	}
	return withLimits(data, proportional{growing{measured: newRelative(data), sign: sign, unit: 1}}), nil
}

// Draw makes data.
func (Proportional) Draw(random *rand.Rand, clean *registry.Data, size float64) ([]float64, error) {
	return drawn(clean, func(_ int, f float64) float64 { return f * (1 + size*random.NormFloat64()) }), nil
}

// proportional is growing noise with an exponent of 1.
type proportional struct{ growing }

func (p proportional) Estimate(curve, _ []float64) ([]float64, float64) {
	logHeights := p.logHeights(curve)
	if logHeights == nil {
		return []float64{1}, impossible()
	}
	sigma, logLikelihood := p.scale(curve, logHeights, 1)
	return []float64{sigma}, logLikelihood
}

func (p proportional) Weigh(curve, values []float64, into *registry.Weights) {
	p.growing.Weigh(curve, []float64{values[0], 1}, into)
}

func (p proportional) Bands(values []float64, forecast registry.Forecast) (confidence, prediction []registry.Interval) {
	return p.gaussianBands(forecast, func(row int) float64 { return values[0] * math.Abs(forecast.Y[row]) })
}

func (proportional) Describe(values []float64) string {
	return fmt.Sprintf("is proportional to y, about %s of it", percent(values[0]))
}
