package noise

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/pithfit/pith/models/noise/latent"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/odr"
	"github.com/pithfit/pith/registry/scatter"
)

// orthogonal is [Constant] or [Known] noise on rows whose x has error bars. Where y has bars too, constant noise
// scales both by one factor. Where it has none, those of x are taken as they are, and the size of y's is estimated.
type orthogonal struct {
	measured
	x, xBars []float64
	known    bool
	plain    *registry.Data // with the bars of x in the place of y's
	// The true x are taken to lie about a centre with some variance, once their errors are allowed for.
	centre, variance, blur float64 // blur is the mean square of the bars
	// design, if not nil, is their law, and otherwise it is Gaussian.
	design *latent.Histogram
	ofX    float64 // the log-likelihood of the measured x under it
	feet   *odr.Feet
	// levels, if not nil, is a rival to that smooth law.
	levels  *atLevels
	passing *levelFeet
}

func newOrthogonal(data *registry.Data, known bool) (registry.Noise, error) {
	if err := odr.Check(data); err != nil {
		return nil, err
	}
	o := orthogonal{measured: newMeasured(data), x: data.X[0], xBars: odr.Bars(data), known: known}
	o.centre, o.variance = stat.PopMeanVariance(o.x, nil)
	o.plain, o.blur = data.WithY(data.Y, o.xBars), floats.Dot(o.xBars, o.xBars)/float64(len(o.x))
	type key struct{}
	o.design = registry.Shared(data, key{}, func() *latent.Histogram {
		return latent.Fit(o.x, o.xBars, distuv.Normal{Mu: o.centre, Sigma: math.Sqrt(o.trueVariance(1))})
	})
	if o.design != nil {
		o.ofX = o.design.LogLikelihood(o.x, o.xBars)
	}
	if len(data.X) == 1 { // rows that each have their group's curve do not share a y at a level
		type levelsKey struct{}
		o.levels = registry.Shared(data, levelsKey{}, o.findLevels)
	}
	return o, nil
}

// sizes is the deviation of a typical row's y, and the factor on the bars of x.
func (o orthogonal) sizes(values []float64) (sigma, factor float64) {
	switch {
	case o.known:
		return o.typicalBar, 1
	case o.bars == nil:
		return values[0], 1
	}
	return values[0], values[0] / o.typicalBar
}

func (o orthogonal) Feet() *odr.Feet { return o.feet }

func (o orthogonal) About(curve odr.Curve, values []float64) odr.Noise {
	n := len(o.x)
	switch {
	case o.bars != nil: // a factor on all the bars does not move the feet
		values = []float64{o.typicalBar}
	case values == nil:
		vertical := make([]float64, n)
		curve(o.x, vertical)
		values, _ = constant{o.measured}.Estimate(vertical, nil)
	}
	rows := odr.Rows{X: o.x, Y: o.y, SigmaX: o.xBars, SigmaY: make([]float64, n)}
	for i := range n {
		rows.SigmaY[i] = values[0] * o.bar(i)
	}
	o.feet = rows.Feet(curve)
	if o.levels != nil {
		o.passing = o.levelFeet(curve)
	}
	return o
}

// tangent is a row's residual from the tangent at its foot, and the slope of that.
func (o orthogonal) tangent(curve []float64, row int) (residual, slope float64) {
	if o.feet == nil {
		return o.y[row] - curve[row], 0
	}
	return o.y[row] - curve[row] - o.feet.Shift[row], o.feet.Slope[row]
}

func (orthogonal) Range() registry.Interval { return anyValue() }

func (o orthogonal) Estimate(curve, start []float64) (values []float64, logLikelihood float64) {
	values = o.likeliest(curve, start)
	logLikelihood = o.logLikelihood(curve, values)
	if o.levels != nil {
		logLikelihood = o.eitherLaw(curve, logLikelihood)
	}
	return values, possibleOrNot(logLikelihood)
}

func (o orthogonal) likeliest(curve, start []float64) (values []float64) {
	switch {
	case o.known:
		return nil
	case o.bars == nil:
		return []float64{o.likeliestSigma(curve, start)}
	}
	return []float64{o.likeliestScale(curve)}
}

func (o orthogonal) likeliestScale(curve []float64) float64 {
	var squares, variances float64 // for a σ of 1
	for i := range curve {
		residual, slope := o.tangent(curve, i)
		deviation := math.Hypot(o.bar(i), slope*o.xBars[i]/o.typicalBar)
		squares += (residual / deviation) * (residual / deviation)
		variances += deviation * deviation
	}
	n := float64(len(curve))
	return max(math.Sqrt(squares/n), o.least/math.Sqrt(variances/n))
}

func (o orthogonal) likeliestSigma(curve, start []float64) float64 {
	const leastShare = 0.01 // of the whole scatter, below which the errors of x hide it
	whole := max(floats.Distance(o.y, curve, 2)/math.Sqrt(float64(len(curve))), o.least)
	at := func(logSigma float64) (sum float64) {
		sigma := math.Exp(logSigma)
		for i := 0; i < len(curve); i += stride(len(curve)) {
			residual, slope := o.tangent(curve, i)
			sum += logGaussian(residual, math.Hypot(sigma, slope*o.xBars[i]))
		}
		return sum
	}
	from := whole
	if start != nil {
		from = start[0]
	}
	within := registry.Interval{Low: math.Log(max(o.least, leastShare*whole)), High: math.Log(2 * whole)}
	return math.Exp(climb(at, math.Log(from), within, 1))
}

// trueVariance is that of the true x.
func (o orthogonal) trueVariance(factor float64) float64 {
	const leastShare = 0.1
	return max(o.variance-factor*factor*o.blur, leastShare*o.variance, math.SmallestNonzeroFloat64)
}

// logLikelihood is that of y given the measured x, so a steep curve pays for the wide noise that brings it near every
// row. A measured x tends to lie further from the centre than its true one. Without allowing for that, a curve that
// flattens at both ends would beat the true line.
func (o orthogonal) logLikelihood(curve, values []float64) (sum float64) {
	sigma, factor := o.sizes(values)
	if o.design != nil {
		return o.withinDesign(curve, sigma, factor)
	}
	variance := o.trueVariance(factor)
	for i := range curve {
		residual, slope := o.tangent(curve, i)
		bar := factor * o.xBars[i]
		reliability := variance / (variance + bar*bar)
		residual += slope * (1 - reliability) * (o.x[i] - o.centre)
		sum += logGaussian(residual, math.Hypot(sigma*o.bar(i), slope*bar*math.Sqrt(reliability)))
	}
	return sum
}

// withinDesign is the same for any law of the true x. By Bayes's rule, it is the likelihood as if they could be anywhere,
// times that of the feet under their law, over that of the measured x. The law is refitted to each curve's feet: x alone
// cannot say how sharp an end is, and where the curve is steep, y can.
func (o orthogonal) withinDesign(curve []float64, sigma, factor float64) (sum float64) {
	feet, errors := make([]float64, len(curve)), make([]float64, len(curve))
	for i := range curve {
		residual, slope := o.tangent(curve, i)
		bar := factor * o.xBars[i]
		deviation := math.Hypot(sigma*o.bar(i), slope*bar)
		sum += logGaussian(residual, deviation)
		feet[i] = o.x[i] + bar*(slope*bar/deviation)*(residual/deviation)
	}
	if !vector.IsFinite(sum) {
		return sum
	}
	// A foot's error matters only beside a knot, and is found from the slope there. If it varied across the knot, the
	// law of the feet would add up to more than 1 for a curve that bends at it.
	for i, atKnot := range o.design.AtKnots(feet) {
		_, slope := o.tangent(curve, atKnot)
		bar, vertical := factor*o.xBars[i], sigma*o.bar(i)
		errors[i] = bar * vertical / math.Hypot(vertical, slope*bar)
	}
	return sum + o.design.Refit(feet, errors).LogLikelihood(feet, errors) - o.ofX
}

func (o orthogonal) Weigh(curve, values []float64, into *registry.Weights) {
	o.ordinary(curve, into)
	sigma, factor := o.sizes(values)
	for i := range curve {
		residual, slope := o.tangent(curve, i)
		deviation := math.Hypot(sigma*o.bar(i), slope*factor*o.xBars[i])
		into.Residual[i], into.Weight[i] = residual, 1/deviation
		into.Loss += (residual / deviation) * (residual / deviation) / 2
	}
	if o.known {
		into.Rows = math.Inf(1)
	} else if o.bars == nil {
		// With only the errors of x known, a line's slope is that of the method of moments. Its variance is greater
		// than the weights make it by about twice this.
		into.Hidden = o.blur / o.trueVariance(1)
	}
}

// Bands is for a new row whose x is measured as the data's were.
func (o orthogonal) Bands(values []float64, forecast registry.Forecast) (confidence, prediction []registry.Interval) {
	sigma, factor := o.sizes(values)
	x, n := forecast.X[0], len(forecast.Y)
	bars := slices.Repeat([]float64{median(o.xBars)}, n)
	if floats.Min(o.xBars) > 0 {
		bars = scatter.SuitedBars(o.plain, forecast.X, forecast.Y)
	}
	change := func(side float64) []float64 {
		y := make([]float64, n)
		forecast.Curve.Predict(append([][]float64{floats.AddScaledTo(make([]float64, n), x, side*factor, bars)}, forecast.X[1:]...), y, nil)
		floats.Sub(y, forecast.Y)
		return y
	}
	left, right := change(-1), change(1)
	return measured{}.gaussianBands(forecast, func(row int) float64 {
		across := math.Hypot(left[row], right[row]) / math.Sqrt2
		if math.IsNaN(left[row]) {
			across = right[row]
		} else if math.IsNaN(right[row]) {
			across = left[row]
		}
		return math.Hypot(sigma*o.newBar(forecast, row), across)
	})
}

func (o orthogonal) Describe(values []float64) string {
	sigma, factor := o.sizes(values)
	switch {
	case o.known:
		return "is the size that the error bars of x and y say"
	case o.bars == nil:
		return fmt.Sprintf("is about %s in y, and in x the size that its error bars say", rounded(sigma))
	}
	return fmt.Sprintf("is %s times the size that the error bars of x and y say", rounded(factor))
}
