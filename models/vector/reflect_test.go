package vector_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/models/vector"
)

func TestReflectIsAHouseholderReflection(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	draw := func(length int) (column []float64) {
		for range length {
			column = append(column, random.NormFloat64())
		}
		return column
	}
	for length := range 40 {
		v, whole := draw(1+length), [][]float64{draw(2 + length), draw(2 + length), draw(2 + length)}
		var tops, tails, want [][]float64
		for _, column := range whole { // its last element is beyond the reflection
			reflected := slices.Clone(column)
			floats.AddScaled(reflected[:len(v)], -0.3*floats.Dot(v, column[:len(v)]), v)
			tops, tails, want = append(tops, column[:1]), append(tails, column[1:]), append(want, reflected)
		}
		vector.Reflect(tops, 0, tails, v[0], v[1:], 0.3)
		for k, column := range whole {
			if !floats.EqualApprox(column, want[k], 1e-12) {
				t.Fatalf("length %d, column %d: got %g, want %g", length, k, column, want[k])
			}
		}
	}
}
