// Package subset holds the classes that choose among several x columns: a linear formula in the best few, and a
// product of powers of the best few. There is a class for each number of columns, so the bits choose that too.
package subset

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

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

// Register adds columns:1 to columns:8 and powers:1 to powers:8, and both series.
func Register(r *registry.Registry) error {
	r.AddSeries("columns", Columns)
	r.AddSeries("powers", Powers)
	var classes []registry.Class
	for _, powers := range []bool{false, true} {
		for count := 1; count <= defaultColumns; count++ {
			classes = append(classes, class{count, powers})
		}
	}
	return r.Add(classes...)
}

type class struct {
	count  int
	powers bool
}

// Columns is the class of linear formulas in some number of the x columns.
func Columns(count int) (registry.Class, error) { return class{count, false}.checked() }

// Powers is the class of products of powers of some number of the x columns.
func Powers(count int) (registry.Class, error) { return class{count, true}.checked() }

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
		ID: fmt.Sprintf("columns:%d", c.count), Name: "Linear in " + some, Kind: registry.KindCurve, Family: "subset",
		Formula: "c0 + c1*x1 + c2*x2 + …", About: "For several x columns: a linear formula in the best " + some + ".",
		Use: registry.Everyday,
	}
	if c.powers {
		info.ID, info.Name, info.Use = fmt.Sprintf("powers:%d", c.count), "Powers of "+some, registry.Common
		info.Formula, info.About = "a*x1^n1*x2^n2*…", "For several x columns: a product of powers of the best "+some+"."
	}
	return info
}

// Suits wants two rows for each parameter. A linear formula in all the columns is the linear surface.
func (c class) Suits(data *registry.Data) bool {
	if len(data.X) < 2 || data.Len() < 2*(c.count+1) {
		return false
	}
	if c.powers {
		return c.count <= len(positiveColumns(data)) && c.hasAChance(data)
	}
	return c.count < len(data.X) && c.hasAChance(data)
}

func (c class) Fit(ctx context.Context, data *registry.Data) (*registry.Fit, error) {
	offered, sort := len(data.X), "x columns"
	if c.powers {
		offered, sort = len(positiveColumns(data)), "x columns that are above 0"
	}
	if c.count > offered {
		return nil, fmt.Errorf("needs %d %s, and there are %d", c.count, sort, offered)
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
	if c.powers {
		root = tree.Param(0, "a")
	}
	for _, column := range slices.SortedFunc(slices.Values(chosen), func(a, b pick) int { return a.column - b.column }) {
		j := column.column
		x := tree.Var(j, syntax.VariableName(j, len(data.X)))
		if c.powers {
			root = tree.Times(root, tree.Join(tree.Power, x, tree.Param(len(start), fmt.Sprintf("n%d", j+1))))
		} else {
			root = tree.Plus(root, tree.Times(tree.Param(len(start), fmt.Sprintf("c%d", j+1)), x))
		}
		start = append(start, column.slope)
	}
	f, err := formula.FromTree(root, len(data.X), nil)
	if err != nil {
		return nil, err
	}
	return f.Listed().SolveFrom(ctx, data, start, formula.Brisk())
}
