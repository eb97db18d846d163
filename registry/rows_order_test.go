package registry_test

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pithfit/pith/registry"
)

func TestRowsInOrderKeepTheirTies(t *testing.T) {
	const n = 10_000
	random := rand.New(rand.NewPCG(1, 2))
	for _, levels := range []int{3, 100, n} {
		x, want := make([]float64, n), make([]int32, n)
		for row := range x {
			x[row], want[row] = float64(random.IntN(levels)-levels/2), int32(row)
		}
		slices.SortStableFunc(want, func(a, b int32) int { return cmp.Compare(x[a], x[b]) })
		data := &registry.Data{X: [][]float64{x}, Y: x}
		if ordered, rows := data.InOrder(); !slices.Equal(rows, want) || !slices.IsSorted(ordered.Y) {
			t.Errorf("%d levels: the rows start %v, want %v", levels, rows[:5], want[:5])
		}
	}
}
