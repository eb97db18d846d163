package grid

import (
	"math"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/sheet"
)

// doubleClick is the longest wait for a second click. Fyne's own double tap would delay every single one.
const doubleClick = 400 * time.Millisecond

// placeAt is the cell under a point, or the next one beyond an edge, so that a drag there scrolls.
func (g *Grid) placeAt(at fyne.Position) sheet.Place {
	place := sheet.Place{Row: g.first.Row + int(math.Floor(float64(at.Y/rowHeight))) - 1, Column: g.first.Column}
	if at.X < g.margin() {
		place.Column--
	}
	for x := g.margin() + g.source.Width(g.first.Column); x < min(at.X, g.Size().Width+1); {
		place.Column++
		x += g.source.Width(place.Column)
	}
	return place
}

// MouseDown selects a cell, or a whole row from its margin, or takes hold of a scroll bar.
func (g *Grid) MouseDown(event *desktop.MouseEvent) {
	g.canvas.Focus(g)
	at, size := event.Position, g.Size()
	rows, columns := g.source.Size()
	place := g.placeAt(at)
	if at.Y < rowHeight {
		place.Row = sheet.Heading
	}
	g.dragging = func(at fyne.Position) { g.extend(g.placeAt(at)) }
	switch {
	case at.X > size.Width-barWidth:
		g.dragging = func(at fyne.Position) {
			share := float64((at.Y - rowHeight) / (size.Height - rowHeight))
			g.scrollTo(sheet.Place{Row: int(share*float64(rows)) - g.rowsInView()/2, Column: g.first.Column})
		}
		g.dragging(at)
	case at.Y > size.Height-barWidth:
		g.dragging = func(at fyne.Position) {
			column := int(at.X/size.Width*float32(columns)) - len(g.edges())/2
			g.scrollTo(sheet.Place{Row: g.first.Row, Column: column})
		}
		g.dragging(at)
	case event.Button == desktop.MouseButtonSecondary && g.Selection().Holds(place):
	case at.X < g.margin():
		g.cursor, g.start = g.clamped(sheet.Place{Row: place.Row, Column: columns}), 0
		g.dragging = func(at fyne.Position) { g.extend(sheet.Place{Row: g.placeAt(at).Row}) }
		g.extend(sheet.Place{Row: place.Row})
	case event.Modifier&fyne.KeyModifierShift != 0:
		g.extend(place)
	default:
		g.again = place == g.cursor && time.Since(g.clicked) < doubleClick
		g.clicked = time.Now()
		g.Select(place)
	}
}

// MouseUp implements desktop.Mouseable.
func (g *Grid) MouseUp(*desktop.MouseEvent) {}

// Tapped starts to edit a cell on the second of two clicks.
func (g *Grid) Tapped(*fyne.PointEvent) {
	if g.again {
		g.again = false
		g.startEditing(false)
	}
}

// TappedSecondary opens the source's menu.
func (g *Grid) TappedSecondary(event *fyne.PointEvent) {
	if items := g.source.Menu(); len(items) > 0 {
		widget.ShowPopUpMenuAtPosition(fyne.NewMenu("", items...), g.canvas, event.AbsolutePosition)
	}
}

// Dragged carries on what the button began.
func (g *Grid) Dragged(event *fyne.DragEvent) {
	if g.again = false; g.dragging != nil {
		g.dragging(event.Position)
	}
}

// DragEnd implements fyne.Draggable.
func (g *Grid) DragEnd() { g.dragging = nil }

// Scrolled moves by whole rows and columns, and keeps the rest for the next turn of the wheel.
func (g *Grid) Scrolled(event *fyne.ScrollEvent) {
	const perRow, perColumn = 8, 25
	if g.editing {
		g.canvas.Focus(g)
	}
	g.scrolled.DX += event.Scrolled.DX
	g.scrolled.DY += event.Scrolled.DY
	rows, columns := int(g.scrolled.DY/perRow), int(g.scrolled.DX/perColumn)
	g.scrolled.DX -= float32(columns * perColumn)
	g.scrolled.DY -= float32(rows * perRow)
	g.scrollTo(sheet.Place{Row: g.first.Row - rows, Column: g.first.Column - columns})
}
