package chart

import (
	"cmp"
	"fmt"
	"slices"
)

// Rate is how often one code identified the source of simulated data of one size and noise level.
type Rate struct {
	Code  string
	N     int
	Noise float64 // 0 for a sequence
	Share float64 // from 0 to 1
}

// Trials plots each code's rate against the size of the data, in one panel a noise level. With one
// size and several noise levels it plots against the noise.
func Trials(rates []Rate) *Figure {
	var codes []string
	var sizes, noises []float64
	for _, rate := range rates {
		if !slices.Contains(codes, rate.Code) {
			codes = append(codes, rate.Code)
		}
		sizes, noises = append(sizes, float64(rate.N)), append(noises, rate.Noise)
	}
	slices.Sort(sizes)
	slices.Sort(noises)
	sizes, noises = slices.Compact(sizes), slices.Compact(noises)

	f := &Figure{x: axis{label: "Size of the data", integers: true}}
	along, across, levels := func(r Rate) float64 { return float64(r.N) }, func(r Rate) float64 { return r.Noise }, noises
	name := "noise %g"
	if len(sizes) == 1 && len(noises) > 1 {
		f.x, along, across, levels, name = axis{label: "Noise"}, across, along, sizes, "n = %.0f"
	}
	rates = slices.Clone(rates)
	slices.SortStableFunc(rates, func(a, b Rate) int { return cmp.Compare(along(a), along(b)) })
	if len(levels) == 0 {
		levels = []float64{0}
	}
	for _, at := range levels {
		p := panel{y: axis{label: "Identified (%)", extent: between(0, 100)}, share: 1}
		for i, code := range slices.Backward(codes) {
			line := &polyline{ink: ink(i), dashes: dashesOf(i), width: 2}
			for _, rate := range rates {
				if rate.Code == code && across(rate) == at {
					line.x, line.y = append(line.x, along(rate)), append(line.y, 100*rate.Share)
				}
			}
			f.x.extent.add(line.x...)
			// Codes often tie, and dots of different sizes stay visible on top of one another.
			p.layers = append(p.layers, line, &scatter{x: line.x, y: line.y, ink: ink(i), size: 0.8 + 0.3*float64(i)})
		}
		if at > 0 || len(levels) > 1 {
			p.layers = append(p.layers, caption(fmt.Sprintf(name, at)))
		}
		f.panels = append(f.panels, p)
	}
	if e := f.x.extent; e.low > 0 && e.high >= 10*e.low {
		f.x.warp = logarithmic
	}
	for i, code := range codes {
		f.keys = append(f.keys, key{label: code, mark: markLine, ink: ink(i), dashes: dashesOf(i)})
	}
	return f
}
