package scatter_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/scatter"
)

func TestWhiteningInStretchesInvertsTheCovariance(t *testing.T) {
	const rho = 0.6
	values, deviations := []float64{1, -2, 0.5, 3, 1}, []float64{1, 2, 0.5, 1, 3}
	w, covariance := scatter.NewWeights(5), mat.NewDense(5, 5, nil)
	w.Memory = []float64{0, rho, rho, rho, rho}
	for i, a := range deviations {
		w.Weight[i] = 1 / a
		for j, b := range deviations {
			covariance.Set(i, j, a*b*math.Pow(rho, math.Abs(float64(i-j))))
		}
	}
	var solved mat.VecDense
	if err := solved.SolveVec(covariance, mat.NewVecDense(5, values)); err != nil {
		t.Fatal(err)
	}
	want := floats.Dot(values, solved.RawVector().Data)
	scatter.Whiten(w, values[2:], 2, scatter.Whiten(w, values[:2], 0, 0))
	if got := floats.Dot(values, values); math.Abs(got-want) > 1e-12*want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestVarianceAllowsForTheParameters(t *testing.T) {
	if got := scatter.Variance(&registry.Weights{Rows: 10, Inflation: 1}, 2); got != 10.0/8 {
		t.Errorf("an estimated scale: %v", got)
	}
	if got := scatter.Variance(&registry.Weights{Rows: math.Inf(1), Inflation: 1}, 2); got != 1 {
		t.Errorf("a known scale: %v", got)
	}
}
