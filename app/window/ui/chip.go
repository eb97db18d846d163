package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/window/look"
)

// Tile is any content that can be clicked.
type Tile struct {
	widget.BaseWidget
	content fyne.CanvasObject
	glow    *Patch
	tapped  func()
}

// NewTile makes content clickable.
func NewTile(content fyne.CanvasObject, tapped func()) *Tile {
	t := &Tile{content: content, glow: NewPatch(look.None, look.None, 6), tapped: tapped}
	t.ExtendBaseWidget(t)
	return t
}

// Tapped implements fyne.Tappable.
func (t *Tile) Tapped(*fyne.PointEvent) { t.tapped() }

// Cursor implements desktop.Cursorable.
func (t *Tile) Cursor() desktop.Cursor { return desktop.PointerCursor }

// MouseIn implements desktop.Hoverable.
func (t *Tile) MouseIn(*desktop.MouseEvent) { t.glow.Set(theme.ColorNameHover) }

// MouseMoved implements desktop.Hoverable.
func (t *Tile) MouseMoved(*desktop.MouseEvent) {}

// MouseOut implements desktop.Hoverable.
func (t *Tile) MouseOut() { t.glow.Set(look.None) }

// CreateRenderer implements fyne.Widget.
func (t *Tile) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewStack(t.content, t.glow))
}

// Chip is a small button or switch.
type Chip struct {
	*Tile
	Label *Caption
	Back  *Patch
}

// NewChip makes a chip that is not lit.
func NewChip(text string, tapped func()) Chip {
	c := Chip{Label: NewCaption(text).Small(), Back: NewPatch(theme.ColorNameButton, look.None, 6)}
	c.Tile = NewTile(container.NewStack(c.Back, Inset(c.Label, 3, 8, 3)), tapped)
	return c
}

// Light shows the chip as on or off.
func (c Chip) Light(on bool) {
	c.Back.Set(Either(on, theme.ColorNamePrimary, theme.ColorNameButton))
	c.Label.Restyle(c.Label.Text, Either(on, theme.ColorNameForegroundOnPrimary, theme.ColorNameForeground), false)
}
