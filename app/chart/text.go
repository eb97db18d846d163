package chart

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"
	"sync"
	"unicode"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/font/sfnt"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"

	"github.com/pithfit/pith/app/chart/typeset"
	"github.com/pithfit/pith/app/prose"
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

// isPlain reports whether a canvas can write a line by itself, which it does in one font, a character at a time and
// from left to right. It drops what that font lacks.
func isPlain(text string) bool {
	var buffer sfnt.Buffer
	return !strings.ContainsFunc(text, func(r rune) bool {
		glyph, _ := sans().GlyphIndex(&buffer, r) // it is 0 on any error
		return glyph == 0 || unicode.In(r, unicode.Mn, unicode.Cf, unicode.Hebrew)
	})
}

func textWidth(text string, size float64) float64 {
	if !isPlain(text) {
		return size * typeset.Set(text).Width
	}
	f := face(size)
	return float64(f.Width(text))
}

// mostLetters is more than any line has room for.
const mostLetters = 300

// oneLine puts a space for each run of line ends and other controls.
func oneLine(text string) []rune {
	isBreak := func(r rune) bool {
		return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Noncharacter_Code_Point)
	}
	return []rune(strings.Join(strings.FieldsFunc(text, isBreak), " "))
}

// fitted makes text one line, cut to a width.
func fitted(text string, size, width float64) string {
	runes := oneLine(text)
	if len(runes) <= mostLetters && textWidth(string(runes), size) <= width {
		return string(runes)
	}
	for runes = runes[:min(len(runes), mostLetters)]; len(runes) > 1; {
		over := textWidth(string(runes)+"…", size) - width
		if over <= 0 {
			break
		}
		runes = runes[:max(1, len(runes)-1-int(over/size))]
	}
	return string(runes) + "…"
}

// text writes a line centred on the height of at. align is the share of its width that lies left of at.
func (p *pen) text(c color.NRGBA, size float64, at spot, align float64, text string) {
	at = spot{at.x - align*textWidth(text, size), at.y + 0.35*size}
	p.write(c, size, p.point(p.snap(at)), text)
}

// upright writes a line that reads upwards, centred on at.
func (p *pen) upright(c color.NRGBA, size float64, at spot, text string) {
	p.canvas.Push()
	defer p.canvas.Pop()
	p.canvas.Translate(p.point(p.snap(spot{at.x + 0.35*size, at.y + textWidth(text, size)/2})))
	p.canvas.Rotate(math.Pi / 2)
	p.write(c, size, vg.Point{}, text)
}

// searchable is a canvas that can hold text that is not seen, for searching and copying what is drawn as outlines.
type searchable interface {
	hideString(f font.Face, at vg.Point, text string)
}

// write writes a line from a point on its baseline.
func (p *pen) write(c color.NRGBA, size float64, at vg.Point, text string) {
	size *= p.unit
	p.canvas.SetColor(c)
	if isPlain(text) {
		p.canvas.FillString(face(size), at, text)
		return
	}
	line := typeset.Set(text)
	if line.Missing != nil && p.viewerHasFonts {
		p.canvas.FillString(face(size), at, text)
		return
	}
	if outline := line.Outline(at, size); outline != nil {
		p.canvas.Fill(outline)
	}
	if canvas, ok := p.canvas.(searchable); ok {
		canvas.hideString(face(size), at, text)
	}
}

// Unwritable says which characters of the figure's words no font on this computer has, or is empty.
func (f *Figure) Unwritable() string {
	const mostNamed = 3
	words := slices.Concat([]string{f.style.Title, f.x.label}, f.symbols)
	for _, panel := range f.panels {
		words = append(words, panel.y.label)
		for _, layer := range panel.layers {
			if named, ok := layer.(caption); ok {
				words = append(words, string(named))
			}
		}
	}
	for _, k := range f.keys {
		words = append(words, k.label)
	}
	var missing []string
	for _, text := range words {
		letters := oneLine(text)
		if text = string(letters[:min(len(letters), mostLetters)]); isPlain(text) {
			continue
		}
		for _, r := range typeset.Set(text).Missing {
			if code := fmt.Sprintf("%U", r); !slices.Contains(missing, code) {
				missing = append(missing, code)
			}
		}
	}
	if missing == nil {
		return ""
	}
	return "no font has " + prose.List(missing, mostNamed)
}
