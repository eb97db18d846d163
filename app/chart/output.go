package chart

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/draw"
	"image/png"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"git.sr.ht/~sbinet/gg"
	"golang.org/x/image/tiff"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// Format is a kind of plot file, named as its extension is.
type Format string

// The formats.
const (
	PNG  Format = "png"
	TIFF Format = "tiff"
	SVG  Format = "svg"
	PDF  Format = "pdf"
)

// FormatOf chooses a format by a file's extension. The error lists the choices.
func FormatOf(path string) (Format, error) {
	format := Format(strings.ToLower(strings.TrimPrefix(filepath.Ext(path), ".")))
	if format == "tif" {
		format = TIFF
	}
	if !slices.Contains([]Format{PNG, TIFF, SVG, PDF}, format) {
		return "", fmt.Errorf("%s: a plot's name must end in .png, .tif, .svg or .pdf", path)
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

// CmPerInch converts the sizes of a [Style].
const CmPerInch = 2.54

const (
	pointsPerInch = 72.0
	usualDPI      = 300

	usualWidth, usualHeight = 6.4, 4.4
	usualFont               = 9.36 // which makes a unit a hundredth of an inch
)

// Page is the size of what [Figure.Write] makes: its sides in inches, and its type in points.
func (f *Figure) Page() (width, height, fontSize float64) {
	stacked := max(usualHeight, 0.6+1.5*float64(len(f.panels)))
	return cmp.Or(f.style.Width, usualWidth), cmp.Or(f.style.Height, stacked), cmp.Or(f.style.FontSize, usualFont)
}

// pageInUnits also gives the points in a unit.
func (f *Figure) pageInUnits() (width, height, unit float64) {
	width, height, font := f.Page()
	unit = font / labelSize
	return width * pointsPerInch / unit, height * pointsPerInch / unit, unit
}

// PageImage draws the page that [Figure.Write] makes, at any number of pixels to the inch.
func (f *Figure) PageImage(perInch float64, view View) (*image.RGBA, Frame) {
	width, height, unit := f.pageInUnits()
	return f.Image(width, height, perInch*unit/pointsPerInch, Light(), view)
}

// Write draws the figure for a paper, in the light theme. The same figure gives the same bytes.
func (f *Figure) Write(w io.Writer, format Format, view View) error {
	if err := f.style.Check(); err != nil {
		return err
	}
	width, height, unit := f.pageInUnits()
	dpi := f.style.Resolution()
	p := &pen{theme: Light(), height: height, unit: unit, detail: dpi * unit / pointsPerInch}
	switch format {
	case PNG:
		pixels, _ := f.PageImage(dpi, view)
		return writePNG(w, pixels, dpi)
	case TIFF:
		pixels, _ := f.PageImage(dpi, view)
		return writeTIFF(w, pixels, dpi)
	case PDF:
		canvas := newPDF(width*unit, height*unit)
		p.canvas = canvas
		f.draw(p, width, view)
		return canvas.write(w)
	case SVG:
		canvas := svgCanvas{vgsvg.New(vg.Length(width*unit), vg.Length(height*unit))}
		p.canvas, p.viewerHasFonts = canvas, true
		p.box(p.theme.Background, spot{}, spot{width, height})
		f.draw(p, width, view)
		return canvas.write(w)
	}
	return fmt.Errorf("there is no plot format %q; the formats are png, tiff, svg and pdf", format)
}

// writePNG records the resolution, which image/png cannot, in a pHYs chunk straight after the header.
func writePNG(w io.Writer, pixels image.Image, dpi float64) error {
	const (
		headerEnd = 33 // the signature and the IHDR chunk
		inMetres  = 1
	)
	var file bytes.Buffer
	if err := png.Encode(&file, pixels); err != nil {
		return err
	}
	perMetre := binary.BigEndian.AppendUint32(nil, uint32(math.Round(dpi/CmPerInch*100)))
	data := slices.Concat(perMetre, perMetre, []byte{inMetres})
	named := append([]byte("pHYs"), data...)
	length := binary.BigEndian.AppendUint32(nil, uint32(len(data)))
	checksum := binary.BigEndian.AppendUint32(nil, crc32.ChecksumIEEE(named))
	_, err := w.Write(slices.Concat(file.Bytes()[:headerEnd], length, named, checksum, file.Bytes()[headerEnd:]))
	return err
}

// writeTIFF puts the resolution in place of the 72 dpi that x/image/tiff always gives, near the end of the file.
func writeTIFF(w io.Writer, pixels image.Image, dpi float64) error {
	bothWays := func(dpi uint32) []byte {
		return bytes.Repeat(binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(nil, dpi), 1), 2)
	}
	var file bytes.Buffer
	if err := tiff.Encode(&file, pixels, &tiff.Options{Compression: tiff.Deflate}); err != nil {
		return err
	}
	at := bytes.LastIndex(file.Bytes(), bothWays(72))
	if at < 0 {
		return errors.New("the TIFF has no place for its resolution")
	}
	copy(file.Bytes()[at:], bothWays(uint32(dpi)))
	_, err := file.WriteTo(w)
	return err
}
