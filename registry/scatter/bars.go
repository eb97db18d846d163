package scatter

import (
	"cmp"
	"math"
	"slices"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/rowset"
)

// Bands is a fit's bands for new rows at x that have the [SuitedBars] of its data.
func Bands(fit *registry.Fit, data *registry.Data, x [][]float64) registry.Bands {
	if data.Sigma == nil {
		return fit.Bands(x)
	}
	return fit.BandsWith(x, SuitedBars(data, x, fit.Values(x)))
}

// SuitedBars gives the error bar that a new row would have at each x and y, to go by the data's own. Those may
// follow y, or the first x, or neither, and then it is their median. Each group goes by its own rows.
func SuitedBars(data *registry.Data, x [][]float64, y []float64) []float64 {
	bars, trends := make([]float64, len(y)), map[int]trend{}
	for i := range bars {
		group := 0
		if data.Groups != nil {
			group = int(x[len(x)-1][i])
		}
		if _, known := trends[group]; !known {
			trends[group] = trendOf(data, group)
		}
		if t := trends[group]; t.inX {
			bars[i] = t.at(x[0][i])
		} else {
			bars[i] = t.at(y[i])
		}
	}
	return bars
}

// knot is the bar at some value of y or of x.
type knot struct{ place, bar float64 }

// trend is a broken line through some knots, which are in ascending order of place.
type trend struct {
	knots []knot
	inX   bool
}

// trendOf chooses among broken lines in y and in x, coarse and fine, by how well half the bars foretell the others.
func trendOf(data *registry.Data, group int) trend {
	const (
		mostRows, leastRows = 2048, 4
		clearlyLess         = 0.8 // of the error of a simpler trend
	)
	type key struct{ group int }
	return registry.Shared(data, key{group}, func() trend {
		rows := rowset.Even(data.Len(), mostRows)
		if group >= 0 && group < len(data.Groups) && len(data.GroupRows()[group]) >= leastRows {
			own := data.GroupRows()[group]
			rows = rowset.Gather(own, rowset.Even(len(own), mostRows))
		}
		inY := sortedKnots(data.Y, data.Sigma, rows)
		best := trend{knots: binned(inY, len(rows))}
		if len(rows) < leastRows {
			return best
		}
		least := crossValidated(inY, len(rows))
		for axis, all := range [][]knot{inY, sortedKnots(data.X[0], data.Sigma, rows)} {
			for size := len(rows) / 4; size >= 1; size /= 2 {
				if miss := crossValidated(all, size); miss < clearlyLess*least {
					best, least = trend{binned(all, size), axis == 1}, miss
				}
			}
		}
		return best
	})
}

func sortedKnots(places, bars []float64, rows []int32) []knot {
	knots := make([]knot, len(rows))
	for i, row := range rows {
		knots[i] = knot{places[row], bars[row]}
	}
	slices.SortFunc(knots, func(a, b knot) int { return cmp.Or(cmp.Compare(a.place, b.place), cmp.Compare(a.bar, b.bar)) })
	return knots
}

// binned gives the medians of each run of about so many knots. No run ends between knots at one place.
func binned(knots []knot, size int) (medians []knot) {
	for len(knots) > 0 {
		end := size
		if 2*size > len(knots) {
			end = len(knots)
		}
		for end < len(knots) && knots[end].place == knots[end-1].place {
			end++
		}
		bars := make([]float64, end)
		for i := range bars {
			bars[i] = knots[i].bar
		}
		slices.Sort(bars)
		below, above := (end-1)/2, end/2
		medians = append(medians, knot{(knots[below].place + knots[above].place) / 2, (bars[below] + bars[above]) / 2})
		knots = knots[end:]
	}
	return medians
}

// crossValidated is how far, in all, the logarithms of the bars lie from a trend that was drawn without them.
func crossValidated(knots []knot, size int) (miss float64) {
	var halves [2][]knot
	for i, k := range knots {
		halves[i%2] = append(halves[i%2], k)
	}
	for i, half := range halves {
		drawn := trend{knots: binned(halves[1-i], size)}
		for _, k := range half {
			miss += math.Abs(math.Log(drawn.at(k.place) / k.bar))
		}
	}
	return miss
}

func (t trend) at(place float64) float64 {
	last := len(t.knots) - 1
	next, _ := slices.BinarySearchFunc(t.knots, place, func(k knot, place float64) int { return cmp.Compare(k.place, place) })
	switch {
	case last == 0:
		return t.knots[0].bar
	case next == 0:
		return beyond(t.knots[0], t.knots[1], place)
	case next > last:
		return beyond(t.knots[last], t.knots[last-1], place)
	}
	a, b := t.knots[next-1], t.knots[next]
	return a.bar + (b.bar-a.bar)*(place-a.place)/(b.place-a.place)
}

// beyond follows bars that grow away from zero past the last knot, as a power of at most 1. None is taken to be
// smaller than that knot's, since every instrument has a floor.
func beyond(end, inner knot, place float64) float64 {
	power := math.Log(end.bar/inner.bar) / math.Log(end.place/inner.place)
	if further := place / end.place; further > 1 && power > 0 && !math.IsInf(further, 0) {
		return end.bar * math.Pow(further, min(power, 1))
	}
	return end.bar
}
