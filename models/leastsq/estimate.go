package leastsq

import (
	"context"
	"maps"
	"math"
	"slices"

	"github.com/pithfit/pith/models/vector"
)

// Estimate is a fit measured on all the rows: its sum of squares, and how the curve moves with each parameter.
type Estimate struct {
	Theta []float64
	RSS   float64 // of Theta exactly as it stands; +Inf if the model is undefined at some row

	noise          Noise
	problem        *Problem
	survey         *Survey
	slopes         [][]float64 // ∂f/∂θ for the linear parameters and then the shape ones, as short columns
	ones, residual []float64
}

// Noise is what an estimate must know of the weights behind its columns.
type Noise struct {
	Reach float64 // the longest that the weighted y could be, as in [Survey]
	Scale float64 // the standard deviation of a weighted residual; 0 means that the residuals are to say
}

// NewEstimate makes an estimate from a caller's own fit, under any noise. whitened is the triangle of these
// columns at theta, with the rows weighted or mixed so that the noise in them is independent and of one size:
// ∂f/∂θ for the linear and then the shape parameters, a column of ones, and the residual y − f. It is copied.
func NewEstimate(p *Problem, survey *Survey, theta []float64, whitened *Triangle, noise Noise) *Estimate {
	var own Triangle
	own.Copy(whitened.Columns)
	return newEstimate(p, survey, slices.Clone(theta), &own, noise)
}

// Measure evaluates theta on all the rows. If they are more than Solve works with, it first takes the last
// steps to their own minimum. If the fit is exact, it corrects the linear parameters for the rounding
// error of solving for them.
func Measure(ctx context.Context, p *Problem, survey *Survey, theta []float64) *Estimate {
	s := newSolver(ctx, p)
	e := s.measure(survey, theta)
	if survey.All.Len() > wholeRows && !s.hopeless(e) {
		until := s.finishing(survey.All)
		at := s.descend(survey.All, point{slices.Clone(theta), e.RSS}, until)
		theta = s.leap(survey.All, at, leapRows/fineBins, until).theta
		e = s.measure(survey, theta)
	}
	if math.Sqrt(e.RSS) > nearlyExact*survey.Reach {
		return e
	}
	var reduced reduction
	reduced.reduce(append(slices.Clone(e.slopes[:len(p.Linear)]), e.residual), rankTolerance)
	reduced.Solve(s.beta, reduced.Columns[len(p.Linear)])
	theta = slices.Clone(theta)
	for j, parameter := range p.Linear {
		theta[parameter] = p.clamp(parameter, theta[parameter]+s.beta[j])
	}
	if corrected := s.measure(survey, theta); corrected.RSS < e.RSS {
		return corrected
	}
	return e
}

// hopeless reports whether the last steps would leave an estimate beyond the cutoff. A jump may gain what no slope
// promises, by as much as the rows that it is out by.
func (s *solver) hopeless(e *Estimate) bool {
	explained := e.residual[:len(e.slopes)]
	return s.Cutoff.rulesOut(e.RSS*(1-leapRows/fineBins) - hopeful*vector.Dot(explained, explained))
}

// Evaluate is Measure with theta left exactly as it is.
func Evaluate(ctx context.Context, p *Problem, survey *Survey, theta []float64) *Estimate {
	return newSolver(ctx, p).measure(survey, theta)
}

func (s *solver) measure(survey *Survey, theta []float64) *Estimate {
	return newEstimate(s.Problem, survey, theta, s.fullJacobian(survey.All, theta), Noise{Reach: survey.Reach})
}

func newEstimate(problem *Problem, survey *Survey, theta []float64, triangle *Triangle, noise Noise) *Estimate {
	p := len(triangle.Columns) - 2
	e := &Estimate{Theta: theta, RSS: math.Inf(1), noise: noise, problem: problem, survey: survey}
	e.slopes, e.ones, e.residual = triangle.Columns[:p], triangle.Columns[p], triangle.Columns[p+1]
	if triangle.Finite() {
		e.RSS = vector.Dot(e.residual, e.residual)
	}
	return e
}

// Recast returns the same fit in other parameters, whose values are theta. own and other are ∂f/∂θ in the old
// parameters and in the new, over any rows that tell them apart.
func (e *Estimate) Recast(p *Problem, survey *Survey, theta []float64, own, other [][]float64) *Estimate {
	recast := *e
	recast.Theta, recast.problem, recast.survey = theta, p, survey
	recast.slopes = carve(nil, new([]float64), len(other), len(e.residual))
	sharesOf := Regression(own, rankTolerance)
	for j, column := range other {
		for i, share := range sharesOf(column) {
			vector.AddScaled(recast.slopes[j], e.slopes[i], share)
		}
	}
	return &recast
}

// Scale is the standard deviation of a weighted residual: as it was given, or else √(RSS/(n − p)).
func (e *Estimate) Scale() float64 {
	if e.noise.Scale != 0 {
		return e.noise.Scale
	}
	return math.Sqrt(e.RSS / float64(e.survey.All.Len()-len(e.slopes)))
}

// Effect is the length of ∂f/∂θ over the rows, for a linear or shape parameter.
func (e *Estimate) Effect(parameter int) float64 { return Norm(e.slope(parameter)) }

func (e *Estimate) slope(parameter int) []float64 {
	return e.slopes[slices.Index(slices.Concat(e.problem.Linear, e.problem.Shape), parameter)]
}

// Spread is how well the data pin the parameters down. Its slices have one entry a parameter of Theta.
type Spread struct {
	// Root is a square root of the covariance s²(JᵀJ)⁻¹, with one of each redundant set held still.
	Root [][]float64
	// Ties lists the sets of parameters that can move together without moving the curve. A set of one is
	// a parameter with no effect.
	Ties [][]int
}

// StdErr is a parameter's standard error, or NaN if the data do not determine it.
func (s Spread) StdErr(parameter int) float64 {
	stderr := Norm(s.Root[parameter])
	tied := slices.ContainsFunc(s.Ties, func(tie []int) bool { return slices.Contains(tie, parameter) })
	if tied || !vector.IsFinite(stderr) {
		return math.NaN()
	}
	return stderr
}

// Spread analyses the Jacobian, counting a parameter as redundant if all but tolerance of its effect can
// be had from the others.
func (e *Estimate) Spread(tolerance float64) Spread {
	p := len(e.slopes)
	var r reduction
	r.reduce(append(slices.Clone(e.slopes), e.residual), tolerance)
	spread := Spread{Root: carve(nil, new([]float64), len(e.Theta), p)}
	for j, row := range r.Inverse(p) {
		vector.Affine(spread.Root[e.problem.column(j)], row, e.Scale(), 0)
	}
	for _, blend := range r.blends(e.slopes, slices.Concat(e.problem.Linear, e.problem.Shape)) {
		spread.Ties = append(spread.Ties, blend.Members())
	}
	return spread
}

// Shares returns the blend of some columns that comes closest to target. A column that adds less than
// tolerance of its length to those before it gets 0.
func Shares(columns [][]float64, target []float64, tolerance float64) []float64 {
	return Regression(columns, tolerance)(target)
}

// Regression is [Shares] for many targets. What it returns is for one goroutine.
func Regression(columns [][]float64, tolerance float64) func(target []float64) []float64 {
	var r reduction
	return func(target []float64) []float64 {
		last := len(columns)
		if r.Columns == nil {
			r.reduce(append(slices.Clone(columns), target), tolerance)
		} else {
			r.place(last, target)
		}
		shares := make([]float64, last)
		r.Solve(shares, r.Columns[last])
		return shares
	}
}

// Blend is a column that the ones before it can make.
type Blend struct {
	Column int
	Shares map[int]float64 // of each column that plays a real part
}

// Members lists the columns that play a part, and then the blend's own.
func (b Blend) Members() []int { return append(slices.Sorted(maps.Keys(b.Shares)), b.Column) }

// Blends finds each column that adds less than tolerance of its length to those before it. names has the
// number by which each column is reported.
func Blends(columns [][]float64, names []int, tolerance float64) []Blend {
	if len(columns) == 0 {
		return nil
	}
	var r reduction
	r.reduce(append(slices.Clone(columns), columns[0]), tolerance)
	return r.blends(columns, names)
}

// blends is Blends for columns that r has already reduced.
func (r *reduction) blends(columns [][]float64, names []int) []Blend {
	var blends []Blend
	for j, column := range columns {
		if r.Columns[j][j] != 0 {
			continue
		}
		blend, shares := Blend{names[j], map[int]float64{}}, make([]float64, j)
		r.Solve(shares, r.Columns[j])
		for i, share := range shares {
			if length := Norm(column); length > leastLength && math.Abs(share)*Norm(columns[i]) > leastPart*length {
				blend.Shares[names[i]] = share
			}
		}
		blends = append(blends, blend)
	}
	return blends
}

// Propagate writes the standard error of the curve at each row, given ∂f/∂θ there and a square root of
// the covariance of θ.
func Propagate(stderr []float64, slopes, root [][]float64) {
	clear(stderr)
	if len(root) == 0 {
		return
	}
	along := make([]float64, len(stderr))
	for axis := range root[0] {
		clear(along)
		for parameter, slope := range slopes {
			if share := root[parameter][axis]; share != 0 {
				vector.AddScaled(along, slope, share)
			}
		}
		vector.Multiply(along, along, along)
		vector.Add(stderr, stderr, along)
	}
	vector.Sqrt(stderr, stderr)
}
