package scoring

import (
	"math"

	"github.com/pithfit/pith/registry"
)

// The four codes for a sequence of more than two symbols. With two, each would be the code for bits.

func twoPartOfSymbols(summary registry.Summary) registry.Score {
	data := summary.Symbols.CodeLength()
	each := math.Log2(float64(summary.Symbols.N)) / 2
	return total(data, term("data", data), term("parameters", each*float64(summary.FreeParameters())))
}

// mixtureOfSymbols averages over a Dirichlet(½, …, ½) density in each context.
func mixtureOfSymbols(s *registry.SymbolsSummary) registry.Score {
	half := float64(len(s.Alphabet)) / 2
	mixed := 0.0
	for _, tally := range s.Tallies {
		mixed += log2Gamma(float64(tally.Total())+half) - log2Gamma(half)
		for _, count := range tally.Counts {
			mixed -= log2Gamma(float64(count)+0.5) - log2Gamma(0.5)
		}
	}
	return total(s.CodeLength(), term("plain symbols", s.PlainBits()), term("mixture", mixed))
}

func nmlOfSymbols(s *registry.SymbolsSummary) registry.Score {
	data, complexity := s.CodeLength(), 0.0
	for _, tally := range s.Tallies {
		complexity += logMultinomialComplexity(tally.Total(), len(s.Alphabet))
	}
	score := total(data, term("data", data), term("complexity", complexity))
	if s.Contexts > 1 {
		score.Note = factorisedNote
	}
	return score
}

// logMultinomialComplexity is log C(k, n), the sum of the greatest likelihoods of all kⁿ sequences, by
// Kontkanen and Myllymäki's recurrence C(k+2, n) = C(k+1, n) + (n/k)·C(k, n). It is carried in the ratios of
// successive terms, which cannot overflow.
func logMultinomialComplexity(n, symbols int) float64 {
	bits := logComplexity(n, 0)
	ratio := math.Exp2(bits) // C(2, n)/C(1, n)
	for k := 1; k+2 <= symbols; k++ {
		ratio = 1 + float64(n)/(float64(k)*ratio)
		bits += math.Log2(ratio)
	}
	return bits
}

// A fork is one of the coins by which a symbol is sent: it chooses between two halves of a run of the alphabet.
type fork struct {
	first, middle, end int             // the halves are [first, middle) and [middle, end)
	counts             registry.Counts // the second half counts as a one
}

// appendForks halves a run of the alphabet down to single symbols. Runs that never occur need no coin.
func appendForks(forks []fork, counts []int, first, end int) []fork {
	n := registry.Tally{Counts: counts[first:end]}.Total()
	if end-first < 2 || n == 0 {
		return forks
	}
	middle := (first + end) / 2
	ones := registry.Tally{Counts: counts[middle:end]}.Total()
	forks = append(forks, fork{first, middle, end, registry.Counts{N: n, Ones: ones}})
	forks = appendForks(forks, counts, first, middle)
	return appendForks(forks, counts, middle, end)
}

func forksOf(tally registry.Tally) []fork {
	return appendForks(nil, tally.Counts, 0, len(tally.Counts))
}

func fmsOfSymbols(s *registry.SymbolsSummary) registry.Score {
	data, box := s.PlainBits(), 0.0
	for _, tally := range s.Tallies {
		for _, f := range forksOf(tally) {
			data += meanLengthOverBox(f.counts)
			box += thetaAxis(f.counts).Bits()
		}
	}
	return total(data, term("data, averaged over the box", data), term("box", box))
}

func symbolsBox(s *registry.SymbolsSummary) (axes []Axis) {
	run := func(first, end int) string {
		if end-first == 1 {
			return s.Alphabet[first]
		}
		return s.Alphabet[first] + "–" + s.Alphabet[end-1]
	}
	for _, tally := range s.Tallies {
		for _, f := range forksOf(tally) {
			axis := thetaAxis(f.counts)
			axis.Name = run(f.middle, f.end) + ", not " + run(f.first, f.middle)
			if tally.Context != "" {
				axis.Name += ", after " + tally.Context
			}
			axes = append(axes, axis)
		}
	}
	return axes
}
