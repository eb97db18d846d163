package joint

import (
	"context"
	"math"
	"slices"

	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/models/internal/marquardt"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/registry"
)

// values has the formula's parameters for each group. One that is shared is the same in all.
type values [][]float64

// group is a run of rows, and the curve through them.
type group struct {
	from, to int
	distinct int // different values of x
	*point
}

func (g group) rows() int { return g.to - g.from }

// point is one group's curve.
type point struct {
	theta   []float64
	squares float64 // +Inf if the curve is impossible
	// triangle is that of the whitened slopes, own and then shared, and the residual.
	triangle leastsq.Triangle
}

// workbench is a formula set against grouped rows in order, for one goroutine.
type workbench struct {
	*form
	ctx      context.Context
	data     *registry.Data
	groups   []group // with no points
	solution *formula.Solution
	free     []int // the linear ones first
	slopes   formula.Evaluator
	heights  formula.Evaluator

	inner, outer, aside marquardt.Stepper
	block               marquardt.Block
	x                   [][]float64
}

func newWorkbench(ctx context.Context, f *form, data *registry.Data, typical []float64) (*workbench, error) {
	solution, err := f.formula.At(ctx, data.Pooled(), typical)
	if err != nil {
		return nil, err
	}
	w := &workbench{form: f, ctx: ctx, data: data, groups: groupsOf(data), solution: solution, free: solution.Free()}
	w.slopes, w.heights = solution.Gradient(), solution.Values()
	w.inner.Low, w.inner.High = solution.Bounds()
	w.outer, w.aside = w.inner, w.inner
	return w, nil
}

func groupsOf(data *registry.Data) []group {
	var groups []group
	at := 0
	for _, rows := range data.GroupRows() {
		g := group{from: at, to: at + len(rows)}
		for ; at < g.to; at++ {
			changes := func(x []float64) bool { return x[at] != x[at-1] }
			if at == g.from || slices.ContainsFunc(data.X, changes) {
				g.distinct++
			}
		}
		groups = append(groups, g)
	}
	return groups
}

// inBlocks calls visit for each block of a group's rows, with their x.
func (w *workbench) inBlocks(g group, visit func(from, to int, x [][]float64)) {
	for from := g.from; from < g.to; from += leastsq.BlockRows {
		to := min(from+leastsq.BlockRows, g.to)
		w.x = leastsq.Rows(w.x, w.data.Predictors(), from, to)
		visit(from, to, w.x)
	}
}

// typical is the median of each parameter.
func (v values) typical() []float64 {
	typical, column := make([]float64, len(v[0])), make([]float64, len(v))
	for j := range typical {
		for i, theta := range v {
			column[i] = theta[j]
		}
		typical[j] = median(column)
	}
	return typical
}

// median reorders its values. Of two in the middle it takes that nearer to zero, which has not run off.
func median(values []float64) float64 {
	slices.Sort(values)
	below, above := values[(len(values)-1)/2], values[len(values)/2]
	if math.Abs(above) < math.Abs(below) {
		return above
	}
	return below
}
