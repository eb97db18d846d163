package leastsq_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/pithfit/pith/models/leastsq"
)

// decay is a·exp(−k·x) + c, written by hand, with theta = (a, c, k).
type decay struct{}

func (d decay) NewEvaluator() leastsq.Evaluator { return d }
func (decay) Cost() int                         { return 10 }

func (d decay) Basis(theta []float64, x [][]float64) [][]float64 {
	return append(d.Gradient(theta, x)[:2], make([]float64, len(x[0])))
}

func (decay) Gradient(theta []float64, x [][]float64) [][]float64 {
	columns := make([][]float64, 4)
	for _, v := range x[0] {
		e := math.Exp(-theta[2] * v)
		for j, value := range []float64{e, 1, -theta[0] * v * e, theta[0]*e + theta[1]} {
			columns[j] = append(columns[j], value)
		}
	}
	return columns
}

func (decay) Groups() [][]int { return nil }

func (decay) Draw(theta []float64, _ []int, clues *leastsq.Clues) {
	theta[2] = math.Pow(100, clues.Even(2)) / clues.Survey.High[0]
}

func (decay) Stride(theta []float64, _ int, _ *leastsq.Sample) leastsq.Stride {
	return leastsq.Stride{Unit: theta[2], Knee: theta[2] / 100}
}

func Example() {
	rows := &leastsq.Sample{X: [][]float64{{0, 1, 2, 3, 4}}, Y: []float64{17, 9, 5, 3, 2}}
	inf := math.Inf(1)
	problem := &leastsq.Problem{
		Model: decay{}, Guide: decay{}, Linear: []int{0, 1}, Shape: []int{2}, Persistence: 1,
		Start: make([]float64, 3), Low: []float64{-inf, -inf, 0}, High: []float64{inf, inf, inf},
	}
	theta, _, err := leastsq.Solve(context.Background(), problem, leastsq.NewSurvey(rows))
	fmt.Printf("%.4f %v\n", theta, err)
	// Output: [16.0000 1.0000 0.6931] <nil>
}

// The rows span several chunks, and the columns have sizes whose squares overflow and underflow.
func TestTriangleAgreesWithGonum(t *testing.T) {
	const n = 70_001
	rng, sizes := rand.New(rand.NewPCG(1, 1)), []float64{1e-180, 1, 1e170}
	rows, dense := &leastsq.Sample{X: make([][]float64, len(sizes))}, mat.NewDense(n, len(sizes), nil)
	weighted := make([]float64, n)
	for i := range n {
		rows.Y, rows.W = append(rows.Y, rng.NormFloat64()), append(rows.W, 0.5+rng.Float64())
		for j, size := range sizes {
			v := rng.NormFloat64()
			rows.X[j] = append(rows.X[j], v*size)
			dense.Set(i, j, v*rows.W[i])
		}
		weighted[i] = rows.Y[i] * rows.W[i]
	}
	triangle := new(leastsq.Factoriser).Factorise(t.Context(), rows, len(sizes)+1, func(int) leastsq.Filler {
		return func(columns, x [][]float64, y []float64) {
			for j, column := range append(x[:len(x):len(x)], y) {
				copy(columns[j], column)
			}
		}
	})
	got := make([]float64, len(sizes))
	triangle.Solve(got, triangle.Columns[len(sizes)])

	var normal mat.Dense
	var projected, want mat.VecDense
	normal.Mul(dense.T(), dense)
	projected.MulVec(dense.T(), mat.NewVecDense(n, weighted))
	if err := want.SolveVec(&normal, &projected); err != nil {
		t.Fatal(err)
	}
	for j, size := range sizes {
		if math.Abs(got[j]*size/want.AtVec(j)-1) > 1e-9 {
			t.Errorf("coefficient %d is %v, want %v", j, got[j]*size, want.AtVec(j))
		}
	}
}

func TestRound(t *testing.T) {
	for _, c := range [][3]float64{{1987.3, 4, 1990}, {1_700_123_456, 500, 1_700_123_000}, {-0.04567, 0.001, -0.046}, {3, 5, 0}} {
		if got := leastsq.Round(c[0], c[1]); got != c[2] {
			t.Errorf("%v to within %v is %v, want %v", c[0], c[1], got, c[2])
		}
	}
}
