package scoring_test

import (
	"context"
	"math"
	"strings"
	"testing"

	"github.com/pithfit/pith/models/sequence"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/scoring"
)

func summariseSymbols(class registry.Class, codes []byte, alphabet string) registry.Summary {
	fit, _ := class.Fit(context.Background(), registry.NewSequence(codes, strings.Split(alphabet, "")))
	return fit.Summary
}

// A code wastes nothing when the chances 2^−bits of all sequences add up to 1, and can exist only if they add
// up to no more.
func TestCodesForSymbolsAreComplete(t *testing.T) {
	const alphabet, n = "abcde", 5
	for order := range 3 {
		class, sums := must(sequence.Markov(order)), map[string]float64{}
		for number := range int(math.Pow(float64(len(alphabet)), n)) {
			word := make([]byte, n)
			for i := range word {
				word[i], number = byte(number%len(alphabet)), number/len(alphabet)
			}
			summary := summariseSymbols(class, word, alphabet)
			for _, code := range codes {
				sums[code.Info().ID] += math.Exp2(-bits(t, code, summary))
			}
		}
		// Only at order 0 is the factorised NML the whole one.
		if math.Abs(sums["mixture"]-1) > 1e-9 || order == 0 && math.Abs(sums["nml"]-1) > 1e-9 || sums["fms"] > 1 {
			t.Errorf("at order %d the chances add up to %v", order, sums)
		}
	}
}

func TestCodesForSymbolsAreThoseForBitsOnTwo(t *testing.T) {
	ofBits := summarise(must(sequence.Markov(1)), "001000100000001")
	s := ofBits.Sequence
	general := &registry.SymbolsSummary{N: s.N, Alphabet: []string{"0", "1"}, Plain: s.Plain, Contexts: len(s.Contexts)}
	for _, c := range s.Contexts {
		general.Tallies = append(general.Tallies, registry.Tally{Counts: []int{c.N - c.Ones, c.Ones}})
	}
	for _, code := range codes {
		got, want := bits(t, code, registry.Summary{Symbols: general}), bits(t, code, ofBits)
		if math.Abs(got-want) > 1e-9 {
			t.Errorf("%s gives %v, want %v", code.Info().ID, got, want)
		}
	}
}

func TestAFairDieCostsLogSixARoll(t *testing.T) {
	summary := summariseSymbols(sequence.Fair{}, []byte{0, 5, 2, 2}, "123456")
	for _, code := range codes {
		if got := bits(t, code, summary); math.Abs(got-4*math.Log2(6)) > 1e-12 {
			t.Errorf("%s gives %v", code.Info().ID, got)
		}
	}
}

func TestTheBoxOfSymbolsHalvesTheAlphabet(t *testing.T) {
	var names []string
	for _, axis := range scoring.Box(summariseSymbols(must(sequence.Markov(0)), []byte{0, 1, 2, 3, 3}, "ACGT")) {
		names = append(names, axis.Name)
	}
	if got, want := strings.Join(names, "; "), "G–T, not A–C; C, not A; T, not G"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
