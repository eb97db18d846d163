package starts

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/series"
)

// digest is the data as a search sees them: one row for each time of each track, and not too many.
type digest struct {
	*registry.Data // in order of time, with error bars
	tracks         [][]int32
	series         []int // of each track
	sizes          []size
	gap            float64 // the shortest time that the rows resolve
}

// size is what the rows show of one series.
type size struct {
	greatest, noise float64
	signed          bool    // it goes below 0 by more than noise would take it
	first           float64 // its earliest value
	median          float64
}

func newDigest(data *registry.Data, seriesCount int, origin float64) *digest {
	const mostRows, leastPerTrack = 480, 24
	tracks := series.Tracks(data)
	means := &registry.Data{X: make([][]float64, len(data.X))}
	for _, rows := range tracks {
		addMeans(means, data, rows, max(leastPerTrack, mostRows/len(tracks)))
	}
	d := &digest{gap: math.Inf(1)}
	d.Data, _ = means.InOrder()
	d.tracks = series.Tracks(d.Data)
	for _, rows := range d.tracks {
		place := 0
		if seriesCount > 1 {
			place = int(d.X[len(d.X)-1][rows[0]])
		}
		d.series = append(d.series, place)
		before := origin
		for _, row := range rows {
			if gap := math.Abs(d.X[0][row] - before); gap > 0 {
				d.gap = min(d.gap, gap)
			}
			before = d.X[0][row]
		}
	}
	for place := range seriesCount {
		d.sizes = append(d.sizes, d.sizeOf(place))
	}
	return d
}

// addMeans adds a track as about so many weighted means of neighbouring rows. Its first rows are kept apart, since a
// solution often changes most quickly there.
func addMeans(means, data *registry.Data, rows []int32, most int) {
	t := data.X[0]
	stride := (len(rows) + most - 1) / most
	for from := 0; from < len(rows); {
		to := min(len(rows), from+min(stride, 1+from/8))
		for to < len(rows) && t[rows[to]] == t[rows[to-1]] {
			to++
		}
		var total, later, y float64
		unit := barAt(data, rows[from])
		for _, row := range rows[from:to] {
			weight := math.Pow(unit/barAt(data, row), 2)
			total, later, y = total+weight, later+weight*(t[row]-t[rows[from]]), y+weight*data.Y[row]
		}
		for j, column := range data.X {
			means.X[j] = append(means.X[j], column[rows[from]])
		}
		means.X[0][len(means.Y)] += later / total
		means.Y, means.Sigma = append(means.Y, y/total), append(means.Sigma, unit/math.Sqrt(total))
		from = to
	}
}

func barAt(data *registry.Data, row int32) float64 {
	if data.Sigma == nil {
		return 1
	}
	return data.Sigma[row]
}

// bendPerNoise is the median of |y₋ − 2y + y₊| for noise of size 1.
const bendPerNoise = 1.65

func (d *digest) sizeOf(place int) size {
	const least, most = 1e-4, 0.1
	var values, bends, firsts []float64
	for track, rows := range d.tracks {
		if d.series[track] != place {
			continue
		}
		firsts = append(firsts, d.Y[rows[0]])
		for i, row := range rows {
			if values = append(values, d.Y[row]); i > 1 {
				bends = append(bends, math.Abs(d.Y[row]-2*d.Y[rows[i-1]]+d.Y[rows[i-2]]))
			}
		}
	}
	s := size{greatest: cmp.Or(floats.Norm(values, math.Inf(1)), floats.Norm(d.Y, math.Inf(1)), 1)}
	s.noise = most * s.greatest
	if bends != nil {
		s.noise = max(least*s.greatest, min(s.noise, engine.Median(bends)/bendPerNoise))
	}
	if values != nil {
		s.first, s.signed = engine.Median(firsts), slices.Min(values) < -max(4*s.noise, 0.02*s.greatest)
		s.median = engine.Median(values)
	}
	return s
}

// targets is the rows as a guide should have them. Noise must not take an amount below 0, from where it may blow up.
func (d *digest) targets() []float64 {
	targets := slices.Clone(d.Y)
	for track, rows := range d.tracks {
		if s := d.sizes[d.series[track]]; !s.signed {
			for _, row := range rows {
				if targets[row] < 0 {
					targets[row] = s.noise / 10
				}
			}
		}
	}
	return targets
}

// even is the rows with each series weighted by its own size, as if its noise were some share of that.
func (d *digest) even(share float64) *registry.Data {
	bars := make([]float64, d.Len())
	for track, rows := range d.tracks {
		for _, row := range rows {
			bars[row] = share * d.sizes[d.series[track]].greatest
		}
	}
	return d.WithY(d.Y, bars)
}

// isPatterned reports whether the residuals of a curve follow their neighbours in time, as a wrong curve's do, or a few
// of them are far greater than the scatter of the rest, as when it misses a peak.
func (d *digest) isPatterned(curve []float64) bool {
	const deviations, excess = 2.3, 2
	var along, squares float64
	for _, rows := range d.tracks {
		var before, earlier, own float64
		var bends []float64
		for i, row := range rows {
			residual := (d.Y[row] - curve[row]) / d.Sigma[row]
			if i > 1 {
				bends = append(bends, math.Abs(residual-2*before+earlier))
			}
			along, own, before, earlier = along+residual*before, own+residual*residual, residual, before
		}
		const enough = 15 // for a median to be steady
		if len(bends) >= enough && math.Sqrt(own/float64(len(rows))) > excess*engine.Median(bends)/bendPerNoise {
			return true
		}
		squares += own
	}
	return along > squares*min(0.4, deviations/math.Sqrt(float64(d.Len())))
}
