package screen

import (
	"math"

	"github.com/pithfit/pith/models/discover/form"
	"github.com/pithfit/pith/models/vector"
)

// Effort says when a descent stops.
type Effort struct {
	Steps int
	// Tolerance is the share of the sum of squares that a step must promise to remove.
	Tolerance float64
	// Goal is the mean square of residuals that the fit has to reach to be of use, or 0 for any.
	Goal float64
}

const (
	firstDamping = 1e-3
	leastDamping = 1e-12
	mostDamping  = 1e3
	// A power moves by at most longestPowerStep at a time, and stays within largestPower.
	longestPowerStep = 1.5
	largestPower     = 14
)

// Fit takes the free constants of s downhill from their values, in place. It returns the mean square of the
// residuals, which is +Inf if s is undefined or has a pole among the rows that y does not show.
//
// The scales of the outermost terms are solved exactly at every step (variable projection), and the rest
// follow Levenberg and Marquardt.
func (m *Fitter) Fit(sample *Sample, s form.Sum, effort Effort) float64 {
	m.load(sample, s)
	if !m.project() {
		return math.Inf(1)
	}
	m.descend(effort)
	return m.finish()
}

func (m *Fitter) finish() float64 {
	if m.save(); m.flaw(m.root) == HiddenPole {
		return math.Inf(1)
	}
	return max(m.rss/float64(m.sample.Len()), m.sample.Floor)
}

// project evaluates the formula with the best linear parameters, and reports whether it is finite.
func (m *Fitter) project() bool {
	copy(m.residual, m.sample.Y)
	for _, t := range m.root.terms {
		m.evaluateTerm(t)
		weighted := m.spare[0]
		if t.slot >= 0 {
			weighted = m.parameters[t.slot].slope
		}
		vector.Multiply(weighted, t.product, m.sample.Weight)
		if t.slot < 0 {
			vector.AddScaled(m.residual, weighted, -m.scale(t))
		}
	}
	m.spend(m.cost+2*m.linear, 0)
	m.assemble(m.linear)
	clear(m.theta[:m.linear])
	m.solveLinear()
	if m.rss < 1e-12*float64(m.sample.Len()) {
		// The normal equations lose half the digits, and solving again for what is left wins them back.
		m.assemble(m.linear)
		m.solveLinear()
	}
	return m.rss <= math.MaxFloat64
}

func (m *Fitter) solveLinear() {
	m.findStep(0)
	for slot, step := range m.step {
		m.theta[slot] += step
		vector.AddScaled(m.residual, m.parameters[slot].slope, -step)
	}
	m.rss = vector.Dot(m.residual, m.residual)
}

// linearise forms the equations of all the parameters at the point last projected.
func (m *Fitter) linearise() {
	m.differentiate(m.root)
	m.spend(m.cost, 0)
	m.assemble(len(m.parameters))
}

func (m *Fitter) descend(effort Effort) {
	rows := float64(m.sample.Len())
	if len(m.parameters) == m.linear {
		return
	}
	var (
		from    = make([]float64, len(m.theta))
		system  equations
		damping = firstDamping
	)
	for step := 0; step < effort.Steps && m.rss > m.sample.Floor*rows/100; step++ {
		m.linearise()
		before, promised := m.rss, m.findStep(leastDamping)
		hopeless := step > 0 && effort.Goal > 0 && before-2*promised > effort.Goal*rows
		if promised < effort.Tolerance*before || hopeless {
			return
		}
		copy(from, m.theta)
		for {
			m.findStep(damping)
			m.move()
			// Projection has equations of its own, and these are needed again if the step fails.
			m.equations, system = system, m.equations
			improved := m.project() && m.rss < before
			m.equations, system = system, m.equations
			if improved {
				break
			}
			copy(m.theta, from)
			if damping = max(10*damping, 1e-5); damping > mostDamping {
				m.project()
				return
			}
		}
		if crawling := damping >= firstDamping && before-m.rss < effort.Tolerance*before/4; crawling && step > 1 {
			return
		}
		damping = max(damping/20, leastDamping)
	}
}

// move takes the step, cut short if it would change a power by too much.
func (m *Fitter) move() {
	share := 1.0
	for i, slot := range m.active {
		if m.parameters[slot].factor != nil {
			share = min(share, longestPowerStep/math.Abs(m.step[i]))
		}
	}
	for i, slot := range m.active {
		if m.theta[slot] += share * m.step[i]; m.parameters[slot].factor != nil {
			m.theta[slot] = max(-largestPower, min(m.theta[slot], largestPower))
		}
	}
}
