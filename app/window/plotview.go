package window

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
)

// reach is how near the pointer must be to a point to pick it.
const reach = 9

// plotView shows a figure, and lets the pointer zoom, pan and pick. It draws off the UI goroutine, one
// picture at a time, so a fast drag skips frames and never queues them.
type plotView struct {
	widget.BaseWidget
	w        *Window
	describe func(chart.Point) string // for the read-out
	picked   func(chart.Point)
	moved    func()

	figure *chart.Figure
	view   chart.View
	frame  chart.Frame // of drawn.figure, with the pans and zooms that are not drawn yet
	drawn  exposure
	lane   lane

	picture *canvas.Image
	halo    *canvas.Circle
	tip     *caption
	tipBack *patch
}

// exposure is everything that decides a picture.
type exposure struct {
	figure *chart.Figure
	view   chart.View
	size   fyne.Size
	scale  float64
	dark   bool
}

func newPlotView(w *Window) *plotView {
	v := &plotView{
		w: w, picture: &canvas.Image{ScaleMode: canvas.ImageScalePixels}, halo: &canvas.Circle{StrokeWidth: 1.5},
		tip: newCaption("").small(), tipBack: newPatch(theme.ColorNameMenuBackground, theme.ColorNameInputBorder, 5),
	}
	v.ExtendBaseWidget(v)
	v.MouseOut()
	return v
}

func (v *plotView) CreateRenderer() fyne.WidgetRenderer {
	return &drawing{
		owner: v, parts: []fyne.CanvasObject{v.picture, v.halo, v.tipBack, v.tip},
		least:   func() fyne.Size { return fyne.NewSize(300, 240) },
		arrange: func(fyne.Size) { v.draw() },
	}
}

func (v *plotView) setFigure(figure *chart.Figure) {
	v.figure = figure
	v.MouseOut()
	v.draw()
}

func (v *plotView) setView(view chart.View) {
	v.view = view
	v.MouseOut()
	v.draw()
	v.moved()
}

func (v *plotView) wanted() exposure {
	// This, unlike the canvas's Scale, includes the doubling on a Retina display.
	pixels, _ := v.w.Canvas().PixelCoordinateForPosition(fyne.NewPos(1000, 0))
	return exposure{v.figure, v.view, v.Size(), float64(pixels) / 1000, isDark()}
}

func (v *plotView) draw() {
	want, colors := v.wanted(), chartTheme()
	if v.lane.busy() || want == v.drawn || want.size.Width < 1 || want.size.Height < 1 {
		return
	}
	if want.figure == nil {
		v.drawn, v.frame = want, chart.Frame{}
		v.picture.Hide()
		return
	}
	var frame chart.Frame
	start(v.w.work, &v.lane, func(context.Context) (pixels *image.RGBA, _ error) {
		pixels, frame = want.figure.Image(float64(want.size.Width), float64(want.size.Height), want.scale, colors, want.view)
		return pixels, nil
	}, func(pixels *image.RGBA, err error) {
		if v.drawn = want; err != nil {
			v.w.banner.fail(err)
			return
		}
		if want.view == v.view || v.frame.View() != v.view {
			v.frame = frame
		}
		// One pixel of the picture to one of the screen keeps it sharp.
		v.picture.Image = pixels
		setVisible(v.picture, true)
		v.picture.Resize(fyne.NewSize(float32(float64(pixels.Rect.Dx())/want.scale), float32(float64(pixels.Rect.Dy())/want.scale)))
		v.picture.Refresh()
		v.draw()
	})
}

func (v *plotView) Scrolled(event *fyne.ScrollEvent) {
	notches := max(-3, min(3, float64(event.Scrolled.DY)/25))
	v.follow(v.frame.Zoom(float64(event.Position.X), float64(event.Position.Y), math.Pow(1.25, notches)))
}

func (v *plotView) Dragged(event *fyne.DragEvent) {
	v.follow(v.frame.Pan(float64(event.Dragged.DX), float64(event.Dragged.DY)))
}

func (v *plotView) DragEnd() {}

func (v *plotView) follow(frame chart.Frame) {
	if v.figure != nil && v.drawn.figure != nil {
		v.frame = frame
		v.setView(frame.View())
	}
}

// pick finds nothing while the picture is of another figure, whose points are numbered otherwise.
func (v *plotView) pick(at fyne.Position) (chart.Point, bool) {
	point, found := v.frame.Pick(float64(at.X), float64(at.Y), reach)
	return point, found && v.drawn.figure == v.figure
}

func (v *plotView) Tapped(event *fyne.PointEvent) {
	if point, found := v.pick(event.Position); found {
		v.picked(point)
	}
}

func (v *plotView) Cursor() desktop.Cursor {
	return either(v.halo.Visible(), desktop.PointerCursor, desktop.CrosshairCursor)
}

func (v *plotView) MouseIn(event *desktop.MouseEvent) { v.MouseMoved(event) }

func (v *plotView) MouseMoved(event *desktop.MouseEvent) {
	at := event.Position
	x, y := v.frame.ReadOut(float64(at.X), float64(at.Y))
	if x == "" {
		v.MouseOut()
		return
	}
	text := x + either(y == "", "", ",  "+y)
	point, found := v.pick(at)
	if found {
		text = v.describe(point)
		v.halo.StrokeColor = theme.Color(theme.ColorNamePrimary)
		put(v.halo, float32(point.Left)-7, float32(point.Top)-7, 14, 14)
	}
	setVisible(v.halo, found)
	v.tip.set(text)
	size := v.tip.MinSize().AddWidthHeight(14, 6)
	corner := fyne.NewPos(max(0, min(at.X+12, v.Size().Width-size.Width)), max(0, at.Y-size.Height-12))
	put(v.tipBack, corner.X, corner.Y, size.Width, size.Height)
	put(v.tip, corner.X+7, corner.Y+3, size.Width-14, size.Height-6)
	setVisible(v.tipBack, true)
	setVisible(v.tip, true)
}

func (v *plotView) MouseOut() {
	for _, part := range []fyne.CanvasObject{v.halo, v.tipBack, v.tip} {
		setVisible(part, false)
	}
}
