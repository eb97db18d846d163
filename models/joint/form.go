package joint

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/models/internal/marquardt"
	"github.com/pithfit/pith/registry"
)

// form is the one way of writing a class in which all the groups are fitted, since it is the parameters as
// written that they share.
type form struct {
	formula *formula.Formula
	names   []string
	notes   []string
	listed  bool // nobody typed it, so a fit with a pole in it is no answer
	curves  func(theta []float64, root [][]float64) registry.Curve
}

// beginning is what a class makes of the groups one by one, and of all their rows as one.
type beginning struct {
	form             *form
	separate, pooled values // pooled may be nil
}

// begin searches for the class's best fit to each group. A group that cannot be fitted alone starts from the
// typical values of the others.
func begin(ctx context.Context, class registry.Class, data *registry.Data) (*beginning, error) {
	pooled, failure := class.Fit(ctx, data.Pooled())
	fits := make([]*registry.Fit, len(data.Groups))
	for g, own := range apart(data) {
		if own.Validate() == nil && ctx.Err() == nil {
			fits[g], _ = class.Fit(ctx, own) // the other groups may make up for it
		}
	}
	found := slices.DeleteFunc(append([]*registry.Fit{pooled}, fits...), func(f *registry.Fit) bool { return f == nil })
	if len(found) == 0 || ctx.Err() != nil {
		return nil, cmp.Or(ctx.Err(), failure)
	}
	f, written, err := formOf(class, found, len(data.Predictors()))
	if err != nil {
		return nil, err
	}
	b := &beginning{form: f, separate: make(values, len(fits))}
	var known values
	for g, fit := range fits {
		if fit != nil && fit.Formula == written {
			b.separate[g] = valuesOf(fit)
			known = append(known, b.separate[g])
		}
	}
	if pooled != nil && pooled.Formula == written {
		b.pooled = slices.Repeat(values{valuesOf(pooled)}, len(fits))
		known = append(known, b.pooled[0])
	}
	typical := known.typical()
	for g, theta := range b.separate {
		if theta == nil {
			b.separate[g] = typical
		}
	}
	return b, nil
}

// aligned writes the groups' curves alike, where a formula can give one curve with its parameters in two orders or
// signs. Each group descends from the values of the most typical, and keeps the result if it is as good and
// more like the rest.
func (w *workbench) aligned(separate values) values {
	const asGood = 0.01 // of a row's variance
	typical := separate.typical()
	oddness := func(theta []float64) (sum float64) {
		for j, value := range theta {
			sum += math.Abs(value-typical[j]) / cmp.Or(math.Abs(value)+math.Abs(typical[j]), 1)
		}
		return sum
	}
	model := slices.MinFunc(separate, func(a, b []float64) int { return cmp.Compare(oddness(a), oddness(b)) })
	d := w.newDescent(0, separate)
	d.settleGroups(marquardt.Rough())
	for i, g := range d.groups {
		for _, start := range w.blends(model, g.theta) {
			alike := d.settle(g, d.measure(g, d.withShared(start, nil)), marquardt.Rough())
			if alike.squares > g.squares*(1+asGood/float64(g.rows())) {
				continue
			}
			if oddness(alike.theta) < oddness(d.groups[i].theta) {
				d.groups[i].point = alike
			}
			if slices.EqualFunc(alike.theta, model, func(a, b float64) bool { return a*b >= 0 }) {
				break
			}
		}
	}
	return d.values()
}

// blends lists a model's values, and then the same with each shape parameter in turn as a group has it, since the
// group may lie far from the model in that one.
func (w *workbench) blends(model, own []float64) [][]float64 {
	starts := [][]float64{model}
	for _, parameter := range w.free {
		if !w.solution.Linear().Has(parameter) && model[parameter]*own[parameter] > 0 {
			start := slices.Clone(model)
			start[parameter] = own[parameter]
			starts = append(starts, start)
		}
	}
	return starts
}

// apart is each group as data of its own.
func apart(data *registry.Data) []*registry.Data {
	type key struct{}
	return registry.Shared(data, key{}, func() (groups []*registry.Data) {
		for _, rows := range data.GroupRows() {
			groups = append(groups, data.Pooled().Subset(rows))
		}
		return groups
	})
}

func valuesOf(fit *registry.Fit) []float64 {
	theta := make([]float64, len(fit.Parameters))
	for i, p := range fit.Parameters {
		theta[i] = p.Value
	}
	return theta
}

// formOf takes the class's own formula if any fit is written in it, and otherwise that of the first fit, as when
// x had to be shifted. It returns the text by which fits in that form are known.
func formOf(class registry.Class, fits []*registry.Fit, columns int) (f *form, written string, err error) {
	_, typed := class.(*formula.Formula)
	f = &form{listed: !typed}
	defined, _ := formula.Parse(class.Info().Formula, make([]string, columns)) // a class need not have one
	tried := map[string]bool{}
	for _, fit := range fits {
		if defined != nil && !tried[fit.Formula] && isWrittenAs(fit, defined, columns) {
			f.formula, written = defined, fit.Formula
			break
		}
		tried[fit.Formula] = true
	}
	if f.formula == nil {
		if f.formula, err = formulaOf(fits[0], columns); err != nil {
			return nil, "", fmt.Errorf("has no formula whose parameters groups could share: %w", err)
		}
		f.notes, written = fits[0].Notes, fits[0].Formula
	}
	f.names = f.formula.Parameters()
	f.curves = formula.Curves(f.formula.Tree(), len(f.names))
	return f, written, nil
}

func isWrittenAs(fit *registry.Fit, defined *formula.Formula, columns int) bool {
	root, err := formula.Fitted(fit, columns)
	named := func(p registry.Parameter, name string) bool { return p.Name == name }
	return err == nil && root.String() == defined.Tree().String() &&
		slices.EqualFunc(fit.Parameters, defined.Parameters(), named)
}

func formulaOf(fit *registry.Fit, columns int) (*formula.Formula, error) {
	root, err := formula.Fitted(fit, columns)
	if err != nil {
		return nil, err
	}
	var parameters []formula.Parameter
	for _, p := range fit.Parameters {
		parameter := syntax.Free(p.Name)
		parameter.Fixed, parameter.Value = p.Fixed, p.Value
		parameters = append(parameters, parameter)
	}
	return formula.FromTree(root, columns, parameters)
}
