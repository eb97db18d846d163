package chart

import (
	"fmt"
	"slices"
)

const (
	keyHeight = 19.0
	keyMark   = 20.0
	keyIndent = keyMark + 6
)

// key is an entry of the legend.
type key struct {
	label  string
	mark   mark
	ink    ink
	dashes []float64
	shade  float64 // of a band
	shape  int     // of a dot

	direction float64 // of a limit
}

// legend has room of its own, above the panels or beside them, where it can hide no data.
type legend struct {
	keys  []key
	place Legend
}

// legendFor owns up to the points that the main panel cannot show, even if the style has no legend.
func (f *Figure) legendFor(main area) legend {
	l := legend{keys: f.keys, place: f.style.Legend}
	if l.place == LegendNone {
		l.keys = nil
	}
	hidden := 0
	for _, layer := range f.panels[f.main].layers {
		if points, ok := layer.(*scatter); ok {
			hidden += points.notPositive(&main)
		}
	}
	if hidden > 0 {
		l.keys = append(slices.Clip(l.keys), key{label: fmt.Sprintf("%d not shown (≤ 0 on a log axis)", hidden)})
	}
	return l
}

// draw draws the keys below top, and returns the top and the width that are left for the panels.
func (l legend) draw(p *pen, top, left, width float64) (panelTop, panelWidth float64) {
	switch {
	case len(l.keys) == 0:
		return top, width
	case l.place == LegendRight:
		return top, l.drawBeside(p, top, width)
	}
	at, right := spot{left, top + 4}, width-edge
	for _, k := range l.keys {
		k.label = fitted(k.label, tickSize, min(260, right-left-keyIndent))
		length := keyIndent + textWidth(k.label, tickSize)
		if at.x+length > right && at.x > left {
			at = spot{left, at.y + keyHeight}
		}
		k.draw(p, at)
		at.x += length + 12
	}
	return at.y + keyHeight - 2, width
}

// drawBeside returns where the legend begins.
func (l legend) drawBeside(p *pen, top, width float64) float64 {
	longest := 0.0
	for _, k := range l.keys {
		longest = max(longest, textWidth(k.label, tickSize))
	}
	longest = min(longest, width/3)
	left := width - edge - keyIndent - longest
	step := min(keyHeight, (p.height-top-edge)/float64(len(l.keys)))
	for i, k := range l.keys {
		k.label = fitted(k.label, tickSize, longest)
		k.draw(p, spot{left, top + 6 + step*float64(i)})
	}
	return left
}

func (k key) draw(p *pen, at spot) {
	shade, middle, end := p.theme.ink(k.ink), spot{at.x + keyMark - 5, at.y}, spot{at.x + keyMark, at.y}
	switch k.mark {
	case markDot:
		p.symbol(k.shape, shade, middle, 3)
	case markRing:
		p.ring(shade, middle, 4.5)
	case markLimit:
		p.limit(shade, spot{middle.x, middle.y + 4*k.direction}, k.direction)
	case markCross:
		p.cross(shade, middle, 3)
	case markLine:
		p.stroke(shade, 2, k.dashes, at, end)
	case markSeries:
		p.stroke(shade, 1.6, nil, at, end)
		p.symbol(k.shape, shade, spot{at.x + keyMark/2, at.y}, 3.4)
	case markBand:
		p.box(faded(shade, k.shade), spot{at.x + 4, at.y - 5}, spot{end.x, at.y + 5})
	}
	p.text(p.theme.Text, tickSize, spot{at.x + keyIndent, at.y}, 0, k.label)
}
