package scoring

import (
	"errors"
	"math"

	"github.com/pithfit/pith/registry"
)

var errGridTooCoarse = errors.New("no value on the grid can produce this sequence")

// overContexts adds up bits over the contexts that occur.
func overContexts(s *registry.SequenceSummary, bits func(registry.Counts) float64) float64 {
	sum := 0.0
	for _, counts := range s.Contexts {
		if counts.N > 0 {
			sum += bits(counts)
		}
	}
	return sum
}

// bestLength is −log p(θ̂), maximising over the grid if there is one.
func bestLength(counts registry.Counts, grid int) float64 {
	if grid > 0 {
		return counts.CodeLength(counts.BestOnGrid(grid))
	}
	return counts.CodeLength(float64(counts.Ones) / float64(counts.N))
}

// likelihoodBits is the length of the whole sequence under its best θ in every context.
func likelihoodBits(s *registry.SequenceSummary) (float64, error) {
	bits := float64(s.Plain) + overContexts(s, func(c registry.Counts) float64 { return bestLength(c, s.Grid) })
	if math.IsInf(bits, 1) {
		return 0, errGridTooCoarse
	}
	return bits, nil
}
