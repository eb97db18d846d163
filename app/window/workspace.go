package window

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/window/candidates"
	"github.com/pithfit/pith/app/window/columns"
	"github.com/pithfit/pith/app/window/data"
	"github.com/pithfit/pith/app/window/details"
	"github.com/pithfit/pith/app/window/exports"
	"github.com/pithfit/pith/app/window/figure"
	"github.com/pithfit/pith/app/window/filedialog"
	"github.com/pithfit/pith/app/window/formulabar"
	"github.com/pithfit/pith/app/window/help"
	"github.com/pithfit/pith/app/window/plot"
	"github.com/pithfit/pith/app/window/ranking"
	"github.com/pithfit/pith/app/window/ui"
)

// The tabs beside the plot.
const (
	sideRanking = iota
	sideData
	sideCandidates
)

// shares is where the user has dragged the gutters, which outlasts a document.
type shares struct {
	across, down float32
}

// workspace is the panels of one document.
type workspace struct {
	content fyne.CanvasObject
	doc     *document.Document

	formula    *formulabar.Bar
	ranking    *ranking.Panel
	details    *details.Panel
	data       *data.Panel
	candidates *candidates.Panel
	columns    *columns.Strip
	plot       *plot.Panel

	side             *ui.Tabs
	discover, export *widget.Button
	unranked         bool // the data could not be ranked as they were opened, and have not been yet
}

func (w *Window) newWorkspace(doc *document.Document) *workspace {
	s, dialogs, files := &workspace{doc: doc}, w.dialogs, w.files
	s.export = widget.NewButtonWithIcon("Export", theme.UploadIcon(), func() { s.offerExports(files) })
	s.discover = widget.NewButtonWithIcon("Discover", theme.SearchIcon(), s.startSearch)
	functions := ui.QuietButton("Functions", theme.HelpIcon(), func() { help.Functions(dialogs) })
	s.formula = formulabar.New(doc, dialogs.Canvas, formulabar.Surroundings{
		Before: ui.QuietButton("", theme.FolderOpenIcon(), w.askOpen),
		After:  ui.Row(6, functions, s.discover, s.export),
		Added:  func() { s.side.Choose(sideRanking) },
	})
	s.ranking = ranking.New(doc, dialogs, w.showsEveryCode)
	s.details = details.New(doc, dialogs, w.version, s.formula.Edit)
	s.data = data.New(doc, dialogs)
	s.candidates = candidates.New(doc)
	s.columns = columns.New(doc, dialogs)
	s.plot = plot.New(doc, dialogs.Canvas, s.columns.Content, w.editFigure)

	panels := ui.Split(true, 400, 0.17, &w.shares.across, s.layOutSide(&w.shares.down), ui.Card(s.plot.Content))
	frame := container.NewBorder(s.formula.Content, nil, nil, nil, panels)
	s.formula.OnResized = func() {
		frame.Layout.Layout(frame.Objects, frame.Size())
		s.formula.Content.Refresh()
	}
	s.content = frame
	return s
}

// layOutSide puts the tabs above the details, which go with the ranking.
func (s *workspace) layOutSide(share *float32) (side *fyne.Container) {
	pages := []fyne.CanvasObject{s.ranking.Content, s.data.Content, s.candidates.Content}
	details := ui.Card(s.details.Content)
	s.side = ui.NewTabs(func(page int) {
		for i, content := range pages {
			ui.SetVisible(content, i == page)
		}
		ui.SetVisible(details, page == sideRanking)
		side.Layout.Layout(nil, side.Size())
		s.data.Show()
		s.candidates.Show()
	}, "Ranking", "Data", "Candidates")
	top := ui.Heading(s.side.Content, s.ranking.Controls)
	tabbed := ui.Card(container.NewBorder(top, nil, nil, nil, container.NewStack(pages...)))
	side = ui.Split(false, -10, 0.5, share, tabbed, details)
	s.side.Choose(sideRanking)
	return side
}

func (s *workspace) offerExports(files filedialog.Chooser) {
	var items []*fyne.MenuItem
	for _, choice := range exports.Choices() {
		if choice.Allowed(s.doc) {
			items = append(items, fyne.NewMenuItem(choice.Label, func() { choice.Ask(s.doc, files) }))
		}
	}
	ui.PopUp(files.Dialogs.Canvas, s.export, items...)
}

func (s *workspace) show() {
	s.turnToFault()
	ui.SetEnabled(s.export, s.doc.Fault() == nil)
	s.showDiscover()
	s.formula.Show()
	s.data.Show()
	s.candidates.Show()
	s.ranking.Show()
	s.details.Show()
	s.columns.Show()
	s.plot.Show()
}

func (s *workspace) startSearch() {
	s.data.Grid.Commit()
	s.side.Choose(sideRanking)
	s.doc.Discover()
}

func (s *workspace) showDiscover() {
	d := s.doc
	ui.SetEnabled(s.discover, d.Fault() == nil && !d.Searching())
	label := ui.Either(d.Searched() && !d.Searching(), "Search longer", "Discover")
	if label != s.discover.Text || d.IsCurve() != s.discover.Visible() {
		s.discover.SetText(label)
		ui.SetVisible(s.discover, d.IsCurve())
		s.formula.Content.Refresh()
	}
}

// turnToFault shows the table of data that cannot be ranked as they were opened, and goes back to the
// ranking if an answer on how to read them was all that they needed.
func (s *workspace) turnToFault() {
	switch d := s.doc; {
	case d.Fault() != nil && !d.CanUndo() && !s.unranked && !d.Filling():
		s.unranked = true
		s.side.Choose(sideData)
	case d.Result() != nil && s.unranked:
		s.unranked = false
		if !d.Unsaved() || d.State().Plate() != nil {
			s.side.Choose(sideRanking)
		}
	}
}

func (w *Window) editFigure() {
	doc := w.doc()
	export := func() { exports.AskFigure(doc, w.files) }
	figure.Edit(doc, w.dialogs, figure.Outlets{Export: export, CopyImage: w.copyImage})
}
