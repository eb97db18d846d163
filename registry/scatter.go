package registry

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Scatter is the noise that a fit found about its curve.
type Scatter struct {
	Model NoiseModel
	Noise Noise // the model on the data, in order of x
	// Values has one number for each of the model's Parameters.
	Values []float64
	// LogLikelihood is the natural logarithm of the exact likelihood of y.
	LogLikelihood float64
	// Rows is how many rows the noise's scale was estimated from, or +Inf if the scale is known.
	Rows float64
	// Squares is Σ(y − f)², with each row over its error bar. The fit's Summary is of whitened rows instead.
	Squares float64
}

// NoiseOn returns a model's noise on data in any order, making it once however many fits ask.
func NoiseOn(data *Data, model NoiseModel) (Noise, error) {
	type key struct{ id string }
	type made struct {
		noise Noise
		err   error
	}
	ordered, _ := data.InOrder()
	once := Shared(ordered, key{model.Info().ID}, func() made {
		noise, err := guarded(func() (Noise, error) { return model.On(ordered) })
		return made{noise, err}
	})
	return once.noise, once.err
}

// NewWeights makes room for the weights of some rows.
func NewWeights(rows int) *Weights {
	return &Weights{Residual: make([]float64, rows), Weight: make([]float64, rows)}
}

// Weigh returns the weights at a curve, which has a value for each row of the data in order of x.
func (s *Scatter) Weigh(curve []float64) *Weights {
	weights := NewWeights(len(curve))
	s.Noise.Weigh(curve, s.Values, weights)
	return weights
}

// Weigh returns the weights of a fit that has a Scatter, for the rows of some data in order of x.
func (f *Fit) Weigh(data *Data) (*Weights, error) {
	ordered, _ := data.InOrder()
	noise, err := NoiseOn(ordered, f.Scatter.Model)
	if err != nil {
		return nil, err
	}
	weights := NewWeights(data.Len())
	noise.Weigh(f.Values(ordered.X), f.Scatter.Values, weights)
	return weights, nil
}

// Outliers lists the rows that a fit takes for outliers, counting the rows of its data in order of x.
func (f *Fit) Outliers(data *Data) []int {
	if f.Scatter == nil {
		return nil
	}
	flagger, ok := f.Scatter.Noise.(Flagger)
	if !ok {
		return nil
	}
	type key struct{ fit *Fit }
	return Shared(data, key{f}, func() []int {
		ordered, _ := data.InOrder()
		return flagger.Outliers(f.Values(ordered.X), f.Scatter.Values)
	})
}

// Whiten changes some values for the rows that begin at from, so that the noise in them would be independent
// and of size 1. before is the value for the row before them. It returns the value for the last, as it was.
func (w *Weights) Whiten(values []float64, from int, before float64) (last float64) {
	if w.Memory == nil {
		last = values[len(values)-1]
		for i, weight := range w.Weight[from : from+len(values)] {
			values[i] *= weight
		}
		return last
	}
	for i, value := range values {
		row := from + i
		values[i] = value * w.Weight[row]
		if memory := w.Memory[row]; memory != 0 {
			values[i] = (values[i] - memory*before*w.Weight[row-1]) / math.Sqrt((1-memory)*(1+memory))
		}
		before = value
	}
	return before
}

// Working returns data on which ordinary least squares, near the curve that was weighed, does what the noise
// would. Any memory of the noise is left out.
func (w *Weights) Working(data *Data, curve []float64) *Data {
	working := data.WithY(make([]float64, len(curve)), make([]float64, len(curve)))
	for i, f := range curve {
		working.Y[i], working.Sigma[i] = f+w.Residual[i], 1/w.Weight[i]
	}
	return working
}

// charges turn the length that a code gives to whitened rows into that of y itself.
func (s *Scatter) charges(data *Data, summary *CurveSummary) []Charge {
	n, info := float64(summary.N), s.Model.Info()
	gaussian := n / 2 * math.Log2(2*math.Pi*math.E*summary.ScoredRSS()/n)
	// No code counts the error bars' own sizes.
	exact := -(s.LogLikelihood + data.LogSigma()) / math.Ln2
	return []Charge{
		{Name: "shape of the noise", Bits: exact - gaussian, Data: true},
		{Name: "parameters of the noise", Bits: info.Cost(summary.N) - info.Price},
		{Name: "name of the noise", Bits: info.Price},
	}
}

// Variance is the expected square of a whitened residual, as standard errors should take it, once some
// parameters have been fitted.
func (w *Weights) Variance(parameters int) float64 {
	const mostHidden = 1 // the correction is of first order
	fitted := float64(parameters)
	return w.Inflation * (1 + min(fitted*w.Hidden, mostHidden)) / (1 - fitted/w.Rows)
}

// Reach is the longest that y could be once it is whitened. A constant as great as the greatest y bounds that,
// and so does the greatest whitened y. The second is the tighter where the weights are uneven.
func (w *Weights) Reach(y []float64) float64 {
	n := len(y)
	column := slices.Repeat([]float64{1}, n)
	w.Whiten(column, 0, 0)
	constant := floats.Norm(y, math.Inf(1)) * floats.Norm(column, 2)
	copy(column, y)
	w.Whiten(column, 0, 0)
	return cmp.Or(min(constant, math.Sqrt(float64(n))*floats.Norm(column, math.Inf(1))), 1)
}
