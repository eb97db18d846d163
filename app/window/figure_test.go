package window

import (
	"bytes"
	"fmt"
	"image/png"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/pithfit/pith/app/analysis"
)

func TestFigureIsCopiedExportedAndSaved(t *testing.T) {
	var copied []byte
	u := launch(t, test.NewTempApp(t), Options{Registry: smallRegistry(t), copyImage: func(file []byte) error {
		copied = file
		return nil
	}})
	u.open("line.csv", straight())
	u.press(fyne.KeyDown, fyne.KeySpace, fyne.KeyDown)
	u.click("Log y", "Figure…")
	u.field("Width").SetText("900")
	u.sees("each side must be from")
	typed := map[string]string{"Title": "Calibration", "y label": "Signal (V)", "Width": "7.62", "x to": "12"}
	for name, text := range typed {
		u.field(name).SetText(text)
	}
	u.pick("Points", "Mean ± SEM")
	same(t, "title", u.Title(), "*line.csv - Pith")

	u.click("Copy", "Export…")
	u.enter("figure.png")
	same(t, "the copy is the export", string(copied) == u.contentOf("figure.png"), true)
	size, err := png.DecodeConfig(bytes.NewReader(copied))
	if err != nil || size.Width != 900 {
		t.Errorf("3 inches at 300 dpi are %d pixels, %v", size.Width, err)
	}
	u.click("Close")

	v := u.reopen()
	same(t, "style", v.doc().Style(), u.doc().Style())
	same(t, "bars", v.doc().Style().Bars, analysis.MeanSEM)
	same(t, "view", v.doc().Plot.View, u.doc().Plot.View)
	same(t, "curves", fmt.Sprint(v.plotted()), fmt.Sprint(u.plotted()))
	same(t, "unsaved", v.doc().Unsaved(), false)
	v.menu("File", "Export", "Figure…")
	v.enter(u.folder + "/again.png")
	same(t, "the figure once reopened", u.contentOf("again.png") == string(copied), true)
}

func TestPinnedCurveKeepsItsColourWhenSelected(t *testing.T) {
	u := newUser(t)
	u.open("line.csv", straight())
	u.press(fyne.KeyDown, fyne.KeySpace)
	u.sees("Number 2", "bits behind Line, which comes first")
	pinned := u.doc().Subject().Curves[1]
	u.press(fyne.KeyUp)
	same(t, "curve in the pin's colour", u.doc().Subject().Curves[1], pinned)
	same(t, "name", pinned.Name, u.listed()[1])
}

func TestNamesFindTheirClass(t *testing.T) {
	u := newUser(t)
	u.open("line.csv", straight())
	u.enter("zebra")
	u.sees("Nothing in the catalogue goes by that name")
	u.press(fyne.KeyEscape)
	u.enter("michaelis menten")
	same(t, "selected", u.doc().Selected(), "michaelis-menten")
}

func TestMethodsSayWhatWasDone(t *testing.T) {
	u := launch(t, test.NewTempApp(t), Options{Registry: smallRegistry(t), Version: "9.9"})
	u.open("line.csv", straight()+"lost,1\n")
	exclude(u.doc(), 0)
	u.click("Methods", "Copy text")
	for _, want := range []string{
		"Pith 9.9", "(Line) was fitted to volts against time", "Gaussian, independent and of constant variance", "(NML code)",
		"39 points were used, leaving out 1 point excluded by hand and 1 row with no usable value",
	} {
		if text := u.app.Clipboard().Content(); !strings.Contains(text, want) {
			t.Errorf("%q is not in: %s", want, text)
		}
	}
}
