package window

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/report"
	"github.com/pithfit/pith/app/window/ui"
	"github.com/pithfit/pith/assets/samples"
	"github.com/pithfit/pith/models/pack"
)

func TestEverySampleIsRankedAndPlottedAtOneClick(t *testing.T) {
	u := newUser(t)
	for _, sample := range samples.All() {
		u.click(sample.Name)
		u.sees(u.doc().Verdict().Brief, "Bits behind")
		if u.plot().Picture() == nil {
			t.Errorf("%s is not plotted", sample.Name)
		}
		same(t, "error bars", u.doc().Result().Data.Sigma != nil, sample.Sigma != "")
		if sample.File == "standin_50.txt" {
			same(t, "winner", u.winner(), "poly:6")
		}
		u.menu("File", "Close")
	}
}

func TestDropOpenAndRecentFiles(t *testing.T) {
	u := newUser(t)
	u.dropped([]fyne.URI{storage.NewFileURI(u.file("line.csv", straight()))})
	u.settle()
	same(t, "winner", u.winner(), "poly:1")
	u.file("wave.csv", wave())
	u.menu("File", "Open…")
	u.enter("nothing.csv")
	u.sees("There is no file")
	u.click("wave.csv", "Open")
	same(t, "title", u.Title(), "wave.csv - Pith")
	u.menu("File", "Close")
	u.sees("Recent files", "wave.csv")
	u.click("line.csv")
	same(t, "title", u.Title(), "line.csv - Pith")
}

func TestPasteCellsAndBits(t *testing.T) {
	u := newUser(t)
	u.click("Paste cells or bits")
	u.sees("The clipboard holds no text")
	u.app.Clipboard().SetContent(strings.ReplaceAll(straight(), ",", "\t"))
	u.click("Paste cells or bits")
	u.sees("volts against time, 40 rows")

	u.Canvas().Focus(u.workspace.formula.Entry)
	u.app.Clipboard().SetContent("a+b*x")
	u.menu("Edit", "Paste")
	same(t, "formula", u.workspace.formula.Entry.Text, "a+b*x")

	u.press(fyne.KeyEscape)
	u.app.Clipboard().SetContent("001000100000001")
	u.menu("Edit", "Paste")
	u.sees("sequence, 15 symbols")
	u.click("Code length")
	same(t, "plot", u.doc().Subject().Page, document.PageLikelihood)
	u.doc().Select("bernoulli")
	u.click("Statistics")
	u.sees("13.30", "12.78")
	u.enter("a*x")
	u.sees("These data are a sequence")
}

func TestBadFileLeavesTheOpenOneAlone(t *testing.T) {
	notices := []error{errors.New("mine.toml: entry 2 is broken")}
	u := launch(t, test.NewTempApp(t), Options{Registry: smallRegistry(t), Notices: notices})
	u.open("line.csv", straight())
	u.sees("mine.toml: entry 2 is broken")
	u.open("empty.csv", "")
	u.sees("empty.csv")
	same(t, "title", u.Title(), "line.csv - Pith")
}

func TestFormulaIsCheckedPreviewedAddedEditedAndRemoved(t *testing.T) {
	u := newUser(t)
	u.open("wave.csv", wave())
	u.strike("a*sinn(b*x)")
	u.sees("a* | sinn | (b*x)")
	u.press(fyne.KeyReturn)
	same(t, "cursor", u.workspace.formula.Entry.CursorColumn, 2)
	same(t, "models", len(u.doc().Setup().Candidates.Models), 0)

	u.press(fyne.KeyEscape)
	u.strike("a*sin(b*x)+c")
	u.sees("Parameters: a, b, c")
	u.settle()
	u.sees("b = 1.", "bits ahead of the best")
	same(t, "first curve", u.plotted()[0], "Preview: a*sin(b*x)+c")

	u.press(fyne.KeyReturn)
	same(t, "winner", u.winner(), "a*sin(b*x)+c")
	same(t, "curves", fmt.Sprint(u.plotted()), "[a*sin(b*x)+c]")
	if b := u.doc().Chosen().Fit.Parameters[1].Value; math.Abs(b-1.7) > 0.01 {
		t.Errorf("b = %g", b)
	}

	u.click("Edit")
	u.enter("+d*x")
	same(t, "models", fmt.Sprint(u.doc().Setup().Candidates.Models), "[a*sin(b*x)+c+d*x]")
	u.click("Remove this model")
	same(t, "removed", u.doc().Result().Candidate("a*sin(b*x)+c+d*x"), nil)
	u.menu("Edit", "Undo")
	same(t, "winner after undo", u.winner(), "a*sin(b*x)+c+d*x")
	u.click("Functions")
	u.sees("erf(u)")
}

func TestFormulaIsSavedToTheUsersPack(t *testing.T) {
	u := newUser(t)
	u.open("wave.csv", wave())
	u.enter("a*sin(b*time)+c")
	u.click("Save to pack")
	u.enter("Michaelis Menten")
	u.sees("is taken")
	u.retype(u.Canvas().Focused().(*ui.Field), "My wave")
	same(t, "winner", u.winner(), "my-wave")
	folder, _ := pack.UserFolder()
	classes, problems := pack.LoadFolder(folder)
	if len(classes) != 1 || len(problems) > 0 || !strings.Contains(classes[0].Info().Formula, "sin(b*x)") {
		t.Fatalf("the pack has %v, %v", classes, problems)
	}
}

func TestSortingCodesKeysAndPins(t *testing.T) {
	u := newUser(t)
	u.click("Which degree?")
	second := u.listed()[1]
	u.press(fyne.KeyDown)
	same(t, "curves", fmt.Sprint(u.plotted()), "["+second+"]")
	u.press(fyne.KeySpace, fyne.KeyUp)
	same(t, "curves", fmt.Sprint(u.plotted()), fmt.Sprint([]string{u.listed()[0], second}))

	u.click("Par.")
	same(t, "smallest", u.listed()[0], "Constant")
	u.click("Par.↑")
	same(t, "largest", u.listed()[0], "Polynomial, degree 10")

	fits := u.doc().Result().Ranking
	u.picker("Criterion").SetSelected("Two-part")
	same(t, "code, before any background work", u.doc().Result().Standings.Score, "two-part")
	same(t, "fits", u.doc().Result().Ranking, fits)
	constant, _ := u.doc().Result().Row("poly:0")
	same(t, "bits of the constant", prose.Fixed(constant.Bits, 2), "163.85")
	u.settle()
	u.enter("a*log(x)")
	u.sees("Not ranked", "row 1")
	listed := u.listed()
	same(t, "last", listed[len(listed)-1], "a*log(x)")
}

func TestRowsArriveAndCancelKeepsThem(t *testing.T) {
	class := slow{make(chan struct{})}
	u := newUser(t, class)
	u.desk.OpenFile(u.file("line.csv", straight()))
	u.until(func() bool { return u.doc() != nil && u.doc().Result() != nil && u.doc().Result().Pending == 1 })
	u.sees("Line leads so far", "Fitted ")
	u.click("Cancel")
	u.sees("Stopped", "Line")

	u.pull("File", "Save")
	u.enter("part")
	u.pull("File", "Export", "Ranking…")
	u.strike("all.csv", fyne.KeyReturn)
	u.sees("when the ranking ends")
	close(class.release)
	u.settle()
	if !strings.Contains(u.contentOf("all.csv"), "it gave up") {
		t.Error("the export did not wait for the last fit")
	}
	u.menu("File", "Open…")
	u.enter("part.pith")
	same(t, "finished on opening", u.doc().Result().Candidate("slow").Reason, "it gave up")
}

func TestStaleResultsAreDropped(t *testing.T) {
	u := newUser(t)
	u.open("line.csv", straight())
	u.strike("a*x")
	finished := <-u.queue // a fit that has ended, and has not reached the UI goroutine
	u.strike("^b")
	finished()
	same(t, "preview", u.doc().Preview(), nil)
	u.settle()
	same(t, "preview", u.doc().Preview().Info.ID, "a*x^b")

	u.desk.OpenFile(u.file("first.csv", wave()))
	u.open("second.csv", straight())
	same(t, "title", u.Title(), "second.csv - Pith")
	same(t, "preview", u.doc().Preview(), nil)
}

func TestCandidatesAreSearchedAndSwitched(t *testing.T) {
	u := newUser(t)
	u.open("line.csv", straight())
	u.menu("Edit", "Search the catalogue")
	u.enter("enzyme")
	u.lacks("Polynomial")
	u.click("Michaelis–Menten")
	u.sees("km: ")
	u.retype(u.workspace.candidates.Search, "")

	u.pick("Highest degree", "14")
	if u.doc().Result().Candidate("poly:14") == nil {
		t.Error("degree 14 does not compete")
	}
	var check *widget.Check // a row's check comes before its name
	for _, object := range u.visible() {
		if textOf(object) == "Polynomial" {
			break
		}
		if c, ok := object.(*widget.Check); ok {
			check = c
		}
	}
	test.Tap(check)
	u.settle()
	if u.doc().Result().Candidate("poly:1") != nil {
		t.Error("a polynomial still competes")
	}
	u.click("All off")
	u.sees("There are no candidates")
	u.menu("Edit", "Type a formula")
	u.enter("m*x+k")
	same(t, "rows", len(u.listed()), 1)
}

func TestDetailsPredictAndCopy(t *testing.T) {
	u := newUser(t)
	u.open("exact.csv", "x,y\n1,3.1\n2,4.9\n3,6.9\n4,9.1\n5,11\n6,13\n")
	u.doc().Select("poly:1")
	u.settle()
	u.click("Read off")
	u.retype(u.field("y from x"), "3.5")
	u.sees("8 (95% confidence: 7.8")
	u.click("Statistics")
	u.sees("Bit string")
	u.Canvas().Unfocus()
	u.menu("Edit", "Copy")
	for _, want := range []string{report.TitleParameters, "Bit string", "y at x = 3.5"} {
		if !strings.Contains(u.app.Clipboard().Content(), want) {
			t.Errorf("%q was not copied", want)
		}
	}
	isCopy := func(b *widget.Button) bool { return b.Icon != nil && b.Icon.Name() == theme.ContentCopyIcon().Name() }
	buttons := all[*widget.Button](u)
	test.Tap(buttons[slices.IndexFunc(buttons, isCopy)])
	all[*widget.PopUpMenu](u)[0].ActivateNext()
	all[*widget.PopUpMenu](u)[0].ActivateNext()
	all[*widget.PopUpMenu](u)[0].TriggerLast()
	if code := u.app.Clipboard().Content(); !strings.Contains(code, "def model(") {
		t.Errorf("copied %q", code)
	}
	u.click("Read off")
	u.retype(u.field("y from x"), "3,5")
	u.sees("is not a number")
}

func TestSimulationIsRankedAgainstItsTrueCurve(t *testing.T) {
	u := newUser(t)
	u.click("Simulate…")
	u.simulation["Size"] = "many"
	u.click("Simulate and rank")
	u.sees(`Size: "many" is not a number`)
	u.simulation["Size"] = "60"
	u.click("Simulate and rank", "Statistics")
	same(t, "winner", u.winner(), "a*sin(b*x)+c")
	u.sees("60 rows", "RMS from the reference")

	u.menu("File", "Simulate…")
	u.retype(u.Canvas().Focused().(*ui.Field), "markov:1")
	u.sees("sequence, 60 symbols")
}

func TestStaleNumbersAreMarkedAndNotCopied(t *testing.T) {
	u := newUser(t)
	u.open("line.csv", straight())
	u.lacks("Out of date")
	u.app.Clipboard().SetContent("before")
	exclude(u.doc(), 3)
	u.desk.Cancel()
	u.settle()
	u.sees("Out of date")
	u.click("Copy table")
	same(t, "clipboard", u.app.Clipboard().Content(), "before")
	u.click("Resume")
	u.lacks("Out of date")
	u.click("Copy table")
	same(t, "copied", strings.Contains(u.app.Clipboard().Content(), "c1"), true)
}

// Intervals allow for rivals, so those of a partial ranking may be too narrow.
func TestAnswersFromAPartialRankingAreNotCopiedOnceItHasEnded(t *testing.T) {
	class := slow{make(chan struct{})}
	u := newUser(t, class)
	u.desk.OpenFile(u.file("line.csv", straight()))
	u.until(func() bool {
		return u.doc() != nil && u.doc().Result() != nil && u.doc().Result().Pending == 1 && strings.Contains(u.screen(), "the slope")
	})
	close(class.release)
	u.until(func() bool { return u.doc().Result().Pending == 0 })
	u.tap("Copy table")
	u.sees("out of date")
}
