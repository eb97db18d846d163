package subset

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/pithfit/pith/models/discover/library"
	"github.com/pithfit/pith/models/discover/screen"
	"github.com/pithfit/pith/registry"
)

// sampleRows is the most rows on which columns are chosen. They are then fitted on all.
const sampleRows = 1 << 15

// pick is a column with its slope: that of y in x, or of log y in log x.
type pick struct {
	column int
	slope  float64
}

type choice []pick

// ranking is the result of one regression.
type ranking struct {
	bySize []choice // the best of each size, from 1 up
	useful int      // the size past which no column pays even a little for itself
}

// rankings gives the regressions that serve a class. For powers there are two: one for noise that is of one size,
// and one for noise in proportion to y.
func (c class) rankings(data *registry.Data) []ranking {
	type key struct{}
	all := registry.Shared(data, key{}, func() []ranking { return rank(data) })
	if c.form == powers {
		return all[1:]
	}
	return all[:1]
}

// isWorthFitting reports whether a class has at most one column more than is useful.
func (c class) isWorthFitting(data *registry.Data) bool {
	return slices.ContainsFunc(c.rankings(data), func(r ranking) bool { return c.count <= r.useful+1 })
}

// choices lists the sets of columns that are worth a fit.
func (c class) choices(data *registry.Data) []choice {
	var choices []choice
	for _, r := range c.rankings(data) {
		if c.count <= len(r.bySize) && !slices.ContainsFunc(choices, r.bySize[c.count-1].sameColumns) {
			choices = append(choices, r.bySize[c.count-1])
		}
	}
	return choices
}

func (c choice) sameColumns(other choice) bool {
	return !slices.ContainsFunc(c, func(a pick) bool {
		return !slices.ContainsFunc(other, func(b pick) bool { return a.column == b.column })
	})
}

// positiveColumns lists the columns that can be raised to any power.
func positiveColumns(data *registry.Data) []int {
	type key struct{}
	return registry.Shared(data, key{}, func() (columns []int) {
		for j, x := range data.X {
			if slices.Min(x) > 0 {
				columns = append(columns, j)
			}
		}
		return columns
	})
}

func rank(data *registry.Data) []ranking {
	sample := screen.NewSample(data, sampleRows)
	plain, logs := map[int][]float64{}, map[int][]float64{}
	for j, column := range sample.Columns {
		plain[j] = column.Values
	}
	for _, j := range positiveColumns(data) {
		column := sample.Columns[j]
		for _, x := range column.Values {
			logs[j] = append(logs[j], math.Log(x+column.Origin))
		}
	}
	// A row whose y has the rarer sign is noise about a small value, and has no logarithm.
	sign := math.Copysign(1, floats.Sum(sample.Y))
	y, logY := make([]float64, sample.Len()), make([]float64, sample.Len())
	even, proportional := make([]float64, sample.Len()), make([]float64, sample.Len())
	for i, weighted := range sample.Y {
		if y[i] = weighted / sample.Weight[i]; sign*y[i] > 0 {
			logY[i], even[i], proportional[i] = math.Log(sign*y[i]), sign*weighted, 1
		}
	}
	return []ranking{regress(plain, y, sample.Weight), regress(logs, logY, even), regress(logs, logY, proportional)}
}

// regress finds the best columns, of each number, to fit y with a constant.
func regress(columns map[int][]float64, y, weight []float64) ranking {
	// Centring keeps the digits of values that are far from zero.
	centred := func(values []float64) []float64 {
		values = slices.Clone(values)
		floats.AddConst(-stat.Mean(values, nil), values)
		return values
	}
	r := library.Regression{Weight: weight, Target: centred(y), Given: library.Basis{}.With(weight), Temper: 1}
	floats.Mul(r.Target, weight)
	numbers := slices.Sorted(maps.Keys(columns))
	for _, j := range numbers {
		r.Pieces = append(r.Pieces, &library.Piece{Values: centred(columns[j])})
	}
	r.Most = min(len(numbers), MostColumns, len(y)-2)
	subsets, _ := r.Solve()
	const leastBitsEach = 2
	best, shortest := ranking{}, 0.0
	for _, subset := range subsets {
		var chosen choice
		for i, piece := range subset.Pieces {
			chosen = append(chosen, pick{numbers[piece], subset.Multiples[i]})
		}
		best.bySize = append(best.bySize, chosen)
		if bits := subset.Cost(float64(len(y))) + leastBitsEach*float64(len(chosen)); bits < shortest {
			best.useful, shortest = len(chosen), bits
		}
	}
	return best
}
