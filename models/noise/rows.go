package noise

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
)

// measured is y as a noise of continuous values sees it.
type measured struct {
	y    []float64
	bars []float64 // the size of each row's noise beside a typical row's; nil if they are all alike
	// least is the smallest deviation that the rounding of y allows. Below it a density would claim more than
	// all the probability, and a curve through a few rows would seem infinitely likely.
	least float64

	typicalBar float64 // what the data's error bars were divided by
	inShares   bool    // they were first taken as shares of y
}

func newMeasured(data *registry.Data) measured {
	return measured{y: data.Y, least: leastDeviation(data)}.withBars(data.Sigma)
}

func (m measured) withBars(bars []float64) measured {
	if bars != nil {
		m.typicalBar = median(bars)
		m.bars = floats.ScaleTo(make([]float64, len(bars)), 1/m.typicalBar, bars)
	}
	return m
}

// newBar is bar for a row of a forecast.
func (m measured) newBar(forecast registry.Forecast, row int) float64 {
	switch {
	case m.bars == nil || forecast.Bars == nil || m.inShares && forecast.Y[row] == 0:
		return 1
	case m.inShares:
		return forecast.Bars[row] / math.Abs(forecast.Y[row]) / m.typicalBar
	}
	return forecast.Bars[row] / m.typicalBar
}

func (m measured) bar(row int) float64 {
	if m.bars == nil {
		return 1
	}
	return m.bars[row]
}

// logBars is Σ ln bar.
func (m measured) logBars() float64 {
	sum := 0.0
	for _, bar := range m.bars {
		sum += math.Log(bar)
	}
	return sum
}

// inBlocks hands visit y − f over the bars, for each stretch of rows in turn, so that no pass needs memory for them all.
// visit may overwrite them, and some room of the same length.
func (m measured) inBlocks(curve []float64, visit func(from int, residuals, room []float64)) {
	size := min(len(curve), leastsq.BlockRows)
	memory := blocks.Get().(*block)
	defer blocks.Put(memory)
	for from := 0; from < len(curve); from += size {
		residuals := memory[:min(size, len(curve)-from)]
		vector.Subtract(residuals, m.y[from:], curve[from:])
		if m.bars != nil {
			vector.Divide(residuals, residuals, m.bars[from:])
		}
		visit(from, residuals, memory[size:][:len(residuals)])
	}
}

// A block is room for two stretches of rows.
type block [2 * leastsq.BlockRows]float64

var blocks = sync.Pool{New: func() any { return new(block) }}

// ordinary fills in what most noises share: plain residuals, and a scale that every row speaks for.
func (m measured) ordinary(curve []float64, into *registry.Weights) {
	floats.SubTo(into.Residual, m.y, curve)
	into.Rows, into.Inflation, into.Loss = float64(len(curve)), 1, 0
}

// enoughRows is how many rows are enough to judge a median, or the shape of a noise, by.
const enoughRows = 1 << 14

// stride is the step that visits no more than about enoughRows of n. It is odd, so as not to keep time with
// rows that alternate.
func stride(n int) int { return n/enoughRows | 1 }

// sortedSample returns an even selection of the values, in ascending order.
func sortedSample(values []float64) []float64 {
	some := make([]float64, 0, len(values)/stride(len(values))+1)
	for i := 0; i < len(values); i += stride(len(values)) {
		some = append(some, values[i])
	}
	slices.Sort(some)
	return some
}

func median(values []float64) float64 { return middleOf(sortedSample(values)) }

func middleOf(ascending []float64) float64 {
	return (ascending[len(ascending)/2] + ascending[(len(ascending)-1)/2]) / 2
}

// sortedY is the sortedSample of y, which several models want.
func sortedY(data *registry.Data) []float64 {
	type key struct{}
	return registry.Shared(data, key{}, func() []float64 { return sortedSample(data.Y) })
}

// newRelative is newMeasured for a noise that already grows with y. Bars that grow with y too have been
// counted once, so they are taken as shares of y if that makes them more alike.
func newRelative(data *registry.Data) measured {
	plain := newMeasured(data)
	if data.Sigma == nil {
		return plain
	}
	shares := make([]float64, data.Len())
	for i, y := range data.Y {
		shares[i] = data.Sigma[i] / math.Abs(y)
	}
	relative := plain.withBars(shares)
	relative.inShares = true
	if relative.unevenness() < plain.unevenness() {
		return relative
	}
	return plain
}

func (m measured) unevenness() float64 {
	sum := 0.0
	for _, bar := range m.bars {
		sum += math.Abs(math.Log(bar))
	}
	return sum
}

type leastKey struct{}

func leastDeviation(data *registry.Data) float64 {
	return registry.Shared(data, leastKey{}, func() float64 {
		lost := registry.Resolution(data.Y) * cmp.Or(max(floats.Max(data.Y), -floats.Min(data.Y)), 1)
		return max(grain(sortedY(data))/math.Sqrt(2*math.Pi), min(lost, smallest(data.Y)*1e-12))
	})
}

// smallest is the least magnitude other than 0, or 1 if there is none.
func smallest(values []float64) float64 {
	least := math.Inf(1)
	for _, v := range values {
		if v != 0 {
			least = min(least, math.Abs(v))
		}
	}
	if math.IsInf(least, 1) {
		return 1
	}
	return least
}

// grain is the step to which some values, in ascending order, were rounded: the last decimal place that any of
// them uses or, where many are equal, the least gap between the others, if it measures them all.
func grain(ascending []float64) float64 {
	const mostPlaces, fewestLevels = 13, 5
	const roundings = 0x1p-49 // of reading a decimal, and dividing it by a step
	span := cmp.Or(ascending[len(ascending)-1]-ascending[0], math.Inf(1))
	step := math.Pow10(int(math.Floor(math.Log10(min(smallest(ascending), span)))))
	offGrid := func(v float64) bool { return math.Abs(v/step-math.Round(v/step)) > roundings*math.Abs(v/step) }
	for places := 0; places < mostPlaces && slices.ContainsFunc(ascending, offGrid); places++ {
		step /= 10
	}
	levels, gap := 1, math.Inf(1)
	for i, v := range ascending[1:] {
		if v > ascending[i] {
			levels, gap = levels+1, min(gap, v-ascending[i])
		}
	}
	// A plateau or a detection limit makes many equal too, but leaves the others off any grid.
	const withinStep = 0.1
	onSteps := true
	for i, v := range ascending[1:] {
		steps := (v - ascending[i]) / gap
		onSteps = onSteps && math.Abs(steps-math.Round(steps)) < withinStep
	}
	if onSteps && levels >= fewestLevels && 4*levels <= 3*len(ascending) {
		return max(step, gap)
	}
	return step
}
