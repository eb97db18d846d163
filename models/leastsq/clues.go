package leastsq

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Clues is what a Guide has to go on: the rows, a source of choices, and what the best fit so far
// leaves unexplained.
type Clues struct {
	Survey *Survey
	Sample *Sample    // the rows of the search, in order of the first x
	Rand   *rand.Rand // seeded, so that every run makes the same choices
	// Tuned, if not 0, is the angular frequency to give a wave in the first x.
	Tuned float64

	fine       *Sample
	residuals  func(*Sample) []float64
	fitted     bool // whether the residuals are of a fit rather than of the data alone
	draws      int
	cumulative []float64
	peaks      map[int][]float64
	share      float64 // of the residuals, that their strongest wave in x accounts for; 0 until that is asked for
}

// reset forgets what was learned from the residuals, because they have changed.
func (c *Clues) reset(residuals func(*Sample) []float64, fitted bool) {
	c.residuals, c.fitted, c.cumulative, c.peaks, c.share = residuals, fitted, nil, map[int][]float64{}, 0
}

// Even returns a number in [0, 1) for a parameter. Over successive draws these numbers fill the unit cube
// more evenly than random ones do: they are the multiples of the square roots of the primes.
func (c *Clues) Even(parameter int) float64 {
	primes := [...]float64{5, 2, 3, 7, 11, 13, 19, 23, 29, 31, 41, 43, 47, 53, 59, 61, 67, 71, 73, 89, 103, 107}
	multiple, prime := c.draws*(1+parameter/len(primes)), primes[parameter%len(primes)]
	_, fraction := math.Modf(float64(multiple) * (math.Sqrt(prime) + 1) / 2)
	return fraction
}

// StandingOut maps u in [0, 1) to a row of Sample, favouring those with large residuals.
func (c *Clues) StandingOut(u float64) int {
	if c.cumulative == nil {
		residuals := c.residuals(c.Sample)
		c.cumulative = make([]float64, len(residuals))
		for i, r := range residuals { // a run of residuals of one sign counts for more than a lone one
			r = (2*r + residuals[max(0, i-1)] + residuals[min(len(residuals)-1, i+1)]) * c.Sample.Weight(i)
			c.cumulative[i] = r * r
		}
		floats.CumSum(c.cumulative, c.cumulative)
	}
	row, _ := slices.BinarySearch(c.cumulative, u*c.cumulative[len(c.cumulative)-1])
	return min(row, len(c.cumulative)-1)
}

// Frequencies returns the strongest angular frequencies of the residuals against a function of x, which
// carrier computes and key identifies. A nil carrier is the first x itself.
func (c *Clues) Frequencies(key int, carrier func(x [][]float64, row int) float64) []float64 {
	if carrier == nil {
		key = -1
	}
	peaks, ok := c.peaks[key]
	if !ok {
		peaks = c.findPeaks(carrier)
		c.peaks[key] = peaks
	}
	return peaks
}

func (c *Clues) findPeaks(carrier func(x [][]float64, row int) float64) []float64 {
	if carrier == nil && !c.fitted {
		return c.Survey.spectrum().Peaks
	}
	t := slices.Clone(c.fine.X[0])
	for row := 0; carrier != nil && row < len(t); row++ {
		t[row] = carrier(c.fine.X, row)
	}
	residuals := c.residuals(c.fine)
	gap := SpacingOf(slices.Sorted(slices.Values(t))).Gap
	spectrum := periodogram(c.fine, t, gap, func(i int) float64 { return residuals[i] })
	if carrier != nil {
		return spectrum.Peaks
	}
	c.share = spectrum.Share
	// The data's own peaks stay in play: they come from every row, and so reach higher frequencies.
	var merged []float64
	own := c.Survey.spectrum().Peaks
	for i := range peakCount {
		for _, list := range [2][]float64{spectrum.Peaks, own} {
			if i < len(list) {
				merged = append(merged, list[i])
			}
		}
	}
	return merged
}
