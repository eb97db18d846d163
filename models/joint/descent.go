package joint

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/internal/marquardt"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
)

// descent finds the weighted least-squares values under one pattern of sharing. Given the shared values, each
// group is a small problem of its own, and is solved with its own damping. So a step takes time in proportion to
// the groups, and one that is hard to fit does not hold back the others.
type descent struct {
	*workbench
	pattern     tree.Set // the parameters that are shared
	own, shared []int    // the free parameters, with the linear ones first
	ownLinear   []int
	columns     []int // for each of own and then shared, its place among the slopes

	groups  []group
	typical []float64 // of the start
	target  []float64
	weights *registry.Weights
	within  registry.Interval // the values that a curve may take
	spares  []*point
	before  []float64
}

func (w *workbench) newDescent(pattern tree.Set, start values) *descent {
	d := &descent{workbench: w, pattern: pattern, groups: slices.Clone(w.groups), target: w.data.Y}
	for _, parameter := range w.free {
		if pattern.Has(parameter) {
			d.shared = append(d.shared, parameter)
		} else if d.own = append(d.own, parameter); w.solution.Linear().Has(parameter) {
			d.ownLinear = d.own
		}
	}
	for _, parameter := range slices.Concat(d.own, d.shared) {
		d.columns = append(d.columns, slices.Index(w.free, parameter))
	}
	d.within = registry.Interval{Low: math.Inf(-1), High: math.Inf(1)}
	d.weights = &registry.Weights{Weight: slices.Repeat([]float64{1}, w.data.Len())}
	if w.data.Sigma != nil {
		vector.Divide(d.weights.Weight, d.weights.Weight, w.data.Sigma)
	}
	d.before = make([]float64, len(w.free)+1)
	d.typical = start.typical()
	for i := range d.groups {
		d.groups[i].point = d.withShared(start[i], d.typical)
	}
	return d
}

func (d *descent) values() values {
	v := make(values, len(d.groups))
	for i, g := range d.groups {
		v[i] = slices.Clone(g.theta)
	}
	return v
}

// withShared returns a point, not yet measured, with the own values of one theta and the shared ones of another.
func (d *descent) withShared(own, shared []float64) *point {
	p := &point{}
	if last := len(d.spares) - 1; last >= 0 {
		p, d.spares = d.spares[last], d.spares[:last]
	}
	p.theta = append(p.theta[:0], own...)
	for _, parameter := range d.shared {
		p.theta[parameter] = shared[parameter]
	}
	return p
}

func (d *descent) copyOf(p *point) *point { return d.withShared(p.theta, p.theta) }

// better returns b if it is lower than a, and otherwise a. The other is put by for use again.
func (d *descent) better(a, b *point) *point {
	if b.squares < a.squares {
		a, b = b, a
	}
	d.spares = append(d.spares, b)
	return a
}

// measure finds a point's triangle and its sum of squares.
func (d *descent) measure(g group, p *point) *point {
	size, possible := len(d.columns), true
	p.triangle.Reset(size + 1)
	clear(d.before)
	d.inBlocks(g, func(from, to int, x [][]float64) {
		outputs, rows := d.slopes(p.theta, x), d.block.Cleared(size+1, to-from)
		for j, column := range d.columns {
			copy(rows[j], outputs[column])
		}
		for i, f := range outputs[size] {
			possible = possible && f >= d.within.Low && f <= d.within.High
			rows[size][i] = d.target[from+i] - f
		}
		for j, row := range rows {
			d.before[j] = d.weights.Whiten(row, from, d.before[j])
		}
		p.triangle.Absorb(rows)
	})
	residual := p.triangle.Columns[size]
	if p.squares = vector.Dot(residual, residual); !possible || math.IsNaN(p.squares) {
		p.squares = math.Inf(1)
	}
	return p
}

// projected solves for a point's own linear parameters, which straightens the valleys that they make with the rest.
func (d *descent) projected(g group, p *point, worthwhile float64) *point {
	if len(d.ownLinear) == 0 {
		return p
	}
	step, promised := d.aside.Solve(&p.triangle, d.ownLinear, p.theta, marquardt.LeastDamping)
	if !(promised > worthwhile) {
		return p
	}
	moved := d.copyOf(p)
	d.aside.Move(moved.theta, d.ownLinear, step)
	return d.better(p, d.measure(g, moved))
}

// settle takes a measured point down in the group's own parameters.
func (d *descent) settle(g group, p *point, until marquardt.Patience) *point {
	const slight = 0.1 // a share of a step's gain
	if len(d.own) == 0 || g.rows() == 0 {
		return p
	}
	p = d.projected(g, p, slight*p.squares)
	until.Descend(marquardt.Hill{
		Squares: p.squares, Rows: float64(g.rows()),
		Solve: func(damping float64) ([]float64, float64) {
			return d.inner.Solve(&p.triangle, d.own, p.theta, damping)
		},
		Try: func(step []float64) float64 {
			before, trial := p.squares, d.copyOf(p)
			d.moveOwn(trial.theta, step, p)
			d.measure(g, trial)
			p = d.better(p, d.projected(g, trial, max(slight*(before-trial.squares), trial.squares-before)))
			return before - p.squares
		},
	})
	return p
}

// moveOwn takes a step in a group's own parameters, but lets no shape parameter grow past all measure. One that has
// no finite best value then stops where it ceases to matter, and not at the end of the range of a float64.
func (d *descent) moveOwn(theta, step []float64, from *point) {
	const mostGrowth, leastEffect = 30, 1e-7
	for j := len(d.ownLinear); j < len(d.own); j++ {
		value := theta[d.own[j]]
		size := max(math.Abs(value), math.Abs(d.typical[d.own[j]]))
		if size == 0 {
			continue
		}
		step[j] = max(-mostGrowth*size, min(mostGrowth*size, step[j]))
		if effect := size * floats.Norm(from.triangle.Columns[j], 2); effect < leastEffect*math.Sqrt(from.squares) {
			step[j] = 0
		}
	}
	d.inner.Move(theta, d.own, step)
}

func (d *descent) squares() (sum float64) {
	for _, g := range d.groups {
		sum += g.squares
	}
	return sum
}

// settleGroups measures every group afresh, and settles it with the shared values held.
func (d *descent) settleGroups(until marquardt.Patience) {
	for i, g := range d.groups {
		if d.ctx.Err() == nil {
			d.groups[i].point = d.settle(g, d.measure(g, g.point), until)
		}
	}
}

// rescue starts the groups that fit worst again, from typical values and from some others. It reports whether any
// found a better minimum.
func (d *descent) rescue(others values, until marquardt.Patience) (found bool) {
	const fewGroups, poorly, clearly = 4, 2, 1e-3
	if len(d.own) == len(d.ownLinear) {
		return false
	}
	var variances []float64
	for _, g := range d.groups {
		variances = append(variances, g.squares/float64(max(1, g.rows())))
	}
	usual, typical := median(variances), d.values().typical()
	for i, g := range d.groups {
		if len(d.groups) > fewGroups && g.squares < poorly*usual*float64(g.rows()) || d.ctx.Err() != nil {
			continue
		}
		for _, start := range [][]float64{typical, others[i]} {
			trial := d.settle(g, d.measure(g, d.withShared(start, typical)), until)
			if trial.squares < (1-clearly)*d.groups[i].squares {
				d.groups[i].point, found = d.better(d.groups[i].point, trial), true
			}
		}
	}
	return found
}

// curve writes the fitted value at every row.
func (d *descent) curve(into []float64) {
	for _, g := range d.groups {
		d.inBlocks(g, func(from, to int, x [][]float64) { copy(into[from:to], d.heights(g.theta, x)[0]) })
	}
}
