// Package series says how data hold several measured series, or runs, that one mechanism is fitted to.
//
// Each measured cell is a row. The first x is time. Any settings of a run, such as its dose, come next. If there are
// several series, the last x is a factor whose labels name them. A model can then tell them apart, though it is given
// only x.
package series

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/axis"
)

// Heading is the name of the x column that has the places of the series.
const Heading = "series"

// Has reports whether data have series or settings, so that they are curves in time whatever their other x.
func Has(d *registry.Data) bool { return d.XAxes.Of(1).Track }

// Several reports whether data have more than one series.
func Several(d *registry.Data) bool { return Has(d) && d.XAxes[len(d.XAxes)-1].Labels != nil }

// Names lists the series. Data with only one have it as y.
func Names(d *registry.Data) []string {
	if Several(d) {
		return d.XAxes[len(d.XAxes)-1].Labels
	}
	return []string{d.YName}
}

// Of has the place in [Names] of each row's series, given the rows' x. The data have [Several].
func Of(d *registry.Data, x [][]float64) []float64 { return x[len(d.XAxes)-1] }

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

// Lay lays out in series some data that nothing else has seen yet, and whose x are time and any settings. of has the
// place in names of each row's own, and may be nil if there is only one.
func Lay(d *registry.Data, names []string, of []float64) {
	headings := make([]string, len(d.X))
	copy(headings, d.XNames)
	d.XNames, d.XAxes = headings, append(axis.Axes{d.XAxes.Of(0)}, slices.Repeat(axis.Axes{{Track: true}}, len(d.X)-1)...)
	if len(names) == 1 {
		d.YName = names[0]
		return
	}
	d.X, d.XNames = append(slices.Clip(d.X), of), append(d.XNames, Heading)
	d.XAxes, d.YName = append(d.XAxes, axis.Axis{Labels: names, Track: true}), cmp.Or(d.YName, strings.Join(names, ", "))
}

// Tracks lists the rows of each curve in time: those that agree in every x but the first. The tracks come in the order
// of their first rows.
func Tracks(d *registry.Data) [][]int32 {
	type key struct{}
	return registry.Shared(d, key{}, func() [][]int32 { return Alike(d.X[1:], d.Len()) })
}

// Name is that of a track's series, or "" if there is only one.
func Name(d *registry.Data, track Track) string {
	if !Several(d) {
		return ""
	}
	return Names(d)[int(track[len(d.XAxes)-2])]
}

// Run gives those of a track's settings that tell it from some other row of x, as in "dose = 10". It may be "".
func Run(d *registry.Data, x [][]float64, track Track) string {
	var parts []string
	for j, name := range Settings(d) {
		if slices.ContainsFunc(x[1+j], func(v float64) bool { return v != track[j] }) {
			parts = append(parts, name+" = "+strconv.FormatFloat(track[j], 'g', -1, 64))
		}
	}
	return strings.Join(parts, ", ")
}

// EndToEnd gives each of some rows a place on one line, on which the tracks follow each other, each in order of time.
func EndToEnd(x [][]float64) []float64 {
	places, place := make([]float64, len(x[0])), 0.0
	for _, rows := range Alike(x[1:], len(places)) {
		slices.SortFunc(rows, func(a, b int32) int { return cmp.Compare(x[0][a], x[0][b]) })
		for i, row := range rows {
			if i == 0 || x[0][row] != x[0][rows[i-1]] {
				place++
			}
			places[row] = place
		}
	}
	return places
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
