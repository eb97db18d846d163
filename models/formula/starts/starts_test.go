package starts_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/formula/roles"
	"github.com/pithfit/pith/models/formula/starts"
	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/leastsq"
)

// drawer is the plan of a formula with no linear parameter, as a search's guide. It keeps what the search has drawn.
type drawer struct {
	*starts.Plan
	root  *tree.Node
	drawn [][]float64
}

func newDrawer(t *testing.T, text string, low, high float64) *drawer {
	t.Helper()
	f, err := syntax.Parse(text, nil)
	if err != nil {
		t.Fatal(err)
	}
	count := len(f.Parameters)
	plan := starts.NewPlan(roles.Of(f.Root, count), slices.Repeat([]float64{low}, count), slices.Repeat([]float64{high}, count))
	return &drawer{Plan: plan, root: f.Root}
}

func (d *drawer) Draw(theta []float64, group []int, clues *leastsq.Clues) {
	d.Plan.Draw(theta, group, clues)
	d.drawn = append(d.drawn, slices.Clone(theta))
}

func (d *drawer) NewEvaluator() leastsq.Evaluator { return d }
func (d *drawer) Cost() int                       { return 10 }

func (d *drawer) Basis(theta []float64, x [][]float64) [][]float64 {
	return [][]float64{column(d.root, theta, x)}
}

func (d *drawer) Gradient(theta []float64, x [][]float64) (columns [][]float64) {
	for j := range theta {
		columns = append(columns, column(d.root.Derivative(j), theta, x))
	}
	return append(columns, column(d.root, theta, x))
}

func column(n *tree.Node, theta []float64, x [][]float64) []float64 {
	values := make([]float64, len(x[0]))
	for row := range values {
		values[row] = n.At(theta, x, row)
	}
	return values
}

// rows is the formula at some values, with a little noise, for 50 x from 1 to 11 units.
func (d *drawer) rows(unit float64, theta []float64) *leastsq.Sample {
	random, x := rand.New(rand.NewPCG(1, 2)), [][]float64{floats.Span(make([]float64, 50), unit, 11*unit)}
	y := column(d.root, theta, x)
	for i := range y {
		y[i] += 0.01 * random.NormFloat64()
	}
	return &leastsq.Sample{X: x, Y: y}
}

func (d *drawer) search(t *testing.T, sample *leastsq.Sample, low, high float64) {
	t.Helper()
	shape := slices.Collect(d.root.Uses.All())
	problem := &leastsq.Problem{
		Model: d, Guide: d, Shape: shape, Start: slices.Repeat([]float64{1}, len(shape)), Periodic: d.Periodic(), Persistence: 1,
		Low: slices.Repeat([]float64{low}, len(shape)), High: slices.Repeat([]float64{high}, len(shape)),
	}
	if _, _, err := leastsq.Solve(t.Context(), problem, leastsq.NewSurvey(sample)); err != nil {
		t.Fatal(err)
	}
}

func TestSomeDrawIsNearTheTruthInAnyUnitOfX(t *testing.T) {
	for _, c := range []struct {
		text         string
		value, power float64 // of the unit of x, in that of the parameter
		within       float64
	}{
		{"exp(-k*x)", 0.3, -1, 0.5},
		{"exp(-x/tau)", 3, 1, 0.5},
		{"x/(km+x)", 2, 1, 0.5},
		{"1/(1+q*x^2)", 0.1, -2, 0.5},
		{"sin(w*x)", 7.3, -1, 0.01},
		{"cos(2*pi*x/period)", 0.9, 1, 0.01},
		{"step(x-m)", 6.5, 1, 0.1},
	} {
		for _, unit := range []float64{1e-9, 1, 1e9} {
			d, truth := newDrawer(t, c.text, math.Inf(-1), math.Inf(1)), c.value*math.Pow(unit, c.power)
			d.search(t, d.rows(unit, []float64{truth}), math.Inf(-1), math.Inf(1))
			if !slices.ContainsFunc(d.drawn, func(theta []float64) bool { return math.Abs(theta[0]/truth-1) < c.within }) {
				t.Errorf("%s: none of %d draws is near %g", c.text, len(d.drawn), truth)
			}
		}
	}
}

func TestDrawsKeepWithinTheBounds(t *testing.T) {
	const low, high = 2, 5
	d := newDrawer(t, "exp(-((x-m)/w)^2)", low, high)
	d.search(t, d.rows(1, []float64{4, 3}), low, high)
	if all := slices.Concat(d.drawn...); slices.Min(all) < low || slices.Max(all) > high {
		t.Errorf("the draws run from %g to %g", slices.Min(all), slices.Max(all))
	}
}

func TestAStrideChangesTheCurveMarkedlyInAnyUnitOfX(t *testing.T) {
	for _, c := range []struct {
		text         string
		value, power float64
	}{{"exp(-k*x)", 0.3, -1}, {"exp(-x/tau)", 3, 1}, {"x/(km+x)", 2, 1}, {"sin(w*x)", 7.3, -1}, {"step(x-m)", 6.5, 1}} {
		for _, unit := range []float64{1e-9, 1, 1e9} {
			d, theta := newDrawer(t, c.text, math.Inf(-1), math.Inf(1)), []float64{c.value * math.Pow(unit, c.power)}
			sample := d.rows(unit, theta)
			stride := d.Stride(theta, 0, sample)
			here, there := column(d.root, theta, sample.X), column(d.root, []float64{theta[0] + stride.Unit}, sample.X)
			change := floats.Distance(here, there, 2) / floats.Norm(here, 2)
			if !(change > 0.1 && change < 1.5) || stride.Jump != d.root.Jumps {
				t.Errorf("%s in units of %g: %+v changes the curve by a share of %g", c.text, unit, stride, change)
			}
		}
	}
}
