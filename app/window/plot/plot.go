// Package plot is the panel that shows the figure, and lets the pointer work on it.
package plot

import (
	"context"
	"fmt"
	"math"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/chart"
	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/document/work"
	"github.com/pithfit/pith/app/window/ui"
)

// Panel chooses what is plotted.
type Panel struct {
	Content fyne.CanvasObject

	doc  *document.Document
	lane *work.Lane

	pages                        *ui.Tabs
	view                         *View
	bands, residuals, logX, logY ui.Chip
	whole, restrict              ui.Chip
	hint, empty                  *ui.Caption

	wanted      document.Subject
	axes        string           // a zoom lasts as long as these stay the same
	plotted     *analysis.Result // what the view's figure was made from
	plottedPage document.Page
}

// New makes the panel of a document.
func New(doc *document.Document, canvas fyne.Canvas) *Panel {
	p := &Panel{doc: doc, lane: doc.Lane(), view: newView(doc, canvas)}
	p.view.describe, p.view.picked, p.view.moved = p.describe, p.picked, p.showControls
	p.pages = ui.NewTabs(func(page int) { p.turnTo(document.Page(page)) }, "Fit", "Code length", "Complexity")
	p.bands = ui.NewChip("Bands", p.ToggleBands)
	p.residuals = ui.NewChip("Residuals", p.ToggleResiduals)
	p.logX = ui.NewChip("Log x", p.ToggleLogX)
	p.logY = ui.NewChip("Log y", p.ToggleLogY)
	p.whole = ui.NewChip("Reset view", p.ResetView)
	p.restrict = ui.NewChip("Fit only this range of x", p.restrictToView)
	p.whole.Light(true)
	p.restrict.Light(true)
	p.hint = ui.NewCaption("").Small().Faint().Cut()
	p.empty = ui.NewCaption("").Faint()

	switches := ui.Row(4, p.bands.Tile, p.residuals.Tile, p.logX.Tile, p.logY.Tile)
	top := ui.Heading(p.pages.Content, ui.Inset(switches, 0, 3, 0))
	foot := ui.AtLeast(0, 23, ui.Between(nil, p.hint, ui.Row(4, p.restrict.Tile, p.whole.Tile)))
	middle := container.NewStack(ui.Inset(p.view, 2, 4, 0), container.NewCenter(p.empty))
	p.Content = container.NewBorder(top, ui.Inset(foot, 0, 10, 2), nil, nil, middle)
	return p
}

func (p *Panel) turnTo(page document.Page) {
	p.doc.Plot.Page = page
	p.Show()
}

// NextPage turns to the next kind of plot that the data have.
func (p *Panel) NextPage() {
	switch page := p.doc.Plot.Page; {
	case page == document.PageComplexity:
		p.turnTo(document.PageData)
	case page == document.PageData && !p.doc.IsCurve():
		p.turnTo(document.PageLikelihood)
	default:
		p.turnTo(document.PageComplexity)
	}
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
	view := p.doc.Plot.View
	view.X, view.LogX = chart.Range{}, !view.LogX
	p.view.setView(view)
}

// ToggleLogY switches y between a linear and a logarithmic axis.
func (p *Panel) ToggleLogY() {
	view := p.doc.Plot.View
	view.Y, view.LogY = chart.Range{}, !view.LogY
	p.view.setView(view)
}

// ResetView undoes all zooming and panning.
func (p *Panel) ResetView() {
	view := p.doc.Plot.View
	view.X, view.Y = chart.Range{}, chart.Range{}
	p.view.setView(view)
}

func (p *Panel) restrictToView() {
	x, _ := p.view.frame.Shown()
	width := x.High - x.Low
	p.doc.Restrict(&analysis.Range{Low: roundedTo(x.Low, width), High: roundedTo(x.High, width)})
}

// roundedTo drops the digits of v that are finer than a pixel of a plot that spans width.
func roundedTo(v, width float64) float64 {
	digits := math.Ceil(math.Log10(math.Abs(v)/width)) + 4
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'g', int(max(1, min(17, digits))), 64), 64)
	return rounded
}

// Show brings the panel up to date.
func (p *Panel) Show() {
	if p.doc.IsCurve() && p.doc.Plot.Page == document.PageLikelihood {
		p.doc.Plot.Page = document.PageData
	}
	defer p.showControls()
	subject, result := p.doc.Subject(), p.doc.Result()
	if subject == p.wanted {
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
		setup := result.Setup
		axes := fmt.Sprintf("%d %p %p %v %d", subject.Page, setup.Table, setup.Group, setup.Columns.X, setup.Columns.Y)
		if axes != p.axes {
			p.axes = axes
			p.doc.Plot.View.X, p.doc.Plot.View.Y = chart.Range{}, chart.Range{}
		}
		p.plotted, p.plottedPage = result, subject.Page
		p.view.setFigure(figure)
		p.showControls()
	})
}

func (p *Panel) showControls() {
	plot, isCurve := p.doc.Plot, p.doc.IsCurve()
	fit := isCurve && plot.Page == document.PageData
	oneX := len(p.doc.State().Columns.X) <= 1
	var canLogX, canLogY bool
	if p.view.figure != nil {
		canLogX, canLogY = p.view.figure.CanLog()
	}
	p.pages.Mark(int(plot.Page))
	p.pages.Rename(int(document.PageData), ui.Either(isCurve, "Fit", "Bits"))
	p.pages.Offer(int(document.PageLikelihood), !isCurve)
	ui.SetVisible(p.bands.Tile, fit && oneX)
	ui.SetVisible(p.residuals.Tile, fit)
	ui.SetVisible(p.logX.Tile, canLogX)
	ui.SetVisible(p.logY.Tile, canLogY)
	ui.SetVisible(p.whole.Tile, !plot.View.X.Empty() || !plot.View.Y.Empty())
	ui.SetVisible(p.restrict.Tile, !plot.View.X.Empty() && fit && oneX)
	p.bands.Light(!plot.HideBands)
	p.residuals.Light(!plot.HideResiduals)
	p.logX.Light(plot.View.LogX)
	p.logY.Light(plot.View.LogY)

	hint := "Scroll to zoom, drag to pan"
	if fit {
		hint += ", click a point to exclude or restore it"
	} else if plot.Page == document.PageComplexity {
		hint += ", click a point to select its row"
	}
	p.hint.Set(ui.Either(p.view.figure == nil, "", hint))
	p.empty.Set(ui.Either(p.doc.Fault() != nil, "There is nothing to plot.", ""))
}

// tableRow is the row of the table that a point of the data stands for.
func (p *Panel) tableRow(point chart.Point) int {
	if point.Excluded {
		return int(p.plotted.Omitted.Rows[point.Index])
	}
	return p.plotted.TableRow(point.Index)
}

func (p *Panel) describe(point chart.Point) string {
	if p.plottedPage == document.PageComplexity {
		return analysis.Shorten(point.Name, 60)
	}
	return fmt.Sprintf("Line %d:  %s,  %s", p.plotted.Setup.Table.Lines[p.tableRow(point)], point.X, point.Y)
}

func (p *Panel) picked(point chart.Point) {
	if p.plottedPage == document.PageComplexity {
		p.doc.Select(p.plotted.Standings.Rows[point.Index].Info.ID)
	} else if p.plotted.Setup.Table == p.doc.State().Table {
		p.doc.ToggleRow(p.tableRow(point))
	}
}
