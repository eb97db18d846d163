package leastsq

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// The sizes of the stand-ins for the data: a coarse one to search on, and a fine one to choose between
// the finalists. Data with no more rows than wholeRows are their own fine stand-in.
const (
	coarseBins   = 128
	fineBins     = 4096
	coarseSubset = 384
	fineSubset   = 8192
	wholeRows    = 16384
)

// Coarse returns the stand-in to search on, in order of x and with its extremes. For a periodic model its
// rows are actual rows.
func (s *Survey) Coarse(periodic bool) *Sample { return s.ladder(periodic)[0] }

// Fine returns the larger stand-in.
func (s *Survey) Fine(periodic bool) *Sample {
	if s.All.Len() <= wholeRows {
		return s.Sorted()
	}
	return s.ladder(periodic)[1]
}

func (s *Survey) ladder(periodic bool) [2]*Sample {
	if periodic || len(s.All.X) > 1 {
		return s.subsets()
	}
	return s.bins()
}

// bin is the weighted sums over a run of rows.
type bin struct {
	weight, x, y float64
}

// maxLeaves bounds the memory for choosing bins. Beyond it, the narrowest bin is a few rows.
const maxLeaves = 1 << 17

// endWeight is next to nothing, so that the end rows say only where a model must be defined.
const endWeight = 1e-9

// binned averages neighbouring rows, in bins that are narrow where y changes. For a curve that is
// straight within each bin, the sum of squares over the bins differs from the data's by a constant.
//
// The bins are nodes of a binary tree over the rows. Half of them are spread evenly. The rest go to the
// splits that remove most variance, or lead to one that does, which finds a peak however narrow.
func binned(sorted *Sample) [2]*Sample {
	n := sorted.Len()
	if n <= coarseBins*5/4 {
		return [2]*Sample{sorted, sorted}
	}
	leaves := min(maxLeaves, 1<<bits.Len(uint(n-1)))
	nodes, gain := make([]bin, 2*leaves), make([]float64, 2*leaves) // node i has children 2i and 2i+1
	x, y, x0 := sorted.X[0], sorted.Y, sorted.X[0][0]
	for leaf := range leaves {
		var sums bin
		for row, end := leaf*n/leaves, (leaf+1)*n/leaves; row < end; row++ {
			w := sorted.Weight(row) / sorted.Weight(0)
			w *= w
			sums = bin{sums.weight + w, sums.x + w*(x[row]-x0), sums.y + w*y[row]}
		}
		nodes[leaves+leaf] = sums
	}
	for i := leaves - 1; i > 0; i-- {
		a, b := nodes[2*i], nodes[2*i+1]
		nodes[i] = bin{a.weight + b.weight, a.x + b.x, a.y + b.y}
		if gain[i] = max(gain[2*i], gain[2*i+1]); a.weight > 0 && b.weight > 0 {
			step := a.y/a.weight - b.y/b.weight
			gain[i] = max(gain[i], step*step*a.weight*b.weight/nodes[i].weight)
		}
	}
	cut := func(count int) *Sample {
		split := splits(gain[:leaves], count)
		result := &Sample{}
		result.add(sorted, 0, endWeight*sorted.Weight(0))
		var descend func(i int)
		descend = func(i int) {
			if b := nodes[i]; split[i] {
				descend(2 * i)
				descend(2*i + 1)
			} else if b.weight > 0 {
				result.X[0] = append(result.X[0], min(x0+b.x/b.weight, x[n-1]))
				result.Y = append(result.Y, b.y/b.weight)
				result.W = append(result.W, math.Sqrt(b.weight)*sorted.Weight(0))
			}
		}
		descend(1)
		result.add(sorted, n-1, endWeight*sorted.Weight(n-1))
		return result
	}
	if n <= wholeRows {
		return [2]*Sample{cut(coarseBins), sorted}
	}
	return [2]*Sample{cut(coarseBins), cut(fineBins)}
}

// splits chooses the nodes to split so as to leave count bins, less two for the end rows.
func splits(gain []float64, count int) map[int]bool {
	split := map[int]bool{}
	var open []int // in ascending order of gain
	offer := func(i int) {
		if i < len(gain) {
			beforeEquals := func(j int, g float64) int { return int(math.Copysign(1, gain[j]-g)) }
			at, _ := slices.BinarySearchFunc(open, gain[i], beforeEquals)
			open = slices.Insert(open, at, i)
		}
	}
	for i := 1; i < count/2; i++ {
		split[i] = true
	}
	for i := count / 2; i < count; i++ {
		offer(i)
	}
	for len(split) < count-3 && len(open) > 0 {
		i := open[len(open)-1]
		open, split[i] = open[:len(open)-1], true
		offer(2 * i)
		offer(2*i + 1)
	}
	return split
}

// chooseSubsets picks actual rows, for models that averaging would blur. The weaker the strongest wave
// in the data, the more rows it takes to see it.
func (s *Survey) chooseSubsets() [2]*Sample {
	const clearly, mostRows, rowsForNoise = 150, 1 << 15, 2048
	sorted, rows := s.Sorted(), coarseSubset
	n := float64(sorted.Len())
	if len(sorted.X) == 1 && sorted.Len() > rows {
		if share := s.spectrum().Share; share*n > 2*math.Log(n)+10 {
			rows = max(rows, int(min(clearly/share, mostRows)))
		} else {
			rows = rowsForNoise
		}
	}
	if sorted.Len() <= wholeRows {
		return [2]*Sample{subset(sorted, rows), sorted}
	}
	return [2]*Sample{subset(sorted, rows), subset(sorted, max(fineSubset, 2*rows))}
}

// subset draws about count rows. They are irregularly spaced, so that no frequency is aliased, and
// favour values far from the mean, so that no burst is missed. Each is weighted by the inverse of its
// chance, so the sum of squares stays unbiased.
func subset(sorted *Sample, count int) *Sample {
	n := sorted.Len()
	if n <= count*5/4 {
		return sorted
	}
	mean, variance := stat.PopMeanVariance(sorted.Y, nil)
	base, emphasis := float64(count)/float64(n), 0.0
	if variance > 0 && !math.IsInf(variance, 0) {
		base, emphasis = 0.75*base, 0.25*base/variance
	}
	rng := rand.New(rand.NewPCG(1, 1))
	result, passed, next := &Sample{}, 0.0, rng.Float64()
	for row, y := range sorted.Y {
		chance := min(1, base+emphasis*(y-mean)*(y-mean))
		if row == 0 || row == n-1 {
			result.add(sorted, row, sorted.Weight(row))
		} else if passed += chance; passed > next { // one row from each stretch of total chance 1
			result.add(sorted, row, sorted.Weight(row)/math.Sqrt(chance))
			next = math.Floor(next) + 1 + rng.Float64()
		}
	}
	return result
}
