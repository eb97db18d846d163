package window

import (
	"math"
	"testing"

	"fyne.io/fyne/v2/test"

	"github.com/pithfit/pith/models/noise"
	"github.com/pithfit/pith/models/pack"
)

func TestFormulaIsDiscoveredUndoneAndSavedToThePack(t *testing.T) {
	u := newUser(t)
	u.open("bump.csv", rows(func(x float64) float64 { return 40 * x * math.Exp(-2*x) }))
	listed := u.winner()
	u.click("Discover")
	u.sees("The search found a better formula", "Search longer")
	found := u.winner()
	u.menu("Edit", "Undo")
	same(t, "winner after undo", u.winner(), listed)
	u.menu("Edit", "Redo")

	v := u.reopen()
	same(t, "winner once reopened", v.winner(), found)
	v.click("Save to pack")
	v.enter("Bump")
	same(t, "winner once kept", v.winner(), found)
	folder, _ := pack.UserFolder()
	if classes, problems := pack.LoadFolder(folder); len(classes) != 1 || len(problems) > 0 {
		t.Fatalf("the pack has %v, %v", classes, problems)
	}
	v.menu("File", "Save")
	v.open("other.csv", rows(func(x float64) float64 { return 30 * x * math.Exp(-1.7*x) }))
	same(t, "winner on other data", v.winner(), "bump")
}

func TestSearchThatKeepsItsWinnerClaimsNothingBetter(t *testing.T) {
	u := newUser(t)
	u.open("bump.csv", rows(func(x float64) float64 { return 40 * x * math.Exp(-2*x) }))
	u.click("Discover")
	found := u.winner()
	u.tap("Search longer")
	u.click("Cancel")
	same(t, "winner", u.winner(), found)
	u.sees("The search found nothing better")
}

func TestCancelEndsASearchWithItsBest(t *testing.T) {
	u := newUser(t)
	u.open("wave.csv", rows(func(x float64) float64 { return 5 * math.Sin(3.5*x) * math.Exp(-x/9) }))
	u.tap("Discover a better formula")
	u.sees("Searching")
	u.click("Cancel")
	same(t, "stopped", u.doc().State().Candidates.Found.Stopped, true)
	u.lacks("Resume")
}

func TestNoiseIsShownAndChosen(t *testing.T) {
	reg := smallRegistry(t)
	if err := noise.Register(reg); err != nil {
		t.Fatal(err)
	}
	u := launch(t, test.NewTempApp(t), Options{Registry: reg})
	u.open("line.csv", straight()+"5.1,300\n0,-0.1\n")
	same(t, "noise", u.picker("Noise").Selected, "Auto: with outliers")
	u.pick("Noise", "Log-normal")
	u.click("Let Pith choose the noise")
	exclude(u.doc(), 41)
	u.pick("Noise", "Log-normal")
	same(t, "log y", u.doc().Plot.View.LogY, true)
	u.click("Log y")
	exclude(u.doc(), 40)
	u.settle()
	same(t, "log y once switched off", u.doc().Plot.View.LogY, false)
	same(t, "noise once reopened", u.reopen().picker("Noise").Selected, "Log-normal")
}
