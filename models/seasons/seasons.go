// Package seasons holds the classes for a series that repeats each day, week or year, on a trend. The period is known
// from the calendar, so unlike a sine wave's it costs next to nothing. docs/methods/factors.md has the method.
package seasons

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"slices"

	"github.com/pithfit/pith/models/factors"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/terms"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/axis"
	"github.com/pithfit/pith/registry/series"
)

// Register adds a class for each link.
func Register(r *registry.Registry) error {
	return r.Add(class{terms.Identity, r}, class{terms.Log, r}, class{terms.Logit, r})
}

type class struct {
	link terms.Link
	reg  *registry.Registry
}

func (c class) Info() registry.Info {
	info := registry.Info{
		ID: "seasons", Name: "Seasons", Kind: registry.KindCurve, Family: "periodic", Use: registry.Everyday, Factors: true,
		Formula: "trend + season", About: "A pattern that repeats with the calendar or the clock, added to any trend.",
	}
	switch c.link {
	case terms.Identity:
	case terms.Log:
		info.ID, info.Name, info.Formula = "log-seasons", "Seasons that multiply", "exp(trend + season)"
		info.About = "A pattern that repeats with the calendar or the clock, in proportion to any trend."
	case terms.Logit:
		info.ID, info.Name, info.Formula = "logit-seasons", "Seasonal chance", "1/(1 + exp(-(trend + season)))"
		info.About, info.Use = "Odds that repeat with the calendar or the clock, on any trend.", registry.Chance
	}
	return info
}

// Suits wants a cycle of which the rows show some sign.
func (c class) Suits(data *registry.Data) bool {
	type key struct{}
	return timeColumn(data) >= 0 && c.link.Suits(data) && registry.Shared(data, key{}, func() bool {
		ordered := inTime(data)
		return slices.ContainsFunc(cyclesOf(ordered), func(c cycle) bool { return c.shows(ordered) })
	})
}

func (c class) Fit(ctx context.Context, data *registry.Data) (*registry.Fit, error) {
	if timeColumn(data) < 0 || cyclesOf(inTime(data)) == nil {
		return nil, errors.New("needs one x of dates or evenly spaced times, with two turns of some cycle, and any others of labels")
	}
	// The cycles are those of all the rows, even when the fit is taken on to a sample of them.
	offered := variables(inTime(data))
	search := terms.Search{Link: c.link, Offer: func(*registry.Data) []terms.Variable { return offered }, Admits: isSeasonal, Codes: c.reg.Scorers}
	if inTime(data).XAxes.Of(0).Zones != nil {
		search.Notes = []string{"The cycles keep to the file's own clock, though x and its dates are in UTC."}
	}
	if len(data.X) > 1 {
		offered, search.Interactions, search.Leads = besideFactors(offered, data), true, true
	}
	return search.Fit(ctx, data)
}

func (class) Restore(state json.RawMessage, _ *registry.Fit, data *registry.Data) (registry.Model, error) {
	return terms.Restore(state, data)
}

func isSeasonal(c terms.Choice) bool {
	return slices.ContainsFunc(c.Bases(), func(b terms.Basis) bool { return b.Kind == terms.Steps || b.Kind == terms.Waves })
}

// timeColumn is the one x that is no factor, or −1.
func timeColumn(data *registry.Data) int {
	labelled := data.XAxes.Factors()
	for column := range data.X {
		if len(labelled) == len(data.X)-1 && !slices.Contains(labelled, column) && !series.Has(data) {
			return column
		}
	}
	return -1
}

// inTime is y against that column alone, in its order.
func inTime(data *registry.Data) *registry.Data {
	type key struct{}
	return registry.Shared(data, key{}, func() *registry.Data {
		alone, column := data, timeColumn(data)
		if len(data.X) > 1 {
			alone = &registry.Data{X: data.X[column : column+1], Y: data.Y, XAxes: axis.Axes{data.XAxes.Of(column)}}
			if column < len(data.XNames) {
				alone.XNames = data.XNames[column : column+1]
			}
		}
		ordered, _ := alone.InOrder()
		return ordered
	})
}

// besideFactors moves the variables of time to its column, and adds the factors.
func besideFactors(ofTime []terms.Variable, data *registry.Data) []terms.Variable {
	column := timeColumn(data)
	for _, v := range ofTime {
		for i := range v.Forms {
			v.Forms[i].Column, v.Forms[i].X = column, terms.Names(data)[column]
		}
	}
	return append(ofTime, slices.DeleteFunc(slices.Clone(factors.Variables(data)), func(v terms.Variable) bool { return v.Forms[0].Column == column })...)
}

// variables is the trend, and then each cycle as a level for each step or as its first few harmonics.
func variables(ordered *registry.Data) []terms.Variable {
	const mostDegree, mostHarmonics = 3, 4
	x := ordered.X[0]
	low, width := x[0], x[len(x)-1]-x[0]
	trend := terms.Variable{Name: "trend"}
	for degree := 1; degree <= mostDegree; degree++ {
		b := terms.Basis{Kind: terms.Powers, X: "x", Name: "trend", Count: degree, Origin: leastsq.Round(low, width/10)}
		trend.Forms = append(trend.Forms, terms.Form{Basis: b, Price: float64(degree)})
	}
	all := []terms.Variable{trend}
	for _, c := range cyclesOf(ordered) {
		v := terms.Variable{Name: c.name}
		if c.hasLevels {
			v.Forms = append(v.Forms, terms.Form{Basis: c.steps, Price: c.price + 1})
		}
		for count := 1; count <= mostHarmonics && float64(2*count) < math.Round(c.rows); count++ {
			b := terms.Basis{Kind: terms.Waves, X: "x", Name: c.name, Count: count, Origin: c.nearestStart(), Period: c.steps.Period}
			b.Shifts = c.steps.Shifts
			v.Forms = append(v.Forms, terms.Form{Basis: b, Price: c.price + float64(count+1)})
		}
		all = append(all, v)
	}
	return all
}
