package document

import (
	"github.com/pithfit/pith/app/chart"
)

// Page is a kind of plot.
type Page int

// The pages.
const (
	PageData       Page = iota // the points with their curves, or the symbols of a sequence
	PageLikelihood             // a sequence's code length against θ
	PageComplexity
)

// Plot is the user's choices for the plot.
type Plot struct {
	Page Page
	View chart.View

	HideBands, HideResiduals bool
	OneGroup                 bool // only the group that is ranked, and not all
}

// Style is the look of the figure. Unlike a zoom, it is work that must not be lost.
type Style struct {
	chart.Style
	Means    bool // in place of each point
	InInches bool // the user reads the size in inches, and not in centimetres
}

// Style is the look of the figure.
func (d *Document) Style() Style { return d.style }

// SetStyle changes the look of the figure. Undo leaves it alone.
func (d *Document) SetStyle(style Style) {
	d.style = style
	d.changed()
}

// SetPlot changes the plot from outside the panel that shows it.
func (d *Document) SetPlot(plot Plot) {
	d.Plot = plot
	d.changed()
}
