package screen

import (
	"math"

	"github.com/pithfit/pith/models/discover/form"
)

const (
	// A power is left loose if rounding would raise the sum of squares by more than tolerableLoss of itself,
	// unless it is within plainlyRound of a round number.
	tolerableLoss = 0.3
	plainlyRound  = 0.03
	// trustedMove is how far, in all, powers may be moved on the strength of one linearisation.
	trustedMove = 0.6
)

// RoundPowers fixes the loose powers of the formula last fitted at whole numbers and halves, where it can, and
// returns the new mean square.
//
// The surest is rounded first, and the others then move to make up for it, which often makes them sure too.
// This is Babai's rounding to a lattice, with a fresh fit whenever the powers have moved far.
func (m *Fitter) RoundPowers(effort Effort) float64 {
	for m.roundSome() {
		m.descend(effort)
	}
	if !(m.rss <= math.MaxFloat64) {
		return math.Inf(1)
	}
	return m.finish()
}

// roundSome rounds powers until they have moved far, and reports whether there were any.
func (m *Fitter) roundSome() bool {
	m.linearise()
	covariance := m.covariance()
	from := append([]float64(nil), m.theta...)
	moved, rounded := 0.0, false
	for moved < trustedMove {
		at, target := m.surest(covariance)
		if at < 0 {
			break
		}
		slot, along := m.active[at], append([]float64(nil), covariance[at]...)
		shift := target - m.theta[slot]
		for i, other := range m.active {
			if !m.parameters[other].held {
				m.theta[other] += shift * along[i] / along[at]
				for j := range along {
					covariance[i][j] -= along[i] / along[at] * along[j]
				}
			}
		}
		m.theta[slot], from[slot], m.parameters[slot].held = target, target, true
		moved, rounded = moved+math.Abs(shift), true
	}
	if !rounded {
		return false
	}
	before := m.rss
	if m.project() && m.rss < 2*before {
		return true
	}
	// The others may have been led astray, and do better left where they were.
	followed, rss := append([]float64(nil), m.theta...), m.rss
	if copy(m.theta, from); m.project() && !(rss < m.rss) {
		return true
	}
	copy(m.theta, followed)
	return m.project()
}

// surest finds the loose power whose best round value has the greatest lead over its next best.
func (m *Fitter) surest(covariance [][]float64) (at int, target float64) {
	rows := float64(m.sample.Len())
	rss := max(m.rss, m.sample.Floor*rows)
	at, greatestLead := -1, -1.0
	for i, slot := range m.active {
		if p := m.parameters[slot]; p.factor == nil || p.held {
			continue
		}
		value, variance := m.theta[slot], max(covariance[i][i], 1e-300)
		loss := func(round float64) float64 { return (round - value) * (round - value) / (variance * rss) }
		best, least, next := 0.0, rows/2*loss(0)/math.Ln2, math.Inf(1)
		for _, round := range form.RoundPowers {
			if round.Below > 2 {
				continue
			}
			// A power of 0 saves the whole factor.
			const factorBits = 3
			if bits := factorBits + round.Bits + rows/2*loss(round.Value)/math.Ln2; bits < least {
				best, least, next = round.Value, bits, least
			} else {
				next = min(next, bits)
			}
		}
		if (loss(best) < tolerableLoss || math.Abs(best-value) < plainlyRound) && next-least > greatestLead {
			at, target, greatestLead = i, best, next-least
		}
	}
	return at, target
}
