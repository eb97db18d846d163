// Package columns is the strip above the plot that chooses x, y and the groups.
package columns

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/app/window/dialog"
	"github.com/pithfit/pith/app/window/ui"
)

// The choices that are not a column.
const (
	none        = "None"
	byRowNumber = "Row number"
	asSample    = "None: y is a sample"
	asSequence  = "None: y is a sequence"
	several     = "Several…"
	byHeading   = "Heading"
	byColumn    = "Column"
	twoColumns  = "Two columns…"
	together    = "Together"
)

// Strip shows which columns are fitted, and changes them.
type Strip struct {
	Content *fyne.Container

	doc     *document.Document
	dialogs *dialog.Stack

	x, y, groupBy, group *widget.Select
	groupByBox, groupBox fyne.CanvasObject
	wasSample            bool

	shown      *analysis.Setup
	asked      bool // a picker shows a choice that the document may yet refuse
	names      []string
	numeric    []int
	regressors []int // the columns that could be an x
	groupable  []int // the column of each choice of groupBy
}

// New makes the strip of a document.
func New(doc *document.Document, dialogs *dialog.Stack) *Strip {
	s := &Strip{doc: doc, dialogs: dialogs}
	s.x, s.y = s.picker(s.chooseX), s.picker(s.chooseY)
	s.groupBy = s.picker(s.chooseGroups)
	s.group = s.picker(func(i int) { doc.ShowGroup(i + document.Together) })
	s.groupByBox, s.groupBox = ui.Named("Group by", s.groupBy), ui.Named("Fit", s.group)
	pickers := container.New(ui.Shares{}, ui.Named("x", s.x), ui.Named("y", s.y), s.groupByBox, s.groupBox)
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
	if s.shown == s.doc.State() && s.wasSample == s.doc.IsSample() && !answered {
		return
	}
	s.shown, s.wasSample, s.asked = s.doc.State(), s.doc.IsSample(), false
	s.names = s.doc.ColumnNames(none, byRowNumber, several, asSample, asSequence, byHeading, byColumn, twoColumns)
	s.numeric, s.regressors = s.doc.NumericColumns(), s.doc.XColumns()
	s.showX()
	s.showY()
	s.showGroups()
	ui.SetVisible(s.Content, s.shown.Table.Sequence == nil)
	s.Content.Refresh()
}

func (s *Strip) showX() {
	columns, choices, chosen := s.shown.Columns, []string{byRowNumber}, 0
	for _, column := range s.regressors {
		choices = append(choices, s.names[column])
	}
	choices = append(choices, asSample, asSequence)
	if len(s.regressors) > 2 {
		choices = append(choices, several)
	}
	switch {
	case columns.Sequence:
		chosen = slices.Index(choices, asSequence)
	case s.wasSample:
		chosen = slices.Index(choices, asSample)
	case !columns.Curves():
		chosen = len(choices)
		choices = append(choices, prose.Count(len(columns.X), "column")+" as x1, x2…")
	case len(columns.X) > 0:
		chosen = slices.Index(s.regressors, columns.X[0]) + 1
	}
	ui.Offer(s.x, choices, chosen)
}

// showY puts the columns last, since a plate has hundreds.
func (s *Strip) showY() {
	var choices []string
	stack := s.severalY()
	if len(stack) > 0 {
		choices = append(choices, ui.Either(s.shown.Columns.Series, fmt.Sprint(len(stack), " series"), prose.Count(len(stack), "column")))
	}
	if len(stack) > 0 || len(s.numeric) > 2 {
		choices = append(choices, several)
	}
	ui.Offer(s.y, append(choices, s.names...), ui.Either(len(stack) > 0, 0, len(choices)+s.shown.Columns.Y))
}

// severalY lists the columns of y, if it has more than one.
func (s *Strip) severalY() []int {
	if columns := s.doc.State().Columns; len(columns.Replicates) > 0 {
		return append([]int{columns.Y}, columns.Replicates...)
	}
	return s.doc.Sheet().Stack
}

func (s *Strip) chooseY(i int) {
	if column := i - (len(s.y.Options) - len(s.names)); column >= 0 {
		s.doc.SetY(column)
		return
	}
	s.askYs()
}

// groupChoices also notes the column that each stands for.
func (s *Strip) groupChoices() []string {
	sheet, choices := s.doc.Sheet(), []string{none}
	s.groupable = []int{table.None}
	if len(sheet.Stack) > 0 {
		choices, s.groupable = append(choices, byHeading, byColumn), append(s.groupable, sheet.ByHeading(), sheet.ByColumn())
	}
	for column, name := range s.names {
		if !slices.Contains(sheet.Stack, column) {
			choices, s.groupable = append(choices, name), append(s.groupable, column)
		}
	}
	if len(s.spare()) > 1 {
		choices = append(choices, twoColumns)
	}
	return choices
}

// spare lists the columns of the sheet that are neither x nor y.
func (s *Strip) spare() (columns []int) {
	for column := range s.names {
		columns = append(columns, column)
	}
	return without(columns, slices.Concat(s.shown.Columns.X, s.shown.Columns.AllY(), s.doc.Sheet().Stack)...)
}

func (s *Strip) chooseGroups(i int) {
	if i < len(s.groupable) {
		s.doc.GroupBy(s.groupable[i])
		return
	}
	s.askTwo()
}

func (s *Strip) showGroups() {
	choices := s.groupChoices()
	grouping, known := s.doc.Grouping()
	switch {
	case known:
		names := []string{together}
		for _, group := range grouping.Groups {
			names = append(names, ui.Either(group.Name == together, `"`+together+`"`, document.GroupName(group)))
		}
		ui.Offer(s.groupBy, choices, slices.Index(s.groupable, grouping.Column))
		ui.Offer(s.group, names, grouping.Shown-document.Together)
	case s.shown.Group != nil:
		s.groupBy.PlaceHolder = "Choose"
		ui.Offer(s.groupBy, choices, -1)
		ui.Offer(s.group, []string{document.GroupName(s.shown.Group)}, 0)
	default:
		ui.Offer(s.groupBy, choices, 0)
	}
	ui.SetEnabled(s.group, known)
	ui.SetVisible(s.groupByBox, len(s.names) > ui.Either(s.wasSample, 1, 2))
	ui.SetVisible(s.groupBox, known || s.shown.Group != nil)
}

func (s *Strip) chooseX(i int) {
	switch {
	case i == 0:
		s.doc.SetX()
	case i <= len(s.regressors):
		s.doc.SetX(s.regressors[i-1])
	case s.x.Options[i] == asSample:
		s.doc.TakeAsSample()
	case s.x.Options[i] == asSequence:
		columns := s.doc.State().Columns
		columns.Sequence = true
		s.doc.SetColumns(columns)
	default:
		s.askXs()
	}
}
