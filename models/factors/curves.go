package factors

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/models/joint"
	"github.com/pithfit/pith/models/terms"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/rowset"
	"github.com/pithfit/pith/registry/scatter"
)

// curves are the laws that no sum of terms can pass for, each with values for each label.
func curves(r *registry.Registry) (classes []registry.Class) {
	for _, c := range []byLabel{
		{law: "proportional", name: "Proportional", formula: "b*x", use: registry.Everyday},
		{law: "exponential-baseline", name: "Exponential with baseline", formula: "a*exp(-k*x) + c", use: registry.Everyday},
		{law: "exponential-rise", name: "Exponential rise", formula: "top*(1 - exp(-k*x))", use: registry.Common},
		{law: "michaelis-menten", name: "Michaelis–Menten", formula: "vmax*x/(km + x)", use: registry.Everyday},
		{law: "logistic", name: "Logistic", formula: "top/(1 + exp(-k*(x - x0)))", use: registry.Everyday},
		{law: "four-parameter-logistic", name: "Four-parameter logistic", formula: "bottom + (top - bottom)/(1 + (x/ec50)^(-n))", use: registry.Common},
		{law: "bateman", name: "Bateman", formula: "a*(exp(-k1*x) - exp(-k2*x))", use: registry.Common},
		{law: "gaussian-baseline", name: "Gaussian on a baseline", formula: "a*exp(-(x - x0)^2/(2*w^2)) + c", use: registry.Everyday},
		{law: "sine", name: "Sine wave", formula: "a*sin(2*pi*x/period + phase) + c", use: registry.Everyday},
	} {
		c.reg = r
		classes = append(classes, c)
	}
	return classes
}

// byLabel fits a curve in the one column of numbers, with the labels as groups. The bits choose which factors make the
// groups, and which parameters differ between them.
type byLabel struct {
	law, name, formula string
	use                registry.Use
	reg                *registry.Registry
}

func (c byLabel) Info() registry.Info {
	return registry.Info{
		ID: c.law + "-by-label", Name: c.name + ", by label", Kind: registry.KindCurve, Family: Family, Factors: true, Use: c.use,
		Formula: c.formula + ", for each label", About: "One law for all the labels, whose parameters may differ between them.",
	}
}

// The limits on the factors that are tried together, and on the curves that they make.
const mostCrossed, mostCurves = 3, 12

func (c byLabel) Suits(data *registry.Data) bool {
	ways := groupings(data)
	law, err := c.class()
	return err == nil && len(ways) > 0 && law.Suits(joint.Typical(ways[0].of(data)))
}

func (c byLabel) class() (registry.Class, error) {
	classes, err := c.reg.Resolve(c.law, nil)
	if err != nil {
		return nil, err
	}
	return classes[0], nil
}

func (c byLabel) Fit(ctx context.Context, data *registry.Data) (*registry.Fit, error) {
	law, err := c.class()
	ways, codes := groupings(data), c.reg.Scorers()
	if err != nil || len(ways) == 0 || len(codes) == 0 {
		return nil, fmt.Errorf("needs one x column of numbers, and 1 to %d factors with no more than %d labels", mostCrossed, mostCurves)
	}
	price := math.Log2(float64(len(ways)))
	fit := func(way grouping, rows *registry.Data) (*registry.Fit, float64, error) {
		grouped, err := joint.Class(law, joint.Sharing{}, codes[0]).Fit(ctx, way.of(rows))
		if err != nil {
			return nil, math.NaN(), err
		}
		own, err := way.ungrouped(grouped, law.Info(), price)
		if err != nil {
			return nil, math.NaN(), err
		}
		score, err := registry.Length(rows, own, codes[0])
		return own, score.Bits, err
	}
	var best *registry.Fit
	shortest := math.Inf(1)
	for _, way := range hopeful(ways, data, fit) {
		if own, bits, failure := fit(way, data); failure != nil {
			err = failure
		} else if bits < shortest {
			best, shortest = own, bits
		}
	}
	if best == nil {
		return nil, errors.Join(err, ctx.Err())
	}
	return best, nil
}

// hopeful drops the groupings that lack a factor which even a sample of many rows calls for. One that has a factor too
// many is only a few bits behind there, and stays.
func hopeful(ways []grouping, data *registry.Data, fit func(grouping, *registry.Data) (*registry.Fit, float64, error)) []grouping {
	const manyRows, sampled, hopeless = 8192, 2048, 100
	if len(ways) == 1 || data.Len() <= manyRows {
		return ways
	}
	type key struct{}
	sample := registry.Shared(data, key{}, func() *registry.Data { return data.Subset(rowset.Stratified(data.Len(), sampled)) })
	bits, shortest := make([]float64, len(ways)), math.Inf(1)
	for i, way := range ways {
		if _, own, err := fit(way, sample); err == nil {
			bits[i], shortest = own, min(shortest, own)
		} else {
			bits[i] = math.Inf(-1) // a rare label may have no rows in the sample
		}
	}
	var kept []grouping
	for i, way := range ways {
		if bits[i] <= shortest+hopeless {
			kept = append(kept, way)
		}
	}
	return kept
}

func (byLabel) Restore(state json.RawMessage, _ *registry.Fit, data *registry.Data) (registry.Model, error) {
	return restoreLabelled(state, data)
}

// grouping makes groups of the mixtures of some factors' labels.
type grouping struct {
	Column  int         `json:"column"` // of numbers
	X       string      `json:"x"`
	Columns int         `json:"columns"`
	Factors []int       `json:"factors"`
	Cells   [][]float64 `json:"cells"` // each group's value of each of Factors
	Names   []string    `json:"names"`
	Heading string      `json:"-"` // the factors' names
}

// groupings has one for each set of factors, if there is one other column.
func groupings(data *registry.Data) []grouping {
	type key struct{}
	return registry.Shared(data, key{}, func() (ways []grouping) {
		factors := data.XAxes.Factors()
		if len(factors) != len(data.X)-1 || len(factors) > mostCrossed {
			return nil
		}
		column := 0
		for slices.Contains(factors, column) {
			column++
		}
		for chosen := 1; chosen < 1<<len(factors); chosen++ {
			way := grouping{Column: column, X: terms.Names(data)[column], Columns: len(data.X)}
			for i, factor := range factors {
				if chosen>>i&1 == 1 {
					way.Factors, way.Heading = append(way.Factors, factor), strings.TrimPrefix(way.Heading+" and "+terms.Names(data)[factor], " and ")
				}
			}
			isKnown := func(other grouping) bool { return len(other.Cells) == len(way.Cells) && way.refines(other, data) }
			if way.findCells(data) && !slices.ContainsFunc(ways, isKnown) {
				ways = append(ways, way)
			}
		}
		return ways
	})
}

// findCells reports whether there are at least two, and not too many.
func (g *grouping) findCells(data *registry.Data) bool {
	for row := range data.Y {
		if g.place(data.X, row) >= 0 {
			continue
		}
		var cell []float64
		for _, factor := range g.Factors {
			cell = append(cell, data.X[factor][row])
		}
		if g.Cells = append(g.Cells, cell); len(g.Cells) > mostCurves {
			return false
		}
	}
	slices.SortFunc(g.Cells, slices.Compare)
	for _, cell := range g.Cells {
		var labels []string
		for i, factor := range g.Factors {
			label, _ := data.XAxes[factor].Label(cell[i])
			labels = append(labels, label)
		}
		g.Names = append(g.Names, strings.Join(labels, ", "))
	}
	return len(g.Cells) > 1
}

// refines reports whether rows that share a group share one of another grouping too.
func (g grouping) refines(other grouping, data *registry.Data) bool {
	within := map[int]int{}
	for row := range data.Y {
		own, theirs := g.place(data.X, row), other.place(data.X, row)
		if known, seen := within[own]; seen && known != theirs {
			return false
		}
		within[own] = theirs
	}
	return true
}

// place is a row's group, or −1.
func (g grouping) place(x [][]float64, row int) int {
	return slices.IndexFunc(g.Cells, func(cell []float64) bool {
		for i, factor := range g.Factors {
			if x[factor][row] != cell[i] {
				return false
			}
		}
		return true
	})
}

// of is the same rows in groups, with one x, and in the order that a joint fit wants.
func (g grouping) of(data *registry.Data) *registry.Data {
	type key struct{ factors string }
	return registry.Shared(data, key{fmt.Sprint(g.Factors)}, func() *registry.Data {
		places := make([]float64, data.Len())
		for row := range places {
			places[row] = float64(g.place(data.X, row))
		}
		grouped := data.WithGroups(g.Names, places)
		grouped.X, grouped.XAxes, grouped.XNames = [][]float64{data.X[g.Column], places}, nil, nil
		if data.XNames != nil {
			grouped.XNames = rowset.Gather(data.XNames, []int{g.Column})
		}
		ordered, _ := grouped.InOrder()
		return ordered
	})
}

// ungrouped writes a joint fit as an ordinary one, whose x has the factors.
func (g grouping) ungrouped(grouped *registry.Fit, law registry.Info, price float64) (*registry.Fit, error) {
	model, err := newLabelled(g, grouped, law)
	if err != nil {
		return nil, err
	}
	fit := *grouped
	fit.Model, fit.Sharing, fit.Formula = model, nil, model.Tree(nil).String()
	fit.Curve = labelledCurve{&engine.Curve{Model: model, Theta: fit.Theta(), Root: fit.Root}, g, grouped, law, price}
	fit.Charges = append(slices.Clip(fit.Charges), registry.Charge{Name: "choice of factors", Bits: price})
	fit.Notes = append(slices.Clip(fit.Notes), g.sharingNote(grouped.Sharing))
	return &fit, nil
}

// sharingNote says by how many bits each parameter differs between the labels, or is shared.
func (g grouping) sharingNote(sharing []registry.Sharing) string {
	var names []string
	var leads []float64
	for _, s := range sharing {
		names, leads = append(names, s.Name), append(leads, s.Lead)
		if s.Shared {
			leads[len(leads)-1] = -s.Lead
		}
	}
	note := terms.LeadsNote(names, leads, "a value for each label of "+g.Heading, "one value for all")
	if !slices.ContainsFunc(sharing, func(s registry.Sharing) bool { return !s.Shared }) {
		return strings.TrimSpace("The labels make no difference. " + note)
	}
	return note
}

// labelledCurve remembers the joint fit that it came from.
type labelledCurve struct {
	registry.Curve
	grouping
	grouped *registry.Fit
	law     registry.Info
	price   float64
}

// Refit lets the joint fit choose again what differs.
func (c labelledCurve) Refit(ctx context.Context, data *registry.Data, noise registry.NoiseModel) (*registry.Fit, error) {
	grouped, err := c.grouped.Curve.(registry.Refitter).Refit(ctx, c.of(data), noise)
	if err != nil {
		return nil, err
	}
	fit, err := c.ungrouped(grouped, c.law, c.price)
	if err != nil {
		return nil, err
	}
	// A noise is bound to the order of its rows, which the groups had changed.
	found := *fit.Scatter
	found.Noise, err = scatter.On(data, noise)
	fit.Scatter = &found
	return fit, err
}
