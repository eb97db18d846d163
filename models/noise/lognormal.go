package noise

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"sync"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
)

// LogNormal is y = f·exp(σε): ln y is fitted against ln f, so the curve is the median of y.
type LogNormal struct {
	// With is the noise of ln y about ln f. If it is nil, that is constant.
	With registry.NoiseModel
}

func (l LogNormal) inner() registry.NoiseModel {
	if l.With == nil {
		return Constant{}
	}
	return l.With
}

// Info describes the model.
func (l LogNormal) Info() registry.NoiseInfo {
	inner := l.inner().Info()
	info := registry.NoiseInfo{
		ID: "lognormal", Name: "Log-normal", Parameters: inner.Parameters, Logarithmic: true,
		Price: usualPrice + inner.Price, Remembers: inner.Remembers,
		About: "Multiplies y by a random factor, as in data that span decades.",
	}
	if l.With != nil {
		info.ID, info.Name = info.ID+"+"+inner.ID, info.Name+", "+strings.ToLower(inner.Name)
		info.About = "On a log scale: " + strings.ToLower(inner.About[:1]) + inner.About[1:]
	}
	return info
}

// Suits follows the noise of the logarithms.
func (l LogNormal) Suits(data *registry.Data) registry.Suitability { return l.inner().Suits(data) }

// On refuses a y that is not above zero.
func (l LogNormal) On(data *registry.Data) (registry.Noise, error) {
	if err := checkPositive(data); err != nil {
		return nil, err
	}
	logs := logarithms(data)
	inner, err := l.inner().On(logs)
	if err != nil {
		return nil, err
	}
	noise := logarithmic{inner: inner, rows: newRelative(data), plain: l.With == nil, jacobian: floats.Sum(logs.Y), spare: new(sync.Pool)}
	var whole registry.Noise = noise
	if flagger, ok := inner.(registry.Flagger); ok {
		whole = flaggingLogarithmic{noise, flagger}
	}
	if _, ok := inner.(independent); ok {
		whole = withLimits(data, whole)
	}
	return whole, nil
}

func checkPositive(data *registry.Data) error {
	for i, y := range data.Y {
		if !(y > 0) {
			return fmt.Errorf("y must be above 0, and %s has %g", data.RowName(i), y)
		}
	}
	return nil
}

// logarithms returns data with ln y in place of y.
func logarithms(data *registry.Data) *registry.Data {
	type key struct{}
	return registry.Shared(data, key{}, func() *registry.Data {
		logs := data.WithY(logOf(data.Y), newRelative(data).bars)
		// Logarithms show no sign of the rounding that is in them, so it is carried over.
		registry.Shared(logs, leastKey{}, func() float64 { return leastDeviation(data) / math.Exp(stat.Mean(logs.Y, nil)) })
		return logs
	})
}

func logOf(values []float64) []float64 {
	logs := make([]float64, len(values))
	vector.Log(logs, values)
	return logs
}

// Draw makes data.
func (l LogNormal) Draw(random *rand.Rand, clean *registry.Data, size float64) ([]float64, error) {
	simulator, ok := l.inner().(registry.Simulator)
	if !ok {
		return nil, fmt.Errorf("%s noise cannot be simulated", l.inner().Info().ID)
	}
	if err := checkPositive(clean); err != nil {
		return nil, err
	}
	y, err := simulator.Draw(random, clean.WithY(logOf(clean.Y), nil), size)
	vector.Exp(y, y)
	return y, err
}

type logarithmic struct {
	rows     measured // before their logarithms were taken
	inner    registry.Noise
	plain    bool       // the inner noise is constant
	jacobian float64    // Σ ln y
	spare    *sync.Pool // of room for a curve's logarithms, since a fit asks for them at every step
}

// withLogs hands use the logarithms of a curve, and reports whether they exist.
func (l logarithmic) withLogs(curve []float64, use func(logs []float64)) bool {
	logs, ok := l.spare.Get().(*[]float64)
	if !ok {
		logs = new(make([]float64, len(curve)))
	}
	defer l.spare.Put(logs)
	vector.Log(*logs, curve)
	if !vector.Finite(*logs) {
		return false
	}
	use(*logs)
	return true
}

func (logarithmic) Range() registry.Interval { return registry.Interval{Low: 0, High: math.Inf(1)} }

func (l logarithmic) Estimate(curve, start []float64) (values []float64, logLikelihood float64) {
	if !l.withLogs(curve, func(logs []float64) { values, logLikelihood = l.inner.Estimate(logs, start) }) {
		return start, impossible()
	}
	return values, logLikelihood - l.jacobian
}

func (l logarithmic) Weigh(curve, values []float64, into *registry.Weights) {
	l.weighLogarithms(curve, into, func(logs []float64) { l.inner.Weigh(logs, values, into) })
}

// weighLogarithms carries a problem back from the log scale, on which a change δ in f is δ/f.
func (l logarithmic) weighLogarithms(curve []float64, into *registry.Weights, weigh func(logs []float64)) {
	if !l.withLogs(curve, weigh) {
		into.Loss = math.Inf(1)
		return
	}
	vector.Multiply(into.Residual, into.Residual, curve)
	vector.Divide(into.Weight, into.Weight, curve)
}

func (l logarithmic) Bands(values []float64, forecast registry.Forecast) (confidence, prediction []registry.Interval) {
	logs := forecast
	logs.Curve, logs.Y, logs.StdErr = logCurve{forecast.Curve}, logOf(forecast.Y), make([]float64, len(forecast.Y))
	vector.Divide(logs.StdErr, forecast.StdErr, forecast.Y)
	if forecast.Bars != nil {
		logs.Bars = make([]float64, len(forecast.Bars))
		for i := range logs.Bars {
			logs.Bars[i] = l.rows.newBar(forecast, i)
		}
	}
	confidence, prediction = l.inner.Bands(values, logs)
	for _, band := range [][]registry.Interval{confidence, prediction} {
		for i, interval := range band {
			band[i] = registry.Interval{Low: math.Exp(interval.Low), High: math.Exp(interval.High)}
		}
	}
	return confidence, prediction
}

func (l logarithmic) Describe(values []float64) string {
	if !l.plain {
		return "is log-normal and, on that scale, " + l.inner.Describe(values)
	}
	size := "about " + percent(values[0]) + " of y"
	if values[0] > 0.25 {
		size = "a factor of about " + rounded(math.Exp(values[0]))
	}
	return "is log-normal, " + size
}

// logCurve is the logarithm of a curve.
type logCurve struct{ registry.Curve }

func (c logCurve) Predict(x [][]float64, y, stderr []float64) {
	c.Curve.Predict(x, y, stderr)
	if stderr != nil {
		vector.Divide(stderr, stderr, y)
	}
	copy(y, logOf(y))
}

type flaggingLogarithmic struct {
	logarithmic
	flagger registry.Flagger
}

func (l flaggingLogarithmic) Outliers(curve, values []float64) []int {
	return l.flagger.Outliers(logOf(curve), values)
}

func (l flaggingLogarithmic) WeighOrdinary(curve, values []float64, into *registry.Weights) {
	l.weighLogarithms(curve, into, func(logs []float64) { l.flagger.WeighOrdinary(logs, values, into) })
}
