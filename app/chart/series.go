package chart

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
)

// shelf is some series that can share an axis.
type shelf struct {
	labels []string
	unit   string
	size   float64 // of the largest
}

// shelvesOf gives series an axis of their own where they have another unit, or would lie flat beside a larger one.
func shelvesOf(groups []Fits) (shelves []shelf) {
	const mostRatio, mostShelves = 12, 4
	var all []shelf
	for _, fits := range groups {
		at := slices.IndexFunc(all, func(s shelf) bool { return s.labels[0] == fits.YLabel })
		if at < 0 {
			at, all = len(all), append(all, shelf{labels: []string{fits.YLabel}, unit: fits.unit})
		}
		all[at].size = max(all[at].size, floats.Norm(fits.Data.Y, math.Inf(1)))
	}
	place := func(label string) int {
		return slices.IndexFunc(all, func(s shelf) bool { return s.labels[0] == label })
	}
	for _, own := range slices.SortedStableFunc(slices.Values(all), func(a, b shelf) int { return cmp.Compare(b.size, a.size) }) {
		at := slices.IndexFunc(shelves, func(s shelf) bool { return s.unit == own.unit && s.size <= mostRatio*own.size })
		if at < 0 && len(shelves) < mostShelves {
			shelves = append(shelves, own)
			continue
		} else if at < 0 {
			at = mostShelves - 1
		}
		shelves[at].labels = append(slices.Clip(shelves[at].labels), own.labels[0])
		slices.SortFunc(shelves[at].labels, func(a, b string) int { return place(a) - place(b) })
	}
	slices.SortFunc(shelves, func(a, b shelf) int { return place(a.labels[0]) - place(b.labels[0]) })
	return shelves
}

// label names the series of a shelf, with their unit once.
func (s shelf) label() string {
	labels := slices.Clone(s.labels)
	for i := range labels[1:] {
		labels[i] = strings.TrimSuffix(labels[i], " ("+s.unit+")")
	}
	return strings.Join(labels, ", ")
}

// stack puts another figure's main panel beneath those that this one has, and its residuals among this one's.
func (f *Figure) stack(other *Figure) {
	main := other.panels[0]
	main.followsLog = true
	at := len(f.panels)
	if len(other.panels) > 1 && at > 1 {
		at--
		below, theirs := &f.panels[at], other.panels[1]
		below.layers = append(below.layers, slices.DeleteFunc(theirs.layers, func(l layer) bool { _, is := l.(level); return is })...)
		below.y.extent.add(theirs.y.extent.low, theirs.y.extent.high)
		below.share += main.share / 6
	}
	f.panels = slices.Insert(f.panels, at, main)
	f.x.extent.add(other.x.extent.low, other.x.extent.high, cmp.Or(other.x.extent.positive, other.x.extent.high))
	for _, k := range other.keys {
		if !slices.ContainsFunc(f.keys, func(known key) bool { return known.label == k.label }) {
			f.keys = append(f.keys, k)
		}
	}
}
