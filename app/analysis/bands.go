package analysis

import (
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/rowset"
	"github.com/pithfit/pith/registry/scatter"
)

const (
	// mostLeading bounds the rows whose curves have a say in the winner's bands.
	mostLeading = 12
	// fullyOutside is the share of the data's range, past their end, over which those curves gain their say.
	fullyOutside = 0.05
)

// Bands returns a fit's curve and 95% bands at the rows of x. A fit's own bands take its class to be the true
// one. Where no data vouch for that, the winner's are widened to hold 95% of the leading curves, each by its
// weight: beyond the data, and between them too if the winner has curves that are [registry.Row.Alike].
func (r *Result) Bands(fit *registry.Fit, x [][]float64) registry.Bands {
	if r.part != nil {
		return r.part.bands(x)
	}
	bands := scatter.Bands(fit, r.Data, x)
	rows := r.Standings.Rows
	if len(rows) == 0 || rows[0].Fit != fit {
		return bands
	}
	var doubted []int32
	var says []float64
	for i := range x[0] {
		say := min(1, r.beyond(x, i)/fullyOutside)
		if len(rows[0].Alike) > 0 && !r.hasX(x, i) {
			say = 1
		}
		if say > 0 {
			doubted, says = append(doubted, int32(i)), append(says, say)
		}
	}
	if len(doubted) == 0 {
		return bands
	}
	leading := leadingCurves(rows, r.Data, convert.Each(x, func(column []float64) []float64 { return rowset.Gather(column, doubted) }))
	for at, i := range doubted {
		widen(&bands.Curve[i], leading.interval(at, func(b registry.Bands) registry.Interval { return b.Curve[at] }), says[at])
		widen(&bands.New[i], leading.interval(at, func(b registry.Bands) registry.Interval { return b.New[at] }), says[at])
		bands.Confidence[i] = (bands.Curve[i].High - bands.Curve[i].Low) / 2
		bands.Prediction[i] = (bands.New[i].High - bands.New[i].Low) / 2
	}
	return bands
}

// hasX reports whether the data have a row at the first x of a row of x.
func (r *Result) hasX(x [][]float64, row int) bool {
	ordered, _ := r.Data.InOrder()
	_, found := slices.BinarySearch(ordered.X[0], x[0][row])
	return found
}

// widen moves each end of an interval some share of the way out to that of another.
func widen(own *registry.Interval, other registry.Interval, share float64) {
	if other.Low < own.Low {
		own.Low += share * (other.Low - own.Low)
	}
	if other.High > own.High {
		own.High += share * (other.High - own.High)
	}
}

// mixture is the bands of some curves, and the weight of each.
type mixture []weighted

type weighted struct {
	registry.Bands
	weight float64
}

func leadingCurves(rows []registry.Row, data *registry.Data, x [][]float64) mixture {
	var curves mixture
	for _, row := range rows[:min(len(rows), mostLeading)] {
		if row.Behind >= DecisiveBits {
			break
		}
		members := append([]*registry.Candidate{row.Candidate}, row.Alike[:min(len(row.Alike), mostLeading)]...)
		for _, member := range members {
			curves = append(curves, weighted{scatter.Bands(member.Fit, data, x), row.Weight / float64(len(members))})
		}
	}
	return curves
}

// interval is the middle 95% of the mixture at a row. Each curve counts as the Gaussian that has its interval,
// so the ends lie among the curves' own, and within any limits that those keep to.
func (m mixture) interval(row int, of func(registry.Bands) registry.Interval) registry.Interval {
	const tail = 0.025
	var parts []distuv.Normal
	var weights, lows, highs []float64
	total, reach := 0.0, distuv.UnitNormal.Quantile(1-tail)
	for _, curve := range m {
		if i := of(curve.Bands); vector.IsFinite(curve.Y[row]) && vector.IsFinite(i.High-i.Low) {
			parts = append(parts, distuv.Normal{Mu: (i.Low + i.High) / 2, Sigma: (i.High - i.Low) / (2 * reach)})
			weights, total = append(weights, curve.weight), total+curve.weight
			lows, highs = append(lows, i.Low), append(highs, i.High)
		}
	}
	if len(parts) == 0 {
		return of(m[0].Bands)
	}
	quantile := func(level float64, ends []float64) float64 {
		below, above := slices.Min(ends), slices.Max(ends)
		for range 60 {
			middle, share := (below+above)/2, 0.0
			for j, part := range parts {
				share += weights[j] * part.CDF(middle)
			}
			if share < level*total {
				below = middle
			} else {
				above = middle
			}
		}
		return above
	}
	return registry.Interval{Low: quantile(tail, lows), High: quantile(1-tail, highs)}
}
