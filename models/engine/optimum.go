package engine

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/censor"
	"github.com/pithfit/pith/registry/rowset"
	"github.com/pithfit/pith/registry/scatter"
)

// Optimum is a descent that has ended, as the least-squares problem that it also solves.
type Optimum struct {
	*Descent
	// Totals has N, P, Reach and Resolution, and the RSS with which the usual formulas give the right standard errors.
	Totals registry.CurveSummary
}

// Fitted counts the values that are fitted. A group can set no more than it has values of x.
func (d *Descent) Fitted() int {
	count := len(d.Shared)
	for _, g := range d.Groups {
		count += min(len(d.Own), g.Distinct)
	}
	return count
}

// errOverflow is for weights so uneven that the whitened rows leave the range of a float64.
var errOverflow = errors.New("is too far from some rows to be weighed in 64-bit numbers")

// Optimum takes the curves as they stand for the answer.
func (d *Descent) Optimum() (*Optimum, error) {
	survey, n, p := leastsq.SurveyOf(d.Data.Pooled()), d.Data.Len(), d.Fitted()
	for i, g := range d.Groups {
		undefined := !d.Triangle(g).Finite() || math.IsInf(g.Squares, 1)
		if undefined && d.Data.Groups != nil {
			return nil, fmt.Errorf("has no value at some row of group %q", d.Data.Groups[i])
		} else if undefined {
			return nil, errOverflow
		}
	}
	o := &Optimum{d, registry.CurveSummary{N: n, P: p, RSS: d.Squares(), Reach: survey.Reach, Resolution: survey.Resolution}}
	if d.Scatter == nil {
		return o, nil
	}
	o.Totals.RSS, o.Totals.Reach = float64(n-p)*scatter.Variance(d.Weights, p), d.Reach()
	if err := checkFreedom(d.Scatter, p); err != nil {
		return nil, err
	}
	// Parameters that only limits could fix would carry the curve far past them, and seem to cost nothing.
	if censor.Any(d.Data) && d.Data.Groups == nil {
		if err := leastsq.SurveyOf(censor.Without(d.Data)).Supports(p); err != nil {
			return nil, fmt.Errorf("%w, not counting limits", err)
		}
	}
	if !vector.Finite([]float64{o.Totals.RSS, d.Scatter.LogLikelihood}) {
		return nil, errOverflow
	}
	return o, nil
}

func checkFreedom(s *registry.Scatter, parameters int) error {
	if s.Rows < float64(parameters)+0.5 {
		return fmt.Errorf("has too many parameters to leave any rows to judge %s noise by", s.Model.Info().ID)
	}
	return nil
}

// Reach is the longest that the target could be once it is whitened. A constant as great as the greatest bounds
// that, and so does the greatest whitened value. The second is the tighter where the weights are uneven.
func (d *Descent) Reach() float64 {
	var constant, largest, whitened float64
	var before [2]float64
	for from := 0; from < len(d.Target); from += leastsq.BlockRows {
		columns := d.Scratch.Columns(2, min(leastsq.BlockRows, len(d.Target)-from))
		ones, target := columns[0], columns[1]
		vector.Fill(ones, 1)
		copy(target, d.Target[from:])
		largest = max(largest, floats.Max(target), -floats.Min(target))
		for j, column := range columns {
			before[j] = scatter.Whiten(d.Weights, column, from, before[j])
		}
		constant, whitened = math.Hypot(constant, leastsq.Norm(ones)), max(whitened, floats.Max(target), -floats.Min(target))
	}
	return cmp.Or(min(largest*constant, math.Sqrt(float64(len(d.Target)))*whitened), 1)
}

// Theta is the values of an only curve.
func (o *Optimum) Theta() []float64 { return o.Groups[0].Theta }

// Working is data whose weighted least-squares fit is this one, but for any autocorrelation in the noise.
func (o *Optimum) Working() *registry.Data {
	sigma := slices.Repeat([]float64{1}, len(o.Target))
	floats.Div(sigma, o.Weights.Weight)
	working := o.Data.WithY(o.Target, sigma)
	leastsq.Weighted(working, o.Weights.Weight)
	return working
}

// TypicalNoise is the standard deviation of a new y at a typical row.
func (o *Optimum) TypicalNoise(scale float64) float64 { return scale / o.TypicalWeight(o.Data) }

// TypicalWeight is the median weight of the rows that were measured.
func (w Weighing) TypicalWeight(data *registry.Data) float64 {
	if censor.Any(data) {
		return leastsq.RoughMedian(rowset.Gather(w.Weights.Weight, censor.MeasuredRows(data)))
	}
	return leastsq.RoughMedian(w.Weights.Weight)
}

// Whitened is the triangle of an only curve's whitened columns: the slopes in Free, ones, and a residual that is as
// long as Totals has it.
func (o *Optimum) Whitened() *leastsq.Triangle {
	var t leastsq.Triangle
	t.Copy(o.Triangle(o.Groups[0]).Columns)
	if residual := t.Columns[len(t.Columns)-1]; o.Scatter != nil {
		clear(residual)
		residual[len(residual)-1] = math.Sqrt(o.Totals.RSS)
	}
	o.discountNoise(&t)
	return &t
}

// Estimate is what summarises some values of the model, given a triangle such as [Optimum.Whitened].
func (p *Problem) Estimate(theta []float64, whitened *leastsq.Triangle, reach float64) *leastsq.Estimate {
	var roles leastsq.Problem
	roles.Linear, roles.Shape = sortParameters(p.Parameters)
	return leastsq.NewEstimate(&roles, leastsq.SurveyOf(p.Data.Pooled()), theta, whitened, leastsq.Noise{Reach: reach})
}

// A Singular is a Model that can find an x within some data at which its curve is infinite, or else NaN.
type Singular interface {
	Poles(data *registry.Data) func(theta []float64) float64
}

// Poles returns the model's finder of poles, or one that finds none.
func (p *Problem) Poles() func(theta []float64) float64 {
	if model, ok := p.Model.(Singular); ok {
		return model.Poles(p.Data.Pooled())
	}
	return func([]float64) float64 { return math.NaN() }
}

// Trouble is any warning that a parameter's value and standard error call for.
func (p *Problem) Trouble(parameter int, value, stderr float64) []string {
	switch described := p.Parameters[parameter]; {
	case described.Fixed:
	case value <= p.Low[parameter] || value >= p.High[parameter]:
		return []string{fmt.Sprintf("%s is held at its bound, %g; the data would take it further.", described.Name, value)}
	case math.IsNaN(stderr):
		return []string{described.Name + " is not determined by these data."}
	}
	return nil
}

// A Spanner is a Model that knows the range that each of its shape parameters might have taken on some data.
type Spanner interface {
	Spans(data *registry.Data) func(theta []float64) []leastsq.Span
}

// Spans returns the model's own spans if it has any. Otherwise a shape parameter spans its bounds or, if it lacks one,
// a multiple of its size.
func (p *Problem) Spans() func(theta []float64) []leastsq.Span {
	if own, ok := p.Model.(Spanner); ok {
		return own.Spans(p.Data.Pooled())
	}
	_, shape := sortParameters(p.Parameters)
	return func(theta []float64) (spans []leastsq.Span) {
		for _, i := range shape {
			span := leastsq.Span{Parameter: i, Name: p.Parameters[i].Name, Width: p.High[i] - p.Low[i]}
			span.Position = (theta[i] - p.Low[i]) / span.Width
			if math.IsInf(span.Width, 1) {
				span.Width, span.Position, span.Open = leastsq.OpenSpan*math.Abs(theta[i]), 0.5, true
			}
			spans = append(spans, span)
		}
		return spans
	}
}

// Report writes up an only curve.
func (o *Optimum) Report(formula string) *registry.Fit {
	const redundant = 1e-10 // how little of a parameter's effect may be its own
	theta := o.Theta()
	estimate, spans := o.Estimate(theta, o.Whitened(), o.Totals.Reach), o.Spans()(theta)
	spread := estimate.Spread(redundant)
	fit := &registry.Fit{
		Formula: formula, Summary: registry.Summary{Curve: estimate.Summary(spans)},
		Curve: &Curve{o.Model, theta, spread.Root}, Model: o.Model, Root: spread.Root,
		Noise: o.TypicalNoise(estimate.Scale()), Scatter: o.Scatter,
	}
	for i, p := range o.Parameters {
		stderr := spread.StdErr(i)
		if p.Fixed {
			stderr = math.NaN()
		}
		fit.Warnings = append(fit.Warnings, o.Trouble(i, theta[i], stderr)...)
		fit.Parameters = append(fit.Parameters, registry.Parameter{Name: p.Name, Value: theta[i], StdErr: stderr, Fixed: p.Fixed})
	}
	for _, span := range spans {
		if span.CouldBeZero(fit.Parameters[span.Parameter].StdErr) {
			leastsq.ChargeInFull(fit.Summary.Curve, span.Name)
		}
	}
	fit.Collapsed = len(fit.Warnings) > 0
	return fit
}
