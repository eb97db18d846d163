package chart

import (
	"bytes"
	"image"
	"image/png"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/pithfit/pith/registry"
)

// doses has three rows at each of 0, 0.1, 1, 10 and 100, which lie at f and one either side of it.
func doses(name string, f known) Fits {
	data := &registry.Data{X: [][]float64{nil}}
	for _, x := range []float64{0, 0.1, 1, 10, 100} {
		for _, off := range []float64{-1, 0, 1} {
			data.X[0], data.Y = append(data.X[0], x), append(data.Y, f(x)+off)
		}
	}
	return Fits{Name: name, Data: data, Curves: []Curve{{"Curve", fitOf(f)}}, Confidence: true, Residuals: true}
}

func inhibition(half float64) known { return func(x float64) float64 { return 20 / (1 + x/half) } }

func svgOf(t *testing.T, f *Figure, view View) string {
	var file strings.Builder
	if err := f.Write(&file, SVG, view); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func TestZeroDoseHasAPlaceOnALogAxis(t *testing.T) {
	f := Curves(doses("", inhibition(1)))
	_, frame := f.Image(700, 500, 1, Light(), View{LogX: true})
	left, top := frame.Place(0, 21)
	if point, found := frame.Pick(left, top, 3); !found || point.Index != 2 || point.X != "0" {
		t.Errorf("picked %+v, %v", point, found)
	}
	if least, _ := frame.Place(0.1, 21); least-left < 40 {
		t.Errorf("zero is at %g and the least dose at %g", left, least)
	}
	if strings.Contains(svgOf(t, f, View{LogX: true}), "not shown") {
		t.Error("some points are not shown")
	}
}

func TestCurvesEnterNegativeXOnlyWithTheData(t *testing.T) {
	for first, want := range map[float64]bool{0: false, -0.1: true} {
		fits := sampled(21, func(float64) float64 { return 1 }, 0.1)
		fits.Data.X[0][0] = first
		pixels, frame := Curves(fits).Image(700, 500, 1, Light(), View{X: registry.Interval{Low: -5, High: 10}})
		if left, top := frame.Place(-2.5, 1); inked(pixels, left, top) != want {
			t.Errorf("with x from %g, drawn is %v", first, !want)
		}
	}
}

func TestGroupsAreNamedAndTheirPointsFoundInABox(t *testing.T) {
	f := Groups([]Fits{doses("Aspirin", inhibition(1)), doses("Caffeine", inhibition(30))})
	if svg := svgOf(t, f, View{}); !strings.Contains(svg, "Aspirin") || !strings.Contains(svg, "Caffeine") {
		t.Error("a group is not named")
	}
	_, frame := f.Image(700, 500, 1, Light(), View{LogX: true})
	left, top := frame.Place(5, 17)
	right, bottom := frame.Place(20, 12)
	want := []Point{{Group: 1, Index: 9}, {Group: 1, Index: 10}, {Group: 1, Index: 11}}
	if got := slices.Collect(frame.Within(right, bottom, left, top)); !slices.Equal(got, want) {
		t.Errorf("the box holds %+v", got)
	}
}

func TestMeansHaveBarsOfOneDeviation(t *testing.T) {
	fits := doses("", func(x float64) float64 { return x })
	fits.Means = true
	means := fits.frame().pointsOf(fits)
	if !floats.EqualApprox(means.y, means.x, 1e-12) || !floats.EqualApprox(means.bars, []float64{1, 1, 1, 1, 1}, 1e-12) {
		t.Errorf("the means are %v ± %v", means.y, means.bars)
	}
}

func TestStyleSetsTheWordsAndThePage(t *testing.T) {
	style := Style{Title: "Uptake <1>", XLabel: "Dose", Legend: LegendNone, Width: 3.5, Height: 3, FontSize: 8}
	f := Curves(doses("Aspirin", inhibition(1))).Styled(style)
	svg := svgOf(t, f, View{})
	for text, want := range map[string]bool{
		"Uptake &lt;1&gt;": true, ">Dose<": true, `width="252pt"`: true, "font-size:8px": true, "Aspirin": false,
	} {
		if strings.Contains(svg, text) != want {
			t.Errorf("%s: present is %v", text, !want)
		}
	}
	var file bytes.Buffer
	if err := f.Write(&file, PNG, View{}); err != nil {
		t.Fatal(err)
	}
	const at300dpi = "pHYs\x00\x00\x2e\x23\x00\x00\x2e\x23\x01"
	if !bytes.Contains(file.Bytes(), []byte(at300dpi)) {
		t.Error("the PNG has no resolution")
	}
	if picture, err := png.Decode(&file); err != nil || picture.Bounds().Size() != image.Pt(1050, 900) {
		t.Errorf("the PNG is not 1050 by 900 (%v)", err)
	}
	style.Width = 1e6
	if err := f.Styled(style).Write(&file, PNG, View{}); err == nil || !strings.Contains(err.Error(), "each side") {
		t.Errorf("an enormous page gave %v", err)
	}
}

func TestNoCharacterIsLost(t *testing.T) {
	labelled := func(label string) *Figure {
		return Curves(doses("Aspirin", inhibition(1))).Styled(Style{YLabel: label})
	}
	for _, label := range []string{"µM⁻¹", "µM∇¹", "µM\U0010FFFD¹"} {
		with, _ := labelled(label).Image(400, 300, 1, Light(), View{})
		without, _ := labelled("µM¹").Image(400, 300, 1, Light(), View{})
		if bytes.Equal(with.Pix, without.Pix) || textWidth(label, 1) < textWidth("µM¹", 1)+0.3 {
			t.Errorf("%s is drawn as µM¹", label)
		}
	}
	if svg := svgOf(t, labelled("µM⁻¹"), View{}); !strings.Contains(svg, `fill-opacity:0">µM⁻¹<`) || strings.Count(svg, `fill-opacity:0"`) != 1 {
		t.Error("the outlines of an SVG do not have their text, and that alone, hidden behind them")
	}
	if got := labelled("µM⁻¹\U0010FFFD").Unwritable(); got != "no font has U+10FFFD" {
		t.Errorf("the report is %q", got)
	}
}
