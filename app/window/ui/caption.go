package ui

import (
	"sort"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/window/look"
)

// Caption is one line of text with no padding, cut with an ellipsis to the width that it is given.
// A Label is several times as costly, which tells in a table.
type Caption struct {
	widget.BaseWidget
	Text     string
	Color    fyne.ThemeColorName
	SizeName fyne.ThemeSizeName
	Style    fyne.TextStyle
	Align    fyne.TextAlign
	elastic  bool // asks for no width
}

// NewCaption makes a caption in the colour and size of body text.
func NewCaption(text string) *Caption {
	c := &Caption{Text: text, Color: theme.ColorNameForeground, SizeName: theme.SizeNameText}
	c.ExtendBaseWidget(c)
	return c
}

// Bold makes it bold, and returns c.
func (c *Caption) Bold() *Caption {
	c.Style.Bold = true
	return c
}

// Faint makes it grey, and returns c.
func (c *Caption) Faint() *Caption {
	c.Color = look.Faint
	return c
}

// Small makes it small, and returns c.
func (c *Caption) Small() *Caption {
	c.SizeName = theme.SizeNameCaptionText
	return c
}

// Large makes it a heading, and returns c.
func (c *Caption) Large() *Caption {
	c.SizeName = theme.SizeNameSubHeadingText
	return c
}

// Cut lets it be cut to any width, and returns c.
func (c *Caption) Cut() *Caption {
	c.elastic = true
	return c
}

// Set changes the text.
func (c *Caption) Set(text string) { c.Restyle(text, c.Color, c.Style.Bold) }

// Restyle changes the text, its colour and its weight, if need be.
func (c *Caption) Restyle(text string, color fyne.ThemeColorName, bold bool) {
	if text != c.Text || color != c.Color || bold != c.Style.Bold {
		c.Text, c.Color, c.Style.Bold = text, color, bold
		c.Refresh()
	}
}

// CreateRenderer implements fyne.Widget.
func (c *Caption) CreateRenderer() fyne.WidgetRenderer {
	text := canvas.NewText("", nil)
	measure := func(s string) fyne.Size { return fyne.MeasureText(s, theme.Size(c.SizeName), c.Style) }
	return &Drawing{
		Owner: c, Parts: []fyne.CanvasObject{text},
		Least: func() fyne.Size {
			if c.elastic {
				return fyne.NewSize(0, measure("M").Height)
			}
			return measure(c.Text)
		},
		Arrange: func(size fyne.Size) {
			shown := strings.ReplaceAll(prose.Shorten(c.Text, 300), "\n", " ")
			if measure(shown).Width > size.Width+0.5 {
				runes := []rune(shown)
				tooWide := func(n int) bool { return measure(string(runes[:n])+"…").Width > size.Width }
				over := sort.Search(len(runes), tooWide)
				shown = string(runes[:max(over-1, 0)]) + "…"
			}
			text.Text, text.Color, text.TextSize = shown, theme.Color(c.Color), theme.Size(c.SizeName)
			text.TextStyle, text.Alignment = c.Style, c.Align
			text.Resize(size)
		},
	}
}

// Cell is a caption with a margin and a background, for a table.
type Cell struct {
	widget.BaseWidget
	Back    *Patch
	caption *Caption
}

// NewCell makes an empty cell.
func NewCell() *Cell {
	c := &Cell{Back: NewPatch(look.None, look.None, 3), caption: NewCaption("").Cut()}
	c.ExtendBaseWidget(c)
	return c
}

// Restyle changes the text, its colour and its weight, if need be.
func (c *Cell) Restyle(text string, color fyne.ThemeColorName, bold bool) {
	c.caption.Restyle(text, color, bold)
}

// CreateRenderer implements fyne.Widget.
func (c *Cell) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewStack(c.Back, Inset(c.caption, 1, 6, 1)))
}
