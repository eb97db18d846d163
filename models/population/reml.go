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

// estimate finds Λ and Γ by restricted maximum likelihood. start may be nil.
func (l *linear) estimate(p pattern, start *factors) *mixed {
	const mostRounds, settledNats = 30, 0.01
	if start == nil {
		start = &factors{l.firstFactor(p.varies), l.firstFactor(p.paired)}
	}
	best := l.integrate(p, *start)
	for round := 0; round < mostRounds && p.random() != 0; round++ {
		both := l.nextFactors(best)
		steps := []factors{both}
		if p.varies != 0 && p.paired != 0 { // each step takes the other level as it was, so the two can overshoot
			steps = append(steps, factors{both.factor, best.blockFactor}, factors{best.factor, both.blockFactor})
		}
		gain := 0.0
		for _, step := range steps {
			next := l.integrate(p, step)
			if gain = l.restrictedLoss(best) - l.restrictedLoss(next); gain > 0 {
				best = next
				break
			}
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
	if varies == 0 {
		return nil
	}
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

// posterior is what the rows say of some values: their mean, and a covariance factor in units of s.
type posterior struct {
	mean []float64
	root [][]float64
}

func (m *mixed) typical() posterior {
	count := len(m.effects.Columns) - 1
	p := posterior{make([]float64, count), m.effects.Inverse(count)}
	m.effects.Solve(p.mean, m.effects.Columns[count])
	return p
}

// ofFirst is the posterior of a triangle's first k columns, from that of the next. Its root has k more axes, in front.
func (p posterior) ofFirst(t *leastsq.Triangle, k int) posterior {
	first, pull := posterior{make([]float64, k), new(engine.Scratch).Zeros(k, k+len(p.root[0]))}, make([]float64, k)
	t.Solve(first.mean, t.Columns[len(t.Columns)-1])
	for a, row := range t.Inverse(k) {
		copy(first.root[a], row)
	}
	for j, value := range p.mean {
		t.Solve(pull, t.Columns[k+j])
		for a := range k {
			first.mean[a] -= pull[a] * value
			vector.AddScaled(first.root[a][k:], p.root[j], -pull[a])
		}
	}
	return first
}

// inBlock is the posterior of μ + Γv, from those of all the typical values and of v.
func (m *mixed) inBlock(typical, v posterior, places []int) posterior {
	k := len(m.blockFactor)
	p := posterior{make([]float64, len(places)), new(engine.Scratch).Zeros(len(places), k+len(typical.mean))}
	for j, place := range places {
		p.mean[j] = typical.mean[place]
		copy(p.root[j][k:], typical.root[place])
		for axis, along := range m.blockFactor {
			p.mean[j] += along[j] * v.mean[axis]
			vector.AddScaled(p.root[j], v.root[axis], along[j])
		}
	}
	return p
}

// nextFactors takes a step at each level from the model that was last integrated.
func (l *linear) nextFactors(m *mixed) factors {
	places, _ := m.effectsOf(l.size, l.groups)
	typical, ofSubjects, ofBlocks := m.typical(), newMoments(m.factor), newMoments(m.blockFactor)
	centres := make([]posterior, len(m.cells))
	for b, cells := range l.cellsByBlock(m) {
		v := typical.ofFirst(&m.blocks[b], len(m.blockFactor))
		ofBlocks.add(v, m.scale)
		for _, c := range cells {
			centres[c] = m.inBlock(typical, v, places[m.cells[c].group])
		}
	}
	for i := range l.solved {
		ofSubjects.add(centres[l.cellOf(m, i)].ofFirst(&l.solved[i], len(m.factor)), m.scale)
	}
	return factors{ofSubjects.next(), ofBlocks.next()}
}

// moments sums, over the deviations of one level, their squares and how much of them the rows determine.
type moments struct {
	factor              [][]float64
	squares, determined []float64 // square matrices, by rows
}

func newMoments(factor [][]float64) moments {
	size := len(factor) * len(factor)
	return moments{factor, make([]float64, size), make([]float64, size)}
}

func (s moments) add(u posterior, scale float64) {
	k := len(s.factor)
	for a := range k {
		s.determined[a*k+a]++
		for b := range k {
			s.squares[a*k+b] += u.mean[a] * u.mean[b] / (scale * scale)
			s.determined[a*k+b] -= floats.Dot(u.root[a], u.root[b])
		}
	}
}

// next is the factor after a step of MacKay's iteration, which multiplies the variance by the ratio of the two sums.
func (s moments) next() [][]float64 {
	const mostChange = 1e4 // of a variance, in one step
	k := len(s.factor)
	if k == 0 {
		return nil
	}
	var ratio mat.Dense
	whitening := spectral(mat.NewDense(k, k, s.determined), func(v float64) float64 { return 1 / math.Sqrt(max(v, 1e-12)) })
	ratio.Product(whitening, mat.NewDense(k, k, s.squares), whitening)
	change := spectral(&ratio, func(v float64) float64 { return math.Sqrt(max(1/mostChange, min(mostChange, v))) })
	next := new(engine.Scratch).Zeros(k, len(s.factor[0]))
	for axis, column := range next {
		for from, along := range s.factor {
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
