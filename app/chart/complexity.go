package chart

import (
	"maps"
	"slices"

	"github.com/pithfit/pith/registry"
)

// Complexity plots each row's bits behind the best against its number of parameters, and joins the best
// of each number, so that the minimum can be seen. code names the standings' code. The row at index
// selected is ringed, unless that is negative.
func Complexity(standings registry.Standings, code string, selected int) *Figure {
	points := &scatter{ink: inkFaint}
	least := map[float64]float64{}
	for _, row := range standings.Rows {
		k := float64(row.Fit.Summary.FreeParameters())
		points.x, points.y, points.names = append(points.x, k), append(points.y, row.Behind), append(points.names, row.Info.Name)
		if bits, seen := least[k]; !seen || row.Behind < bits {
			least[k] = row.Behind
		}
	}
	frontier := &polyline{x: slices.Sorted(maps.Keys(least)), width: 2}
	for _, k := range frontier.x {
		frontier.y = append(frontier.y, least[k])
	}
	f := &Figure{
		x:    axis{label: "Number of parameters", integers: true},
		keys: []key{{label: "Candidates", mark: markDot, ink: inkFaint}, {label: "Best of each size", mark: markLine}},
		panels: []panel{{
			y: axis{label: "Bits behind the best (" + code + ")", warp: logFromZero, extent: between(0, 1)}, share: 1,
			layers: []layer{frontier, points, &scatter{x: frontier.x, y: frontier.y, size: 1.25, inert: true}},
		}},
	}
	main := &f.panels[0]
	f.x.extent.add(points.x...)
	main.y.extent.add(points.y...)
	if selected >= 0 && selected < len(points.x) {
		main.layers = append(main.layers, &scatter{x: points.x[selected:][:1], y: points.y[selected:][:1], mark: markRing, ink: 1, inert: true})
		f.keys = append(f.keys, key{label: points.names[selected], mark: markRing, ink: 1})
	}
	return f
}
