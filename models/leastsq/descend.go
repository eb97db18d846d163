package leastsq

import (
	"math"
	"slices"

	"github.com/pithfit/pith/models/vector"
)

// jacobian returns the triangle of ∂f/∂θ for the linear and the shape parameters, then the residual. On
// many rows it has a column of ones before the residual and is remembered, so that Measure need not pass
// over them again.
func (s *solver) jacobian(sample *Sample, theta []float64) *Triangle {
	if sample.Len() > wholeRows {
		return s.fullJacobian(sample, theta)
	}
	p := len(s.Linear) + len(s.Shape)
	s.spend(sample.Len()+scalarRows, 1+len(s.Shape)/2, p)
	return s.factorise(sample, theta, p+1, &s.gradient)
}

func (s *solver) fullJacobian(sample *Sample, theta []float64) *Triangle {
	if last := &s.last; last.sample != sample || !slices.Equal(last.theta, theta) {
		p := len(s.Linear) + len(s.Shape)
		last.sample, last.theta = sample, slices.Clone(theta)
		last.triangle = *s.factorise(sample, theta, p+2, &s.gradient)
		s.factoriser.total = Triangle{} // those columns are now kept
	}
	return &s.last.triangle
}

// descend improves a point by Gauss–Newton steps on the shape parameters, damped as Levenberg and
// Marquardt do, with the linear parameters projected out as Kaufman does. It overwrites at.theta.
func (s *solver) descend(sample *Sample, at point, until stopping) point {
	if len(s.Shape) == 0 || math.IsInf(at.rss, 1) {
		return at
	}
	trial, damping := slices.Clone(at.theta), polishDamping
	if until.isScreening() {
		damping = firstDamping
	}
	for c := newCourse(until); c.step < until.steps && s.work < 2*workLimit; c.advance() {
		c.arrive(at.rss, s.linearModel(sample, at.theta))
		if c.finished() || !s.takeStep(sample, &at, trial, &damping, c.slack()) {
			break
		}
	}
	return at
}

// takeStep moves at by the least damped step that helps, and reports whether it found one. It leaves damping
// ready for the next step. trial is scratch.
func (s *solver) takeStep(sample *Sample, at *point, trial []float64, damping *float64, slack float64) bool {
	growth := 4.0
	for range mostTries {
		expected := s.propose(trial, at.theta, damping)
		if !(expected > unresolved*at.rss) {
			return false
		}
		rss := s.project(sample, trial)
		if improved := rss < at.rss+slack && s.admits(trial, rss); !improved {
			*damping = max(*damping, leastRetry) * growth
			growth *= 2
			continue
		}
		switch achieved := (at.rss - rss) / expected; {
		case achieved > goodStep || slack > 0:
			*damping = max(leastDamping, *damping/10)
		case achieved < poorStep:
			*damping *= 3
		}
		copy(at.theta, trial)
		at.rss = rss
		return true
	}
	return false
}

// dampedStep is the problem near one point, as a linear one in the shape parameters alone.
type dampedStep struct {
	near    reduction
	damped  Triangle
	strides []Stride
	scales  []float64 // the length by which each parameter's step is damped
	steps   []float64
	columns [][]float64
	memory  []float64
	none    []float64
}

// linearModel prepares s.step at theta, and returns what a full Gauss–Newton step would gain.
func (s *solver) linearModel(sample *Sample, theta []float64) float64 {
	d, k, p := &s.step, len(s.Linear), len(s.Linear)+len(s.Shape)
	triangle := s.jacobian(sample, theta)
	if !triangle.Finite() {
		return 0
	}
	if d.none == nil {
		d.none, d.strides = make([]float64, p+2), make([]Stride, p-k)
		d.steps, d.scales = make([]float64, p-k), make([]float64, p-k)
	}
	s.columns = append(append(s.columns[:0], triangle.Columns[:p]...), triangle.Columns[len(triangle.Columns)-1])
	for j := range p {
		if parameter := s.column(j); s.pressed(parameter, theta[parameter], vector.Dot(s.columns[j], s.columns[p])) {
			s.columns[j] = d.none[:len(triangle.Columns)]
		}
	}
	d.near.reduce(s.columns, rankTolerance)

	// Marquardt's scaling damps each parameter by its own effect, which lets one with almost no effect
	// fly off. So none is damped much less, in its natural unit, than the one with the most.
	const leastShare = 0.02
	most := 0.0
	for j, parameter := range s.Shape {
		d.strides[j], d.scales[j] = s.Guide.Stride(theta, parameter, sample), Norm(d.near.Columns[k+j][k:])
		most = max(most, d.scales[j]*d.strides[j].Unit)
	}
	for j := range s.Shape {
		d.scales[j] = max(d.scales[j], leastShare*most/d.strides[j].Unit, leastLength)
	}
	gain := Norm(d.near.Columns[p][:p])
	return gain * gain
}

// column is the parameter that a column of the Jacobian belongs to.
func (p *Problem) column(j int) int {
	if j < len(p.Linear) {
		return p.Linear[j]
	}
	return p.Shape[j-len(p.Linear)]
}

// propose writes the damped step from theta to trial, and returns the gain that the linear model expects.
// It raises damping until no parameter changes by an enormous factor.
func (s *solver) propose(trial, theta []float64, damping *float64) float64 {
	const mostFolds, mostRaises = 3, 40 // factors of e, and fourfold rises in the damping
	d, k, m := &s.step, len(s.Linear), len(s.Shape)
	for range mostRaises {
		d.damped.Reset(m + 1)
		d.columns = carve(d.columns, &d.memory, m+1, m)
		for j, column := range d.columns {
			if copy(column, d.near.Columns[k+j][k:]); j < m {
				d.damped.Columns[j][j] = math.Sqrt(*damping) * d.scales[j]
			}
		}
		d.damped.Absorb(d.columns)
		d.damped.Solve(d.steps, d.damped.Columns[m])
		folds := 0.0
		for j, parameter := range s.Shape {
			folds = max(folds, math.Abs(d.steps[j])/math.Hypot(d.strides[j].Knee, theta[parameter]))
		}
		if !(folds > mostFolds) {
			break
		}
		*damping *= 4
	}
	copy(trial, theta)
	byShape, byLinear := d.damped.Columns[m][:m], d.near.Columns[k+m][:k]
	expected := vector.Dot(byShape, byShape) + vector.Dot(byLinear, byLinear)
	for j, parameter := range s.Shape {
		trial[parameter] = s.clamp(parameter, d.strides[j].move(theta[parameter], d.steps[j]))
		expected += *damping * (d.scales[j] * d.steps[j]) * (d.scales[j] * d.steps[j])
	}
	return expected
}
