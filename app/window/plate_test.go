package window

import (
	"fmt"
	"math"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/sheet"
	"github.com/pithfit/pith/app/table"
)

// plateFile has a background of 0.1, and nothing else in row H.
func plateFile(signal func(row, column int) float64) string {
	text := "Assay\n\n,1,2,3,4,5,6,7,8,9,10,11,12\n"
	for row := range 8 {
		text += string(rune('A' + row))
		for column := range 12 {
			reading := 0.1
			if row < 7 {
				reading += signal(row, column) + 0.0001*math.Sin(float64(7*row+3*column))
			}
			text += fmt.Sprintf(",%.5f", reading)
		}
		text += "\n"
	}
	return text
}

func (u *user) mark(wells, button string, fields ...string) {
	u.t.Helper()
	u.field("Wells").SetText(wells)
	for i := 0; i < len(fields); i += 2 {
		u.field(fields[i]).SetText(fields[i+1])
	}
	u.click(button)
}

func TestAnElisaPlateGivesItsConcentrations(t *testing.T) {
	u := newUser(t)
	u.open("elisa.csv", plateFile(func(row, column int) float64 {
		if column < 2 {
			return 6.4 / float64(int(1)<<row)
		}
		return float64(row + 1)
	}))
	u.click("Mark the wells…", "Fit")
	u.sees("mark its standards or doses")
	u.mark("H1:H2", "Blank")
	u.press(fyne.KeyEscape) // which must not lose the marks
	u.mark("A1:G2", "Mark as a series", "First concentration, or all", "64", "Each step diluted by", "2", "Unit", "pM")
	u.mark("A3:B4", "Mark as samples", "Diluted by", "1:5")
	u.click("Fit")
	exclude(u.doc(), 13)
	u.doc().SetCell(sheet.Place{}, "7")
	u.sees("These cells come from the plate")

	v := u.reopen()
	v.click("Copy table")
	same(t, "concentrations", v.copied("Concentration (pM)"), "50.0 100.0")
	same(t, "replicates", v.copied("Replicates"), "2.0 2.0")
	v.click("Methods")
	v.sees("blanks was subtracted")
	v.menu("Project", "Plate layout…")
	v.mark("A1", "Unused")
	v.click("Fit")
	same(t, "the well that is excluded", v.doc().State().Table.Columns[0].Cell(int(v.doc().State().Excluded[0])), "G2")
}

func TestPlatesShareALayoutAndAreJoinedAsDays(t *testing.T) {
	u := newUser(t)
	for day, gain := range []float64{1, 2, 4} {
		u.open(fmt.Sprint("day", day, ".csv"), plateFile(func(row, column int) float64 {
			if column == 11 {
				return gain
			}
			return gain * (1 - float64(1+row/2)*float64(11-column)/30 + 0.01*float64(day))
		}))
	}
	u = u.reopen() // with no layout yet
	u.click("Mark the wells…")
	u.mark("H1:H12", "Blank")
	u.mark("A12:D12", "100% control")
	u.mark("A8:B11", "Mark as a series", "Name of the series", "WT", "First concentration, or all", "4 3 2 1")
	u.mark("C8:D11", "Mark as a series", "Name of the series", "KO")
	u.click("Fit", "Use it, and join them as days")
	same(t, "list", u.labels(), "day0.csv|day1.csv|day2.csv|All days")
	result := u.doc().Result()
	same(t, "groups", fmt.Sprint(result.Data.Groups, result.Data.Len(), result.Setup.Columns.Has(table.Subject)), "[WT KO] 48 true")
	same(t, "KO at 1, on the plates with gains of 1 and 4", fmt.Sprintf("%.0f %.0f", result.Data.Y[15], result.Data.Y[47]), "93 95")

	days := u.doc().Sheet().Days()
	series, _ := u.doc().Grouping()
	u.doc().GroupBy(days)
	u.settle()
	u.doc().GroupBy(series.Column)
	u.settle()
	same(t, "the subjects, once the days are no longer the groups", u.doc().State().Columns.Place(table.Subject), days)

	u.doc().Share("c0", document.Separate)
	u.doc().ShowGroup(0)
	u.doc().ShowGroup(document.Together)
	same(t, "separate, after a look at one group", fmt.Sprint(u.doc().State().Joint.Sharing.Separate), "[c0]")

	first := u.desk.Documents()[0]
	same(t, "a day is refused twice", u.doc().Append(first) != nil, true)
	exclude(first, 2)
	u.settle()
	u.sees("day0.csv has changed since it was copied here as Day 1")
}

func TestSamplesAreReadOffTheirOwnPlate(t *testing.T) {
	u := newUser(t)
	for day, gain := range []float64{1, 1.5, 0.7} {
		u.open(fmt.Sprint("elisa", day, ".csv"), plateFile(func(row, column int) float64 {
			if column < 2 {
				return gain * 6.4 / float64(int(1)<<row)
			}
			return gain
		}))
	}
	u.click("Mark the wells…")
	u.mark("H1:H2", "Blank")
	u.mark("A1:G2", "Mark as a series", "First concentration, or all", "64", "Each step diluted by", "2", "Unit", "pM")
	u.mark("A3:A4", "Mark as samples")
	u.click("Fit", "Use it, and join them as days", "Read off", "Copy table")
	same(t, "concentrations", u.copied("Concentration (pM)"), "10.0 10.0 10.0")
}
