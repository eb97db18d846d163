package registry

import (
	"math"

	"github.com/pithfit/pith/registry/student"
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
	Model Model // what gives Curve from Parameters; it may be nil
	// Collapsed says that the fit may be a simpler class in disguise: it has slid to an edge of its own, as
	// a very wide Gaussian is a parabola, or it is exact. If the simpler class competes too, they share a row.
	Collapsed bool
	// Root, which may be nil, is a covariance factor with a row for each parameter: that of i and j is Root[i]·Root[j].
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

// Theta lists the values of the parameters.
func (f *Fit) Theta() []float64 {
	theta := make([]float64, len(f.Parameters))
	for i, p := range f.Parameters {
		theta[i] = p.Value
	}
	return theta
}

// Values returns the fitted curve, within its Limits, at the rows of x, which has one slice a column.
func (f *Fit) Values(x [][]float64) []float64 {
	y := make([]float64, len(x[0]))
	f.Curve.Predict(x, y, nil)
	return f.clamp(y)
}

// Limits is the values that the fitted curve is kept within, wherever its formula may go beyond the data: a
// chance is from 0 to 1, and a mean count is never negative.
func (f *Fit) Limits() Interval {
	if f.Scatter == nil || !f.Scatter.Model.Info().Discrete {
		return Interval{math.Inf(-1), math.Inf(1)}
	}
	return f.Scatter.Noise.Range()
}

func (f *Fit) clamp(y []float64) []float64 {
	if limits := f.Limits(); limits != (Interval{math.Inf(-1), math.Inf(1)}) {
		for i, v := range y {
			y[i] = limits.Clamp(v)
		}
	}
	return y
}

// Bands is a curve with its pointwise 95% intervals, which need not be centred on it.
type Bands struct {
	Y          []float64
	Curve, New []Interval // where the true curve lies, and where a new observation does

	Confidence, Prediction []float64 // half the width of each
}

// Bands returns the fitted curve and its bands at the rows of x, if its class is the true one. A new row
// is taken to have the median error bar.
func (f *Fit) Bands(x [][]float64) Bands { return f.BandsWith(x, nil) }

// BandsWith is [Fit.Bands] for new rows that have these error bars, or the median one if they are nil.
func (f *Fit) BandsWith(x [][]float64, bars []float64) Bands {
	n, fitted := len(x[0]), float64(f.Summary.Curve.P)
	b, stderr := Bands{Y: make([]float64, n)}, make([]float64, n)
	f.Curve.Predict(x, b.Y, stderr)
	if s := f.Scatter; s != nil {
		b.Curve, b.New = s.Noise.Bands(s.Values, Forecast{x, b.Y, stderr, f.Curve, s.Rows - fitted, 1 / (1 - fitted/s.Rows), bars})
	} else {
		t := student.Reach(float64(f.Summary.Curve.N) - fitted)
		for i, y := range b.Y {
			deviation := f.Noise
			if bars != nil {
				deviation = f.Summary.Curve.Sigma() * bars[i]
			}
			own, both := t*stderr[i], t*math.Hypot(stderr[i], deviation)
			b.Curve, b.New = append(b.Curve, Interval{y - own, y + own}), append(b.New, Interval{y - both, y + both})
		}
	}
	for i := range f.clamp(b.Y) {
		b.Confidence = append(b.Confidence, (b.Curve[i].High-b.Curve[i].Low)/2)
		b.Prediction = append(b.Prediction, (b.New[i].High-b.New[i].Low)/2)
	}
	return b
}
