package joint

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/cutoff"
	"github.com/pithfit/pith/registry/parallel"
)

// values has the model's parameters for each group. One that is shared is the same in all.
type values = [][]float64

// beginning is what a class makes of the groups one by one, and of all their rows as one.
type beginning struct {
	// form is a fit in the one form in which all the groups are fitted, since it is its parameters that they share.
	form             *registry.Fit
	model            registry.Model
	separate, pooled values // pooled may be nil
}

// searchedGroups is the size of the sample on which brief searches are checked.
const searchedGroups = 32

// poorly is how many times the usual mean square a group must have to be thought at a wrong minimum.
const poorly = 2

// fitApart fits a class to each group alone, or leaves nil. Many groups get a brief search first. A sample of them, and
// those that it left fitting poorly, then get the full one. If that betters any, so do all the rest.
func fitApart(ctx context.Context, class registry.Class, data *registry.Data, full cutoff.Cutoff) []*registry.Fit {
	const clearly = 1.2
	groups, fits := apart(data), make([]*registry.Fit, len(data.Groups))
	meanSquares := slices.Repeat([]float64{math.Inf(1)}, len(fits))
	search := func(wanted cutoff.Cutoff, includes func(g int) bool) {
		parallel.For(ctx, len(fits), func(_, g int) {
			if !includes(g) || groups[g].Validate() != nil {
				return
			}
			// The other groups may make up for a failure.
			if fit, _ := class.Fit(cutoff.With(ctx, groups[g], wanted), groups[g]); fit != nil && fit.Summary.Curve != nil {
				fits[g], meanSquares[g] = fit, fit.Summary.Curve.RSS/float64(groups[g].Len())
			}
		})
	}
	all := func(int) bool { return true }
	if len(fits) < searchedGroups || full == cutoff.Sketch() {
		search(full, all)
		return fits
	}
	search(cutoff.Sketch(), all)
	brief, usual := slices.Clone(meanSquares), engine.Median(slices.Clone(meanSquares))
	isChecked := func(g int) bool { return g%(len(fits)/searchedGroups+1) == 0 || brief[g] >= poorly*usual }
	search(full, isChecked)
	for g := range fits {
		if clearly*meanSquares[g] < brief[g] {
			search(full, func(g int) bool { return !isChecked(g) })
			break
		}
	}
	return fits
}

var errNoModel = errors.New("has no model whose parameters groups could share")

// begin searches for the class's best fit to each group. A group that cannot be fitted alone starts from the
// typical values of the others.
func begin(ctx context.Context, class class, data *registry.Data, each cutoff.Cutoff) (*beginning, error) {
	whole := data.Pooled()
	pooled, failure := class.Class.Fit(cutoff.With(ctx, whole, each), whole)
	if pooled != nil {
		if err := class.sharing.check(pooled); err != nil { // before any more time is spent
			return nil, err
		}
		if pooled.Formula == "" && engine.ModelOf(pooled) == nil {
			return nil, errNoModel
		}
	}
	fits := fitApart(ctx, class.Class, data, each)
	b := &beginning{form: commonest(append([]*registry.Fit{pooled}, fits...)), separate: make(values, len(fits))}
	if b.form == nil || ctx.Err() != nil {
		return nil, cmp.Or(ctx.Err(), failure)
	}
	b.model = formula.ModelOf(b.form, class.Info().Formula, len(data.Predictors()))
	if b.model == nil {
		return nil, errNoModel
	}
	if count := len(b.form.Parameters); count > mostParameters {
		return nil, fmt.Errorf("has %d parameters for each group, past the limit of %d", count, mostParameters)
	}
	var known values
	for g, fit := range fits {
		if sameForm(fit, b.form) {
			b.separate[g] = fit.Theta()
			known = append(known, b.separate[g])
		}
	}
	if sameForm(pooled, b.form) {
		b.pooled = slices.Repeat(values{pooled.Theta()}, len(fits))
		known = append(known, b.pooled[0])
	}
	typical := engine.Typical(known)
	for g, theta := range b.separate {
		if theta == nil {
			b.separate[g] = typical
		}
	}
	return b, nil
}

// sameForm tells a class's forms apart, as when x had to be shifted, or a spectrum has another number of peaks.
func sameForm(fit, form *registry.Fit) bool { return fit != nil && fit.Formula == form.Formula }

// commonest returns a fit in the form that most of them have, or nil if there is none.
func commonest(fits []*registry.Fit) (form *registry.Fit) {
	counts := map[string]int{}
	for _, fit := range fits {
		if fit == nil {
			continue
		}
		counts[fit.Formula]++
		if form == nil || counts[fit.Formula] > counts[form.Formula] {
			form = fit
		}
	}
	return form
}

// aligned writes the groups' curves alike, where a model can give one curve with its parameters in two orders or
// signs. Each group descends from the values of the most typical, and keeps the result if it is as good and
// more like the rest.
func aligned(p *engine.Problem, separate values) values {
	const asGood = 0.01 // of a row's variance
	typical := engine.Typical(separate)
	distance := func(theta []float64) (sum float64) {
		for j, value := range theta {
			sum += math.Abs(value-typical[j]) / cmp.Or(math.Abs(value)+math.Abs(typical[j]), 1)
		}
		return sum
	}
	central := slices.MinFunc(separate, func(a, b []float64) int { return cmp.Compare(distance(a), distance(b)) })
	d := p.Start(nil, separate...)
	d.SettleGroups(engine.Rough())
	for _, g := range d.Groups {
		allowed := g.Squares * (1 + asGood/float64(g.Rows()))
		for _, start := range blends(p, central, g.Theta) {
			alike := d.From(g, start, engine.Rough())
			if alike.Squares > allowed {
				continue
			}
			if distance(alike.Theta) < distance(g.Theta) {
				g.Point = alike
			}
			if slices.EqualFunc(alike.Theta, central, func(a, b float64) bool { return a*b >= 0 }) {
				break
			}
		}
	}
	return d.Values()
}

// blends lists the central values, and then the same with each shape parameter in turn as a group has it, since the
// group may lie far from the centre in that one.
func blends(p *engine.Problem, central, own []float64) [][]float64 {
	starts := [][]float64{central}
	for _, parameter := range p.Free {
		if !p.Parameters[parameter].Linear && central[parameter]*own[parameter] > 0 {
			start := slices.Clone(central)
			start[parameter] = own[parameter]
			starts = append(starts, start)
		}
	}
	return starts
}

// restart starts the groups that fit worst again, from typical values and from some others. It reports whether any
// found a better minimum.
func restart(d *engine.Descent, others values, until engine.Tolerance) (found bool) {
	const fewGroups, clearly = 4, 1e-3
	if !slices.ContainsFunc(d.Own, func(parameter int) bool { return !d.Parameters[parameter].Linear }) {
		return false
	}
	var variances []float64
	for _, g := range d.Groups {
		variances = append(variances, g.Squares/float64(max(1, g.Rows())))
	}
	usual, typical := engine.Median(variances), engine.Typical(d.Values())
	for i, g := range d.Groups {
		if len(d.Groups) > fewGroups && g.Squares < poorly*usual*float64(g.Rows()) {
			continue
		}
		for _, start := range [][]float64{typical, others[i]} {
			if trial := d.From(g, start, until); trial.Squares < (1-clearly)*g.Squares {
				g.Point, found = trial, true
			}
		}
	}
	return found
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
