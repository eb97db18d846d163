package family

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/distribution/sample"
	"github.com/pithfit/pith/models/vector"
)

// mixtureStarts shares the values among the parts in three ways: as the runs that are tightest, as runs of equal
// size, and as one run fewer with a part that spans them all.
func (f *Family) mixtureStarts(s *sample.Sample) (starts [][]float64) {
	const runs = 48
	t := s.Condensed(runs).All()
	if len(t.Values) < f.Parts {
		return nil
	}
	axis := slices.Clone(t.Values)
	if f.Support != Anywhere {
		for i, v := range axis {
			axis[i] = math.Log(v + s.Step)
		}
	}
	tight := tightestRuns(axis, t.Counts, f.Parts)
	var even []int
	for part := 1; part < f.Parts; part++ {
		at, _ := slices.BinarySearch(t.Values, t.Quantiles(float64(part) / float64(f.Parts))[0])
		even = append(even, at+1)
	}
	for _, cuts := range [][]int{tight[f.Parts-1], even, tight[f.Parts-2]} {
		if start := f.settled(t, s.Step, f.claims(t, cuts)); start != nil {
			starts = append(starts, start)
		}
	}
	return starts
}

// claims has the count that each part takes of each value, given where each run but the first begins. A part that is
// left over takes a little of them all.
func (f *Family) claims(t sample.Tally, cuts []int) (claims [][]float64) {
	const little = 0.2
	ends := slices.Concat([]int{0}, cuts, []int{len(t.Counts)})
	for k := range len(cuts) + 1 {
		claim := make([]float64, len(t.Counts))
		copy(claim[ends[k]:], t.Counts[ends[k]:ends[k+1]])
		claims = append(claims, claim)
	}
	if len(claims) < f.Parts {
		claims = append(claims, floats.ScaleTo(make([]float64, len(t.Counts)), little, t.Counts))
	}
	return claims
}

// settled lets the parts trade values for a few turns, each matching the moments of what it holds. It returns nil if
// one is left with none.
func (f *Family) settled(t sample.Tally, step float64, claims [][]float64) (theta []float64) {
	const turns = 6
	total := make([]float64, len(t.Values))
	for range turns {
		var weights []float64
		theta = theta[:0]
		vector.Fill(total, leastChance)
		for _, claim := range claims {
			weight := floats.Sum(claim)
			if !(weight > 0) {
				return nil
			}
			part := f.part.start(sample.SketchOf(sample.Tally{Values: t.Values, Counts: claim}, step))
			if !f.part.Admits(part) {
				return nil
			}
			law := f.part.Law(part)
			for i, v := range t.Values {
				if v == 0 && f.Support != Anywhere && !f.Counts {
					v = step / 4
				}
				claim[i] = weight * math.Exp(law.LogProb(v))
			}
			floats.Add(total, claim)
			theta, weights = append(theta, part...), append(weights, weight)
		}
		floats.Scale(1/floats.Sum(weights), weights)
		theta = append(theta, weights[:f.Parts-1]...)
		floats.DivTo(total, t.Counts, total)
		for _, claim := range claims {
			floats.Mul(claim, total)
		}
	}
	return theta
}

// tightestRuns cuts values into 1, 2, … runs, each likeliest as a normal of its own, by dynamic programming. It gives
// where each run but the first begins.
func tightestRuns(values, counts []float64, most int) [][]int {
	n := len(values)
	cost := make([][]float64, n) // of the run from i to i+j
	for from := range values {
		var count, mean, squares float64
		for to := from; to < n; to++ {
			change := values[to] - mean
			count += counts[to]
			mean += change * counts[to] / count
			squares += counts[to] * change * (values[to] - mean)
			// A run is no tighter than the gaps about it, or a lone value would be worth any price.
			gap := (values[min(to+1, n-1)] - values[max(from-1, 0)]) / float64(to-from+2)
			cost[from] = append(cost[from], count/2*math.Log((squares/count+gap*gap/4)/(count*count)))
		}
	}
	least, cuts, all := cost[0], make([][]int, n), [][]int{nil}
	for range most - 1 {
		next, nextCuts := slices.Repeat([]float64{math.Inf(1)}, n), make([][]int, n)
		for to := 1; to < n; to++ {
			best := 1
			for from := 1; from <= to; from++ {
				if sum := least[from-1] + cost[from][to-from]; sum < next[to] {
					next[to], best = sum, from
				}
			}
			nextCuts[to] = append(slices.Clone(cuts[best-1]), best)
		}
		least, cuts, all = next, nextCuts, append(all, nextCuts[n-1])
	}
	return all
}
