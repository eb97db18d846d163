package joint

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
)

// curve is one model with values for each group. It is a [registry.Grouped] and a [registry.Refitter].
type curve struct {
	model      registry.Model
	parameters [][]registry.Parameter // by group, with plain names
	roots      [][][]float64

	source      *source // nil if the curve was restored
	pattern     set
	differences float64 // in nats
}

func (c *curve) of(group int) *engine.Curve {
	return &engine.Curve{Model: c.model, Theta: (&registry.Fit{Parameters: c.parameters[group]}).Theta(), Root: c.roots[group]}
}

func (c *curve) Group(whole *registry.Fit, group int) *registry.Fit {
	part := *whole
	part.Parameters, part.Root, part.Curve, part.Model, part.Sharing = c.parameters[group], c.roots[group], c.of(group), c.model, nil
	if whole.Scatter != nil {
		found := *whole.Scatter
		found.Noise = groupNoise{found.Noise, c, group}
		part.Scatter = &found
	}
	return &part
}

// groupNoise lets the noise of all the groups give the bands of one.
type groupNoise struct {
	registry.Noise
	whole registry.Curve
	group int
}

func (n groupNoise) Bands(values []float64, forecast registry.Forecast) (confidence, prediction []registry.Interval) {
	group := slices.Repeat([]float64{float64(n.group)}, len(forecast.Y))
	forecast.X, forecast.Curve = append(slices.Clip(forecast.X), group), n.whole
	return n.Noise.Bands(values, forecast)
}

// Predict gives NaN for a row whose last column is not the place of a group.
func (c *curve) Predict(x [][]float64, y, stderr []float64) {
	vector.Fill(y, math.NaN())
	vector.Fill(stderr, math.NaN())
	last, members := len(x)-1, map[int][]int{}
	for row, place := range x[last] {
		if group := int(place); last > 0 && float64(group) == place && group >= 0 && group < len(c.parameters) {
			members[group] = append(members[group], row)
		}
	}
	var memory engine.Scratch
	for group, rows := range members {
		columns := memory.Columns(last+2, len(rows))
		for j, column := range x[:last] {
			for i, row := range rows {
				columns[j][i] = column[row]
			}
		}
		heights, spreads := columns[last], columns[last+1]
		if stderr == nil {
			spreads = nil
		}
		c.of(group).Predict(columns[:last], heights, spreads)
		for i, row := range rows {
			y[row] = heights[i]
			if stderr != nil {
				stderr[row] = spreads[i]
			}
		}
	}
}

// Refit chooses the pattern of sharing again too, since what looks like a difference under one noise may be none
// under another.
func (c *curve) Refit(ctx context.Context, data *registry.Data, model registry.NoiseModel) (*registry.Fit, error) {
	if c.source == nil {
		return nil, errors.ErrUnsupported
	}
	s, err := c.source.newSearch(ctx, data, model)
	if err != nil {
		return nil, err
	}
	start := make(values, len(c.parameters))
	for group := range start {
		start[group] = c.of(group).Theta
	}
	return s.run(&attempt{pattern: c.pattern, values: start, differences: c.differences})
}

// Curves is a model with some values for each group, and no errors. The group's place is the last column of its x.
func Curves(model registry.Model, values [][]float64) registry.Curve {
	c := &curve{model: model, parameters: make([][]registry.Parameter, len(values)), roots: make([][][]float64, len(values))}
	for group, theta := range values {
		for _, value := range theta {
			c.parameters[group] = append(c.parameters[group], registry.Parameter{Value: value})
		}
	}
	return c
}

// Roots is the Root of each group's part of a fit that this package made, and nil for any other.
func Roots(fit *registry.Fit) [][][]float64 {
	if c, ok := fit.Curve.(*curve); ok {
		return c.roots
	}
	return nil
}

// Restore gives a joint fit its curve again, from its Parameters, Sharing and [Roots]. restore is given one group's
// part of the fit, and makes the model.
func Restore(
	fit *registry.Fit, data *registry.Data, roots [][][]float64, restore func(part *registry.Fit) (registry.Model, error),
) (err error) {
	errMismatch := errors.New("its parameters do not match its groups")
	c := &curve{parameters: make([][]registry.Parameter, len(data.Groups)), roots: roots}
	rest := fit.Parameters
	for _, stands := range fit.Sharing {
		count := len(data.Groups)
		if stands.Shared {
			count = 1
		}
		if len(rest) < count {
			return errMismatch
		}
		for group := range c.parameters {
			p := rest[group%count]
			p.Name = stands.Name
			c.parameters[group] = append(c.parameters[group], p)
		}
		rest = rest[count:]
	}
	if len(rest) > 0 || len(roots) != len(data.Groups) || len(roots) == 0 {
		return errMismatch
	}
	for _, root := range roots {
		ragged := slices.ContainsFunc(root, func(row []float64) bool { return len(row) != len(root[0]) })
		if ragged || len(root) != len(fit.Sharing) {
			return errMismatch
		}
	}
	fit.Curve = c
	c.model, err = restore(fit.Group(0))
	return err
}

// InOneFormula writes a joint fit as one tree, whose last x is the group's place. Each value that differs is a sum
// such as (x2==0)*208 + (x2==1)*167. The parameters returned are the shared ones, by their Index in the tree.
func InOneFormula(fit *registry.Fit, data *registry.Data) (*tree.Node, []registry.Parameter, error) {
	columns := len(data.X)
	root, err := formula.Fitted(fit.Group(0), columns-1)
	if err != nil {
		return nil, nil, err
	}
	variable := func(column int) *tree.Node { return tree.Var(column, syntax.VariableName(column, columns)) }
	var shared []registry.Parameter
	written := make([]*tree.Node, len(fit.Sharing))
	for group := range data.Groups {
		isGroup := tree.Apply2(tree.Equal, variable(columns-1), tree.Num(float64(group)))
		for i, p := range fit.Group(group).Parameters {
			term := tree.Join(tree.Multiply, isGroup, tree.Num(p.Value))
			switch {
			case fit.Sharing[i].Shared && group == 0:
				written[i], shared = tree.Param(len(shared), p.Name), append(shared, p)
			case group == 0:
				written[i] = term
			case !fit.Sharing[i].Shared:
				written[i] = tree.Join(tree.Add, written[i], term)
			}
		}
	}
	return root.Replace(func(n *tree.Node) *tree.Node {
		switch n.Op {
		case tree.Parameter:
			return written[n.Index]
		case tree.Variable:
			return variable(n.Index)
		}
		return nil
	}), shared, nil
}
