package window

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/pithfit/pith/app/document"
)

// chainFile is A → B → nothing, at rates of 1 and 0.25.
func chainFile() string {
	random, text := rand.New(rand.NewPCG(1, 22)), "t,A,B\n"
	for i := range 20 {
		t := float64(i) / 2
		a, b := math.Exp(-t), (math.Exp(-t/4)-math.Exp(-t))/0.75
		text += fmt.Sprintf("%g,%.4f,%.4f\n", t, a+0.01*random.NormFloat64(), b+0.01*random.NormFloat64())
	}
	return text
}

func (u *user) curvesPlotted() int { return len(u.doc().Subject().Plotted(u.doc().Result())) }

func TestAMechanismIsTypedInLinesAndTakesItsColumns(t *testing.T) {
	const typed = "A' = -k*A; B' = k*A - q*B"
	u := newUser(t)
	u.open("chain.csv", chainFile())
	bar := u.workspace.formula
	low := bar.Content.MinSize().Height
	u.Canvas().Focus(bar.Entry)
	u.strike(typed)
	u.settle()
	same(t, "the text", bar.Entry.Text, "A' = -k*A\nB' = k*A - q*B")
	same(t, "the bar has grown", bar.Content.MinSize().Height > low+20, true)
	u.sees("States: A, B", "Parameters: k, q", "fitted to A, B")
	same(t, "the curves of the preview", u.curvesPlotted(), 2)
	same(t, "the preview has changed the state", u.doc().CanUndo(), false)

	u.press(fyne.KeyReturn)
	same(t, "the winner", u.winner(), typed)
	same(t, "the bar's height", bar.Content.MinSize().Height, low)
	same(t, "y", u.picker("y").Selected, "2 series")
	same(t, "the curves", u.curvesPlotted(), 2)

	u.click("Read off")
	u.retype(u.field("y from x"), "2")
	u.sees("A: ", "B: ", "0.13", "0.62")

	u.click("Results", "Edit")
	u.enter("; B(0) = 0")
	same(t, "the winner", u.winner(), typed+"; B(0) = 0")

	u.click("Remove this model")
	same(t, "y", u.picker("y").Selected, "A")
}

func TestColumnsThatTheUserChoseOutlastANewMechanism(t *testing.T) {
	u := newUser(t)
	u.open("chain.csv", chainFile())
	u.retype(u.workspace.formula.Entry, "A -> B -> 0")
	u.pick("y", "B")
	u.retype(u.workspace.formula.Entry, "A -> B -> 0; A(0) = 1")
	same(t, "y", u.picker("y").Selected, "B")
	same(t, "the winner", u.winner(), "A -> B -> 0; A(0) = 1")

	u.doc().SetYs([]int{1, 2}, document.AsSeries)
	u.settle()
	same(t, "the curves", u.curvesPlotted(), 2)
}

func TestTheCursorGoesToAFaultInALaterLine(t *testing.T) {
	u := newUser(t)
	u.open("chain.csv", chainFile())
	entry := u.workspace.formula.Entry
	u.retype(entry, "A' = -r; r = r*A; A(0) = 1")
	u.sees("r is defined in terms of itself")
	same(t, "the cursor", [2]int{entry.CursorRow, entry.CursorColumn}, [2]int{1, 0})
}
