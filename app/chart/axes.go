package chart

import (
	"cmp"
	"image/color"
	"math"
	"strings"
)

// numeral is a tick's label as it is set: some text, and any exponent after it.
type numeral struct{ text, exponent string }

const exponentSize = 0.72 * tickSize

// numeral writes 2e−9 as 2×10⁻⁹. The exponent is raised by hand, since the font lacks some superscripts.
func (s *scale) numeral(t tick) numeral {
	mantissa, exponent, found := strings.Cut(t.label, "e")
	switch {
	case !found || s.labels != nil || s.dates != nil:
		return numeral{text: t.label}
	case mantissa == "1" && s.warp != linear:
		return numeral{"10", exponent}
	}
	return numeral{mantissa + "×10", exponent}
}

func (n numeral) width() float64 {
	return textWidth(n.text, tickSize) + textWidth(n.exponent, exponentSize)
}

// draw is as [pen.text].
func (n numeral) draw(p *pen, at spot, align float64) {
	at.x -= align * n.width()
	p.text(p.axes(), tickSize, at, 0, n.text)
	if n.exponent != "" {
		p.text(p.axes(), exponentSize, spot{at.x + textWidth(n.text, tickSize), at.y - 0.36*tickSize}, 0, n.exponent)
	}
}

// axes is the colour of the axes, their ticks and their numbers.
func (p *pen) axes() color.NRGBA { return cmp.Or(p.theme.axes, p.theme.Faint) }

// minorTicks are at 2 to 9 times each power of ten, or else divide the step between the labelled ticks.
func (s *scale) minorTicks(major []tick) (values []float64) {
	const leastGap = 3 // units
	shown := s.shown()
	switch {
	case len(major) < 2 || s.labels != nil || s.dates != nil || s.warp == logFromZero:
	case s.warp == logarithmic:
		low, decade := shown.Low, s.length()*math.Ln10/(s.high-s.low)
		if s.broken() {
			low = max(low, math.Exp(s.beforeLeast(0.4)))
		}
		for power := math.Floor(math.Log10(low)); power <= math.Log10(shown.High) && decade > leastGap; power++ {
			for multiple := 1.0; multiple < 10 && (multiple == 1 || decade > 8*leastGap); multiple++ {
				if v := multiple * math.Pow(10, power); v >= low && v <= shown.High {
					values = append(values, v)
				}
			}
		}
	default:
		step := roundStep((major[1].value - major[0].value) / 5)
		if s.integers {
			step = max(1, step)
		}
		for k := math.Ceil(shown.Low / step); k*step <= shown.High && len(values) < 10*(len(major)+1); k++ {
			values = append(values, k*step)
		}
	}
	return values
}

func drawPanel(p *pen, a *area, panel panel, style Style, xTicks, yTicks []tick) {
	const minor = 2.5
	major := 3.0
	if style.MinorTicks && !panel.bare {
		major = 2 * minor
		for _, v := range a.x.minorTicks(xTicks) {
			p.rule(p.axes(), spot{a.x.place(v), a.bottom()}, spot{a.x.place(v), a.bottom() + minor})
		}
		for _, v := range a.y.minorTicks(yTicks) {
			p.rule(p.axes(), spot{a.left() - minor, a.y.place(v)}, spot{a.left(), a.y.place(v)})
		}
	}
	for _, t := range xTicks {
		at := a.x.place(t.value)
		if !style.NoGrid && !panel.bare {
			p.rule(p.theme.Grid, spot{at, a.top()}, spot{at, a.bottom()})
		}
		if !panel.bare {
			p.rule(p.axes(), spot{at, a.bottom()}, spot{at, a.bottom() + major})
		}
	}
	for _, t := range yTicks {
		at := a.y.place(t.value)
		if !style.NoGrid {
			p.rule(p.theme.Grid, spot{a.left(), at}, spot{a.right(), at})
		}
		p.rule(p.axes(), spot{a.left() - major, at}, spot{a.left(), at})
		a.y.numeral(t).draw(p, spot{a.left() - 7, at}, 1)
	}
	for _, layer := range panel.layers {
		layer.draw(p, a)
	}
	if !panel.bare {
		p.rule(p.axes(), spot{a.left(), a.top()}, spot{a.left(), a.bottom()})
		p.rule(p.axes(), spot{a.left(), a.bottom()}, spot{a.right(), a.bottom()})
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
		p.stroke(p.axes(), 1, nil, spot{at - 2, y + 4}, spot{at + 2, y - 4})
	}
}
