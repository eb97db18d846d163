package noise

import (
	"fmt"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
)

// Power is y = f + σ·h^γ·ε, where the height h is f over a typical y. Unlike [Proportional] it allows a y that
// reaches zero or strays just past it, and then the height is measured from a little further on.
type Power struct{}

// Info describes the model.
func (Power) Info() registry.NoiseInfo {
	return registry.NoiseInfo{
		ID: "power", Name: "Power of y", Parameters: []string{"sigma", "exponent"}, Price: usualPrice,
		About: "Grows as a power of y, which is estimated: ½ is as for counts, and 1 is proportional.", Quasi: true,
	}
}

// Suits wants a dozen rows, since with fewer the exponent follows the smallest residuals.
func (Power) Suits(data *registry.Data) registry.Suitability { return plausibleIf(data.Len() >= 12) }

// strayShare is how far y may go past zero, as a share of its greatest size.
const strayShare = 0.1

// On refuses a y that goes far to both sides of zero.
func (Power) On(data *registry.Data) (registry.Noise, error) {
	sign, furthest, nearest := 1.0, floats.MaxIdx(data.Y), floats.MinIdx(data.Y)
	if -data.Y[nearest] > data.Y[furthest] {
		sign, furthest, nearest = -1, nearest, furthest
	}
	g := growing{measured: newMeasured(data), sign: sign}
	if stray := -sign * data.Y[nearest]; stray > strayShare*sign*data.Y[furthest] {
		return nil, fmt.Errorf("y must keep mostly to one side of 0, and %s has %g", data.RowName(nearest), data.Y[nearest])
	} else if stray >= 0 {
		g.margin = 2*stray + smallest(data.Y)
	}
	g.unit = sign*middleOf(sortedY(data)) + g.margin
	return withLimits(data, g), nil
}

// Draw makes data whose noise grows as the root of y, and has the given size at the median.
func (Power) Draw(random *rand.Rand, clean *registry.Data, size float64) ([]float64, error) {
	typical := max(math.Abs(median(clean.Y)), smallest(clean.Y))
	return drawn(clean, func(_ int, f float64) float64 {
		return f + size*math.Sqrt(math.Abs(f)/typical)*random.NormFloat64()
	}), nil
}

// growing is noise of deviation σ·h^γ, with h = (sign·f + margin)/unit.
type growing struct {
	measured
	sign, margin, unit float64
}

func (g growing) height(f float64) float64 { return (g.sign*f + g.margin) / g.unit }

func (g growing) Range() registry.Interval {
	if g.sign < 0 {
		return registry.Interval{Low: math.Inf(-1), High: g.margin}
	}
	return registry.Interval{Low: -g.margin, High: math.Inf(1)}
}

// logHeights returns nil if the curve is out of range.
func (g growing) logHeights(curve []float64) []float64 {
	logs := make([]float64, len(curve))
	vector.Affine(logs, curve, g.sign/g.unit, g.margin/g.unit)
	if vector.Log(logs, logs); !vector.Finite(logs) {
		return nil
	}
	return logs
}

func (g growing) Estimate(curve, start []float64) ([]float64, float64) {
	logHeights := g.logHeights(curve)
	if logHeights == nil {
		return []float64{1, 1}, impossible()
	}
	exponent := 0.5
	if start != nil {
		exponent = start[1]
	}
	var residuals, logs []float64
	for i := 0; i < len(curve); i += stride(len(curve)) {
		residuals, logs = append(residuals, (g.y[i]-curve[i])/g.bar(i)), append(logs, logHeights[i])
	}
	scaled, sum := make([]float64, len(logs)), floats.Sum(logs)
	profile := func(exponent float64) float64 {
		vector.Affine(scaled, logs, -exponent, 0)
		vector.Exp(scaled, scaled)
		vector.Multiply(scaled, scaled, residuals)
		return -float64(len(logs))*math.Log(leastsq.Norm(scaled)) - exponent*sum
	}
	// Noise that grew faster than y itself would be an excuse for missing the largest values.
	exponent = climb(profile, exponent, registry.Interval{Low: 0, High: 1}, 0.25)
	sigma, logLikelihood := g.scale(curve, logHeights, exponent)
	return []float64{sigma, exponent}, logLikelihood
}

// scale returns the most likely σ for an exponent, and the log-likelihood there. It overwrites logHeights.
func (g growing) scale(curve, logHeights []float64, exponent float64) (sigma, logLikelihood float64) {
	sizes := logHeights
	vector.Affine(sizes, logHeights, exponent, 0)
	vector.Exp(sizes, sizes)
	if g.bars != nil {
		vector.Multiply(sizes, sizes, g.bars)
	}
	return g.scaleOf(curve, sizes)
}

// scaleOf returns the most likely σ for Gaussian noise of deviation σ·size, and the log-likelihood there. It
// overwrites sizes.
func (m measured) scaleOf(curve, sizes []float64) (sigma, logLikelihood float64) {
	n, z := float64(len(curve)), make([]float64, len(curve))
	vector.Subtract(z, m.y, curve)
	vector.Divide(z, z, sizes)
	sigma = max(leastsq.Norm(z)/math.Sqrt(n), m.least/floats.Max(sizes))
	for i, size := range sizes {
		sizes[i] = max(sigma*size, m.least)
		z[i] = (m.y[i] - curve[i]) / sizes[i]
	}
	vector.Log(sizes, sizes)
	return sigma, -vector.Dot(z, z)/2 - floats.Sum(sizes) - n*logRootTwoPi
}

// Weigh gives the quasi-likelihood ∫ (y − m)/variance(m) dm from f to y. Unlike the likelihood itself, it does
// not bend the curve to suit the size of the noise.
func (g growing) Weigh(curve, values []float64, into *registry.Weights) {
	sigma, exponent := values[0], values[1]
	g.ordinary(curve, into)
	for i, f := range curve {
		height := g.height(f)
		if !(height > 0) {
			into.Loss = math.Inf(1)
			return
		}
		size := height
		if exponent != 1 {
			size = math.Exp(exponent * math.Log(height))
		}
		into.Weight[i] = 1 / (sigma * size * g.bar(i))
		distance := height * g.unit
		precision := distance * into.Weight[i]
		into.Loss += precision * precision * quasiDeviance(g.sign*into.Residual[i]/distance, 2*exponent)
	}
}

// quasiDeviance is ∫ (t − m)/m^q dm from 1 to t = 1 + excess.
func quasiDeviance(excess, q float64) float64 {
	if math.Abs(excess) < 1e-4 {
		return excess * excess / 2 * (1 - q*excess/3)
	}
	log := math.Log1p(max(excess, -1+0x1p-53))
	boxCox := func(power float64) float64 {
		if power == 0 {
			return log
		}
		return math.Expm1(power*log) / power
	}
	return (1+excess)*boxCox(1-q) - boxCox(2-q)
}

// Bands holds the noise at its size for the smallest y, where the curve goes on towards zero or past it.
func (g growing) Bands(values []float64, forecast registry.Forecast) (confidence, prediction []registry.Interval) {
	lowest := min(g.height(floats.Min(g.y)), g.height(floats.Max(g.y)))
	return g.gaussianBands(forecast, func(row int) float64 {
		return max(g.least, values[0]*math.Pow(max(g.height(forecast.Y[row]), lowest), values[1]))
	})
}

func (growing) Describe(values []float64) string {
	return fmt.Sprintf("grows with y, as its power %s", rounded(values[1]))
}
