// Package sequence holds the classes for sequences of symbols: a fair coin or die, Bernoulli sources and Markov
// chains.
package sequence

import (
	"context"
	"fmt"

	"github.com/pithfit/pith/registry"
)

// Limits on the numbered classes.
const (
	MaxOrder = 16
	MaxGrid  = 1001
)

// defaultOrder is the highest order of Markov chain that competes unasked.
const defaultOrder = 6

// Register adds fair, bernoulli and markov:0 to markov:6, and the series bernoulli:G and markov:K.
func Register(r *registry.Registry) error {
	r.AddSeries("bernoulli", Grid)
	r.AddSeries("markov", Markov)
	classes := []registry.Class{Fair{}, Bernoulli(), chain{}}
	for order := 1; order <= defaultOrder; order++ {
		classes = append(classes, chain{order: order})
	}
	return r.Add(classes...)
}

// Fair is the class whose one member makes every sequence equally likely.
type Fair struct{}

// Info describes the class.
func (Fair) Info() registry.Info {
	return registry.Info{
		ID: "fair", Name: "Fair coin", Kind: registry.KindSequence, Family: "sequence", Formula: "P(1) = 1/2",
		About: "Every symbol is a toss of a fair coin, so there is nothing to learn.",
		Symbols: &registry.SymbolsInfo{
			Name:    "Equally likely symbols",
			Formula: "P(symbol) = 1/k, for k symbols",
			About:   "Every symbol is a roll of a fair die, so there is nothing to learn.",
		},
	}
}

// Suits accepts every sequence.
func (Fair) Suits(*registry.Data) bool { return true }

// Fit sends every symbol plainly.
func (f Fair) Fit(_ context.Context, data *registry.Data) (*registry.Fit, error) {
	info, err := f.Info().For(data)
	if err != nil {
		return nil, err
	}
	return &registry.Fit{Formula: info.Formula, Summary: Uniform(data)}, nil
}

// chain gives each context of order symbols a θ of its own. A Bernoulli source is the chain of order 0.
type chain struct {
	order, grid int
	coin        bool // it is called Bernoulli, and is for two symbols alone
}

// Bernoulli is the class of independent symbols with any probability θ of a one.
func Bernoulli() registry.Class { return chain{coin: true} }

// Grid is the Bernoulli class with θ held to some evenly spaced values from 0 to 1.
func Grid(points int) (registry.Class, error) {
	if points < 2 || points > MaxGrid {
		return nil, fmt.Errorf("bernoulli:%d is past the limit: a grid has 2 to %d points", points, MaxGrid)
	}
	return chain{grid: points, coin: true}, nil
}

// Markov is the class in which each symbol depends on the order symbols before it. Order 0 is the
// Bernoulli class for any number of symbols.
func Markov(order int) (registry.Class, error) {
	if order < 0 || order > MaxOrder {
		return nil, fmt.Errorf("markov:%d is past the limit: the order is 0 to %d", order, MaxOrder)
	}
	return chain{order: order}, nil
}

func (c chain) Info() registry.Info {
	info := registry.Info{
		ID: "bernoulli", Name: "Bernoulli", Kind: registry.KindSequence, Family: "sequence", Formula: "P(1) = theta",
		About:    "Independent tosses of one biased coin.",
		Meanings: map[string]string{"theta": "the probability of a one"},
	}
	if !c.coin {
		info.Symbols = c.symbolsInfo()
	}
	switch {
	case c.grid > 0:
		info.ID, info.Name = fmt.Sprintf("bernoulli:%d", c.grid), fmt.Sprintf("Bernoulli, %d-point grid", c.grid)
	case c.order == 0 && !c.coin:
		info.ID, info.Name, info.About = "markov:0", info.Symbols.Name, info.Symbols.About
	case c.order > 0:
		info.ID, info.Name = fmt.Sprintf("markov:%d", c.order), fmt.Sprintf("Markov chain, order %d", c.order)
		info.Formula = "P(1 | context) = theta_context"
		info.About = fmt.Sprintf("The chance of a one depends on the last %d of the symbols before it.", c.order)
		info.Meanings = map[string]string{}
		if c.order <= defaultOrder {
			for context := range 1 << c.order {
				info.Meanings[c.name(context)] = fmt.Sprintf("the probability of a one after %0*b", c.order, context)
			}
		}
	}
	return info
}

// name writes the context's symbols oldest first.
func (c chain) name(context int) string {
	if c.order == 0 {
		return "theta"
	}
	return fmt.Sprintf("theta_%0*b", c.order, context)
}

func (c chain) Suits(data *registry.Data) bool {
	if data.Symbols != nil {
		return data.Len() > c.order && c.suitsSymbols(data)
	}
	repeatsBernoulli := c.order == 0 && !c.coin
	return data.Len() > c.order && !repeatsBernoulli
}

func (c chain) Fit(ctx context.Context, data *registry.Data) (*registry.Fit, error) {
	if _, err := c.Info().For(data); err != nil {
		return nil, err
	}
	if data.Len() <= c.order {
		return nil, fmt.Errorf("needs more than %d symbols", c.order)
	}
	if data.Symbols != nil {
		return c.fitSymbols(ctx, data)
	}
	contexts := make([]registry.Counts, 1<<c.order)
	state := 0
	for i, bit := range data.Bits {
		if i >= c.order {
			contexts[state].N++
			contexts[state].Ones += int(bit)
		}
		state = (state<<1 | int(bit)) & (len(contexts) - 1)
	}
	summary := &registry.SequenceSummary{N: data.Len(), Plain: c.order, Contexts: contexts, Grid: c.grid}
	fit := &registry.Fit{Formula: c.Info().Formula, Summary: registry.Summary{Sequence: summary}}
	for context, counts := range contexts {
		theta := share(c.name(context), counts.Ones, counts.N)
		if c.grid > 0 {
			theta.Value = counts.BestOnGrid(c.grid)
		}
		fit.Parameters = append(fit.Parameters, theta)
	}
	return fit, ctx.Err()
}

// Uniform is the summary of a sequence with nothing to learn, whose every symbol is sent plainly.
func Uniform(data *registry.Data) registry.Summary {
	n := data.Len()
	if data.Symbols != nil {
		return registry.Summary{Symbols: &registry.SymbolsSummary{N: n, Alphabet: data.Alphabet, Plain: n}}
	}
	return registry.Summary{Sequence: &registry.SequenceSummary{N: n, Plain: n}}
}
