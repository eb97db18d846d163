package vector_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/vector"
)

func TestDotsAreEachADot(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for length := range 110 {
		columns := make([][]float64, 11)
		for k := range columns {
			for range length {
				columns[k] = append(columns[k], random.NormFloat64())
			}
		}
		got := make([]float64, len(columns))
		vector.Fill(got, math.NaN())
		vector.Dots(got, columns[0], columns)
		for k, column := range columns {
			if want := floats.Dot(columns[0], column); !(math.Abs(got[k]-want) < 1e-12) {
				t.Fatalf("length %d, column %d: got %g, want %g", length, k, got[k], want)
			}
		}
	}
}
