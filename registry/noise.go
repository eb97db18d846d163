package registry

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
)

// The ids that choose a noise model without naming a plug-in.
const (
	// AutoNoise leaves the choice to the bits.
	AutoNoise = "auto"
	// ConstantNoise is Gaussian, independent and of one size: what least squares assumes, and what every
	// other noise model is measured against.
	ConstantNoise = "constant"
)

// A NoiseModel is a way in which y may scatter about its curve. It knows no formula. Its methods, and those of
// its Noise, may be called from several goroutines. They are given valid curve data, in order of the first x.
type NoiseModel interface {
	// Info describes the model.
	Info() NoiseInfo
	// Suits reports, cheaply, whether the model should compete on data when the user names none.
	Suits(data *Data) Suitability
	// On returns the noise for some data. An error is shown to the user as the reason why it cannot apply,
	// and should name a row.
	On(data *Data) (Noise, error)
}

// NoiseInfo is the description of a noise model.
type NoiseInfo struct {
	ID    string // what --noise-model takes; a combination joins ids with +
	Name  string
	About string

	// Parameters names the values that are estimated, the scale included. Each costs ½ log n bits.
	Parameters []string
	// Price is the bits that it takes to name the model.
	Price float64

	Logarithmic bool // it is the logarithm of y that scatters evenly
	Discrete    bool // y is counted, not measured
	Remembers   bool // a row's noise depends on the row before
	Quasi       bool // the curve is fitted by a quasi-likelihood, so it is not quite the most likely
}

// Cost is the bits for the model's name and parameters, on some rows. Every code has already paid for one scale.
func (info NoiseInfo) Cost(rows int) float64 {
	return info.Price + float64(len(info.Parameters)-1)/2*math.Log2(float64(rows))
}

// Wanders reports whether the noise is measured and has memory, so that it can pass for a part of the curve.
func (info NoiseInfo) Wanders() bool { return info.Remembers && !info.Discrete }

// Suitability is how a noise model stands to some data, before any curve is fitted.
type Suitability int

// The degrees of suitability.
const (
	Unsuited  Suitability = iota // it competes only if it is named
	Plausible                    // it competes
	// Certain shuts out the models that are only Plausible. It is for data so coarse, such as yes or no,
	// that a density would claim more than all the probability that there is.
	Certain
)

// Noise is a noise model on some data. In its methods, curve has the fitted value at each row, and values
// has one number for each of the model's Parameters.
type Noise interface {
	// Range is the values that a curve may take. Whether it may take the ends is left to the likelihood.
	Range() Interval
	// Estimate returns the values that best suit a curve, and the natural logarithm of the exact likelihood
	// of y with them, which is −Inf if the curve is impossible. start is nil, or the values for a curve nearby.
	Estimate(curve, start []float64) (values []float64, logLikelihood float64)
	// Weigh sets out the least-squares problem whose solution is the next step towards the best curve.
	// The slices of into have their length already, but for Memory, which is nil at first.
	Weigh(curve, values []float64, into *Weights)
	// Bands returns the 95% intervals for the curve, and for a new y, at each row of a forecast.
	Bands(values []float64, forecast Forecast) (confidence, prediction []Interval)
	// Describe finishes the sentence "The noise …" in plain words.
	Describe(values []float64) string
}

// Weights turn a fit under some noise into least squares, near one curve.
type Weights struct {
	// Residual is how far the curve should move at each row. It is y − f, unless y is transformed.
	Residual []float64
	// Weight is 1 over the standard deviation of each Residual.
	Weight []float64
	// Memory, unless it is nil, is the correlation of each row's noise with that of the row before.
	Memory []float64
	// Loss is what the best curve makes least, in nats, or +Inf if this one is impossible. It is −ln of the
	// likelihood or quasi-likelihood, less anything that does not depend on the curve.
	Loss float64

	// Rows is how many rows the noise's scale was estimated from, or +Inf if the scale is known.
	Rows float64
	// Inflation is how many times greater the parameters' variances are than the weights alone make them.
	Inflation float64
	// Hidden is the further share by which each fitted parameter makes those variances look too small, because
	// it takes up noise of the very kind that they depend on. It is 0 for independent noise.
	Hidden float64
}

// Interval is the numbers from Low to High.
type Interval struct {
	Low, High float64
}

// Holds reports whether v lies in the interval, ends included.
func (i Interval) Holds(v float64) bool { return i.Low <= v && v <= i.High }

// Empty reports whether the interval has no width.
func (i Interval) Empty() bool { return !(i.Low < i.High) }

// Clamp returns the number in the interval that is nearest to v.
func (i Interval) Clamp(v float64) float64 { return max(i.Low, min(i.High, v)) }

// Scatter is the noise that a fit found about its curve.
type Scatter struct {
	Model         NoiseModel
	Noise         Noise     // the model on the data, in order of x
	Values        []float64 // one for each of the model's Parameters
	LogLikelihood float64   // the natural logarithm of the exact likelihood of y
	Rows          float64   // how many rows the noise's scale was estimated from, or +Inf if the scale is known
	Squares       float64   // Σ(y − f)², with each row over its error bar; the fit's Summary is of whitened rows
}

// Forecast is a fitted curve at some rows that need not be the data's.
type Forecast struct {
	X         [][]float64
	Y, StdErr []float64
	Curve     Curve
	// Freedom is the degrees of freedom of the noise's scale, or +Inf if it is known.
	Freedom float64
	// Inflation corrects the noise's most likely variance for the parameters that were fitted.
	Inflation float64
	// Bars is the error bar of each new row. If it is nil, they have the median one.
	Bars []float64
}

// A Flagger is a Noise that can tell outliers from the other rows.
type Flagger interface {
	// Outliers lists, in ascending order, the rows that are more likely outliers than not.
	Outliers(curve, values []float64) []int
	// WeighOrdinary is Weigh as it would be if no row could be an outlier.
	WeighOrdinary(curve, values []float64, into *Weights)
}

// A Simulator is a NoiseModel that can make data.
type Simulator interface {
	// Draw returns a y for each row of clean, whose own Y is the curve. size is the standard deviation of
	// ordinary noise: as a share of y if the noise is relative, and unused if the curve decides it.
	Draw(random *rand.Rand, clean *Data, size float64) ([]float64, error)
}

// A Refitter is a Curve that is fitted again under a noise model in a way of its own, and not by [Registry.Refit].
type Refitter interface {
	// Refit returns the most likely fit, with its Scatter, to any data in order of x, starting from this curve. If it
	// has no Charges, it keeps those of the fit that it started from. [errors.ErrUnsupported] declines the work.
	Refit(ctx context.Context, data *Data, model NoiseModel) (*Fit, error)
}

// AddNoiseModels registers noise models. It stops at the first whose id is empty or taken.
func (r *Registry) AddNoiseModels(models ...NoiseModel) error {
	for _, model := range models {
		id := model.Info().ID
		if _, err := r.NoiseModel(id); id == "" || id == AutoNoise || err == nil {
			return fmt.Errorf("the noise model id %q is empty or taken", id)
		}
		r.noises = append(r.noises, model)
	}
	return nil
}

// NoiseModels returns the registered noise models, in the order added.
func (r *Registry) NoiseModels() []NoiseModel { return slices.Clone(r.noises) }

// NoiseModel finds a noise model by id, in any letter case and with or without hyphens. The error lists the
// choices.
func (r *Registry) NoiseModel(id string) (NoiseModel, error) {
	plain := func(id string) string { return strings.ToLower(strings.ReplaceAll(id, "-", "")) }
	ids := []string{AutoNoise}
	for _, model := range r.noises {
		if plain(model.Info().ID) == plain(id) {
			return model, nil
		}
		ids = append(ids, model.Info().ID)
	}
	return nil, fmt.Errorf("there is no noise model %q; the choices are %s", id, strings.Join(ids, ", "))
}
