package layout

import (
	"cmp"
	"math"
	"slices"

	"github.com/pithfit/pith/app/table/value"
	"github.com/pithfit/pith/registry/axis"
)

// zones lists those in which a column's times are written, given their seconds since 1970. A change of zone is put
// half-way between two rows. It gives none if they change more often than one place's clock does.
func (s *scanner) zones(r *rows, column int, seconds []float64) []axis.Zone {
	const year, mostInYear = 365 * value.Day, 4
	if column >= len(r.tallies) || r.tallies[column].zoned == 0 {
		return nil
	}
	var stamps []axis.Zone
	for row, cells := range s.cellsByRow(r) {
		if column >= len(cells) || math.IsNaN(seconds[row]) {
			continue
		}
		if m, ok := value.ReadMoment(cells[column].Text); ok {
			stamps = append(stamps, axis.Zone{From: int64(seconds[row]), East: int64(m.East)})
		}
	}
	slices.SortFunc(stamps, func(a, b axis.Zone) int { return cmp.Compare(a.From, b.From) })
	var zones []axis.Zone
	for i, stamp := range stamps {
		switch {
		case i == 0:
			zones = append(zones, stamp)
		case int64(len(zones)) > mostInYear*(1+(stamp.From-stamps[0].From)/year):
			return nil
		case stamp.East != stamps[i-1].East:
			zones = append(zones, axis.Zone{From: (stamps[i-1].From + stamp.From) / 2, East: stamp.East})
		}
	}
	return zones
}
