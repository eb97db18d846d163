// Package subset holds the classes that choose among several x columns: a linear formula in the best few, their
// product of powers, and the logistic and log-linear regressions. There is a class for each number of columns, so
// the bits choose that too.
package subset

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/combin"

	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/registry"
)

const (
	// MostColumns is the limit on the number of columns chosen.
	MostColumns = 30
	// defaultColumns is the most that compete unasked.
	defaultColumns = 8
)

// Register adds the classes of 1 to 8 columns in each form, and a series for each form.
func Register(r *registry.Registry) error {
	var classes []registry.Class
	for _, form := range []form{linear, powers, logit, logLinear} {
		r.AddSeries(string(form), func(count int) (registry.Class, error) { return class{count, form}.checked() })
		for count := 1; count <= defaultColumns; count++ {
			classes = append(classes, class{count, form})
		}
	}
	return r.Add(classes...)
}

// form is how the chosen columns are put together. Its value names its series.
type form string

const (
	linear    form = "columns"
	powers    form = "powers"
	logit     form = "logit"
	logLinear form = "loglinear"
)

type class struct {
	count int
	form  form
}

func (c class) checked() (registry.Class, error) {
	if c.count < 1 || c.count > MostColumns {
		return nil, fmt.Errorf("the number of columns must be from 1 to %d, not %d", MostColumns, c.count)
	}
	return c, nil
}

func (c class) Info() registry.Info {
	some := fmt.Sprintf("%d columns", c.count)
	if c.count == 1 {
		some = "1 column"
	}
	info := registry.Info{
		ID: fmt.Sprintf("%s:%d", c.form, c.count), Name: "Linear in " + some, Kind: registry.KindCurve, Family: "subset",
		Formula: "c0 + c1*x1 + c2*x2 + …", About: "For several x columns: a linear formula in the best " + some + ".",
		Use: registry.Everyday,
	}
	switch c.form {
	case linear:
	case powers:
		info.Name, info.Use = "Powers of "+some, registry.Common
		info.Formula, info.About = "a*x1^n1*x2^n2*…", "For several x columns: a product of powers of the best "+some+"."
	case logit:
		info.Name, info.Use = "Logistic chance in "+some, registry.Chance
		info.Formula = "1/(1 + exp(-(c0 + c1*x1 + c2*x2 + …)))"
		info.About = "For several x columns: logistic regression on the best " + some + "."
	case logLinear:
		info.Name, info.Use = "Log-linear in "+some, registry.Common
		info.Formula = "exp(c0 + c1*x1 + c2*x2 + …)"
		info.About = "For several x columns: a rate that each of the best " + some + " multiplies, as in Poisson regression."
	}
	return info
}

// Suits wants two rows for each parameter. A linear formula in all the columns is the linear surface.
func (c class) Suits(data *registry.Data) bool {
	if len(data.X) < 2 || data.Len() < 2*(c.count+1) {
		return false
	}
	suits := c.count <= len(data.X)
	switch c.form {
	case linear:
		suits = c.count < len(data.X)
	case powers:
		suits = c.count <= len(positiveColumns(data))
	case logit:
		suits = suits && data.IsChance()
	case logLinear:
		suits = suits && !data.IsChance() && slices.Min(data.Y) >= 0
	}
	return suits && c.isWorthFitting(data)
}

func (c class) Fit(ctx context.Context, data *registry.Data) (*registry.Fit, error) {
	offered, sort := len(data.X), "x columns"
	if c.form == powers {
		offered, sort = len(positiveColumns(data)), "x columns that are above 0"
	}
	if c.count > offered {
		return nil, fmt.Errorf("needs %d %s, and there are %d", c.count, sort, offered)
	}
	if mean := stat.Mean(data.Y, nil); c.form == logit && !(0 < mean && mean < 1) {
		return nil, errors.New("needs a y between 0 and 1")
	} else if c.form == logLinear && !(mean > 0) {
		return nil, errors.New("needs a y above 0")
	}
	var best *formula.Solution
	failure := errors.New("no further column adds anything to the others")
	for _, choice := range c.choices(data) {
		solution, err := c.solve(ctx, data, choice)
		if err != nil {
			failure = err
		} else if best == nil || solution.Estimate.RSS < best.Estimate.RSS {
			best = solution
		}
	}
	if best == nil {
		return nil, cmp.Or(ctx.Err(), failure)
	}
	fit, err := best.Report(ctx, best.Estimate)
	if err != nil {
		return nil, err
	}
	which := combin.LogGeneralizedBinomial(float64(offered), float64(c.count)) / math.Ln2
	fit.Charges = append(fit.Charges, registry.Charge{Name: "choice of columns", Bits: max(0, which)})
	return fit, nil
}

// solve fits the formula in the chosen columns. A parameter has the number of its column.
func (c class) solve(ctx context.Context, data *registry.Data, chosen choice) (*formula.Solution, error) {
	root, start := tree.Param(0, "c0"), []float64{0}
	if c.form == powers {
		root = tree.Param(0, "a")
	}
	sorted := slices.SortedFunc(slices.Values(chosen), func(a, b pick) int { return a.column - b.column })
	for _, column := range sorted {
		j := column.column
		x := tree.Var(j, syntax.VariableName(j, len(data.X)))
		if c.form == powers {
			root = tree.Times(root, tree.Join(tree.Power, x, tree.Param(len(start), fmt.Sprintf("n%d", j+1))))
		} else {
			root = tree.Plus(root, tree.Times(tree.Param(len(start), fmt.Sprintf("c%d", j+1)), x))
		}
		start = append(start, column.slope)
	}
	if c.form == logit || c.form == logLinear {
		root = c.linked(root, data, sorted, start)
	}
	f, err := formula.FromTree(root, len(data.X), nil)
	if err != nil {
		return nil, err
	}
	return f.Listed().SolveFrom(ctx, data, start, formula.Brisk())
}

// linked puts a linear formula inside the class's function. It changes the start, a plane's slopes, to values at
// which the function touches that plane in the middle of the data.
func (c class) linked(sum *tree.Node, data *registry.Data, chosen choice, start []float64) *tree.Node {
	mean := stat.Mean(data.Y, nil)
	root, middle, slope := tree.Apply(tree.Exp, sum), math.Log(mean), mean
	if c.form == logit {
		odds := tree.Apply(tree.Exp, tree.Negative(sum))
		root = tree.Over(tree.Num(1), tree.Plus(tree.Num(1), odds))
		middle, slope = math.Log(mean/(1-mean)), mean*(1-mean)
	}
	start[0] = middle
	for i, column := range chosen {
		start[i+1] /= slope
		start[0] -= start[i+1] * stat.Mean(data.X[column.column], nil)
	}
	return root
}
