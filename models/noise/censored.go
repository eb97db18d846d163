package noise

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/censor"
)

// independent is a noise whose likelihood is a product over the rows, so that it can take limits.
type independent interface {
	registry.Noise
	// terms returns each row's part in the likelihood, under some values.
	terms(values []float64) func(row int, f float64, side censor.Side) term
	// span is where one of the values may lie, given the others.
	span(values []float64, which int) registry.Interval
}

// withLimits returns a noise as it is or, if some of the rows are limits, with the censored likelihood.
func withLimits(data *registry.Data, noise registry.Noise) registry.Noise {
	inner, ok := noise.(independent)
	if !ok || !censor.Any(data) {
		return noise
	}
	c := censored{inner, data.Y, censor.Sides(data), censor.Without(data).Len()}
	if flagger, ok := noise.(registry.Flagger); ok {
		return flaggingCensored{c, flagger}
	}
	return c
}

// censored is a [censor.Noise]. Its range, bands and description are those of the noise within.
type censored struct {
	independent
	y        []float64
	sides    []censor.Side
	measured int
}

func (c censored) Measured() int { return c.measured }

func (c censored) logLikelihood(curve, values []float64) float64 {
	sum, termAt := 0.0, c.terms(values)
	for row, f := range curve {
		sum += termAt(row, f, c.sides[row]).logLikelihood
	}
	if math.IsNaN(sum) {
		return impossible()
	}
	return sum
}

// obeys reports whether a row is a limit that the curve is past too.
func (c censored) obeys(curve []float64, row int) bool {
	return c.sides[row].Direction()*(curve[row]-c.y[row]) > 0
}

// Estimate climbs in each value in turn. With no start, it sets out from what the measured rows and the broken
// limits suggest.
func (c censored) Estimate(curve, start []float64) ([]float64, float64) {
	const settled = 1e-5
	values, sweeps := slices.Clone(start), 2
	if start == nil {
		nearest := slices.Clone(curve)
		for row := range nearest {
			if c.obeys(curve, row) {
				nearest[row] = c.y[row]
			}
		}
		var possible float64
		if values, possible = c.independent.Estimate(nearest, nil); values == nil && possible == impossible() {
			return nil, possible
		}
		sweeps = 6
	}
	best := c.logLikelihood(curve, values)
	for ; sweeps > 0 && best > impossible(); sweeps-- {
		for which := range values {
			a := c.axis(values, which)
			along := func(place float64) float64 {
				values[which] = a.value(place)
				return c.logLikelihood(curve, values)
			}
			values[which] = a.value(climb(along, a.place, a.within, 1))
		}
		before := best
		if best = c.logLikelihood(curve, values); len(values) <= 1 || best < before+settled {
			break
		}
	}
	return values, best
}

// axis is the scale on which one of a noise's values is moved: that of its logarithm, if it must be positive.
type axis struct {
	place  float64
	within registry.Interval
	value  func(place float64) float64
}

func (c censored) axis(values []float64, which int) axis {
	span := c.span(values, which)
	if span.Low > 0 {
		return axis{math.Log(values[which]), registry.Interval{Low: math.Log(span.Low), High: math.Log(span.High)}, math.Exp}
	}
	return axis{values[which], span, func(place float64) float64 { return place }}
}

// Weigh gives Newton's step for each row. Only the measured rows count towards the freedom of the noise's size.
func (c censored) Weigh(curve, values []float64, into *registry.Weights) {
	termAt, doubt := c.terms(values), 0.0
	into.Loss = 0
	for row, f := range curve {
		t := termAt(row, f, c.sides[row])
		into.Residual[row], into.Weight[row] = t.score/t.information, math.Sqrt(t.information)
		into.Loss, doubt = into.Loss-t.logLikelihood, doubt+t.doubt
	}
	if math.IsNaN(into.Loss) {
		into.Loss = math.Inf(1)
	}
	into.Rows, into.Inflation = float64(c.measured-(len(values)-1)), 1/max(0.5, 1-doubt/float64(max(1, c.measured)))
	if len(values) == 0 {
		into.Rows = math.Inf(1)
	}
}

// Complete draws Dunn and Smyth's randomised quantile residuals.
func (c censored) Complete(curve, values []float64, into *registry.Weights) {
	const leastChance = 1e-300
	c.independent.Weigh(curve, values, into)
	termAt, random := c.terms(values), rand.New(rand.NewPCG(1, 1))
	for row, side := range c.sides {
		if side != censor.Measured {
			chance := math.Exp(termAt(row, curve[row], side).logLikelihood) * random.Float64()
			into.Residual[row] = -side.Direction() * distuv.UnitNormal.Quantile(max(leastChance, chance)) / into.Weight[row]
		}
	}
}

// Coupling takes the observed information by differences. Values at an end of their span count as known.
func (c censored) Coupling(curve, values []float64) (columns [][]float64) {
	const step = 1e-3
	var free []int
	var axes []axis
	for which := range values {
		if a := c.axis(values, which); a.within.Holds(a.place-step) && a.within.Holds(a.place+step) {
			free, axes = append(free, which), append(axes, a)
		}
	}
	if free == nil {
		return nil
	}
	moved := func(by []float64) []float64 {
		there := slices.Clone(values)
		for k, a := range axes {
			there[free[k]] = a.value(a.place + by[k])
		}
		return there
	}
	var information mat.SymDense
	loss := func(by []float64) float64 { return -c.logLikelihood(curve, moved(by)) }
	fd.Hessian(&information, loss, make([]float64, len(free)), &fd.Settings{Formula: fd.Central, Step: step})
	var factor mat.Cholesky
	if !factor.Factorize(&information) {
		return nil
	}
	for k := range free {
		by, column := make([]float64, len(free)), make([]float64, len(curve))
		for _, by[k] = range [2]float64{-step, step} {
			termAt := c.terms(moved(by))
			for row, f := range curve {
				column[row] += termAt(row, f, c.sides[row]).score / (2 * by[k])
			}
		}
		for j, earlier := range columns {
			floats.AddScaled(column, -factor.RawU().At(j, k), earlier)
		}
		columns = append(columns, floats.ScaleTo(column, 1/factor.RawU().At(k, k), column))
	}
	return columns
}

type flaggingCensored struct {
	censored
	registry.Flagger
}

// Outliers leaves out the limits that the curve obeys, however far from them it is.
func (c flaggingCensored) Outliers(curve, values []float64) []int {
	return slices.DeleteFunc(c.Flagger.Outliers(curve, values), func(row int) bool { return c.obeys(curve, row) })
}
