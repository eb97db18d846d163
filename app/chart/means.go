package chart

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

func (fits Fits) barName() string {
	if fits.SEM {
		return "SEM"
	}
	return "SD"
}

// pointsOf is the layer of the data, or of their means. A mean stands for no one row, so it cannot be picked.
func (f *Figure) pointsOf(fits Fits) *scatter {
	data := fits.Data
	if !fits.Means {
		return &scatter{x: data.X[0], y: data.Y, bars: data.Sigma, ink: inkPoints}
	}
	replicates := map[float64][]float64{}
	for i, x := range data.X[0] {
		replicates[x] = append(replicates[x], data.Y[i])
	}
	means := &scatter{x: slices.Sorted(maps.Keys(replicates)), ink: inkPoints, inert: true, means: true}
	for _, x := range means.x {
		mean, deviation := stat.MeanStdDev(replicates[x], nil)
		if len(replicates[x]) == 1 {
			deviation = 0
		} else if fits.SEM {
			deviation /= math.Sqrt(float64(len(replicates[x])))
		}
		means.y = append(means.y, mean)
		means.bars = append(means.bars, deviation)
		f.panels[0].y.extent.add(mean-deviation, mean+deviation)
	}
	return means
}
