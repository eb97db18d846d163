package noise

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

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

// Suits accepts a y of both signs only if it runs far from its usual size, as a ratio does. One that merely passes
// through zero would be given no noise there.
func (Proportional) Suits(data *registry.Data) registry.Suitability {
	const far = 10
	if !takesBothSigns(data.Y) {
		return registry.Plausible
	}
	sizes := magnitudes(data.Y)
	return plausibleIf(floats.Max(sizes) > far*median(sizes))
}

// On refuses a y that is zero.
func (Proportional) On(data *registry.Data) (registry.Noise, error) {
	if row := slices.Index(data.Y, 0); row >= 0 {
		return nil, fmt.Errorf("y must not be 0, as it is in %s", data.RowName(row))
	}
	noise := proportional{growing{measured: newRelative(data), sign: math.Copysign(1, data.Y[0]), unit: 1}}
	if !takesBothSigns(data.Y) {
		return withLimits(data, noise), nil
	}
	noise.y, noise.sign = magnitudes(data.Y), 1
	return eitherSign{noise, data.Y}, nil
}

func takesBothSigns(y []float64) bool { return floats.Min(y) < 0 && floats.Max(y) > 0 }

func magnitudes(y []float64) []float64 { return timesSignOf(y, y) }

// timesSignOf negates the values at the rows where y is negative.
func timesSignOf(y, values []float64) []float64 {
	signed := make([]float64, len(values))
	for i, v := range values {
		signed[i] = math.Copysign(1, y[i]) * v
	}
	return signed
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

// eitherSign is proportional noise on the size of a y that takes both signs. A curve must have each row's sign.
type eitherSign struct {
	ofSize proportional
	y      []float64
}

func (eitherSign) Range() registry.Interval {
	return registry.Interval{Low: math.Inf(-1), High: math.Inf(1)}
}

func (e eitherSign) Estimate(curve, start []float64) ([]float64, float64) {
	return e.ofSize.Estimate(timesSignOf(e.y, curve), start)
}

func (e eitherSign) Weigh(curve, values []float64, into *registry.Weights) {
	e.ofSize.Weigh(timesSignOf(e.y, curve), values, into)
	floats.SubTo(into.Residual, e.y, curve)
}

func (e eitherSign) Bands(values []float64, forecast registry.Forecast) (confidence, prediction []registry.Interval) {
	return e.ofSize.Bands(values, forecast)
}

func (e eitherSign) Describe(values []float64) string { return e.ofSize.Describe(values) }
