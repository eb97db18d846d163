package noise

import (
	"errors"
	"fmt"
	"math"

	"github.com/pithfit/pith/registry"
)

// ByGroup is y = f + σ_g·ε, with a size for each group of a joint fit. The σ_g² are drawn from a scaled inverse χ²
// and integrated out, so any number of groups costs two values, and a small group borrows its size from the others.
type ByGroup struct{}

// Info describes the model.
func (ByGroup) Info() registry.NoiseInfo {
	return registry.NoiseInfo{
		ID: "by-group", Name: "Different in each group", Price: usualPrice,
		Parameters: []string{"sigma", "freedom"},
		About:      "Has a size of its own in each of the groups that are fitted together.",
	}
}

// A group's own parameters take up some of its rows, which the noise cannot know. Usually they are no more than
// usualOwn, and it takes fewestRows to say anything of a size.
const usualOwn, fewestRows = 4, 8

// Suits turns down many small groups. Their own parameters would make noise of one size look uneven, by more nats
// than this model's price.
func (ByGroup) Suits(data *registry.Data) registry.Suitability {
	const mostNats = 2
	if data.Groups == nil {
		return registry.Unsuited
	}
	nats := 0.0
	for _, rows := range data.GroupRows() {
		excess := usualOwn / float64(max(fewestRows, len(rows))-usualOwn)
		nats += excess * excess / 4
	}
	return plausibleIf(nats <= mostNats && sizableGroups(data) >= 2)
}

func sizableGroups(data *registry.Data) (count int) {
	for _, rows := range data.GroupRows() {
		if len(rows) >= fewestRows {
			count++
		}
	}
	return count
}

// On refuses data without two groups that are large enough to compare.
func (ByGroup) On(data *registry.Data) (registry.Noise, error) {
	if data.Groups == nil || sizableGroups(data) < 2 {
		return nil, errors.New("it needs a joint fit, with 2 groups of 8 rows or more")
	}
	return byGroup{newMeasured(data), data, data.GroupRows()}, nil
}

type byGroup struct {
	measured
	data *registry.Data
	rows [][]int32 // of each group
}

func (byGroup) Range() registry.Interval { return anyValue() }

// squares is a group's sum of squared residuals, given the curve at each row.
func (b byGroup) squares(group int, curve func(at int, row int32) float64) (sum float64) {
	for at, row := range b.rows[group] {
		residual := (b.y[row] - curve(at, row)) / b.bar(int(row))
		sum += residual * residual
	}
	return max(sum, float64(len(b.rows[group]))*b.least*b.least)
}

func (b byGroup) allSquares(curve []float64) []float64 {
	all := make([]float64, len(b.rows))
	for group := range all {
		all[group] = b.squares(group, func(_ int, row int32) float64 { return curve[row] })
	}
	return all
}

// variance is a group's own, drawn towards the typical one as if by as many rows as the freedom.
func (b byGroup) variance(group int, squares float64, values []float64) float64 {
	sigma, freedom := values[0], values[1]
	return (freedom*sigma*sigma + squares) / (freedom + float64(len(b.rows[group])))
}

// loss is the part of −ln likelihood that depends on the curve. Each group's rows have a multivariate t.
func (b byGroup) loss(squares, values []float64) (loss float64) {
	sigma, freedom := values[0], values[1]
	for group, rows := range b.rows {
		loss += (freedom + float64(len(rows))) / 2 * math.Log1p(squares[group]/(freedom*sigma*sigma))
	}
	return loss
}

// Estimate tries each freedom that is a power of 2, since the likelihood is all but flat between them.
func (b byGroup) Estimate(curve, _ []float64) (best []float64, most float64) {
	const leastFreedom, mostFreedom = 0.25, 256
	squares := b.allSquares(curve)
	best, most = []float64{b.least, mostFreedom}, impossible()
	for freedom := leastFreedom; freedom <= mostFreedom; freedom *= 2 {
		values := []float64{b.typicalSize(squares, freedom), freedom}
		logLikelihood := -b.loss(squares, values) - float64(len(curve))*math.Log(values[0]*math.Sqrt(math.Pi*freedom))
		prior, _ := math.Lgamma(freedom / 2)
		for _, rows := range b.rows {
			posterior, _ := math.Lgamma((freedom + float64(len(rows))) / 2)
			logLikelihood += posterior - prior
		}
		if logLikelihood > most {
			best, most = values, logLikelihood
		}
	}
	return best, most - b.logBars()
}

// typicalSize is the most likely sigma, whose square is the harmonic mean of the groups' variances. It is kept
// within the sizes of the larger groups, since a small one may be fitted exactly.
func (b byGroup) typicalSize(squares []float64, freedom float64) float64 {
	within := registry.Interval{Low: math.Inf(1), High: math.Inf(-1)}
	for group, rows := range b.rows {
		if len(rows) >= fewestRows {
			size := math.Log(squares[group]/float64(len(rows))) / 2
			within = registry.Interval{Low: min(within.Low, size), High: max(within.High, size)}
		}
	}
	values := []float64{0, freedom}
	return math.Exp(quantile(func(logSigma float64) (sum float64) {
		values[0] = math.Exp(logSigma)
		for group := range b.rows {
			sum += values[0] * values[0] / b.variance(group, squares[group], values)
		}
		return sum
	}, float64(len(b.rows)), within))
}

func (b byGroup) Weigh(curve, values []float64, into *registry.Weights) {
	b.ordinary(curve, into)
	squares := b.allSquares(curve)
	for group, rows := range b.rows {
		deviation := math.Sqrt(b.variance(group, squares[group], values))
		for _, row := range rows {
			into.Weight[row] = 1 / (deviation * b.bar(int(row)))
		}
	}
	if into.Loss = b.loss(squares, values); math.IsNaN(into.Loss) {
		into.Loss = math.Inf(1)
	}
}

// Bands finds the size of each group that is asked about from its own residuals.
func (b byGroup) Bands(values []float64, forecast registry.Forecast) (confidence, prediction []registry.Interval) {
	deviations := map[float64]float64{}
	return b.gaussianBands(forecast, func(row int) float64 {
		place := forecast.X[len(forecast.X)-1][row]
		if !(place >= 0 && place < float64(len(b.rows))) {
			return math.NaN()
		}
		if _, known := deviations[place]; !known {
			group := int(place)
			own := b.data.Subset(b.rows[group])
			curve := make([]float64, own.Len())
			forecast.Curve.Predict(own.X, curve, nil)
			squares := b.squares(group, func(at int, _ int32) float64 { return curve[at] })
			deviations[place] = math.Sqrt(b.variance(group, squares, values))
		}
		return deviations[place]
	})
}

func (byGroup) Describe(values []float64) string {
	return fmt.Sprintf("has a size of its own in each group, about %s in the quieter ones", rounded(values[0]))
}
