package figure

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/chart"
	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/window/ui"
)

func (e *editor) form() fyne.CanvasObject {
	style, plot := e.doc.Style(), e.doc.Plot
	grid := container.NewGridWithColumns
	const own = "The column's name"
	return ui.Column(6,
		e.words("Title", "None", style.Title, func(s *document.Style, text string) { s.Title = text }),
		grid(2,
			e.words("x label", own, style.XLabel, func(s *document.Style, text string) { s.XLabel = text }),
			e.words("y label", own, style.YLabel, func(s *document.Style, text string) { s.YLabel = text })),
		grid(4, e.limitFields(plot.View)...),
		grid(4, e.sizeFields()...),
		grid(3, e.legendPicker(), e.pointsPicker(), e.resolutionPicker()),
		grid(4,
			e.check("Log x", plot.View.LogX, func(p *document.Plot, on bool) { p.View.LogX, p.OwnX = on, true }),
			e.check("Log y", plot.View.LogY, func(p *document.Plot, on bool) { p.View.LogY, p.OwnY = on, true }),
			e.check("Bands", !plot.HideBands, func(p *document.Plot, on bool) { p.HideBands = !on }),
			e.check("Residuals", !plot.HideResiduals, func(p *document.Plot, on bool) { p.HideResiduals = !on })),
		grid(3,
			e.styleCheck("Grid", !style.NoGrid, func(s *document.Style, on bool) { s.NoGrid = !on }),
			e.styleCheck("Black axes", style.BlackAxes, func(s *document.Style, on bool) { s.BlackAxes = on }),
			e.styleCheck("Minor ticks", style.MinorTicks, func(s *document.Style, on bool) { s.MinorTicks = on })),
		ui.Capped(112, e.looks))
}

// restyle applies a change, unless no page could be made of it.
func (e *editor) restyle(change func(*document.Style)) {
	style := e.doc.Style()
	change(&style)
	if !e.Fail(style.Check()) {
		e.doc.SetStyle(style)
	}
}

func (e *editor) replot(change func(*document.Plot)) {
	plot := e.doc.Plot
	change(&plot)
	e.doc.SetPlot(plot)
}

func (e *editor) words(name, placeholder, text string, set func(*document.Style, string)) fyne.CanvasObject {
	field := e.Field(text, placeholder)
	field.OnChanged = func(text string) { e.restyle(func(s *document.Style) { set(s, strings.TrimSpace(text)) }) }
	return ui.Labelled(name, field)
}

func (e *editor) check(name string, on bool, set func(*document.Plot, bool)) fyne.CanvasObject {
	return &widget.Check{Text: name, Checked: on, OnChanged: func(on bool) {
		e.canvas.Unfocus() // a check would swallow Enter and Escape
		e.replot(func(p *document.Plot) { set(p, on) })
	}}
}

func (e *editor) styleCheck(name string, on bool, set func(*document.Style, bool)) fyne.CanvasObject {
	return &widget.Check{Text: name, Checked: on, OnChanged: func(on bool) {
		e.canvas.Unfocus()
		e.restyle(func(s *document.Style) { set(s, on) })
	}}
}

func (e *editor) picker(name string, choices []string, chosen int, set func(*document.Style, int)) fyne.CanvasObject {
	picker := ui.NewPicker(func(i int) {
		e.canvas.Unfocus()
		e.restyle(func(s *document.Style) { set(s, i) })
		e.fillSides()
	})
	ui.Offer(picker, choices, chosen)
	return ui.Labelled(name, picker)
}

func (e *editor) legendPicker() fyne.CanvasObject {
	places := []chart.Legend{
		chart.LegendAbove, chart.LegendRight, chart.LegendTopLeft, chart.LegendTopRight, chart.LegendBottomLeft, chart.LegendBottomRight, chart.LegendNone,
	}
	chosen := slices.Index(places, e.doc.Style().Legend)
	names := []string{"Above", "At the right", "Top left", "Top right", "Bottom left", "Bottom right", "None"}
	return e.picker("Legend", names, chosen, func(s *document.Style, i int) {
		s.Legend = places[i]
	})
}

func (e *editor) pointsPicker() fyne.CanvasObject {
	bars := []analysis.Bars{analysis.EachRow, analysis.MeanSD, analysis.MeanSEM}
	chosen := slices.Index(bars, e.doc.Style().Bars)
	return e.picker("Points", []string{"Each value", "Mean ± SD", "Mean ± SEM"}, chosen, func(s *document.Style, i int) {
		s.Bars = bars[i]
	})
}

func (e *editor) resolutionPicker() fyne.CanvasObject {
	dpi := []int{150, 300, 600, 1200}
	chosen := slices.Index(dpi, int(e.doc.Style().Resolution()))
	return e.picker("Resolution", []string{"150 dpi", "300 dpi", "600 dpi", "1200 dpi"}, chosen, func(s *document.Style, i int) { s.DPI = dpi[i] })
}
