package document

import (
	"slices"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/chart"
	"github.com/pithfit/pith/registry"
)

// Page is a kind of plot.
type Page int

// The pages.
const (
	PageData       Page = iota // the points with their curves, a sample's histogram, or the symbols of a sequence
	PageCumulative             // a sample's
	PageQuantiles              // a sample's Q–Q plot
	PageLikelihood             // a sequence's code length against θ
	PageComplexity
)

// isOfBits reports whether a page plots the ranking, and not the data.
func (p Page) isOfBits() bool { return p == PageLikelihood || p == PageComplexity }

// Pages lists those that the data have.
func (d *Document) Pages() []Page {
	switch d.Kind() {
	case registry.KindSequence:
		return []Page{PageData, PageLikelihood, PageComplexity}
	case registry.KindSample:
		return []Page{PageData, PageCumulative, PageQuantiles, PageComplexity}
	}
	return []Page{PageData, PageComplexity}
}

// Plot is the user's choices for the plot.
type Plot struct {
	Page Page
	View chart.View

	// OwnX and OwnY say that the user has chosen whether that axis is logarithmic. Until then it follows the data.
	OwnX, OwnY bool

	HideBands, HideResiduals bool
	OneGroup                 bool // only the group that is ranked, and not all
}

// Style is the look of the figure. Unlike a zoom, it is work that must not be lost.
type Style struct {
	chart.Style
	Bars     analysis.Bars
	InInches bool // the user reads the size in inches, and not in centimetres
}

// Style is the look of the figure.
func (d *Document) Style() Style { return d.style }

// SetStyle changes the look of the figure. Undo leaves it alone.
func (d *Document) SetStyle(style Style) {
	d.style = style
	d.retouches++
	d.changed()
}

// SetPlot changes the plot as part of the figure, which makes it work that must not be lost.
func (d *Document) SetPlot(plot Plot) {
	d.Plot = plot
	d.retouches++
	d.changed()
}

// SetLogX makes x logarithmic or not, at the user's wish, and drops its zoom.
func (p *Plot) SetLogX(log bool) { p.View.X, p.View.LogX, p.OwnX = registry.Interval{}, log, true }

// SetLogY is [Plot.SetLogX] for y.
func (p *Plot) SetLogY(log bool) { p.View.Y, p.View.LogY, p.OwnY = registry.Interval{}, log, true }

// suitAxes lets the scales of the axes follow the data and their noise, but not change because a point is left out.
func (d *Document) suitAxes(result *analysis.Result) {
	setup, old := result.Setup, d.suited
	sameData := old != nil && old.Table == setup.Table && old.Columns.Equal(setup.Columns) && old.Noise == setup.Noise
	if now := setup.Candidates; sameData && slices.Equal(old.Candidates.Models, now.Models) &&
		old.Candidates.Found == now.Found {
		return
	}
	if d.Plot.suit(result); result.Pending == 0 {
		d.suited = &setup
	}
}

// suit gives the axes that the user has neither chosen nor zoomed the scale that suits a result.
func (p *Plot) suit(result *analysis.Result) {
	opening := chart.Opening(result)
	if !p.OwnX && p.View.X.Empty() {
		p.View.LogX = opening.LogX
	}
	if !p.OwnY && p.View.Y.Empty() {
		p.View.LogY = opening.LogY
	}
}
