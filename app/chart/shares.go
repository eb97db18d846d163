package chart

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/pithfit/pith/registry"
)

// Yeses and noes are pooled in at most so many runs, each of at least so many rows.
const (
	mostPools   = 12
	leastPooled = 12
)

// isYesOrNo reports whether a fit takes each row for a single trial.
func isYesOrNo(data *registry.Data, fit *registry.Fit) bool {
	isChance := fit.Limits() == registry.Interval{Low: 0, High: 1}
	return isChance && !slices.ContainsFunc(data.OutOf, func(total float64) bool { return total > 1 })
}

// addShares draws the share of yeses in runs of neighbouring rows, since two rows of dots show no curve.
// Rows with the same x are never parted.
func (f *Figure) addShares(data *registry.Data) {
	ordered, _ := data.InOrder()
	x, y := ordered.X[0], ordered.Y
	size := max(leastPooled, len(x)/mostPools, int(2*math.Sqrt(float64(len(x)))))
	const diamond = 3
	shares := &scatter{ink: inkText, shape: diamond, size: 1.3, inert: true}
	for from := 0; from < len(x); {
		to := from + size
		for to < len(x) && x[to] == x[to-1] {
			to++
		}
		if len(x)-to < size/2 {
			to = len(x)
		}
		shares.x = append(shares.x, stat.Mean(x[from:to], nil))
		shares.y = append(shares.y, stat.Mean(y[from:to], nil))
		from = to
	}
	if len(shares.x) > 1 {
		f.panels[0].layers = append(f.panels[0].layers, shares)
		f.keys = append(f.keys, key{label: "Share among neighbours", mark: markDot, ink: inkText, shape: diamond})
	}
}
