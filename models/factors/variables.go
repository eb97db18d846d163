package factors

import (
	"maps"
	"math"
	"slices"

	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/terms"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/axis"
	"github.com/pithfit/pith/registry/exposure"
	"github.com/pithfit/pith/registry/lazy"
)

// loneLink is the link in which one factor's effects are usually read: as ratios of rates or odds, or as differences.
func loneLink(data *registry.Data) terms.Link {
	switch {
	case data.IsChance():
		return terms.Logit
	case exposure.Of(data) != nil:
		return terms.Log
	}
	return terms.Identity
}

// Variables has one for each x column that varies.
func Variables(data *registry.Data) []terms.Variable {
	type key struct{}
	return registry.Shared(data, key{}, func() (variables []terms.Variable) {
		for column, name := range terms.Names(data) {
			if forms := formsOf(data, terms.Basis{Column: column, X: name, Name: name}); forms != nil {
				variables = append(variables, terms.Variable{Name: name, Forms: forms})
			}
		}
		return variables
	})
}

// mostCodes is the most values that a column of numbers may have, if they are to pass for labels.
const mostCodes = 12

// formsOf gives a factor a level for each label. Numbers may enter as a line, a logarithm or a parabola and, if they are
// like codes, as labels too.
func formsOf(data *registry.Data, b terms.Basis) []terms.Form {
	x, own := data.X[b.Column], data.XAxes.Of(b.Column)
	values, rarest := distinct(x, max(mostCodes, len(own.Labels)))
	levels := b
	levels.Kind, levels.Values = terms.Levels, controlFirst(values, own)
	for _, value := range levels.Values {
		label, isLabel := own.Label(value)
		if !isLabel {
			label = tree.Decimal(value)
		}
		levels.Labels = append(levels.Labels, label)
	}
	areCodes := rarest > 1 && own.Unit == 0 && (areConsecutive(values) || data.XAxes.Factors() != nil)
	switch {
	case len(values) == 1:
		return nil
	case own.Labels != nil || len(values) == 2 && areCodes && areConsecutive(values):
		return []terms.Form{{Basis: levels}}
	}
	low, high := slices.Min(x), slices.Max(x)
	line, logarithm := b, b
	line.Kind, line.Count, line.Origin, logarithm.Kind = terms.Powers, 1, 0, terms.Logarithm
	if width := high - low; max(low, -high) > 10*width {
		line.Origin = leastsq.Round(low, width/10)
	}
	forms := []terms.Form{{Basis: line, Price: 1, FromZero: math.Abs(low) <= (high-low)/10}}
	if len(values) == 2 {
		return forms
	}
	if low > 0 && line.Origin == 0 {
		forms = append(forms, terms.Form{Basis: logarithm, Price: 2})
	}
	parabola := forms[0]
	parabola.Count, parabola.Price = 2, 3
	if forms = append(forms, parabola); areCodes {
		forms = append(forms, terms.Form{Basis: levels, Price: 3})
	}
	return forms
}

var control = lazy.Regexp(`(?i)^(control|ctrl|ctl|placebo|vehicle|sham|untreated|baseline|reference|none|wt|wild[ _-]?type)s?$`)

// controlFirst puts first a label such as "placebo", so that the others are measured from it.
func controlFirst(values []float64, own axis.Axis) []float64 {
	for at, value := range values {
		if label, _ := own.Label(value); control().MatchString(label) {
			return slices.Concat(values[at:at+1], values[:at], values[at+1:])
		}
	}
	return values
}

// distinct lists the values of x in order, and counts the rows of the rarest. It gives none if they are too many.
func distinct(x []float64, most int) (values []float64, rarest int) {
	counts := map[float64]int{}
	for _, value := range x {
		if counts[value]++; len(counts) > most {
			return nil, 0
		}
	}
	return slices.Sorted(maps.Keys(counts)), slices.Min(slices.Collect(maps.Values(counts)))
}

// areConsecutive reports whether some values count up from 0 or 1.
func areConsecutive(values []float64) bool {
	for i, value := range values {
		if value != values[0]+float64(i) {
			return false
		}
	}
	return values[0] == 0 || values[0] == 1
}
