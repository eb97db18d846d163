package engine

import (
	"math"
	"slices"

	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/scatter"
)

// Descent is a problem's curves on their way to an optimum, under one pattern of sharing. Given the shared values,
// each group is a small problem of its own, and is solved with its own damping. So a step takes time in proportion
// to the groups, and one that is hard to fit does not hold back the others.
type Descent struct {
	*Problem
	Weighing
	Own, Shared []int // the free parameters, with the linear ones first
	Groups      []*Group

	columns   []int // Own and then Shared
	ownLinear []int
	typical   []float64         // of the start
	within    registry.Interval // the values that a curve may take
	barrier   float64           // how hard the ends of that range repel the curve
	weighings int               // counts the changes of Weighing, each of which outdates every point
	curve     []float64

	inner, outer, aside stepper
	spares              []*Point
}

// Weighing is the least-squares problem that stands for the noise near one curve.
type Weighing struct {
	Target  []float64
	Weights *registry.Weights
	Scatter *registry.Scatter // nil under least squares
}

// Plain weighs the rows by their error bars alone. What it returns must not be changed.
func Plain(data *registry.Data) Weighing {
	weight := leastsq.SurveyOf(data.Pooled()).All.W
	if weight == nil {
		type key struct{}
		weight = registry.Shared(data, key{}, func() []float64 { return slices.Repeat([]float64{1}, data.Len()) })
	}
	return Weighing{Target: data.Y, Weights: &registry.Weights{Weight: weight}}
}

// Group is a run of rows, and the curve through them.
type Group struct {
	Block
	*Point
	drawn []float64 // the values for which the descent's curve has these rows, or nil
}

// Point is some values of a group's parameters, and how well they fit.
type Point struct {
	Theta   []float64
	Squares float64 // +Inf if the curve is impossible

	triangle           leastsq.Triangle
	measured, factored int // the weighing for which Squares, and the triangle, were found
}

// Start begins a descent with some values for each group. shared, which may be nil, says which parameters have one
// value for all the groups. They start from the median.
func (p *Problem) Start(shared func(parameter int) bool, starts ...[]float64) *Descent {
	d := &Descent{Problem: p, typical: Typical(starts), curve: make([]float64, p.Data.Len()), weighings: 1}
	d.inner.Problem, d.outer.Problem, d.aside.Problem = p, p, p
	d.within = registry.Interval{Low: math.Inf(-1), High: math.Inf(1)}
	if p.Noise == nil {
		d.Weighing = Plain(p.Data)
	}
	for _, parameter := range p.Free {
		if shared != nil && shared(parameter) {
			d.Shared = append(d.Shared, parameter)
			continue
		}
		d.Own = append(d.Own, parameter)
		if p.Parameters[parameter].Linear {
			d.ownLinear = d.Own
		}
	}
	d.columns = slices.Concat(d.Own, d.Shared)
	for i, block := range p.Blocks {
		point := d.pointAt(starts[i], d.typical)
		p.move(point.Theta, p.Free, make([]float64, len(p.Free)), 0)
		d.Groups = append(d.Groups, &Group{Block: block, Point: point})
	}
	return d
}

// Typical is the median of each parameter over some sets of values.
func Typical(values [][]float64) []float64 {
	typical, column := make([]float64, len(values[0])), make([]float64, len(values))
	for j := range typical {
		for i, theta := range values {
			column[i] = theta[j]
		}
		typical[j] = Median(column)
	}
	return typical
}

// Median reorders its values. Of two in the middle it takes that nearer to zero, which has not run off.
func Median(values []float64) float64 {
	slices.Sort(values)
	below, above := values[(len(values)-1)/2], values[len(values)/2]
	if math.Abs(above) < math.Abs(below) {
		return above
	}
	return below
}

// Use replaces the least-squares problem, as with that of a curve nearby. The weighing is not changed.
func (d *Descent) Use(w Weighing) {
	d.Weighing = w
	d.bindToFeet()
	d.weighings++
	d.keepWithin()
}

// Values returns a copy of each group's parameters.
func (d *Descent) Values() [][]float64 {
	values := make([][]float64, len(d.Groups))
	for i, g := range d.Groups {
		values[i] = slices.Clone(g.Theta)
	}
	return values
}

// Curve is the fitted value at every row. It holds until the descent is next used.
func (d *Descent) Curve() []float64 {
	for _, g := range d.Groups {
		d.draw(g, g.Theta)
	}
	return d.curve
}

func (d *Descent) draw(g *Group, theta []float64) {
	if g.drawn == nil || !slices.Equal(g.drawn, theta) {
		g.Values(theta, d.curve)
		g.drawn = append(g.drawn[:0], theta...)
	}
}

// Squares is the weighted sum of squares over all the groups.
func (d *Descent) Squares() (sum float64) {
	for _, g := range d.Groups {
		sum += d.measure(g, g.Point).Squares
	}
	return sum
}

// Triangle is that of a group's whitened columns: the slopes in Own and Shared, ones if it is the only group, and the
// residual.
func (d *Descent) Triangle(g *Group) *leastsq.Triangle { return &d.factor(g, g.Point).triangle }

// withoutOnes is that triangle with the residual straight after the slopes.
func (d *Descent) withoutOnes(g *Group) *leastsq.Triangle {
	t, size := d.Triangle(g), len(d.columns)
	if len(t.Columns) == size+1 {
		return t
	}
	return d.Scratch.Reduce(append(slices.Clone(t.Columns[:size]), t.Columns[size+1]), 0, 0)
}

// Slope is a free parameter's column in that triangle.
func (d *Descent) Slope(g *Group, parameter int) []float64 {
	return d.Triangle(g).Columns[slices.Index(d.columns, parameter)]
}

// pointAt returns a point, not yet measured, with the own values of one theta and the shared ones of another.
func (d *Descent) pointAt(own, shared []float64) *Point {
	var p *Point
	if last := len(d.spares) - 1; last >= 0 {
		p, d.spares = d.spares[last], d.spares[:last]
	} else {
		p = new(Point)
	}
	p.Theta, p.measured, p.factored = append(p.Theta[:0], own...), 0, 0
	for _, parameter := range d.Shared {
		p.Theta[parameter] = shared[parameter]
	}
	return p
}

// better returns b if it is lower than a, and otherwise a. The other is put by for use again.
func (d *Descent) better(a, b *Point) *Point {
	if b.Squares < a.Squares {
		a, b = b, a
	}
	d.spares = append(d.spares, b)
	return a
}

// measure finds a point's sum of squares.
func (d *Descent) measure(g *Group, p *Point) *Point {
	if p.measured == d.weighings {
		return p
	}
	d.draw(g, p.Theta)
	squares, before := 0.0, 0.0
	for from := g.From; from < g.To; from += leastsq.BlockRows {
		to := min(from+leastsq.BlockRows, g.To)
		residual := d.Scratch.Columns(1, to-from)[0]
		vector.Subtract(residual, d.Target[from:to], d.curve[from:to])
		before = scatter.Whiten(d.Weights, residual, from, before)
		squares += vector.Dot(residual, residual)
	}
	return d.record(g, p, squares+d.penaltyOf(p.Theta))
}

// factor finds a point's triangle, and its sum of squares if that is not known.
func (d *Descent) factor(g *Group, p *Point) *Point {
	if p.factored == d.weighings {
		return p
	}
	last := len(d.columns)
	if len(d.Groups) == 1 {
		last++
	}
	p.triangle.Reset(last + 1)
	g.Absorb(&p.triangle, p.Theta, d.columns, d.Weights, d.Scratch, func(from int, f []float64, columns [][]float64) {
		copy(d.curve[from:], f)
		vector.Fill(columns[len(d.columns)], 1)
		vector.Subtract(columns[last], d.Target[from:from+len(f)], f)
	})
	if d.Penalised && len(d.Own) > 0 {
		prior := d.Scratch.Zeros(last+1, len(d.Own))
		for j, parameter := range d.Own {
			prior[j][j], prior[last][j] = 1, -p.Theta[parameter]
		}
		p.triangle.Absorb(prior)
	}
	g.drawn, p.factored = append(g.drawn[:0], p.Theta...), d.weighings
	if p.measured == d.weighings {
		return p
	}
	return d.record(g, p, vector.Dot(p.triangle.Columns[last], p.triangle.Columns[last]))
}

func (d *Descent) record(g *Group, p *Point, squares float64) *Point {
	p.Squares, p.measured = squares, d.weighings
	if math.IsNaN(squares) || !d.isWithin(d.curve[g.From:g.To]) {
		p.Squares = math.Inf(1)
	}
	return p
}

func (d *Descent) isWithin(curve []float64) bool {
	low, high := d.within.Low, d.within.High
	return math.IsInf(low, -1) && math.IsInf(high, 1) || !slices.ContainsFunc(curve, func(f float64) bool { return f < low || f > high })
}

// Minimise takes every curve to the nearest least sum of squares, under the weights as they stand.
func (d *Descent) Minimise(until Tolerance) {
	d.SettleGroups(until)
	d.SettleShared(until)
}

// SettleGroups is Minimise with the shared values held.
func (d *Descent) SettleGroups(until Tolerance) {
	for _, g := range d.Groups {
		g.Point = d.settle(g, g.Point, until)
	}
}

// From descends in one group's own parameters from another start. The group takes the point if it is assigned it.
func (d *Descent) From(g *Group, start []float64, until Tolerance) *Point {
	return d.settle(g, d.pointAt(start, g.Theta), until)
}

// settle takes a point down in the group's own parameters.
func (d *Descent) settle(g *Group, p *Point, until Tolerance) *Point {
	const slight = 0.1 // a share of a step's gain
	if len(d.Own) == 0 || g.Rows() == 0 || d.ctx.Err() != nil {
		return d.measure(g, p)
	}
	p = d.projected(g, d.factor(g, p), slight*p.Squares)
	until.minimise(objective{
		squares: p.Squares, rows: float64(g.Rows()),
		solve: func(damping float64) ([]float64, float64) {
			if d.ctx.Err() != nil {
				return nil, 0
			}
			return d.inner.solve(&d.factor(g, p).triangle, d.Own, p.Theta, damping)
		},
		try: func(step []float64) float64 {
			before := p.Squares
			if d.Distant {
				trial := d.factor(g, d.stepFrom(p, p.Theta, step, 1))
				p = d.better(p, d.projected(g, trial, max(slight*(before-trial.Squares), trial.Squares-before)))
				return before - p.Squares
			}
			// A step that is merely too long is better shortened than turned.
			for _, share := range [...]float64{1, shorter} {
				trial := d.measure(g, d.stepFrom(p, p.Theta, step, share))
				if trial.Squares < before && (d.Admits == nil || d.Admits(trial.Theta)) {
					p = d.better(p, trial)
					break
				}
				d.spares = append(d.spares, trial)
			}
			return before - p.Squares
		},
	})
	return p
}

// shorter is the share of a step that is tried when the whole has failed.
const shorter = 0.3

// projected solves for a factored point's own linear parameters, if the start was distant and the gain is worthwhile.
func (d *Descent) projected(g *Group, p *Point, worthwhile float64) *Point {
	if !d.Distant || len(d.ownLinear) == 0 {
		return p
	}
	step, promised := d.aside.solve(&p.triangle, d.ownLinear, p.Theta, leastDamping)
	if !(promised > worthwhile) {
		return p
	}
	moved := d.pointAt(p.Theta, p.Theta)
	d.move(moved.Theta, d.ownLinear, step, 1)
	return d.better(p, d.factor(g, moved))
}

// stepFrom returns the point a step away from a factored one in its own parameters, with the shared values of some
// theta. From a distant start, a shape parameter that has no finite best value stops where it ceases to matter, and
// not at the end of the range of a float64.
func (d *Descent) stepFrom(p *Point, shared, step []float64, share float64) *Point {
	const mostGrowth, leastEffect = 30, 1e-7
	for j := len(d.ownLinear); d.Distant && j < len(d.Own); j++ {
		size := max(math.Abs(p.Theta[d.Own[j]]), math.Abs(d.typical[d.Own[j]]))
		if size == 0 {
			continue
		}
		step[j] = max(-mostGrowth*size, min(mostGrowth*size, step[j]))
		if effect := size * leastsq.Norm(p.triangle.Columns[j]); effect < leastEffect*math.Sqrt(p.Squares) {
			step[j] = 0
		}
	}
	next := d.pointAt(p.Theta, shared)
	d.move(next.Theta, d.Own, step, share)
	return next
}
