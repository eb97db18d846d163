package formula

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/registry"
)

// effort is what is asked of a search.
type effort struct {
	persistence int
	noPoles     bool
}

func (f *Formula) effort() effort {
	if f.listed {
		return effort{persistence: 1, noPoles: true}
	}
	return effort{persistence: 12}
}

// fitted is a model at its best fit.
type fitted struct {
	*model
	*leastsq.Estimate
	survey  *leastsq.Survey
	spans   []leastsq.Span
	summary *registry.CurveSummary
}

// Fit finds the least-squares values of the parameters, with no starting values.
func (f *Formula) Fit(ctx context.Context, data *registry.Data) (*registry.Fit, error) {
	if len(data.X) != f.parsed.Columns {
		return nil, fmt.Errorf("is written for %d x columns, and the data have %d", f.parsed.Columns, len(data.X))
	}
	fit, err := f.fitAsWritten(ctx, data)
	if err == nil && !slices.ContainsFunc(fit.Parameters, nearEndOfRange) {
		return fit, nil
	}
	if anchored := f.anchored(leastsq.SurveyOf(data)); anchored != nil {
		other, _ := anchored.fitAsWritten(ctx, data) // if this fails too, the first reason is the one to give
		if other != nil && (fit == nil || other.Summary.Curve.RSS < fit.Summary.Curve.RSS*(1-1e-7)) {
			other.Notes = []string{"Written with its growth measured from within the data, because the form as typed cannot hold this curve in 64-bit numbers."}
			return other, ctx.Err()
		}
	}
	return fit, cmp.Or(ctx.Err(), err)
}

// nearEndOfRange reports whether the range of a float64 may have been what stopped a parameter.
func nearEndOfRange(p registry.Parameter) bool {
	return p.Value != 0 && math.Abs(math.Log10(math.Abs(p.Value))) > 150
}

func (f *Formula) fitAsWritten(ctx context.Context, data *registry.Data) (*registry.Fit, error) {
	survey, typed := leastsq.SurveyOf(data), newModel(f.parsed.Root, f.parsed.Parameters)
	if err := survey.Supports(typed.root.Uses.Len()); err != nil {
		return nil, err
	}
	if frame, ok := typed.frameFor(survey); ok {
		if fit, err := f.fitInFrame(ctx, data, typed, frame); fit != nil || err != nil {
			return fit, cmp.Or(ctx.Err(), err)
		}
	}
	best, err := typed.fit(ctx, data, survey, f.effort())
	if err != nil {
		return nil, err
	}
	return f.report(ctx, best, frame{unit: 1})
}

// fitInFrame returns neither a fit nor an error if the frame is no help: there is no fit in it, or the fit
// breaks a bound.
func (f *Formula) fitInFrame(ctx context.Context, data *registry.Data, typed *model, frame frame) (*registry.Fit, error) {
	best, err := frame.enter(typed).fit(ctx, data, frame.survey(data), f.effort())
	if err != nil {
		return nil, ctx.Err()
	}
	fit, err := f.report(ctx, best, frame)
	if err != nil {
		return nil, err
	}
	if asTyped := frame.leave(ctx, typed, leastsq.SurveyOf(data), best); asTyped != nil {
		fit.Formula, fit.Root = f.parsed.Root.String(), asTyped.Spread(typedTolerance).Root
		for i := range fit.Parameters {
			p := &fit.Parameters[i]
			if p.Value = asTyped.Theta[i]; !math.IsNaN(p.StdErr) {
				p.StdErr = floats.Norm(fit.Root[i], 2)
			}
		}
	} else {
		fit.Notes = append(fit.Notes, fmt.Sprintf("Written with %s in place of x, because the form as typed cannot hold this curve in 64-bit numbers.", frame.x()))
	}
	for parameter := range frame.moving.All() {
		if p, value := typed.parameters[parameter], fit.Parameters[parameter].Value; value < p.Low || value > p.High {
			return nil, nil
		}
	}
	return fit, nil
}

// instruct tells the model's problem how hard to search, and which fits to accept.
func (m *model) instruct(survey *leastsq.Survey, e effort) {
	m.problem.Persistence = e.persistence
	m.problem.Printable = func(theta []float64, rss float64) bool { return m.printable(survey, theta, rss) }
	if !e.noPoles {
		return
	}
	if poles := newPoleFinder(m, survey); poles != nil {
		m.problem.Admits = func(theta []float64) bool { return math.IsNaN(poles.find(theta)) }
	}
}

// solve searches for the best values.
func (m *model) solve(ctx context.Context, survey *leastsq.Survey, e effort) ([]float64, error) {
	searched, splits := m.withPhasesSplit()
	m.instruct(survey, e)
	if searched != m {
		searched.instruct(survey, e)
	}
	if rest := searched.root.Without(searched.linear); rest.Uses != 0 {
		searched.plan.SizeBy(rest, searched.movement(len(survey.All.X), searched.root))
	}
	theta, rss, err := leastsq.Solve(ctx, searched.problem, survey)
	if theta != nil {
		theta = joined(theta, splits)
	}
	if err != nil {
		return theta, err
	}
	return m.natural(ctx, survey, theta, rss), nil
}

func (m *model) fit(ctx context.Context, data *registry.Data, survey *leastsq.Survey, e effort) (*fitted, error) {
	theta, err := m.solve(ctx, survey, e)
	switch {
	case errors.Is(err, leastsq.ErrNotAdmitted):
		return nil, errors.New("has a pole inside the range of the data")
	case errors.Is(err, leastsq.ErrUndefined):
		return nil, m.undefined(data, survey, theta)
	case err != nil:
		return nil, err
	}
	estimate := leastsq.Measure(ctx, m.problem, survey, theta)
	if finite(estimate.RSS) {
		spans := m.spans(survey, estimate.Theta)
		if summary := estimate.Summary(spans); max(summary.RSS, summary.Total) < mostSquares {
			return &fitted{m, estimate, survey, spans, summary}, ctx.Err()
		}
	}
	return nil, cmp.Or(ctx.Err(), m.undefined(data, survey, theta))
}

// mostSquares leaves room below the largest float64 for the codes' own arithmetic.
const mostSquares = 1e280

// How little of a parameter's effect may be its own before it counts as redundant. The form as typed is
// ill conditioned wherever a frame was needed, and there the frame has already had the say.
const (
	redundantTolerance = 1e-10
	typedTolerance     = 1e-14
)

// report writes up a fit made in a frame.
func (f *Formula) report(ctx context.Context, best *fitted, frame frame) (*registry.Fit, error) {
	spread := best.Spread(redundantTolerance)
	fit := &registry.Fit{
		Formula: frame.written(f.parsed.Root).String(), Summary: registry.Summary{Curve: best.summary},
		Curve: newCurve(frame.written(best.root), best.Theta, spread.Root), Root: spread.Root,
		Noise: math.Sqrt(best.RSS/float64(best.summary.N-best.summary.P)) * best.survey.TypicalSigma(),
	}
	for i, p := range best.parameters {
		stderr := floats.Norm(spread.Root[i], 2)
		if p.Fixed || !finite(stderr) || slices.ContainsFunc(spread.Ties, func(tie []int) bool { return slices.Contains(tie, i) }) {
			stderr = math.NaN()
		}
		fit.Parameters = append(fit.Parameters, registry.Parameter{Name: p.Name, Value: best.Theta[i], StdErr: stderr, Fixed: p.Fixed})
	}
	loose, troubled := best.diagnose(ctx, fit, spread.Ties, frame)
	if f.listed {
		if err := best.overreach(loose); err != nil {
			return nil, err
		}
		best.withholdDiscounts(fit, troubled)
		fit.Collapsed = len(fit.Warnings) > 0 || best.RSS < best.summary.ScoredRSS()
	}
	return fit, ctx.Err()
}
