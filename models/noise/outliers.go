package noise

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
)

// Outliers is a mixture of two Gaussians: most rows have noise of size σ, and a share of them a much wider one.
// No row is dropped. Each is weighted by how likely it is to be ordinary.
type Outliers struct{}

// The outliers must be a minority, and plainly wider than the rest, or the model is no longer about outliers.
const (
	mostShare  = 0.35
	leastWidth = 3
)

// medianOfHalfGaussian is the median size of a Gaussian of deviation 1.
const medianOfHalfGaussian = 0.6745

// Info describes the model.
func (Outliers) Info() registry.NoiseInfo {
	return registry.NoiseInfo{
		ID: "outliers", Name: "With outliers", Parameters: []string{"sigma", "outlier_sigma", "outlier_share"},
		Price: usualPrice,
		About: "Of one size, but for a few rows that are far out and so count for little.",
	}
}

// Suits wants enough rows to show what is ordinary.
func (Outliers) Suits(data *registry.Data) registry.Suitability { return plausibleIf(data.Len() >= 7) }

// On accepts any data.
func (Outliers) On(data *registry.Data) (registry.Noise, error) {
	rows := newMeasured(data)
	return withLimits(data, outliers{rows, rows.logBars()}), nil
}

// Draw makes data in which one row in twenty, and at least one, is 10 to 30 times the size out.
func (Outliers) Draw(random *rand.Rand, clean *registry.Data, size float64) ([]float64, error) {
	y, err := Constant{}.Draw(random, clean, size)
	spoil(random, y, max(1, len(y)/20), size)
	return y, err
}

// spoil moves some rows 10 to 30 times the size out.
func spoil(random *rand.Rand, y []float64, rows int, size float64) {
	for _, row := range random.Perm(len(y))[:rows] {
		y[row] += math.Copysign(size*(10+20*random.Float64()), random.NormFloat64())
	}
}

type outliers struct {
	measured
	logBars float64
}

// mixture is the values of the model.
type mixture struct {
	narrow, wide, share float64
}

func mixtureOf(values []float64) mixture { return mixture{values[0], values[1], values[2]} }

// sort hands visit each stretch of residuals over the narrow deviation, which it may overwrite, and how likely each is to
// be an outlier. It returns their log-likelihood.
func (o outliers) sort(m mixture, curve []float64, visit func(from int, z, chances []float64)) (logLikelihood float64) {
	// Each density is the wide part's times 1 + odds, where the odds that the row is ordinary are bounded.
	prior, gap := (1-m.share)/m.share*m.wide/m.narrow, 1-(m.narrow/m.wide)*(m.narrow/m.wide)
	room := blocks.Get().(*block)
	defer blocks.Put(room)
	o.inBlocks(curve, func(from int, z, chances []float64) {
		totals, wide := room[:len(z)], leastsq.Norm(z)/m.wide
		vector.Affine(z, z, 1/m.narrow, 0)
		vector.Affine(totals, z, -gap/2, 0)
		vector.Multiply(totals, totals, z)
		vector.Exp(totals, totals)
		vector.Affine(totals, totals, prior, 1)
		vector.Fill(chances, 1)
		vector.Divide(chances, chances, totals)
		vector.Log(totals, totals)
		logLikelihood += floats.Sum(totals) - wide*wide/2
		visit(from, z, chances)
	})
	return logLikelihood + float64(len(curve))*(math.Log(m.share/m.wide)-logRootTwoPi)
}

// weight is the expected precision of a row, times σ², given its chance of being an outlier.
func (m mixture) weight(chance float64) float64 {
	return 1 - chance + chance*(m.narrow/m.wide)*(m.narrow/m.wide)
}

func (outliers) Range() registry.Interval { return anyValue() }

// Estimate runs expectation–maximisation, from the median residual unless it has a start.
func (o outliers) Estimate(curve, start []float64) ([]float64, float64) {
	settled := max(1e-6, 1e-8*float64(len(curve)))
	var m mixture
	steps := 3
	if start != nil {
		m = mixtureOf(start)
	} else {
		m, steps = o.guess(curve), 12
	}
	logLikelihood, next := o.improve(m, curve)
	for range steps {
		before := logLikelihood
		m = next
		if logLikelihood, next = o.improve(m, curve); logLikelihood < before+settled {
			break
		}
	}
	return []float64{m.narrow, m.wide, m.share}, logLikelihood - o.logBars
}

func (o outliers) guess(curve []float64) mixture {
	var sizes []float64
	step, largest := stride(len(curve)), 0.0
	o.inBlocks(curve, func(from int, residuals, _ []float64) {
		largest = max(largest, floats.Max(residuals), -floats.Min(residuals))
		for i := (step - from%step) % step; i < len(residuals); i += step {
			sizes = append(sizes, math.Abs(residuals[i]))
		}
	})
	slices.Sort(sizes)
	narrow := max(middleOf(sizes)/medianOfHalfGaussian, o.least)
	return mixture{narrow, max(largest/2, leastWidth*narrow), 0.1}
}

// improve returns the log-likelihood under a mixture, and the mixture that follows from it.
func (o outliers) improve(m mixture, curve []float64) (float64, mixture) {
	var far, farSquares, nearSquares float64
	logLikelihood := o.sort(m, curve, func(_ int, z, chances []float64) {
		far += floats.Sum(chances)
		vector.Multiply(chances, chances, z)
		near := 0.0
		for i, out := range chances {
			near += (z[i] - out) * z[i]
		}
		nearSquares += near
		vector.Affine(chances, chances, m.narrow/m.wide, 0)
		vector.Affine(z, z, m.narrow/m.wide, 0)
		farSquares += vector.Dot(chances, z)
	})
	n := float64(len(curve))
	if far < n {
		m.narrow = max(m.narrow*math.Sqrt(nearSquares/(n-far)), o.least)
	}
	m.wide = max(m.wide*math.Sqrt(farSquares/far), leastWidth*m.narrow)
	m.share = min(max(far/n, 1/n), mostShare)
	return logLikelihood, m
}

func (o outliers) Weigh(curve, values []float64, into *registry.Weights) {
	m := mixtureOf(values)
	o.ordinary(curve, into)
	// The weights count a doubtful row as partly known. The mean squared score is what is really known.
	var claimed, scores float64
	into.Loss = -o.sort(m, curve, func(from int, z, chances []float64) {
		weights := into.Weight[from:][:len(z)]
		for i, chance := range chances {
			weights[i] = m.weight(chance)
		}
		vector.Multiply(z, z, weights)
		into.Rows, claimed, scores = into.Rows-floats.Sum(chances), claimed+floats.Sum(weights), scores+vector.Dot(z, z)
		vector.Sqrt(weights, weights)
		vector.Affine(weights, weights, 1/m.narrow, 0)
	})
	if o.bars != nil {
		vector.Divide(into.Weight, into.Weight, o.bars)
	}
	into.Inflation = max(1, min(claimed/scores, 2))
}

func (o outliers) Outliers(curve, values []float64) (rows []int) {
	o.sort(mixtureOf(values), curve, func(from int, _, chances []float64) {
		for i, chance := range chances {
			if chance > 0.5 {
				rows = append(rows, from+i)
			}
		}
	})
	return rows
}

func (o outliers) WeighOrdinary(curve, values []float64, into *registry.Weights) {
	o.weighEvenly(curve, into, mixtureOf(values).narrow)
}

// Bands allows for the chance that a new row is an outlier too.
func (o outliers) Bands(values []float64, forecast registry.Forecast) (confidence, prediction []registry.Interval) {
	m, t := mixtureOf(values), reach(forecast)
	stretch := t / distuv.UnitNormal.Quantile(1-tail)
	for i, y := range forecast.Y {
		stderr, bar := forecast.StdErr[i], o.newBar(forecast, i)
		narrow, wide := stretch*math.Hypot(stderr, bar*m.narrow*math.Sqrt(forecast.Inflation)), math.Hypot(stderr, bar*m.wide)
		cdf := func(distance float64) float64 {
			return (1-m.share)*distuv.UnitNormal.CDF(distance/narrow) + m.share*distuv.UnitNormal.CDF(distance/wide)
		}
		// The search is over the logarithm, since the two widths may be many decades apart.
		logs := registry.Interval{Low: math.Log(min(narrow, wide)), High: math.Log(3 * max(narrow, wide))}
		halfWidth := math.Exp(quantile(func(log float64) float64 { return cdf(math.Exp(log)) }, 1-tail, logs))
		confidence, prediction = append(confidence, about(y, t*stderr)), append(prediction, about(y, halfWidth))
	}
	return confidence, prediction
}

func (outliers) Describe(values []float64) string {
	return fmt.Sprintf("is about %s, with outliers", rounded(values[0]))
}
