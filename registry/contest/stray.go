package contest

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/rowset"
	"github.com/pithfit/pith/registry/scatter"
)

// A stray is a row at which alone some part of a curve shows. That part describes an outlier and not a law. Some
// class in a catalogue has one for any outlier, and would win by all that the outlier costs the others.

// StrayShare is the share of a part's squares that a stray has.
const StrayShare = 0.85

// Stray finds the stray of a part of a curve, which is given at each row, if it has one. noise is the standard
// deviation of those values' errors.
func Stray(part []float64, noise float64) (row int, found bool) {
	const visible = 16 // the sum of squares at which a part shows above the noise
	most, rest := 0.0, 0.0
	for i, value := range part {
		square := (value / noise) * (value / noise)
		rest += min(square, most)
		if square > most {
			row, most = i, square
		}
	}
	return row, most > visible && rest < visible && most > StrayShare*(most+rest)
}

// checkStrays refuses a curve with a stray in one of its terms, or in its sharpest bend.
func checkStrays(fit *registry.Fit, data *registry.Data) error {
	if len(data.X) != 1 || fit.Summary.Curve == nil || len(fit.Summary.Curve.Shapes) == 0 {
		return nil
	}
	ordered, _ := data.InOrder()
	rows, some := suspects(ordered)
	row, found := strayOf(fit, some)
	if found && some != ordered { // the feature may be narrow, and the sample have left out the other rows that show it
		some = ordered.Subset(withRun(rows, int(rows[row]), ordered.Len()))
		row, found = strayOf(fit, some)
	}
	if found {
		return fmt.Errorf("its best fit has a feature that only %s shows", some.RowName(row))
	}
	return nil
}

func strayOf(fit *registry.Fit, some *registry.Data) (row int, found bool) {
	curve, weights := fit.Values(some.X), slices.Repeat([]float64{1}, some.Len())
	noise := fit.Summary.Curve.Sigma()
	switch {
	case fit.Scatter != nil:
		own, err := scatter.On(some, fit.Scatter.Model)
		if err != nil {
			return 0, false // the noise applies to all the rows, which is what matters
		}
		weights = scatter.Weigh(&registry.Scatter{Noise: own, Values: fit.Scatter.Values}, scatter.Inside(own, curve)).Weight
	case some.Sigma != nil:
		floats.Div(weights, some.Sigma)
	}
	for _, term := range terms(fit, some.X) {
		floats.AddConst(-usual(term), term) // what most rows have is part of the level
		for i, value := range term {
			term[i] = weights[i] * borneOut(value, value+some.Y[i]-curve[i])
		}
		if row, found := Stray(term, noise); found {
			return row, true
		}
	}
	// A smooth crest that has only one row looks the same, but there the other rows say where the curve must go.
	bend := sharpestBend(some.X[0], curve, some.Y)
	floats.Mul(bend, weights)
	row, found = Stray(bend, noise)
	return row, found && leverage(fit, some.X, weights, row) > StrayShare
}

// usual is the median of some rows at even steps.
func usual(values []float64) float64 {
	const enoughRows = 128
	some := rowset.Gather(values, rowset.Even(len(values), enoughRows))
	slices.Sort(some)
	return some[len(some)/2]
}

// borneOut is as much of a part of a curve as a row shows. A spike's flanks are not shown by rows that they miss.
func borneOut(part, seen float64) float64 {
	return registry.Interval{Low: min(0, part), High: max(0, part)}.Clamp(seen)
}

// suspects is some rows in order. Of many, it takes an even sample, and a run about the one that stands out most, and
// lists them.
func suspects(ordered *registry.Data) (rows []int32, some *registry.Data) {
	if ordered.Len() <= manyRows {
		return nil, ordered
	}
	type key struct{}
	type sample struct {
		rows []int32
		data *registry.Data
	}
	taken := registry.Shared(ordered, key{}, func() sample {
		y, roughest, most := ordered.Y, 0, 0.0
		for i := 1; i < len(y)-1; i++ {
			if bend := math.Abs(y[i-1] - 2*y[i] + y[i+1]); bend > most {
				roughest, most = i, bend
			}
		}
		rows := withRun(rowset.Even(len(y), sampleRuns*runLength), roughest, len(y))
		return sample{rows, ordered.Subset(rows)}
	})
	return taken.rows, taken.data
}

// withRun adds to some of n rows those about one, and puts them in order.
func withRun(rows []int32, middle, n int) []int32 {
	rows = slices.Clone(rows)
	for row := max(0, middle-runLength); row < min(n, middle+runLength); row++ {
		rows = append(rows, int32(row))
	}
	slices.Sort(rows)
	return slices.Compact(rows)
}

// terms lists what each linear parameter adds to a fit's curve.
func terms(fit *registry.Fit, x [][]float64) (terms [][]float64) {
	if fit.Model == nil {
		return nil
	}
	theta := fit.Theta()
	slopes := make([][]float64, len(theta))
	for j := range slopes {
		slopes[j] = make([]float64, len(x[0]))
	}
	fit.Model.Bind(x)(theta, 0, make([]float64, len(x[0])), slopes)
	for j, p := range fit.Model.Parameters() {
		if p.Linear {
			floats.Scale(theta[j], slopes[j])
			terms = append(terms, slopes[j])
		}
	}
	return terms
}

// sharpestBend is how far a curve lies off its course at each row. At the sharpest bend and beside it, the course is
// the chord across all three. Every other row has the usual bend, so that a fast wave shows everywhere.
func sharpestBend(x, f, y []float64) []float64 {
	const leastRows = 10
	n := len(x)
	bends := make([]float64, n)
	if n < leastRows {
		return bends
	}
	above := func(f []float64, row, from, to int) float64 {
		if x[from] == x[to] {
			return 0
		}
		return f[row] - f[from] - (f[to]-f[from])*(x[row]-x[from])/(x[to]-x[from])
	}
	sharpest := 2
	for i := 2; i < n-2; i++ {
		bends[i] = math.Abs(above(f, i, i-1, i+1))
		if bends[i] > bends[sharpest] {
			sharpest = i
		}
	}
	bends = slices.Repeat([]float64{usual(bends)}, n)
	for row := sharpest - 1; row <= sharpest+1; row++ {
		bends[row] = borneOut(above(f, row, sharpest-2, sharpest+2), above(y, row, sharpest-2, sharpest+2))
	}
	return bends
}

// leverage is the share of the curve's value at a row that the row itself decides. The leverages of all the rows
// add up to the number of parameters. A curve with no standard errors is taken to leave it all to the row.
func leverage(fit *registry.Fit, x [][]float64, weights []float64, row int) float64 {
	stderr := make([]float64, len(weights))
	fit.Curve.Predict(x, make([]float64, len(weights)), stderr)
	floats.Mul(stderr, weights)
	share := stderr[row] / floats.Norm(stderr, 2)
	if math.IsNaN(share) {
		return 1
	}
	return float64(fit.Summary.Curve.P) * share * share
}
