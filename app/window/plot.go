package window

import (
	"context"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/chart"
	"github.com/pithfit/pith/registry"
)

// The tabs above the plot.
const (
	plotData = iota
	plotLikelihood
	plotComplexity
)

// plotPanel chooses what is plotted.
type plotPanel struct {
	w       *Window
	content fyne.CanvasObject
	lane    lane

	pages                        *tabs
	view                         *plotView
	bands, residuals, logX, logY chip
	whole, restrict              chip
	hint, empty                  *caption
	top, foot                    fyne.CanvasObject

	hideBands, hideResiduals bool
	wanted                   subject
	axes                     string           // a zoom lasts as long as these stay the same
	plotted                  *analysis.Result // what the view's figure was made from
	plottedPage              int
}

// subject is everything that decides a figure.
type subject struct {
	page             int
	rows             *analysis.Rows
	reference        *analysis.Reference
	ranking          *registry.Ranking // only where all of it is plotted
	code             string
	best             *registry.Fit             // sets the range of y
	curves           [mostPins + 2]chart.Curve // the chosen or previewed one, the pins, and the chosen one behind a preview
	bands, residuals bool
}

func newPlotPanel(w *Window) *plotPanel {
	p := &plotPanel{w: w, view: newPlotView(w), hint: newCaption("").small().faint().cut(), empty: newCaption("").faint()}
	p.view.describe, p.view.picked, p.view.moved = p.describe, p.picked, p.showControls
	p.pages = newTabs(func(int) { p.show() }, "Fit", "Code length", "Complexity")
	p.bands, p.residuals = newChip("Bands", p.toggleBands), newChip("Residuals", p.toggleResiduals)
	p.logX, p.logY = newChip("Log x", p.toggleLogX), newChip("Log y", p.toggleLogY)
	p.whole = newChip("Reset view", p.resetView)
	p.restrict = newChip("Fit only this range of x", func() {
		x, _ := p.view.frame.Shown()
		w.restrict(&analysis.Range{Low: roundedTo(x.Low, x.High-x.Low), High: roundedTo(x.High, x.High-x.Low)})
	})
	p.whole.light(true)
	p.restrict.light(true)
	p.top = heading(p.pages.content, inset(row(4, p.bands.tile, p.residuals.tile, p.logX.tile, p.logY.tile), 0, 3, 0))
	p.foot = inset(atLeast(0, 23, between(nil, p.hint, row(4, p.restrict.tile, p.whole.tile))), 0, 10, 2)
	p.content = container.NewBorder(p.top, p.foot, nil, nil, container.NewStack(inset(p.view, 2, 4, 0), container.NewCenter(p.empty)))
	return p
}

func (p *plotPanel) nextPage() {
	p.pages.choose((p.pages.chosen + either(p.pages.chosen == plotData && p.w.doc.isCurve(), 2, 1)) % len(p.pages.tiles))
}

func (p *plotPanel) toggleBands()     { p.hideBands = !p.hideBands; p.show() }
func (p *plotPanel) toggleResiduals() { p.hideResiduals = !p.hideResiduals; p.show() }

func (p *plotPanel) toggleLogX() {
	p.view.setView(chart.View{Y: p.view.view.Y, LogX: !p.view.view.LogX, LogY: p.view.view.LogY})
}

func (p *plotPanel) toggleLogY() {
	p.view.setView(chart.View{X: p.view.view.X, LogX: p.view.view.LogX, LogY: !p.view.view.LogY})
}

func (p *plotPanel) resetView() {
	p.view.setView(chart.View{LogX: p.view.view.LogX, LogY: p.view.view.LogY})
}

func (p *plotPanel) reset() {
	p.wanted, p.plotted, p.view.view = subject{}, nil, chart.View{}
	p.pages.mark(plotData)
	p.view.setFigure(nil)
}

func (p *plotPanel) subject() subject {
	d := p.w.doc
	if d.result == nil {
		return subject{}
	}
	s := subject{page: p.pages.chosen, rows: d.result.Rows, reference: d.result.Setup.Reference, bands: !p.hideBands, residuals: !p.hideResiduals}
	if s.page != plotData {
		s.ranking, s.code = d.result.Ranking, d.result.Standings.Score
	}
	if rows := d.result.Standings.Rows; len(rows) > 0 {
		s.best = rows[0].Fit
	}
	chosen := d.chosen()
	curveOf := func(candidate *registry.Candidate) chart.Curve {
		if candidate == nil || candidate.Fit == nil {
			return chart.Curve{}
		}
		return chart.Curve{Name: analysis.Label(candidate.Info), Fit: candidate.Fit}
	}
	s.curves[0] = curveOf(chosen)
	for i, id := range d.pinned {
		if pinned := d.result.Candidate(id); pinned != chosen {
			s.curves[i+1] = curveOf(pinned)
		}
	}
	if preview := curveOf(d.preview); preview.Fit != nil && preview.Fit != s.curves[0].Fit && s.page == plotData {
		preview.Name = "Preview: " + preview.Name
		s.curves[0], s.curves[len(d.pinned)+1] = preview, s.curves[0]
	}
	return s
}

// figure runs off the UI goroutine.
func (s subject) figure(result *analysis.Result) *chart.Figure {
	rowOf := func(curve chart.Curve) int {
		is := func(c *registry.Candidate) bool { return c.Fit == curve.Fit }
		return slices.IndexFunc(result.Standings.Rows, func(row registry.Row) bool { return is(row.Candidate) || slices.ContainsFunc(row.Same, is) })
	}
	switch {
	case s.page == plotComplexity:
		return chart.Complexity(result.Standings, result.Code().Name, rowOf(s.curves[0]))
	case s.page == plotLikelihood:
		var totals []chart.Total
		for _, curve := range s.curves {
			if at := rowOf(curve); at >= 0 {
				totals = append(totals, chart.Total{Name: curve.Name + ", in all (" + result.Code().Name + ")", Bits: result.Standings.Rows[at].Bits})
			}
		}
		return chart.Likelihood(result.Data, totals)
	case result.Data.Kind() == registry.KindSequence:
		return chart.Sequence(result.Data)
	}
	fits := chart.FitsOf(result.Setup, result.Rows)
	fits.Best = s.best
	fits.Curves, fits.Confidence, fits.Prediction, fits.Residuals = s.curves[:], s.bands, s.bands, s.residuals
	return chart.Curves(fits)
}

func (p *plotPanel) show() {
	d := p.w.doc
	if d == nil {
		return
	}
	if d.isCurve() && p.pages.chosen == plotLikelihood {
		p.pages.mark(plotData)
	}
	defer p.showControls()
	s, result := p.subject(), d.result
	if s == p.wanted {
		return
	}
	if p.wanted = s; result == nil {
		p.lane.stop()
		p.view.setFigure(nil)
		return
	}
	start(p.w.work, &p.lane, func(context.Context) (*chart.Figure, error) { return s.figure(result), nil }, func(figure *chart.Figure, err error) {
		if err != nil {
			p.w.banner.fail(err)
		}
		setup := result.Setup
		if axes := fmt.Sprintf("%d %p %p %v %d", s.page, setup.Table, setup.Group, setup.Columns.X, setup.Columns.Y); axes != p.axes {
			p.axes, p.view.view.X, p.view.view.Y = axes, chart.Range{}, chart.Range{}
		}
		p.plotted, p.plottedPage = result, s.page
		p.view.setFigure(figure)
		p.showControls()
	})
}

func (p *plotPanel) showControls() {
	d, view := p.w.doc, p.view.view
	if d == nil {
		return
	}
	fit, oneX := d.isCurve() && p.pages.chosen == plotData, len(d.setup().Columns.X) <= 1
	var canLogX, canLogY bool
	if p.view.figure != nil {
		canLogX, canLogY = p.view.figure.CanLog()
	}
	p.pages.labels[plotData].set(either(d.isCurve(), "Fit", "Bits"))
	setVisible(p.pages.tiles[plotLikelihood], !d.isCurve())
	setVisible(p.bands.tile, fit && oneX)
	setVisible(p.residuals.tile, fit)
	setVisible(p.logX.tile, canLogX)
	setVisible(p.logY.tile, canLogY)
	setVisible(p.whole.tile, !view.X.Empty() || !view.Y.Empty())
	setVisible(p.restrict.tile, !view.X.Empty() && fit && oneX)
	p.bands.light(!p.hideBands)
	p.residuals.light(!p.hideResiduals)
	p.logX.light(view.LogX)
	p.logY.light(view.LogY)

	hint := "Scroll to zoom, drag to pan"
	if fit {
		hint += ", click a point to exclude or restore it"
	} else if p.pages.chosen == plotComplexity {
		hint += ", click a point to select its row"
	}
	p.hint.set(either(p.view.figure == nil, "", hint))
	p.empty.set(either(d.fault != nil, "There is nothing to plot.", ""))
}

// tableRow is the row of the table that a point of the data stands for.
func (p *plotPanel) tableRow(point chart.Point) int {
	if point.Excluded {
		return int(p.plotted.Omitted.Rows[point.Index])
	}
	return p.plotted.TableRow(point.Index)
}

func (p *plotPanel) describe(point chart.Point) string {
	if p.plottedPage == plotComplexity {
		return analysis.Shorten(point.Name, 60)
	}
	return fmt.Sprintf("Line %d:  %s,  %s", p.plotted.Setup.Table.Lines[p.tableRow(point)], point.X, point.Y)
}

func (p *plotPanel) picked(point chart.Point) {
	if p.plottedPage == plotComplexity {
		p.w.choose(p.plotted.Standings.Rows[point.Index].Info.ID)
	} else if p.plotted.Setup.Table == p.w.doc.setup().Table {
		p.w.toggleRow(p.tableRow(point))
	}
}
