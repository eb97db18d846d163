// Package chart draws Pith's plots, for the window and for export alike.
//
// [Of] plots the result of an analysis.
//
// A [Figure] is a stack of panels on one x axis. [Curves], [Groups], [Observed], [Complexity], [Sequence],
// [Likelihood] and [Trials] make one, doing all the work that does not depend on the view. A figure
// never changes afterwards, so it may be drawn from several goroutines: to an image with
// [Figure.Image], or to a PNG, TIFF, SVG or PDF file with [Figure.Write]. Drawing an image also gives a
// [Frame], which maps between the picture and the data for zooming, panning and picking.
//
// Lengths are in the units of a window at scale 1, with y downwards.
package chart

import (
	"image/color"
	"math"

	"github.com/pithfit/pith/registry"
)

// Figure is a plot that is ready to be drawn.
type Figure struct {
	x      axis
	panels []panel // from the top
	main   int     // the panel whose y a View controls
	keys   []key
	style  Style

	symbols []string // the names of a sequence's, which are written along it
}

// panel is one set of axes.
type panel struct {
	y          axis
	share      float64 // of the figure's height, relative to the other panels
	bare       bool    // has no y ticks and no grid
	followsLog bool    // its y is logarithmic whenever the main panel's is
	layers     []layer // from the back
}

// A layer draws itself in a panel.
type layer interface {
	draw(p *pen, a *area)
}

// View is the part of a figure that is shown. The zero value shows everything, on the figure's own axes.
type View struct {
	X, Y       registry.Interval // Y is that of the main panel; an empty range is chosen to fit
	LogX, LogY bool              // ignored by axes that cannot be logarithmic
}

// CanLog reports which of the figure's axes a View can make logarithmic.
func (f *Figure) CanLog() (x, y bool) { return f.x.canLog(), f.panels[f.main].y.canLog() }

// Theme is the colours of a figure.
type Theme struct {
	Background, Text, Faint, Grid, Points color.NRGBA
	Series                                []color.NRGBA

	axes   color.NRGBA         // if they are not Faint
	chosen map[ink]color.NRGBA // by the author
}

// Light is the theme for paper. Its series are Okabe and Ito's colours, which stay distinct under the
// common kinds of colour blindness.
func Light() Theme {
	return Theme{
		Background: rgb(0xffffff), Text: rgb(0x1f2630), Faint: rgb(0x667080), Grid: rgb(0xe9ecf0), Points: rgb(0x39424e),
		Series: []color.NRGBA{rgb(0x0072b2), rgb(0xd55e00), rgb(0x009e73), rgb(0xcc79a7), rgb(0xe69f00), rgb(0x56b4e9)},
	}
}

// Dark is the theme for a dark window, with the same hues made lighter.
func Dark() Theme {
	return Theme{
		Background: rgb(0x1c2027), Text: rgb(0xe4e8ee), Faint: rgb(0x98a2b0), Grid: rgb(0x2b313a), Points: rgb(0xcdd4de),
		Series: []color.NRGBA{rgb(0x56b4e9), rgb(0xf0823c), rgb(0x2cc79b), rgb(0xe196c0), rgb(0xf0e442), rgb(0x8f9dff)},
	}
}

// Color returns the colour of the curve at an index of [Fits.Curves].
func (t Theme) Color(series int) color.NRGBA { return t.Series[series%len(t.Series)] }

// ink names a colour of whichever theme is in use: a series from 0, or one of the constants.
type ink int

const (
	inkPoints ink = -1 - iota
	inkFaint
	inkText
	inkExcluded
)

func (t Theme) ink(i ink) color.NRGBA {
	if chosen, ok := t.chosen[i]; ok {
		return chosen
	}
	switch i {
	case inkPoints:
		return t.Points
	case inkFaint:
		return t.Faint
	case inkText:
		return t.Text
	case inkExcluded:
		return t.Color(1)
	}
	return t.Color(int(i))
}

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}

func faded(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(math.Round(float64(c.A) * opacity))
	return c
}
