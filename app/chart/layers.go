package chart

import (
	"math"
	"slices"

	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
)

// The opacity of each band.
const (
	confidenceShade = 0.22
	predictionShade = 0.10
)

// bands is a layer that shades a fit's 95% bands.
type bands struct {
	at                     func(x []float64) registry.Bands
	confidence, prediction bool
	ink                    ink
	span                   extent // of the data's x
}

func (b *bands) draw(p *pen, a *area) {
	left, right := a.x.curveFrom(), a.right()
	if a.x.automatic { // bands flare beyond the data, which nobody has yet asked to see
		left, right = max(left, a.x.place(b.span.start(a.x.warp))), min(right, a.x.place(b.span.high))
	}
	width := right - left
	if !(width >= 1) {
		return
	}
	xs := make([]float64, int(width)+1)
	for i := range xs {
		xs[i] = max(a.x.start(), a.x.value(left+width*float64(i)/float64(len(xs)-1)))
	}
	values := b.at(xs)
	turns := 0
	for i := 2; i < len(xs); i++ {
		before, after := a.level(values.Y[i-1])-a.level(values.Y[i-2]), a.level(values.Y[i])-a.level(values.Y[i-1])
		if before*after < 0 && min(math.Abs(before), math.Abs(after)) > 1 { // a step on a slope is no wave
			turns++
		}
	}
	if turns > len(xs)/8 {
		return // the wave is too fast to resolve, and its bands would be noise
	}
	shade := func(band []registry.Interval, opacity float64) {
		var upper, lower []spot
		finish := func() {
			slices.Reverse(lower)
			p.fill(faded(p.theme.ink(b.ink), opacity), slices.Concat(simplified(upper), simplified(lower))...)
			upper, lower = nil, nil
		}
		for i, interval := range band {
			// A lopsided band may be open at the top, where the curve is still there.
			if !vector.IsFinite(values.Y[i]+interval.Low) || math.IsNaN(interval.High) {
				finish()
				continue
			}
			x := a.x.place(xs[i])
			upper = append(upper, spot{x, a.level(interval.High)})
			lower = append(lower, spot{x, a.level(interval.Low)})
		}
		finish()
	}
	if b.prediction {
		shade(values.New, predictionShade)
	}
	if b.confidence {
		shade(values.Curve, confidenceShade)
	}
}

// polyline is a layer that joins points in their order.
type polyline struct {
	x, y   []float64
	ink    ink
	dashes []float64
	width  float64
}

func (l *polyline) draw(p *pen, a *area) {
	spots := make([]spot, 0, len(l.x))
	for i, x := range l.x {
		if at := a.place(x, l.y[i]); vector.IsFinite(at.x + at.y) {
			spots = append(spots, at)
		}
	}
	if len(spots) > manyPoints {
		spots = outline(spots)
	}
	for _, part := range clipped(a, spots) {
		p.stroke(p.theme.ink(l.ink), l.width, l.dashes, simplified(part)...)
	}
}

// level is a layer that draws a line across the panel.
type level struct {
	y      float64
	ink    ink
	dashes []float64
}

func (l level) draw(p *pen, a *area) {
	if y := a.y.place(l.y); y >= a.top() && y <= a.bottom() {
		p.stroke(p.theme.ink(l.ink), 1.4, l.dashes, spot{a.left(), y}, spot{a.right(), y})
	}
}

// caption is a layer that names a panel in its bottom right corner.
type caption string

func (c caption) draw(p *pen, a *area) {
	p.text(p.theme.Text, labelSize, spot{a.right() - 6, a.bottom() - 12}, 1, string(c))
}

// dashesOf gives each series a pattern as well as a colour, so that they differ in grey print too.
func dashesOf(series int) []float64 {
	return [][]float64{nil, {9, 3}, {4, 3}, {10, 3, 2, 3}, {2, 2}}[series%5]
}
