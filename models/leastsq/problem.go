// Package leastsq finds the global least-squares fit of a model with no starting values. It knows no
// formula syntax: a [Model] gives it columns of numbers, and a [Guide] gives it plausible starts.
//
// The model is f = f₀(x; α) + Σ β_j φ_j(x; α). The linear parameters β are solved exactly at every step
// (variable projection), so the search sees only the shape parameters α. docs/methods/search.md has the design.
package leastsq

import "math"

// Problem is a model to fit. It holds working memory, so only one goroutine may use it. Parameters are
// positions in a vector theta; those that are neither linear nor shape keep their value from Start.
type Problem struct {
	Model         Model
	Linear, Shape []int
	Start         []float64 // one value a parameter
	Low, High     []float64 // bounds, infinite where there are none
	Hinted        []int     // the shape parameters whose Start is worth trying
	Guide         Guide

	// Periodic says that the model has a fitted frequency, so that rows must not be averaged.
	Periodic bool
	// Admits, if set, says whether a fit is acceptable as an answer.
	Admits func(theta []float64) bool
	// Printable, if set, says whether the model can be computed accurately at theta, given its sum of squares.
	Printable func(theta []float64, rss float64) bool
	// Fraction, if set, describes the model's denominator, for a start by linearisation.
	Fraction *Fraction
	// Persistence, 1 or more, multiplies how long the search goes on while the residuals still show
	// structure, and how far it follows a slow descent.
	Persistence int
	// Attempts, if not 0, is the most descents that the search makes. It then goes without Nelder–Mead too.
	Attempts int
	Cutoff   Cutoff

	memory *workspace
}

// Cutoff says which fits are of no use, so that little is spent on them. The zero value rules out none.
type Cutoff struct {
	Squares float64 // the greatest sum of squares over all the rows that is of use
	Brief   bool    // whether a search may give up after a few attempts that have all ended above it
}

func (c Cutoff) rulesOut(rss float64) bool { return c.Squares > 0 && rss > c.Squares }

// Model is a curve with parameters.
type Model interface {
	// NewEvaluator returns working memory for one goroutine.
	NewEvaluator() Evaluator
	// Cost is a rough count of the additions that one row takes.
	Cost() int
}

// Evaluator computes a model over a block of rows, with one slice of x a column. What it returns is
// read only, and holds until the next call.
type Evaluator interface {
	// Basis returns φ_j for each linear parameter, then f₀.
	Basis(theta []float64, x [][]float64) [][]float64
	// Gradient returns ∂f/∂θ for each linear parameter, then for each shape parameter, then f.
	Gradient(theta []float64, x [][]float64) [][]float64
}

// Fraction says that the model is a quotient whose denominator D is affine in some shape parameters.
type Fraction struct {
	Parameters []int
	// Columns returns φ_j for each linear parameter, then (∂D/∂θ)/D for each of Parameters, then f₀.
	Columns func(theta []float64, x [][]float64) [][]float64
}

// Guide knows what the shape parameters do.
type Guide interface {
	// Groups lists sets of shape parameters that make up one feature each, such as a peak.
	Groups() [][]int
	// Draw gives the parameters in group plausible values, given the rest of theta.
	Draw(theta []float64, group []int, clues *Clues)
	// Stride says how a shape parameter moves from theta, on the rows of sample.
	Stride(theta []float64, parameter int, sample *Sample) Stride
}

// Stride is the natural way for a parameter to move.
type Stride struct {
	Unit float64 // a change that alters the curve markedly
	Knee float64 // beyond this magnitude it moves by factors rather than by steps; may be +Inf
	Hop  float64 // if not 0, the distance between the many local minima along it
	Jump bool    // the curve changes with it in jumps, which a derivative does not see
	Wave bool    // it sets the frequency of a wave
}

// move takes a step from theta along θ = Knee·sinh z, which is straight near zero and geometric far from it.
func (s Stride) move(theta, step float64) float64 {
	if math.IsInf(s.Knee, 1) {
		return theta + step
	}
	slope := math.Hypot(s.Knee, theta)
	return theta*math.Cosh(step/slope) + slope*math.Sinh(step/slope)
}

func (p *Problem) clamp(parameter int, value float64) float64 {
	return max(p.Low[parameter], min(p.High[parameter], value))
}
