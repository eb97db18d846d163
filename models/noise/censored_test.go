package noise_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/pithfit/pith/models/noise"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/censor"
	"github.com/pithfit/pith/registry/scatter"
)

// limited is counts about a curve, with a limit of each kind.
func limited() (data *registry.Data, curve []float64) {
	sides := []censor.Side{censor.Below, censor.AtMost, 0, 0, 0, 0, 0, 0, censor.Above, censor.AtLeast}
	data = &registry.Data{
		X: [][]float64{{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}}, Y: []float64{4, 4, 3, 12, 6, 19, 11, 30, 20, 20},
		Sigma: []float64{1, 1, 1, 2, 1, 2, 1, 2, 2, 2}, Roles: map[registry.Role]registry.Column{censor.Role: censor.Column(sides)},
	}
	return data, []float64{2, 5, 6, 8, 10, 13, 15, 17, 19, 23}
}

func TestCensoredNoisesStepAndEstimateByTheirLikelihood(t *testing.T) {
	data, curve := limited()
	var taken []string
	for _, model := range builtIn(t).NoiseModels() {
		own, err := scatter.On(data, model)
		if err != nil {
			continue
		}
		id := model.Info().ID
		taken = append(taken, id)
		values, logLikelihood := own.Estimate(curve, nil)
		for range 20 {
			values, logLikelihood = own.Estimate(curve, values)
		}
		loss := func(curve, values []float64) float64 {
			return scatter.Weigh(&registry.Scatter{Noise: own, Values: values}, curve).Loss
		}
		if got := loss(curve, values); math.Abs(got+logLikelihood) > 1e-9 {
			t.Errorf("%s: the loss is %v, and the log-likelihood %v", id, got, logLikelihood)
		}
		for _, factor := range []float64{0.98, 1.02} {
			if other := slices.Clone(values); len(other) > 0 && len(other) < 3 {
				if other[0] *= factor; loss(curve, other) < -logLikelihood {
					t.Errorf("%s: %v is likelier than %v", id, other, values)
				}
			}
		}
		weights := scatter.Weigh(&registry.Scatter{Noise: own, Values: values}, curve)
		for row := range curve {
			const h = 1e-5
			up, down := slices.Clone(curve), slices.Clone(curve)
			up[row], down[row] = curve[row]+h, curve[row]-h
			want := (loss(down, values) - loss(up, values)) / (2 * h)
			if got := weights.Residual[row] * weights.Weight[row] * weights.Weight[row]; math.Abs(got-want) > 1e-5 {
				t.Errorf("%s: row %d has a score of %v, want %v", id, row, got, want)
			}
		}
	}
	for _, id := range []string{"constant", "known", "proportional", "power", "varying", "outliers", "lognormal", "lognormal+outliers", "counts", "counts+extra"} {
		taken = slices.DeleteFunc(taken, func(own string) bool { return own == id })
		if model, _ := builtIn(t).NoiseModel(id); !takes(data, model) {
			t.Errorf("%s refuses limits", id)
		}
	}
	if len(taken) > 0 {
		t.Errorf("%v take limits for measurements", taken)
	}
}

func takes(data *registry.Data, model registry.NoiseModel) bool {
	_, err := scatter.On(data, model)
	return err == nil
}

func TestALimitOnACountKnowsWhetherItIsIncluded(t *testing.T) {
	data, curve := limited()
	at := func(row int) distuv.Poisson { return distuv.Poisson{Lambda: curve[row]} }
	want := math.Log(at(0).CDF(3) * at(1).CDF(4) * at(8).Survival(20) * at(9).Survival(19))
	for row := 2; row < 8; row++ {
		want += at(row).LogProb(data.Y[row])
	}
	own, _ := noise.Counts{}.On(data)
	if _, got := own.Estimate(curve, nil); math.Abs(got-want) > 1e-9 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestACurveFarFromALimitIsStillWeighed(t *testing.T) {
	data, curve := limited()
	own, _ := noise.Known{}.On(data)
	curve[0], curve[1] = -1e3, 1e3
	weights := scatter.Weigh(&registry.Scatter{Noise: own}, curve)
	if floats.Min(weights.Weight) <= 0 || weights.Residual[0] != 0 || math.Abs(weights.Residual[1]+996) > 0.01 || math.IsInf(weights.Loss, 0) {
		t.Errorf("%+v", weights)
	}
}
