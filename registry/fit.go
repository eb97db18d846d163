package registry

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// Fit is the best member of a class on some data.
type Fit struct {
	// Formula is the fitted curve in the formula language, with no clauses, in terms of x (or x1, x2, …)
	// and the names in Parameters. For a sequence it is a description.
	Formula    string
	Parameters []Parameter
	Summary    Summary
	Warnings   []string // trouble with the fit, in the user's words
	Notes      []string // remarks that are not trouble, such as a shifted x
	Charges    []Charge // costs that are no part of any code, which Rank adds to them all

	// The rest is for curves alone.

	Curve Curve
	// Collapsed says that the fit may be a simpler class in disguise: it has slid to an edge of its own, as
	// a very wide Gaussian is a parabola, or it is exact. If the simpler class competes too, they share a row.
	Collapsed bool
	// Root is a square root of the parameters' covariance, one row a parameter: the covariance of
	// i and j is Root[i]·Root[j]. It has half the dynamic range of the covariance, which is what lets
	// bands be computed from it. It may be nil.
	Root [][]float64
	// Noise is the estimated standard deviation of a new y about the curve. With error bars it is that
	// of a point whose bar has the median size.
	Noise float64
	// Scatter is the noise that the curve was fitted under, or nil for constant noise. If it is set, Noise
	// is that of a typical row.
	Scatter *Scatter
	// Sharing has an entry for each of the formula's parameters, if the fit is to [Data.Groups].
	Sharing []Sharing
}

// Charge is a named cost in bits, such as the price of a class's name.
type Charge struct {
	Name string
	Bits float64
	Data bool // it counts among the bits for the data, and not those for the parameters
}

// NoiseID is the id of the noise model that the curve was fitted under.
func (f *Fit) NoiseID() string {
	if f.Scatter == nil {
		return ConstantNoise
	}
	return f.Scatter.Model.Info().ID
}

// Exact reports whether the fit is a curve that leaves nothing but rounding error.
func (f *Fit) Exact() bool {
	return f.Summary.Curve != nil && f.Summary.Curve.RSS < f.Summary.Curve.ScoredRSS()
}

// Parameter is a fitted or fixed value.
type Parameter struct {
	Name   string
	Value  float64
	StdErr float64 // NaN if the value is fixed or the data do not determine it
	Fixed  bool
}

// A Curve is a fitted function. Predict may be called from several goroutines.
type Curve interface {
	// Predict writes the curve's value at each row of x, which has one slice a column, to y. Unless
	// stderr is nil it also writes the standard error of each value. Where the curve is undefined,
	// the value is NaN.
	Predict(x [][]float64, y, stderr []float64)
}

// Values returns the fitted curve, within its Limits, at the rows of x, which has one slice a column.
func (f *Fit) Values(x [][]float64) []float64 {
	y := make([]float64, len(x[0]))
	f.Curve.Predict(x, y, nil)
	f.clamp(y)
	return y
}

// Correlations returns the matrix of correlations between the parameters, or nil if the fit has no Root.
// An entry is NaN where either parameter has no standard error.
func (f *Fit) Correlations() [][]float64 {
	var units, matrix [][]float64
	for i, row := range f.Root {
		scale := 1 / floats.Norm(row, 2)
		if math.IsNaN(f.Parameters[i].StdErr) {
			scale = math.NaN()
		}
		units = append(units, floats.ScaleTo(make([]float64, len(row)), scale, row))
	}
	for _, a := range units {
		row := make([]float64, len(units))
		for j, b := range units {
			row[j] = math.NaN()
			if len(a) > 0 {
				row[j] = max(-1, min(1, floats.Dot(a, b)))
			}
		}
		matrix = append(matrix, row)
	}
	return matrix
}
