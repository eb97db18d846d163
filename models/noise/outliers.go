package noise

import (
	"fmt"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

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

// sort writes to chances how likely each residual is to be an outlier, and returns their log-likelihood.
func (m mixture) sort(chances, residuals []float64) float64 {
	// Each density is the wide part's times 1 + odds, where the odds that the row is ordinary are bounded.
	prior, gap := (1-m.share)/m.share*m.wide/m.narrow, 1-(m.narrow/m.wide)*(m.narrow/m.wide)
	const leastExponent = -700
	squares, perNarrow, perWide := 0.0, 1/m.narrow, 1/m.wide
	for i, residual := range residuals {
		z, w := residual*perNarrow, residual*perWide
		exponent := -gap / 2 * z * z
		if exponent < leastExponent { // with the built-in max, sort takes a tenth longer
			exponent = leastExponent
		}
		chances[i], squares = exponent, squares+w*w
	}
	vector.Exp(chances, chances)
	sum, product := 0.0, 1.0
	for i, falloff := range chances {
		total := 1 + prior*falloff
		if chances[i], product = 1/total, product*total; product > 1e150 {
			sum, product = sum+math.Log(product), 1
		}
	}
	return sum + math.Log(product) - squares/2 + float64(len(residuals))*(math.Log(m.share/m.wide)-logRootTwoPi)
}

// weight is the expected precision of a row, times σ², given its chance of being an outlier.
func (m mixture) weight(chance float64) float64 {
	return 1 - chance + chance*(m.narrow/m.wide)*(m.narrow/m.wide)
}

func (outliers) Range() registry.Interval { return anyValue() }

// Estimate runs expectation–maximisation, from the median residual unless it has a start.
func (o outliers) Estimate(curve, start []float64) ([]float64, float64) {
	const settled = 1e-6
	residuals := o.residuals(curve)
	chances := make([]float64, len(residuals))
	var m mixture
	steps := 3
	if start != nil {
		m = mixtureOf(start)
	} else {
		m, steps = o.guess(residuals), 12
	}
	logLikelihood := m.sort(chances, residuals)
	for range steps {
		before := logLikelihood
		m = o.improved(m, residuals, chances)
		if logLikelihood = m.sort(chances, residuals); logLikelihood < before+settled {
			break
		}
	}
	return []float64{m.narrow, m.wide, m.share}, logLikelihood - o.logBars
}

func (o outliers) guess(residuals []float64) mixture {
	sizes := make([]float64, len(residuals))
	for i, residual := range residuals {
		sizes[i] = math.Abs(residual)
	}
	narrow := max(median(sizes)/medianOfHalfGaussian, o.least)
	return mixture{narrow, max(floats.Max(sizes)/2, leastWidth*narrow), 0.1}
}

func (o outliers) improved(m mixture, residuals, chances []float64) mixture {
	var far, near, farSquares, nearSquares float64
	perNarrow, perWide := 1/m.narrow, 1/m.wide
	for i, chance := range chances {
		z, w := residuals[i]*perNarrow, residuals[i]*perWide
		far, farSquares = far+chance, farSquares+chance*w*w
		if chance < 1 {
			near, nearSquares = near+1-chance, nearSquares+(1-chance)*z*z
		}
	}
	n := float64(len(residuals))
	if near > 0 {
		m.narrow = max(m.narrow*math.Sqrt(nearSquares/near), o.least)
	}
	m.wide = max(m.wide*math.Sqrt(farSquares/far), leastWidth*m.narrow)
	m.share = min(max(far/n, 1/n), mostShare)
	return m
}

func (o outliers) Weigh(curve, values []float64, into *registry.Weights) {
	m, residuals, chances := mixtureOf(values), o.residuals(curve), into.Weight
	o.ordinary(curve, into)
	into.Loss = -m.sort(chances, residuals)
	into.Rows -= floats.Sum(chances)
	// The weights count a doubtful row as partly known. The mean squared score is what is really known.
	var claimed, scores float64
	for i, chance := range chances {
		weight := m.weight(chance)
		score := weight * residuals[i] / m.narrow
		claimed, scores = claimed+weight, scores+score*score
		into.Weight[i] = math.Sqrt(weight) / (m.narrow * o.bar(i))
	}
	into.Inflation = max(1, min(claimed/scores, 2))
}

func (o outliers) Outliers(curve, values []float64) []int {
	chances := make([]float64, len(curve))
	mixtureOf(values).sort(chances, o.residuals(curve))
	var rows []int
	for row, chance := range chances {
		if chance > 0.5 {
			rows = append(rows, row)
		}
	}
	return rows
}

func (o outliers) WeighOrdinary(curve, values []float64, into *registry.Weights) {
	o.weighGaussian(curve, into, func(int) float64 { return mixtureOf(values).narrow })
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
