package sample

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// offGrid is the share of a step by which a value may miss the grid, as minutes do that are written as 1.317 hours.
const offGrid = 0.03

func isMultiple(v, step float64) bool { return math.Abs(math.Remainder(v, step)) <= offGrid*step }

func isWhole(v float64) bool { return math.Abs(v-math.Round(v)) <= 1e-15*math.Abs(v) }

// step finds what values were rounded to, from their gaps alone, so that it is the same in any unit.
func step(t Tally, spread float64) float64 {
	const coarser = 1.2
	grid := gridStep(t, spread)
	if heaps := heapStep(t); heaps > coarser*grid {
		return heaps
	}
	return grid
}

// gridStep is that of a grid which every value lies on.
func gridStep(t Tally, spread float64) float64 {
	const finest, mostParts, mostCells, odds = 1e-9, 12, 1e7, 1000
	written, gaps := finest*spread, make([]float64, len(t.Values)-1)
	for _, v := range t.Values {
		if v != 0 {
			written = min(written, math.Abs(v)/odds)
		}
	}
	// Every float64 past 2⁵³ is whole, and a step must still move it.
	if written = max(written, math.SmallestNonzeroFloat64); !slices.ContainsFunc(t.Values, func(v float64) bool { return !isWhole(v) }) {
		written = max(1, written)
	}
	if len(gaps) == 0 {
		return written
	}
	floats.SubTo(gaps, t.Values[1:], t.Values[:len(gaps)])
	least := floats.Min(gaps)
	if floats.Sum(gaps) > mostCells*least {
		return written
	}
	slices.Sort(gaps)
	// The commonest value and one more lie on any grid.
	witnesses := t.Total() - floats.Max(t.Counts) - 1
	for parts := 1.0; parts <= mostParts && least/parts > 1.5*written; parts++ {
		found, fits := refined(least/parts, gaps)
		if byChance := max(2*offGrid, written/found); fits && -witnesses*math.Log(byChance) > math.Log(odds*parts) {
			return found
		}
	}
	return written
}

// refined sharpens a step on gaps in ascending order, and reports whether each is a multiple of it.
func refined(step float64, gaps []float64) (float64, bool) {
	var length, steps float64
	for _, gap := range gaps {
		if !isMultiple(gap, step) {
			return step, false
		}
		length, steps = length+gap, steps+math.Round(gap/step)
		step = length / steps
	}
	return step, true
}

// heapStep is the usual gap between values that are heaped on no exact grid, as whole pounds are once they are written
// in kilograms, or as any are with a stray among them. It is 0 if they are not heaped.
func heapStep(t Tally) float64 {
	const fewestGaps, leastMean, most, uneven = 3, 4, 0.8, 1.6
	var gaps []float64
	before, heaped := math.NaN(), 0.0
	for i, v := range t.Values {
		if t.Counts[i] < 2 {
			continue
		}
		if heaped > 0 {
			gaps = append(gaps, v-before)
		}
		before, heaped = v, heaped+t.Counts[i]
	}
	if len(gaps) < fewestGaps || heaped < most*t.Total() || heaped < leastMean*float64(len(gaps)+1) {
		return 0
	}
	slices.Sort(gaps)
	median := gaps[len(gaps)/2]
	usual := slices.DeleteFunc(slices.Clone(gaps), func(gap float64) bool { return gap < median/uneven || gap > median*uneven })
	if float64(len(usual)) < (2*most-1)*float64(len(gaps)) {
		return 0
	}
	return floats.Sum(usual) / float64(len(usual))
}
