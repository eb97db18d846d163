package contest

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/registry"
)

// SwingCharge is the name of the charge that a class which competes unasked pays for leaving the range of y between
// the rows.
const SwingCharge = "swing between the rows"

// swingBits corrects a code for the range that it allows the parameters, which it takes from the size of the curve at
// the rows. A curve that is R times as large between them needs R times that range for each but its level. Under
// relative noise no range is enough for one that passes through zero.
func swingBits(fit *registry.Fit, data *registry.Data) (float64, error) {
	if fit.Summary.Curve == nil || len(data.Predictors()) != 1 {
		return 0, nil
	}
	type key struct{}
	g := registry.Shared(data, key{}, func() gaps { return widestGaps(data) })
	if len(g.x[0]) == 0 || g.y.Empty() {
		return 0, nil
	}
	low, high := g.y.Low, g.y.High
	for i, f := range fit.Values(g.x) {
		if math.IsNaN(f) {
			continue
		}
		if s := fit.Scatter; s != nil && !s.Noise.Range().Holds(f) {
			return 0, fmt.Errorf("its best fit is %.3g at x = %.4g, which %s noise rules out", f, g.x[0][i], fit.NoiseID())
		}
		low, high = min(low, f), max(high, f)
	}
	size := fit.Summary.Curve.P - fit.Summary.Curve.Charged
	return float64(max(0, size-1)) * math.Log2((high-low)/(g.y.High-g.y.Low)), nil
}

// gaps is some places between the rows, and the range of y.
type gaps struct {
	x [][]float64
	y registry.Interval
}

// widestGaps takes a few places in each of the gaps where a curve has most room to stray.
func widestGaps(data *registry.Data) gaps {
	const mostGaps = 16
	ordered, _ := data.InOrder()
	x := ordered.X[0]
	width := func(row int) float64 { return x[row] - x[row-1] }
	var widest []int // the row after each
	for row := 1; row < len(x); row++ {
		if ordered.GroupOf(row) != ordered.GroupOf(row-1) || width(row) == 0 || len(widest) == mostGaps && width(row) <= width(widest[mostGaps-1]) {
			continue
		}
		at, _ := slices.BinarySearchFunc(widest, row, func(a, b int) int { return cmp.Compare(width(b), width(a)) })
		widest = slices.Insert(widest, at, row)[:min(len(widest)+1, mostGaps)]
	}
	g := gaps{make([][]float64, len(data.X)), registry.Interval{Low: floats.Min(data.Y), High: floats.Max(data.Y)}}
	for _, row := range widest {
		for _, share := range []float64{0.25, 0.5, 0.75} {
			for j, column := range ordered.X {
				g.x[j] = append(g.x[j], column[row-1]+share*(column[row]-column[row-1]))
			}
		}
	}
	return g
}
