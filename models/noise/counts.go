package noise

import (
	"fmt"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/exposure"
)

// Counts is a Poisson number of events with mean f.
type Counts struct {
	// Extra lets the mean itself vary from row to row, so that the variance is f + (spread·f)². That is the
	// negative binomial distribution.
	Extra bool
}

// Info describes the model.
func (c Counts) Info() registry.NoiseInfo {
	if c.Extra {
		return registry.NoiseInfo{
			ID: "counts+extra", Name: "Counts, more spread", Parameters: []string{"spread"}, Price: rarePrice,
			About: "Counts that scatter more than Poisson's do: the negative binomial.", Discrete: true,
		}
	}
	return registry.NoiseInfo{
		ID: "counts", Name: "Counts", Price: usualPrice, Discrete: true,
		About: "Poisson: y counts independent events, so its variance is its mean.",
	}
}

// mostCount is where a count's log-factorial starts to lose the digits that matter.
const mostCount = 1e10

// Suits is certain of whole numbers whose mean is under 1, unless they can be a yes or a no. It has no use for error
// bars, so it stands aside if they say anything that it does not.
func (Counts) Suits(data *registry.Data) registry.Suitability {
	if exposure.Of(data) != nil {
		return registry.Certain // a density of rates could not be set beside a chance of counts
	}
	if data.IsChance() || floats.Max(data.Y) == 0 || checkCounts(data) != nil || !barsAreRoots(data) {
		return registry.Unsuited
	}
	if stat.Mean(data.Y, nil) < 1 {
		return registry.Certain
	}
	return registry.Plausible
}

// barsAreRoots reports whether any error bars are those that counting gives: √y, as it might have been rounded, or
// widened for a small count.
func barsAreRoots(data *registry.Data) bool {
	const rounding, widening = 0.05, 1
	for i, bar := range data.Sigma {
		if root := math.Sqrt(data.Y[i]); math.Abs(bar-root) > widening+rounding*root {
			return false
		}
	}
	return true
}

func checkCounts(data *registry.Data) error {
	for i, y := range data.Y {
		if y < 0 || y != math.Trunc(y) || y > mostCount {
			return fmt.Errorf("y must be a whole number from 0 to %.0e, and %s has %g", mostCount, data.RowName(i), y)
		}
	}
	return nil
}

// On refuses a y that is negative or not whole.
func (c Counts) On(data *registry.Data) (registry.Noise, error) {
	if exposure.Of(data) != nil {
		return c.onRates(data)
	}
	if err := checkCounts(data); err != nil {
		return nil, err
	}
	noise := counts{y: data.Y, extra: c.Extra}
	noise.perfect = noise.logPerfect(0, 1)
	return withLimits(data, noise), nil
}

// Draw makes data. With Extra, size is the spread.
func (c Counts) Draw(random *rand.Rand, clean *registry.Data, size float64) ([]float64, error) {
	for i, f := range clean.Y {
		if !(f >= 0 && f <= mostCount) {
			return nil, fmt.Errorf("a mean count must be from 0 to %.0e, and %s has %g", mostCount, clean.RowName(i), f)
		}
	}
	return drawn(clean, func(_ int, f float64) float64 {
		if c.Extra && size > 0 {
			f *= distuv.Gamma{Alpha: 1 / (size * size), Beta: 1 / (size * size), Src: random}.Rand()
		}
		return distuv.Poisson{Lambda: f, Src: random}.Rand()
	}), nil
}

// In what follows, α is the square of the spread, and 0 for Poisson's noise.
type counts struct {
	y       []float64
	extra   bool
	perfect float64 // logPerfect for Poisson's noise
}

func (c counts) alpha(values []float64) float64 {
	if c.extra {
		return values[0] * values[0]
	}
	return 0
}

func lnGamma(v float64) float64 {
	ln, _ := math.Lgamma(v)
	return ln
}

// logPerfect is the log-likelihood of every step-th row, if the curve were to pass through it.
func (c counts) logPerfect(alpha float64, step int) float64 {
	sum, r := 0.0, 1/alpha
	lnGammaR := lnGamma(r)
	for i := 0; i < len(c.y); i += step {
		switch y := c.y[i]; {
		case y == 0:
		case alpha == 0:
			sum += y*math.Log(y) - y - lnGamma(y+1)
		default:
			sum += lnGamma(y+r) - lnGammaR - lnGamma(y+1) - r*math.Log1p(y/r) - y*math.Log1p(r/y)
		}
	}
	return sum
}

// shortfall is half the deviance: how far the log-likelihood of every step-th row falls short of perfect.
func (c counts) shortfall(curve []float64, alpha float64, step int) float64 {
	sum := 0.0
	for i := 0; i < len(curve); i += step {
		y, f := c.y[i], curve[i]
		if !(f > 0 || f == 0 && y == 0) {
			return math.Inf(1)
		}
		sum += halfDeviance(y, f, alpha)
	}
	return sum
}

func halfDeviance(count, mean, alpha float64) float64 {
	if alpha == 0 {
		return logRatio(count, mean) + mean - count
	}
	return logRatio(count, mean) - logRatio(count+1/alpha, mean+1/alpha)
}

// logRatio is a·ln(a/b), which is 0 where a is.
func logRatio(a, b float64) float64 {
	switch {
	case a == 0:
		return 0
	case a < b/2:
		return a * math.Log(a/b)
	}
	return a * math.Log1p((a-b)/b)
}

func (counts) Range() registry.Interval { return registry.Interval{Low: 0, High: math.Inf(1)} }

// spreads is where the extra spread may lie.
func spreads() registry.Interval { return registry.Interval{Low: 1e-3, High: 10} }

func (c counts) Estimate(curve, start []float64) ([]float64, float64) {
	if !c.extra {
		return nil, c.perfect - c.shortfall(curve, 0, 1)
	}
	at := func(logSpread float64, step int) float64 {
		alpha := math.Exp(2 * logSpread)
		return c.logPerfect(alpha, step) - c.shortfall(curve, alpha, step)
	}
	from := math.Log(0.2)
	if start != nil {
		from = math.Log(start[0])
	}
	within := registry.Interval{Low: math.Log(spreads().Low), High: math.Log(spreads().High)}
	best := climb(func(v float64) float64 { return at(v, stride(len(curve))) }, from, within, 1)
	return []float64{math.Exp(best)}, at(best, 1)
}

// leastVariance keeps the weight of a row finite where the curve leaves it no doubt at all.
const leastVariance = 1e-10

func (c counts) Weigh(curve, values []float64, into *registry.Weights) {
	alpha := c.alpha(values)
	into.Loss, into.Rows, into.Inflation = c.shortfall(curve, alpha, 1), math.Inf(1), 1
	if c.extra {
		into.Rows = float64(len(curve))
	}
	for i, f := range curve {
		into.Residual[i], into.Weight[i] = c.y[i]-f, 1/math.Sqrt(max(f+alpha*f*f, leastVariance))
	}
}

func (c counts) Bands(values []float64, forecast registry.Forecast) (confidence, prediction []registry.Interval) {
	t, alpha := reach(forecast), c.alpha(values)*forecast.Inflation
	for i, f := range forecast.Y {
		mean, count := countBands(f, forecast.StdErr[i], t, func(float64) float64 { return alpha })
		confidence, prediction = append(confidence, mean), append(prediction, count)
	}
	return confidence, prediction
}

// countBands takes the mean's interval on a log scale, and adds the doubt about the mean to the spread of a new count.
func countBands(f, stderr, t float64, alphaAt func(mean float64) float64) (mean, count registry.Interval) {
	if math.IsNaN(f + stderr) {
		return undefined(), undefined()
	}
	mean = positiveInterval(f, t*stderr)
	f = max(f, mean.High/(1+t*t), leastVariance)
	doubt := min(stderr/f, mean.High/f)
	return mean, countInterval(f, alphaAt(f)+doubt*doubt)
}

// positiveInterval is value ± halfWidth for something that cannot be negative. It is taken on a log scale as
// long as that is a fair approximation, and otherwise cut off at zero.
func positiveInterval(value, halfWidth float64) registry.Interval {
	if halfWidth < value {
		factor := math.Exp(halfWidth / value)
		return registry.Interval{Low: value / factor, High: value * factor}
	}
	value = max(0, value)
	low := value * value / (math.E * max(halfWidth, leastVariance))
	return registry.Interval{Low: low, High: value + (math.E-1)*halfWidth}
}

// countInterval holds at least 95% of a negative binomial.
func countInterval(mean, alpha float64) registry.Interval {
	const large, leastAlpha = 1e4, 1e-6
	alpha = max(alpha, leastAlpha/max(mean, 1))
	if mean > large { // a gamma distribution with the same mean and variance
		shape := mean / (1 + alpha*mean)
		deviation := 1 / (3 * math.Sqrt(shape))
		at := func(level float64) float64 { // Wilson and Hilferty's cube root
			return math.Round(mean * math.Pow(max(0, 1-deviation*deviation+deviation*distuv.UnitNormal.Quantile(level)), 3))
		}
		return registry.Interval{Low: at(tail), High: at(1 - tail)}
	}
	cdf := func(count float64) float64 { return mathext.RegIncBeta(1/alpha, count+1, 1/(1+alpha*mean)) }
	most := math.Ceil(mean + 7*math.Sqrt(mean+alpha*mean*mean)) // far enough, by Cantelli's inequality
	return registry.Interval{Low: wholeQuantile(cdf, tail, most), High: wholeQuantile(cdf, 1-tail, most)}
}

func (c counts) Describe(values []float64) string {
	if c.extra {
		return fmt.Sprintf("is like that of counts, with a further spread of %s", percent(values[0]))
	}
	return "is like that of counts (Poisson)"
}
