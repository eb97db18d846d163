package leastsq

import (
	"math"
	"slices"

	"github.com/pithfit/pith/models/vector"
)

// effort says when a descent stops.
type effort struct {
	steps     int
	tolerance float64 // when a full step would gain less than this share of the sum of squares
	enough    float64 // or when convergence is slow and it would gain less than this share
	crawl     float64 // or when three steps running have gained less than this share, and far less than promised
	toBeat    float64 // or, if not 0, when even a full step would leave it well above this
}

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
		last.sample, last.theta, last.triangle = sample, slices.Clone(theta), *s.factorise(sample, theta, p+2, &s.gradient)
		s.factoriser.total = Triangle{} // those columns are now kept
	}
	return &s.last.triangle
}

// descend improves a point by Gauss–Newton steps on the shape parameters, damped as Levenberg and
// Marquardt do, with the linear parameters projected out as Kaufman does. It overwrites at.theta.
func (s *solver) descend(sample *Sample, at point, until effort) point {
	const (
		firstDamping, leastDamping = 1e-3, 1e-22
		tries                      = 12
	)
	trial, damping, lastGain := slices.Clone(at.theta), firstDamping, math.Inf(1)
	if until.toBeat == 0 {
		damping *= firstDamping // a polish starts close to its end
	}
	before := [3]float64{math.Inf(1), math.Inf(1), math.Inf(1)} // the sums of squares three steps back
	for step := 0; step < until.steps && s.work < 2*workLimit && len(s.Shape) > 0 && !math.IsInf(at.rss, 1); step++ {
		gain := s.linearModel(sample, at.theta)
		if !(gain > until.tolerance*at.rss) || gain < until.enough*at.rss && gain > lastGain/100 ||
			until.toBeat > 0 && step >= 2 && at.rss-2*gain > until.toBeat {
			break
		}
		if gained := before[step%3] - at.rss; gained < until.crawl*at.rss && gained < gain {
			break
		}
		before[step%3] = at.rss
		// So close to the minimum, rounding in the sum hides the gain, and the derivatives are the better judge.
		slack := 0.0
		if gain < 1e-10*at.rss && gain < lastGain {
			slack = 1e-13 * at.rss
		}
		lastGain = gain
		improved, growth := false, 4.0
		for try := 0; try < tries && !improved; try++ {
			expected := s.propose(trial, at.theta, &damping)
			if !(expected > 1e-16*at.rss) {
				break
			}
			rss := s.project(sample, trial)
			if improved = rss < at.rss+slack && s.admits(trial, rss); !improved {
				damping, growth = max(damping, 1e-12)*growth, growth*2
				continue
			}
			switch achieved := (at.rss - rss) / expected; {
			case achieved > 0.7 || slack > 0:
				damping = max(leastDamping, damping/10)
			case achieved < 0.25:
				damping *= 3
			}
			copy(at.theta, trial)
			at.rss = rss
		}
		if !improved {
			break
		}
	}
	return at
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
	if !triangle.finite() {
		return 0
	}
	if d.none == nil {
		d.none, d.steps, d.scales, d.strides = make([]float64, p+2), make([]float64, p-k), make([]float64, p-k), make([]Stride, p-k)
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
		d.strides[j], d.scales[j] = s.Guide.Stride(theta, parameter, sample), norm(d.near.Columns[k+j][k:])
		most = max(most, d.scales[j]*d.strides[j].Unit)
	}
	for j := range s.Shape {
		d.scales[j] = max(d.scales[j], leastShare*most/d.strides[j].Unit, leastLength)
	}
	gain := norm(d.near.Columns[p][:p])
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
	const mostFolds = 3
	d, k, m := &s.step, len(s.Linear), len(s.Shape)
	for range 40 {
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
	expected := vector.Dot(d.damped.Columns[m][:m], d.damped.Columns[m]) + vector.Dot(d.near.Columns[k+m][:k], d.near.Columns[k+m])
	for j, parameter := range s.Shape {
		trial[parameter] = s.clamp(parameter, d.strides[j].move(theta[parameter], d.steps[j]))
		expected += *damping * (d.scales[j] * d.steps[j]) * (d.scales[j] * d.steps[j])
	}
	return expected
}
