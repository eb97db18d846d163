package typeset

import (
	"bytes"
	"cmp"
	"io"
	"log"
	"os"
	"slices"
	"strings"
	"sync"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/fontscan"
)

// builtIn are the fonts that every computer sets alike: the one of plain text, and one with far more signs.
var builtIn = sync.OnceValue(func() (fonts []*font.Font) {
	for _, file := range [][]byte{liberationsansregular.TTF, dejavusans.TTF} {
		face, err := font.ParseTTF(bytes.NewReader(file))
		if err != nil {
			panic(err) // the font is compiled in
		}
		fonts = append(fonts, face.Font)
	}
	return fonts
})

// installedFont is one of the computer's own. It is read when it is first needed, and is nil if it cannot be.
type installedFont struct {
	fontscan.Footprint
	read func() *font.Font
}

// installed lists the computer's fonts, those most like the built-in ones first.
var installed = sync.OnceValue(func() (fonts []installedFont) {
	footprints, _ := fontscan.SystemFonts(log.New(io.Discard, "", 0), "") // with none, what they would have had is reported
	slices.SortFunc(footprints, func(a, b fontscan.Footprint) int {
		return cmp.Or(cmp.Compare(unlikeness(a), unlikeness(b)),
			cmp.Compare(a.Location.File, b.Location.File), cmp.Compare(a.Location.Index, b.Location.Index))
	})
	for _, footprint := range footprints {
		if !strings.Contains(footprint.Family, "lastresort") { // which has a box for every character
			fonts = append(fonts, installedFont{footprint, sync.OnceValue(func() *font.Font { return read(footprint.Location) })})
		}
	}
	return fonts
})

// unlikeness counts the ways in which a font is not a regular sans-serif.
func unlikeness(f fontscan.Footprint) (ways int) {
	for _, differs := range []bool{
		f.Aspect.Style != font.StyleNormal, f.Aspect.Weight != font.WeightNormal, f.Aspect.Stretch != font.StretchNormal,
		strings.Contains(f.Family, "serif"), strings.Contains(f.Family, "mono"),
	} {
		if differs {
			ways++
		}
	}
	return ways
}

func read(location fontscan.Location) *font.Font {
	file, err := os.Open(location.File)
	if err != nil {
		return nil
	}
	defer file.Close()
	loaders, err := opentype.NewLoaders(file)
	if err != nil || int(location.Index) >= len(loaders) {
		return nil
	}
	parsed, err := font.NewFont(loaders[location.Index])
	if err != nil {
		return nil
	}
	return parsed
}

// faces are those in which one line is set. A face, unlike a font, is for one goroutine.
type faces []*font.Face

func newFaces() *faces {
	var f faces
	for _, built := range builtIn() {
		f = append(f, font.NewFace(built))
	}
	return &f
}

// find gives a face that can draw a character, or nil. It keeps to the faces that the line has already, if it can.
func (f *faces) find(r rune) *font.Face {
	for _, face := range *f {
		if draws(face, r) {
			return face
		}
	}
	for _, candidate := range installed() {
		if !candidate.Runes.Contains(r) || candidate.read() == nil {
			continue
		}
		if face := font.NewFace(candidate.read()); draws(face, r) {
			*f = append(*f, face)
			return face
		}
	}
	return nil
}

// ResolveFace gives the face that find gave, or the first for a character that is not seen.
func (f *faces) ResolveFace(r rune) *font.Face {
	if isUnseen(r) {
		return (*f)[0]
	}
	return f.find(r)
}

// draws reports whether a face has an outline for a character. A font of pictures, as emoji are, has none.
func draws(face *font.Face, r rune) bool {
	glyph, has := face.NominalGlyph(r)
	return has && len(outlineOf(face, glyph)) > 0
}

func outlineOf(face *font.Face, glyph font.GID) []font.Segment {
	outline, _ := face.GlyphDataOutline(glyph)
	return outline.Segments
}
