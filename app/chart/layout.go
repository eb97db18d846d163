package chart

import (
	"math"
	"slices"

	"github.com/pithfit/pith/app/chart/typeset"
	"github.com/pithfit/pith/registry"
)

const (
	edge      = 10.0 // around the whole figure
	panelGap  = 12.0
	titleSize = 15.0
)

type mark int

const (
	markNone mark = iota
	markDot
	markRing
	markCross
	markLimit
	markLine
	markBand
	markSeries // a line with a symbol on it
)

func (f *Figure) draw(p *pen, width float64, view View) Frame {
	f.dress(p)
	frame := Frame{figure: f, view: view, areas: make([]area, len(f.panels))}
	x, shares := newScale(f.x, view.X, view.LogX), 0.0
	for i, panel := range f.panels {
		frame.areas[i] = area{x, newScale(panel.y, registry.Interval{}, panel.followsLog && view.LogY)}
		shares += panel.share
	}
	frame.areas[f.main].y = newScale(f.panels[f.main].y, view.Y, view.LogY)

	const usualLeft = 62.0
	top := edge
	if f.style.Title != "" {
		top += titleSize + 8
	}
	legend := f.legendFor(frame.areas[f.main])
	if unwritable := f.Unwritable(); unwritable != "" && !p.viewerHasFonts {
		legend.keys = append(slices.Clip(legend.keys), key{label: string(typeset.Mark) + ": " + unwritable})
	}
	top, width = legend.draw(p, top, usualLeft, width)
	room := max(p.height-top-edge-36-panelGap*float64(len(f.panels)-1), 10)
	left, yTicks := usualLeft, make([][]tick, len(f.panels))
	for i, panel := range f.panels {
		y := &frame.areas[i].y
		y.to, y.from = top, top+room*panel.share/shares
		top = y.from + panelGap
		for more := 0; !panel.bare && len(yTicks[i]) < 3 && more < 3; more++ {
			yTicks[i] = y.ticks(max(4, int(y.length()/34)) + more)
		}
		for _, t := range yTicks[i] {
			// Whole steps keep the panel still while its labels change in a pan.
			left = max(left, usualLeft+14*math.Ceil((edge+26+y.numeral(t).width()-usualLeft)/14))
		}
	}
	x.from, x.to = left, max(width-edge-4, left+10)
	xTicks := spaced(&x)
	for i, panel := range f.panels {
		a := &frame.areas[i]
		a.x = x
		drawPanel(p, a, panel, f.style, xTicks, yTicks[i])
	}
	legend.drawInside(p, &frame.areas[f.main])
	bottom, middle := top-panelGap, (x.from+x.to)/2
	if title := f.style.Title; title != "" {
		p.text(p.theme.Text, titleSize, spot{middle, edge + 6}, 0.5, fitted(title, titleSize, x.length()))
	}
	for _, t := range xTicks {
		label := x.numeral(t)
		label.draw(p, spot{min(x.place(t.value), width-label.width()/2-1), bottom + 14}, 0.5)
	}
	p.text(p.theme.Text, labelSize, spot{middle, bottom + 32}, 0.5, fitted(x.label, labelSize, x.length()))
	return frame
}

// spaced chooses as many ticks along x as have room for their labels.
func spaced(x *scale) []tick {
	for count := int(x.length() / 60); ; count-- {
		ticks, crowded := x.ticks(count), false
		for i := 1; i < len(ticks); i++ {
			a, b := ticks[i-1], ticks[i]
			crowded = crowded || x.place(b.value)-x.place(a.value) < (x.numeral(a).width()+x.numeral(b).width())/2+14
		}
		if !crowded || count <= 2 {
			return ticks
		}
	}
}
