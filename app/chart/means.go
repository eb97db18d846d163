package chart

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/pithfit/pith/registry/censor"
	"github.com/pithfit/pith/registry/odr"
	"github.com/pithfit/pith/registry/rowset"
)

func (fits Fits) barName() string {
	if fits.SEM {
		return "SEM"
	}
	return "SD"
}

// pointsOf is the layer of the data, or of their means. A mean stands for no one row, so it cannot be picked.
// Replicates with a limit among them have no mean, and are shown one by one.
func (f *Figure) pointsOf(fits Fits) *scatter {
	data := fits.Data
	if !fits.Means {
		for i, bar := range odr.Bars(data) {
			f.x.extent.add(data.X[0][i]-bar, data.X[0][i]+bar)
		}
		return &scatter{x: data.X[0], y: data.Y, bars: data.Sigma, xBars: odr.Bars(data), sides: censor.Sides(data), ink: inkPoints}
	}
	replicates := map[float64][]int32{}
	for i, x := range data.X[0] {
		replicates[x] = append(replicates[x], int32(i))
	}
	means := &scatter{ink: inkPoints, inert: true, means: true}
	add := func(x, y, bar float64, side censor.Side) {
		means.x, means.y, means.bars = append(means.x, x), append(means.y, y), append(means.bars, bar)
		means.sides = append(means.sides, side)
		f.panels[0].y.extent.add(y-bar, y+bar)
	}
	for _, x := range slices.Sorted(maps.Keys(replicates)) {
		rows := replicates[x]
		if len(rows) == 1 || slices.ContainsFunc(rows, func(row int32) bool { return censor.At(data, int(row)) != censor.Measured }) {
			for _, row := range rows {
				add(x, data.Y[row], 0, censor.At(data, int(row)))
			}
			continue
		}
		mean, deviation := stat.MeanStdDev(rowset.Gather(data.Y, rows), nil)
		if fits.SEM {
			deviation /= math.Sqrt(float64(len(rows)))
		}
		add(x, mean, deviation, censor.Measured)
	}
	return means
}
