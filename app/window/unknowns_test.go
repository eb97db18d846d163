package window

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/pithfit/pith/app/sheet"
)

func TestUnknownsAreATableWithDilutions(t *testing.T) {
	u := newUser(t)
	u.open("assay.csv", "conc,OD\n0,1.02\n0,0.98\n2,5.01\n2,4.97\n5,11.03\n5,10.99\n9,19\n9,19.01\n")
	u.click("Read off", "Table of unknowns…")
	u.app.Clipboard().SetContent("Sample\tOD 1\tOD 2\tDilution\nA\t6.9\t7.1\t10\nB\t3\t\t\n")
	u.menu("Edit", "Paste")
	u.dialogs.Top().TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
	u.settle()

	v := u.reopen()
	v.click("Read off", "Copy table")
	v.sees("1:10", "too low", "Recovery %")
	same(t, "concentrations", v.copied("conc"), "30.0 1.0")
	same(t, "CV", v.copied("%CV"), "2.4")
}

func TestUnknownsThatWereCopiedFromTheTableArePastedBack(t *testing.T) {
	u := newUser(t)
	u.open("assay.csv", "conc,OD\n0,1.02\n0,0.98\n2,5.01\n2,4.97\n5,11.03\n5,10.99\n9,19\n9,19.01\n")
	u.click("Read off", "Table of unknowns…")
	u.app.Clipboard().SetContent("Sample\tDilution\tOD\tOD\nA\t10\t6.9\t7.1\n")
	u.menu("Edit", "Paste")
	table := u.dialogs.Canvas.Focused().(fyne.Shortcutable)
	table.TypedShortcut(&fyne.ShortcutSelectAll{})
	table.TypedShortcut(&fyne.ShortcutCut{Clipboard: u.app.Clipboard()})
	u.menu("Edit", "Paste")
	u.dialogs.Top().TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
	u.settle()
	same(t, "unknowns", strings.Join(u.doc().State().Questions.XAt, "; "), "A=mean(6.9, 7.1) diluted 10")
}

func TestASecondTypedColumnIsAskedAbout(t *testing.T) {
	u := newUser(t)
	u.menu("File", "New sheet")
	for row, cells := range [][]string{{"1", "2.1", "1.9"}, {"2", "4.1", "3.8"}, {"3", "6.2", "5.9"}, {"4", "8", "8.1"}} {
		for column, text := range cells {
			u.doc().SetCell(sheet.Place{Row: row, Column: column}, text)
			u.settle()
		}
	}
	u.sees(`"column 3" are not fitted`)
	u.click("More replicates of y")
	same(t, "values", u.doc().Result().Data.Len(), 8)
}
