package answer

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/pithfit/pith/models/answer/quantity"
	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry/lazy"
	"github.com/pithfit/pith/registry/series"
)

// Dimension is the powers of x's unit and of y's that a number is measured in. Both are 0 for a pure number, and for one
// whose unit is no whole power of those.
type Dimension struct{ X, Y int }

func dimensionOf(x, y float64) Dimension {
	const whole, most = 1e-3, 9
	if !(math.Abs(x-math.Round(x)) < whole && math.Abs(y-math.Round(y)) < whole && math.Abs(x)+math.Abs(y) <= most) {
		return Dimension{}
	}
	return Dimension{int(math.Round(x)), int(math.Round(y))}
}

var numeral = lazy.Regexp(`(?:^|[^\pL\d_.])(\d*\.?\d+(?:[eE][-+]?\d+)?)`)

// converts reports whether a text that the user typed has a number, such as 60 or 1e3, that may be a change of unit.
// Those of mathematics, from 1/3 to 2π, are taken not to be.
func converts(text string) bool {
	text, _, _ = strings.Cut(text, ";")
	return slices.ContainsFunc(numeral().FindAllStringSubmatch(text, -1), func(match []string) bool {
		value, _ := strconv.ParseFloat(match[1], 64)
		return value != 0 && (value < 0.3 || value > 6.5)
	})
}

// powers finds by what power of a change in x's unit, and in y's, each parameter must change if the curve is to stay the
// same: x·∂f/∂x + Σ a·θ·∂f/∂θ = 0, and Σ b·θ·∂f/∂θ = f. It returns nil if no powers do that, or many would.
func (f *Fit) powers() [][2]float64 {
	const points, step, exact = 48, 1e-6, 1e-5
	g := f.groups[0]
	if g.grid == nil || g.model == nil || len(f.data.Predictors()) != 1 || series.Has(f.data) || len(g.places) == 0 || len(g.places) > points/2 {
		return nil
	}
	if f.info.Family == formula.Family && converts(f.info.Formula) {
		return nil
	}
	theta, span := g.values(f.theta), g.grid().Range()
	x := floats.Span(make([]float64, points+1), span.Low, span.High)[1:]
	for i := range x { // crowded towards the low end, where a curve of doses does its work
		x[i] = span.Low + (x[i]-span.Low)*math.Pow(float64(i+1)/points, 3)
	}
	at := func(stretch float64, slopes [][]float64) []float64 {
		y := make([]float64, points)
		g.model.Bind([][]float64{floats.ScaleTo(make([]float64, points), stretch, x)})(theta, 0, y, slopes)
		return y
	}
	slopes := make([][]float64, len(theta))
	for j := range slopes {
		slopes[j] = make([]float64, points)
	}
	wanted, effects := mat.NewDense(points, 2, nil), mat.NewDense(points+len(theta), len(theta), nil)
	wanted.SetCol(0, floats.ScaleTo(make([]float64, points), 1/(2*step), floats.SubTo(make([]float64, points), at(1-step, nil), at(1+step, nil))))
	wanted.SetCol(1, at(1, slopes))
	size := mat.Norm(wanted, 2)
	for j, value := range theta {
		column := append(floats.ScaleTo(slopes[j], value, slopes[j]), make([]float64, len(theta))...)
		if value == 0 { // any power would do
			column[points+j] = size
		}
		effects.SetCol(j, column)
	}
	wanted = wanted.Grow(len(theta), 0).(*mat.Dense)
	var solved, miss mat.Dense
	if !vector.Finite(effects.RawMatrix().Data) || !vector.IsFinite(size) || mat.Cond(effects, 2) > 1/exact || solved.Solve(effects, wanted) != nil {
		return nil
	}
	miss.Mul(effects, &solved)
	if miss.Sub(&miss, wanted); !(mat.Norm(&miss, 2) <= exact*exact*100*size) {
		return nil
	}
	powers := make([][2]float64, len(f.theta))
	for _, own := range f.groups {
		for j, place := range own.places {
			powers[place] = [2]float64(solved.RawRowView(j))
		}
	}
	return powers
}

// dimension is that of a bound quantity. name is that of the function that it is, if it is just one.
func (b *binding) dimension(name string) Dimension {
	switch {
	case b.estimate.IsX:
		return Dimension{X: 1}
	case name == quantity.YAt || name == quantity.YMax || name == quantity.YMin:
		return Dimension{Y: 1}
	case b.laws != nil && (name == quantity.Mean || name == quantity.SD || quantity.IsQuantile(name)):
		return Dimension{Y: 1}
	case b.estimate.OfCurve || b.converts || b.dimensions() == nil:
		return Dimension{}
	}
	var x, y float64
	gradient := make([]float64, len(b.theta))
	value := b.function.At(b.theta, gradient)
	for _, place := range b.function.Places {
		share := b.theta[place] * gradient[place] / value
		x, y = x+share*b.dimensions()[place][0], y+share*b.dimensions()[place][1]
	}
	return dimensionOf(x, y)
}
