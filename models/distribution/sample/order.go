package sample

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/pithfit/pith/registry"
)

// OrderBits is what a sender is spared because a column is sorted, either way: the logarithm of the number of its
// orders. It is 0 if the column is not sorted.
func OrderBits(data *registry.Data) float64 {
	descending := func(a, b float64) int { return cmp.Compare(b, a) }
	if !slices.IsSorted(data.Y) && !slices.IsSortedFunc(data.Y, descending) {
		return 0
	}
	orders, _ := math.Lgamma(float64(data.Len()) + 1)
	for _, ties := range tally(slices.Clone(data.Y), nil).Counts {
		same, _ := math.Lgamma(ties + 1)
		orders -= same
	}
	return orders / math.Ln2
}

// LooksShuffled reports whether a column has no trend, wave or memory, in its level or its scatter, that chance would
// not give one time in a hundred. It goes by ranks, so that a wild value hides nothing.
func LooksShuffled(data *registry.Data) bool {
	s, err := Of(data)
	if err != nil {
		return false
	}
	all := s.All()
	below, ranks := floats.CumSum(make([]float64, len(all.Counts)), all.Counts), make([]float64, data.Len())
	for i, y := range data.Y {
		at, _ := slices.BinarySearch(all.Values, y)
		at = min(at, len(below)-1)
		ranks[i] = below[at] - all.Counts[at]/2
	}
	if !isWhite(ranks) {
		return false
	}
	for i, rank := range ranks {
		ranks[i] = math.Abs(rank)
	}
	return isWhite(ranks)
}

// isWhite centres some values, and tests their neighbours' correlation and, as Fisher does, their strongest wave.
func isWhite(values []float64) bool {
	const neighbourErrors, waveNats = 3, 7
	n := len(values)
	floats.AddConst(-stat.Mean(values, nil), values)
	squares := floats.Dot(values, values)
	if math.Abs(floats.Dot(values[1:], values[:n-1])) > neighbourErrors*squares/math.Sqrt(float64(n)) {
		return false
	}
	padded := make([]complex128, 1<<bits.Len(uint(n-1)))
	for i, v := range values {
		padded[i] = complex(v, 0)
	}
	strongest := squares * (math.Log(float64(n)) + waveNats)
	return !slices.ContainsFunc(fourier.CoefficientsRadix2(padded), func(c complex128) bool { return real(c)*real(c)+imag(c)*imag(c) > strongest })
}
