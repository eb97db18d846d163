package discover

import (
	"math"

	"gonum.org/v1/gonum/floats"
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
		c.outlying = hasOutlier(tangent.Residual)
	}
}

// hasOutlier reports whether a residual is 4.5 times the usual size, or has a quarter of all the squares.
func hasOutlier(residuals []float64) bool {
	const mostSquare, mostShare = 20, 0.25
	largest, length := floats.Norm(residuals, math.Inf(1)), floats.Norm(residuals, 2)
	return largest > length*math.Sqrt(min(mostShare, mostSquare/float64(len(residuals))))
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
