package discover

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/registry"
)

// FirstWeighted gives data whose noise is not yet known the weights to search with.
//
// Noise of one size would bury every y that is smaller than it, and push some across zero. So if a tenth of the rows
// lie far below the rest, the noise is either a share of y or too slight to matter, and the rows are weighted by
// 1/|y|. Unweighted, the small rows would say nothing, and the noise of the largest would pass for a law.
func FirstWeighted(data *registry.Data) *registry.Data {
	// Where y takes both signs the small rows may be all noise, unless they are smaller than any instrument's.
	const farBelow, farBelowEitherSide = 1.0 / 30, 1e-5
	if data.Sigma != nil || data.Len() == 0 {
		return data
	}
	sizes := make([]float64, data.Len())
	for i, y := range data.Y {
		sizes[i] = math.Abs(y)
	}
	small := slices.Sorted(slices.Values(sizes))[len(sizes)/10]
	limit := farBelow
	if slices.Min(data.Y) <= 0 && slices.Max(data.Y) >= 0 {
		limit = farBelowEitherSide
	}
	if small == 0 || small > limit*floats.Norm(sizes, 2)/math.Sqrt(float64(len(sizes))) {
		return data
	}
	for i, size := range sizes {
		sizes[i] = math.Hypot(size, small)
	}
	if weighted := data.WithY(data.Y, sizes); weighted.Validate() == nil {
		return weighted
	}
	return data
}
