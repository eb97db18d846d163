package population

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/vector"
)

// This file is the linear mixed model y = J·(μ + Λu) + ε that stands for the subjects' curves near their present
// values, as Lindstrom and Bates have it. u and ε have the same variance s². Parameters are numbered among the free
// ones, and a relative one is its logarithm.

// pattern says which parameters vary between subjects, and which have a typical value for each group.
type pattern struct{ varies, separate tree.Set }

// effects gives the place of each group's typical values among them all, and counts them.
func (p pattern) effects(size, groups int) (places [][]int, count int) {
	places = make([][]int, groups)
	for j := range size {
		for g := range places {
			if g == 0 || p.separate.Has(j) {
				count++
			}
			places[g] = append(places[g], count-1)
		}
	}
	return places, count
}

// linear is what the rows say near some values. It is for one goroutine.
type linear struct {
	*design
	size int // free parameters
	// terms has each subject's triangle of whitened columns: J, ones, and y.
	terms []leastsq.Triangle
	rows  float64
	known bool    // s is 1
	base  float64 // the log-likelihood of the rows as they are weighted, if they had no residuals
	// logUnits is Σ ln|θ| over the relative parameters, which turns their precision into that of the values.
	logUnits float64

	memory engine.Scratch
	solved []leastsq.Triangle // each subject's, with u first
}

// mixed is the linear model with its deviations integrated out, for one Λ.
type mixed struct {
	pattern
	factor [][]float64 // Λ, with a column for each u

	byGroup []leastsq.Triangle // as the terms are, less what the deviations can do
	effects leastsq.Triangle   // of the typical values, and y
	spread  float64            // ½ ln det of the covariance of y, over s²
	squares float64
	scale   float64 // s, by restricted maximum likelihood
}

func (l *linear) integrate(p pattern, factor [][]float64) *mixed {
	m, k, width := &mixed{pattern: p, factor: factor, byGroup: make([]leastsq.Triangle, l.groups)}, len(factor), l.size+2
	for g := range m.byGroup {
		m.byGroup[g].Reset(width)
	}
	l.solved = slices.Grow(l.solved[:0], len(l.terms))[:len(l.terms)]
	for i, term := range l.terms {
		rows := l.memory.Zeros(k+width, width)
		for axis, along := range factor {
			for j := range p.varies.All() {
				vector.AddScaled(rows[axis], term.Columns[j], along[j])
			}
		}
		for j, column := range term.Columns {
			copy(rows[k+j], column)
		}
		solved := &l.solved[i]
		solved.Reset(k + width)
		for axis := range k {
			solved.Columns[axis][axis] = 1
		}
		solved.Absorb(rows)
		m.spread += leastsq.LogDeterminant(solved.Columns[:k])
		l.memory.AbsorbCorner(&m.byGroup[l.subjects[i].Group], solved, k)
	}
	m.effects = l.regress(m, p)
	count := len(m.effects.Columns) - 1
	m.squares, m.scale = m.effects.Columns[count][count]*m.effects.Columns[count][count], 1
	if !l.known { // the noise was estimated from residuals that are too small, and never from too large
		m.scale = max(1, math.Sqrt(m.squares/(l.rows-float64(count))))
	}
	return m
}

// regress finds the triangle of the typical values under a pattern of sharing.
func (l *linear) regress(m *mixed, p pattern) (t leastsq.Triangle) {
	places, count := p.effects(l.size, l.groups)
	t.Reset(count + 1)
	for g, own := range m.byGroup {
		rows := l.memory.Zeros(count+1, l.size+2)
		for j, place := range places[g] {
			copy(rows[place], own.Columns[j])
		}
		copy(rows[count], own.Columns[l.size+1])
		t.Absorb(rows)
	}
	damping := make([]float64, count)
	for j := range damping {
		damping[j] = engine.ErrorsDamping * leastsq.Norm(t.Columns[j])
	}
	l.memory.Damp(&t, damping)
	return t
}

// common is the triangle of J, ones and y, with the groups moving together.
func (l *linear) common(m *mixed) *leastsq.Triangle {
	var t leastsq.Triangle
	t.Reset(l.size + 2)
	for g := range m.byGroup {
		l.memory.AbsorbCorner(&t, &m.byGroup[g], 0)
	}
	return &t
}

// loss is −ln of the likelihood with a given s, less the base.
func (l *linear) loss(m *mixed, scale float64) float64 {
	return m.spread + l.rows*math.Log(scale) + m.squares/(2*scale*scale)
}

// restrictedLoss also integrates out the typical values.
func (l *linear) restrictedLoss(m *mixed) float64 {
	count := len(m.effects.Columns) - 1
	return l.loss(m, m.scale) + leastsq.LogDeterminant(m.effects.Columns[:count]) - float64(count)*math.Log(m.scale)
}

// logLikelihood is that of y, with the deviations integrated out.
func (l *linear) logLikelihood(m *mixed) float64 {
	if l.known {
		return l.base - l.loss(m, 1)
	}
	return l.base - l.loss(m, max(1, math.Sqrt(m.squares/l.rows)))
}

// freedom is the degrees of freedom between subjects.
func (d *design) freedom(p pattern) float64 {
	if p.separate != 0 {
		return float64(len(d.subjects) - d.groups)
	}
	return float64(len(d.subjects) - 1)
}

// estimate finds Λ by restricted maximum likelihood. factor is a start, or nil.
func (l *linear) estimate(p pattern, factor [][]float64) *mixed {
	const mostRounds, settledNats = 30, 0.01
	if factor == nil {
		factor = l.firstFactor(p.varies)
	}
	best := l.integrate(p, factor)
	for round := 0; round < mostRounds && p.varies != 0; round++ {
		next := l.integrate(p, l.nextFactor(best))
		gain := l.restrictedLoss(best) - l.restrictedLoss(next)
		if gain > 0 {
			best = next
		}
		if !(gain > settledNats) {
			break
		}
	}
	return best
}

// firstFactor has subjects differ by twice the standard errors that each one's own rows leave.
func (l *linear) firstFactor(varies tree.Set) [][]float64 {
	const redundant = 1e-6
	var all leastsq.Triangle
	all.Reset(l.size + 2)
	for i := range l.terms {
		l.memory.AbsorbCorner(&all, &l.terms[i], 0)
	}
	var columns [][]float64
	members := slices.Collect(varies.All())
	for _, j := range members {
		columns = append(columns, all.Columns[j])
	}
	factor := new(engine.Scratch).Zeros(len(members), l.size)
	for at, row := range l.memory.Reduce(columns, len(columns), redundant).Inverse(len(members)) {
		for axis, value := range row {
			factor[axis][members[at]] = 2 * math.Sqrt(float64(len(l.terms))) * value
		}
	}
	return factor
}

// nextFactor takes a step of MacKay's iteration from the model that was last integrated: the variance of u is
// multiplied by its squares, over how much of it the rows determine.
func (l *linear) nextFactor(m *mixed) [][]float64 {
	const mostChange = 1e4 // of a variance, in one step
	k := len(m.factor)
	places, count := m.pattern.effects(l.size, l.groups)
	typical := make([]float64, count)
	m.effects.Solve(typical, m.effects.Columns[count])
	squares, determined, u := mat.NewSymDense(k, nil), mat.NewSymDense(k, nil), make([]float64, k)
	share := l.freedom(pattern{separate: m.separate & m.varies}) / float64(len(l.terms)) // the typical values take the rest
	for i := range l.solved {
		t := &l.solved[i]
		copy(u, t.Columns[k+l.size+1])
		for j, place := range places[l.subjects[i].Group] {
			vector.AddScaled(u, t.Columns[k+j][:k], -typical[place])
		}
		t.Solve(u, u)
		root := t.Inverse(k)
		for a := range k {
			determined.SetSym(a, a, determined.At(a, a)+share)
			for b := a; b < k; b++ {
				squares.SetSym(a, b, squares.At(a, b)+u[a]*u[b]/(m.scale*m.scale))
				determined.SetSym(a, b, determined.At(a, b)-share*floats.Dot(root[a], root[b]))
			}
		}
	}
	var ratio mat.Dense
	whitening := spectral(determined, func(v float64) float64 { return 1 / math.Sqrt(max(v, 1e-12)) })
	ratio.Product(whitening, squares, whitening)
	change := spectral(&ratio, func(v float64) float64 { return math.Sqrt(max(1/mostChange, min(mostChange, v))) })
	next := new(engine.Scratch).Zeros(k, l.size)
	for axis, column := range next {
		for from, along := range m.factor {
			vector.AddScaled(column, along, change.At(from, axis))
		}
	}
	return next
}

// spectral applies a function to the eigenvalues of a symmetric matrix.
func spectral(symmetric mat.Matrix, f func(float64) float64) *mat.Dense {
	size, _ := symmetric.Dims()
	result := mat.DenseCopyOf(symmetric)
	var eigen mat.EigenSym
	if size == 1 || !vector.Finite(result.RawMatrix().Data) || !eigen.Factorize(mat.NewSymDense(size, result.RawMatrix().Data), true) {
		result.Set(0, 0, f(result.At(0, 0)))
		return result
	}
	var axes mat.Dense
	eigen.VectorsTo(&axes)
	values := eigen.Values(nil)
	for i, v := range values {
		values[i] = f(v)
	}
	result.Product(&axes, mat.NewDiagDense(size, values), axes.T())
	return result
}
