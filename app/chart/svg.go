package chart

import (
	"bytes"
	"image/color"
	"io"
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// svgCanvas mends what gonum's vgsvg writes.
type svgCanvas struct{ *vgsvg.Canvas }

// hideString writes in pure black, which no theme has. vgsvg gives such text no fill, and write knows it by that.
func (c svgCanvas) hideString(f font.Face, at vg.Point, text string) {
	c.SetColor(color.Black)
	c.FillString(f, at, text)
}

func (c svgCanvas) write(w io.Writer) error {
	var file bytes.Buffer
	if _, err := c.WriteTo(&file); err != nil {
		return err
	}
	// vgsvg names one font, which a reader without it replaces with a serif, calls its PNGs JPEGs, and has no
	// transparent text. A quotation mark in text is escaped, so these match only attributes.
	_, err := strings.NewReplacer(
		`"font-family:Liberation Sans;`, `"font-family:Liberation Sans,Arial,Helvetica,sans-serif;`,
		`"data:image/jpg;`, `"data:image/png;`,
		`px">`, `px;fill-opacity:0">`,
	).WriteString(w, file.String())
	return err
}
