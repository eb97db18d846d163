package peaks

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/registry"
)

// bounded is a model on the extent of some data: a [registry.Model], and a [registry.Measured].
type bounded struct {
	model
	extent extent
}

func (b bounded) Parameters() (parameters []registry.ModelParameter) {
	low, high := b.extent.bounds(b.model)
	for i, name := range b.names() {
		bounds := registry.Interval{Low: low[i], High: high[i]}
		parameters = append(parameters, registry.ModelParameter{Name: name, Bounds: bounds, Linear: b.isLinear(i), Fixed: b.extent.isPinned(b.model, i)})
	}
	return parameters
}

func (b bounded) Bind(x [][]float64) registry.Evaluator {
	var room engine.Scratch
	return func(theta []float64, from int, y []float64, slopes [][]float64) {
		if len(y) > 0 {
			b.evaluate(theta, x[0][from:from+len(y)], y, slopes, &room)
		}
	}
}

// Spans gives each shape parameter the range that its bounds allow.
func (b bounded) Spans(*registry.Data) func(theta []float64) []leastsq.Span {
	parameters := b.Parameters()
	return func(theta []float64) (spans []leastsq.Span) {
		for i, p := range parameters {
			if !p.Linear && !p.Fixed {
				spans = append(spans, spanOf(i, p, theta[i]))
			}
		}
		return spans
	}
}

// Tree builds the sum from the definition of each term.
func (b bounded) Tree(theta []float64) *tree.Node {
	sum, names := tree.Num(0), b.names()
	for _, text := range b.terms() {
		own := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !strings.Contains(text, name) })
		term, err := syntax.ParseFitted(text, own, 1)
		if err != nil {
			panic(err) // the definitions are this package's own
		}
		sum = tree.Plus(sum, term.Root.Replace(func(n *tree.Node) *tree.Node {
			if n.Op != tree.Parameter {
				return nil
			}
			if len(names) > tree.MaxSet {
				return tree.Num(theta[slices.Index(names, n.Name)])
			}
			return tree.Param(slices.Index(names, n.Name), n.Name)
		}))
	}
	return sum
}

// Save gives the layout.
func (b bounded) Save() json.RawMessage {
	state, _ := json.Marshal(b.Layout) // its only number is finite
	return state
}

// Restore makes a fit's model again from its layout.
func (c class) Restore(state json.RawMessage, fit *registry.Fit, data *registry.Data) (registry.Model, error) {
	var layout Layout
	if err := json.Unmarshal(state, &layout); err != nil {
		return nil, err
	}
	m := newModel(layout, nil, fit.Theta())
	named := func(p registry.Parameter, name string) bool { return p.Name == name }
	known := m.profile != nil && slices.Contains(Baselines(), layout.Baseline) && len(data.X) == 1
	if !known || !slices.EqualFunc(fit.Parameters, m.names(), named) || c.places != nil && m.count() != len(c.places) {
		return nil, errors.New("its parameters do not match its peaks")
	}
	ordered, _ := data.InOrder()
	covered, err := extentOf(ordered.X[0], c.places)
	return bounded{m, covered}, err
}

// curve is a spectrum that has just been fitted.
type curve struct {
	engine.Curve
	found model
	class class
	bits  float64        // under the code that chose it
	data  *registry.Data // that those bits are for
}

// Refit chooses the peaks again too, since what looks like a peak under one noise may be none under another.
func (c *curve) Refit(ctx context.Context, data *registry.Data, noise registry.NoiseModel) (*registry.Fit, error) {
	s, err := c.class.newSearch(ctx, data, noise)
	if err != nil {
		return nil, err
	}
	had := math.Inf(1)
	if data == c.data {
		had = c.bits
	}
	s.resume(c.found, had)
	return s.report()
}
