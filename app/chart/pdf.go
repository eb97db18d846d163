package chart

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// pdfCanvas stands in for gonum's vgpdf, which garbles text outside ASCII (θ, µ, the minus sign),
// darkens translucent colours and stamps the file with the time.
type pdfCanvas struct {
	doc    *fpdf.Fpdf
	height float64
	widths []int // of its images
}

func newPDF(width, height float64) *pdfCanvas {
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: width, Ht: height}})
	doc.SetCreationDate(time.Unix(0, 0).UTC())
	doc.SetModificationDate(time.Unix(0, 0).UTC())
	doc.SetCatalogSort(true)
	doc.AddUTF8FontFromBytes("sans", "", bytes.Clone(liberationsansregular.TTF))
	doc.AddPage()
	doc.SetLineJoinStyle("round")
	return &pdfCanvas{doc: doc, height: height}
}

func (c *pdfCanvas) write(w io.Writer) error { return c.doc.Output(w) }

func (c *pdfCanvas) at(p vg.Point) (x, y float64) { return float64(p.X), c.height - float64(p.Y) }

func (c *pdfCanvas) SetLineWidth(width vg.Length) { c.doc.SetLineWidth(float64(width)) }

func (c *pdfCanvas) SetLineDash(pattern []vg.Length, offset vg.Length) {
	dashes := make([]float64, len(pattern))
	for i, length := range pattern {
		dashes[i] = float64(length)
	}
	c.doc.SetDashPattern(dashes, float64(offset))
}

func (c *pdfCanvas) SetColor(shade color.Color) {
	n := color.NRGBAModel.Convert(shade).(color.NRGBA)
	r, g, b := int(n.R), int(n.G), int(n.B)
	c.doc.SetDrawColor(r, g, b)
	c.doc.SetFillColor(r, g, b)
	c.doc.SetTextColor(r, g, b)
	c.doc.SetAlpha(float64(n.A)/0xff, "Normal")
}

func (c *pdfCanvas) Rotate(radians float64) { c.doc.TransformRotate(radians*180/math.Pi, 0, c.height) }
func (c *pdfCanvas) Translate(p vg.Point)   { c.doc.TransformTranslate(float64(p.X), -float64(p.Y)) }
func (c *pdfCanvas) Scale(x, y float64)     { c.doc.TransformScale(100*x, 100*y, 0, c.height) }
func (c *pdfCanvas) Push()                  { c.doc.TransformBegin() }
func (c *pdfCanvas) Pop()                   { c.doc.TransformEnd() }
func (c *pdfCanvas) Stroke(path vg.Path)    { c.trace(path, "D") }
func (c *pdfCanvas) Fill(path vg.Path)      { c.trace(path, "F") }

// trace knows the parts of a path that a pen makes.
func (c *pdfCanvas) trace(path vg.Path, style string) {
	for _, part := range path {
		x, y := c.at(part.Pos)
		switch part.Type {
		case vg.MoveComp:
			c.doc.MoveTo(x, y)
		case vg.LineComp:
			c.doc.LineTo(x, y)
		case vg.CurveComp:
			x1, y1 := c.at(part.Control[0])
			x2, y2 := c.at(part.Control[1])
			c.doc.CurveBezierCubicTo(x1, y1, x2, y2, x, y)
		case vg.CloseComp:
			c.doc.ClosePath()
		}
	}
	c.doc.DrawPath(style)
}

func (c *pdfCanvas) FillString(f font.Face, p vg.Point, text string) {
	c.doc.SetFont("sans", "", float64(f.Font.Size))
	x, y := c.at(p)
	c.doc.Text(x, y, strings.Map(func(r rune) rune {
		if r > 0xffff { // fpdf holds a character in 16 bits
			return '?'
		}
		return r
	}, text))
}

func (c *pdfCanvas) hideString(f font.Face, p vg.Point, text string) {
	const filled, invisible = 0, 3
	c.doc.SetTextRenderingMode(invisible)
	c.FillString(f, p, text)
	c.doc.SetTextRenderingMode(filled)
}

func (c *pdfCanvas) DrawImage(box vg.Rectangle, picture image.Image) {
	// fpdf writes images in order of width, and equals in a random order. Clear columns break the ties.
	bounds := picture.Bounds()
	wider := bounds
	for slices.Contains(c.widths, wider.Dx()) {
		wider.Max.X++
	}
	c.widths = append(c.widths, wider.Dx())
	padded := image.NewNRGBA(wider)
	draw.Draw(padded, bounds, picture, bounds.Min, draw.Src)
	box.Max.X += box.Size().X * vg.Length(wider.Dx()-bounds.Dx()) / vg.Length(bounds.Dx())

	var file bytes.Buffer
	if err := png.Encode(&file, padded); err != nil {
		c.doc.SetError(err)
		return
	}
	name, options := strconv.Itoa(len(c.widths)), fpdf.ImageOptions{ImageType: "png", AllowNegativePosition: true}
	c.doc.RegisterImageOptionsReader(name, options, &file)
	c.doc.SetAlpha(1, "Normal")
	x, y := c.at(vg.Point{X: box.Min.X, Y: box.Max.Y})
	c.doc.ImageOptions(name, x, y, float64(box.Size().X), float64(box.Size().Y), false, options, 0, "")
}
