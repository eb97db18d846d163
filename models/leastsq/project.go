package leastsq

import (
	"context"
	"math"
	"slices"

	"github.com/pithfit/pith/models/vector"
)

// point is parameter values, with the linear ones solved, and their sum of squares on some sample.
type point struct {
	theta []float64
	rss   float64
}

// solver works on one problem.
type solver struct {
	*Problem
	*workspace
	ctx  context.Context
	work float64 // additions spent so far
	wary bool    // whether only Printable fits are admitted
}

// workspace is the memory that all work on one problem shares, so that no step allocates.
type workspace struct {
	factoriser      Factoriser
	basis, gradient []Filler // by worker; they read theta
	evaluators      []Evaluator
	theta           []float64
	reduced         reduction
	columns         [][]float64
	beta            []float64
	step            dampedStep
	last            struct {
		sample   *Sample
		theta    []float64
		triangle Triangle
	}
}

func newSolver(ctx context.Context, p *Problem) *solver {
	if p.memory == nil {
		p.memory = &workspace{beta: make([]float64, len(p.Linear))}
	}
	s := &solver{Problem: p, workspace: p.memory, ctx: ctx}
	s.hire(0)
	return s
}

// spend counts the work of computing the model some times over for each row, and of reducing a matrix.
func (s *solver) spend(rows, times, columns int) {
	s.work += float64(rows) * float64(times*s.Model.Cost()+columns*columns)
}

// hire makes sure that a worker has its evaluator and fillers. Any columns of the gradient's matrix between
// the derivatives and the residual are filled with ones.
func (s *solver) hire(worker int) {
	if worker < len(s.evaluators) {
		return
	}
	w, evaluator := s.workspace, s.Model.NewEvaluator()
	w.evaluators = append(w.evaluators, evaluator)
	w.basis = append(w.basis, func(columns, x [][]float64, y []float64) {
		fillResidual(columns, evaluator.Basis(w.theta, x), y)
	})
	w.gradient = append(w.gradient, func(columns, x [][]float64, y []float64) {
		outputs := evaluator.Gradient(w.theta, x)
		fillResidual(columns, outputs, y)
		for _, column := range columns[len(outputs)-1 : len(columns)-1] {
			vector.Fill(column, 1)
		}
	})
}

// factorise returns the triangle of the matrix that some fillers make at theta.
func (s *solver) factorise(sample *Sample, theta []float64, size int, fillers *[]Filler) *Triangle {
	s.theta = theta
	return s.factoriser.Factorise(s.ctx, sample, size, func(worker int) Filler {
		s.hire(worker)
		return (*fillers)[worker]
	})
}

// fillResidual copies all outputs but the last, and makes the last column y less the last output.
func fillResidual(columns, outputs [][]float64, y []float64) {
	last := len(outputs) - 1
	for j, output := range outputs[:last] {
		copy(columns[j], output)
	}
	vector.Subtract(columns[len(columns)-1], y, outputs[last])
}

// project sets the linear parameters in theta to their best for its shape parameters, and returns the sum
// of squares, or +Inf where the model is undefined.
func (s *solver) project(sample *Sample, theta []float64) float64 {
	size := len(s.Linear) + 1
	s.spend(sample.Len()+scalarRows/2, 1, size)
	triangle := s.factorise(sample, theta, size, &s.basis)
	if !triangle.Finite() || s.ctx.Err() != nil {
		return math.Inf(1)
	}
	residual := s.solveLinear(triangle)
	rss := residual * residual
	for j, parameter := range s.Linear {
		theta[parameter] = s.beta[j]
		// Terms that nearly cancel, as a·exp(b·x) + c does when b tends to 0, cannot be printed. Charging
		// for their rounding error stops a fit that is sliding into such a limit while it still can be.
		length := Norm(triangle.Columns[j])
		rounding := rankTolerance * s.beta[j] * length
		rss += rounding * rounding
		if length > 1/leastLength { // its coefficient would underflow
			return math.Inf(1)
		}
	}
	if !(rss <= math.MaxFloat64) {
		return math.Inf(1)
	}
	return rss
}

func (s *solver) admits(theta []float64, rss float64) bool {
	return (s.Admits == nil || s.Admits(theta)) && (!s.wary || s.Printable(theta, rss))
}

// solveLinear fills beta within its bounds, and returns the length of the residual.
func (s *solver) solveLinear(triangle *Triangle) float64 {
	k := len(s.Linear)
	solved := triangle
	if !triangle.independent(k, rankTolerance) {
		s.reduced.reduce(triangle.Columns, rankTolerance)
		solved = &s.reduced.Triangle
	}
	solved.Solve(s.beta, solved.Columns[k])
	for j, parameter := range s.Linear {
		if s.beta[j] != s.clamp(parameter, s.beta[j]) {
			return s.solveBounded(triangle.Columns[:k], triangle.Columns[k])
		}
	}
	return math.Abs(solved.Columns[k][k])
}

// solveBounded is Stark and Parker's active-set method. It walks from a feasible beta towards the best
// values of the free parameters, holding any that meets a bound, and frees one that is pulled inwards.
func (s *solver) solveBounded(basis [][]float64, target []float64) float64 {
	k := len(basis)
	held, change, residual := make([]bool, k), make([]float64, k), slices.Clone(target)
	for j, parameter := range s.Linear {
		s.beta[j] = s.clamp(parameter, 0)
		vector.AddScaled(residual, basis[j], -s.beta[j])
	}
	none := make([]float64, len(target))
	for range 4 * k {
		s.columns = append(append(s.columns[:0], basis...), residual)
		for j := range basis {
			if held[j] {
				s.columns[j] = none
			}
		}
		s.reduced.reduce(s.columns, rankTolerance)
		s.reduced.Solve(change, s.reduced.Columns[k])
		share, blocked := 1.0, -1
		for j, parameter := range s.Linear {
			if to := s.beta[j] + change[j]; s.clamp(parameter, to) != to {
				if room := (s.clamp(parameter, to) - s.beta[j]) / change[j]; room < share {
					share, blocked = room, j
				}
			}
		}
		for j, parameter := range s.Linear {
			to := s.clamp(parameter, s.beta[j]+share*change[j])
			if j == blocked {
				to, held[j] = s.clamp(parameter, s.beta[j]+change[j]), true
			}
			vector.AddScaled(residual, basis[j], s.beta[j]-to)
			s.beta[j] = to
		}
		if blocked >= 0 {
			continue
		}
		pulled := -1
		for j, parameter := range s.Linear {
			if held[j] && !s.pressed(parameter, s.beta[j], vector.Dot(basis[j], residual)) {
				pulled = j
			}
		}
		if pulled < 0 {
			break
		}
		held[pulled] = false
	}
	return Norm(residual)
}

// pressed reports whether a parameter is at a bound and pulled against it.
func (p *Problem) pressed(parameter int, value, pull float64) bool {
	return value <= p.Low[parameter] && pull <= 0 || value >= p.High[parameter] && pull >= 0
}

// residuals returns y − f at each row, unweighted, with 0 where f is undefined.
func (s *solver) residuals(sample *Sample, theta []float64) []float64 {
	residuals := slices.Clone(sample.Y)
	for from := 0; from < len(residuals); from += BlockRows {
		block := residuals[from:min(from+BlockRows, len(residuals))]
		outputs := s.evaluators[0].Basis(theta, Rows(nil, sample.X, from, from+len(block)))
		vector.Subtract(block, block, outputs[len(s.Linear)])
		for j, parameter := range s.Linear {
			vector.AddScaled(block, outputs[j], -theta[parameter])
		}
	}
	for i, r := range residuals {
		if math.IsNaN(r) || math.IsInf(r, 0) {
			residuals[i] = 0
		}
	}
	return residuals
}

// linearise moves the denominator's parameters towards the solution of y·D = N, which is linear in them,
// weighting each row by 1/D from the round before (Sanathanan and Koerner).
func (s *solver) linearise(sample *Sample, theta []float64) {
	const rounds = 5
	k, size := len(s.Linear), len(s.Linear)+len(s.Fraction.Parameters)
	solution := make([]float64, size)
	for range rounds {
		triangle := s.factoriser.Factorise(s.ctx, sample, size+1, func(int) Filler {
			return func(columns, x [][]float64, y []float64) {
				fillResidual(columns, s.Fraction.Columns(theta, x), y)
				for _, column := range columns[k:size] {
					vector.Multiply(column, column, y)
				}
			}
		})
		if !triangle.Finite() {
			return
		}
		s.reduced.reduce(triangle.Columns, rankTolerance)
		s.reduced.Solve(solution, s.reduced.Columns[size])
		for j, parameter := range s.Fraction.Parameters {
			theta[parameter] = s.clamp(parameter, theta[parameter]-solution[k+j])
		}
	}
}
