// Package scatter asks a noise about rows: how they are weighted, which are outliers, and what least squares must
// be given to do the noise's work.
package scatter

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/censor"
	"github.com/pithfit/pith/registry/odr"
	"github.com/pithfit/pith/registry/series"
)

// On returns a model's noise on data in any order, making it once however many fits ask.
func On(data *registry.Data, model registry.NoiseModel) (registry.Noise, error) {
	type key struct{ id string }
	type made struct {
		noise registry.Noise
		err   error
	}
	ordered, _ := data.InOrder()
	once := registry.Shared(ordered, key{model.Info().ID}, func() (m made) {
		defer func() {
			if cause := recover(); cause != nil {
				m.err = fmt.Errorf("failed unexpectedly: %v", cause)
			}
		}()
		m.noise, m.err = model.On(ordered)
		if _, takes := m.noise.(censor.Noise); m.err == nil && !takes && censor.Any(ordered) {
			m.noise, m.err = nil, errors.New("it cannot take rows that are only known to be past a limit")
		}
		if _, takes := m.noise.(odr.Noise); m.err == nil && !takes && odr.Bars(ordered) != nil {
			m.noise, m.err = nil, errors.New("it cannot allow for errors in x")
		}
		return m
	})
	return once.noise, once.err
}

// Parameters names the values of a noise on some data. A name such as sigma[series] stands for one in each series.
func Parameters(info registry.NoiseInfo, data *registry.Data) (names []string) {
	for _, name := range info.Parameters {
		plain, inEach := strings.CutSuffix(name, registry.InGroup("", series.Heading))
		if !inEach {
			names = append(names, name)
			continue
		}
		for _, own := range series.Names(data) {
			names = append(names, registry.InGroup(plain, own))
		}
	}
	return names
}

// NewWeights makes room for the weights of some rows.
func NewWeights(rows int) *registry.Weights {
	return &registry.Weights{Residual: make([]float64, rows), Weight: make([]float64, rows)}
}

// Weigh returns the weights at a curve, which has a value for each row of the data in order of x.
func Weigh(s *registry.Scatter, curve []float64) *registry.Weights {
	weights := NewWeights(len(curve))
	s.Noise.Weigh(curve, s.Values, weights)
	return weights
}

// Complete is Weigh for examining the residuals. Any limits have theirs drawn: see [censor.Noise].
func Complete(s *registry.Scatter, curve []float64) *registry.Weights {
	noise, ok := s.Noise.(censor.Noise)
	if !ok {
		return Weigh(s, curve)
	}
	weights := NewWeights(len(curve))
	noise.Complete(curve, s.Values, weights)
	return weights
}

// WeighFit returns the weights of a fit that has a Scatter, for the rows of any data in order of x.
func WeighFit(fit *registry.Fit, data *registry.Data) (*registry.Weights, error) {
	ordered, _ := data.InOrder()
	noise, err := On(ordered, fit.Scatter.Model)
	if err != nil {
		return nil, err
	}
	return Weigh(&registry.Scatter{Noise: noise, Values: fit.Scatter.Values}, fit.Values(ordered.X)), nil
}

// Outliers lists the rows that a fit takes for outliers, counting the rows of its data in order of x.
func Outliers(fit *registry.Fit, data *registry.Data) []int {
	if fit.Scatter == nil {
		return nil
	}
	flagger, ok := fit.Scatter.Noise.(registry.Flagger)
	if !ok {
		return nil
	}
	type key struct{ fit *registry.Fit }
	return registry.Shared(data, key{fit}, func() []int {
		ordered, _ := data.InOrder()
		return flagger.Outliers(fit.Values(ordered.X), fit.Scatter.Values)
	})
}

// Whiten changes some values for the rows that begin at from, so that the noise in them would be independent
// and of size 1. before is the value for the row before them. It returns the value for the last, as it was.
func Whiten(w *registry.Weights, values []float64, from int, before float64) (last float64) {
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
		if rho := w.Memory[row]; rho != 0 {
			values[i] = (values[i] - rho*before*w.Weight[row-1]) / math.Sqrt((1-rho)*(1+rho))
		}
		before = value
	}
	return before
}

// Working returns data on which ordinary least squares, near the curve that was weighed, does what the noise
// would. Any autocorrelation is left out.
func Working(w *registry.Weights, data *registry.Data, curve []float64) *registry.Data {
	working := data.WithY(make([]float64, len(curve)), make([]float64, len(curve)))
	for i, f := range curve {
		working.Y[i], working.Sigma[i] = f+w.Residual[i], 1/w.Weight[i]
	}
	return working
}

// Variance is the expected square of a whitened residual, as standard errors should take it, once some
// parameters have been fitted.
func Variance(w *registry.Weights, parameters int) float64 {
	const mostHidden = 1 // the correction is of first order
	fitted := float64(parameters)
	return w.Inflation * (1 + min(fitted*w.Hidden, mostHidden)) / (1 - fitted/w.Rows)
}

// Squares is Σ(y − f)² for a curve's values at the rows, with each row over its error bar. Limits are left out.
func Squares(data *registry.Data, curve []float64) float64 {
	sum, sides := 0.0, censor.Sides(data)
	for i, f := range curve {
		if sides != nil && sides[i] != censor.Measured {
			continue
		}
		residual := data.Y[i] - f
		if data.Sigma != nil {
			residual /= data.Sigma[i]
		}
		sum += residual * residual
	}
	return sum
}

// Inside returns some values, with any that are at or past an end of a noise's range moved just inside it: half
// as far from that end as the nearest of the others.
func Inside(noise registry.Noise, values []float64) []float64 {
	within := noise.Range()
	low := min(1, (within.High-within.Low)/2)
	high := low
	for _, v := range values {
		if within.Low < v && v < within.High {
			low, high = min(low, v-within.Low), min(high, within.High-v)
		}
	}
	inside := make([]float64, len(values))
	for j, v := range values {
		inside[j] = max(within.Low+low/2, min(within.High-high/2, v))
	}
	return inside
}
