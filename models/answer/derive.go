package answer

import (
	"context"
	"slices"

	"github.com/pithfit/pith/models/answer/profile"
	"github.com/pithfit/pith/models/answer/quantity"
)

// Derive works out some quantities, such as "half_life = log(2)/k" or "area(0, inf)", and then those that the
// class declares. Each may use the declared ones and those before it. In a joint fit, a quantity that differs
// between the groups is given for each.
//
// One that cannot be worked out for this fit has a Fault. The error is ctx's own, or that of a text that cannot
// be read.
func (f *Fit) Derive(ctx context.Context, texts ...string) ([]Estimate, error) {
	bindings, err := f.bindAll(texts)
	if err != nil {
		return nil, err
	}
	parameters, err := f.Parameters(ctx) // for their trail too
	if err != nil {
		return nil, err
	}
	estimates, jumps := estimatesOf(bindings), f.jumps()
	return estimates, inParallel(ctx, estimates, func(i int) {
		switch q := bindings[i].function; {
		case estimates[i].Fault != "":
		case q.Places != nil && !slices.ContainsFunc(q.Places, func(place int) bool { return !slices.Contains(jumps, place) }):
			f.betweenJumps(&estimates[i], q, parameters)
		default:
			estimates[i].take(f.likelihood().Widen(ctx, q, f.likelihood().Estimate(ctx, q), f.trail))
		}
	})
}

// Evaluate is [Fit.Derive] with no errors or intervals.
func (f *Fit) Evaluate(texts ...string) ([]Estimate, error) {
	bindings, err := f.bindAll(texts)
	return estimatesOf(bindings), err
}

// Features is [Fit.Derive] for questions that were put to another class, which declares some quantities. One that
// names a parameter has a Fault, even if this fit has a parameter of that name. A curve's intervals get less work, so
// an end is more often NaN. A distribution's are too lopsided for a standard error to stand in.
func (f *Fit) Features(ctx context.Context, declared, texts []string) ([]Estimate, error) {
	all, err := parseAll(declared, texts)
	if err != nil {
		return nil, err
	}
	var bindings []*binding
	for question, q := range all[len(declared):] {
		for _, b := range f.bindAsked(question, q, scope{earlier: all[:len(declared)+question], ofCurve: true}) {
			if f.laws == nil {
				b.function.Effort = max(b.function.Effort, profile.Brief)
			}
			bindings = append(bindings, b)
		}
	}
	estimates := estimatesOf(bindings)
	return estimates, inParallel(ctx, estimates, func(i int) {
		if estimates[i].Fault == "" {
			estimates[i].take(f.likelihood().Estimate(ctx, bindings[i].function))
		}
	})
}

// bindAsked binds a quantity that the user typed. Unlike a class's, its numbers may stand for amounts that have units.
func (f *Fit) bindAsked(question int, q *quantity.Quantity, in scope) []*binding {
	bindings, hidesUnit := f.bindEach(q, in), hasBareFactor(q.Value.Text)
	for _, b := range bindings {
		b.estimate.Question = question
		if hidesUnit {
			b.estimate.Dimension = Dimension{}
		}
	}
	return bindings
}

func estimatesOf(bindings []*binding) (estimates []Estimate) {
	for _, b := range bindings {
		estimates = append(estimates, b.estimate)
	}
	return estimates
}

func parseAll(declared, asked []string) (all []*quantity.Quantity, _ error) {
	for _, text := range slices.Concat(declared, asked) {
		q, err := quantity.Parse(text)
		if err != nil {
			return nil, err
		}
		all = append(all, q)
	}
	return all, nil
}

func (f *Fit) bindAll(texts []string) (bindings []*binding, _ error) {
	all, err := parseAll(f.info.Quantities, texts)
	if err != nil {
		return nil, err
	}
	declared := len(f.info.Quantities)
	for question, q := range all[declared:] {
		bindings = append(bindings, f.bindAsked(question, q, scope{earlier: all[:declared+question]})...)
	}
	for at, q := range all[:declared] {
		if slices.ContainsFunc(all[declared:], func(asked *quantity.Quantity) bool { return asked.Name == q.Name }) {
			continue
		}
		// A class's quantity is for the fits that it suits, as a half-life is for a curve that falls.
		for _, b := range f.bindEach(q, scope{earlier: all[:at]}) {
			if b.estimate.Declared, b.estimate.Question = true, len(texts)+at; b.estimate.Fault == "" {
				bindings = append(bindings, b)
			}
		}
	}
	return append(bindings, f.bindReported()...), nil
}
