package chart

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"strings"
	"testing"

	"golang.org/x/image/tiff"

	"github.com/pithfit/pith/app/safefile"
	"github.com/pithfit/pith/registry"
)

func twoGroups() *Figure {
	group := func(name string, y ...float64) Fits {
		return Fits{Name: name, Data: &registry.Data{X: [][]float64{{1e-9, 1e-8, 1e-7}}, Y: y}}
	}
	return Groups([]Fits{group("wild", 1, 2, 3), group("mutant", 2, 3, 5)})
}

func TestAGroupKeepsTheLookThatItIsGiven(t *testing.T) {
	style := Style{BlackAxes: true, Legend: LegendBottomRight, Looks: Looks{}.With(Look{Of: "mutant", Colour: "#123456", Symbol: "open square"})}
	var file strings.Builder
	if err := twoGroups().Styled(style).Write(&file, SVG, View{LogX: true}); err != nil {
		t.Fatal(err)
	}
	for text, wanted := range map[string]bool{"#123456": true, "#0072B2": true, "#D55E00": false, "#667080": false, ">−9<": true, "1e−": false, "mutant": true} {
		if strings.Contains(file.String(), text) != wanted {
			t.Errorf("has %s: %v", text, !wanted)
		}
	}
	if style.Looks[0].Colour = "reddish"; style.Check() == nil {
		t.Error("reddish is taken for a colour")
	}
}

func TestMinorTicks(t *testing.T) {
	for want, s := range map[string]scale{
		"[0.9 1 2 3 4 5 6 7 8 9 10 20]": newScale(axis{warp: logarithmic}, registry.Interval{Low: 0.85, High: 25}, false),
		"[0 2 4 6 8 10 12 14 16 18 20]": newScale(axis{}, registry.Interval{Low: 0, High: 21}, false),
	} {
		s.to = 300
		if got := fmt.Sprintf("%.3g", s.minorTicks(s.ticks(3))); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestATIFFHasItsResolution(t *testing.T) {
	var file bytes.Buffer
	if err := twoGroups().Styled(Style{Width: 2, Height: 2, DPI: 600}).WriteStamped(&file, TIFF, View{}); err != nil {
		t.Fatal(err)
	}
	content := file.Bytes()
	picture, err := tiff.Decode(bytes.NewReader(content))
	if err != nil || picture.Bounds().Dx() != 1200 || !safefile.Stamped(io.NewSectionReader(bytes.NewReader(content), 0, int64(len(content)))) {
		t.Fatal(picture.Bounds(), err)
	}
	xResolution := bytes.LastIndex(content, []byte{0x1a, 0x01, 5, 0, 1, 0, 0, 0}) // its tag, type and count
	if dpi := binary.LittleEndian.Uint32(content[binary.LittleEndian.Uint32(content[xResolution+8:]):]); dpi != 600 {
		t.Errorf("%d dpi", dpi)
	}
	if (Style{Width: 20, Height: 20, DPI: 1200}).Check() == nil {
		t.Error("576 million pixels are allowed")
	}
}
