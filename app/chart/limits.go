package chart

import (
	"image/color"
	"slices"

	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/censor"
)

// isLimit reports whether a point is only known to be past its y.
func (s *scatter) isLimit(i int) bool { return s.sides != nil && s.sides[i] != censor.Measured }

// drawLimits marks the visible limits, one in any few units of the panel.
func (s *scatter) drawLimits(p *pen, a *area, xs, ys []float64) {
	const apart = 3
	drawn := map[[3]int]bool{}
	for i, side := range s.sides {
		if !s.isLimit(i) || !(xs[i] >= a.x.low && xs[i] <= a.x.high && ys[i] >= a.y.low && ys[i] <= a.y.high) {
			continue
		}
		at := a.place(s.x[i], s.y[i])
		if cell := [3]int{int(at.x / apart), int(at.y / apart), int(side.Direction())}; !drawn[cell] {
			drawn[cell] = true
			p.limit(p.theme.ink(s.ink), at, side.Direction())
		}
	}
}

// limit draws a bar, with an arrow from it to the side on which the value lies.
func (p *pen) limit(shade color.NRGBA, at spot, direction float64) {
	const half, length, head, width = 3.5, 8, 3, 1.2
	tip := spot{at.x, at.y - direction*length}
	p.stroke(shade, width, nil, spot{at.x - half, at.y}, spot{at.x + half, at.y})
	p.stroke(shade, width, nil, at, tip)
	p.stroke(shade, width, nil, spot{at.x - head, tip.y + direction*head}, tip, spot{at.x + head, tip.y + direction*head})
}

// explainLimits adds a key for each side on which the data have limits.
func (f *Figure) explainLimits(data *registry.Data, shade ink) {
	for _, own := range []key{{label: "Below a limit", direction: -1}, {label: "Above a limit", direction: 1}} {
		has := slices.ContainsFunc(censor.Sides(data), func(side censor.Side) bool { return side.Direction() == own.direction })
		if has && !slices.ContainsFunc(f.keys, func(k key) bool { return k.direction == own.direction }) {
			own.mark, own.ink = markLimit, shade
			f.keys = append(f.keys, own)
		}
	}
}
