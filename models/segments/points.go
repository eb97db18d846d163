package segments

import (
	"math"

	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/registry"
)

// moments is a run of weighted points: their weight, their means, and their sums of products about those. Unlike
// running sums they keep their digits for a short run among a million.
type moments struct{ w, x, y, xx, xy, yy float64 }

func (a moments) with(b moments) moments {
	w := a.w + b.w
	if w == 0 {
		return a
	}
	share, dx, dy := b.w/w, b.x-a.x, b.y-a.y
	both := a.w * share
	return moments{w, a.x + share*dx, a.y + share*dy, a.xx + b.xx + both*dx*dx, a.xy + b.xy + both*dx*dy, a.yy + b.yy + both*dy*dy}
}

// line gives the run's best slope or 0, that slope's variance in units of the noise's, and the squares left.
func (a moments) line(sloped bool) (slope, variance, squares float64) {
	if !sloped || a.xx == 0 {
		return 0, 0, a.yy
	}
	slope = a.xy / a.xx
	return slope, 1 / a.xx, max(0, a.yy-slope*a.xy)
}

// points is the rows in order, with those at one x as their mean. It gives the moments of any run in O(log n).
type points struct {
	x, y, w []float64
	rows    int
	within  float64 // the squares about those means

	leaf int       // points
	tree []moments // node i is 2i with 2i+1, and the second half is the leaves
}

func newPoints(ordered *registry.Data) *points {
	const manyRows, wideLeaf = 4096, 16
	n, weights := ordered.Len(), engine.Plain(ordered).Weights.Weight
	p := &points{x: make([]float64, 0, n), y: make([]float64, 0, n), w: make([]float64, 0, n), rows: n, leaf: 1}
	for row, x := range ordered.X[0] {
		y, w, last := ordered.Y[row], weights[row]*weights[row], len(p.x)-1
		if last < 0 || x != p.x[last] {
			p.x, p.y, p.w = append(p.x, x), append(p.y, y), append(p.w, w)
			continue
		}
		merged := p.at(last).with(moments{w: w, x: x, y: y})
		p.y[last], p.w[last], p.within = merged.y, merged.w, p.within+merged.yy
	}
	if len(p.x) > manyRows {
		p.leaf = wideLeaf
	}
	leaves := len(p.x) / p.leaf
	p.tree = make([]moments, 2*leaves)
	for i := range leaves {
		p.tree[leaves+i] = p.sum(i*p.leaf, (i+1)*p.leaf)
	}
	for i := leaves - 1; i > 0; i-- {
		p.tree[i] = p.tree[2*i].with(p.tree[2*i+1])
	}
	return p
}

func (p *points) at(i int) moments { return moments{w: p.w[i], x: p.x[i], y: p.y[i]} }

// sum takes a few points one by one, about the first.
func (p *points) sum(from, to int) (m moments) {
	if from >= to {
		return m
	}
	for i := from; i < to; i++ {
		w, dx, dy := p.w[i], p.x[i]-p.x[from], p.y[i]-p.y[from]
		m = moments{m.w + w, m.x + w*dx, m.y + w*dy, m.xx + w*dx*dx, m.xy + w*dx*dy, m.yy + w*dy*dy}
	}
	dx, dy := m.x/m.w, m.y/m.w
	return moments{m.w, p.x[from] + dx, p.y[from] + dy, m.xx - m.x*dx, m.xy - m.x*dy, m.yy - m.y*dy}
}

// run is the moments of the points from one to before another.
func (p *points) run(from, to int) moments {
	low, high := (from+p.leaf-1)/p.leaf, to/p.leaf
	if low >= high {
		return p.sum(from, to)
	}
	m := p.sum(from, low*p.leaf).with(p.sum(high*p.leaf, to))
	for low, high = low+len(p.tree)/2, high+len(p.tree)/2; low < high; low, high = (low+1)/2, high/2 {
		if low%2 == 1 {
			m = m.with(p.tree[low])
		}
		if high%2 == 1 {
			m = m.with(p.tree[high-1])
		}
	}
	return m
}

// before is half-way to a point from the one before it.
func (p *points) before(i int) float64 { return p.x[i-1] + (p.x[i]-p.x[i-1])/2 }

// roughVariance is that of the noise, from how far each point lies off the chord of its neighbours.
func (p *points) roughVariance() float64 {
	sum := p.within
	for i := 1; i < len(p.x)-1; i++ {
		right := (p.x[i] - p.x[i-1]) / (p.x[i+1] - p.x[i-1])
		left := 1 - right
		off := p.y[i] - left*p.y[i-1] - right*p.y[i+1]
		sum += off * off / (1/p.w[i] + left*left/p.w[i-1] + right*right/p.w[i+1])
	}
	return sum / float64(p.rows-2)
}

// redundancy is how many of the residuals about each piece's own line are worth one independent one: (1 + ρ)/(1 − ρ),
// for as much of their autocorrelation ρ as chance would not give.
func (p *points) redundancy(pieces []piece) float64 {
	squares, products, last := p.within, 0.0, 0.0
	for _, own := range pieces {
		slope, _, _ := own.line(own.sloped)
		for i := own.from; i < own.to; i++ {
			residual := (p.y[i] - own.y - slope*(p.x[i]-own.x)) * math.Sqrt(p.w[i])
			squares, products, last = squares+residual*residual, products+residual*last, residual
		}
	}
	// Each piece's line takes up some of the memory.
	n := float64(len(p.x))
	rho := products/squares + float64(2*len(pieces))/n
	if !(rho > 2/math.Sqrt(n)) {
		return 1
	}
	rho = min(rho, 1-1/n)
	return (1 + rho) / (1 - rho)
}
