package noise_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/pithfit/pith/models/noise"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/odr"
	"github.com/pithfit/pith/registry/scatter"
)

const lineSlope, errorOfX, errorOfY = 2, 1.2, 0.8

func throughOrigin(x, y []float64) { floats.ScaleTo(y, lineSlope, x) }

// aboutLine draws rows with errors in x and y, and gives a model's noise about their true line.
func aboutLine(t *testing.T, model registry.NoiseModel, withBars bool) (data *registry.Data, on registry.Noise, curve []float64) {
	const n = 4000
	random, x, y, xBars := rand.New(rand.NewPCG(5, 19)), make([]float64, n), make([]float64, n), make([]float64, n)
	data = &registry.Data{X: [][]float64{x}, Y: y, Roles: map[registry.Role]registry.Column{odr.Role: {Values: xBars}}}
	for i := range x {
		at := 3 * random.NormFloat64()
		x[i], y[i], xBars[i] = at+errorOfX*random.NormFloat64(), lineSlope*at+errorOfY*random.NormFloat64(), errorOfX
		if withBars {
			data.Sigma = append(data.Sigma, errorOfY)
		}
	}
	data, _ = data.InOrder()
	on, err := scatter.On(data, model)
	if err != nil {
		t.Fatal(err)
	}
	curve = make([]float64, n)
	throughOrigin(data.X[0], curve)
	return data, on.(odr.Noise).About(throughOrigin, nil), curve
}

func TestTheLikelihoodWithErrorsInXIsThatOfYGivenX(t *testing.T) {
	data, on, curve := aboutLine(t, noise.Known{}, true)
	mean, xx := stat.PopMeanVariance(data.X[0], nil)
	xy := lineSlope * (xx - errorOfX*errorOfX)
	yy, want := lineSlope*xy+errorOfY*errorOfY, 0.0
	for i, x := range data.X[0] { // of a bivariate normal distribution
		want += distuv.Normal{Mu: lineSlope*mean + xy/xx*(x-mean), Sigma: math.Sqrt(yy - xy*xy/xx)}.LogProb(data.Y[i])
	}
	if _, got := on.Estimate(curve, nil); math.Abs(got-want) > 1e-3 {
		t.Errorf("the log-likelihood is %v, and should be %v", got, want)
	}
}

func TestWithNoBarsOfYASlopeHasTheVarianceOfTheMethodOfMoments(t *testing.T) {
	data, on, curve := aboutLine(t, noise.Constant{}, false)
	values, _ := on.Estimate(curve, nil)
	about := on.(odr.Noise).About(throughOrigin, values)
	w := scatter.Weigh(&registry.Scatter{Noise: about, Values: values}, curve)
	got := scatter.Variance(w, 2) / (stat.PopVariance(about.Feet().X, nil) * w.Weight[0] * w.Weight[0])
	xx, blur := stat.PopVariance(data.X[0], nil), errorOfX*errorOfX
	residual := errorOfY*errorOfY + lineSlope*lineSlope*blur
	if want := (xx*residual + lineSlope*lineSlope*blur*blur) / ((xx - blur) * (xx - blur)); math.Abs(got/want-1) > 0.08 {
		t.Errorf("n times the variance is %v, and should be %v", got, want)
	}
}
