package answer

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/pithfit/pith/models/answer/feature"
	"github.com/pithfit/pith/models/answer/profile"
	"github.com/pithfit/pith/models/answer/quantity"
	"github.com/pithfit/pith/models/distribution"
	"github.com/pithfit/pith/models/distribution/family"
	"github.com/pithfit/pith/models/distribution/sample"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
)

// Usual lists the quantities that any distribution gives unasked, and is empty unless the data are a sample. They are
// Declared, and each one's Question is its place here, counted on from those that were asked.
func Usual(data *registry.Data) []string {
	if data.Kind() != registry.KindSample {
		return nil
	}
	usual := []string{quantity.Mean, quantity.Median}
	if s, err := sample.Of(data); err == nil && s.AreLives() {
		usual = append(usual, quantity.B10)
	}
	for i, name := range usual {
		usual[i] = name + " = " + name
	}
	return usual
}

func newOfSample(data *registry.Data, candidate *registry.Candidate, model *distribution.Model) *Fit {
	f := &Fit{data: data, info: candidate.Info, fit: candidate.Fit, theta: candidate.Fit.Theta(), laws: model, ofCounts: model.Counted()}
	f.dimensions = sync.OnceValue(f.powers)
	f.info.Quantities = slices.Concat(Usual(data), f.info.Quantities)
	for index := range model.Groups() {
		g := &group{fit: f.fit.Group(index), places: model.Places(index), grid: func() feature.Grid { return nil }}
		if data.Groups != nil {
			g.name = data.Groups[index]
		}
		f.groups = append(f.groups, g)
	}
	f.likelihood = sync.OnceValue(func() *profile.Likelihood {
		rows, surrogate, models := distribution.Surrogate(f.fit)
		var parts []profile.Part
		for index, own := range models {
			parts = append(parts, profile.Part{Model: own, Places: model.Places(index)})
		}
		return profile.New(rows, surrogate, parts)
	})
	return f
}

// AnswerAs makes a rival take a question as the fit that was asked does: as one about counts, or not.
func (f *Fit) AnswerAs(asked *registry.Fit) {
	if model := distribution.Of(asked); model != nil {
		f.ofCounts = model.Counted()
	}
}

// A gauge gives a function of a law and of some arguments.
type gauge func(law family.Law, arguments []float64) float64

// A statistic gives a gauge that is right at one law, and has the right slopes there.
type statistic func(law family.Law, arguments []float64) gauge

func everywhere(read gauge) statistic { return func(family.Law, []float64) gauge { return read } }

// statistic binds a function of a fitted distribution, whose slopes are found by differences.
func (b *binding) statistic(name string, arguments []term, in scope) (term, error) {
	b.converts = b.converts || name == quantity.Above || name == quantity.Below // the argument has a unit that nothing says
	fitted, _ := evaluateAll(arguments, b.theta)
	about, err := b.statisticNamed(name, fitted)
	if err != nil {
		return nil, err
	}
	index := slices.Index(b.groups, in.group)
	with := func(theta []float64, read gauge) float64 {
		values, _ := evaluateAll(arguments, theta)
		if law := b.laws.Law(theta, index); law != nil && values != nil {
			return read(law, values)
		}
		return math.NaN()
	}
	t := func(theta []float64) (float64, func(float64, []float64)) {
		var read gauge
		value := with(theta, func(law family.Law, values []float64) float64 {
			read = about(law, values)
			return read(law, values)
		})
		return value, func(factor float64, gradient []float64) {
			nearby := func(theta []float64) float64 { return with(theta, read) }
			for _, place := range b.function.Places {
				gradient[place] += factor * b.slope(nearby, theta, place, value)
			}
		}
	}
	if value, _ := t(b.theta); !vector.IsFinite(value) {
		return nil, fmt.Errorf("this distribution has no finite %s", name)
	}
	return t, nil
}

// quantile searches once. A law nearby is then one of Newton's steps away.
func (b *binding) quantile(share func(arguments []float64) float64) statistic {
	return func(law family.Law, arguments []float64) gauge {
		x := b.laws.Quantile(law, share(arguments))
		density, excess := math.Exp(law.LogProb(x)), family.Excess(law, share(arguments), x)
		return func(near family.Law, arguments []float64) float64 {
			if density > 0 && x != 0 {
				return x - (family.Excess(near, share(arguments), x)-excess)/density
			}
			return b.laws.Quantile(near, share(arguments))
		}
	}
}

// allowForBins notes how far a histogram's answer is from that of the values, since it knows nothing within a bin.
func (b *binding) allowForBins(q *quantity.Quantity, in scope) {
	if b.laws == nil || b.laws.Edges == nil {
		return
	}
	observed := &binding{Fit: &Fit{data: b.data, fit: b.fit, theta: b.theta, groups: b.groups, laws: b.laws.Observed(), ofCounts: b.ofCounts}}
	if t, err := observed.quantity(q, in); err == nil {
		if value, _ := t(b.theta); vector.IsFinite(value) {
			b.estimate.bias = b.estimate.Value - value
		}
	}
}

// slope looks to one side only, where the other has no law.
func (b *binding) slope(at func([]float64) float64, theta []float64, place int, value float64) float64 {
	const ofError, ofValue = 1e-4, 1e-7
	p := b.fit.Parameters[place]
	step := ofValue * math.Abs(theta[place])
	if own := ofError * p.StdErr; vector.IsFinite(own) && (step == 0 || own < 1e3*step || own < ofError*b.laws.Sample(0).Spread) {
		step = max(own, step/1e3)
	}
	if p.Fixed || step == 0 {
		return 0
	}
	moved := slices.Clone(theta)
	moved[place] = theta[place] + step
	ahead := at(moved)
	moved[place] = theta[place] - step
	switch behind := at(moved); {
	case !vector.IsFinite(behind):
		return (ahead - value) / step
	case !vector.IsFinite(ahead):
		return (value - behind) / step
	default:
		return (ahead - behind) / (2 * step)
	}
}

func (b *binding) statisticNamed(name string, fitted []float64) (statistic, error) {
	// share turns the argument into the share that a quantile has below it.
	quantile := func(share func(float64) float64, usage string) (statistic, error) {
		ofFirst := func(values []float64) float64 { return share(append(slices.Clip(values), 0)[0]) }
		if p := ofFirst(fitted); !(0 < p && p < 1) {
			return nil, errors.New(usage)
		}
		return b.quantile(ofFirst), nil
	}
	// A count of more than 3 is one of 4 or more.
	past := func(x, side float64) float64 {
		if b.ofCounts {
			return side * (math.Floor(side*x) + 0.5)
		}
		return x
	}
	switch name {
	case quantity.Mean:
		return everywhere(func(law family.Law, _ []float64) float64 { return law.Mean() }), nil
	case quantity.SD:
		return everywhere(func(law family.Law, _ []float64) float64 { return math.Sqrt(law.Variance()) }), nil
	case quantity.Above:
		return everywhere(func(law family.Law, values []float64) float64 { return law.Survival(past(values[0], 1)) }), nil
	case quantity.Below:
		return everywhere(func(law family.Law, values []float64) float64 { return law.CDF(past(values[0], -1)) }), nil
	case quantity.Median:
		return quantile(func(float64) float64 { return 0.5 }, "")
	case quantity.B10:
		return quantile(func(float64) float64 { return 0.1 }, "")
	case quantity.ReturnLevel:
		return quantile(func(period float64) float64 { return 1 - 1/period }, "return_level takes a period of more than 1 value")
	}
	return quantile(func(p float64) float64 { return p }, "quantile takes a share between 0 and 1, as in quantile(0.95)")
}

// Settle rounds a quantile of counts, with its interval, to the whole numbers that it stands for, and keeps the mean of
// positive values positive. It is the last thing to be done to an estimate.
func (e *Estimate) Settle() {
	if e.unsigned && !e.isQuantile { // a rival's quantile may truly be negative
		e.Low = max(0, e.Low)
	}
	if e.whole {
		e.Value, e.Low, e.High, e.StdErr = math.Round(e.Value)+0, math.Round(e.Low)+0, math.Round(e.High)+0, 0
	}
}
