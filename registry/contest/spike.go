package contest

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/registry"
)

// checkSpike refuses a curve that leaves its course to pass through one row, and returns to it. Some class in a
// catalogue can do that for any outlier, and would win by all that the outlier costs the others. A smooth crest that
// has only one row, where rows are sparse, looks the same; but there the other rows say where the curve must go.
func checkSpike(fit *registry.Fit, data *registry.Data) error {
	const (
		leastRows    = 10
		mostShoulder = 0.2  // of the spike's height, at the rows beside it
		mostUsual    = 0.05 // of the spike's height, for the median bend; a fast wave bends at every row
		leastSay     = 0.5  // the row's leverage: below this, the other rows have more say in the curve there
	)
	n := data.Len()
	if len(data.X) != 1 || n < leastRows || n > manyRows || fit.Summary.Curve == nil || len(fit.Summary.Curve.Shapes) == 0 {
		return nil
	}
	ordered, _ := data.InOrder()
	x, f := ordered.X[0], fit.Values(ordered.X)
	// above is how far the curve at a row lies above the chord between two others.
	above := func(row, from, to int) float64 {
		if x[from] == x[to] {
			return 0
		}
		return f[row] - f[from] - (f[to]-f[from])*(x[row]-x[from])/(x[to]-x[from])
	}
	bends, row := make([]float64, n), 2
	for i := 2; i < n-2; i++ {
		if bends[i] = math.Abs(above(i, i-1, i+1)); bends[i] > bends[row] {
			row = i
		}
	}
	height := math.Abs(above(row, row-2, row+2))
	shoulder := max(math.Abs(above(row-1, row-2, row+2)), math.Abs(above(row+1, row-2, row+2)))
	slices.Sort(bends)
	sharp := height > fit.Noise && shoulder < mostShoulder*height && bends[n/2] < mostUsual*height
	if !sharp || leverage(fit, ordered, row) < leastSay {
		return nil
	}
	return fmt.Errorf("its best fit has a feature that only %s shows", ordered.RowName(row))
}

// leverage is the share of the curve's value at a row that the row itself decides, or NaN if the curve has no errors.
// The leverages of all the rows add up to the number of parameters.
func leverage(fit *registry.Fit, ordered *registry.Data, row int) float64 {
	values, doubts := make([]float64, ordered.Len()), make([]float64, ordered.Len())
	fit.Curve.Predict(ordered.X, values, doubts)
	if fit.Scatter != nil {
		floats.Mul(doubts, fit.Scatter.Weigh(fit.Scatter.Noise.Range().Inside(values)).Weight)
	} else if ordered.Sigma != nil {
		floats.Div(doubts, ordered.Sigma)
	}
	share := doubts[row] / floats.Norm(doubts, 2)
	return float64(fit.Summary.Curve.P) * share * share
}
