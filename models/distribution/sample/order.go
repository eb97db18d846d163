package sample

import (
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/censor"
	"gonum.org/v1/gonum/stat/combin"
)

// OrderBits is what a sender is spared because a column is sorted, either way: the logarithm of the number of its
// orders, less what it takes to say where the sorting fails. Each group, and each kind of limit, may be sorted apart.
func OrderBits(data *registry.Data) float64 {
	strata := [][]float64{data.Y}
	if data.Groups != nil || censor.Any(data) {
		strata = make([][]float64, max(1, len(data.Groups))*len(sides{}))
		for row, y := range data.Y {
			at := int(censor.At(data, row))
			if data.Groups != nil {
				at += int(data.X[len(data.X)-1][row]) * len(sides{})
			}
			strata[at] = append(strata[at], y)
		}
	}
	var up, down float64
	for _, y := range strata {
		reversed := slices.Clone(y)
		slices.Reverse(reversed)
		up, down = up+max(0, savedByRuns(y), savedByStrays(y)), down+max(0, savedByRuns(reversed), savedByStrays(reversed))
	}
	return max(up, down) / math.Ln2
}

func logFactorial(n float64) float64 {
	ln, _ := math.Lgamma(n + 1)
	return ln
}

// logOrders is the nats that would put some sorted values in any of their orders.
func logOrders(sorted []float64) float64 {
	nats, ties := 0.0, 0.0
	for i, v := range sorted {
		if ties++; i > 0 && v != sorted[i-1] {
			ties = 1
		}
		nats += math.Log(float64(i+1) / ties)
	}
	return nats
}

// savedByRuns pays for where each rising run but the first begins.
func savedByRuns(y []float64) (nats float64) {
	from, each := 0, math.Log(float64(len(y)))
	for i := 1; i < len(y); i++ {
		if y[i] < y[i-1] {
			from, nats = i, nats+logOrders(y[from:i])-each
		}
	}
	return nats + logOrders(y[from:])
}

// savedByStrays pays for which values are not among the most that rise.
func savedByStrays(y []float64) float64 {
	var ends []float64 // the least that a rising subsequence of each length can end in
	for _, v := range y {
		if at, _ := slices.BinarySearch(ends, math.Nextafter(v, math.Inf(1))); at < len(ends) {
			ends[at] = v
		} else {
			ends = append(ends, v)
		}
	}
	n, rising := float64(len(y)), float64(len(ends))
	if rising <= n/2 {
		return 0
	}
	ties := logFactorial(n) - logOrders(slices.Sorted(slices.Values(y)))
	return logFactorial(rising) - ties - combin.LogGeneralizedBinomial(n, rising) - math.Log(n)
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
