package ui

import (
	"cmp"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/window/look"
)

const gutterWidth = 8

// gutter is the gap between two cards, which can be dragged. Fyne's Split paints a bar there.
type gutter struct {
	widget.BaseWidget
	upright bool
	share   *float32 // of the length, for the first card; 0 until the gutter is dragged
	whole   *fyne.Container
	grip    *Patch
}

// Split puts two objects side by side if upright, and otherwise one above the other. If the second
// is hidden, the first takes all the room. Otherwise it starts with a length of base, plus growth
// times the whole. share keeps where the gutter was dragged to.
func Split(upright bool, base, growth float32, share *float32, first, second fyne.CanvasObject) *fyne.Container {
	g := &gutter{upright: upright, share: share, grip: NewPatch(look.None, look.None, 2)}
	g.ExtendBaseWidget(g)
	// turned lets the layout be written for side by side.
	turned := func(size fyne.Size) fyne.Size { return Either(upright, size, fyne.NewSize(size.Height, size.Width)) }
	g.whole = container.New(Arrangement{
		Least: func() fyne.Size {
			a, b := turned(first.MinSize()), turned(second.MinSize())
			if !second.Visible() {
				return first.MinSize()
			}
			return turned(fyne.NewSize(a.Width+gutterWidth+b.Width, max(a.Height, b.Height)))
		},
		Arrange: func(size fyne.Size) {
			g.Hidden = !second.Visible()
			if g.Hidden {
				first.Resize(size)
				return
			}
			size = turned(size)
			at := float32(int(cmp.Or(*g.share*size.Width, base+growth*size.Width)))
			at = max(turned(first.MinSize()).Width, min(at, size.Width-gutterWidth-turned(second.MinSize()).Width))
			edges := []float32{0, at, at + gutterWidth, size.Width}
			for i, part := range []fyne.CanvasObject{first, g, second} {
				corner := turned(fyne.NewSize(edges[i], 0))
				extent := turned(fyne.NewSize(edges[i+1]-edges[i], size.Height))
				Put(part, corner.Width, corner.Height, extent.Width, extent.Height)
			}
		},
	}, first, g, second)
	return g.whole
}

func (g *gutter) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(Inset(g.grip, 2, 2, 2))
}

func (g *gutter) Dragged(event *fyne.DragEvent) {
	corner := fyne.CurrentApp().Driver().AbsolutePositionForObject(g.whole)
	at, size := event.AbsolutePosition.Subtract(corner), g.whole.Size()
	*g.share = Either(g.upright, (at.X-gutterWidth/2)/size.Width, (at.Y-gutterWidth/2)/size.Height)
	g.whole.Layout.Layout(nil, size)
}

func (g *gutter) Cursor() desktop.Cursor {
	return Either(g.upright, desktop.HResizeCursor, desktop.VResizeCursor)
}

func (g *gutter) DragEnd()                       {}
func (g *gutter) MouseIn(*desktop.MouseEvent)    { g.grip.Set(theme.ColorNameInputBorder) }
func (g *gutter) MouseMoved(*desktop.MouseEvent) {}
func (g *gutter) MouseOut()                      { g.grip.Set(look.None) }
