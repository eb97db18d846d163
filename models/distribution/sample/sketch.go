package sample

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/stat"
)

// Sketch is the few numbers from which a family takes its starting values.
type Sketch struct {
	Min, Max float64
	Mean, SD float64
	// Median and Spread are those that a few wild values do not move. Spread is the SD of normal data.
	Median, Spread float64
	// LogMean and LogSD are of the values above zero.
	LogMean, LogSD float64
	Zeros          float64 // their share
}

// SketchOf describes a tally, whose counts need not be whole, of values that were rounded to a step.
func SketchOf(t Tally, step float64) (s Sketch) {
	const normalQuartiles, roundingShare = 1.349, 0.29
	if len(t.Values) == 0 {
		return s
	}
	s.Min, s.Max = t.Values[0], t.Values[len(t.Values)-1]
	s.Mean, s.SD = stat.PopMeanStdDev(t.Values, t.Counts)
	s.SD = math.Hypot(s.SD, roundingShare*step)
	quartiles := t.Quantiles(0.25, 0.5, 0.75)
	s.Median, s.Spread = quartiles[1], cmp.Or((quartiles[2]-quartiles[0])/normalQuartiles, s.SD)
	var total, squares float64
	for i, v := range t.Values {
		if v == 0 {
			s.Zeros = t.Counts[i] / t.Total()
		} else if v > 0 && t.Counts[i] > 0 {
			total += t.Counts[i]
			change := math.Log(v) - s.LogMean
			s.LogMean += change * t.Counts[i] / total
			squares += t.Counts[i] * change * change * (1 - t.Counts[i]/total)
		}
	}
	if total > 0 {
		s.LogSD = math.Hypot(math.Sqrt(squares/total), roundingShare*min(1, step/math.Exp(s.LogMean)))
	}
	return s
}

// Quantiles gives, for each of some shares in ascending order, the least value that has that share at or below it.
func (t Tally) Quantiles(shares ...float64) (values []float64) {
	total, below, at := t.Total(), t.Counts[0], 0
	for _, share := range shares {
		for below < share*total && at+1 < len(t.Values) {
			at++
			below += t.Counts[at]
		}
		values = append(values, t.Values[at])
	}
	return values
}
