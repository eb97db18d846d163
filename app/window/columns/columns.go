// Package columns is the strip above the plot that chooses x, y and the groups.
package columns

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/window/dialog"
	"github.com/pithfit/pith/app/window/ui"
)

// The choices that are not a column.
const (
	none        = "None"
	byRowNumber = "Row number"
	asSequence  = "None: y is a sequence"
	several     = "Several…"
)

// Strip shows which columns are fitted, and changes them.
type Strip struct {
	Content *fyne.Container

	doc     *document.Document
	dialogs *dialog.Stack

	x, y, groupBy, group *widget.Select
	groupByBox, groupBox fyne.CanvasObject

	shown   *analysis.Setup
	asked   bool // a picker shows a choice that the document may yet refuse
	names   []string
	numeric []int
}

// New makes the strip of a document.
func New(doc *document.Document, dialogs *dialog.Stack) *Strip {
	s := &Strip{doc: doc, dialogs: dialogs}
	s.x, s.y = s.picker(s.chooseX), s.picker(doc.SetY)
	s.groupBy = s.picker(func(i int) { doc.GroupBy(i - 1) })
	s.group = s.picker(func(i int) {
		grouping, _ := doc.Grouping()
		doc.ShowGroup(grouping.Groups[i])
	})
	s.groupByBox, s.groupBox = ui.Beside("Group by", s.groupBy), ui.Beside("Rank", s.group)
	pickers := container.New(ui.Shares{}, ui.Beside("x", s.x), ui.Beside("y", s.y), s.groupByBox, s.groupBox)
	s.Content = ui.Inset(pickers, 5, 12, 0)
	return s
}

func (s *Strip) picker(choose func(int)) *widget.Select {
	return ui.NewPicker(func(i int) {
		s.dialogs.Canvas.Unfocus() // the arrow keys go back to the rows
		choose(i)
		s.asked = true
		s.Show()
	})
}

// Show brings the strip up to date.
func (s *Strip) Show() {
	answered := s.asked && !s.doc.Reading()
	if s.shown == s.doc.State() && !answered {
		return
	}
	s.shown, s.asked = s.doc.State(), false
	s.names, s.numeric = s.doc.ColumnNames(none, byRowNumber, several, asSequence), s.doc.NumericColumns()
	s.showX()
	ui.Offer(s.y, s.names, s.shown.Columns.Y)
	s.showGroups()
	ui.SetVisible(s.Content, s.shown.Table.Sequence == nil)
	s.Content.Refresh()
}

func (s *Strip) showX() {
	columns, choices, chosen := s.shown.Columns, []string{byRowNumber}, 0
	for _, column := range s.numeric {
		choices = append(choices, s.names[column])
	}
	choices = append(choices, asSequence)
	if len(s.numeric) > 2 {
		choices = append(choices, several)
	}
	switch {
	case columns.Sequence:
		chosen = len(s.numeric) + 1
	case len(columns.X) > 1:
		chosen = len(choices)
		choices = append(choices, analysis.Count(len(columns.X), "column")+" as x1, x2…")
	case len(columns.X) == 1:
		chosen = slices.Index(s.numeric, columns.X[0]) + 1
	}
	ui.Offer(s.x, choices, chosen)
}

func (s *Strip) showGroups() {
	choices := append([]string{none}, s.names...)
	grouping, known := s.doc.Grouping()
	switch {
	case known:
		var names []string
		for _, group := range grouping.Groups {
			names = append(names, document.GroupName(group))
		}
		ui.Offer(s.groupBy, choices, grouping.Column+1)
		ui.Offer(s.group, names, grouping.Shown)
	case s.shown.Group != nil:
		s.groupBy.PlaceHolder = "Choose"
		ui.Offer(s.groupBy, choices, -1)
		ui.Offer(s.group, []string{document.GroupName(s.shown.Group)}, 0)
	default:
		ui.Offer(s.groupBy, choices, 0)
	}
	ui.SetEnabled(s.group, known)
	ui.SetVisible(s.groupByBox, len(s.names) > 2)
	ui.SetVisible(s.groupBox, s.shown.Group != nil)
}

func (s *Strip) chooseX(i int) {
	switch {
	case i == 0:
		s.doc.SetX()
	case i <= len(s.numeric):
		s.doc.SetX(s.numeric[i-1])
	case i == len(s.numeric)+1:
		columns := s.doc.State().Columns
		columns.Sequence = true
		s.doc.SetColumns(columns)
	default:
		columns := s.doc.State().Columns
		const about = "Formulas call them x1, x2 and so on, in this order."
		s.askSeveral("Several x columns", about, columns.X, []int{columns.Y}, s.doc.SetX)
	}
}

// askSeveral offers the columns of numbers that are not taken, with those in use ticked.
func (s *Strip) askSeveral(title, about string, inUse, taken []int, use func(...int)) {
	d := s.dialogs.New(title)
	checks, chosen := ui.Column(0), map[int]bool{}
	for _, column := range s.numeric {
		if slices.Contains(taken, column) {
			continue
		}
		chosen[column] = slices.Contains(inUse, column)
		checks.Add(&widget.Check{Text: s.names[column], Checked: chosen[column], OnChanged: func(on bool) {
			chosen[column] = on
			s.dialogs.Canvas.Unfocus() // a check would swallow Enter
		}})
	}
	d.Show(420, 0, ui.Column(0, ui.Paragraph(about), ui.Capped(320, checks)), d.Cancel(), d.Then("Use", func() {
		use(slices.DeleteFunc(slices.Clone(s.numeric), func(column int) bool { return !chosen[column] })...)
	}))
}
