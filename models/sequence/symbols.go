package sequence

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pithfit/pith/registry"
)

// MaxProbabilities is the limit on the size of a chain over more than two symbols: its contexts times its
// symbols. It allows order 8 on DNA, and order 2 on 64 symbols.
const MaxProbabilities = 1 << 18

// leastVisits is how often a context must occur, on average, for a chain above order 1 to compete unasked.
// With fewer, most contexts are met once, and the chain only ties with the fair class.
const leastVisits = 4

// Contexts is the number of contexts in a chain of some order over some symbols, or an error past the limit.
func Contexts(order, symbols int) (int, error) {
	contexts := 1
	for range order {
		if contexts *= symbols; contexts*symbols > MaxProbabilities {
			return 0, fmt.Errorf("on %d symbols, order %d is past the limit of 262,144 probabilities", symbols, order)
		}
	}
	return contexts, nil
}

// ContextName writes the symbols of a context, oldest first. Its number has them as digits, in that order.
func ContextName(context, order int, alphabet []string) string {
	symbols, gap := make([]string, order), ""
	for i := range slices.Backward(symbols) {
		symbols[i] = alphabet[context%len(alphabet)]
		context /= len(alphabet)
		if utf8.RuneCountInString(symbols[i]) > 1 {
			gap = " "
		}
	}
	return strings.Join(symbols, gap)
}

// ProbabilityName is the name of the parameter for a symbol in a context: P(G), or P(G|AC).
func ProbabilityName(symbol, context string) string {
	if context == "" {
		return "P(" + symbol + ")"
	}
	return "P(" + symbol + "|" + context + ")"
}

func (c chain) symbolsInfo() *registry.SymbolsInfo {
	if c.order == 0 {
		return &registry.SymbolsInfo{
			Name:    "Independent symbols",
			Formula: "P(symbol)",
			About:   "Each symbol has a chance of its own, whatever came before, as on a loaded die.",
		}
	}
	return &registry.SymbolsInfo{
		Name:    fmt.Sprintf("Markov chain, order %d", c.order),
		Formula: "P(symbol | context)",
		About:   fmt.Sprintf("The chance of each symbol depends on the last %d of the symbols before it.", c.order),
	}
}

func (c chain) suitsSymbols(data *registry.Data) bool {
	contexts, err := Contexts(c.order, len(data.Alphabet))
	return err == nil && (c.order <= 1 || contexts*leastVisits <= data.Len())
}

// fitSymbols lists every symbol's probability in each context that occurs. They add up to 1, so in each
// context one of them is not free.
func (c chain) fitSymbols(ctx context.Context, data *registry.Data) (*registry.Fit, error) {
	size := len(data.Alphabet)
	contexts, err := Contexts(c.order, size)
	if err != nil {
		return nil, err
	}
	counts := countFollowers(data.Symbols, c.order, size, contexts)
	summary := &registry.SymbolsSummary{N: data.Len(), Alphabet: data.Alphabet, Plain: c.order, Contexts: contexts}
	fit := &registry.Fit{Formula: c.symbolsInfo().Formula, Summary: registry.Summary{Symbols: summary}}
	for context := range contexts {
		tally := registry.Tally{Counts: counts[context*size:][:size]}
		n := tally.Total()
		if n == 0 {
			continue
		}
		tally.Context = ContextName(context, c.order, data.Alphabet)
		summary.Tallies = append(summary.Tallies, tally)
		for symbol, count := range tally.Counts {
			name := ProbabilityName(data.Alphabet[symbol], tally.Context)
			fit.Parameters = append(fit.Parameters, share(name, count, n))
		}
	}
	return fit, ctx.Err()
}

// countFollowers counts each symbol after each context, at the place context·size + symbol.
func countFollowers(codes []byte, order, size, contexts int) []int {
	counts := make([]int, contexts*size)
	oldest := contexts // what the oldest symbol of a word of order+1 symbols is worth
	word := 0
	for i, code := range codes {
		word = word*size + int(code)
		if i >= order {
			counts[word]++
			word -= int(codes[i-order]) * oldest
		}
	}
	return counts
}

// share estimates a probability from a count out of n. It is NaN for a context that never occurs.
func share(name string, count, n int) registry.Parameter {
	theta := float64(count) / float64(n)
	stderr := math.Sqrt(theta * (1 - theta) / float64(n))
	if stderr == 0 {
		// A run of n proves no certainty. This is the length of Wilson's interval of one standard error.
		stderr = 1 / float64(n+1)
	}
	return registry.Parameter{Name: name, Value: theta, StdErr: stderr}
}
