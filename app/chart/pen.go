package chart

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"gonum.org/v1/plot/vg"
)

// spot is a place in a figure.
type spot struct {
	x, y float64
}

// pen draws on a canvas in a figure's own units.
type pen struct {
	canvas  vg.Canvas
	theme   Theme
	symbols map[int]int // that the author has given to some shapes, as places among [Symbols]
	height  float64
	unit    float64     // the canvas's points in one of the figure's units
	detail  float64     // pixels in a unit, for what is drawn as an image
	pixels  *image.RGBA // what the canvas draws on, if it is an image

	viewerHasFonts bool // so that a line that cannot be set here is left to whatever shows the picture
}

func (p *pen) point(s spot) vg.Point {
	return vg.Point{X: vg.Length(s.x * p.unit), Y: vg.Length((p.height - s.y) * p.unit)}
}

func (p *pen) path(spots []spot) vg.Path {
	path := make(vg.Path, 0, len(spots)+1)
	path.Move(p.point(spots[0]))
	for _, s := range spots[1:] {
		path.Line(p.point(s))
	}
	return path
}

func (p *pen) style(c color.NRGBA, width float64, dashes []float64) {
	lengths := make([]vg.Length, len(dashes))
	for i, d := range dashes {
		lengths[i] = vg.Length(d * p.unit)
	}
	p.canvas.SetColor(c)
	p.canvas.SetLineWidth(vg.Length(width * p.unit))
	p.canvas.SetLineDash(lengths, 0)
}

func (p *pen) stroke(c color.NRGBA, width float64, dashes []float64, spots ...spot) {
	p.style(c, width, dashes)
	// The rasteriser's time grows with the square of the crossings of a row, so a long solid line goes in pieces.
	const piece = 48
	for p.pixels != nil && dashes == nil && len(spots) > piece {
		p.canvas.Stroke(p.path(spots[:piece]))
		spots = spots[piece-2:]
	}
	if len(spots) > 1 {
		p.canvas.Stroke(p.path(spots))
	}
}

// rule draws a thin level or upright line, on whole pixels where there are any.
func (p *pen) rule(c color.NRGBA, from, to spot) {
	if p.pixels == nil {
		p.stroke(c, 0.8, nil, from, to)
		return
	}
	thick := max(1, int(p.unit))
	pixel := func(v float64) int { return int(math.Round(v*p.unit - float64(thick)/2)) }
	box := image.Rect(pixel(from.x), pixel(from.y), pixel(to.x), pixel(to.y))
	box.Max = box.Max.Add(image.Pt(thick, thick))
	draw.Draw(p.pixels, box, image.NewUniform(c), image.Point{}, draw.Over)
}

func (p *pen) fill(c color.NRGBA, spots ...spot) {
	if len(spots) < 3 {
		return
	}
	path := p.path(spots)
	path.Close()
	p.canvas.SetColor(c)
	p.canvas.Fill(path)
}

func (p *pen) box(c color.NRGBA, from, to spot) {
	p.fill(c, from, spot{to.x, from.y}, to, spot{from.x, to.y})
}

// circle is four Bézier arcs, which every canvas draws alike.
func (p *pen) circle(at spot, radius float64) vg.Path {
	const handle = 0.5523
	on := func(x, y float64) vg.Point { return p.point(spot{at.x + radius*x, at.y + radius*y}) }
	path := make(vg.Path, 0, 6)
	path.Move(on(1, 0))
	for x, y, i := 1.0, 0.0, 0; i < 4; x, y, i = -y, x, i+1 {
		path.CubeTo(on(x-handle*y, y+handle*x), on(-y+handle*x, x+handle*y), on(-y, x))
	}
	path.Close()
	return path
}

func (p *pen) dot(c color.NRGBA, at spot, radius float64) {
	p.canvas.SetColor(c)
	p.canvas.Fill(p.circle(at, radius))
}

// shapeCount has no factor in common with the number of colours, so every pair of the two is used in turn.
const shapeCount = 5

// symbol draws a dot, square, triangle, diamond or inverted triangle, each of about the same weight, and open if
// the author has chosen so.
func (p *pen) symbol(shape int, c color.NRGBA, at spot, radius float64) {
	const rim = 1.1
	chosen, isChosen := p.symbols[shape]
	if !isChosen {
		p.solid(shape, c, at, radius)
		return
	}
	p.solid(chosen, c, at, radius)
	if chosen >= shapeCount {
		p.solid(chosen, p.theme.Background, at, max(0, radius-rim))
	}
}

func (p *pen) solid(shape int, c color.NRGBA, at spot, radius float64) {
	polygon := func(corners int, turn, reach float64) {
		spots := make([]spot, corners)
		for i := range spots {
			sin, cos := math.Sincos(2 * math.Pi * (float64(i) + turn) / float64(corners))
			spots[i] = spot{at.x + reach*radius*sin, at.y - reach*radius*cos}
		}
		p.fill(c, spots...)
	}
	switch shape % shapeCount {
	case 0:
		p.dot(c, at, radius)
	case 1:
		polygon(4, 0.5, 1.3)
	case 2:
		polygon(3, 0, 1.5)
	case 3:
		polygon(4, 0, 1.35)
	default:
		polygon(3, 0.5, 1.5)
	}
}

func (p *pen) ring(c color.NRGBA, at spot, radius float64) {
	p.style(c, 1.6, nil)
	p.canvas.Stroke(p.circle(at, radius))
}

func (p *pen) cross(c color.NRGBA, at spot, arm float64) {
	p.stroke(c, 1.6, nil, spot{at.x - arm, at.y - arm}, spot{at.x + arm, at.y + arm})
	p.stroke(c, 1.6, nil, spot{at.x - arm, at.y + arm}, spot{at.x + arm, at.y - arm})
}

// snap moves a place to the corner of a pixel, where text is sharpest.
func (p *pen) snap(s spot) spot {
	if p.pixels == nil {
		return s
	}
	return spot{math.Round(s.x*p.unit) / p.unit, math.Round(s.y*p.unit) / p.unit}
}

// stencil paints a colour through a mask whose bounds are in pixels of the pen's detail.
func (p *pen) stencil(c color.NRGBA, mask *image.Alpha) {
	box := mask.Bounds()
	if box.Empty() {
		return
	}
	if p.pixels != nil {
		draw.DrawMask(p.pixels, box, image.NewUniform(c), image.Point{}, mask, box.Min, draw.Over)
		return
	}
	picture := image.NewNRGBA(image.Rect(0, 0, box.Dx(), box.Dy()))
	for i, alpha := range mask.Pix {
		copy(picture.Pix[4*i:], []uint8{c.R, c.G, c.B, alpha})
	}
	corner := func(x, y int) vg.Point { return p.point(spot{float64(x) / p.detail, float64(y) / p.detail}) }
	p.canvas.DrawImage(vg.Rectangle{Min: corner(box.Min.X, box.Max.Y), Max: corner(box.Max.X, box.Min.Y)}, picture)
}
