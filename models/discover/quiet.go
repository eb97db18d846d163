package discover

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"github.com/pithfit/pith/models/discover/screen"
)

// neighbours pairs each row of a sample with the nearest other in x.
type neighbours []int

func newNeighbours(sample *screen.Sample) neighbours {
	nearest, distances := make(neighbours, sample.Len()), make([]float64, sample.Len())
	scales := make([]float64, len(sample.Columns))
	for j, column := range sample.Columns {
		if deviation := stat.StdDev(column.Values, nil); deviation > 0 {
			scales[j] = 1 / deviation
		}
	}
	for i := range nearest {
		clear(distances)
		for j, column := range sample.Columns {
			for k, x := range column.Values {
				apart := (x - column.Values[i]) * scales[j]
				distances[k] += apart * apart
			}
		}
		// Counting on from i spreads the pairs among rows that tie.
		nearest[i] = (i + 1) % len(nearest)
		for step := 2; step < len(nearest); step++ {
			if k := (i + step) % len(nearest); distances[k] < distances[nearest[i]] {
				nearest[i] = k
			}
		}
	}
	return nearest
}

// examine finds a candidate's strays, and whether it is exact or its residuals look like noise.
func (j judge) examine(fitter *screen.Fitter, c *candidate) {
	c.quiet, c.strays = c.meanSquare <= j.sample.Floor, nil
	if tangent := fitter.Tangent(j.sample, c.form.Clone()); tangent != nil {
		c.quiet, c.strays = c.quiet || j.nearest.quiet(tangent.Residual), strays(c, tangent)
	}
}

// quiet reports whether residuals look like noise: neighbours share their sign little more often than not.
func (n neighbours) quiet(residuals []float64) bool {
	agreement := 0.0
	for i, other := range n {
		agreement += math.Copysign(1, residuals[i]*residuals[other])
	}
	// Most pairs are counted from both ends, so the variance is up to twice their number.
	const deviations = 2.5
	return agreement < deviations*math.Sqrt(2*float64(len(n)))
}
