package chart

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"git.sr.ht/~sbinet/gg"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// Format is a kind of plot file, named as its extension is.
type Format string

// The formats.
const (
	PNG Format = "png"
	SVG Format = "svg"
	PDF Format = "pdf"
)

// FormatOf chooses a format by a file's extension. The error lists the choices.
func FormatOf(path string) (Format, error) {
	format := Format(strings.ToLower(strings.TrimPrefix(filepath.Ext(path), ".")))
	if !slices.Contains([]Format{PNG, SVG, PDF}, format) {
		return "", fmt.Errorf("%s: a plot's name must end in .png, .svg or .pdf", path)
	}
	return format, nil
}

// Image draws the figure at a size in units, with scale pixels to a unit.
func (f *Figure) Image(width, height, scale float64, theme Theme, view View) (*image.RGBA, Frame) {
	pixels := image.NewRGBA(image.Rect(0, 0, max(1, int(math.Round(width*scale))), max(1, int(math.Round(height*scale)))))
	context := gg.NewContextForRGBA(pixels)
	context.SetLineCapButt()
	context.InvertY()
	canvas := vgimg.NewWith(vgimg.UseImageWithContext(pixels, context), vgimg.UseDPI(int(vg.Inch)))
	p := &pen{canvas: canvas, theme: theme, height: float64(pixels.Rect.Dy()) / scale, unit: scale, detail: scale, pixels: pixels}
	draw.Draw(pixels, pixels.Rect, image.NewUniform(theme.Background), image.Point{}, draw.Src)
	return pixels, f.draw(p, width, view)
}

// A page is 6.4 inches wide, at 100 units an inch, so its type is about 9 points. What is drawn as
// pixels has 300 to the inch.
const (
	pageWidth  = 640.0
	pageUnit   = 0.72
	pageDetail = 3.0
)

// Write draws the figure for a paper, in the light theme. The same figure gives the same bytes.
func (f *Figure) Write(w io.Writer, format Format, view View) error {
	height := max(440, 60+150*float64(len(f.panels)))
	p := &pen{theme: Light(), height: height, unit: pageUnit, detail: pageDetail}
	switch format {
	case PNG:
		pixels, _ := f.Image(pageWidth, height, pageDetail, p.theme, view)
		return png.Encode(w, pixels)
	case PDF:
		canvas := newPDF(pageWidth*pageUnit, height*pageUnit)
		p.canvas = canvas
		f.draw(p, pageWidth, view)
		return canvas.write(w)
	case SVG:
		canvas := vgsvg.New(pageWidth*pageUnit, vg.Length(height*pageUnit))
		p.canvas = canvas
		p.box(p.theme.Background, spot{}, spot{pageWidth, height})
		f.draw(p, pageWidth, view)
		var file bytes.Buffer
		if _, err := canvas.WriteTo(&file); err != nil {
			return err
		}
		// vgsvg names one font, which a reader without it replaces with a serif, and calls its PNGs JPEGs.
		// A quotation mark in text is escaped, so these match only attributes.
		_, err := strings.NewReplacer(
			`"font-family:Liberation Sans;`, `"font-family:Liberation Sans,Arial,Helvetica,sans-serif;`,
			`"data:image/jpg;`, `"data:image/png;`,
		).WriteString(w, file.String())
		return err
	}
	return fmt.Errorf("there is no plot format %q; the formats are png, svg and pdf", format)
}
