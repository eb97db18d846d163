package plot

import (
	"slices"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/window/ui"
)

// showsPoints reports whether the plot is of rows that can be excluded.
func (p *Panel) showsPoints() bool { return p.doc.IsCurve() && p.doc.Plot.Page == document.PageData }

func (p *Panel) showControls() {
	plot := p.doc.Plot
	fit := p.showsPoints()
	oneX := p.doc.State().Columns.Curves()
	var canLogX, canLogY bool
	if p.view.figure != nil {
		canLogX, canLogY = p.view.figure.CanLog()
	}
	p.pages.Mark(int(plot.Page))
	p.pages.Rename(int(document.PageData), ui.Either(p.doc.IsSample(), "Histogram", ui.Either(p.doc.IsCurve(), "Fit", "Bits")))
	for page := range document.PageComplexity {
		p.pages.Offer(int(page), slices.Contains(p.doc.Pages(), page))
	}
	ui.SetVisible(p.bands.Tile, fit && oneX)
	ui.SetVisible(p.residuals.Tile, fit)
	ui.SetVisible(p.logX.Tile, canLogX)
	ui.SetVisible(p.logY.Tile, canLogY)
	ui.SetVisible(p.groups.Tile, p.doc.CanPlotGroups())
	ui.SetVisible(p.figure.Tile, p.view.figure != nil)
	p.groups.Light(!plot.OneGroup)
	p.bands.Light(!plot.HideBands)
	p.residuals.Light(!plot.HideResiduals)
	p.logX.Light(plot.View.LogX)
	p.logY.Light(plot.View.LogY)

	marked, excluded := len(p.doc.Marked()), p.doc.MarkedExcluded()
	ui.SetVisible(p.exclude.Tile, excluded < marked)
	ui.SetVisible(p.restore.Tile, excluded > 0)
	ui.SetVisible(p.whole.Tile, !plot.View.X.Empty() || !plot.View.Y.Empty())
	ui.SetVisible(p.restrict.Tile, !plot.View.X.Empty() && fit && oneX && marked == 0)
	p.hint.Set(p.hintText())
	empty := ui.Either(p.doc.Filling(), "The plot appears once the sheet has two rows.", "There is nothing to plot.")
	p.empty.Set(ui.Either(p.doc.Fault() != nil, empty, ""))
}

func (p *Panel) hintText() string {
	switch {
	case p.view.figure == nil:
		return ""
	case len(p.doc.Marked()) > 0:
		return prose.Count(len(p.doc.Marked()), "row") + " selected"
	case p.showsPoints() && p.doc.HasPeaks():
		return "Right-click to add, remove or pin a peak. Scroll to zoom"
	case p.showsPoints() && p.doc.Style().Bars == analysis.EachRow:
		return "Click or drag to select points, scroll to zoom, Shift+drag to pan"
	case p.showsPoints():
		return "Scroll to zoom, Shift+drag to pan"
	case p.doc.Plot.Page == document.PageComplexity:
		return "Scroll to zoom, drag to pan, click a point to select its row"
	}
	return "Scroll to zoom, drag to pan"
}
