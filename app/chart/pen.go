package chart

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"strings"
	"sync"
	"unicode"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"golang.org/x/image/font/opentype"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

const (
	tickSize  = 12.0
	labelSize = 13.0
)

var sans = sync.OnceValue(func() *opentype.Font {
	face, err := opentype.Parse(liberationsansregular.TTF)
	if err != nil {
		panic(err) // the font is compiled in
	}
	return face
})

func face(size float64) font.Face {
	return font.Face{Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: vg.Length(size)}, Face: sans()}
}

func textWidth(text string, size float64) float64 {
	f := face(size)
	return float64(f.Width(text))
}

// fitted makes text one line of printable characters, cut to a width.
func fitted(text string, size, width float64) string {
	runes := []rune(strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) }), " "))
	if len(runes) <= 300 && textWidth(string(runes), size) <= width {
		return string(runes)
	}
	for runes = runes[:min(len(runes), 300)]; len(runes) > 1; {
		over := textWidth(string(runes)+"…", size) - width
		if over <= 0 {
			break
		}
		runes = runes[:max(1, len(runes)-1-int(over/size))]
	}
	return string(runes) + "…"
}

// spot is a place in a figure.
type spot struct {
	x, y float64
}

// pen draws on a canvas in a figure's own units.
type pen struct {
	canvas vg.Canvas
	theme  Theme
	height float64
	unit   float64     // the canvas's points in one of the figure's units
	detail float64     // pixels in a unit, for what is drawn as an image
	pixels *image.RGBA // what the canvas draws on, if it is an image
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

// symbol draws a dot, square, triangle, diamond or inverted triangle, each of about the same weight.
func (p *pen) symbol(shape int, c color.NRGBA, at spot, radius float64) {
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

// text writes a line centred on the height of at. align is the share of its width that lies left of at.
func (p *pen) text(c color.NRGBA, size float64, at spot, align float64, text string) {
	at = spot{at.x - align*textWidth(text, size), at.y + 0.35*size}
	p.canvas.SetColor(c)
	p.canvas.FillString(face(size*p.unit), p.point(p.snap(at)), text)
}

// upright writes a line that reads upwards, centred on at.
func (p *pen) upright(c color.NRGBA, size float64, at spot, text string) {
	p.canvas.Push()
	defer p.canvas.Pop()
	p.canvas.Translate(p.point(p.snap(spot{at.x + 0.35*size, at.y + textWidth(text, size)/2})))
	p.canvas.Rotate(math.Pi / 2)
	p.canvas.SetColor(c)
	p.canvas.FillString(face(size*p.unit), vg.Point{}, text)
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
