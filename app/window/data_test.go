package window

import (
	"bytes"
	"fmt"
	"image"
	"math"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/software"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"
	"github.com/xuri/excelize/v2"
)

func TestPointsAreSelectedBeforeTheyAreExcluded(t *testing.T) {
	u := newUser(t)
	u.open("line.csv", straight()+"missing,1\n5.1,30\n")
	u.sees("1 row skipped")
	test.MoveMouse(u.Canvas(), u.place(5.1, 30))
	u.sees("Line 43:  5.1,  30")
	test.TapCanvas(u.Canvas(), u.place(5.1, 30))
	u.settle()
	same(t, "rows after a click", u.doc().Result().Data.Len(), 41)
	u.click("Exclude")
	same(t, "rows", u.doc().Result().Data.Len(), 40)
	u.drag(u.place(3.9, 31), u.place(6.1, 2), 0)
	u.sees("10 rows selected")
	u.click("Restore")
	same(t, "rows once restored", u.doc().Result().Data.Len(), 41)
	u.drag(u.place(4, 31), u.place(6, 25), 0)
	u.press(fyne.KeyDelete)
	if slope := u.doc().Result().Candidate("poly:1").Fit.Parameters[1].Value; math.Abs(slope-2) > 0.02 {
		t.Errorf("the slope is %g", slope)
	}
	u.menu("Edit", "Undo")
	same(t, "rows after undo", u.doc().Result().Data.Len(), 41)
	u.menu("Edit", "Redo")
	u.click("Data")
	u.sees("Using 40 of 42 rows", "line 42")
	u.click("Selected cells…")
	u.choose("Exclude from the fit")
	u.sees("× 0", "Using 39 of 42 rows")
	u.click("List the skipped")
	u.sees("Line 42: ")
}

func TestRangeOfXIsRestrictedAndUndone(t *testing.T) {
	u := newUser(t)
	u.open("line.csv", straight())
	u.click("Data")
	u.retype(u.field("x from"), "2")
	u.retype(u.field("x to"), "4")
	same(t, "rows", u.doc().Result().Data.Len(), 9)
	u.retype(u.field("x to"), "soon")
	u.sees(`"soon" is not a number`)
	u.retype(u.field("x to"), "2.1")
	u.sees("needs at least 2 rows")
	u.click("Undo")
	same(t, "rows", u.doc().Result().Data.Len(), 9)
	u.click("Restore all rows")
	same(t, "rows", u.doc().Result().Data.Len(), 40)
}

func TestZoomPanLogAndReset(t *testing.T) {
	u := newUser(t)
	u.open("line.csv", straight())
	whole, _ := u.plot().Frame().Shown()
	at := u.place(5, 11)
	// test.Scroll passes no position.
	inside := at.Subtract(u.app.Driver().AbsolutePositionForObject(u.plot()))
	u.plot().Scrolled(&fyne.ScrollEvent{PointEvent: fyne.PointEvent{Position: inside}, Scrolled: fyne.Delta{DY: 75}})
	u.settle()
	zoomed, _ := u.plot().Frame().Shown()
	if ratio := (whole.High - whole.Low) / (zoomed.High - zoomed.Low); math.Abs(ratio-1.25*1.25*1.25) > 1e-6 {
		t.Errorf("zoomed %g times", ratio)
	}
	u.drag(at, at.AddXY(40, 0), fyne.KeyModifierShift)
	if moved := u.place(5, 11).X - at.X; math.Abs(float64(moved)-40) > 0.5 {
		t.Errorf("the point moved by %g", moved)
	}
	u.click("Fit only this range of x")
	if n := u.doc().Result().Data.Len(); n < 20 || n > 23 {
		t.Errorf("%d rows are fitted", n)
	}
	u.click("Reset view")
	shown, _ := u.plot().Frame().Shown()
	same(t, "range", shown, whole)
	u.click("Log y")
	a, b := u.place(1, 1).Y-u.place(1, 2).Y, u.place(1, 8).Y-u.place(1, 16).Y
	if math.Abs(float64(a-b)) > 0.01 {
		t.Errorf("doublings are %g and %g high", a, b)
	}

	u.click("Complexity")
	row, _ := u.doc().Result().Row("poly:5")
	test.TapCanvas(u.Canvas(), u.place(6, row.Behind))
	u.settle()
	same(t, "selected", u.doc().Selected(), "poly:5")
}

func TestColumnsGroupsAndSeveralX(t *testing.T) {
	u := newUser(t)
	text := "a,b,c,error,kind\n"
	for i := range 24 {
		a, b := float64(i*5%24)/2, float64(i*i%7)
		text += fmt.Sprintf("%g,%g,%g,0.1,%c\n", a, b, 1+2*a-3*b+0.1*math.Sin(float64(i*i)), 'p'+i%2)
	}
	u.open("plane.csv", text)
	u.click("Data")
	u.pick("y", "a")
	u.sees("a against b")
	u.pick("y", "c")
	u.pick("Error bars", "error")
	u.pick("x", "Several…")
	for _, object := range u.visible() {
		if check, ok := object.(*widget.Check); ok && check.Text == "a" {
			test.Tap(check)
		}
	}
	u.click("Use")
	u.sees("x1 = a", "x2 = b", "error bars from error")
	same(t, "winner", u.winner(), "surface:1")

	u.pick("Group by", "kind")
	u.pick("Fit", "q")
	same(t, "rows", u.doc().Result().Data.Len(), 12)
	u.menu("File", "Export", "Summary of the groups…")
	u.press(fyne.KeyReturn)
	same(t, "groups won by the plane", strings.Count(u.contentOf("plane-groups.csv"), "surface:1,"), 2)
}

func TestColumnOfWordsIsOutcomesOrASequence(t *testing.T) {
	u := newUser(t)
	u.open("tosses.csv", "mass,height,toss\n1.5,2.2,H\n2.5,3.1,T\n3.1,4.5,H\n4.2,4.9,H\n")
	exclude(u.doc(), 0)
	u.click("Data")
	u.pick("y", "toss")
	same(t, "outcomes", u.y(), "[0 1 1]")
	u.pick("x", "None: y is a sequence")
	same(t, "bits", fmt.Sprintf("%d", u.doc().Result().Data.Bits), "[1 0 1 1]")
	u.pick("y", "height")
	u.pick("x", "mass")
	u.sees("height against mass")
}

func TestAmbiguousFileOffersTheChoice(t *testing.T) {
	u := newUser(t)
	u.open("dates.csv", "day,level\n01/02/2024,1.5\n02/02/2024,2.5\n03/02/2024,2.9\n04/02/2024,4.4\n")
	u.sees("nothing in the file decides it")
	u.click("It is 1 February 2024")
	same(t, "days", fmt.Sprint(u.doc().Result().Data.X[0]), "[0 1 2 3]")
	same(t, "title", u.Title(), "dates.csv - Pith")
	u.click("Data")
	u.retype(u.field("x from"), "2024-02-02")
	same(t, "rows", u.doc().Result().Data.Len(), 3)
	u.pick("Order of dates", "Month, day, year")
	same(t, "days", fmt.Sprint(u.doc().Result().Data.X[0]), "[0 31 60 91]")
}

func TestUnreadableXOffersTheRowNumber(t *testing.T) {
	u := newUser(t)
	u.open("weeks.csv", "week,level\n2024-W01,1.5\n2024-W02,2.5\n2024-W03,2.9\n2024-W04,4.4\n")
	u.sees("2024-W01")
	u.click("Use the row number")
	same(t, "x", fmt.Sprint(u.doc().Result().Data.X[0]), "[1 2 3 4]")
}

func TestMissingValueAndSheets(t *testing.T) {
	book := excelize.NewFile()
	for sheet, values := range map[string][]float64{"Sheet1": {1, 2.2, 2.9, 4.1}, "Second": {5, -99.99, 7.1, 8, 9.2}} {
		if _, err := book.NewSheet(sheet); err != nil {
			t.Fatal(err)
		}
		for i, v := range values {
			if err := book.SetSheetRow(sheet, fmt.Sprint("A", i+1), &[]float64{1.5 * float64(i), v}); err != nil {
				t.Fatal(err)
			}
		}
	}
	var file bytes.Buffer
	if err := book.Write(&file); err != nil {
		t.Fatal(err)
	}
	u := newUser(t)
	u.open("book.xlsx", file.String())
	u.click("Data")
	u.pick("Sheet", "Second")
	u.sees("Using 5 of 5 rows")
	u.retype(u.field("Missing value"), "-99.99")
	u.sees("Using 4 of 5 rows", "line 2")
}

func TestPlotFollowsThemeAndScale(t *testing.T) {
	u := newUser(t)
	u.open("line.csv", straight())
	for name, red := range map[string]uint8{"Dark": 0x1c, "Light": 0xff} {
		u.menu("View", "Theme", name)
		u.Content().Refresh()
		u.settle()
		same(t, "background", u.plot().Picture().(*image.RGBA).RGBAAt(0, 0).R, red)
	}
	u.Canvas().(software.WindowlessCanvas).SetScale(2)
	u.Content().Refresh()
	u.settle()
	same(t, "pixels", u.plot().Picture().Bounds().Dx(), int(math.Round(2*float64(u.plot().Size().Width))))
}

func TestLongNamesDoNotPushTheWindowOffASmallScreen(t *testing.T) {
	u := newUser(t)
	long := strings.Repeat("long", 200)
	u.open(long[:200]+".csv", strings.Replace(wave(), "time,volts", long+"x,"+long+"y", 1))
	u.enter("a*x" + strings.Repeat("+sin(x)", 80))
	u.strike("a*" + long + "(x)")
	u.desk.Fail(fmt.Errorf("%s", strings.Repeat("many lines\n", 100)))
	for _, tab := range []string{"Statistics", "Read off", "Methods", "Data", "Candidates", "Ranking"} {
		u.click(tab)
		if least := u.Content().MinSize(); least.Width > 1200 || least.Height > 660 {
			t.Errorf("on %s the window needs %v", tab, least)
		}
	}
}

func TestErrorBarsOfXCanBeChosen(t *testing.T) {
	u := newUser(t)
	u.open("points.csv", "x,y,sx\n1,2.1,0.1\n2,3.9,0.2\n3,6.2,0.1\n4,7.8,0.3\n5,10.1,0.2\n")
	u.click("x taken as exact")
	u.sees("looks like the error bars of x")
	u.pick("Errors in x", "sx")
	u.sees("with errors in x from sx")
}
