package answer

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/pithfit/pith/models/answer/feature"
	"github.com/pithfit/pith/models/answer/profile"
	"github.com/pithfit/pith/models/answer/quantity"
)

// feature binds a call of one of the quantity functions.
func (b *binding) feature(o quantity.Operand, in scope) (term, error) {
	b.readsCurve = true
	var arguments []term
	for column, e := range o.Arguments {
		if labels := b.data.XAxes.Of(column).Labels; labels != nil && o.Name == quantity.YAt && in.track == nil {
			place := slices.Index(labels, strings.TrimSpace(e.Text))
			if place < 0 {
				return nil, fmt.Errorf("y_at takes a label in place of %s, one of %s", e.Text, listed(labels))
			}
			arguments = append(arguments, constant(float64(place)))
			continue
		}
		argument, err := b.expression(e, in)
		if err != nil {
			return nil, err
		}
		arguments = append(arguments, argument)
	}
	if in.ofCurve && o.Name == quantity.Area { // it is dear to work out, and linear in the curve
		b.function.Effort = profile.NoWalk
	}
	g, columns := in.group, len(b.data.Predictors())
	for parameter := range g.places {
		b.uses(in, parameter)
	}
	if isPoint := o.Name == quantity.YAt && len(arguments) > 1; in.track != nil && !isPoint {
		var err error
		if g, err = b.along(in); err != nil {
			return nil, err
		}
		columns = 1
	}
	fitted, _ := evaluateAll(arguments, b.theta)
	isFactor := b.data.XAxes.Of(0).Labels != nil
	switch function, _ := quantity.FunctionNamed(o.Name); {
	case fitted == nil:
		return nil, fmt.Errorf("a value given to %s does not exist at the fitted parameters", o.Name)
	case function.OfSample && b.laws == nil:
		return nil, fmt.Errorf("%s is for the distribution of a sample, and these data are a curve", o.Name)
	case function.OfSample:
		return b.statistic(o.Name, arguments, in)
	case b.laws != nil:
		return nil, fmt.Errorf("%s is for a curve, and these data are a sample, which has %s", o.Name, quantity.Names(true))
	case o.Name == quantity.YAt && len(arguments) != columns:
		return nil, fmt.Errorf("y_at takes one value for each x column, and the data have %d", columns)
	case (columns > 1 || isFactor) && o.Name == quantity.YAt:
		return g.surfaceAt(arguments), nil
	case columns == 1 && isFactor:
		return nil, fmt.Errorf("%s is for a curve, and x is labels", o.Name)
	case columns > 1:
		return nil, fmt.Errorf("%s is for a curve of one x, and the data have %d", o.Name, columns)
	}
	read, err := choosing{g.grid(), g.fit, g.curveAt(b.theta), fitted, b.estimate.AddNote, b.jumps}.reader(o.Name)
	if err != nil {
		return nil, err
	}
	return func(theta []float64) (float64, func(float64, []float64)) {
		values, pulls := evaluateAll(arguments, theta)
		if values == nil {
			return math.NaN(), nil
		}
		r := read(g.curveAt(theta), values)
		return r.value, func(factor float64, gradient []float64) {
			g.addSlopes(gradient, theta, [][]float64{r.rule.X}, r.rule.Weight, factor)
			for i, by := range r.by {
				pulls[i](factor*by, gradient)
			}
		}
	}, nil
}

// evaluateAll returns nil if any of the terms has no value.
func evaluateAll(terms []term, theta []float64) (values []float64, pulls []func(float64, []float64)) {
	values, pulls = make([]float64, len(terms)), make([]func(float64, []float64), len(terms))
	for i, t := range terms {
		if values[i], pulls[i] = t(theta); math.IsNaN(values[i]) {
			return nil, nil
		}
	}
	return values, pulls
}

// surfaceAt is the value of a curve of several x.
func (g *group) surfaceAt(arguments []term) term {
	return func(theta []float64) (float64, func(float64, []float64)) {
		values, pulls := evaluateAll(arguments, theta)
		if values == nil {
			return math.NaN(), nil
		}
		x := slices.Collect(slices.Chunk(values, 1))
		along := func(column int) feature.Curve {
			return func(at, y []float64) {
				moved := make([][]float64, len(x))
				for j, v := range values {
					moved[j] = slices.Repeat([]float64{v}, len(at))
				}
				moved[column] = at
				g.evaluate(g.values(theta), moved, y, nil)
			}
		}
		return along(0).At(values[0]), func(factor float64, gradient []float64) {
			g.addSlopes(gradient, theta, x, []float64{1}, factor)
			for j, pull := range pulls { // a label has no slope, and being a constant takes none
				pull(factor*feature.Grid{values[j]}.Slope(along(j), values[j]).Of(along(j)), gradient)
			}
		}
	}
}
