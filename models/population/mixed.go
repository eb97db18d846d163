package population

import (
	"math"
	"slices"

	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/vector"
)

// This file is the linear mixed model y = J·(μ + Γv + Λu) + ε that stands for the subjects' curves near their
// present values, as Lindstrom and Bates have it. u is a subject's own, and v is that of its block. They and ε have the
// same variance s². Parameters are numbered among the free ones, and a relative one is its logarithm.

// pattern says which parameters vary between subjects, which have a typical value for each group, and which vary
// between blocks.
type pattern struct{ varies, separate, paired tree.Set }

func (p pattern) random() tree.Set { return p.varies | p.paired }

// effectsOf gives the place of each group's typical values among them all, and counts them.
func (p pattern) effectsOf(size, groups int) (places [][]int, count int) {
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

// factors are Λ and Γ, with a column for each u and for each v.
type factors struct{ factor, blockFactor [][]float64 }

// cell is as the terms are, less what the subjects' own deviations can do. It has one subject if they are paired, and
// else a whole group.
type cell struct {
	leastsq.Triangle
	group int
}

// mixed is the linear model with its deviations integrated out, for one Λ and Γ.
type mixed struct {
	pattern
	factors

	cells   []cell
	blocks  []leastsq.Triangle // each block's, of v, the typical values, ones and y
	effects leastsq.Triangle   // of the typical values, and y
	spread  float64            // ½ ln det of the covariance of y, over s²
	squares float64
	scale   float64 // s, by restricted maximum likelihood
}

func (d *design) cellOf(m *mixed, subject int) int {
	if m.paired != 0 {
		return subject
	}
	return d.subjects[subject].Group
}

// cellsByBlock has all the cells in one block, which has no v, unless they are paired.
func (d *design) cellsByBlock(m *mixed) [][]int {
	if m.paired != 0 {
		return d.blocks
	}
	all := make([]int, d.groups)
	for g := range all {
		all[g] = g
	}
	return [][]int{all}
}

func (l *linear) integrate(p pattern, f factors) *mixed {
	m, k := &mixed{pattern: p, factors: f}, len(f.factor)
	l.solved = slices.Grow(l.solved[:0], len(l.terms))[:len(l.terms)]
	m.cells = make([]cell, l.groups)
	if p.paired != 0 {
		m.cells = make([]cell, len(l.terms))
	}
	for c := range m.cells {
		m.cells[c].Reset(l.size + 2)
	}
	every, _ := pattern{}.effectsOf(l.size, 1)
	for i := range l.terms {
		solved, c := &l.solved[i], &m.cells[l.cellOf(m, i)]
		withPrior(solved, k, l.size)
		l.absorb(solved, &l.terms[i], f.factor, every[0])
		m.spread += leastsq.LogDeterminant(solved.Columns[:k])
		l.memory.AbsorbCorner(&c.Triangle, solved, k)
		c.group = l.subjects[i].Group
	}
	m.effects, m.blocks = l.regress(m, p)
	for _, block := range m.blocks {
		m.spread += leastsq.LogDeterminant(block.Columns[:len(f.blockFactor)])
	}
	count := len(m.effects.Columns) - 1
	m.squares, m.scale = m.effects.Columns[count][count]*m.effects.Columns[count][count], 1
	if !l.known { // the noise was estimated from residuals that are too small, and never from too large
		m.scale = max(1, math.Sqrt(m.squares/(l.rows-float64(count))))
	}
	return m
}

// withPrior makes t the triangle of k standard deviations, some values, ones and y, before any row.
func withPrior(t *leastsq.Triangle, k, values int) {
	t.Reset(k + values + 2)
	for axis := range k {
		t.Columns[axis][axis] = 1
	}
}

// absorb adds a triangle of J, ones and y to one that [withPrior] began, in which J's columns have some places.
func (l *linear) absorb(into, from *leastsq.Triangle, factor [][]float64, places []int) {
	k, rows := len(factor), l.memory.Zeros(len(into.Columns), l.size+2)
	for j, place := range places {
		copy(rows[k+place], from.Columns[j])
		for axis, along := range factor {
			if along[j] != 0 {
				vector.AddScaled(rows[axis], from.Columns[j], along[j])
			}
		}
	}
	copy(rows[len(rows)-2], from.Columns[l.size])
	copy(rows[len(rows)-1], from.Columns[l.size+1])
	into.Absorb(rows)
}

// pool integrates out the blocks' deviations. It leaves the triangle of the typical values under a pattern of sharing,
// ones and y.
func (l *linear) pool(m *mixed, p pattern) (t leastsq.Triangle, blocks []leastsq.Triangle) {
	places, count := p.effectsOf(l.size, l.groups)
	t.Reset(count + 2)
	for _, cells := range l.cellsByBlock(m) {
		var block leastsq.Triangle
		withPrior(&block, len(m.blockFactor), count)
		for _, c := range cells {
			l.absorb(&block, &m.cells[c].Triangle, m.blockFactor, places[m.cells[c].group])
		}
		l.memory.AbsorbCorner(&t, &block, len(m.blockFactor))
		blocks = append(blocks, block)
	}
	return t, blocks
}

// regress is pool without the ones.
func (l *linear) regress(m *mixed, p pattern) (leastsq.Triangle, []leastsq.Triangle) {
	t, blocks := l.pool(m, p)
	count := len(t.Columns) - 2
	return *l.memory.Reduce(slices.Delete(t.Columns, count, count+1), count, engine.ErrorsDamping), blocks
}

// common is the triangle of J, ones and y, with the groups moving together.
func (l *linear) common(m *mixed) *leastsq.Triangle {
	t, _ := l.pool(m, pattern{})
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
