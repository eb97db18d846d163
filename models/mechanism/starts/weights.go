package starts

import (
	"math"
	"slices"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/series"
)

// Reweighted returns the rows under each other weighting that could have its best minimum elsewhere. Least squares all
// but ignores a small series beside a large one, and the tail of one that spans decades, so a descent under a noise
// that heeds those cannot be trusted to set out from its minimum.
func Reweighted(data *registry.Data) (others []*registry.Data) {
	const unlikeSeries, decades = 10, 100
	count := len(series.Names(data))
	of := make([]float64, data.Len())
	if series.Several(data) {
		of = series.Of(data, data.X)
	}
	least, greatest := slices.Repeat([]float64{math.Inf(1)}, count), make([]float64, count)
	for row, y := range data.Y {
		place := int(of[row])
		least[place], greatest[place] = min(least[place], y), max(greatest[place], math.Abs(y))
	}
	if low := slices.Min(greatest); low > 0 && slices.Max(greatest) > unlikeSeries*low {
		bars := make([]float64, data.Len())
		for row := range bars {
			bars[row] = greatest[int(of[row])]
		}
		others = append(others, data.WithY(data.Y, bars))
	}
	for place, low := range least {
		if slices.Min(least) > 0 && greatest[place] > decades*low {
			return append(others, data.WithY(data.Y, data.Y))
		}
	}
	return others
}
