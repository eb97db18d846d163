package contest

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/pithfit/pith/registry"
)

// Contender is a curve that the data allow, with its weight in an average over curves.
type Contender struct {
	*registry.Candidate
	Rank   int // of its row
	Weight float64
}

// AllowedBits is how far behind a curve may be and still count. Its weight is then under 1% of the winner's.
const AllowedBits = 14

// Contenders lists the curves that the data allow, the winner first. A row weighs 2^(−bits/2): the shortest code
// prefers a curve that is too simple to be unbiased, so its own weights would leave the truth outside too often.
// Curves that agree only at the data share their row's weight.
func Contenders(standings registry.Standings) (contenders []Contender) {
	for _, row := range standings.Rows {
		if row.Behind >= AllowedBits || row.Fit.Curve == nil && row.Fit.Model == nil {
			break
		}
		// Nothing is left for more parameters to explain once a fit is exact.
		if winner := standings.Rows[0].Fit; winner.Exact() && row.Fit.Summary.FreeParameters() > winner.Summary.FreeParameters() {
			continue
		}
		weight := math.Exp2(-row.Behind/2) / float64(1+len(row.Alike))
		for _, curve := range append([]*registry.Candidate{row.Candidate}, row.Alike...) {
			contenders = append(contenders, Contender{curve, row.Rank, weight})
		}
	}
	return contenders
}

// Component is what one curve says of a number: its value, and its 95% interval if that curve is the true one.
// It stands for a normal distribution with a width of its own on each side.
type Component struct {
	Value float64
	registry.Interval
	Weight float64
}

const (
	tail     = 0.025
	critical = 1.959963984540054 // the normal's quantile at 1 − tail
	// openTail is the chance beyond any finite end on a side that is open. It lies between the tail and a half,
	// and this is their geometric mean.
	openTail = 0.11
)

// Average widens one curve's interval until it holds the middle 95% of the mixture of that curve and its rivals.
// Every rival must have a finite value. A rival's end that is NaN counts as open, and one of own's stays NaN.
func Average(own Component, rivals []Component) registry.Interval {
	return registry.Interval{Low: -upperEnd(own, rivals, -1), High: upperEnd(own, rivals, 1)}
}

// times is the component of the number times a sign.
func (c Component) times(sign float64) Component {
	if sign < 0 {
		c.Value, c.Low, c.High = -c.Value, -c.High, -c.Low
	}
	return c
}

// above is the weight of the component that lies above a point, and its density there.
func (c Component) above(point float64) (weight, density float64) {
	reach, open := c.High-c.Value, openTail
	if point < c.Value {
		reach, open = c.Value-c.Low, 1-openTail
	}
	switch {
	case math.IsNaN(c.Value):
		return 0, 0
	case math.IsNaN(reach) || math.IsInf(reach, 0):
		return c.Weight * open, 0
	case reach <= 0 && point < c.Value:
		return c.Weight, 0
	case reach <= 0:
		return 0, 0
	}
	z := critical * (point - c.Value) / reach
	return c.Weight * math.Erfc(z/math.Sqrt2) / 2, c.Weight * distuv.UnitNormal.Prob(z) * critical / reach
}

// furthest is a point above which the component has no weight, but for that of an open side.
func (c Component) furthest() float64 {
	const reaches = 4
	switch {
	case math.IsNaN(c.Value):
		return c.High
	case c.High < math.Inf(1):
		return c.Value + reaches*(c.High-c.Value)
	}
	return c.Value
}

// upperEnd is that of the number times a sign. It is found by Newton's method on the logarithm of the tail, with
// bisection wherever that strays.
func upperEnd(own Component, rivals []Component, sign float64) float64 {
	const mostSteps, tolerance = 200, 1e-4
	own = own.times(sign)
	low, high, allowed := own.High, own.furthest(), tail*own.Weight
	for _, rival := range rivals {
		high, allowed = max(high, rival.times(sign).furthest()), allowed+tail*rival.Weight
	}
	above := func(point float64) (weight, density float64) {
		weight, density = own.above(point)
		for _, rival := range rivals {
			w, d := rival.times(sign).above(point)
			weight, density = weight+w, density+d
		}
		return weight, density
	}
	point := low
	weight, density := above(point)
	if !(low < math.Inf(1)) || weight <= allowed*(1+tolerance) {
		return low
	}
	if beyondAll, _ := above(math.MaxFloat64); beyondAll >= allowed {
		return math.Inf(1)
	}
	for range mostSteps {
		point += math.Log(weight/allowed) * weight / density
		if !(low < point && point < high) {
			point = low/2 + high/2
		}
		weight, density = above(point)
		switch {
		case math.Abs(weight-allowed) <= tolerance*allowed:
			return point
		case point == low || point == high:
			return high
		case weight > allowed:
			low = point
		default:
			high = point
		}
	}
	return high
}
