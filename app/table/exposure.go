package table

import (
	"fmt"
	"math"

	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/exposure"
)

// Exposure is the key of the role of the time, area or population in which y's events were counted.
const Exposure = string(exposure.Role)

// IsCounted reports whether y is a count that another column turns into a share or a rate.
func (s Selection) IsCounted() bool { return s.Has(OutOf) || s.Has(Exposure) }

// storeExposures turns the counts in d.Y into rates.
func storeExposures(d *registry.Data, exposures []float64) error {
	rates := make([]float64, len(d.Y))
	for i, count := range d.Y {
		var problem string
		switch {
		case exposures[i] <= 0:
			problem = "an exposure must be above 0"
		case count < 0 || count != math.Trunc(count):
			problem = "events must be counted in whole numbers, and not negative"
		default:
			rates[i] = count / exposures[i]
			continue
		}
		return fmt.Errorf("line %d has %s in an exposure of %s; %s", d.Lines[i], tree.Decimal(count), tree.Decimal(exposures[i]), problem)
	}
	d.Y, d.Roles = rates, withEntry(d.Roles, exposure.Role, registry.Column{Values: exposures})
	return nil
}
