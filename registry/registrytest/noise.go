package registrytest

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/scatter"
	"github.com/pithfit/pith/registry/series"
)

// NoiseModel checks a noise model on data of its own: measurements with and without error bars, counts,
// shares of totals, running totals, and groups. The model may decline some with an error, but must apply to at least one. If it
// is a [registry.Simulator], its bands must also hold the data that it makes.
func NoiseModel(model registry.NoiseModel) error {
	info := model.Info()
	if info.ID == "" || info.Name == "" || !(info.Price >= 0) {
		return fmt.Errorf("noise model %q: its Info needs an ID, a Name and a Price that is not negative", info.ID)
	}
	var faults []error
	applied := false
	for _, sample := range noiseSamples() {
		ok, err := checkNoiseOn(model, sample)
		if applied = applied || ok; err != nil {
			faults = append(faults, fmt.Errorf("noise model %s, on %s: %w", info.ID, sample.name, err))
		}
	}
	if !applied {
		faults = append(faults, fmt.Errorf("noise model %s: it applies to none of the data sets", info.ID))
	}
	return errors.Join(faults...)
}

// noiseSample is data in order of x, and the curve that they came from.
type noiseSample struct {
	name  string
	data  *registry.Data
	curve func(x float64) float64
}

func noiseSamples() []noiseSample {
	const n, trials = 400, 20
	rng := rand.New(rand.NewPCG(1, 1))
	mean := func(x float64) float64 { return 4 + x }
	chance := func(x float64) float64 { return mean(x) / trials }
	x, y, sigma := make([]float64, n), make([]float64, n), make([]float64, n)
	counts, shares := make([]float64, n), make([]float64, n)
	for i := range x {
		x[i], sigma[i] = 10*float64(i)/n, 0.2+0.2*rng.Float64()
		y[i] = mean(x[i]) + sigma[i]*rng.NormFloat64()
		for range trials {
			if rng.Float64() < chance(x[i]) {
				counts[i]++
			}
		}
		shares[i] = counts[i] / trials
	}
	columns, halves := [][]float64{x}, slices.Concat(make([]float64, n/2), slices.Repeat([]float64{1}, n/2))
	plain := &registry.Data{X: columns, Y: y}
	two := &registry.Data{X: columns, Y: y}
	series.Lay(two, []string{"A", "B"}, halves)
	return []noiseSample{
		{"series", two, mean},
		{"measurements", plain, mean},
		{"groups", plain.WithGroups([]string{"first", "second"}, halves), mean},
		{"error bars", &registry.Data{X: columns, Y: y, Sigma: sigma}, mean},
		{"counts", &registry.Data{X: columns, Y: counts}, mean},
		{"shares", &registry.Data{X: columns, Y: shares, OutOf: slices.Repeat([]float64{trials}, n)}, chance},
		runningTotals(rng),
	}
}

// runningTotals has many groups, since the rows of one stray from their curve together.
func runningTotals(rng *rand.Rand) noiseSample {
	const groups, rows, rate = 40, 10, 8
	var names []string
	var x, y, of []float64
	for group := range groups {
		names = append(names, fmt.Sprint("dish ", group))
		total := 0.0
		for row := range rows {
			total += distuv.Poisson{Lambda: rate, Src: rng}.Rand()
			x, y, of = append(x, float64(row+1)), append(y, total), append(of, float64(group))
		}
	}
	data := &registry.Data{X: [][]float64{x}, Y: y}
	return noiseSample{"running totals", data.WithGroups(names, of), func(x float64) float64 { return rate * x }}
}

// Predict makes the sample's curve a [registry.Curve] that is known exactly.
func (s noiseSample) Predict(x [][]float64, y, stderr []float64) {
	for i, v := range x[0] {
		y[i] = s.curve(v)
	}
	clear(stderr)
}

func (s noiseSample) values() []float64 {
	curve := make([]float64, s.data.Len())
	s.Predict(s.data.X, curve, nil)
	return curve
}

func checkNoiseOn(model registry.NoiseModel, sample noiseSample) (applies bool, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("it panicked: %v", cause)
		}
	}()
	before := snapshot(sample.data)
	model.Suits(sample.data)
	noise, declined := model.On(sample.data)
	if declined != nil {
		return false, nil //nolint:nilerr // declining is within the contract
	}
	curve := sample.values()
	values, logLikelihood := noise.Estimate(curve, nil)
	names := scatter.Parameters(model.Info(), sample.data)
	switch again, _ := noise.Estimate(curve, nil); {
	case len(values) != len(names):
		return true, fmt.Errorf("it estimates %d values for %d parameters", len(values), len(names))
	case math.IsNaN(logLikelihood) || math.IsInf(logLikelihood, 0):
		return true, errors.New("the true curve has no finite likelihood")
	case !slices.Equal(values, again):
		return true, errors.New("a second estimate gave other values")
	case noise.Describe(values) == "":
		return true, errors.New("it does not describe itself")
	}
	err = errors.Join(checkUnits(model, sample, logLikelihood), checkWeights(noise, curve, values), checkBands(model, sample))
	if snapshot(sample.data) != before || !slices.Equal(curve, sample.values()) {
		return true, errors.New("it changed the data or the curve")
	}
	return true, err
}

// checkUnits finds a likelihood that lacks a constant or a Jacobian, which would cheat the other noise models.
func checkUnits(model registry.NoiseModel, sample noiseSample, logLikelihood float64) error {
	const factor = 1000
	if model.Info().Discrete {
		if logLikelihood > 0 {
			return errors.New("its likelihood is a probability above 1")
		}
		return nil
	}
	times := func(values []float64) []float64 {
		values = slices.Clone(values)
		floats.Scale(factor, values)
		return values
	}
	noise, err := model.On(sample.data.WithY(times(sample.data.Y), times(sample.data.Sigma)))
	if err != nil {
		return fmt.Errorf("it does not apply in other units: %w", err)
	}
	_, scaled := noise.Estimate(times(sample.values()), nil)
	if want := logLikelihood - float64(sample.data.Len())*math.Log(factor); !(math.Abs(scaled-want) < 0.01) {
		return fmt.Errorf("in other units its log-likelihood is %g, and a density's would be %g", scaled, want)
	}
	return nil
}

// checkWeights compares the slope of the loss with the one that the weights imply, which is what a fit follows.
func checkWeights(noise registry.Noise, curve, values []float64) error {
	const step = 1e-6
	lossAt := func(factor float64) float64 {
		weights := scatter.NewWeights(len(curve))
		noise.Weigh(floats.ScaleTo(make([]float64, len(curve)), factor, curve), values, weights)
		return weights.Loss
	}
	weights := scatter.NewWeights(len(curve))
	noise.Weigh(curve, values, weights)
	if !(floats.Min(weights.Weight) > 0) || !(weights.Rows > 0) || !(weights.Inflation > 0) {
		return errors.New("a weight, or its Rows or Inflation, is not above 0")
	}
	direction := slices.Clone(curve)
	scatter.Whiten(weights, direction, 0, 0)
	scatter.Whiten(weights, weights.Residual, 0, 0)
	slope, implied := (lossAt(1+step)-lossAt(1-step))/(2*step), -floats.Dot(direction, weights.Residual)
	if !(math.Abs(slope-implied) <= 1e-3*floats.Norm(direction, 2)) {
		return fmt.Errorf("its loss has a slope of %g, and its weights imply %g", slope, implied)
	}
	return nil
}

func checkBands(model registry.NoiseModel, sample noiseSample) error {
	const size, leastInside = 0.05, 0.88
	simulator, ok := model.(registry.Simulator)
	if !ok {
		return nil
	}
	curve := sample.values()
	withY := func(y []float64) *registry.Data {
		data := sample.data.WithY(y, sample.data.Sigma)
		data.OutOf = sample.data.OutOf
		return data
	}
	clean := withY(curve)
	y, err := simulator.Draw(rand.New(rand.NewPCG(1, 2)), clean, size)
	if err != nil {
		return fmt.Errorf("it cannot draw data: %w", err)
	}
	noise, err := model.On(withY(y))
	if err != nil {
		return fmt.Errorf("it does not apply to its own data: %w", err)
	}
	values, _ := noise.Estimate(curve, nil)
	forecast := registry.Forecast{
		X: clean.X, Y: curve, StdErr: make([]float64, len(y)), Curve: sample, Freedom: math.Inf(1), Inflation: 1,
	}
	confidence, prediction := noise.Bands(values, forecast)
	inside := 0.0
	for i, f := range curve {
		if !(math.Abs(confidence[i].Clamp(f)-f) <= 1e-9*f) {
			return fmt.Errorf("its confidence band misses the curve at row %d", i+1)
		}
		if prediction[i].Clamp(y[i]) == y[i] {
			inside++
		}
	}
	if share := inside / float64(len(y)); share < leastInside {
		return fmt.Errorf("its prediction band holds %.0f%% of its own data", 100*share)
	}
	return nil
}
