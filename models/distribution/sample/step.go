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

// step finds the grid that values were rounded to, from their gaps alone, so that it is the same in any unit.
func step(t Tally, spread float64) float64 {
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
