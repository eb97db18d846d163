package scaling

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/pithfit/pith/registry"
)

const points = 48

// OfCurve solves x·∂f/∂x + Σ a·θ·∂f/∂θ = 0 and Σ b·θ·∂f/∂θ = f for the powers a and b, over some range of x. The model
// must give slopes in all its parameters, even those that were not fitted. It returns nil if no powers will do.
func OfCurve(model registry.Model, theta []float64, span registry.Interval) []Powers {
	if len(theta) == 0 || len(theta) > points/2 {
		return nil
	}
	c := curve{model, floats.Span(make([]float64, points+1), span.Low, span.High)[1:]}
	for i := range c.x { // crowded towards the low end, where a curve of doses does its work
		c.x[i] = span.Low + (c.x[i]-span.Low)*math.Pow(float64(i+1)/points, 3)
	}
	if powers := c.steadyPowers(c.offZero(theta)); powers != nil {
		return powers
	}
	return c.steadyPowers(theta) // a term that has no unit may have been switched off by its zero
}

type curve struct {
	model registry.Model
	x     []float64
}

func (c curve) at(theta []float64, stretch float64, slopes [][]float64) []float64 {
	y := make([]float64, points)
	c.model.Bind([][]float64{floats.ScaleTo(make([]float64, points), stretch, c.x)})(theta, 0, y, slopes)
	return y
}

func (c curve) withSlopes(theta []float64) (y []float64, slopes [][]float64) {
	slopes = slices.Collect(slices.Chunk(make([]float64, points*len(theta)), points))
	return c.at(theta, 1, slopes), slopes
}

// offZero moves each value that is all but 0 to where it has some effect, since 0 is the same in every unit.
func (c curve) offZero(theta []float64) []float64 {
	const negligible, some = 1e-4, 0.01 // of the curve
	y, slopes := c.withSlopes(theta)
	theta = slices.Clone(theta)
	for j, slope := range slopes {
		if reach := floats.Norm(y, 2) / floats.Norm(slope, 2); math.Abs(theta[j]) < negligible*reach && !math.IsInf(reach, 0) {
			theta[j] = math.Copysign(some*reach, theta[j])
		}
	}
	return theta
}

// steadyPowers leaves out any that change with the parameter's own value. The c of exp(c + b·x) is shifted by a change of
// unit, and only seems to be scaled as y is when it is 1.
func (c curve) steadyPowers(theta []float64) []Powers {
	const nudge, within = 1.01, 1e-3
	powers := c.powers(theta)
	for j, own := range powers {
		moved := slices.Clone(theta)
		moved[j] *= nudge
		if again := c.powers(moved); again != nil && math.Abs(again[j].X-own.X)+math.Abs(again[j].Y-own.Y) > within {
			powers[j] = unsettled()
		}
	}
	return powers
}

func (c curve) powers(theta []float64) []Powers {
	const step = 1e-6
	y, slopes := c.withSlopes(theta)
	byX := floats.SubTo(make([]float64, points), c.at(theta, 1-step, nil), c.at(theta, 1+step, nil))
	wanted, effects := mat.NewDense(points, 2, nil), mat.NewDense(points, len(theta), nil)
	wanted.SetCol(0, floats.ScaleTo(byX, 1/(2*step), byX))
	wanted.SetCol(1, y)
	for j, value := range theta {
		effects.SetCol(j, floats.ScaleTo(slopes[j], value, slopes[j]))
	}
	return solve(effects, wanted)
}
