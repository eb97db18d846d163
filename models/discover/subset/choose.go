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

// rankings has the best choices of each size, from 1 up.
type rankings struct {
	linear []choice
	// powers has those for noise that is of one size, and those for noise in proportion to y.
	powers [2][]choice
}

// choices lists the sets of columns that are worth a fit.
func (c class) choices(data *registry.Data) []choice {
	type key struct{}
	all := registry.Shared(data, key{}, func() rankings { return rank(data) })
	lists := [][]choice{all.linear}
	if c.powers {
		lists = all.powers[:]
	}
	var choices []choice
	for _, bySize := range lists {
		if c.count <= len(bySize) && !slices.ContainsFunc(choices, bySize[c.count-1].sameColumns) {
			choices = append(choices, bySize[c.count-1])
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

func rank(data *registry.Data) rankings {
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
	return rankings{regress(plain, y, sample.Weight), [2][]choice{regress(logs, logY, even), regress(logs, logY, proportional)}}
}

// regress finds the best columns, of each number, to fit y with a constant.
func regress(columns map[int][]float64, y, weight []float64) []choice {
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
	choices := make([]choice, len(subsets))
	for size, subset := range subsets {
		for i, piece := range subset.Pieces {
			choices[size] = append(choices[size], pick{numbers[piece], subset.Multiples[i]})
		}
	}
	return choices
}
