package registrytest_test

import (
	"strings"
	"testing"

	"github.com/pithfit/pith/models/noise"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/registrytest"
)

// faulty is constant noise with one fault.
type faulty struct {
	noise.Constant
	registry.Noise
	fault string
}

func (f faulty) On(data *registry.Data) (_ registry.Noise, err error) {
	f.Noise, err = f.Constant.On(data)
	return f, err
}

func (f faulty) Estimate(curve, start []float64) ([]float64, float64) {
	values, logLikelihood := f.Noise.Estimate(curve, start)
	switch f.fault {
	case "other units":
		logLikelihood = 0
	case "2 values":
		values = append(values, 0)
	}
	return values, logLikelihood
}

func (f faulty) Weigh(curve, values []float64, into *registry.Weights) {
	if f.Noise.Weigh(curve, values, into); f.fault == "slope" {
		into.Loss *= 2
	}
}

func (f faulty) Bands(values []float64, forecast registry.Forecast) (confidence, prediction []registry.Interval) {
	if f.fault == "prediction band" {
		values = []float64{values[0] / 2}
	}
	return f.Noise.Bands(values, forecast)
}

func TestFindsFaultsInANoiseModel(t *testing.T) {
	for _, fault := range []string{"other units", "2 values", "slope", "prediction band"} {
		if err := registrytest.NoiseModel(faulty{fault: fault}); err == nil || !strings.Contains(err.Error(), fault) {
			t.Errorf("want a fault with %q, got %v", fault, err)
		}
	}
}
