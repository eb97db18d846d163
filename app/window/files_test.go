package window

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/pithfit/pith/app/window/look"
	"github.com/pithfit/pith/app/window/ui"
)

func TestEveryExport(t *testing.T) {
	u := newUser(t)
	u.open("wave.csv", wave())
	u.enter("a*sin(b*x)+c")
	for _, c := range [][3]string{
		{"Ranking…", "r.csv", "a*sin(b*x)+c"}, {"Ranking…", "r.json", `"ranking"`}, {"Ranking…", "r.md", "|"},
		{"Ranking…", "r.tex", `\begin`}, {"Ranking…", "r.xlsx", "PK"}, {"Report…", "r.html", "<html"},
		{"Figure…", "p.png", "PNG"}, {"Figure…", "p.svg", "a*sin(b*x)+c"}, {"Figure…", "p.pdf", "%PDF"},
		{"Fitted values…", "v.csv", "residual"},
		{"Formula as a script…", "m.py", "sin("}, {"Formula as a script…", "m.go", "math.Sin("},
	} {
		u.menu("File", "Export", c[0])
		u.enter(c[1])
		if !strings.Contains(u.contentOf(c[1]), c[2]) {
			t.Errorf("%s lacks %q", c[1], c[2])
		}
	}
	u.menu("File", "Export", "Fitted values…")
	u.Canvas().FocusNext()
	u.Canvas().FocusNext()
	u.enter("0 to 20 in 5")
	lines := strings.Split(strings.TrimSpace(u.contentOf("wave-values.csv")), "\n")
	if len(lines) != 6 || !strings.HasPrefix(lines[5], "20,") {
		t.Errorf("the values are %q", lines)
	}
}

func TestExportNeverReplacesAnInputAndAsksBeforeAnotherFile(t *testing.T) {
	u := newUser(t)
	u.open("line.csv", straight())
	u.file("truth.csv", "x,y\n0,1\n5,11\n10,21\n")
	u.file("old.csv", "old")
	u.menu("File", "Add a reference curve…")
	u.enter("truth.csv")
	u.menu("Edit", "Undo")
	u.menu("File", "Export", "Ranking…")
	name := u.Canvas().Focused().(*ui.Field)
	for _, input := range []string{"line.csv", "line", "truth.csv"} {
		u.retype(name, input)
		u.sees("it is an input")
	}
	u.retype(name, "old.csv")
	u.sees("Replace old.csv?")
	u.press(fyne.KeyEscape)
	same(t, "after Cancel", u.contentOf("old.csv"), "old")
	u.click("Export", "Replace")
	same(t, "replaced", strings.Contains(u.contentOf("old.csv"), "poly:1"), true)
	same(t, "input", u.contentOf("line.csv"), straight())
}

func TestFailedExportLeavesTheOldFile(t *testing.T) {
	u := newUser(t)
	u.open("line.csv", straight())
	u.file("model.py", "old")
	u.enter("a*log(x)") // unranked, so it has no code
	u.menu("File", "Export", "Formula as a script…")
	u.enter("model.py")
	u.click("Replace")
	same(t, "error shown", u.banner.Content.Visible(), true)
	same(t, "file", u.contentOf("model.py"), "old")
}

func TestSavedAnalysisReopensWithoutItsSources(t *testing.T) {
	u := newUser(t)
	u.open("wave.csv", wave())
	u.file("pack.toml", "[[model]]\nid = 'ripple'\nformula = 'a*cos(b*x)'\n")
	u.menu("File", "Add a model pack…")
	u.enter("pack.toml")
	u.enter("a*sin(b*x)+c")
	exclude(u.doc(), 3)
	u.menu("View", "Criterion", "FMS")
	same(t, "title", u.Title(), "*wave.csv - Pith")
	u.menu("File", "Save")
	u.press(fyne.KeyReturn)
	same(t, "title", u.Title(), "wave.pith - Pith")
	verdict := u.doc().Verdict().Text
	for _, name := range []string{"wave.csv", "pack.toml"} {
		if err := os.Remove(filepath.Join(u.folder, name)); err != nil {
			t.Fatal(err)
		}
	}

	v := launch(t, u.app, Options{Registry: smallRegistry(t), Paths: []string{filepath.Join(u.folder, "wave.pith")}})
	v.click("More")
	v.sees(verdict, "39 rows")
	same(t, "code", v.picker("Criterion").Selected, "FMS")
	same(t, "pack", v.doc().Result().Candidate("ripple") != nil, true)
	before := u.contentOf("wave.pith")
	exclude(v.doc(), 4)
	v.menu("File", "Save")
	same(t, "saved in place", u.contentOf("wave.pith") != before && !v.doc().Unsaved(), true)
}

func TestUnsavedWorkIsNeverDiscardedUnasked(t *testing.T) {
	u := newUser(t)
	closed := false
	u.SetOnClosed(func() { closed = true })
	u.open("line.csv", straight())
	u.enter("a*x^2")
	for _, path := range [][]string{{"File", "Close"}, {"File", "Quit"}} {
		u.Canvas().Unfocus()
		u.menu(path...)
		u.sees(titleUnsaved)
		u.click("Cancel")
		same(t, fmt.Sprint("kept after ", path), fmt.Sprint(u.doc().Setup().Candidates.Models, closed), "[a*x^2] false")
	}

	// A save that is abandoned, or fails, does not go on to quit.
	u.menu("File", "Quit")
	u.click("Save", "Cancel")
	gone := filepath.Join(u.folder, "gone")
	if err := os.Mkdir(gone, 0o700); err != nil {
		t.Fatal(err)
	}
	u.doc().Save(filepath.Join(gone, "line.pith"), nil)
	u.settle()
	u.enter("a*x^3")
	if err := os.RemoveAll(gone); err != nil {
		t.Fatal(err)
	}
	u.menu("File", "Quit")
	u.click("Save")
	same(t, "closed", closed, false)
	same(t, "error shown", u.banner.Content.Visible(), true)

	if err := os.Mkdir(gone, 0o700); err != nil {
		t.Fatal(err)
	}
	u.menu("File", "Quit")
	u.click("Save")
	same(t, "closed", closed, true)
	same(t, "saved", strings.Contains(u.contentOf("gone/line.pith"), "a*x^2"), true)
}

func TestSizeAndThemeAreRemembered(t *testing.T) {
	app := test.NewTempApp(t)
	u := launch(t, app, Options{Registry: smallRegistry(t)})
	u.Resize(fyne.NewSize(1500, 900))
	u.menu("View", "Theme", "Dark")
	u.menu("File", "Quit")
	v := launch(t, app, Options{Registry: smallRegistry(t)})
	same(t, "size", v.Canvas().Size(), fyne.NewSize(1500, 900))
	same(t, "dark", look.IsDark(), true)
}

func TestASavedAnalysisOpensWithoutItsPlugIns(t *testing.T) {
	files := map[string]string{}
	for _, name := range []string{"class.pith", "joint.pith", "noise.pith"} {
		file, err := os.ReadFile(filepath.Join("..", "saved", "testdata", "absent", name))
		if err != nil {
			t.Fatal(err)
		}
		files[name] = string(file)
	}
	u := newUser(t)
	for name, file := range files {
		u.open(name, file)
		u.sees("is not installed")
		u.Canvas().Capture()
		u.menu("File", "Save")
		u.open("again-"+name, u.contentOf(name))
		u.sees("is not installed")
	}
}

func TestAFileThatArrivesLateLeavesAnOpenDialogAlone(t *testing.T) {
	u := newUser(t)
	u.open("line.csv", straight())
	u.desk.OpenFile(u.file("wave.csv", wave()))
	u.menu("File", "Save")
	u.enter("both")
	same(t, "saved", fmt.Sprint(u.Title(), len(u.desk.Documents()), u.desk.Unsaved()), "both.pith: line.csv - Pith2 false")
}
