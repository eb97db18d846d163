package screen

import (
	"math"

	"github.com/pithfit/pith/models/discover/form"
	"github.com/pithfit/pith/models/vector"
)

// Fitter fits one formula at a time. It keeps its memory between them, and is for one goroutine.
type Fitter struct {
	// Work counts what has been done, in units of about a nanosecond, but the same on every machine.
	Work int64

	sample *Sample
	store  []float64
	used   int
	ones   []float64
	spare  [2][]float64

	root       *sum
	parameters []parameter // the linear ones first
	linear     int
	theta      []float64
	cost       int // of one pass over the formula, in operations a row
	residual   []float64
	rss        float64
	equations
}

// parameter is the scale of a term, or the power of a factor.
type parameter struct {
	term   *term
	factor *form.Factor // nil for a scale
	within form.Func    // the function in whose argument the term is; Column at the top
	slope  []float64    // of the weighted curve
	held   bool
}

// The nodes mirror those of the formula, with their values at every row.
type (
	sum struct {
		terms []*term
		value []float64
		pull  []float64 // the slope of the weighted curve in this sum
	}
	term struct {
		*form.Term
		slot    int       // of its scale among the parameters, or −1
		still   []float64 // the product of the factors that no parameter moves
		powers  []power   // its loose powers of columns
		plain   []float64 // still times those powers
		factors []*factor // the other factors that move
		product []float64
	}
	power struct {
		slot   int
		column *Column
	}
	factor struct {
		*form.Factor
		slot              int // of its power, or −1
		arg               *sum
		base, logs, value []float64
	}
)

// take lends a slice as long as the sample, until the next formula is loaded or it is given back.
func (m *Fitter) take() []float64 {
	n, room := m.sample.Len(), vector.Aligned(m.sample.Len())
	if m.used+room > len(m.store) {
		m.store, m.used = make([]float64, max(2*len(m.store), 64*room)), 0
	}
	m.used += room
	return m.store[m.used-room:][:n:n]
}

// giveBack returns the slice that was taken last.
func (m *Fitter) giveBack() { m.used -= vector.Aligned(m.sample.Len()) }

// load makes s the formula to be fitted.
func (m *Fitter) load(sample *Sample, s form.Sum) {
	m.sample, m.used, m.cost = sample, 0, 0
	m.parameters, m.theta = m.parameters[:0], m.theta[:0]
	m.ones, m.spare[0], m.spare[1], m.residual = m.take(), m.take(), m.take(), m.take()
	vector.Fill(m.ones, 1)
	m.root = m.newSum(s, form.Column)
	m.root.pull = sample.Weight
	m.spend(8, len(s))
}

// spend counts some operations on every row, and some that cost as much on few rows as on many.
func (m *Fitter) spend(operations, overheads int) {
	m.Work += int64(operations*(m.sample.Len()+40)/5 + 500*overheads)
}

func (m *Fitter) newParameter(p parameter, value float64) int {
	p.slope = m.take()
	m.parameters, m.theta = append(m.parameters, p), append(m.theta, value)
	return len(m.theta) - 1
}

func (m *Fitter) newSum(s form.Sum, within form.Func) *sum {
	node := &sum{terms: make([]*term, len(s)), value: m.take(), pull: m.take()}
	for i := range s {
		t := &term{Term: &s[i], slot: -1}
		if node.terms[i] = t; t.Free {
			t.slot = m.newParameter(parameter{term: t, within: within}, t.Scale)
		}
	}
	if within == form.Column {
		m.linear = len(m.theta)
	}
	for _, t := range node.terms {
		m.addFactors(t)
	}
	m.cost += 2 * len(s)
	return node
}

func (m *Fitter) addFactors(t *term) {
	t.still = m.ones
	for i := range t.Factors {
		f := &t.Factors[i]
		if f.Func == form.Column {
			m.addColumn(t, f)
			continue
		}
		node := &factor{Factor: f, slot: -1, arg: m.newSum(f.Arg, f.Func), value: m.take()}
		if node.base = node.arg.value; f.Func != form.Group {
			node.base = m.take()
			m.cost += 10
		}
		if f.Loose {
			node.slot, node.logs = m.newParameter(parameter{term: t, factor: f}, f.Power), m.take()
			m.cost += 12
		} else if f.Power == 1 {
			node.value = node.base
		} else {
			m.cost += 6
		}
		t.factors = append(t.factors, node)
		m.cost += 2
	}
	if t.plain = t.still; len(t.powers) > 0 {
		t.plain = m.take()
		m.cost += 7 + len(t.powers)
	}
	if t.product = t.plain; len(t.factors) > 0 {
		t.product = m.take()
	}
	if t.slot >= 0 {
		m.theta[t.slot] *= math.Exp(m.offset(t))
	}
}

func (m *Fitter) addColumn(t *term, f *form.Factor) {
	column := &m.sample.Columns[f.Column]
	if f.Loose && column.Logs != nil {
		t.powers = append(t.powers, power{m.newParameter(parameter{term: t, factor: f}, f.Power), column})
		return
	}
	values := column.Values
	if f.Power != 1 {
		values = m.take()
		m.raise(values, column.Values, f.Power, m.spare[0])
	}
	if &t.still[0] != &m.ones[0] {
		product := m.take()
		vector.Multiply(product, t.still, values)
		values = product
	}
	t.still = values
	m.spend(4, 0)
}

// offset is the logarithm of the typical size of the loose powers of columns in t. A free scale is fitted with
// that size in it, so that a power can move without the scale having to follow.
func (m *Fitter) offset(t *term) float64 {
	offset := 0.0
	for _, p := range t.powers {
		offset += m.theta[p.slot] * p.column.Centre
	}
	return offset
}

func (m *Fitter) scale(t *term) float64 {
	if t.slot < 0 {
		return t.Scale * math.Exp(m.offset(t))
	}
	return m.theta[t.slot]
}

// save writes the values of the parameters into the formula.
func (m *Fitter) save() {
	for i, p := range m.parameters {
		if p.factor == nil {
			p.term.Scale = m.theta[i] * math.Exp(-m.offset(p.term))
		} else {
			p.factor.Power, p.factor.Loose = m.theta[i], !p.held
		}
	}
}

func (m *Fitter) evaluateSum(s *sum) {
	for i, t := range s.terms {
		if m.evaluateTerm(t); i == 0 {
			vector.Affine(s.value, t.product, m.scale(t), 0)
		} else {
			vector.AddScaled(s.value, t.product, m.scale(t))
		}
	}
	if len(s.terms) == 0 {
		clear(s.value)
	}
}

func (m *Fitter) evaluateTerm(t *term) {
	if len(t.powers) > 0 {
		clear(t.plain)
		for _, p := range t.powers {
			if power := m.theta[p.slot]; power != 0 {
				vector.AddScaled(t.plain, p.column.Logs, power)
			}
		}
		vector.Exp(t.plain, t.plain)
		vector.Multiply(t.plain, t.plain, t.still)
	}
	product := t.plain
	for _, f := range t.factors {
		m.evaluateFactor(f)
		vector.Multiply(t.product, product, f.value)
		product = t.product
	}
}

func (m *Fitter) evaluateFactor(f *factor) {
	m.evaluateSum(f.arg)
	m.apply(f.Func, f.base, f.arg.value, m.spare[0])
	switch {
	case f.slot >= 0:
		vector.Log(f.logs, f.base)
		vector.Affine(f.value, f.logs, m.theta[f.slot], 0)
		vector.Exp(f.value, f.value)
	case f.Power == 0.5:
		if vector.Sqrt(f.value, f.base); !vector.Finite(f.value) {
			mendRoots(f.value, f.base)
		}
	case f.Power != 1:
		m.raise(f.value, f.base, f.Power, m.spare[0])
	}
}

// mendRoots gives a value to the roots of a few negative numbers. A formula whose root dips below zero at a row
// or two is no answer, but it may be a step away from one.
func mendRoots(roots, squares []float64) {
	allowed := len(squares) / 16
	for i, v := range squares {
		if v < 0 && allowed > 0 {
			roots[i], allowed = -math.Sqrt(-v), allowed-1
		}
	}
}

// differentiate finds the slope in every parameter within s, from the pull on s.
func (m *Fitter) differentiate(s *sum) {
	for _, t := range s.terms {
		if t.slot >= m.linear {
			vector.Multiply(m.parameters[t.slot].slope, s.pull, t.product)
		}
		scale := m.scale(t)
		if len(t.powers) > 0 {
			whole := m.spare[0]
			vector.Multiply(whole, s.pull, t.product)
			vector.Affine(whole, whole, scale, 0)
			for _, p := range t.powers {
				if !m.parameters[p.slot].held {
					vector.Multiply(m.parameters[p.slot].slope, whole, p.column.Logs)
				}
			}
		}
		for _, f := range t.factors {
			pull := f.arg.pull
			vector.Multiply(pull, s.pull, t.plain)
			vector.Affine(pull, pull, scale, 0)
			for _, other := range t.factors {
				if other != f {
					vector.Multiply(pull, pull, other.value)
				}
			}
			m.pullThrough(f)
			m.differentiate(f.arg)
		}
	}
}

// pullThrough turns the pull on a factor, which its argument holds, into the pull on that argument.
func (m *Fitter) pullThrough(f *factor) {
	pull, slope, power := f.arg.pull, m.spare[1], f.Power
	if f.slot >= 0 {
		power = m.theta[f.slot]
		inPower := m.parameters[f.slot].slope
		vector.Multiply(inPower, pull, f.value)
		vector.Multiply(inPower, inPower, f.logs)
		zeroNonFinite(inPower)
	}
	if power != 1 {
		vector.Divide(slope, f.value, f.base)
		vector.Affine(slope, slope, power, 0)
		vector.Multiply(pull, pull, slope)
	}
	if f.Func != form.Group {
		m.slope(f.Func, slope, f.arg.value, f.base, m.spare[0])
		vector.Multiply(pull, pull, slope)
	}
	zeroNonFinite(pull)
}

// Values computes s at every row, unweighted. The slice is the fitter's own, until its next use.
func (m *Fitter) Values(sample *Sample, s form.Sum) []float64 {
	m.load(sample, s)
	m.evaluateSum(m.root)
	m.spend(m.cost, 0)
	return m.root.value
}
