package noise

import (
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/odr"
)

// Constant is y = f + σε: Gaussian noise that is independent and of one size, as least squares assumes.
type Constant struct{}

// Info describes the model.
func (Constant) Info() registry.NoiseInfo {
	return registry.NoiseInfo{
		ID: registry.ConstantNoise, Name: "Constant", Parameters: []string{"sigma"},
		About: "Gaussian, independent and the same size everywhere, as ordinary least squares assumes.",
	}
}

// Suits accepts any data.
func (Constant) Suits(*registry.Data) registry.Suitability { return registry.Plausible }

// On accepts any data.
func (Constant) On(data *registry.Data) (registry.Noise, error) {
	if odr.Bars(data) != nil {
		return newOrthogonal(data, false)
	}
	return withLimits(data, constant{newMeasured(data)}), nil
}

// Draw makes data.
func (Constant) Draw(random *rand.Rand, clean *registry.Data, size float64) ([]float64, error) {
	return drawn(clean, func(_ int, f float64) float64 { return f + size*random.NormFloat64() }), nil
}

func drawn(clean *registry.Data, draw func(row int, f float64) float64) []float64 {
	y := make([]float64, clean.Len())
	for i, f := range clean.Y {
		y[i] = draw(i, f)
	}
	return y
}

type constant struct{ measured }

func (constant) Range() registry.Interval { return anyValue() }

func (c constant) Estimate(curve, _ []float64) ([]float64, float64) {
	n, length := float64(len(curve)), 0.0
	c.inBlocks(curve, func(_ int, residuals, _ []float64) { length = math.Hypot(length, leastsq.Norm(residuals)) })
	spread := length / math.Sqrt(n)
	sigma := max(spread, c.least)
	return []float64{sigma}, n*logGaussian(spread, sigma) - c.logBars()
}

func (c constant) Weigh(curve, values []float64, into *registry.Weights) {
	c.weighEvenly(curve, into, values[0])
}

// weighEvenly is Weigh for independent Gaussian noise of one size.
func (m measured) weighEvenly(curve []float64, into *registry.Weights, deviation float64) {
	vector.Fill(into.Weight, 1/deviation)
	m.weighGaussian(curve, into)
}

// weighGaussian is Weigh for independent Gaussian noise whose size does not depend on the curve. The weights must be
// those that the rows would have with no error bars.
func (m measured) weighGaussian(curve []float64, into *registry.Weights) {
	m.ordinary(curve, into)
	m.inBlocks(curve, func(from int, z, _ []float64) {
		vector.Multiply(z, z, into.Weight[from:])
		into.Loss += vector.Dot(z, z) / 2
	})
	if m.bars != nil {
		vector.Divide(into.Weight, into.Weight, m.bars)
	}
}

func (c constant) Bands(values []float64, forecast registry.Forecast) (confidence, prediction []registry.Interval) {
	return c.gaussianBands(forecast, func(int) float64 { return values[0] })
}

func (constant) Describe(values []float64) string {
	return fmt.Sprintf("is constant, about %s", rounded(values[0]))
}
