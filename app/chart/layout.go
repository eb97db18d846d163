package chart

import (
	"fmt"
	"math"
	"slices"
)

const (
	edge      = 10.0 // around the whole figure
	panelGap  = 12.0
	keyHeight = 19.0
	keyMark   = 20.0
)

// key is an entry of the legend.
type key struct {
	label  string
	mark   mark
	ink    ink
	dashes []float64
	shade  float64 // of a band
}

type mark int

const (
	markNone mark = iota
	markDot
	markRing
	markCross
	markLine
	markBand
)

func (f *Figure) draw(p *pen, width float64, view View) Frame {
	frame := Frame{figure: f, view: view, areas: make([]area, len(f.panels))}
	x, shares := newScale(f.x, view.X, view.LogX), 0.0
	for i, panel := range f.panels {
		frame.areas[i] = area{x, newScale(panel.y, Range{}, false)}
		shares += panel.share
	}
	frame.areas[f.main].y = newScale(f.panels[f.main].y, view.Y, view.LogY)

	// The legend has rows of its own above the panels, where it can hide no data.
	const usualLeft = 62.0
	top := f.legend(p, frame.areas[f.main], usualLeft, width-edge)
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
		drawPanel(p, a, panel, xTicks, yTicks[i])
	}
	bottom := top - panelGap
	for _, t := range xTicks {
		half := textWidth(t.label, tickSize) / 2
		p.text(p.theme.Faint, tickSize, spot{min(x.place(t.value), width-half-1), bottom + 13}, 0.5, t.label)
	}
	p.text(p.theme.Text, labelSize, spot{(x.from + x.to) / 2, bottom + 32}, 0.5, fitted(x.label, labelSize, x.length()))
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

func drawPanel(p *pen, a *area, panel panel, xTicks, yTicks []tick) {
	for _, t := range xTicks {
		at := a.x.place(t.value)
		if !panel.bare {
			p.rule(p.theme.Grid, spot{at, a.top()}, spot{at, a.bottom()})
			p.rule(p.theme.Faint, spot{at, a.bottom()}, spot{at, a.bottom() + 3})
		}
	}
	for _, t := range yTicks {
		at := a.y.place(t.value)
		p.rule(p.theme.Grid, spot{a.left(), at}, spot{a.right(), at})
		p.rule(p.theme.Faint, spot{a.left() - 3, at}, spot{a.left(), at})
		p.text(p.theme.Faint, tickSize, spot{a.left() - 7, at}, 1, t.label)
	}
	for _, layer := range panel.layers {
		layer.draw(p, a)
	}
	if !panel.bare {
		p.rule(p.theme.Faint, spot{a.left(), a.top()}, spot{a.left(), a.bottom()})
		p.rule(p.theme.Faint, spot{a.left(), a.bottom()}, spot{a.right(), a.bottom()})
	}
	p.upright(p.theme.Text, labelSize, spot{edge + 5, (a.top() + a.bottom()) / 2}, fitted(a.y.label, labelSize, a.y.length()+2*panelGap))
}

// legend draws the keys between left and right, and returns the height that they take.
func (f *Figure) legend(p *pen, main area, left, right float64) float64 {
	keys, hidden := f.keys, 0
	for _, layer := range f.panels[f.main].layers {
		if points, ok := layer.(*scatter); ok {
			hidden += points.notPositive(&main)
		}
	}
	if hidden > 0 {
		keys = append(slices.Clip(keys), key{label: fmt.Sprintf("%d not shown (≤ 0 on a log axis)", hidden)})
	}
	if len(keys) == 0 {
		return edge
	}
	at := spot{left, edge + 4}
	for _, k := range keys {
		label := fitted(k.label, tickSize, min(260, right-left-keyMark-6))
		width := keyMark + 6 + textWidth(label, tickSize)
		if at.x+width > right && at.x > left {
			at = spot{left, at.y + keyHeight}
		}
		shade, middle := p.theme.ink(k.ink), spot{at.x + keyMark - 5, at.y}
		switch k.mark {
		case markDot:
			p.dot(shade, middle, 3)
		case markRing:
			p.ring(shade, middle, 4.5)
		case markCross:
			p.cross(shade, middle, 3)
		case markLine:
			p.stroke(shade, 2, k.dashes, at, spot{at.x + keyMark, at.y})
		case markBand:
			p.box(faded(shade, k.shade), spot{at.x + 4, at.y - 5}, spot{at.x + keyMark, at.y + 5})
		}
		p.text(p.theme.Text, tickSize, spot{at.x + keyMark + 6, at.y}, 0, label)
		at.x += width + 12
	}
	return at.y + keyHeight - 2
}
