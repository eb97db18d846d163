// Package sequence holds the classes for binary sequences: a fair coin, Bernoulli sources and Markov chains.
package sequence

import (
	"context"
	"fmt"
	"math"

	"github.com/pithfit/pith/registry"
)

// Limits on the numbered classes.
const (
	MaxOrder = 16
	MaxGrid  = 1001
)

// defaultOrder is the highest order of Markov chain that competes unasked.
const defaultOrder = 6

// Register adds fair, bernoulli and markov:1 to markov:6, and the series bernoulli:G and markov:K.
func Register(r *registry.Registry) error {
	r.AddSeries("bernoulli", Grid)
	r.AddSeries("markov", Markov)
	classes := []registry.Class{Fair{}, Bernoulli()}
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
	}
}

// Suits accepts every sequence.
func (Fair) Suits(*registry.Data) bool { return true }

// Fit sends every symbol plainly.
func (f Fair) Fit(_ context.Context, data *registry.Data) (*registry.Fit, error) {
	summary := &registry.SequenceSummary{N: data.Len(), Plain: data.Len()}
	return &registry.Fit{Formula: f.Info().Formula, Summary: registry.Summary{Sequence: summary}}, nil
}

// chain gives each context of order symbols a θ of its own. A Bernoulli source is the chain of order 0.
type chain struct {
	order, grid int
}

// Bernoulli is the class of independent symbols with any probability θ of a one.
func Bernoulli() registry.Class { return chain{} }

// Grid is the Bernoulli class with θ held to some evenly spaced values from 0 to 1.
func Grid(points int) (registry.Class, error) {
	if points < 2 || points > MaxGrid {
		return nil, fmt.Errorf("bernoulli:%d is past the limit: a grid has 2 to %d points", points, MaxGrid)
	}
	return chain{grid: points}, nil
}

// Markov is the class in which each symbol depends on the order symbols before it.
func Markov(order int) (registry.Class, error) {
	if order < 1 || order > MaxOrder {
		return nil, fmt.Errorf("markov:%d is past the limit: the order is 1 to %d", order, MaxOrder)
	}
	return chain{order: order}, nil
}

func (c chain) Info() registry.Info {
	info := registry.Info{
		ID: "bernoulli", Name: "Bernoulli", Kind: registry.KindSequence, Family: "sequence", Formula: "P(1) = theta",
		About:    "Independent tosses of one biased coin.",
		Meanings: map[string]string{"theta": "the probability of a one"},
	}
	switch {
	case c.grid > 0:
		info.ID, info.Name = fmt.Sprintf("bernoulli:%d", c.grid), fmt.Sprintf("Bernoulli, %d-point grid", c.grid)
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

func (c chain) Suits(data *registry.Data) bool { return data.Len() > c.order }

func (c chain) Fit(ctx context.Context, data *registry.Data) (*registry.Fit, error) {
	if !c.Suits(data) {
		return nil, fmt.Errorf("needs more than %d symbols", c.order)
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
	fit := &registry.Fit{
		Formula: c.Info().Formula,
		Summary: registry.Summary{Sequence: &registry.SequenceSummary{N: data.Len(), Plain: c.order, Contexts: contexts, Grid: c.grid}},
	}
	for context, counts := range contexts {
		n := float64(counts.N)
		theta := float64(counts.Ones) / n // NaN for a context that never occurs
		stderr := math.Sqrt(theta * (1 - theta) / n)
		if c.grid > 0 {
			theta = counts.BestOnGrid(c.grid)
		}
		fit.Parameters = append(fit.Parameters, registry.Parameter{Name: c.name(context), Value: theta, StdErr: stderr})
	}
	return fit, ctx.Err()
}
