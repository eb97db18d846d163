package cutoff_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/cutoff"
)

// rows are out of order, and have error bars.
func rows() *registry.Data {
	return &registry.Data{X: [][]float64{{3, 1, 2, 4}}, Y: []float64{1, -2, 0.5, 3}, Sigma: []float64{1, 2, 0.5, 4}}
}

func TestGaussianIsTheLikelihoodAtTheBestScale(t *testing.T) {
	const squares = 1 + 1 + 1 + 0.5625 // of y over its bars
	data, want := rows(), 0.0
	for i, y := range data.Y {
		want += distuv.Normal{Sigma: data.Sigma[i] * math.Sqrt(squares/4)}.LogProb(y)
	}
	if got := cutoff.Gaussian(data, squares); math.Abs(got-want) > 1e-12 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestSquaresIsWhatJustMeetsTheCutoff(t *testing.T) {
	data, c := rows(), cutoff.Cutoff{Merit: -20, Each: 1.5}.Raised(2)
	if got := cutoff.Gaussian(data, c.Squares(data, 2)); math.Abs(got+15) > 1e-12 {
		t.Errorf("its log-likelihood is %v, want -15", got)
	}
	if got := cutoff.None().Squares(data, 2); !math.IsInf(got, 1) {
		t.Errorf("with no cutoff it is %v", got)
	}
	// A search takes a limit of 0 for none.
	if got := cutoff.Sketch().Squares(data, 2); got != math.SmallestNonzeroFloat64 {
		t.Errorf("for a sketch it is %v", got)
	}
}

func TestACutoffIsForItsOwnRowsInAnyOrder(t *testing.T) {
	data, given := rows(), cutoff.Cutoff{Merit: -3, Settled: true}
	ordered, _ := data.InOrder()
	ctx := cutoff.With(t.Context(), data, given)
	if got := cutoff.Of(ctx, ordered); got != given {
		t.Errorf("the rows in order have %+v", got)
	}
	if got := cutoff.Of(ctx, data.Subset([]int32{0, 1})); got != cutoff.None() {
		t.Errorf("some of the rows have %+v", got)
	}
}

func TestACutoffThatIsNoNumberRulesOutNothing(t *testing.T) {
	data := rows()
	for _, merit := range []float64{math.NaN(), math.Inf(1)} {
		ctx := cutoff.With(t.Context(), data, cutoff.Cutoff{Merit: merit, Settled: true, Use: cutoff.Trial})
		if got := cutoff.Of(ctx, data); !math.IsInf(got.Merit, -1) || got.Settled || got.Use != cutoff.Trial {
			t.Errorf("a merit of %v gives %+v", merit, got)
		}
	}
}
