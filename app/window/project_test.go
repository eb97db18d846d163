package window

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/table"
)

func (u *user) labels() string {
	return strings.Join(convert.Each(u.desk.Documents(), (*document.Document).Label), "|")
}

// tick switches some check boxes.
func (u *user) tick(labels ...string) {
	for _, check := range all[*widget.Check](u) {
		if slices.Contains(labels, check.Text) {
			check.SetChecked(!check.Checked)
		}
	}
}

// day is two strains with and without a drug, on lines whose height depends on the day.
func day(shift float64) string {
	text := "dose,y,strain,drug\n"
	for i := range 24 {
		x, group := float64(i%6), i/6
		text += fmt.Sprintf("%g,%.3f,%s,%s\n", x, shift+x*float64(1+group)+0.1*math.Sin(7*float64(i)+shift), []string{"WT", "KO"}[group%2], []string{"no", "yes"}[group/2])
	}
	return text
}

func TestAProjectOfSeveralDaysIsSavedAsOneFile(t *testing.T) {
	u := newUser(t)
	u.open("mon.csv", day(0))
	same(t, "list of one shown", u.entries.Content.Visible(), false)
	u.dropped([]fyne.URI{
		storage.NewFileURI(u.file("wed.csv", day(2))), storage.NewFileURI(u.file("empty.csv", "")), storage.NewFileURI(u.file("tue.csv", day(1))),
	})
	u.settle()
	u.sees("empty.csv: it is empty")
	exclude(u.doc(), 2)
	u.menu("File", "New sheet")
	u.strike("5", fyne.KeyReturn)
	u.menu("Project", "Next")
	u.pick("Group by", "Two columns…")
	u.click("Tick all", "Use")
	u.menu("Project", "Append further days…")
	u.tick("New sheet")
	u.click("Append")
	u.sees(`New sheet: it has no column headed "dose"`)
	u.tick("New sheet", "tue.csv", "wed.csv")
	u.click("Append")
	u.menu("Project", "Rename…")
	u.enter("All days")

	v := u.reopen()
	same(t, "list", v.labels(), "All days|tue.csv|wed.csv|New sheet")
	same(t, "title", v.Title(), "kept.pith: All days - Pith")
	result := v.doc().Result()
	same(t, "groups", strings.Join(result.Data.Groups, "|"), "WT / no|KO / no|WT / yes|KO / yes")
	same(t, "excluded", fmt.Sprint(result.Setup.Excluded), "[50]")
	same(t, "subjects", result.Setup.Table.Columns[result.Setup.Columns.Place(table.Subject)].Written(71), "Day 3")
	v.click("New sheet")
	same(t, "the unranked sheet", v.doc().State().Table.Columns[0].Cell(0), "5")
	v.menu("Project", "Remove…")
	v.click("Remove")
	same(t, "title", v.Title(), "*kept.pith: wed.csv - Pith")
}

func TestEachAnalysisOfATableHasItsOwnChoicesAndMessages(t *testing.T) {
	u := newUser(t)
	u.open("line.csv", straight())
	u.menu("Project", "Another analysis of this table")
	u.enter("a*x^2")
	u.doc().SetX(1, 1)
	u.settle()
	same(t, "fault shown", u.banner.Content.Visible(), true)
	u.menu("Project", "Previous")
	same(t, "fault shown on the other", u.banner.Content.Visible(), false)
	same(t, "typed in the other", u.doc().Typed("a*x^2"), false)
	v := u.reopen()
	v.click("line.csv (2)")
	same(t, "typed", v.doc().Typed("a*x^2") && v.doc().Fault() != nil, true)
}

func TestASavedProjectJoinsOrOpensAlone(t *testing.T) {
	u := newUser(t)
	u.open("wave.csv", wave())
	u.menu("File", "Save")
	u.enter("wave")
	u.menu("File", "Close")
	u.open("line.csv", straight())
	u.menu("File", "Open…")
	u.enter("wave.pith")
	same(t, "analyses", len(u.desk.Documents()), 2)
	u.click("Open it on its own")
	same(t, "title", u.Title(), "wave.pith - Pith")
	same(t, "analyses on its own", len(u.desk.Documents()), 1)

	// What is saved on the way to opening the same file again is in what opens.
	u.enter("a*x^2")
	u.menu("File", "Open…")
	u.enter("wave.pith")
	u.sees(titleUnsaved)
	u.click("Save")
	same(t, "kept", fmt.Sprint(len(u.desk.Documents()), u.doc().Setup().Candidates.Models, u.desk.Unsaved()), "1 [a*x^2] false")
}
