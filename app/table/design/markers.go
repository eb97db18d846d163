package design

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// isImpossible reports whether a time is negative, or a code such as 9999.
func isImpossible(t float64) bool { return t < 0 || isCode(t) }

// isCode reports whether a number is enormous, or three or more nines.
func isCode(t float64) bool {
	size := math.Abs(t)
	if size >= 1e15 {
		return size >= 1e30
	}
	whole := int64(size)
	return whole%1000 == 999 && float64(whole) == size && strings.Trim(strconv.FormatInt(whole, 10), "9") == ""
}

// ImpossibleTimes lists the rows at which a clock, which otherwise runs forward, shows a negative time or a code such
// as 9999 out of its order. Times before an event, which lead up to 0, are in order. The first row is in order unless
// later rows are marked in the same way, or it is a negative code.
func ImpossibleTimes(times []float64) (rows []int) {
	const longestRun, fewest = 2, 4
	isProven := false
	last, steps, falls := math.NaN(), 0, 0 // of the possible times
	for row := 0; row < len(times); row++ {
		end := row
		for end < len(times) && isImpossible(times[end]) && !isInStep(times, end) {
			end++
		}
		goesOn := !math.IsNaN(last) && (end == len(times) || times[end] >= last)
		if end == row || end-row > longestRun && !goesOn {
			row = max(row, end-1)
			if times[row] < last {
				falls++
			}
			if !math.IsNaN(times[row]) {
				last = times[row]
				steps++
			}
			continue
		}
		isProven = isProven || goesOn || times[row] < 0 && isCode(times[row])
		for ; row < end; row++ {
			rows = append(rows, row)
		}
		row--
	}
	if !isProven || steps < fewest || 10*falls > steps || 2*len(rows) > steps {
		return nil
	}
	return rows
}

// isInStep reports whether a time that looks like a code is only one that the clock has reached.
func isInStep(times []float64, row int) bool {
	t := times[row]
	isNear := func(other int) bool {
		return other >= 0 && other < len(times) && times[other] != t && math.Abs(times[other]-t) < 0.75*math.Abs(t)
	}
	return isCode(t) && (isNear(row-1) || isNear(row+1))
}

// EndsRun reports whether a 0 in a row comes out of order after a run of values, and not as their next step.
func EndsRun(values []float64, row int) bool {
	const fewest, leap = 4, 10
	if row < fewest {
		return false
	}
	run := values[row-fewest : row]
	if !IsOrdered(run) || slices.ContainsFunc(run, math.IsNaN) || run[0] == run[fewest-1] {
		return false
	}
	last, step := run[fewest-1], (run[fewest-1]-run[0])/(fewest-1)
	return last*step > 0 || math.Abs(last) > leap*math.Abs(step)
}

// StandsOff reports whether a value is further from some others than so many times their range.
func StandsOff(v float64, others []float64, times float64) bool {
	low, high := slices.Min(others), slices.Max(others)
	return max(low-v, v-high) > times*(high-low)
}

// RunsOn reports, quickly, that some values hold no marker: they start at 0 or above, never fall, and do
// not end in a code.
func RunsOn(values []float64) bool {
	last := 0.0
	for _, v := range values {
		if v < last {
			return false
		} else if v > last {
			last = v
		}
	}
	return !isCode(last)
}
