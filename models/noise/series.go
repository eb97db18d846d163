package noise

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/censor"
	"github.com/pithfit/pith/registry/rowset"
	"github.com/pithfit/pith/registry/series"
)

// BySeries is y = f + σ_s·ε, with a size for each of the series that a mechanism is fitted to. Unlike groups, they are
// few and may be in different units, so one size says nothing of another.
type BySeries struct{}

// Info describes the model.
func (BySeries) Info() registry.NoiseInfo {
	return registry.NoiseInfo{
		ID: "by-series", Name: "Different in each series", Price: knownPrice,
		Parameters: []string{registry.InGroup("sigma", series.Heading)},
		About:      "Has a size of its own in each of the series that a mechanism is fitted to.",
	}
}

// Suits accepts several series.
func (BySeries) Suits(data *registry.Data) registry.Suitability {
	return plausibleIf(series.Several(data))
}

// On refuses data with one series, and a series with next to no rows.
func (BySeries) On(data *registry.Data) (registry.Noise, error) {
	if !series.Several(data) {
		return nil, errors.New("it needs a mechanism with several measured series")
	}
	b := bySeries{measured: newMeasured(data), data: data, of: series.Of(data, data.X)}
	b.series = make([]measuredSeries, len(series.Names(data)))
	for row, place := range b.of {
		b.series[int(place)].rows = append(b.series[int(place)].rows, int32(row))
	}
	for place := range b.series {
		s := &b.series[place]
		if len(s.rows) < 2 {
			return nil, fmt.Errorf("it needs 2 values of each series, and %s has %d", series.Names(data)[place], len(s.rows))
		}
		own := &registry.Data{Y: rowset.Gather(data.Y, s.rows)}
		s.least, s.greatest = leastDeviation(own), floats.Norm(own.Y, math.Inf(1))
	}
	return withLimits(data, b), nil
}

// Draw makes data whose noise is the given share of each series' greatest value.
func (BySeries) Draw(random *rand.Rand, clean *registry.Data, size float64) ([]float64, error) {
	if !series.Several(clean) {
		return nil, errors.New("it needs a mechanism with several series")
	}
	of, greatest := series.Of(clean, clean.X), make([]float64, len(series.Names(clean)))
	for row, place := range of {
		greatest[int(place)] = max(greatest[int(place)], math.Abs(clean.Y[row]))
	}
	return drawn(clean, func(row int, f float64) float64 { return f + size*greatest[int(of[row])]*random.NormFloat64() }), nil
}

type bySeries struct {
	measured
	data   *registry.Data
	of     []float64 // the series of each row
	series []measuredSeries
}

type measuredSeries struct {
	rows            []int32
	least, greatest float64 // the deviation that its rounding allows, and the size of its values
}

func (bySeries) Range() registry.Interval { return anyValue() }

// Estimate lets a series with few rows be only so much quieter than the others, each beside its own values. A curve
// could otherwise pass through them all, and take that for precision.
func (b bySeries) Estimate(curve, _ []float64) (values []float64, logLikelihood float64) {
	const quieter = 0.5
	spreads := make([]float64, len(b.series))
	for row, f := range curve {
		residual := (b.y[row] - f) / b.bar(row)
		spreads[int(b.of[row])] += residual * residual
	}
	var shares []float64
	for place, s := range b.series {
		spreads[place] = math.Sqrt(spreads[place] / float64(len(s.rows)))
		if s.greatest > 0 {
			shares = append(shares, spreads[place]/s.greatest)
		}
	}
	for place, s := range b.series {
		sigma := max(spreads[place], s.least)
		if len(s.rows) < fewestRows && shares != nil {
			sigma = max(sigma, quieter*median(shares)*s.greatest)
		}
		values, logLikelihood = append(values, sigma), logLikelihood+float64(len(s.rows))*logGaussian(spreads[place], sigma)
	}
	return values, logLikelihood - b.logBars()
}

// Weigh allows for the error in the weights themselves, as Meier (1953) does for a weighted mean.
func (b bySeries) Weigh(curve, values []float64, into *registry.Weights) {
	for row, place := range b.of {
		into.Weight[row] = 1 / values[int(place)]
	}
	b.weighGaussian(curve, into)
	others := float64(len(values) - 1)
	into.Rows -= others
	into.Inflation += 4 * others / into.Rows
}

func (bySeries) deviation(values, of []float64) func(row int) float64 {
	return func(row int) float64 {
		if place := of[row]; place >= 0 && place < float64(len(values)) {
			return values[int(place)]
		}
		return math.NaN()
	}
}

func (b bySeries) Bands(values []float64, forecast registry.Forecast) (confidence, prediction []registry.Interval) {
	return b.gaussianBands(forecast, b.deviation(values, series.Of(b.data, forecast.X)))
}

func (b bySeries) terms(values []float64) func(int, float64, censor.Side) term {
	return b.gaussianTerms(b.deviation(values, b.of))
}

func (b bySeries) span(_ []float64, which int) registry.Interval {
	return measured{least: b.series[which].least}.span(nil, 0)
}

func (b bySeries) Describe(values []float64) string {
	sizes := slices.Clone(series.Names(b.data))
	for place, name := range sizes {
		sizes[place] = rounded(values[place]) + " in " + name
	}
	last := len(sizes) - 1
	return "has a size of its own in each series (about " + strings.Join(sizes[:last], ", ") + " and " + sizes[last] + ")"
}
