package report

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/models/answer"
	"github.com/pithfit/pith/models/joint"
	"github.com/pithfit/pith/registry"
)

// Compared is one quantity in each group, for a person.
type Compared struct {
	Name    string
	Sharing *registry.Sharing // nil unless it is a parameter of groups that were fitted together
	// Values has one for each group, or one alone, whose Group is [AllGroups], if they share it.
	Values []GroupValue
}

// AllGroups stands for the place of a group.
const AllGroups = -1

// GroupValue is a quantity in one group.
type GroupValue struct {
	Group           int
	Value, Interval string
}

// Trouble is why a group has no fit, or the warnings that concern it.
func (g GroupFit) Trouble() string {
	if g.Candidate == nil {
		return g.Fault
	}
	concerns := func(warning string) bool { return joint.Concerns(warning, g.Group.Name) }
	return strings.Join(slices.DeleteFunc(slices.Clone(g.Candidate.Fit.Warnings), func(w string) bool { return !concerns(w) }), " ")
}

// Name is the group's.
func (g GroupFit) Name() string { return cmp.Or(g.Group.Name, emptyGroup) }

// Comparison lists each parameter and quantity of some groups, and then R². What the user asked for and any half-way
// dose come first, and what the groups share comes last.
func Comparison(groups []GroupFit, sharing []registry.Sharing) []Compared {
	var all []answer.Estimate
	var names []string
	shown, first := map[string]string{}, map[string]bool{}
	for _, g := range groups {
		estimates := g.Estimates[:min(len(g.Estimates), mostListed)]
		for _, e := range withoutRepeats(estimates, estimates) {
			all, names = append(all, e), withOnce(names, e.Name)
			shown[e.Name] = max(shown[e.Name], nameOnce(e, estimates))
			isParameter := slices.ContainsFunc(g.Candidate.Fit.Parameters, func(p registry.Parameter) bool { return p.Name == e.Name })
			first[e.Name] = shown[e.Name] != e.Name || !isParameter && !e.Declared || e.Name == "ic50" || e.Name == "ec50"
		}
	}
	var compared []Compared
	formats, places := columnsOf(all), map[string]int{}
	for _, name := range names {
		c := Compared{Name: shown[name], Values: valuesOf(name, groups, formats)}
		if at := slices.IndexFunc(sharing, func(s registry.Sharing) bool { return s.Name == name }); at >= 0 {
			c.Sharing = &sharing[at]
		}
		if slices.ContainsFunc(groups, func(g GroupFit) bool { return g.Candidate != nil && isFixed(g.Candidate.Fit, name) }) {
			c.Sharing = nil
			for i := range c.Values {
				c.Values[i].Interval = "fixed"
			}
		}
		differs := func(v GroupValue) bool { return v.Value != c.Values[0].Value || v.Interval != c.Values[0].Interval }
		if sharing != nil && (c.Sharing == nil || c.Sharing.Shared) && !slices.ContainsFunc(c.Values, differs) {
			c.Values, c.Values[0].Group, places[c.Name] = c.Values[:1], AllGroups, 1
		}
		if first[name] {
			places[c.Name] = -1
		}
		compared = append(compared, c)
	}
	slices.SortStableFunc(compared, func(a, b Compared) int { return places[a.Name] - places[b.Name] })
	return append(compared, closeness(groups, sharing != nil))
}

func valuesOf(name string, groups []GroupFit, formats columns) []GroupValue {
	values := make([]GroupValue, len(groups))
	for place, g := range groups {
		values[place] = GroupValue{Group: place, Value: "–"}
		if at := slices.IndexFunc(g.Estimates, func(e answer.Estimate) bool { return e.Name == name }); at >= 0 {
			value, withError, interval := formats.texts(g.Estimates[at])
			if interval == "" {
				value = withError
			}
			values[place].Value, values[place].Interval = withUnit(value, g.Result, g.Estimates[at]), interval
		}
	}
	return values
}

func closeness(groups []GroupFit, together bool) Compared {
	c := Compared{Name: "R²"}
	for place, g := range groups {
		if g.Candidate == nil {
			c.Values = append(c.Values, GroupValue{Group: place, Value: "–"})
			continue
		}
		r2 := prose.Fixed(g.Result.Statistics(g.Candidate.Fit).R2, 4)
		if together { // it is that of the whole fit
			return Compared{Name: c.Name, Values: []GroupValue{{Group: AllGroups, Value: r2}}}
		}
		c.Values = append(c.Values, GroupValue{Group: place, Value: r2 + " on " + prose.Count(g.Result.Data.Len(), "row")})
	}
	return c
}

// SharingInBrief says how a parameter stands, and by how many bits.
func SharingInBrief(s registry.Sharing) string {
	stands, asked := "Differs", "Separate"
	if s.Shared {
		stands, asked = "Shared", "Shared"
	}
	switch {
	case math.IsNaN(s.Lead):
		return asked + ", as asked"
	case isLeftOpen(s):
		return "May differ"
	case math.IsInf(s.Lead, 1):
		return stands
	case s.Lead < 10:
		return stands + ", " + prose.Fixed(s.Lead, 1) + " bits"
	}
	return stands + ", " + prose.Fixed(s.Lead, 0) + " bits"
}
