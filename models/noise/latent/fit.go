package latent

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/vector"
)

const (
	mostCells   = 32
	rowsForCell = 100
	// With fewer rows than this to a bin, too few are near an end for it to matter.
	rowsForBin = 4
	// Every law is tried with this many cells, since a symmetric one gains nothing from a second.
	patientCells = 4
)

// Fit finds the histogram of the true x that gives the measured x the shortest two-part code. It returns nil if a
// Gaussian law for the true x will serve.
func Fit(x, bars []float64, gaussian distuv.Normal) *Histogram {
	bins, low, high := binned(x, bars), floats.Min(x), floats.Max(x)
	n := int(bins.rows())
	if n < max(rowsForCell, rowsForBin*len(bins)) || low == high {
		return nil
	}
	var best *Histogram
	shortest, before := 0.0, math.Inf(1)
	for _, b := range bins {
		shortest -= b.rows * widened(gaussian, b.deviation).LogProb(b.x)
	}
	h := (&Histogram{rest: gaussian, rows: float64(n)}).with([]float64{low, math.Log(high - low), 0})
	for cells := 1; cells <= min(mostCells, n/rowsForCell); cells *= 2 {
		h = h.climb(bins)
		nats := float64(cells-1)*math.Log(h.rows) - bins.logLikelihood(h) // a knot and a weight for each further cell
		if nats < shortest {
			best, shortest = h, nats
		}
		if cells >= patientCells && !(nats < before) {
			break
		}
		h, before = h.halved(), min(before, nats)
	}
	return best
}

// Refit moves the histogram to the nearest that is likeliest, given other measurements of the same true x.
func (h *Histogram) Refit(x, deviations []float64) *Histogram { return h.climb(binned(x, deviations)) }

// bin is some rows whose x and whose deviation are much the same.
type bin struct{ x, deviation, rows float64 }

type bins []bin

func binned(x, deviations []float64) (all bins) {
	const inOctave, inDeviation = 2, 3
	places := map[[2]float64]int{}
	for i, deviation := range deviations {
		if !(deviation > 0) {
			continue
		}
		fraction, octave := math.Frexp(deviation)
		size := math.Ldexp(math.Ceil(2*inOctave*fraction)/(2*inOctave), octave)
		key := [2]float64{size, math.Floor(x[i] * inDeviation / size)}
		at, ok := places[key]
		if !ok {
			at, places[key], all = len(all), len(all), append(all, bin{})
		}
		b := &all[at]
		b.rows++
		b.x, b.deviation = b.x+(x[i]-b.x)/b.rows, b.deviation+(deviation-b.deviation)/b.rows
	}
	return all
}

func (all bins) rows() (sum float64) {
	for _, b := range all {
		sum += b.rows
	}
	return sum
}

func (all bins) logLikelihood(h *Histogram) (sum float64) {
	for _, b := range all {
		sum += b.rows * math.Log(h.density(b.x, b.deviation))
	}
	return sum
}

// climb is Fisher's scoring with the outer product of the rows' scores for the information, so that a step is the
// regression of 1 on the scores. It is damped as Marquardt's is.
func (h *Histogram) climb(all bins) *Histogram {
	const mostSteps, settledNats, leastDamping, mostDamping, factor = 60, 0.02, 1e-3, 1e12, 8
	here, damping, size := all.logLikelihood(h), 1.0, len(h.theta)
	for range mostSteps {
		var scores leastsq.Triangle
		scores.Reset(size + 1)
		scores.Absorb(h.scores(all))
		before := here
		for ; here == before && damping < mostDamping; damping *= factor {
			trial := h.stepped(scores.Columns, damping)
			if there := all.logLikelihood(trial); there > here {
				h, here, damping = trial, there, max(leastDamping, damping/factor)/factor
			}
		}
		if here < before+settledNats {
			break
		}
	}
	return h
}

// stepped takes a damped step, given the triangle of the scores and then ones.
func (h *Histogram) stepped(triangle [][]float64, damping float64) *Histogram {
	size := len(h.theta)
	columns := make([][]float64, size+1)
	for j := range columns {
		columns[j] = slices.Concat(triangle[j], make([]float64, size+1))
		columns[j][len(triangle[j])+j] = math.Sqrt(damping)
	}
	step := leastsq.Shares(columns[:size], columns[size], 0)
	step[0] *= h.rest.Sigma
	vector.Add(step, step, h.theta)
	return h.with(step)
}

// scores has a column for each parameter, with the slope of each bin's log-density, and then one of ones. The bins are
// weighted by their rows, and the first knot is measured in the deviation of all the x.
func (h *Histogram) scores(all bins) [][]float64 {
	columns := make([][]float64, len(h.theta)+1)
	for j := range columns {
		columns[j] = make([]float64, len(all))
	}
	for i, b := range all {
		density := h.density(b.x, b.deviation)
		factor := math.Sqrt(b.rows) / density
		edge := func(knot int) (past, slope float64) {
			z := (b.x - h.knots[knot]) / b.deviation
			if math.Abs(z) < far {
				slope = distuv.UnitNormal.Prob(z) / b.deviation
			}
			return below(z), slope
		}
		next, nextSlope := edge(len(h.heights))
		later := 0.0 // the slope as all the later cells move together
		for cell, height := range slices.Backward(h.heights) {
			past, slope := edge(cell)
			width, own := h.knots[cell+1]-h.knots[cell], height*(past-next)
			columns[1+2*cell][i] = factor * (width*(later+height*nextSlope) - own)
			columns[2+2*cell][i] = factor * (own - height*width*density)
			later, next, nextSlope = later+height*(nextSlope-slope), past, slope
		}
		columns[0][i], columns[len(h.theta)][i] = factor*later*h.rest.Sigma, math.Sqrt(b.rows)
	}
	return columns
}
