package formula

import (
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
)

// fitted is a solution that has been summarised. Its Estimate may be under another noise than least squares
// assumes, and then the Solution's own is the plain sum of squares at the same values.
type fitted struct {
	*Solution
	*leastsq.Estimate
	spans   []leastsq.Span
	summary *registry.CurveSummary
}

// mostSquares leaves room below the largest float64 for the codes' own arithmetic.
const mostSquares = 1e280

// Summarise returns what a scorer needs to know of an estimate: the solution's own, or one from NewEstimate.
// The Report may charge more, for a parameter that it finds in trouble.
func (s *Solution) Summarise(estimate *leastsq.Estimate) (*registry.CurveSummary, error) {
	best, err := s.summarised(estimate)
	if err != nil {
		return nil, err
	}
	return best.summary, nil
}

func (s *Solution) summarised(estimate *leastsq.Estimate) (*fitted, error) {
	if vector.IsFinite(estimate.RSS) {
		spans := s.spans(estimate.Theta)
		if summary := estimate.Summary(spans); max(summary.RSS, summary.Total) < mostSquares {
			return &fitted{s, estimate, spans, summary}, nil
		}
	}
	return nil, s.undefined(s.data, s.survey, estimate.Theta)
}

// Report writes up an estimate, the solution's own or one from NewEstimate: its summary, its errors and
// warnings, and its values in the form typed.
func (s *Solution) Report(ctx context.Context, estimate *leastsq.Estimate) (*registry.Fit, error) {
	if estimate != s.Estimate {
		s = s.at(ctx, estimate.Theta)
	}
	best, err := s.summarised(estimate)
	if err != nil {
		return nil, err
	}
	return best.report(ctx)
}

// How little of a parameter's effect may be its own before it counts as redundant. The form as typed is
// ill conditioned wherever a frame was needed, and there the frame has already had the say.
const (
	redundantTolerance = 1e-10
	typedTolerance     = 1e-14
)

const (
	inFrameNote  = "Written with %s in place of x, because " + beyondTyped
	anchoredNote = "Written with its growth measured from within the data, because " + beyondTyped
	beyondTyped  = "the form as typed cannot hold this curve in 64-bit numbers."
)

func (f *fitted) report(ctx context.Context) (*registry.Fit, error) {
	spread := f.Spread(redundantTolerance)
	model := f.formula.modelOf(f.Tree(), f.parameters, f.known)
	fit := &registry.Fit{
		Formula:    f.Tree().String(),
		Parameters: f.reportParameters(spread),
		Summary:    registry.Summary{Curve: f.summary},
		Curve:      &curve{engine.Curve{Model: model, Theta: f.Theta, Root: spread.Root}, f.formula, f.frame},
		Model:      model,
		Root:       spread.Root,
		Noise:      f.Scale() * f.survey.TypicalSigma(),
	}
	if !f.effort.unjudged {
		judged := f.fromLeastX(ctx)
		if judged != f {
			spread = judged.Spread(redundantTolerance)
		}
		judged.judge(ctx, fit, spread)
	}
	if !f.printable(f.survey, f.Theta, f.Solution.Estimate.RSS) {
		fit.Warnings = append(fit.Warnings, cancels)
	}
	fit.Collapsed = len(fit.Warnings) > 0 || f.formula.listed && fit.Exact()
	if f.frame != ownFrame {
		f.reportAsTyped(ctx, fit)
	}
	if f.formula.unanchored != nil {
		fit.Notes = []string{anchoredNote}
	}
	if f.boundsNote != "" {
		fit.Notes = append(fit.Notes, f.boundsNote)
	}
	return fit, ctx.Err()
}

// judge gives fit its warnings and the price of its shape parameters.
func (f *fitted) judge(ctx context.Context, fit *registry.Fit, spread leastsq.Spread) {
	parameters := f.reportParameters(spread)
	troubled, isLimit := f.diagnose(ctx, fit, parameters, spread.Ties)
	f.withholdDiscounts(parameters, troubled, isLimit)
	fit.Summary.Curve.Shapes = f.summary.Shapes
}

func (f *fitted) reportParameters(spread leastsq.Spread) []registry.Parameter {
	var parameters []registry.Parameter
	for i, p := range f.parameters {
		stderr := spread.StdErr(i)
		if p.Fixed {
			stderr = math.NaN()
		}
		reported := registry.Parameter{Name: p.Name, Value: f.Theta[i], StdErr: stderr, Fixed: p.Fixed}
		parameters = append(parameters, reported)
	}
	return parameters
}

// reportAsTyped carries a fit out of its frame, or notes that it must stay there.
func (f *fitted) reportAsTyped(ctx context.Context, fit *registry.Fit) {
	form, written := f.typed, f.formula.parsed.Root
	if dated := f.forYears(); dated != nil {
		form, written = newModel(dated, f.typed.parameters), dated
	}
	asTyped := f.leaveFrame(ctx, form)
	if asTyped == nil {
		fit.Notes = append(fit.Notes, fmt.Sprintf(inFrameNote, f.frame.x()))
		return
	}
	model := f.formula.modelOf(written, f.typed.parameters, nil)
	fit.Formula, fit.Model = model.root.String(), model
	if f.Estimate == f.Solution.Estimate {
		fit.Root = asTyped.Spread(typedTolerance).Root
	} else {
		fit.Root = f.carried(ctx, form, fit.Root, asTyped.Theta)
	}
	for i := range fit.Parameters {
		p := &fit.Parameters[i]
		p.Value = asTyped.Theta[i]
		if !math.IsNaN(p.StdErr) {
			p.StdErr = floats.Norm(fit.Root[i], 2)
		}
	}
}
