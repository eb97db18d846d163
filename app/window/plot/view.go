package plot

import (
	"context"
	"image"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/chart"
	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/document/work"
	"github.com/pithfit/pith/app/window/look"
	"github.com/pithfit/pith/app/window/ui"
)

// reach is how near the pointer must be to a point to pick it.
const reach = 9

// View shows a figure, and lets the pointer zoom, pan and pick. It draws off the UI goroutine, one
// picture at a time, so a fast drag skips frames and never queues them.
type View struct {
	widget.BaseWidget
	doc      *document.Document
	canvas   fyne.Canvas
	describe func(chart.Point) string // for the read-out
	picked   func(chart.Point)
	moved    func()

	figure *chart.Figure
	frame  chart.Frame // of drawn.figure, with the pans and zooms that are not drawn yet
	drawn  exposure
	lane   *work.Lane

	picture *canvas.Image
	halo    *canvas.Circle
	tip     *ui.Caption
	tipBack *ui.Patch
}

// exposure is everything that decides a picture.
type exposure struct {
	figure *chart.Figure
	view   chart.View
	size   fyne.Size
	scale  float64
	dark   bool
}

func newView(doc *document.Document, on fyne.Canvas) *View {
	v := &View{
		doc: doc, canvas: on, lane: doc.Lane(),
		picture: &canvas.Image{ScaleMode: canvas.ImageScalePixels},
		halo:    &canvas.Circle{StrokeWidth: 1.5},
		tip:     ui.NewCaption("").Small(),
		tipBack: ui.NewPatch(theme.ColorNameMenuBackground, theme.ColorNameInputBorder, 5),
	}
	v.ExtendBaseWidget(v)
	v.MouseOut()
	return v
}

// CreateRenderer implements fyne.Widget.
func (v *View) CreateRenderer() fyne.WidgetRenderer {
	return &ui.Drawing{
		Owner: v, Parts: []fyne.CanvasObject{v.picture, v.halo, v.tipBack, v.tip},
		Least:   func() fyne.Size { return fyne.NewSize(300, 240) },
		Arrange: func(fyne.Size) { v.draw() },
	}
}

// Frame maps between the picture and the data.
func (v *View) Frame() chart.Frame { return v.frame }

// Picture is what is drawn, or nil if that is nothing or is out of date.
func (v *View) Picture() image.Image {
	if v.drawn.figure == nil || v.drawn != v.wanted() {
		return nil
	}
	return v.picture.Image
}

func (v *View) setFigure(figure *chart.Figure) {
	v.figure = figure
	v.MouseOut()
	v.draw()
}

func (v *View) setView(view chart.View) {
	v.doc.Plot.View = view
	v.MouseOut()
	v.draw()
	v.moved()
}

func (v *View) wanted() exposure {
	// This, unlike the canvas's Scale, includes the doubling on a Retina display.
	pixels, _ := v.canvas.PixelCoordinateForPosition(fyne.NewPos(1000, 0))
	return exposure{v.figure, v.doc.Plot.View, v.Size(), float64(pixels) / 1000, look.IsDark()}
}

func (v *View) draw() {
	want, colors := v.wanted(), look.Chart()
	if v.lane.Busy() || want == v.drawn || want.size.Width < 1 || want.size.Height < 1 {
		return
	}
	if want.figure == nil {
		v.drawn, v.frame = want, chart.Frame{}
		v.picture.Hide()
		return
	}
	var frame chart.Frame
	work.Start(v.lane, func(context.Context) (pixels *image.RGBA, _ error) {
		width, height := float64(want.size.Width), float64(want.size.Height)
		pixels, frame = want.figure.Image(width, height, want.scale, colors, want.view)
		return pixels, nil
	}, func(pixels *image.RGBA, err error) {
		v.drawn = want
		if err != nil {
			v.doc.Fail(err)
			return
		}
		if want.view == v.doc.Plot.View || v.frame.View() != v.doc.Plot.View {
			v.frame = frame
		}
		// One pixel of the picture to one of the screen keeps it sharp.
		v.picture.Image = pixels
		ui.SetVisible(v.picture, true)
		width, height := float64(pixels.Rect.Dx())/want.scale, float64(pixels.Rect.Dy())/want.scale
		v.picture.Resize(fyne.NewSize(float32(width), float32(height)))
		v.picture.Refresh()
		v.draw()
	})
}

// Scrolled zooms.
func (v *View) Scrolled(event *fyne.ScrollEvent) {
	notches := max(-3, min(3, float64(event.Scrolled.DY)/25))
	v.follow(v.frame.Zoom(float64(event.Position.X), float64(event.Position.Y), math.Pow(1.25, notches)))
}

// Dragged pans.
func (v *View) Dragged(event *fyne.DragEvent) {
	v.follow(v.frame.Pan(float64(event.Dragged.DX), float64(event.Dragged.DY)))
}

// DragEnd implements fyne.Draggable.
func (v *View) DragEnd() {}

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

// Tapped picks a point.
func (v *View) Tapped(event *fyne.PointEvent) {
	if point, found := v.pick(event.Position); found {
		v.picked(point)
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
