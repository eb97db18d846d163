package chart

import (
	"fmt"
	"slices"
	"strings"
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

// legend has room of its own, above the panels or beside them, where it can hide no data, unless it is put in a corner.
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
	case len(l.keys) == 0 || l.isInside():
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

func (l legend) isInside() bool { return strings.Contains(string(l.place), "-") }

func (l legend) widest() (width float64) {
	for _, k := range l.keys {
		width = max(width, textWidth(k.label, tickSize))
	}
	return width
}

// drawInside draws a legend that is in a corner of a panel, over what is there.
func (l legend) drawInside(p *pen, a *area) {
	const margin, veil = 8, 0.8
	if !l.isInside() || len(l.keys) == 0 {
		return
	}
	longest := min(l.widest(), a.x.length()/2)
	step := min(keyHeight-2, (a.y.length()-2*margin)/float64(len(l.keys)))
	size, corner := spot{keyIndent + longest, step * float64(len(l.keys))}, spot{a.left() + margin + 2, a.top() + margin/2}
	if strings.HasSuffix(string(l.place), "right") {
		corner.x = a.right() - margin - size.x
	}
	if strings.HasPrefix(string(l.place), "bottom") {
		corner.y = a.bottom() - margin - size.y
	}
	p.box(faded(p.theme.Background, veil), spot{corner.x - 3, corner.y}, spot{corner.x + size.x + 3, corner.y + size.y})
	for i, k := range l.keys {
		k.label = fitted(k.label, tickSize, longest)
		k.draw(p, spot{corner.x, corner.y + step*(float64(i)+0.5)})
	}
}

// drawBeside returns where the legend begins.
func (l legend) drawBeside(p *pen, top, width float64) float64 {
	longest := min(l.widest(), width/3)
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
