// Package profile finds 95% profile intervals: how far a function of a fit's parameters can move, with all else
// fitted again, before the likelihood has fallen too far. It knows no formula and no particular noise.
//
// A walk moves the quantity outwards from its fitted value, and at each stop a descent finds the most likely
// parameters that give that value. Many rows are replaced by a stand-in, and many groups by a view of a few.
package profile

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
)

// Part is the curve of one group of rows, or of them all if there are no groups.
type Part struct {
	Model  registry.Model
	Places []int // for each of the model's parameters, its place among the fit's
}

// Quantity is a function of the fit's parameters.
type Quantity struct {
	Places []int // of the parameters that it depends on
	// At returns its value, or NaN if it has none, and adds its derivatives to gradient unless that is nil.
	// If At is nil, the quantity is the one parameter in Places.
	At     func(theta, gradient []float64) float64
	Effort Effort
	// Critical, if it is not 0, is the standard errors that the interval extends, in place of [CriticalValue].
	Critical float64
}

// Effort is how much work the interval of a quantity is worth.
type Effort int

// The efforts, from the most to the least.
const (
	Full   Effort = iota
	Brief         // a walk that soon gives up
	NoWalk        // a multiple of the standard error
)

// Result is how well the data determine a quantity.
type Result struct {
	StdErr    float64 // NaN if they do not
	Low, High End
	// Linear says that there is no profile, and the interval is a multiple of the standard error.
	Linear bool
	// Bettered says that the profile came upon a clearly better fit than the one that it started from.
	Bettered bool
	// Trail is the points that were found inside the interval, for [Likelihood.Widen].
	Trail []Footprint
}

// Footprint is values of the parameters that the data allow.
type Footprint struct {
	theta, noise []float64
	remote       bool // whether it is the last on the way to infinity
}

// End is one end of an interval. Its value is infinite if the side is open, and NaN if the search for it failed.
type End struct {
	Value float64
	// Edge says that the data would allow more, but the formula or its bounds do not.
	Edge bool
}

// Likelihood is that of a fit to some data, as a function of the parameters. It may be used by several goroutines.
type Likelihood struct {
	fit      *registry.Fit
	theta    []float64
	critical float64 // how many standard errors an interval extends, if the curve is linear

	whole        *problem // nil if the curve cannot be adjusted
	profiled     bool     // whether there is any sense in a walk
	sharedIsTame func() bool
}

// mostParameters is the limit on the free parameters of one part, since the work grows as their cube.
const mostParameters = 64

// New prepares the likelihood of a fit. parts has one for each of the data's groups. If it is nil, every
// interval is a multiple of the standard error.
func New(data *registry.Data, fit *registry.Fit, parts []Part) *Likelihood {
	l := &Likelihood{fit: fit, critical: CriticalValue(fit)}
	for _, p := range fit.Parameters {
		l.theta = append(l.theta, p.Value)
	}
	if len(parts) > 0 && len(l.theta) > 0 {
		l.whole = newProblem(data, fit, parts)
	}
	l.profiled = l.whole != nil && len(l.whole.blocks[0].columns) <= mostParameters
	l.sharedIsTame = sync.OnceValue(l.judgeShared)
	return l
}

// CriticalValue is the number of standard errors in half of a 95% interval: Student's t if the size of the fit's noise
// was estimated, and the Gaussian's 1.96 if it is known.
func CriticalValue(fit *registry.Fit) float64 {
	const upperTail = 0.975
	freedom := Freedom(fit)
	if math.IsInf(freedom, 1) {
		return distuv.UnitNormal.Quantile(upperTail)
	}
	return distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile(upperTail)
}

// Freedom is the degrees of freedom of the scale of a fit's noise, or +Inf if that is known.
func Freedom(fit *registry.Fit) float64 { return scaleRows(fit) - float64(fit.Summary.Curve.P) }

func scaleRows(fit *registry.Fit) float64 {
	if fit.Scatter != nil {
		return fit.Scatter.Rows
	}
	return float64(fit.Summary.Curve.N)
}

// sharpest is the least standard error, as a share of the value, at which a profile is more than rounding error.
const sharpest = 1e-9

// Estimate finds the standard error and the interval of a quantity. If ctx ends, the result means nothing.
func (l *Likelihood) Estimate(ctx context.Context, q Quantity) Result {
	gradient := make([]float64, len(l.theta))
	centre := q.evaluate(l.theta, gradient)
	if !slices.ContainsFunc(q.Places, func(place int) bool { return !l.fit.Parameters[place].Fixed }) {
		return Result{StdErr: 0, Low: End{Value: centre}, High: End{Value: centre}}
	}
	var s *solver
	trusted := true
	if l.whole != nil {
		var p *problem
		p, trusted = l.problemFor(q)
		s = newSolver(ctx, p, q, l.theta)
	}
	stderr := l.stderr(q, gradient, s)
	critical := cmp.Or(q.Critical, l.critical)
	linear := Result{StdErr: stderr, Low: End{Value: centre - critical*stderr}, High: End{Value: centre + critical*stderr}}
	switch {
	case l.fit.Exact() || stderr < sharpest*math.Abs(centre):
		return linear
	case !trusted:
		return Result{StdErr: stderr, Low: End{Value: math.NaN()}, High: End{Value: math.NaN()}}
	// A stand-in may have missed the few rows that fix a quantity, as those of a rare label do.
	case s == nil || !l.profiled || q.Effort == NoWalk, s.isStandIn && vector.IsFinite(stderr) && !s.determines():
		linear.Linear = true
		return linear
	}
	s.brief = q.Effort == Brief
	s.allowed *= (critical / l.critical) * (critical / l.critical)
	s.calibrate(critical * stderr)
	down := s.newWalk(-1, critical*stderr)
	result := Result{StdErr: stderr, Low: down.run(centre - down.stride)}
	up := s.newWalk(1, critical*stderr)
	result.High = up.run(centre + up.stride)
	if result.Bettered = down.bettered || up.bettered; s.views == nil && s.problem == l.whole {
		result.Trail = slices.Concat(down.trailTo(result.Low), up.trailTo(result.High))
	}
	return result
}

// Widen takes a quantity's interval on past any points of other quantities' trails that lie beyond it.
func (l *Likelihood) Widen(ctx context.Context, q Quantity, result Result, trail []Footprint) Result {
	if len(trail) == 0 {
		return result
	}
	s, halfWidth := newSolver(ctx, l.whole, q, l.theta), l.critical*result.StdErr
	s.calibrate(halfWidth)
	result.Low = s.newWalk(-1, halfWidth).resume(result.Low, trail)
	result.High = s.newWalk(1, halfWidth).resume(result.High, trail)
	for _, start := range s.remotest(-1, trail) {
		result.Low = s.newWalk(-1, halfWidth).outflank(result.Low, start)
	}
	for _, start := range s.remotest(1, trail) {
		result.High = s.newWalk(1, halfWidth).outflank(result.High, start)
	}
	return result
}

func (q Quantity) evaluate(theta, gradient []float64) float64 {
	if q.At != nil {
		return q.At(theta, gradient)
	}
	if gradient != nil {
		gradient[q.Places[0]]++
	}
	return theta[q.Places[0]]
}

// stderr carries the fit's own covariance to the quantity. s is nil if the curve cannot be adjusted.
func (l *Likelihood) stderr(q Quantity, gradient []float64, s *solver) float64 {
	parameters := l.fit.Parameters
	if q.At == nil {
		return parameters[q.Places[0]].StdErr
	}
	loose := func(place int) bool {
		return !parameters[place].Fixed && math.IsNaN(parameters[place].StdErr) && gradient[place] != 0
	}
	if slices.ContainsFunc(q.Places, loose) && (s == nil || !s.determines()) {
		return math.NaN()
	}
	if root := l.fit.Root; len(root) == len(parameters) {
		along := make([]float64, len(root[0]))
		for _, place := range q.Places {
			if !parameters[place].Fixed {
				vector.AddScaled(along, root[place], gradient[place])
			}
		}
		return floats.Norm(along, 2)
	}
	if s == nil {
		return math.NaN()
	}
	return math.Sqrt(s.varianceAt(s.leastDamping) * s.inflation)
}
