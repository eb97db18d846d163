package sample

import (
	"math"

	"gonum.org/v1/gonum/stat"
)

// Condensed returns a sample of fewer values over which any smooth function has all but the same sum, so that the
// time for a fit does not grow with the data. Its body is cut into some number of runs, and its tails more finely.
func (s *Sample) Condensed(runs int) *Sample {
	small := *s
	small.Measured, small.Below, small.Above = s.condense(s.Measured, runs), s.condense(s.Below, runs), s.condense(s.Above, runs)
	return &small
}

func (s *Sample) condense(t Tally, runs int) (small Tally) {
	if len(t.Values) <= 3*runs {
		return t
	}
	total, before, fineness := t.Total(), 0.0, float64(runs)/16
	for from := 0; from < len(t.Values); {
		most := min(total/float64(runs), min(before, total-before)/fineness)
		widest := max(s.Spread, math.Abs(t.Values[from]-s.Median)) / fineness
		to, count := from+1, t.Counts[from]
		for ; to < len(t.Values) && count+t.Counts[to] <= most && t.Values[to]-t.Values[from] <= widest; to++ {
			count += t.Counts[to]
		}
		small.addRun(Tally{t.Values[from:to], t.Counts[from:to]}, count)
		from, before = to, before+count
	}
	return small
}

// addRun adds the two values that have a run's mean, variance and skewness, which is Gauss's rule for it.
func (t *Tally) addRun(run Tally, count float64) {
	if len(run.Values) <= 2 {
		t.Values, t.Counts = append(t.Values, run.Values...), append(t.Counts, run.Counts...)
		return
	}
	mean, deviation := stat.PopMeanStdDev(run.Values, run.Counts)
	half := 0.0 // of the skewness
	for i, v := range run.Values {
		z := (v - mean) / deviation
		half += run.Counts[i] * z * z * z / (2 * count)
	}
	reach := math.Hypot(1, half)
	lower := count * (reach + half) / (2 * reach)
	t.Values = append(t.Values, mean+deviation*(half-reach), mean+deviation*(half+reach))
	t.Counts = append(t.Counts, lower, count-lower)
}
