package sample

import (
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Empirical is the distribution that the values show by themselves.
type Empirical struct {
	Values []float64 // those that were measured
	Shares []float64 // of the whole, at each
	Before float64   // the share that only limits place below them all; what is left is above them all
}

// Empirical is Kaplan and Meier's estimate. Values below a limit are shared out among the smaller ones in turns, as
// Turnbull (1974) does.
func (s *Sample) Empirical() Empirical {
	const mostTurns, settled = 200, 1e-7
	values, size := s.Measured.Values, s.Size()
	// Place 0 is below every value, and place i+1 is value i.
	leaving, below := make([]float64, len(values)+1), make([]float64, len(values)+1)
	for i, limit := range s.Above.Values {
		at, equal := slices.BinarySearch(values, limit)
		if equal {
			at++
		}
		leaving[at] += s.Above.Counts[i]
	}
	for i, limit := range s.Below.Values {
		at, _ := slices.BinarySearch(values, limit)
		below[at] += s.Below.Counts[i]
	}
	shares := append([]float64{below[0] / size}, s.Measured.Counts...)
	floats.Scale(1/size, shares[1:])
	for range mostTurns {
		events, cumulative := append([]float64{0}, s.Measured.Counts...), floats.CumSum(make([]float64, len(shares)), shares)
		claim := 0.0
		for at := len(events) - 1; at >= 0; at-- {
			if below[at] > 0 {
				claim += below[at] / cumulative[at]
			}
			events[at] += claim * shares[at]
		}
		before := shares
		shares = productLimit(events, leaving, size)
		if s.Below.Values == nil || floats.Distance(shares, before, 1) < settled {
			break
		}
	}
	return Empirical{values, shares[1:], shares[0]}
}

// productLimit turns the events at each place into shares, in place, given how many leave just after it.
func productLimit(events, leaving []float64, atRisk float64) []float64 {
	surviving := 1.0
	for at, count := range events {
		events[at] = surviving * min(1, count/atRisk)
		surviving, atRisk = surviving-events[at], atRisk-count-leaving[at]
	}
	return events
}

// Cumulative has the share at or below each value.
func (e Empirical) Cumulative() []float64 {
	cumulative := floats.CumSum(make([]float64, len(e.Shares)), e.Shares)
	floats.AddConst(e.Before, cumulative)
	return cumulative
}
