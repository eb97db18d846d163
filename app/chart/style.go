package chart

import (
	"cmp"
	"fmt"
	"slices"
)

// Style is what an author chooses about a figure. The zero value leaves everything to the figure.
type Style struct {
	Title, XLabel, YLabel         string
	Legend                        Legend
	NoGrid, BlackAxes, MinorTicks bool
	Looks                         Looks

	// The rest is for the page that [Figure.Write] makes. Lines and symbols grow with the type.

	Width, Height float64 // in inches
	FontSize      float64 // of the axes' labels, in points
	DPI           int     // of what is drawn as pixels
}

// Legend is where the legend goes.
type Legend string

// The places for a legend.
const (
	LegendAbove Legend = ""
	LegendRight Legend = "right"
	LegendNone  Legend = "none"

	// These are in a corner of the main panel.

	LegendTopLeft     Legend = "top-left"
	LegendTopRight    Legend = "top-right"
	LegendBottomLeft  Legend = "bottom-left"
	LegendBottomRight Legend = "bottom-right"
)

// The limits of a page: in inches, in points, and its shorter side in heights of its type.
const (
	mostInches          = 20.0
	leastFont, mostFont = 4.0, 36.0
	leastLines          = 12.0

	leastDPI, mostDPI, mostPixels = 72, 1200, 64e6
)

// Check says why no page can be made in this style, or returns nil.
func (s Style) Check() error {
	font := cmp.Or(s.FontSize, usualFont)
	if !(font >= leastFont && font <= mostFont) {
		return fmt.Errorf("the font size must be from %g to %g points", leastFont, mostFont)
	}
	least := leastLines * font / pointsPerInch
	for _, side := range []float64{cmp.Or(s.Width, usualWidth), cmp.Or(s.Height, usualHeight)} {
		if !(side >= least && side <= mostInches) {
			return fmt.Errorf("with this font size, each side must be from %.1f to %g inches (%.1f to %g cm)",
				least, mostInches, least*CmPerInch, mostInches*CmPerInch)
		}
	}
	for _, look := range s.Looks {
		if _, err := colourOf(look.Colour); err != nil && look.Colour != "" {
			return err
		}
	}
	if dpi := s.Resolution(); dpi < leastDPI || dpi > mostDPI {
		return fmt.Errorf("the resolution must be from %d to %d dpi", leastDPI, mostDPI)
	} else if cmp.Or(s.Width, usualWidth)*cmp.Or(s.Height, usualHeight)*dpi*dpi > mostPixels {
		return fmt.Errorf("at %g dpi, a page of this size is past the limit of %g million pixels", dpi, mostPixels/1e6)
	}
	return nil
}

// Resolution is the pixels to an inch.
func (s Style) Resolution() float64 { return float64(cmp.Or(s.DPI, usualDPI)) }

// Styled returns the figure in a style.
func (f *Figure) Styled(style Style) *Figure {
	styled := *f
	styled.style, styled.panels = style, slices.Clone(f.panels)
	main := &styled.panels[f.main]
	styled.x.label = cmp.Or(style.XLabel, f.x.label)
	main.y.label = cmp.Or(style.YLabel, main.y.label)
	return &styled
}
