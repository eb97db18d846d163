package simulation

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/models/sequence"
	"github.com/pithfit/pith/registry"
)

// newChain makes a source of a class for sequences. With no alphabet, it is a source of bits.
func newChain(class registry.Class, alphabet []string) (*Source, error) {
	// A fit to any sequence shows the chain's order.
	sample := registry.NewSequence(make([]byte, 64), alphabet)
	if err := sample.Validate(); err != nil {
		return nil, err
	}
	info, err := class.Info().For(sample)
	if err != nil {
		return nil, fmt.Errorf("%s %w", info.ID, err)
	}
	fit, err := class.Fit(context.Background(), sample)
	if err != nil {
		return nil, err
	}
	source := &Source{Info: info, class: class, alphabet: alphabet}
	switch {
	case info.ID == "fair":
	case fit.Summary.Symbols != nil:
		err = source.nameProbabilities(fit.Summary.Symbols)
	default:
		source.order = fit.Summary.Sequence.Plain
		source.Parameters = convert.Each(fit.Parameters, func(p registry.Parameter) string { return p.Name })
		if source.order > sequence.MaxOrder || len(source.Parameters) != 1<<source.order {
			err = source.notAChain()
		}
	}
	return source, err
}

func (s *Source) notAChain() error {
	return fmt.Errorf("%s is not a Markov chain, so it cannot be simulated", s.Info.ID)
}

func (s *Source) nameProbabilities(summary *registry.SymbolsSummary) error {
	s.order = summary.Plain
	if contexts, err := sequence.Contexts(s.order, len(s.alphabet)); err != nil || contexts != summary.Contexts {
		return s.notAChain()
	}
	for context := range summary.Contexts {
		after := sequence.ContextName(context, s.order, s.alphabet)
		for _, symbol := range s.alphabet {
			s.Parameters = append(s.Parameters, sequence.ProbabilityName(symbol, after))
		}
	}
	return nil
}

// Over returns the source of a sequence with the given symbols in place of 0 and 1. With more than two, the
// probabilities of a context that are given no value share equally what the others leave.
func (s *Source) Over(alphabet []string) (*Source, error) {
	if s.Info.Kind != registry.KindSequence {
		return nil, fmt.Errorf("%s is a %s, which has no symbols", s.Info.ID, s.Info.Kind)
	}
	if distinct := slices.Compact(slices.Sorted(slices.Values(alphabet))); len(distinct) < max(2, len(alphabet)) {
		return nil, fmt.Errorf("a sequence needs two or more symbols, each named once, not %s", prose.List(alphabet, 8))
	}
	return newChain(s.class, alphabet)
}

func (s *Source) hasManySymbols() bool { return len(s.alphabet) > 2 }

// chances returns each symbol's probability in each context, for a source of more than two symbols.
func (s Simulation) chances() (chances [][]float64, _ error) {
	const rounding = 1e-9
	size := len(s.Source.alphabet)
	if len(s.Source.Parameters) == 0 {
		return [][]float64{slices.Repeat([]float64{1 / float64(size)}, size)}, nil
	}
	for names := range slices.Chunk(s.Source.Parameters, size) {
		left, open := 1.0, 0
		for _, name := range names {
			if value, given := s.Values[name]; given {
				left -= value
			} else {
				open++
			}
		}
		if left < -rounding || left > rounding && open == 0 {
			return nil, fmt.Errorf("%s must add up to 1, not %s", prose.List(names, 8), prose.Number(1-left, 10))
		}
		chances = append(chances, convert.Each(names, func(name string) float64 {
			if value, given := s.Values[name]; given {
				return value
			}
			return math.Max(0, left) / float64(open)
		}))
	}
	return chances, nil
}

// drawSequence draws fair symbols until there is a context, as the codes assume.
func (s Simulation) drawSequence(random *rand.Rand) (*registry.Data, error) {
	if !s.Source.hasManySymbols() {
		return registry.NewSequence(s.drawBits(random), s.Source.alphabet), nil
	}
	chances, err := s.chances()
	if err != nil {
		return nil, err
	}
	codes, size, context := make([]byte, s.N), len(s.Source.alphabet), 0
	for i := range codes {
		if i < s.Source.order {
			codes[i] = byte(random.IntN(size))
		} else {
			codes[i] = drawSymbol(random, chances[context])
		}
		context = (context*size + int(codes[i])) % len(chances)
	}
	return registry.NewSequence(codes, s.Source.alphabet), nil
}

// drawSymbol never draws one whose chance is 0, however the chances round.
func drawSymbol(random *rand.Rand, chances []float64) (code byte) {
	left := random.Float64()
	for symbol, chance := range chances {
		if chance > 0 && left >= 0 {
			code = byte(symbol)
		}
		left -= chance
	}
	return code
}

func (s Simulation) drawBits(random *rand.Rand) []byte {
	thetas := convert.Each(s.Source.Parameters, func(name string) float64 { return s.Values[name] })
	if len(thetas) == 0 {
		thetas = []float64{0.5}
	}
	bits, state := make([]byte, s.N), 0
	for i := range bits {
		theta := thetas[state]
		if i < s.Source.order {
			theta = 0.5
		}
		if random.Float64() < theta {
			bits[i] = 1
		}
		state = (state<<1 | int(bits[i])) & (len(thetas) - 1)
	}
	return bits
}
