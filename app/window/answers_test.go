package window

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/pithfit/pith/app/sheet"
	"github.com/pithfit/pith/app/window/ui"
	"github.com/pithfit/pith/models/peaks"
)

// copied reads a column of the table on the clipboard, to one decimal.
func (u *user) copied(heading string) string {
	u.t.Helper()
	var values []string
	rows := sheet.Split(u.app.Clipboard().Content())
	for column, name := range rows[0] {
		for _, row := range rows[1:] {
			if v, err := strconv.ParseFloat(row[column], 64); name == heading && err == nil {
				values = append(values, fmt.Sprintf("%.1f", v))
			}
		}
	}
	return strings.Join(values, " ")
}

func TestUnknownsAreReadOffAndQuantitiesDerived(t *testing.T) {
	u := newUser(t)
	u.open("line.csv", straight())
	u.retype(u.field("New quantity"), "twice = 2*")
	same(t, "quantities after a fault", len(u.doc().State().Questions.Derive), 0)
	u.retype(u.field("New quantity"), "under = area(0, 1)")
	u.click("Copy table")
	same(t, "intercept, slope and area", u.copied("value"), "1.0 2.0 2.0")

	u.click("Read off")
	u.Canvas().Focus(u.field("x from y"))
	u.app.Clipboard().SetContent("A\t4,9\t5,1\nB\t11\nC\t41\n")
	u.menu("Edit", "Paste")
	same(t, "list", u.field("x from y").Text, "A=mean(4.9, 5.1), B=11, C=41")

	v := u.reopen()
	v.click("Remove under", "Read off", "Copy table")
	v.sees("above the highest standard")
	same(t, "x", v.copied("time"), "2.0 5.0 20.0")
	same(t, "quantities", len(v.doc().State().Questions.Derive), 0)
}

func TestRowsWithNoXAreUnknownsWithTheirReplicates(t *testing.T) {
	u := newUser(t)
	u.open("assay.csv", "name,conc,OD 1,OD 2\na,0,1.02,0.98\nb,2,5.01,4.97\nc,5,11.03,10.99\nd,9,19,19.01\nserum,,6.9,7.1\n")
	u.click("They are replicates", "Read off", "Read off the rows that have no x", "Copy table")
	u.sees("serum [1] | 3.0", "7 (mean of 2)", "[1] the replicates disagree")
	same(t, "x", u.copied("conc"), "3.0")
}

func TestGroupsAreCopiedWithTheirIntervals(t *testing.T) {
	u := newUser(t)
	u.app.Clipboard().SetContent(enzymes())
	u.menu("Edit", "Paste")
	u.click("Fit the 2 groups")
	u.retype(u.field("New quantity"), "ratio = vmax/km/100")
	for _, how := range []string{"Together", "WT"} {
		u.pick("Fit", how)
		u.click("Groups", "Copy table")
		same(t, how, u.copied("ratio_low")+" to "+u.copied("ratio_high"), "0.3 0.2 to 0.3 0.2")
	}
	u.pick("Fit", "Together")
	u.click("Read off")
	u.retype(u.field("y from x"), "3")
	u.sees("WT: ", "mutant: ")
}

func TestTableOfPeaksIsCopied(t *testing.T) {
	u := newUser(t)
	if err := peaks.Register(u.desk.Registry()); err != nil {
		t.Fatal(err)
	}
	peak := func(x float64) float64 { return 8 * math.Exp(-x*x/0.6) }
	u.open("bands.csv", rows(func(x float64) float64 { return peak(x-3) + peak(x-6.5) }))
	u.menu("Edit", "Find the peaks")
	v := u.reopen()
	v.click("Copy table")
	same(t, "centres", v.copied("centre"), "3.0 6.5")
}

func TestATypedFormulaCanHaveAParameterFixed(t *testing.T) {
	u := newUser(t)
	u.open("wave.csv", wave())
	u.enter("a*sin(b*x)+c")
	u.click("Fix or bound a parameter…")
	u.retype(all[*ui.Field](u)[6], "0.5")
	u.press(fyne.KeyReturn)
	u.sees("0.5 (fixed)")
}
