package odr_test

import (
	"math"
	"testing"

	"github.com/pithfit/pith/registry/odr"
)

func curveOf(f func(float64) float64) odr.Curve {
	return func(x, y []float64) {
		for i, v := range x {
			y[i] = f(v)
		}
	}
}

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) < 1e-5) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestFeetOnALineAreYorks(t *testing.T) {
	const level, slope = 1, 2
	rows := odr.Rows{X: []float64{0, 3, 5}, Y: []float64{4, 2, 12}, SigmaX: []float64{0.5, 2, 0}, SigmaY: []float64{1, 0.3, 2}}
	feet, squares := rows.Feet(curveOf(func(x float64) float64 { return level + slope*x })), 0.0
	for i, x := range rows.X {
		residual, across := rows.Y[i]-level-slope*x, rows.SigmaX[i]*rows.SigmaX[i]
		variance := rows.SigmaY[i]*rows.SigmaY[i] + slope*slope*across
		squares += residual * residual / variance
		near(t, "the foot", feet.X[i], x+slope*across*residual/variance)
		near(t, "the shift", feet.Shift[i], 0)
	}
	near(t, "the sum of squares", feet.Squares, squares)
}

func TestAFootOnACircleLiesOnTheRowsRadius(t *testing.T) {
	rows := odr.Rows{X: []float64{3.6, -1.5}, Y: []float64{4.8, 2}, SigmaX: []float64{1, 1}, SigmaY: []float64{1, 1}}
	feet := rows.Feet(curveOf(func(x float64) float64 { return math.Sqrt(25 - x*x) }))
	near(t, "the foot from outside", feet.X[0], 3)
	near(t, "the foot from inside", feet.X[1], -3)
	near(t, "the sum of squares", feet.Squares, 1+2.5*2.5)
}
