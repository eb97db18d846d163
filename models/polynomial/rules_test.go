package polynomial_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/pithfit/pith/models/polynomial"
	"github.com/pithfit/pith/registry"
)

func ofDegree(t *testing.T, degree int) registry.Class {
	t.Helper()
	class, err := polynomial.New(degree)
	if err != nil {
		t.Fatal(err)
	}
	return class
}

// wavy is n rows of a sine with noise, at x from 0 to 3.
func wavy(n int) *registry.Data {
	random := rand.New(rand.NewPCG(1, 2))
	data := &registry.Data{X: [][]float64{floats.Span(make([]float64, n), 0, 3)}}
	for _, x := range data.X[0] {
		data.Y = append(data.Y, math.Sin(2*x)+0.1*random.NormFloat64())
	}
	return data
}

func TestAWeightedCubicAgreesWithTheNormalEquations(t *testing.T) {
	const n, terms = 20, 4
	data := wavy(n)
	data.Sigma = floats.Span(make([]float64, n), 0.5, 2)
	design, y := mat.NewDense(n, terms, nil), mat.NewVecDense(n, floats.DivTo(make([]float64, n), data.Y, data.Sigma))
	design.Apply(func(i, j int, _ float64) float64 { return math.Pow(data.X[0][i], float64(j)) / data.Sigma[i] }, design)
	var want, residual mat.VecDense
	var normal, inverse mat.Dense
	normal.Mul(design.T(), design)
	if want.SolveVec(design, y) != nil || inverse.Inverse(&normal) != nil {
		t.Fatal("the design is singular")
	}
	residual.MulVec(design, &want)
	residual.SubVec(y, &residual)
	fit, err := ofDegree(t, 3).Fit(t.Context(), data)
	if err != nil {
		t.Fatal(err)
	}
	for j, p := range fit.Parameters {
		stderr := math.Sqrt(inverse.At(j, j) * mat.Dot(&residual, &residual) / (n - terms))
		if math.Abs(p.Value-want.AtVec(j)) > 1e-6*stderr || math.Abs(p.StdErr/stderr-1) > 1e-6 {
			t.Errorf("%v should be %g ± %g", p, want.AtVec(j), stderr)
		}
	}
}

func TestADegreeCompetesOnlyWithRowsToSpare(t *testing.T) {
	for degree, least := range map[int]int{1: 3, 2: 5, 4: 9, 8: 13} {
		if class := ofDegree(t, degree); class.Suits(wavy(least-1)) || !class.Suits(wavy(least)) {
			t.Errorf("degree %d does not begin to compete at %d rows", degree, least)
		}
	}
}

func TestColumnsThatMoveTogetherAreRefused(t *testing.T) {
	data := wavy(20)
	data.X = append(data.X, floats.Span(make([]float64, 20), 7, 1))
	if fit, err := ofDegree(t, 1).Fit(t.Context(), data); err == nil {
		t.Errorf("the plane has %v", fit.Parameters)
	}
}

// Timestamps vary little about a large offset, and their jitter is far above the rounding of a float64.
func TestALargeOffsetInYCostsNoDigits(t *testing.T) {
	plain, raised := wavy(50), wavy(50)
	for i := range plain.Y {
		raised.Y[i] += 0x1p40
		plain.Y[i] = raised.Y[i] - 0x1p40
	}
	want, _ := ofDegree(t, 3).Fit(t.Context(), plain)
	got, err := ofDegree(t, 3).Fit(t.Context(), raised)
	if err != nil {
		t.Fatal(err)
	}
	if a, b := got.Summary.Curve.ScoredRSS(), want.Summary.Curve.RSS; math.Abs(a/b-1) > 1e-9 {
		t.Errorf("the sum of squares is %.12g, want %.12g", a, b)
	}
}
