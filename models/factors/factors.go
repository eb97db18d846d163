// Package factors holds the classes for an x that is labels: the linear, log-linear and logistic models whose terms
// the bits choose, and the usual curves with values for each label. docs/methods/factors.md has the method.
package factors

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/pithfit/pith/models/terms"
	"github.com/pithfit/pith/registry"
)

// Family is that of these classes.
const Family = "factors"

// Register adds a class for each link and each part that labels can play, and then the curves.
func Register(r *registry.Registry) error {
	var classes []registry.Class
	for _, link := range []terms.Link{terms.Identity, terms.Log, terms.Logit} {
		for _, part := range []part{shifts, interactions, unlabelled} {
			classes = append(classes, class{link, part, r})
		}
	}
	return r.Add(append(classes, curves(r)...)...)
}

// part is what the labels do to the curve. Each has a row of its own, so that the verdict says how sure that is.
type part string

const (
	shifts       part = "shifts"
	interactions part = "interactions"
	unlabelled   part = "unlabelled"
)

func (p part) admits(c terms.Choice) bool {
	labelled := slices.ContainsFunc(c.Bases(), terms.Basis.HasLabels)
	if p == unlabelled {
		return !labelled && len(c.Bases()) > 0
	}
	return labelled && c.Interacts() == (p == interactions)
}

type class struct {
	link terms.Link
	part part
	reg  *registry.Registry
}

func (c class) Info() registry.Info {
	info := registry.Info{ID: string(c.part), Kind: registry.KindCurve, Family: Family, Factors: true, Use: registry.Basic}
	switch c.part {
	case shifts:
		info.Name, info.Formula = "Shifts by label", "intercept + factor[label] + slope*x + …"
		info.About = "Each factor that matters moves the whole curve."
	case interactions:
		info.Name, info.Formula = "Interactions", "intercept + factor[label] + (slope + slope_factor[label])*x + …"
		info.About = "The effect of one column depends on another, as when a factor changes a slope."
	case unlabelled:
		info.Name, info.Formula = "Labels left out", "intercept + slope*x + …"
		info.About = "Only the columns of numbers matter."
	}
	switch c.link {
	case terms.Identity:
	case terms.Log:
		info.ID, info.Name, info.Formula = "log-"+info.ID, info.Name+", log-linear", "exp("+info.Formula+")"
		info.About += " Effects multiply."
		if c.part != shifts {
			info.Use = registry.Everyday
		}
	case terms.Logit:
		info.ID, info.Name, info.Formula = "logit-"+info.ID, info.Name+", logistic", "1/(1 + exp(-("+info.Formula+")))"
		info.About, info.Use = info.About+" Effects multiply the odds.", registry.Chance
	}
	return info
}

// Suits wants labels or, among several columns, numbers that may stand for them. A lone factor gives the same levels
// under every link.
func (c class) Suits(data *registry.Data) bool {
	factors := len(data.XAxes.Factors())
	switch {
	case len(data.X) == 1:
		return factors == 1 && c.part == shifts && c.link == loneLink(data)
	case len(data.X) > terms.MostVariables || !c.link.Suits(data):
		return false
	case c.part == unlabelled:
		return factors > 0 && factors < len(data.X)
	}
	return slices.ContainsFunc(Variables(data), func(v terms.Variable) bool {
		return slices.ContainsFunc(v.Forms, terms.Form.HasLabels)
	})
}

func (c class) Fit(ctx context.Context, data *registry.Data) (*registry.Fit, error) {
	search := terms.Search{Link: c.link, Offer: Variables, Interactions: true, Admits: c.part.admits, Leads: true, Codes: c.reg.Scorers}
	return search.Fit(ctx, data)
}

func (class) Restore(state json.RawMessage, _ *registry.Fit, data *registry.Data) (registry.Model, error) {
	return terms.Restore(state, data)
}
