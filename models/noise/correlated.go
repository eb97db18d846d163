package noise

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/series"
)

// Correlated is noise that remembers its neighbour in x: an autoregression of order 1, with a correlation ρ
// from 0 up to that of a random walk. Across a gap of k usual steps the correlation is ρᵏ.
type Correlated struct{}

// Info describes the model.
func (Correlated) Info() registry.NoiseInfo {
	return registry.NoiseInfo{
		ID: "correlated", Name: "Correlated", Parameters: []string{"sigma", "correlation"}, Price: usualPrice,
		About: "Each row remembers the one before it, as in a time series, up to a random walk.", Remembers: true,
	}
}

// Suits wants enough rows to tell wandering noise from a wrong curve.
func (Correlated) Suits(data *registry.Data) registry.Suitability {
	return plausibleIf(data.Len() >= 20)
}

// rowsPerRepeat is how rare a repeated x must be to be a slip of the clock, and not a replicate. Such a row
// counts as the next step.
const rowsPerRepeat = 40

// On refuses several x columns, and an x that repeats more than now and then. One group does not remember another.
func (Correlated) On(data *registry.Data) (registry.Noise, error) { return newCorrelated(data) }

func newCorrelated(data *registry.Data) (correlated, error) {
	if series.Has(data) && len(series.Tracks(data)) > max(1, len(data.Groups)) {
		return correlated{}, errors.New("it needs one series, and each run as a group or a subject")
	} else if len(data.Predictors()) > 1 && !series.Has(data) {
		return correlated{}, errors.New("it needs one x column")
	}
	x := data.X[0]
	gaps := make([]float64, len(x)-1)
	for i := range gaps {
		if gaps[i] = x[i+1] - x[i]; data.GroupOf(i+1) != data.GroupOf(i) {
			gaps[i] = math.Inf(1)
		}
	}
	if repeats := floats.Count(func(gap float64) bool { return gap == 0 }, gaps); repeats*rowsPerRepeat > len(x) {
		i := slices.Index(gaps, 0)
		return correlated{}, fmt.Errorf("x must not repeat, and %s has the same as %s", data.RowName(i+1), data.RowName(i))
	}
	usual := median(gaps)
	if math.IsInf(usual, 1) {
		return correlated{}, errors.New("it needs more rows in each group")
	}
	rows := newMeasured(data)
	c := correlated{measured: rows, logBars: rows.logBars(), x: x, gap: usual, kinds: make([]uint8, len(x))}
	c.groups = data.GroupRows()
	c.lengths = []float64{math.Inf(1)}
	for i, gap := range gaps {
		length := c.steps(gap)
		kind := slices.Index(c.lengths, length)
		if kind < 0 {
			kind, c.lengths = len(c.lengths), append(c.lengths, length)
		}
		c.kinds[i+1] = uint8(kind)
	}
	return c, nil
}

// Draw makes data with a correlation of 0.8 from each row to the next.
func (Correlated) Draw(random *rand.Rand, clean *registry.Data, size float64) ([]float64, error) {
	const rho = 0.8
	noise := random.NormFloat64()
	return drawn(clean, func(_ int, f float64) float64 {
		noise = rho*noise + math.Sqrt(1-rho*rho)*random.NormFloat64()
		return f + size*noise
	}), nil
}

type correlated struct {
	measured
	logBars float64
	x       []float64
	groups  [][]int32 // the rows of each
	gap     float64   // the usual one
	lengths []float64 // of the different gaps, in steps; the first row's is infinite
	kinds   []uint8   // for each row, the place in lengths of the gap before it
}

// steps counts a distance in usual gaps. Rows that happen to be close are still a whole step apart, since they
// are still two measurements. Long gaps are rounded to half octaves, so that there are few kinds.
func (c correlated) steps(distance float64) float64 {
	const countedExactly, longest = 8, 1 << 60
	steps := max(1, math.Round(distance/c.gap))
	if steps > countedExactly && !math.IsInf(steps, 1) {
		return math.Exp2(math.Round(2*math.Log2(min(steps, longest))) / 2)
	}
	return steps
}

func (correlated) Range() registry.Interval { return anyValue() }

// pairs sums over the rows after one kind of gap. Changes keep their digits where ρ is all but 1.
type pairs struct {
	count, changes, mixed, before float64 // Σ 1, Σ d², Σ d·r₋ and Σ r₋², where d = r − r₋
}

func (c correlated) Estimate(curve, start []float64) ([]float64, float64) {
	sums, before := make([]pairs, len(c.lengths)), 0.0
	c.inBlocks(curve, func(from int, residuals, _ []float64) {
		for i, residual := range residuals {
			p, change := &sums[c.kinds[from+i]], residual-before
			*p = pairs{p.count + 1, p.changes + change*change, p.mixed + change*before, p.before + before*before}
			before = residual
		}
	})
	n := float64(len(curve))
	// at takes ln(1 − ρ), which spreads out the correlations near 1.
	at := func(logForgetting float64) (sigma, logLikelihood float64) {
		rho := max(0, -math.Expm1(logForgetting))
		var squares, logVariances float64
		for kind, p := range sums {
			lost := 1 - math.Pow(rho, c.lengths[kind])
			fresh := lost * (2 - lost)
			squares += (p.changes + 2*lost*p.mixed + lost*lost*p.before) / fresh
			logVariances += p.count * math.Log(fresh)
		}
		spread := math.Sqrt(max(squares, 0) / n)
		sigma = max(spread, c.least/math.Sqrt(1-rho*rho))
		return sigma, n*logGaussian(spread, sigma) - logVariances/2 - c.logBars
	}
	from := math.Log(0.5)
	if start != nil {
		from = math.Log1p(-start[1])
	}
	// A memory ten times as long as the data is as good as a random walk's.
	span := max(n, (slices.Max(c.x)-slices.Min(c.x))/c.gap)
	within := registry.Interval{Low: max(math.Log(0.1/span), -25), High: 0}
	best := climb(func(v float64) float64 { _, l := at(v); return l }, from, within, 1)
	sigma, logLikelihood := at(best)
	return []float64{sigma, max(0, -math.Expm1(best))}, logLikelihood
}

func (c correlated) Weigh(curve, values []float64, into *registry.Weights) {
	c.weighEvenly(curve, into, values[0])
	if into.Memory == nil {
		into.Memory = make([]float64, len(curve))
	}
	memories := make([]float64, len(c.lengths))
	for kind, length := range c.lengths {
		memories[kind] = math.Pow(values[1], length)
	}
	// Each parameter of a slow curve lowers the most likely ρ by about (1 + ρ)/n, and the variances go as
	// 1/(1 − ρ)². Allowing for that does what restricted maximum likelihood would.
	into.Hidden = 2 * (1 + values[1]) / ((1 - values[1]) * float64(len(curve)))
	into.Loss = 0
	before := 0.0
	for i, kind := range c.kinds {
		memory, z := memories[kind], into.Residual[i]*into.Weight[i]
		fresh := z - memory*before
		into.Memory[i], before = memory, z
		into.Loss += fresh * fresh / (2 * (1 - memory) * (1 + memory))
	}
}

// Bands predicts a new y from the rows on either side of it as well as from the curve, since that is what the
// noise's memory is good for. A row at the very same x is passed over.
func (c correlated) Bands(values []float64, forecast registry.Forecast) (confidence, prediction []registry.Interval) {
	t, sigma := reach(forecast), values[0]*math.Sqrt(forecast.Inflation)
	left, right := c.neighbours(forecast, values[1], -1), c.neighbours(forecast, values[1], 1)
	for i, y := range forecast.Y {
		fromLeft, fromRight, share := bridge(left[i].memory, right[i].memory)
		bar := c.newBar(forecast, i)
		centre := y + bar*(fromLeft*left[i].residual+fromRight*right[i].residual)
		// Whatever error the curve shares with the neighbours is in their residuals already.
		stderr := forecast.StdErr[i] - fromLeft*left[i].stderr - fromRight*right[i].stderr
		confidence = append(confidence, about(y, t*forecast.StdErr[i]))
		prediction = append(prediction, about(centre, t*math.Hypot(stderr, sigma*share*bar)))
	}
	return confidence, prediction
}

// bridge says how the noise at an x follows from that on either side, given its correlations a and b with them:
// the share of each that it keeps, and the share of σ that is its own.
func bridge(a, b float64) (fromLeft, fromRight, own float64) {
	across := 1 - a*a*b*b
	return a * (1 - b*b) / across, b * (1 - a*a) / across, math.Sqrt((1 - a*a) * (1 - b*b) / across)
}

// neighbour is the nearest row on one side of an x. Where there is none, it is all zero.
type neighbour struct {
	memory, residual, stderr float64
}

func (c correlated) neighbours(forecast registry.Forecast, rho float64, side int) []neighbour {
	n := len(forecast.Y)
	rows, x := make([]int, n), make([]float64, n)
	for i, at := range forecast.X[0] {
		own := c.groups[0]
		if len(c.groups) > 1 && len(forecast.X) > 1 {
			own = c.groups[int(forecast.X[len(forecast.X)-1][i])]
		}
		place, found := slices.BinarySearchFunc(own, at, func(row int32, at float64) int { return cmp.Compare(c.x[row], at) })
		if side < 0 || found {
			place += side
		}
		if rows[i], x[i] = -1, at; place >= 0 && place < len(own) {
			rows[i], x[i] = int(own[place]), c.x[own[place]]
		}
	}
	curve, stderr := make([]float64, n), make([]float64, n)
	forecast.Curve.Predict(append([][]float64{x}, forecast.X[1:]...), curve, stderr)
	neighbours := make([]neighbour, n)
	for i, row := range rows {
		if row >= 0 {
			memory := math.Pow(rho, c.steps(math.Abs(forecast.X[0][i]-x[i])))
			neighbours[i] = neighbour{memory, (c.y[row] - curve[i]) / c.bar(row), stderr[i]}
		}
	}
	return neighbours
}

func (correlated) Describe(values []float64) string {
	if values[1] >= 0.985 {
		return "is correlated, and wanders like a random walk"
	}
	return fmt.Sprintf("is correlated, by %.2f between neighbours", values[1])
}
