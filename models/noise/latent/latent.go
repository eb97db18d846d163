// Package latent estimates the law of the true x, from rows whose x has errors.
//
// The chance of y at a measured x depends on where the true x can be. Past the end of a design, the rows are all
// strays from inside it, and their y levels off. A law with no such end credits that to the curve, and by more bits the
// more rows there are.
package latent

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"
)

// Histogram is a law that is level between its knots, and has almost nothing outside them.
type Histogram struct {
	theta   []float64 // the first knot and then, for each cell, the logarithms of its width and of its weight
	knots   []float64
	heights []float64     // one a cell
	rest    distuv.Normal // has one row's share, so that no x is impossible
	rows    float64
}

// with is a histogram for the same rows that has other parameters, which it keeps. It scales the weights to add up to 1.
func (h *Histogram) with(theta []float64) *Histogram {
	const narrowest = 1e-6 // of the deviation of all the x, below which a cell's density is lost in rounding
	var logWeights []float64
	for cell := range slices.Chunk(theta[1:], 2) {
		logWeights = append(logWeights, cell[1])
	}
	other, logTotal := &Histogram{theta: theta, knots: []float64{theta[0]}, rest: h.rest, rows: h.rows}, floats.LogSumExp(logWeights)
	for cell := range slices.Chunk(theta[1:], 2) {
		cell[0], cell[1] = max(cell[0], math.Log(narrowest*h.rest.Sigma)), cell[1]-logTotal
		from := other.knots[len(other.heights)]
		to := from + math.Exp(cell[0])
		other.knots, other.heights = append(other.knots, to), append(other.heights, (1-1/h.rows)*math.Exp(cell[1])/(to-from))
	}
	return other
}

// halved is the same law with every cell cut in two.
func (h *Histogram) halved() *Histogram {
	theta := []float64{h.theta[0]}
	for cell := range slices.Chunk(h.theta[1:], 2) {
		theta = append(theta, cell[0]-math.Ln2, cell[1], cell[0]-math.Ln2, cell[1])
	}
	return h.with(theta)
}

// AtKnots finds the knot that is nearest to each value, and gives the index of the value that is nearest to that knot.
func (h *Histogram) AtKnots(x []float64) []int {
	nearest, standing := make([]int, len(x)), slices.Repeat([]int{-1}, len(h.knots))
	for i, value := range x {
		k, _ := slices.BinarySearch(h.knots, value)
		if k == len(h.knots) || k > 0 && value-h.knots[k-1] < h.knots[k]-value {
			k--
		}
		if other := standing[k]; other < 0 || math.Abs(value-h.knots[k]) < math.Abs(x[other]-h.knots[k]) {
			standing[k] = i
		}
		nearest[i] = k
	}
	for i, k := range nearest {
		nearest[i] = standing[k]
	}
	return nearest
}

// LogLikelihood is that of some values, each of which is a true x with a Gaussian error of some deviation. It leaves
// out those with none.
func (h *Histogram) LogLikelihood(x, deviations []float64) (sum float64) {
	for i, deviation := range deviations {
		if deviation > 0 {
			sum += math.Log(h.density(x[i], deviation))
		}
	}
	return sum
}

func (h *Histogram) density(x, deviation float64) (density float64) {
	past := below((x - h.knots[0]) / deviation)
	for cell, height := range h.heights {
		next := below((x - h.knots[cell+1]) / deviation)
		density, past = density+height*(past-next), next
	}
	return density + widened(h.rest, deviation).Prob(x)/h.rows + math.SmallestNonzeroFloat64
}

// far is where the standard normal law has too little left to matter beside one row's share.
const far = 7

// below is the standard normal distribution function.
func below(z float64) float64 {
	switch {
	case z < -far:
		return 0
	case z > far:
		return 1
	}
	return distuv.UnitNormal.CDF(z)
}

func widened(law distuv.Normal, deviation float64) distuv.Normal {
	law.Sigma = math.Hypot(law.Sigma, deviation)
	return law
}
