package window

import (
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/pithfit/pith/app/sheet"
	"github.com/pithfit/pith/app/window/ui"
)

// reopen saves the document, and opens it in another window.
func (u *user) reopen() *user {
	u.t.Helper()
	u.menu("File", "Save")
	u.enter("kept")
	return launch(u.t, u.app, Options{Registry: u.desk.Registry(), Paths: []string{filepath.Join(u.folder, "kept.pith")}})
}

func (u *user) cell(row, column int) {
	u.workspace.data.Grid.Select(sheet.Place{Row: row, Column: column})
	u.Canvas().Focus(u.workspace.data.Grid)
}

func (u *user) y() string { return fmt.Sprint(u.doc().Result().Data.Y) }

func TestSheetIsTypedPastedAndUndone(t *testing.T) {
	u := newUser(t)
	u.click("Type in data")
	for x := 1; x <= 3; x++ {
		u.strike(fmt.Sprint(x), fyne.KeyTab)
		u.settle()
		same(t, "complaint while typing", u.desk.Notice(), nil)
		u.enter(fmt.Sprint(2*x + 1))
	}
	same(t, "typed", u.y(), "[3 5 7]")

	u.app.Clipboard().SetContent("4\t9\n5\t11.5\n")
	u.menu("Edit", "Paste")
	same(t, "pasted", u.y(), "[3 5 7 9 11.5]")
	u.strike("100", fyne.KeyEscape)
	u.menu("Edit", "Undo")
	same(t, "undone", u.y(), "[3 5 7]")

	u.cell(sheet.Heading, 1)
	u.enter("signal")
	u.click("Add a calculated column…")
	u.enter("signal - blank")
	u.sees("cannot calculate")
	u.retype(u.Canvas().Focused().(*ui.Field), "signal - x")
	u.pick("y", "signal - x")
	u.cell(0, 1)
	u.strike("13") // saving keeps what is still being typed

	v := u.reopen()
	same(t, "reopened", v.y(), "[12 3 4]")
	v.click("Data")
	v.cell(1, 1)
	v.enter("22")
	same(t, "recalculated", v.y(), "[12 20 4]")
}

func TestEditsKeepExclusionsInPlaceAndLeaveTheFileAlone(t *testing.T) {
	const file = "x,y\n1,2\n2,4\n3,60\n4,8\n5,10.5\n"
	u := newUser(t)
	u.open("line.csv", file)
	exclude(u.doc(), 2)
	u.click("Data")
	u.cell(0, 0)
	u.click("Selected cells…")
	u.choose("Delete the rows")
	same(t, "fitted", u.y(), "[4 8 10.5]")
	u.click("Selected cells…")
	u.choose("Delete the columns")
	u.sees(`"x" is in use`)
	same(t, "file", u.contentOf("line.csv"), file)
}

// enzymes is two in triplicate, side by side, with one km and a vmax each.
func enzymes() string {
	random, text := rand.New(rand.NewPCG(5, 6)), "conc\tWT\tWT\tWT\tmutant\tmutant\tmutant\n"
	for _, x := range []float64{0.5, 1, 2, 4, 8, 16, 32} {
		text += fmt.Sprint(x)
		for _, vmax := range []float64{100, 100, 100, 60, 60, 60} {
			text += fmt.Sprintf("\t%.2f", vmax*x/(3+x)+random.NormFloat64())
		}
		text += "\n"
	}
	return text
}

func TestPastedReplicatesAreFittedTogether(t *testing.T) {
	u := newUser(t)
	u.app.Clipboard().SetContent(enzymes())
	u.menu("Edit", "Paste")
	u.click("Fit the 2 groups", "More")
	u.sees("The groups share km and differ in vmax", "42 values in 2 groups")
	same(t, "groups on the plot", len(u.doc().Subject().Plotted(u.doc().Result())), 2)

	u.click("Groups")
	for _, caption := range all[*ui.Caption](u) {
		if strings.HasPrefix(caption.Text, "Shared, ") {
			u.click(caption.Text)
			break
		}
	}
	u.choose("Each group has its own km")
	u.sees("Separate, as asked")

	u.click("Data")
	u.cell(2, 5)
	u.click("Selected cells…")
	u.choose("Exclude from the fit")
	u.cell(0, 7)
	u.enter("a note")

	v := u.reopen()
	v.sees("41 values in 2 groups", "Separate, as asked")
	v.pick("Fit", "mutant")
	same(t, "title", v.Title(), "*kept.pith, mutant - Pith")
	same(t, "rows", v.doc().Result().Data.Len(), 20)
	same(t, "vmax", math.Round(v.doc().Chosen().Fit.Parameters[0].Value/10), 6)
	v.pick("y", "WT")
	v.sees("WT against conc, 7 rows")
}
