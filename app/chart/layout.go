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
			left = max(left, usualLeft+14*math.Ceil((edge+26+textWidth(t.label, tickSize)-usualLeft)/14))
		}
	}
	x.from, x.to = left, max(width-edge-4, left+10)
	xTicks := spaced(&x)
	for i, panel := range f.panels {
		a := &frame.areas[i]
		a.x = x
		drawPanel(p, a, panel, !f.style.NoGrid, xTicks, yTicks[i])
	}
	bottom, middle := top-panelGap, (x.from+x.to)/2
	if title := f.style.Title; title != "" {
		p.text(p.theme.Text, titleSize, spot{middle, edge + 6}, 0.5, fitted(title, titleSize, x.length()))
	}
	for _, t := range xTicks {
		half := textWidth(t.label, tickSize) / 2
		p.text(p.theme.Faint, tickSize, spot{min(x.place(t.value), width-half-1), bottom + 13}, 0.5, t.label)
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
			crowded = crowded || x.place(b.value)-x.place(a.value) < (textWidth(a.label, tickSize)+textWidth(b.label, tickSize))/2+14
		}
		if !crowded || count <= 2 {
			return ticks
		}
	}
}

func drawPanel(p *pen, a *area, panel panel, grid bool, xTicks, yTicks []tick) {
	for _, t := range xTicks {
		at := a.x.place(t.value)
		if grid && !panel.bare {
			p.rule(p.theme.Grid, spot{at, a.top()}, spot{at, a.bottom()})
		}
		if !panel.bare {
			p.rule(p.theme.Faint, spot{at, a.bottom()}, spot{at, a.bottom() + 3})
		}
	}
	for _, t := range yTicks {
		at := a.y.place(t.value)
		if grid {
			p.rule(p.theme.Grid, spot{a.left(), at}, spot{a.right(), at})
		}
		p.rule(p.theme.Faint, spot{a.left() - 3, at}, spot{a.left(), at})
		p.text(p.theme.Faint, tickSize, spot{a.left() - 7, at}, 1, t.label)
	}
	for _, layer := range panel.layers {
		layer.draw(p, a)
	}
	if !panel.bare {
		p.rule(p.theme.Faint, spot{a.left(), a.top()}, spot{a.left(), a.bottom()})
		p.rule(p.theme.Faint, spot{a.left(), a.bottom()}, spot{a.right(), a.bottom()})
		drawBreak(p, a)
	}
	p.upright(p.theme.Text, labelSize, spot{edge + 5, (a.top() + a.bottom()) / 2}, fitted(a.y.label, labelSize, a.y.length()+2*panelGap))
}

// drawBreak cuts a broken x axis with two strokes.
func drawBreak(p *pen, a *area) {
	if !a.x.broken() || !a.x.holds(a.x.beforeLeast(0.6)) {
		return
	}
	x, y := a.x.place(math.Exp(a.x.beforeLeast(0.6))), a.bottom()
	p.box(p.theme.Background, spot{x - 2, y - 2}, spot{x + 2, y + 2})
	for _, at := range []float64{x - 2.5, x + 2.5} {
		p.stroke(p.theme.Faint, 1, nil, spot{at - 2, y + 4}, spot{at + 2, y - 4})
	}
}
