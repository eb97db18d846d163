package ode

import "math"

const root6 = 2.449489742783178

// The nodes and the matrix of the Radau IIA rule of three stages, which has order 5 and is L-stable.
var (
	radauNodes  = [3]float64{(4 - root6) / 10, (4 + root6) / 10, 1}
	radauMatrix = [3][3]float64{
		{(88 - 7*root6) / 360, (296 - 169*root6) / 1800, (-2 + 3*root6) / 225},
		{(296 + 169*root6) / 1800, (88 + 7*root6) / 360, (-2 - 3*root6) / 225},
		{(16 - root6) / 36, (16 + root6) / 36, 1.0 / 9},
	}
)

// radau is the working memory of the implicit rule. Its stages are changes from the start of the step, laid out as Y.
type radau struct {
	stages, last   [3][]float64 // of the trial, and of the step that was last taken
	entries        [3][]float64 // the slopes of f at each stage
	newton, filter matrix
	column         []float64 // a value for each state at each stage
	tookLast       bool
}

func (s *Solver) newRadau() *radau {
	r := &radau{newton: newMatrix(3 * s.States), filter: newMatrix(s.States), column: make([]float64, 3*s.States)}
	for stage := range r.stages {
		r.stages[stage], r.last[stage] = make([]float64, cap(s.Y)), make([]float64, cap(s.Y))
		r.entries[stage] = make([]float64, len(s.entries))
	}
	return r
}

// tryImplicit takes a trial step by the Radau rule, and returns its excess. The estimate of the error is of order 3,
// like the interpolation, so the step itself is far better than its tolerance.
func (s *Solver) tryImplicit(h float64) float64 {
	const unsolved = 8 // an excess that about halves the step
	if s.radau == nil {
		s.radau = s.newRadau()
	}
	r, n := s.radau, s.States
	tolerance := min(10*s.settings.Tolerance, 1e-3)
	s.system.Slopes(s.T, s.Y[:n], s.k[1][:n], s.entries)
	s.factorFilter(h)
	if !s.solveStages(h, tolerance) {
		return unsolved
	}
	if len(s.Y) > n {
		s.solveSensitivities(h)
	}
	for i, y := range s.Y {
		s.next[i] = y + r.stages[2][i]
	}
	s.estimateError(h)
	excess := s.excess(h, tolerance)
	if excess <= 1 {
		s.rates(s.T+h, s.next, s.k[6])
		r.stages, r.last = r.last, r.stages
	}
	return excess
}

// factorNewton factors I − h·A⊗J, given the slopes of f at each stage.
func (s *Solver) factorNewton(h float64, entries [3][]float64) {
	m, n := &s.radau.newton, s.States
	m.setIdentity()
	for i, row := range radauMatrix {
		for j, a := range row {
			for at, e := range s.ByState {
				m.add(i*n+e.Row, j*n+e.Column, -h*a*entries[j][at])
			}
		}
	}
	m.factor()
}

// solveStages finds the stages of the states by Newton's method, with the slopes held at the start of the step.
func (s *Solver) solveStages(h, tolerance float64) bool {
	const mostRounds, settled = 8, 0.003
	r, n := s.radau, s.States
	s.factorNewton(h, [3][]float64{s.entries, s.entries, s.entries})
	s.guessStages(h)
	before := math.Inf(1)
	for range mostRounds {
		for stage, node := range radauNodes {
			s.system.Rates(s.T+node*h, s.atStage(stage), s.k[1+stage][:n])
		}
		for stage, a := range radauMatrix {
			for i := range n {
				r.column[stage*n+i] = h*(a[0]*s.k[1][i]+a[1]*s.k[2][i]+a[2]*s.k[3][i]) - r.stages[stage][i]
			}
		}
		r.newton.solve(r.column)
		change := 0.0
		for at, step := range r.column {
			i, z := at%n, r.stages[at/n]
			z[i] += step
			if step != 0 {
				change = max(change, math.Abs(step)/(math.Abs(s.Y[i])+math.Abs(z[i])+s.floor*s.peak[i]))
			}
		}
		// Rates that nearly cancel leave a rounding error, which no further round removes.
		if change <= settled*tolerance || change <= tolerance && change > before/2 {
			return true
		}
		if !(change < 2*before) {
			return false
		}
		before = change
	}
	return false
}

// guessStages carries on the polynomial of the last step, if there was one.
func (s *Solver) guessStages(h float64) {
	r := s.radau
	for stage, node := range radauNodes {
		z := r.stages[stage][:s.States]
		if !r.tookLast || h > 4*(s.T-s.from) {
			clear(z)
			continue
		}
		w := collocation(1 + node*h/(s.T-s.from))
		for i := range z {
			z[i] = w[0]*r.last[0][i] + w[1]*r.last[1][i] + (w[2]-1)*r.last[2][i]
		}
	}
}

// atStage returns the states at a stage. They hold until the next call.
func (s *Solver) atStage(stage int) []float64 {
	y := s.next[:s.States]
	for i := range y {
		y[i] = s.Y[i] + s.radau.stages[stage][i]
	}
	return y
}

// solveSensitivities finds their stages, whose equations are linear once the states' are known.
func (s *Solver) solveSensitivities(h float64) {
	r, n, p := s.radau, s.States, s.Parameters
	for stage, node := range radauNodes {
		s.atStage(stage)
		copy(s.next[n:], s.Y[n:])
		s.rates(s.T+node*h, s.next, s.k[1+stage])
		copy(r.entries[stage], s.entries)
	}
	s.factorNewton(h, r.entries)
	for j := range p {
		for stage, a := range radauMatrix {
			for i := range n {
				at := n + i*p + j
				r.column[stage*n+i] = h * (a[0]*s.k[1][at] + a[1]*s.k[2][at] + a[2]*s.k[3][at])
			}
		}
		r.newton.solve(r.column)
		for stage, z := range r.stages {
			for i := range n {
				z[n+i*p+j] = r.column[stage*n+i]
			}
		}
	}
}

// gamma is the real eigenvalue of the rule's matrix.
const gamma = 1 / 3.637834252744496

// factorFilter factors I − hγJ, which takes out of an error whatever has died away within the step.
func (s *Solver) factorFilter(h float64) {
	m := &s.radau.filter
	m.setIdentity()
	for at, e := range s.ByState {
		m.add(e.Row, e.Column, -h*gamma*s.entries[at])
	}
	m.factor()
}

// estimateError compares the step with one by a rule of order 3 that also uses the rate at its start.
func (s *Solver) estimateError(h float64) {
	r, n, p := s.radau, s.States, s.Parameters
	z := &r.stages
	for i := range s.miss {
		s.miss[i] = gamma * (h*s.k[0][i] + (-13-7*root6)/3*z[0][i] + (-13+7*root6)/3*z[1][i] - z[2][i]/3)
	}
	r.filter.solve(s.miss[:n])
	column := r.column[:n]
	for j := 0; len(s.miss) > n && j < p; j++ {
		for i := range column {
			column[i] = s.miss[n+i*p+j]
		}
		r.filter.solve(column)
		for i, miss := range column {
			s.miss[n+i*p+j] = miss
		}
	}
}

// collocation weighs the stages to give the cubic through them, at a share of the way through their step.
func collocation(share float64) (weights [3]float64) {
	for i, own := range radauNodes {
		a, b := radauNodes[(i+1)%3], radauNodes[(i+2)%3]
		weights[i] = share * (share - a) * (share - b) / (own * (own - a) * (own - b))
	}
	return weights
}

func (s *Solver) interpolateImplicit(share float64, into []float64) {
	w, z := collocation(share), &s.radau.last
	for i, before := range s.before {
		into[i] = before + w[0]*z[0][i] + w[1]*z[1][i] + w[2]*z[2][i]
	}
}
