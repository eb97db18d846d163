// Package exposure is for counts of events that were each watched for in some amount of time, area or population.
// The data's Y is then each count over its exposure, so that the curve is a rate.
package exposure

import (
	"fmt"
	"math"

	"github.com/pithfit/pith/registry"
)

// Role is that of the column of exposures.
const Role registry.Role = "exposure"

// Of is each row's exposure, or nil.
func Of(data *registry.Data) []float64 { return data.Roles[Role].Values }

// At is one row's exposure, which is 1 if the data have none.
func At(exposures []float64, row int) float64 {
	if exposures == nil {
		return 1
	}
	return exposures[row]
}

// Counts is the events that each row's rate stands for, without the rounding error of dividing them.
func Counts(data *registry.Data) ([]float64, error) {
	const rounding = 1e-12
	counts := make([]float64, data.Len())
	for i, size := range Of(data) {
		if !(size > 0) {
			return nil, fmt.Errorf("an exposure must be above 0, and %s has %g", data.RowName(i), size)
		}
		counts[i] = data.Y[i] * size
		if whole := math.Round(counts[i]); math.Abs(counts[i]-whole) <= rounding*whole {
			counts[i] = whole
		}
	}
	return counts, nil
}
