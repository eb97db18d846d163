package texture

import (
	"math"
	"slices"
)

// pieces is the length of a series as a few straight pieces under independent noise, which is what a missed
// step or kink leaves. The pieces are split one at a time, wherever that helps most.
func pieces(series []float64) float64 {
	const mostPieces, shortestPiece = 12, 3
	sums := newRunningSums(series)
	n, total := float64(len(series)), sums.squares(0, len(series))
	ends, squares, shortest := []int{0, len(series)}, total, math.Inf(1)
	for len(ends) <= mostPieces {
		saved, split := 0.0, 0
		for i, to := range ends[1:] {
			from := ends[i]
			whole := sums.squares(from, to)
			for at := from + shortestPiece; at <= to-shortestPiece; at++ {
				if saving := whole - sums.squares(from, at) - sums.squares(at, to); saving > saved {
					saved, split = saving, at
				}
			}
		}
		if split == 0 {
			break
		}
		ends, squares = append(ends, split), max(squares-saved, 1e-12*total)
		slices.Sort(ends)
		// Each split names a row, and sends a level and a slope as precisely as its rows determine them.
		splits := float64(len(ends) - 2)
		each := math.Log2(n) + math.Log2(n/(splits+1)*total/squares)
		shortest = min(shortest, (n-1)/2*math.Log2(squares/(n-1))+splits*each)
	}
	return shortest
}

// runningSums has Σ v, Σ i·v and Σ v² over the values before each place.
type runningSums [][3]float64

func newRunningSums(series []float64) runningSums {
	sums := make(runningSums, len(series)+1)
	for i, v := range series {
		sums[i+1] = [3]float64{sums[i][0] + v, sums[i][1] + float64(i)*v, sums[i][2] + v*v}
	}
	return sums
}

// squares is the sum of squares about the best line, from one place to before another.
func (s runningSums) squares(from, to int) float64 {
	count, middle := float64(to-from), float64(from+to-1)/2
	sum := s[to][0] - s[from][0]
	moment := s[to][1] - s[from][1] - middle*sum
	return s[to][2] - s[from][2] - sum*sum/count - moment*moment*12/(count*(count*count-1))
}
