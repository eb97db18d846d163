// Package plot is the panel that shows the figure, and lets the pointer work on it.
package plot

import (
	"context"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/chart"
	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/document/work"
	"github.com/pithfit/pith/app/window/ui"
	"github.com/pithfit/pith/registry"
)

// Panel chooses what is plotted.
type Panel struct {
	Content fyne.CanvasObject

	doc  *document.Document
	lane *work.Lane

	pages                        *ui.Tabs
	view                         *View
	bands, residuals, logX, logY ui.Chip
	groups, figure               ui.Chip
	whole, restrict              ui.Chip
	exclude, restore             ui.Chip
	hint, empty                  *ui.Caption
	veil                         *ui.Veil

	wanted      document.Subject
	axes        string             // a zoom lasts as long as these stay the same
	plotted     []*analysis.Result // what the view's figure was made from, by group
	plottedPage document.Page
}

// New makes the panel of a document. above goes over the plot, and editFigure opens the figure's settings.
func New(doc *document.Document, canvas fyne.Canvas, above fyne.CanvasObject, editFigure func()) *Panel {
	p := &Panel{doc: doc, lane: doc.Lane(), view: newView(doc, canvas), veil: ui.NewVeil("")}
	p.view.describe, p.view.picked, p.view.moved = p.describe, p.picked, p.showControls
	p.view.selects = p.showsPoints
	p.pages = ui.NewTabs(func(page int) { p.turnTo(document.Page(page)) }, "Fit", "Cumulative", "Q–Q", "Code length", "Complexity")
	p.bands = ui.NewChip("Bands", p.ToggleBands)
	p.residuals = ui.NewChip("Residuals", p.ToggleResiduals)
	p.logX = ui.NewChip("Log x", p.ToggleLogX)
	p.logY = ui.NewChip("Log y", p.ToggleLogY)
	p.whole = ui.NewChip("Reset view", p.ResetView)
	p.restrict = ui.NewChip("Fit only this range of x", p.restrictToView)
	p.groups = ui.NewChip("All groups", p.toggleGroups)
	p.figure = ui.NewChip("Figure…", editFigure)
	p.exclude = ui.NewChip("Exclude", doc.ExcludeMarked)
	p.restore = ui.NewChip("Restore", doc.RestoreMarked)
	p.exclude.Light(true)
	p.restore.Light(true)
	p.hint = ui.NewCaption("").Small().Faint().Cut()
	p.empty = ui.NewCaption("").Faint()

	switches := ui.Row(4, p.bands.Tile, p.residuals.Tile, p.logX.Tile, p.logY.Tile, p.figure.Tile)
	top := ui.Column(0, ui.Heading(p.pages.Content, ui.Inset(switches, 0, 3, 0)), above)
	actions := ui.Row(4, p.exclude.Tile, p.restore.Tile, p.restrict.Tile, p.whole.Tile, p.groups.Tile)
	foot := ui.AtLeast(0, 23, ui.Between(nil, p.hint, actions))
	middle := container.NewStack(ui.Inset(p.view, 2, 4, 0), p.veil.Content, container.NewCenter(p.empty))
	p.Content = container.NewBorder(top, ui.Inset(foot, 0, 10, 2), nil, nil, middle)
	return p
}

func (p *Panel) turnTo(page document.Page) {
	p.doc.Plot.Page = page
	p.Show()
}

// NextPage turns to the next kind of plot that the data have.
func (p *Panel) NextPage() {
	pages := p.doc.Pages()
	p.turnTo(pages[(slices.Index(pages, p.doc.Plot.Page)+1)%len(pages)])
}

func (p *Panel) toggleGroups() {
	p.doc.Plot.OneGroup = !p.doc.Plot.OneGroup
	p.Show()
}

// ToggleBands shows or hides the bands.
func (p *Panel) ToggleBands() {
	p.doc.Plot.HideBands = !p.doc.Plot.HideBands
	p.Show()
}

// ToggleResiduals shows or hides the residuals.
func (p *Panel) ToggleResiduals() {
	p.doc.Plot.HideResiduals = !p.doc.Plot.HideResiduals
	p.Show()
}

// ToggleLogX switches x between a linear and a logarithmic axis.
func (p *Panel) ToggleLogX() {
	p.doc.Plot.SetLogX(!p.doc.Plot.View.LogX)
	p.Show()
}

// ToggleLogY switches y between a linear and a logarithmic axis.
func (p *Panel) ToggleLogY() {
	p.doc.Plot.SetLogY(!p.doc.Plot.View.LogY)
	p.Show()
}

// ResetView undoes all zooming and panning.
func (p *Panel) ResetView() {
	view := p.doc.Plot.View
	view.X, view.Y = registry.Interval{}, registry.Interval{}
	p.view.setView(view)
}

func (p *Panel) restrictToView() {
	x, _ := p.view.frame.Shown()
	p.doc.Restrict(&registry.Interval{Low: document.Rounded(x.Low, x), High: document.Rounded(x.High, x)})
}

// Show brings the panel up to date.
func (p *Panel) Show() {
	if p.doc.Result() != nil && !slices.Contains(p.doc.Pages(), p.doc.Plot.Page) {
		p.doc.Plot.Page = document.PageData
	}
	defer p.showControls()
	p.veil.Set(p.doc.Result() != p.doc.Current())
	subject, result := p.doc.Subject(), p.doc.Result()
	// A ranking on many rows can change faster than it is plotted, so a figure that is begun is let finish.
	running := result != nil && result.Pending > 0
	if subject == p.wanted || running && (p.lane.Busy() || subject.LooksLike(p.wanted)) {
		p.view.draw() // the view may have been set from outside
		return
	}
	p.wanted = subject
	if result == nil {
		p.lane.Stop()
		p.view.setFigure(nil)
		return
	}
	work.Start(p.lane, func(context.Context) (*chart.Figure, error) {
		return subject.Figure(result), nil
	}, func(figure *chart.Figure, err error) {
		if err != nil {
			p.doc.Fail(err)
		}
		axes := axesOf(subject.Page, result.Setup)
		if p.axes != "" && axes != p.axes {
			p.doc.Plot.View.X, p.doc.Plot.View.Y = registry.Interval{}, registry.Interval{}
		}
		p.axes, p.plotted, p.plottedPage = axes, subject.Plotted(result), subject.Page
		p.view.setFigure(figure)
		p.Show()
	})
}

// axesOf says what the axes of a plot measure.
func axesOf(page document.Page, setup analysis.Setup) string {
	return fmt.Sprint(page, setup.Options, setup.Columns.X, setup.Columns.AllY(), setup.Columns.Sample)
}
