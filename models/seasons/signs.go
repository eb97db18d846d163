package seasons

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/pithfit/pith/registry"
)

// shows reports whether a cycle might pay for itself, from a few passes over rows in order. It looks at y less its
// line, where a slow cycle shows, and at its changes, where a quick one shows through any wandering.
func (c cycle) shows(data *registry.Data) bool {
	x, n := data.X[0], data.Len()
	places := make([]int, n)
	for i, value := range x {
		places[i] = c.steps.Place(value)
	}
	level, slope := stat.LinearRegression(x, data.Y, nil, false)
	residuals := floats.AddScaledTo(make([]float64, n), data.Y, -slope, x)
	floats.AddConst(-level, residuals)
	if c.differs(places, residuals) {
		return true
	}
	changes := floats.SubTo(make([]float64, n-1), residuals[1:], residuals[:n-1])
	floats.AddConst(-stat.Mean(changes, nil), changes)
	return c.differs(places[1:], changes)
}

// differs tests whether some values about 0 differ between the steps: in any way, or as one wave.
func (c cycle) differs(places []int, values []float64) bool {
	const chance = 0.02
	sums, counts := make([]float64, len(c.steps.Labels)), make([]float64, len(c.steps.Labels))
	for i, value := range values {
		sums[places[i]] += value
		counts[places[i]]++
	}
	var between, cos, sin float64
	for step, sum := range sums {
		angle := 2 * math.Pi * c.steps.Values[step] / c.steps.Period
		between, cos, sin = between+sum*sum/max(1, counts[step]), cos+sum*math.Cos(angle), sin+sum*math.Sin(angle)
	}
	n, total := float64(len(values)), floats.Dot(values, values)
	isRare := func(explained, terms float64) bool {
		free := n - terms - 1
		return free > 0 && explained > 0 &&
			(explained >= total || distuv.F{D1: terms, D2: free}.Survival(explained/terms/((total-explained)/free)) < chance)
	}
	return isRare(between, float64(len(sums)-1)) || isRare(2*(cos*cos+sin*sin)/n, 2)
}
