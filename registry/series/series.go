// Package series says how data hold several measured series, or runs, that one mechanism is fitted to.
//
// Each measured cell is a row. The first x is time, and any others but the last are settings of a run, such as its
// dose. If there are several series, the last is the place of the row's own among the labels of the column that has
// [Role]. A model can then tell them apart, though it is given only x.
package series

import (
	"slices"

	"github.com/pithfit/pith/registry"
)

// Role is that of the column which names each row's series. Data that have only settings have it too, with one label.
const Role registry.Role = "series"

// Heading is the name of the x column that has the places of the series.
const Heading = "series"

// Has reports whether data are laid out as this package has it, so that they are curves in time whatever their other x.
func Has(d *registry.Data) bool { return d.Roles[Role].Labels != nil }

// Several reports whether data have more than one series.
func Several(d *registry.Data) bool { return len(d.Roles[Role].Labels) > 1 }

// Names lists the series. Data that are not laid out in series have one, which is y.
func Names(d *registry.Data) []string {
	if Has(d) {
		return d.Roles[Role].Labels
	}
	return []string{d.YName}
}

// Settings lists the headings of the x columns that are neither time nor the series.
func Settings(d *registry.Data) []string {
	count := len(d.Predictors())
	if Several(d) {
		count--
	}
	names := make([]string, max(1, count))
	copy(names, d.XNames)
	return names[1:]
}

// Lay lays out in series some data that nothing else has seen yet. of has the place in names of each row's own.
func Lay(d *registry.Data, names []string, of []float64) {
	if d.Roles == nil {
		d.Roles = map[registry.Role]registry.Column{}
	}
	d.Roles[Role] = registry.Column{Name: Heading, Values: of, Labels: names}
	if len(names) > 1 {
		d.X, d.XNames = append(slices.Clip(d.X), of), append(slices.Clip(d.XNames), Heading)
	}
}

// Kept is the roles that data must keep for their x to mean the same, when they are given another y.
func Kept(d *registry.Data) map[registry.Role]registry.Column {
	if !Has(d) {
		return nil
	}
	return map[registry.Role]registry.Column{Role: d.Roles[Role]}
}

// Tracks lists the rows of each curve in time: those that agree in every x but the first. The tracks come in the order
// of their first rows.
func Tracks(d *registry.Data) [][]int32 {
	type key struct{}
	return registry.Shared(d, key{}, func() [][]int32 { return Alike(d.X[1:], d.Len()) })
}

// Alike parts some rows into those that agree in every one of some columns, in the order of their first rows.
func Alike(columns [][]float64, rows int) (sets [][]int32) {
	type branch struct {
		set   int32
		value float64
	}
	of, count := make([]int32, rows), int32(min(rows, 1))
	for _, column := range columns {
		places := map[branch]int32{}
		last, place := branch{set: -1}, int32(0)
		for row, value := range column {
			if own := (branch{of[row], value}); own != last {
				var seen bool
				if place, seen = places[own]; !seen {
					place = int32(len(places))
					places[own] = place
				}
				last = own
			}
			of[row] = place
		}
		count = int32(len(places))
	}
	sets = make([][]int32, count)
	for row, set := range of {
		sets[set] = append(sets[set], int32(row))
	}
	return sets
}
