package noise

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sort"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/rowset"
)

// Accumulated is a running total of events. Its increments are independent, each Poisson's with the rise of the curve
// as its mean. The first row of each group is an increment from 0.
type Accumulated struct {
	// Extra gives an increment of mean μ a variance of dispersion·μ + (spread·μ)². The first suits events that come in
	// clusters, and totals in any unit; the second, a rate that varies from row to row. Counted in the steps to which
	// y is rounded, an increment is then negative binomial.
	Extra bool
}

// Info describes the model.
func (a Accumulated) Info() registry.NoiseInfo {
	info := registry.NoiseInfo{
		ID: "accumulated", Name: "Running total", Price: usualPrice, Discrete: true, Remembers: true,
		About: "y is a running total of events, so it is its increments that are independent, and Poisson's.",
	}
	if a.Extra {
		info.ID, info.Name, info.Price = "accumulated+extra", "Running total, more spread", rarePrice
		info.About = "y is a running total in any unit, whose increments scatter more than Poisson's do."
		info.Parameters, info.Quasi = []string{"dispersion", "spread"}, true
	}
	return info
}

// Suits wants enough increments to show how they scatter, and no error bars to say otherwise.
func (a Accumulated) Suits(data *registry.Data) registry.Suitability {
	const leastRises, leastForExtra = 4, 8
	if data.Sigma != nil || data.IsChance() || checkTotals(data) != nil {
		return registry.Unsuited
	}
	rises := countRises(increments(data, data.Y))
	return plausibleIf(rises >= leastForExtra || rises >= leastRises && !a.Extra)
}

func startsGroup(data *registry.Data, row int) bool {
	return row == 0 || data.GroupOf(row) != data.GroupOf(row-1)
}

// increments is how much some totals, one for each row, have risen since the row before.
func increments(data *registry.Data, totals []float64) []float64 {
	rises := make([]float64, len(totals))
	for i, total := range totals {
		if rises[i] = total; !startsGroup(data, i) {
			rises[i] -= totals[i-1]
		}
	}
	return rises
}

func countRises(increments []float64) int {
	return floats.Count(func(rise float64) bool { return rise > 0 }, increments)
}

func checkTotals(data *registry.Data) error {
	if len(data.Predictors()) > 1 || data.XAxes.Factors() != nil {
		return errors.New("it needs one x column of numbers")
	}
	for i, y := range data.Y {
		switch {
		case y < 0:
			return fmt.Errorf("a running total cannot be negative, and %s has %g", data.RowName(i), y)
		case startsGroup(data, i):
		case data.X[0][i] == data.X[0][i-1]:
			return fmt.Errorf("x must not repeat, and %s has the same as %s; fit several totals as groups", data.RowName(i), data.RowName(i-1))
		case y < data.Y[i-1]:
			return fmt.Errorf("a running total cannot fall, and %s has %g after %g", data.RowName(i), y, data.Y[i-1])
		}
	}
	if floats.Max(data.Y) == 0 {
		return errors.New("the total is 0 in every row")
	}
	return nil
}

// On refuses a y that falls, an x that repeats and, without Extra, a y that is not whole.
func (a Accumulated) On(data *registry.Data) (registry.Noise, error) {
	const fewEvents = 0.05 // in all the rows together
	if err := checkTotals(data); err != nil {
		return nil, err
	}
	t := totals{data: data, rises: increments(data, data.Y), extra: a.Extra, step: 1, least: fewEvents / float64(data.Len())}
	if a.Extra {
		t.step = max(eventSize(data, t.rises), floats.Max(data.Y)/mostCount)
	} else if err := checkCounts(data); err != nil {
		return nil, fmt.Errorf("%w; accumulated+extra takes totals in any unit", err)
	}
	return t, nil
}

// eventSize is what one event adds to totals that count events in another unit, as a percentage of the seeds does.
// If they are not multiples of their least increment, it is the step to which they are rounded.
func eventSize(data *registry.Data, rises []float64) float64 {
	const withinEvent = 0.1
	ascending := sortedY(data)
	step, size := grain(ascending), smallest(rises)
	for _, y := range ascending {
		events := math.Round(y / size)
		if math.Abs(y/size-events) > 2*withinEvent {
			return step
		} else if events > 0 {
			size = y / events // each total gives it to more digits than the last
		}
	}
	isOff := func(y float64) bool { return math.Abs(math.Remainder(y, size)) > min(step, withinEvent*size) }
	if slices.ContainsFunc(ascending, isOff) {
		return step
	}
	return size
}

// Draw makes data. With Extra, size is the spread.
func (a Accumulated) Draw(random *rand.Rand, clean *registry.Data, size float64) ([]float64, error) {
	ordered, from := clean.InOrder()
	if err := checkTotals(ordered); err != nil {
		return nil, err
	}
	if floats.Max(clean.Y) > mostCount {
		return nil, fmt.Errorf("a total must be at most %.0e", mostCount)
	}
	y, total := make([]float64, clean.Len()), 0.0
	for i, mean := range increments(ordered, ordered.Y) {
		if startsGroup(ordered, i) {
			total = 0
		}
		if a.Extra && size > 0 {
			mean *= distuv.Gamma{Alpha: 1 / (size * size), Beta: 1 / (size * size), Src: random}.Rand()
		}
		total += distuv.Poisson{Lambda: mean, Src: random}.Rand()
		if from != nil {
			i = int(from[i])
		}
		y[i] = total
	}
	return y, nil
}

// totals measures increments in events, each of which adds the dispersion to y.
type totals struct {
	data  *registry.Data
	rises []float64
	extra bool
	step  float64 // the least by which y can change
	// least is the smallest variance of a row's events. Below that mean the loss goes on as a parabola, so that a curve
	// that is level or falls is unlikely and not impossible, and a descent can find its way from it.
	least float64
}

func (totals) Range() registry.Interval { return anyValue() }

// sizes is the dispersion, and the square of the spread.
func (t totals) sizes(values []float64) (dispersion, alpha float64) {
	if t.extra {
		return values[0], values[1] * values[1]
	}
	return 1, 0
}

// shortOfLeast is what a mean below the least adds to the loss of some events.
func (t totals) shortOfLeast(events, mean float64) float64 {
	gap := max(0, t.least-mean)
	return gap * (events - t.least + gap/2) / t.least
}

func (t totals) Estimate(curve, start []float64) ([]float64, float64) {
	means := increments(t.data, curve)
	if !t.extra {
		return nil, t.logPoisson(means)
	}
	// The two take turns, as ln(dispersion/step − 1) and ln(spread).
	const mostTurns, settled = 8, 1e-3
	if start == nil {
		start = []float64{math.Pow(floats.Distance(t.rises, means, 2), 2) / floats.Sum(t.rises), 0.1}
	}
	excess, spread := math.Log(max(start[0]/t.step-1, 0.01)), math.Log(max(start[1], 0.01))
	excesses := registry.Interval{Low: math.Log(1e-3), High: math.Log(10 * floats.Max(t.data.Y) / t.step)}
	spreads := registry.Interval{Low: math.Log(1e-3), High: math.Log(3)}
	valuesAt := func(excess, spread float64) []float64 {
		return []float64{t.step * (1 + math.Exp(excess)), math.Exp(spread)}
	}
	at := func(excess, spread float64) float64 {
		return t.logClustered(means, valuesAt(excess, spread), stride(len(means)))
	}
	for turn, gain := 0, math.Inf(1); turn < mostTurns && gain > settled; turn++ {
		before := at(excess, spread)
		excess = climb(func(v float64) float64 { return at(v, spread) }, excess, excesses, 2)
		spread = climb(func(v float64) float64 { return at(excess, v) }, spread, spreads, 1)
		gain = at(excess, spread) - before
	}
	best := valuesAt(excess, spread)
	return best, t.logClustered(means, best, 1)
}

func (t totals) logPoisson(means []float64) (sum float64) {
	for i, events := range t.rises {
		mean := max(means[i], t.least)
		sum += events*math.Log(mean) - mean - lnGamma(events+1) - t.shortOfLeast(events, means[i])
	}
	return possibleOrNot(sum)
}

// logClustered is the negative binomial's log-likelihood of every few rows. Each chance is spread over one step of y,
// so that it stands beside a density.
func (t totals) logClustered(means, values []float64, every int) (sum float64) {
	dispersion, alpha := t.sizes(values)
	logStep := math.Log(t.step)
	for i := 0; i < len(means); i += every {
		count, mean := t.rises[i]/t.step, max(means[i], t.least*dispersion)/t.step
		excess := dispersion/t.step - 1 + alpha*mean // of the variance over the mean
		shape := mean / excess
		sum -= shape*math.Log1p(excess) + logStep
		if count > 0 {
			sum += lnGamma(count+shape) - lnGamma(shape) - lnGamma(count+1) - count*math.Log1p(1/excess)
		}
		sum -= t.shortOfLeast(t.rises[i]/dispersion, means[i]/dispersion)
	}
	return possibleOrNot(sum)
}

func possibleOrNot(logLikelihood float64) float64 {
	if math.IsNaN(logLikelihood) {
		return impossible()
	}
	return logLikelihood
}

// Weigh gives a total the variance V of all its increments, and so a correlation of √(V₋/V) with the row before.
// Whitening then leaves each increment over its own deviation.
func (t totals) Weigh(curve, values []float64, into *registry.Weights) {
	const leastShare = 1e-13 // of V that is new, for the correlation to stay below 1
	if into.Memory == nil {
		into.Memory = make([]float64, len(curve))
	}
	floats.SubTo(into.Residual, t.data.Y, curve)
	into.Loss, into.Rows, into.Inflation = 0, math.Inf(1), 1
	if t.extra {
		into.Rows = float64(countRises(t.rises)) // a row in which nothing happens says little of the dispersion
	}
	unit, alpha := t.sizes(values)
	before := 0.0
	for i, rise := range increments(t.data, curve) {
		if startsGroup(t.data, i) {
			before = 0
		}
		events, mean := t.rises[i]/unit, max(rise/unit, t.least)
		into.Loss += halfDeviance(events, mean, alpha) + t.shortOfLeast(events, rise/unit)
		variance := before + max(mean+alpha*mean*mean, leastShare*before)
		into.Weight[i], into.Memory[i] = 1/(unit*math.Sqrt(variance)), math.Sqrt(before/variance)
		before = variance
	}
	into.Loss = -possibleOrNot(-into.Loss)
}

// Bands is for the total that the experiment would reach if it were run again from its start.
func (t totals) Bands(values []float64, forecast registry.Forecast) (confidence, prediction []registry.Interval) {
	dispersion, alpha := t.sizes(values)
	excess := dispersion*forecast.Inflation/t.step - 1
	// A total's variance has α times the squares of its increments, for which the data's own stand.
	alpha *= forecast.Inflation
	squares := t.squaresUpTo(forecast.Y)
	inUnits := func(steps registry.Interval) registry.Interval {
		return registry.Interval{Low: steps.Low * t.step, High: steps.High * t.step}
	}
	reach := reach(forecast)
	for i, f := range forecast.Y {
		mean, count := countBands(f/t.step, forecast.StdErr[i]/t.step, reach, func(f float64) float64 {
			return excess/f + alpha*min(1, squares[i]/(f*t.step*f*t.step))
		})
		mean = inUnits(mean)
		mean.Low = min(mean.Low, f)
		confidence, prediction = append(confidence, mean), append(prediction, inUnits(count))
	}
	return confidence, prediction
}

// squaresUpTo is the sum of the squares of the increments that it takes to reach each of some totals, if they go as
// those of the group that rises furthest.
func (t totals) squaresUpTo(totals []float64) []float64 {
	rows := t.data.GroupRows()[t.data.GroupOf(floats.MaxIdx(t.data.Y))]
	y, rises := rowset.Gather(t.data.Y, rows), rowset.Gather(t.rises, rows)
	sums := floats.CumSum(make([]float64, len(rows)), floats.MulTo(make([]float64, len(rows)), rises, rises))
	squares := make([]float64, len(totals))
	for i, total := range totals {
		row := min(sort.SearchFloat64s(y, total), len(y)-1)
		squares[i] = max(0, sums[row]+(total-y[row])*rises[row])
	}
	return squares
}

func (t totals) Describe(values []float64) string {
	if t.extra {
		const words = "is that of a running total, whose increments scatter like counts in units of %s"
		if values[1] < 0.01 {
			return fmt.Sprintf(words, rounded(values[0]))
		}
		return fmt.Sprintf(words+", with a further spread of %s", rounded(values[0]), percent(values[1]))
	}
	return "is that of a running total of events (Poisson increments)"
}
