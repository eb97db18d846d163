package distribution

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/distribution/family"
	"github.com/pithfit/pith/registry"
)

// mostInRoot bounds the parameters whose whole covariance is kept, since many groups would make it vast.
const mostInRoot = 64

// report writes up an optimum.
func (o *optimum) report() *registry.Fit {
	summary := &registry.SampleSummary{N: int(math.Round(o.whole.Size())), Bits: o.loss / math.Ln2}
	model := &Model{Family: o.family, tallies: o.tallies, places: make([][]int, len(o.values))}
	fit := &registry.Fit{Formula: o.family.Density, Model: model, Summary: registry.Summary{Sample: summary}, Noise: math.NaN()}
	var groupOf []int
	for j, p := range o.family.Parameters {
		for g, theta := range o.values {
			if g > 0 && o.isCommon(j) {
				model.places[g] = append(model.places[g], len(fit.Parameters)-1)
				continue
			}
			own := registry.Parameter{Name: p.Name, Value: theta[j], StdErr: math.NaN(), Fixed: p.Role.Held()}
			if !o.isCommon(j) {
				own.Name = registry.InGroup(p.Name, o.names[g])
			}
			if !own.Fixed {
				own.StdErr = floats.Norm(o.roots[g][j], 2)
			}
			if p.Role != family.Fixed {
				summary.P, summary.Shapes = summary.P+1, append(summary.Shapes, o.shape(own.Name, j, g))
			}
			model.places[g] = append(model.places[g], len(fit.Parameters))
			fit.Parameters, fit.Root, groupOf = append(fit.Parameters, own), append(fit.Root, o.roots[g][j]), append(groupOf, g)
		}
	}
	fit.Root, fit.Notes = o.joined(fit.Root, groupOf), o.notes()
	o.doubt(fit, model)
	return fit
}

// isCommon reports whether a parameter has one value.
func (o *optimum) isCommon(parameter int) bool {
	return o.names == nil || o.shared.Has(parameter) || o.family.Parameters[parameter].Role.Held()
}

// joined gives each group's own axes a place apart from the other groups'.
func (o *optimum) joined(rows [][]float64, groupOf []int) (root [][]float64) {
	if len(rows) == 0 || len(rows) > mostInRoot {
		return nil
	}
	shared := o.shared.Len()
	own := len(rows[0]) - shared
	for i, row := range rows {
		wide := make([]float64, shared+own*len(o.values))
		copy(wide, row[:shared])
		copy(wide[shared+own*groupOf[i]:], row[shared:])
		root = append(root, wide)
	}
	return root
}

// conditionalError is a free parameter's standard error, given those that are sent after it.
func (o *optimum) conditionalError(parameter, group int) float64 {
	axis := 0
	if !o.shared.Has(parameter) {
		axis = o.shared.Len()
	}
	for j, p := range o.family.Parameters[:parameter] {
		if !p.Role.Held() && o.shared.Has(j) == o.shared.Has(parameter) {
			axis++
		}
	}
	return math.Abs(o.roots[group][parameter][axis])
}

func (o *optimum) isAtBound(parameter, group int) bool {
	value, bounds := o.values[group][parameter], o.laws[group].bounds[parameter]
	return value <= bounds.Low || value >= bounds.High
}

// The spans of the parameters. docs/methods/distributions.md has the reasons.
const (
	logSpan     = 3 // of the logarithm of a scale
	tailSpan    = 1.5
	spreadsSpan = 4 // of a place among the values, once one is known
	// leastSpan is in the errors that one value would leave. It keeps a family that has slid into a limit of itself
	// from having a parameter for free.
	leastSpan = 1
)

// shape says how many standard errors a parameter's span is.
func (o *optimum) shape(name string, parameter, group int) registry.Shape {
	p, value, s := o.family.Parameters[parameter], o.values[group][parameter], o.coarse[group]
	if o.isCommon(parameter) {
		s = o.whole
	}
	if p.Role == family.Chosen { // its excess over the largest count is sent as any whole number is
		excess := value - s.Max + 1
		return registry.Shape{Name: name, Length: math.Sqrt(2*math.Pi) * 2 * excess * excess, Position: 0.5}
	}
	span, position := o.span(parameter, group)
	if limits := p.Limits(); o.family.Known != nil && o.family.Known[parameter].Bounded() && limits.High-limits.Low < span {
		span, position = limits.High-limits.Low, (value-limits.Low)/(limits.High-limits.Low)
	}
	length, oneValue := span/o.conditionalError(parameter, group), math.Sqrt(s.Measured.Total())
	switch {
	case o.isAtBound(parameter, group):
		length *= math.Sqrt(2 * math.Pi) // the likelihood has one side, and is no Gaussian
	case group > 0:
		length = spreadsSpan * oneValue // the first group has shown what is usual
	}
	return registry.Shape{Name: name, Length: math.Hypot(length, leastSpan*oneValue), Position: max(0.01, min(0.99, position))}
}

// span is the range that a parameter might have taken, in its own unit, and where the value lies in it.
func (o *optimum) span(parameter, group int) (span, position float64) {
	p, theta, s := o.family.Parameters[parameter], o.values[group], o.whole
	value, limits := theta[parameter], o.family.Unconstrained().Parameters[parameter].Limits()
	isFirst := group == 0 && !slices.ContainsFunc(o.family.Parameters[:parameter], func(earlier family.Parameter) bool {
		return earlier.Role == p.Role || earlier.Role.Placed() && p.Role.Placed()
	})
	switch width := limits.High - limits.Low; {
	case p.Role == family.HighEdge: // its distance from the low one is a scale
		return logSpan * (value - theta[parameter-1]), 0.5
	case p.Role == family.Scale && !isFirst && o.family.Support == family.Anywhere: // the widths of a mixture's parts are seldom far apart
		return logSpan / 2.0 * value, 0.5
	case p.Role == family.Scale || p.Role.Placed() && limits.Low > 0:
		return logSpan * value, 0.5
	case p.Role.Placed() && isFirst: // as far from zero as a scale could have put the values
		return logSpan * (math.Abs(s.Median) + s.Spread), 0.5
	case p.Role.Placed(): // a later part of a mixture lies on one side of the first
		return max(spreadsSpan*s.Spread, 2*math.Abs(value-s.Median)) / 2, 0.5
	case p.Role == family.Shape: // one over the density of a Cauchy law for its logarithm
		logarithm := math.Log(value / cmp.Or(p.Usual, 1))
		return math.Pi * (1 + logarithm*logarithm) * value, 0.5
	case p.Role == family.Tail:
		return tailSpan, 0.5 + value/tailSpan
	case width < math.Inf(1):
		return width, (value - limits.Low) / width
	}
	return logSpan * max(math.Abs(value), o.conditionalError(parameter, group)*math.Sqrt(s.Size())), 0.5
}

func (o *optimum) notes() (notes []string) {
	for j, p := range o.family.Parameters {
		value, limits := o.values[0][j], p.Limits()
		switch {
		case p.Role == family.Chosen:
			notes = append(notes, p.Name+" is the likeliest whole number, and the intervals take it as given.")
		case p.Role == family.Fixed:
			if o.family.Scaled && p.Meaning != "" {
				notes = append(notes, p.Name+" "+p.Meaning+".")
			}
		case o.isCommon(j) && (value <= limits.Low || value >= limits.High):
			notes = append(notes, fmt.Sprintf("%s is at its limit of %g.", p.Name, value))
		}
	}
	return notes
}

// doubt takes the errors from the parameters of a typed density that can move together and leave it as it is.
func (o *optimum) doubt(fit *registry.Fit, model *Model) {
	const redundant = 1e3 // times what the error would be if the others were known
	for g, l := range o.laws {
		var root [][]float64
		for j, p := range o.family.Parameters {
			if p.Role != family.Free {
				continue
			}
			if root == nil {
				_, root = l.rows(o.family.LossOn(l.sample), o.values[g])
			}
			if own := &fit.Parameters[model.places[g][j]]; own.StdErr*floats.Norm(root[j], 2) > redundant {
				own.StdErr = math.NaN()
				fit.Warnings = append(fit.Warnings, own.Name+" is not determined: other parameters can make up for it.")
			}
		}
	}
}
