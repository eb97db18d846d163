package registry

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// Bands is a curve with its pointwise 95% bands.
type Bands struct {
	Y []float64
	// Confidence and Prediction are half the widths of the intervals, which need not be centred on Y.
	Confidence, Prediction []float64

	Curve []Interval // where the true curve lies
	New   []Interval // where a new observation lies
}

// Bands returns the fitted curve and its bands at the rows of x, under the fit's own noise.
func (f *Fit) Bands(x [][]float64) Bands {
	n := len(x[0])
	forecast := Forecast{X: x, Y: make([]float64, n), StdErr: make([]float64, n), Curve: f.Curve}
	f.Curve.Predict(x, forecast.Y, forecast.StdErr)
	if f.Scatter == nil {
		return f.evenBands(forecast)
	}
	fitted := float64(f.Summary.Curve.P)
	forecast.Freedom, forecast.Inflation = f.Scatter.Rows-fitted, 1/(1-fitted/f.Scatter.Rows)
	b := Bands{Y: forecast.Y, Confidence: make([]float64, n), Prediction: make([]float64, n)}
	b.Curve, b.New = f.Scatter.Noise.Bands(f.Scatter.Values, forecast)
	f.clamp(b.Y)
	for i := range n {
		b.Confidence[i] = (b.Curve[i].High - b.Curve[i].Low) / 2
		b.Prediction[i] = (b.New[i].High - b.New[i].Low) / 2
	}
	return b
}

// evenBands are those of constant noise.
func (f *Fit) evenBands(forecast Forecast) Bands {
	summary := f.Summary.Curve
	t := distuv.StudentsT{Sigma: 1, Nu: float64(summary.N - summary.P)}.Quantile(0.975)
	n := len(forecast.Y)
	b := Bands{Y: forecast.Y, Confidence: make([]float64, n), Prediction: make([]float64, n)}
	b.Curve, b.New = make([]Interval, n), make([]Interval, n)
	for i, y := range forecast.Y {
		b.Confidence[i], b.Prediction[i] = t*forecast.StdErr[i], t*math.Hypot(forecast.StdErr[i], f.Noise)
		b.Curve[i] = Interval{y - b.Confidence[i], y + b.Confidence[i]}
		b.New[i] = Interval{y - b.Prediction[i], y + b.Prediction[i]}
	}
	return b
}

// Limits is the values that the fitted curve is kept within, wherever its formula may go beyond the data: a
// chance is from 0 to 1, and a mean count is never negative.
func (f *Fit) Limits() Interval {
	if f.Scatter == nil || !f.Scatter.Model.Info().Discrete {
		return Interval{math.Inf(-1), math.Inf(1)}
	}
	return f.Scatter.Noise.Range()
}

func (f *Fit) clamp(y []float64) {
	if limits := f.Limits(); !math.IsInf(limits.Low, -1) || !math.IsInf(limits.High, 1) {
		for i, v := range y {
			y[i] = limits.Clamp(v)
		}
	}
}
