// Package engine fits any [registry.Model] to data under any noise, with its parameters shared between groups of
// rows or not. It knows no formula and no particular noise.
//
// A noise turns the likelihood near one curve into least squares on whitened rows. A [Descent] solves that by
// Levenberg and Marquardt's method, weighs the rows afresh, and repeats. Constant noise is one round of it.
//
// A class of your own needs only [Fit]. Finding a start that is near enough is the class's business.
package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/cutoff"
	"github.com/pithfit/pith/registry/rowset"
	"github.com/pithfit/pith/registry/scatter"
)

// Problem is a model set against some rows. It is for one goroutine.
type Problem struct {
	Model registry.Model
	Data  *registry.Data      // in order of x; each of its groups has a curve of its own
	Noise registry.NoiseModel // or nil, for least squares
	// Admits, if set, says whether some values are acceptable as an answer.
	Admits func(theta []float64) bool
	// Distant says that a start may be far from the optimum. The linear parameters are then solved for at each step,
	// which straightens the valleys that they make with the rest, and no other may grow past all measure.
	Distant bool
	// Penalised gives each of a group's own parameters a standard normal prior.
	Penalised bool
	// Scratch, if set, is memory that outlives the problem.
	Scratch *Scratch

	// These follow from the model, and are set by [Problem.Prepare].
	Parameters []registry.ModelParameter
	Free       []int // the linear ones first
	Low, High  []float64
	Blocks     []Block // one a group

	ctx context.Context
}

// Prepare binds the model to the rows, once for any number of descents.
func (p Problem) Prepare(ctx context.Context) *Problem {
	p.ctx, p.Parameters, p.Scratch = ctx, p.Model.Parameters(), cmp.Or(p.Scratch, new(Scratch))
	p.Low, p.High = Bounds(p.Parameters)
	linear, shape := sortParameters(p.Parameters)
	p.Free = append(linear, shape...)
	for _, run := range Runs(p.Data) {
		x := leastsq.Rows(nil, p.Data.Predictors(), run.From, run.To)
		p.Blocks = append(p.Blocks, Block{run, p.Model.Bind(x)})
	}
	return &p
}

// Bounds returns the least and the greatest value of each parameter, which are infinite where there is none.
func Bounds(parameters []registry.ModelParameter) (low, high []float64) {
	for _, p := range parameters {
		if p.Bounds == (registry.Interval{}) {
			p.Bounds = registry.Interval{Low: math.Inf(-1), High: math.Inf(1)}
		}
		low, high = append(low, p.Bounds.Low), append(high, p.Bounds.High)
	}
	return low, high
}

func sortParameters(parameters []registry.ModelParameter) (linear, shape []int) {
	for i, p := range parameters {
		switch {
		case p.Fixed:
		case p.Linear:
			linear = append(linear, i)
		default:
			shape = append(shape, i)
		}
	}
	return linear, shape
}

// A Class is a class that is its own model.
type Class interface {
	registry.Model
	Info() registry.Info
}

// Fit descends to the least sum of squares from each start, and writes up the best. A start has a value for every
// parameter, though those of the linear ones do not matter.
func Fit(ctx context.Context, class Class, data *registry.Data, starts ...[]float64) (*registry.Fit, error) {
	ordered, _ := data.InOrder()
	p := Problem{Model: class, Data: ordered, Distant: true}.Prepare(ctx)
	if err := leastsq.SurveyOf(ordered).Supports(len(p.Free)); err != nil {
		return nil, err
	}
	var best *Descent
	for _, start := range starts {
		if len(start) != len(p.Parameters) {
			return nil, fmt.Errorf("a start has %d values, for %d parameters", len(start), len(p.Parameters))
		}
		d := p.Start(nil, start)
		d.Minimise(Fine())
		if best == nil || d.Squares() < best.Squares() {
			best = d
		}
	}
	if best == nil || math.IsInf(best.Squares(), 1) || ctx.Err() != nil {
		return nil, cmp.Or(ctx.Err(), errors.New("has no value at some row, from any of its starts"))
	}
	optimum, err := best.Optimum()
	if err != nil {
		return nil, err
	}
	return optimum.Report(class.Info().Formula), nil
}

// manyRows is where every step comes to be dear.
const manyRows = 1 << 14

// Maximise takes one curve from a start to the nearest maximum of the likelihood, over the curve and the noise
// together. An error is in words for the user.
func Maximise(ctx context.Context, problem Problem, start []float64) (*Optimum, error) {
	p := problem.Prepare(ctx)
	if len(p.Free) >= p.Data.Len() {
		return nil, fmt.Errorf("needs more than %d rows, and there are %d", len(p.Free), p.Data.Len())
	}
	d, effort := p.Start(nil, start), Thorough()
	wanted := cutoff.Of(ctx, p.Data)
	if p.Data.Len() > manyRows && p.Noise == nil {
		until := Rough()
		until.Crawling, until.Wanted, until.Near = Quick().Crawling, wanted.Squares(p.Data, len(p.Free)), true
		d.Minimise(until)
		return d.Optimum()
	}
	if p.Data.Len() > manyRows {
		if err := d.approach(problem); err != nil {
			return nil, err
		}
		effort = closing()
	}
	effort.Hopeless = Short(wanted.Likelihood(len(p.Free)))
	if err := d.Maximise(effort); err != nil {
		return nil, err
	}
	return d.Optimum()
}

// approach takes the long way to the optimum on an even sample of many rows, where steps are cheap. It keeps the
// start if the sample cannot fault it or if it is likelier, as it is when the sample has missed some rare events.
func (d *Descent) approach(problem Problem) error {
	const sampleRows, chanceNats = 2048, 5
	type key struct{}
	noise, err := scatter.On(d.Data, d.Noise)
	if err != nil {
		return err
	}
	problem.Data = registry.Shared(d.Data, key{}, func() *registry.Data { return d.Data.Subset(rowset.Even(d.Data.Len(), sampleRows)) })
	sampled, err := scatter.On(problem.Data, d.Noise)
	if err != nil {
		return nil //nolint:nilerr // the noise applies to all the rows, which is what matters
	}
	own, effort := d.Groups[0], Thorough()
	small, start := problem.Prepare(d.ctx).Start(nil, own.Theta), slices.Clone(own.Theta)
	_, before := sampled.Estimate(small.Curve(), nil)
	effort.Final = false
	if err := small.Maximise(effort); err != nil {
		return err
	}
	if small.Scatter.LogLikelihood-before < chanceNats+float64(len(d.Free)) {
		return nil
	}
	own.Theta = small.Groups[0].Theta
	values, there := noise.Estimate(d.Curve(), nil)
	own.Theta = start
	if nearer, here := noise.Estimate(d.Curve(), values); here > there {
		values = nearer
	} else {
		own.Theta = small.Groups[0].Theta
	}
	if there > math.Inf(-1) {
		d.Scatter = &registry.Scatter{Values: values}
	}
	return nil
}
