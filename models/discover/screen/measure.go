package screen

import (
	"math"
	"slices"

	"github.com/pithfit/pith/models/discover/form"
	"github.com/pithfit/pith/models/vector"
)

// Constant is a free constant of a fitted formula.
type Constant struct {
	Term      *form.Term
	Factor    *form.Factor // if it is a power; nil if it is the scale of Term
	Phase     bool
	Outermost bool // it is the scale of a term of the whole formula
	// Variance is such that moving the constant by d, with the others following, multiplies the sum of
	// squares by 1 + d²/Variance.
	Variance float64
	// Bits is about what a code charges for its value.
	Bits float64
}

// Value is the fitted value.
func (c Constant) Value() float64 {
	if c.Factor != nil {
		return c.Factor.Power
	}
	return c.Term.Scale
}

// spanShare is 20²/2π: the codes take a shape parameter to range over 20 times its size.
const spanShare = 64

// Constants measures the free constants of the formula last fitted.
func (m *Fitter) Constants() []Constant {
	rows := float64(m.sample.Len())
	rss := max(m.rss, m.sample.Floor*rows)
	noise := rss / max(rows-float64(len(m.parameters)), 1)
	m.linearise()
	covariance := m.covariance()
	constants := make([]Constant, len(m.active))
	for i, slot := range m.active {
		p := m.parameters[slot]
		c := Constant{Term: p.term.Term, Factor: p.factor, Variance: covariance[i][i] * rss}
		c.Phase = p.within.Periodic() && len(p.term.Factors) == 0
		c.Outermost = slot < m.linear
		size := m.theta[slot]
		switch {
		case c.Phase:
			size = 2 * math.Pi / 20
		case p.factor == nil:
			c.Variance *= math.Exp(-2 * m.offset(p.term))
		}
		if c.Outermost {
			// The linear parameters share the signal between them, and its sum of squares is about that of y.
			c.Bits = math.Log2(rows+math.E*rows/(float64(m.linear)*noise)) / 2
		} else {
			own := size * m.lengths[i] * m.lower[i*len(m.active)+i]
			// A constant that others can stand in for would be nearly free, and make them so too. It is charged
			// as if it moved the whole curve, as the codes do for a listed formula.
			if couldBeZero := 4*covariance[i][i]*noise > size*size; couldBeZero && !c.Phase {
				own = max(math.Abs(own), math.Sqrt(rows))
			}
			c.Bits = math.Log2(rows+spanShare*own*own/noise) / 2
		}
		constants[i] = c
	}
	return constants
}

// Tangent is a fitted formula to first order: what its residuals are, and how it could move to meet them.
// Every slice is weighted.
type Tangent struct {
	Residual []float64
	// Slopes has the slope in each free constant.
	Slopes [][]float64
	// Pulls has the slope in each sum, and Sums its value, unweighted, in the order of [form.Sum.Sums].
	Pulls, Sums [][]float64
	// Shares has the slope in the logarithm of each term, and Terms its value, unweighted, in the order of
	// [form.Sum.Terms].
	Shares, Terms [][]float64
}

// Tangent linearises s at its values, once its outermost scales have been solved in place. It returns nil if
// s is undefined.
func (m *Fitter) Tangent(sample *Sample, s form.Sum) *Tangent {
	m.load(sample, s)
	if !m.project() {
		return nil
	}
	m.save()
	m.evaluateSum(m.root)
	m.differentiate(m.root)
	tangent := &Tangent{Residual: slices.Clone(m.residual)}
	for _, p := range m.parameters {
		tangent.Slopes = append(tangent.Slopes, slices.Clone(p.slope))
	}
	m.gather(tangent, m.root)
	m.spend(4*m.cost, len(tangent.Terms))
	return tangent
}

func (m *Fitter) gather(tangent *Tangent, s *sum) {
	tangent.Pulls, tangent.Sums = append(tangent.Pulls, slices.Clone(s.pull)), append(tangent.Sums, slices.Clone(s.value))
	for _, t := range s.terms {
		value, share := make([]float64, len(s.pull)), make([]float64, len(s.pull))
		vector.Affine(value, t.product, m.scale(t), 0)
		vector.Multiply(share, value, s.pull)
		tangent.Terms, tangent.Shares = append(tangent.Terms, value), append(tangent.Shares, share)
	}
	for _, t := range s.terms {
		for _, f := range t.factors {
			m.gather(tangent, f.arg)
		}
	}
}
