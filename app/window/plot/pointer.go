package plot

import (
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"

	"fyne.io/fyne/v2/widget"
	"github.com/pithfit/pith/app/chart"
	"github.com/pithfit/pith/app/window/ui"
)

// Scrolled zooms.
func (v *View) Scrolled(event *fyne.ScrollEvent) {
	notches := max(-3, min(3, float64(event.Scrolled.DY)/25))
	v.follow(v.frame.Zoom(float64(event.Position.X), float64(event.Position.Y), math.Pow(1.25, notches)))
}

// MouseDown notes the keys and the button, which a drag and a tap do not report.
func (v *View) MouseDown(event *desktop.MouseEvent) {
	v.shifted = event.Modifier&fyne.KeyModifierShift != 0
	v.panning = v.shifted || event.Button == desktop.MouseButtonTertiary
}

// MouseUp implements desktop.Mouseable.
func (v *View) MouseUp(*desktop.MouseEvent) {}

// Dragged pans, or draws a box around points.
func (v *View) Dragged(event *fyne.DragEvent) {
	if v.panning || !v.selects() {
		v.follow(v.frame.Pan(float64(event.Dragged.DX), float64(event.Dragged.DY)))
		return
	}
	if !v.box.Visible() {
		v.from = event.Position.Subtract(event.Dragged)
	}
	v.to = fyne.NewPos(max(0, min(v.Size().Width, event.Position.X)), max(0, min(v.Size().Height, event.Position.Y)))
	left, top := min(v.from.X, v.to.X), min(v.from.Y, v.to.Y)
	ui.Put(v.box, left, top, max(v.from.X, v.to.X)-left, max(v.from.Y, v.to.Y)-top)
	ui.SetVisible(v.box, true)
	v.MouseOut()
}

// DragEnd picks the points in the box.
func (v *View) DragEnd() {
	if !v.box.Visible() {
		return
	}
	v.box.Hide()
	if v.drawn.figure == v.figure {
		v.picked(v.frame.Within(float64(v.from.X), float64(v.from.Y), float64(v.to.X), float64(v.to.Y)), false)
	}
}

func (v *View) follow(frame chart.Frame) {
	if v.figure != nil && v.drawn.figure != nil {
		v.frame = frame
		v.setView(frame.View())
	}
}

// pick finds nothing while the picture is of another figure, whose points are numbered otherwise.
func (v *View) pick(at fyne.Position) (chart.Point, bool) {
	point, found := v.frame.Pick(float64(at.X), float64(at.Y), reach)
	return point, found && v.drawn.figure == v.figure
}

// Tapped picks a point, or none. With Shift it adds to those already picked.
func (v *View) Tapped(event *fyne.PointEvent) {
	var points []chart.Point
	if point, found := v.pick(event.Position); found {
		points = append(points, point)
	}
	v.picked(slices.Values(points), v.shifted)
}

// TappedSecondary offers to correct the peaks there, if the plot has any.
func (v *View) TappedSecondary(event *fyne.PointEvent) {
	x, resolution, within := v.frame.XAt(float64(event.Position.X), float64(event.Position.Y))
	if !within || !v.selects() {
		return
	}
	menu := fyne.NewMenu("")
	for _, action := range v.doc.PeakActions(x, resolution) {
		menu.Items = append(menu.Items, fyne.NewMenuItem(action.Label, action.Do))
	}
	if len(menu.Items) > 0 {
		widget.ShowPopUpMenuAtPosition(menu, v.canvas, event.AbsolutePosition)
	}
}

// Cursor is a hand over a point.
func (v *View) Cursor() desktop.Cursor {
	return ui.Either(v.halo.Visible(), desktop.PointerCursor, desktop.CrosshairCursor)
}

// MouseIn starts the read-out.
func (v *View) MouseIn(event *desktop.MouseEvent) { v.MouseMoved(event) }

// MouseMoved reads out the values at the pointer.
func (v *View) MouseMoved(event *desktop.MouseEvent) {
	at := event.Position
	x, y := v.frame.ReadOut(float64(at.X), float64(at.Y))
	if x == "" {
		v.MouseOut()
		return
	}
	text := x + ui.Either(y == "", "", ",  "+y)
	point, found := v.pick(at)
	if found {
		text = v.describe(point)
		v.halo.StrokeColor = theme.Color(theme.ColorNamePrimary)
		ui.Put(v.halo, float32(point.Left)-7, float32(point.Top)-7, 14, 14)
	}
	ui.SetVisible(v.halo, found)
	v.tip.Set(text)
	size := v.tip.MinSize().AddWidthHeight(14, 6)
	corner := fyne.NewPos(max(0, min(at.X+12, v.Size().Width-size.Width)), max(0, at.Y-size.Height-12))
	ui.Put(v.tipBack, corner.X, corner.Y, size.Width, size.Height)
	ui.Put(v.tip, corner.X+7, corner.Y+3, size.Width-14, size.Height-6)
	ui.SetVisible(v.tipBack, true)
	ui.SetVisible(v.tip, true)
}

// MouseOut hides the read-out.
func (v *View) MouseOut() {
	for _, part := range []fyne.CanvasObject{v.halo, v.tipBack, v.tip} {
		ui.SetVisible(part, false)
	}
}
